import { STATEMENT } from '../../markdown/cues.js'
import { mayBePath } from '../../markdown/path-text.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { hasContrast } from '../../markdown/wording.js'
import { direct } from '../../model/evidence.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { parentOf, resolveFrom } from '../../support/repo-path.js'
import { type Facts, factsOf } from '../facts.js'
import { resolveWritten } from '../path/resolve.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { statementFacts } from './held.js'

interface CopyDetail {
  paths: string[]
  isLink: boolean
}

export const copyKind: ClaimKind<CopyDetail> = { type: 'FACT', name: 'copy', extract, check }

function extract(parsed: ParsedFile): Draft<CopyDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const [first, second, third] = sentence.inlines.filter(({ value }) => mayBePath(value))
    if (!first || !second || third) return []
    const link = STATEMENT.link.pattern.exec(sentence.words)
    const cue = link ?? STATEMENT.copy.pattern.exec(sentence.words)
    const between = sentence.words.slice(first.end - sentence.start, second.start - sentence.start)
    // The link is the path right before the verb. Its target may be "it".
    const subject = [first, second].find(
      ({ end }) => link && /^\W*$/.test(sentence.text.slice(end - sentence.start, link.index)) && end <= sentence.start + link.index,
    )
    if (link && !subject) return []
    if (!cue || hasContrast(between)) return []
    const span = { start: sentence.start + cue.index, end: sentence.start + cue.index + cue[0].length }
    const detail = { paths: (subject === second ? [second, first] : [first, second]).map(({ value }) => value), isLink: link !== null }
    return { ...span, block: sentence.block, sentence, modality: parsed.modalityOf(span, sentence.block), detail }
  })
}

async function check(input: CheckInput<CopyDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const [a, b] = input.detail.paths.map(path => resolveWritten(snapshot, path, input.file))
  if (a === undefined || b === undefined || a === b) return undefined
  const linksTo = async (files: Files, from: string, to: string): Promise<boolean> =>
    files.kind(from) === 'link' && resolveFrom(parentOf(from), (await files.read(from)) ?? '') === to
  const areSame = async (files: Files): Promise<boolean> => {
    if ((await linksTo(files, a, b)) || (await linksTo(files, b, a))) return true
    const [one, other] = await Promise.all([files.read(a), files.read(b)])
    return one !== undefined && one.replaceAll('\r', '') === other?.replaceAll('\r', '')
  }
  if (input.detail.isLink && (await linksTo(snapshot, b, a)))
    return { ...factsOf('refuted', direct(`it is ${b} that links to ${a}`)), targets: [a, b] }
  return input.detail.isLink
    ? statementFacts(input, snapshot, {
        paths: [a],
        holds: files => linksTo(files, a, b),
        says: `${a} links to ${b}`,
        did: `ended the link from ${a} to ${b}`,
      })
    : statementFacts(input, snapshot, {
        paths: [a, b],
        holds: areSame,
        says: `${a} and ${b} are the same`,
        did: `made ${a} and ${b} differ`,
      })
}
