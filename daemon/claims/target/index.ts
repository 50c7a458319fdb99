import type { Draft, ParsedFile } from '../../markdown/types.js'
import { layersOf } from '../../markdown/wrappers.js'
import { isPlaceholder } from '../../markdown/placeholders.js'
import { definitionFacts } from '../definitions.js'
import { draftAt } from '../surroundings.js'
import type { ClaimKind } from '../types.js'
import { type CatalogName, CATALOGS } from './catalogs.js'
import { targetsIn } from './tools.js'

export const targetKind: ClaimKind<{ catalog: CatalogName }> = {
  type: 'SCRIPT',
  name: 'target',
  extract,
  async check(input, snapshot) {
    const { anchor: name, detail, mustBeAbsent } = input
    return mustBeAbsent ? undefined : definitionFacts(input, snapshot, CATALOGS[detail.catalog](name), { name })
  },
}

function extract(parsed: ParsedFile): Draft<{ catalog: CatalogName }>[] {
  const { text } = parsed.file.document
  return parsed.commands.flatMap(({ words, block, sentence }) =>
    targetsIn(layersOf(words).at(-1) ?? []).flatMap(({ word, catalog, name }) => {
      const at = text.slice(word.start, word.end).lastIndexOf(name)
      const span = { start: word.start + at, end: word.start + at + name.length }
      return at < 0 || isPlaceholder(name) ? [] : draftAt(parsed, span, block, sentence, { catalog })
    }),
  )
}
