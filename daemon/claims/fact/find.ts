import type { Span } from '../../model/document.js'
import { FACT } from '../../markdown/cues.js'
import type { Draft, ParsedFile, Sentence } from '../../markdown/types.js'
import { matchesIn } from '../../support/text.js'
import { draftAt } from '../surroundings.js'

export type FactDetail =
  /** The anchor is the value. `unit` is set when a word follows it, which may scale it. */
  | { form: 'value'; name: string; unit: boolean }
  | { form: 'service' }
  | { form: 'branch'; branch: string; merged: boolean }
  | { form: 'count'; folder: string }

const ASSIGNED = /`(?<name>[A-Z][A-Z\d]*_[A-Z\d_]+) = ["']?(?<plain>[\w.-]+)["']?`/dg

export function extractFacts(parsed: ParsedFile): Draft<FactDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const find = (
      pattern: RegExp,
      detailOf: (groups: Record<string, string | undefined>, after: string) => FactDetail,
    ): Draft<FactDetail>[] =>
      matchesIn(sentence.text, pattern).map(match => {
        const span = anchorOf(match, sentence)
        const detail = detailOf(match.groups ?? {}, sentence.text.slice(span.end - sentence.start))
        // The statement's own words ("defaults to", "is not merged") say nothing of its modality, so only what frames it is asked.
        const statement = { start: sentence.start + match.index, end: sentence.start + match.index + match[0].length }
        return {
          ...draftAt(parsed, statement, sentence.block, detail.form === 'branch' ? undefined : sentence, detail),
          ...span,
          sentence,
        }
      })
    const value = ({ name = '' }: Record<string, string | undefined>, after: string): FactDetail => ({
      form: 'value',
      name,
      unit: /^`? ?[a-zA-Z%]/.test(after),
    })
    return [
      ...find(FACT.defaultsTo.pattern, value),
      ...(FACT.conditional.pattern.test(sentence.words) ? [] : [...find(FACT.equals.pattern, value), ...find(ASSIGNED, value)]),
      ...find(FACT.service.pattern, () => ({ form: 'service' })),
      ...find(FACT.merged.pattern, ({ name = '', not }) => ({ form: 'branch', branch: name, merged: !not })),
      ...find(FACT.count.pattern, ({ name = '' }) => ({ form: 'count', folder: name })),
    ]
  })
}

function anchorOf(match: RegExpExecArray, sentence: Sentence): Span {
  const { code, quoted, plain } = match.indices?.groups ?? {}
  const [start, end] = code ?? quoted ?? plain ?? [0, 0]
  return { start: sentence.start + start, end: sentence.start + end }
}
