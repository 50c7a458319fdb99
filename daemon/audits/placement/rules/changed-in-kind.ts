import type { Statement } from '../../prose/statements.js'
import { codePathsNamed } from '../sections.js'
import type { Audited, Hit, Rule } from '../types.js'

/** Something that a line says of a file's nature, and how to see it in the file's text. */
interface Trait {
  holds(text: string): boolean
  said: string
  lost: string
}

const LARGE_LINES = 300
const STUB_LINES = 40

export const changedInKind: Rule = {
  id: 'I',
  group: 'CodeDir',
  severity: 'JUDGMENT',
  alsoFor: ['rule'],
  settledBy: 'placement',
  appliesTo: audited => audited.isCodeDirectory,
  async check(audited) {
    const hits: Hit[] = []
    for (const statement of audited.statements) {
      const trait = traitOf(statement)
      if (trait) hits.push(...(await lostTrait(statement, trait, audited)))
    }
    return hits
  },
}

function traitOf({ text, prose }: Statement): Trait | undefined {
  const linesIn = (content: string): number => content.split('\n').length
  const marker = /(?<!^\W{0,4})\b(TODO|FIXME|HACK|XXX)s?\b/.exec(text)?.[1]
  if (marker) return { holds: content => content.includes(marker), said: `has a ${marker}`, lost: `removed its last ${marker}` }
  const count = /\b(\d{1,3}(?:,\d{3})+|\d+(?:\.\d)?k|\d{3,})\+?[- ](?:lines?|LOC)\b/i.exec(prose)?.[1]
  const stated = count ? parseFloat(count.replaceAll(',', '')) * (/k/i.test(count) ? 1000 : 1) : undefined
  if (
    stated ??
    /\b(?:huge|giant|massive|enormous|monolith\w*|god (?:file|class|object)|(?:is|very) (?:large|big|long)|(?:large|big) (?:file|module|class))\b/i.test(
      prose,
    )
  ) {
    const least = stated ? stated / 3 : LARGE_LINES
    return { holds: content => linesIn(content) >= least, said: 'is large', lost: `took it below ${Math.ceil(least)} lines` }
  }
  if (!/\bis (?:(?:still|just|only) )*(?:an? (?:stub|placeholder)|empty)\b/i.test(prose)) return undefined
  return { holds: content => linesIn(content) <= STUB_LINES, said: 'is a stub', lost: `took it past ${STUB_LINES} lines` }
}

async function lostTrait(statement: Statement, trait: Trait, { site: { snapshot } }: Audited): Promise<Hit[]> {
  const paths = codePathsNamed(statement.claims).filter(path => snapshot.kind(path) === 'file')
  const texts = await Promise.all(paths.map(path => snapshot.read(path)))
  if (texts.some(text => text === undefined || trait.holds(text))) return []
  for (const path of paths) {
    const history = await snapshot.history()
    const commit = await history.whenBroken([path], async files => {
      const text = await files.read(path)
      return text !== undefined && trait.holds(text)
    })
    if (commit === undefined || commit <= (await history.writtenAt(statement.file.path, statement.claims[0]?.anchor ?? path))) continue
    const evidence = [await history.cite(commit, trait.lost, path)]
    return [{ line: statement.line, span: statement, reason: `says that ${path} ${trait.said}, which is no longer so`, evidence }]
  }
  return []
}
