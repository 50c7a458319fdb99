import { wordsOutside } from '../../markdown/loose-words.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { dependencyIndex, keyOf } from '../../repo/manifests/dependencies.js'
import type { Snapshot } from '../../repo/types.js'
import type { Facts } from '../facts.js'
import { draftAt } from '../surroundings.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { checkLibrary } from './library.js'
import { rejects, textBefore } from './names.js'

/** A capitalised word that opens no sentence, and is not one of several as in a title. */
const PROPER_NOUN = /(?<=(?:\b[a-z]+,?|[+,]) |\()[A-Z][a-z]{3,}(?![\w/-]|\.\w| [A-Z])/g

/** A dependency that the text only names in passing. No wording says that it is used, so only its loss makes a claim of it. */
export const namedToolKind: ClaimKind<null> = { type: 'DEP', name: 'tool', extract, check }

function extract(parsed: ParsedFile): Draft<null>[] {
  const { text } = parsed.file.document
  return wordsOutside([], parsed, PROPER_NOUN).flatMap(({ start, end, block, sentence }) => {
    const isProse =
      block?.kind === 'fence'
        ? /\s# [^\n]*$/.test(text.slice(Math.max(0, start - 100), start))
        : sentence && !rejects(textBefore(sentence, start))
    return block && isProse ? { ...draftAt(parsed, { start, end }, block, sentence, null), incidental: true } : []
  })
}

async function check(input: CheckInput<null>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor: name, file, mustBeAbsent } = input
  if (mustBeAbsent || file.kind === 'skill' || (await dependencyIndex(snapshot)).has(keyOf(name))) return undefined
  const facts = await checkLibrary({ ...input, detail: { name, literal: false, listed: false, cued: true } }, snapshot)
  if (!facts?.loss) return undefined
  // An everyday word that was also a package's name goes on being used in the code.
  const uses = await Promise.all([name, name.toLowerCase()].map(word => snapshot.mentions(word)))
  return uses.flat().length === 0 ? facts : undefined
}
