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
const FILES = /(?:(?<kind>[\w-]{1,30})[*_]{0,2} )?[*_]{0,2}\b(?:files|file ?names?|file naming)\b/i
const ANY_FILE = /^(all|the|for|and|source|code|name|names?|use|most|case|\w+[-_]case|\w+Case|its|our|their)$/i
const BESIDE =
  /\b(?:tests?|specs?)(?: files)?\b[^.;]{0,40}?\b(?<phrase>(?:beside|next to|alongside|co-?located with) (?:the |their |its )?(?:source|code|implementation|module|file)\w*\b(?! (?:update|change|edit))|(?:are|is) co-?located)/di
const ABOUT_ALL_CODE = /\b(naming|style|conventions?|standards?|rules?|guidelines?|structure|layout|files?|test(s|ing)?|general)\b/i
const NEGATED = /\b(not|never|avoid|except|unless|instead|used to|no longer)\b|n't\b/i

export function extractConventions(parsed: ParsedFile): Draft<ConventionDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const found = namingIn(sentence) ?? besideIn(sentence)
    if (!found || NEGATED.test(sentence.words)) return []
    const { rule, at } = found
    const named = sentence.inlines.filter(({ kind }) => kind === 'code').map(({ value }) => value)
    const narrowed = found.narrowed || sentence.block.kind === 'row' || (named.length === 0 && takesItsSubjectFromAround(sentence))
    const detail = { rule, named, narrowed, hedged: /\b(most|mostly|usually|generally|typically|prefer\w*|often)\b/i.test(sentence.words) }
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
  return /\w/.test(block.text.slice(0, start - block.start)) || block.parent !== undefined || (depth > 1 && !ABOUT_ALL_CODE.test(title))
}

type Found = Pick<ConventionDetail, 'rule' | 'narrowed'> & { at: [number, number] }

function namingIn({ text, words }: Sentence): Found | undefined {
  const [style, ...others] = text.matchAll(STYLE)
  const files = style && FILES.exec(words)
  if (!style || !files || others.length > 0) return undefined
  const kind = files.groups?.kind
  const narrowed =
    (kind !== undefined && !ANY_FILE.test(kind)) ||
    /\b(components?|hooks?|tests?|class(es)?|new|functions?|variables?|keys?|fields?)\b/i.test(words)
  return { rule: style[1]?.toLowerCase() as NamingStyle, narrowed, at: [style.index, style.index + style[0].length] }
}

function besideIn({ words }: Sentence): Found | undefined {
  const at = BESIDE.exec(words)?.indices?.groups?.phrase
  return at && { rule: 'beside', narrowed: /\b(unit|new|add|writes?|produces?|or|some|can|may)\b/i.test(words), at }
}
