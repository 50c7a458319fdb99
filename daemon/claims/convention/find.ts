import { CONVENTION } from '../../markdown/cues.js'
import type { Draft, ParsedFile, Sentence } from '../../markdown/types.js'

export type NamingStyle = 'kebab' | 'snake' | 'camel' | 'pascal'

export interface ConventionDetail {
  /** A naming style for files, or that tests sit beside the code they test. */
  rule: NamingStyle | 'beside'
  /** Code spans of the sentence, among which the folder may be. */
  named: string[]
  /** It speaks of some kind of file, such as "component files" or "new files", that memd cannot pick out. */
  narrowed: boolean
  /** "Most files" is true of a majority. */
  hedged: boolean
}

const STYLE = /\b(kebab|snake|camel|pascal)[-_ ]?case\b/gi

export function extractConventions(parsed: ParsedFile): Draft<ConventionDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const found = namingIn(sentence) ?? besideIn(sentence)
    if (!found || CONVENTION.negated.pattern.test(sentence.words)) return []
    const { rule, at } = found
    const named = sentence.inlines.filter(({ kind }) => kind === 'code').map(({ value }) => value)
    const narrowed = found.narrowed || sentence.block.kind === 'row' || (named.length === 0 && takesItsSubjectFromAround(sentence))
    const detail = { rule, named, narrowed, hedged: CONVENTION.hedged.pattern.test(sentence.words) }
    return [
      {
        start: sentence.start + at[0],
        end: sentence.start + at[1],
        block: sentence.block,
        sentence,
        modality: 'requires-present' as const,
        detail,
      },
    ]
  })
}

/** "Use kebab-case file names" after a sentence on design documents, or under a heading on migrations, means those. */
function takesItsSubjectFromAround({ block, start }: Sentence): boolean {
  const { title, depth } = block.section
  return (
    /\w/.test(block.text.slice(0, start - block.start)) ||
    block.parent !== undefined ||
    (depth > 1 && !CONVENTION.generalTitle.pattern.test(title))
  )
}

type Found = Pick<ConventionDetail, 'rule' | 'narrowed'> & { at: [number, number] }

function namingIn({ text, words }: Sentence): Found | undefined {
  const [style, ...others] = text.matchAll(STYLE)
  const files = style && CONVENTION.files.pattern.exec(words)
  if (!style || !files || others.length > 0) return undefined
  const kind = files.groups?.kind
  const narrowed = (kind !== undefined && !CONVENTION.anyFile.pattern.test(kind)) || CONVENTION.someFiles.pattern.test(words)
  return { rule: style[1]?.toLowerCase() as NamingStyle, narrowed, at: [style.index, style.index + style[0].length] }
}

function besideIn({ words }: Sentence): Found | undefined {
  const at = CONVENTION.testsBeside.pattern.exec(words)?.indices?.groups?.phrase
  return at && { rule: 'beside', narrowed: CONVENTION.someTests.pattern.test(words), at }
}
