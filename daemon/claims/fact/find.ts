import type { Span } from '../../model/document.js'
import type { Draft, ParsedFile, Sentence } from '../../markdown/types.js'
import { draftAt } from '../surroundings.js'

export type FactDetail =
  /** The anchor is the value. `unit` is set when a word follows it, which may scale it. */
  | { form: 'value'; name: string; unit: boolean }
  | { form: 'service' }
  | { form: 'branch'; branch: string; merged: boolean }
  | { form: 'count'; folder: string }

const SETTING = '[A-Za-z_][\\w.]{2,}'
const VALUE = String.raw`(?:\x60["']?(?<code>[\w./:@-]+)["']?\x60|"(?<quoted>[\w./:@-]+)"|\**(?<plain>\d+(?:[_,]\d{3})*(?:\.\d+)?|true|false)(?![\d-]|[.,x]\d))`
const DEFAULTS = new RegExp(
  String.raw`\x60(?<name>${SETTING})\x60[*_]*(?: (?:which )?defaults to | (?:[-—–] [^\x60(]{0,60})?\(defaults?(?: to| is)?:? )${VALUE}`,
  'dg',
)
const EQUALS = new RegExp(
  String.raw`\x60(?<name>[A-Z][A-Z\d]*_[A-Z\d_]+)\x60(?: is (?:set to |currently )?| = | \((?:currently )?(?=\d))${VALUE}`,
  'dg',
)
const ASSIGNED = /`(?<name>[A-Z][A-Z\d]*_[A-Z\d_]+) = ["']?(?<plain>[\w.-]+)["']?`/dg
/** "When `LIMIT` is 0" and "set `LIMIT = 0`" do not say what it is now. */
const CONDITIONAL = /\b(if|when|whenever|unless|while|once|until|with|pass|try|(?<!is )set|setting|add|change|bump)\b/i
const SERVICE =
  /\b(?:(?:deploy(?:ed|s|ment)?|host(?:ed|ing)|CI(?:\/CD)?)(?:\*\*)?(?: (?:is|runs))?(?: (?:on|to|via|with|by|in|through)|:(?:\*\*)?)|CI (?:is|uses)) \**(?<plain>[A-Z][\w.]*\w(?: (?:Actions|Pages|Workers|CI|Engine|Pipelines))?)/dgi
const BRANCH =
  /`(?<name>[\w./-]+)`(?: branch)? (?<plain>(?:is|was|has|remains)(?<not> not|n't| still un| un)?(?: yet| already| now)?(?: been)? ?merged)\b/dg
const COUNT = /(?<![\w.,~-])(?<plain>\d{1,4}) [a-z]+s (?:live |are )?(?:in|under) `(?<name>[\w./-]+)`/dg

export function extractFacts(parsed: ParsedFile): Draft<FactDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const find = (
      pattern: RegExp,
      detailOf: (groups: Record<string, string | undefined>, after: string) => FactDetail,
    ): Draft<FactDetail>[] =>
      Array.from(sentence.text.matchAll(pattern), match => {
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
      ...find(DEFAULTS, value),
      ...(CONDITIONAL.test(sentence.words) ? [] : [...find(EQUALS, value), ...find(ASSIGNED, value)]),
      ...find(SERVICE, () => ({ form: 'service' })),
      ...find(BRANCH, ({ name = '', not }) => ({ form: 'branch', branch: name, merged: !not })),
      ...find(COUNT, ({ name = '' }) => ({ form: 'count', folder: name })),
    ]
  })
}

function anchorOf(match: RegExpExecArray, sentence: Sentence): Span {
  const { code, quoted, plain } = match.indices?.groups ?? {}
  const [start, end] = code ?? quoted ?? plain ?? [0, 0]
  return { start: sentence.start + start, end: sentence.start + end }
}
