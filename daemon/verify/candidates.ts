import { CLAIM_KINDS } from '../claims/index.js'
import type { ClaimKind } from '../claims/types.js'
import { countOpinions } from '../markdown/opinions.js'
import { parseFile } from '../markdown/parsed-file.js'
import type { Draft, Statement } from '../markdown/types.js'
import type { Claim } from '../model/claim.js'
import type { Document, Section, Span } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'
import { cached } from '../support/collections.js'
import { credentialsIn } from '../support/credentials.js'
import { digest, shortId } from '../support/hash.js'
import { remembering } from '../support/remembering.js'

/** Text that may be a claim, ready to be checked. */
export interface Candidate {
  claim: Claim
  kind: ClaimKind<unknown>
  detail: unknown
  statement: Statement
  /** Equal for the same query, wherever in the file it stands. */
  key: string
}

export interface Extraction {
  candidates: Candidate[]
  opinions: number
}

export const SAFETY =
  /secret|credential|passw(?:or)?d|\b(?:api|access|private|ssh)[ _-]?(?:key|token)|\.env\b|\bo?auth(?!or(?:s|ed|ing)?\b)|token check|validat|saniti[sz]|secur|\b(?:xss|csrf|injection|permissions?|encrypt\w*|a11y|aria|wcag)\b|accessib/i
/** It may follow a release's number. */
const DATED_TITLE = /^[^\p{L}\d]*(?:v?\d+(?:\.\d+)+[^\p{L}\d]+)?\d{4}[-/.年]\d\d?[-/.月]\d\d?(?!\d)/u
const MAX_CANDIDATES = 20_000
const MAX_INCIDENTAL = 100_000
/** How much of a long statement counts on either side of the anchor. */
const REACH = 300

/** All that an extraction depends on besides the text. */
export function placeOf(file: MemoryFile, withFences: boolean): string {
  return [file.path, file.scope, file.kind, withFences].join('\0')
}

/** Throws for a file with more claims than anyone would write. */
export function extract(file: MemoryFile, withFences: boolean): Extraction {
  const place = placeOf(file, withFences)
  const parsed = parseFile(file, withFences)
  // An anchor is quoted wherever its claim is reported.
  const credentials = credentialsIn(file.document.text)
  const isSecret = ({ start, end }: Span): boolean => credentials.some(one => one.start < end && start < one.end)
  const drafts = CLAIM_KINDS.flatMap((kind, order) =>
    kind.extract(parsed).flatMap(draft => (isSecret(draft) ? [] : { kind, order, draft })),
  )
  const incidental = drafts.filter(({ draft }) => draft.incidental).length
  if (drafts.length - incidental > MAX_CANDIDATES) throw new Error(`more than ${MAX_CANDIDATES} claims`)
  if (incidental > MAX_INCIDENTAL) throw new Error(`more than ${MAX_INCIDENTAL} names in sample code and plain text`)
  const lines = new Map<number, LineFacts>()
  const seen = new Map<string, number>()
  const candidates = drafts
    .sort((a, b) => a.draft.start - b.draft.start || a.order - b.order)
    .map(({ kind, order, draft }): Candidate => {
      const line = file.document.lineOf(draft.start)
      const facts = cached(lines, line, () => factsOf(file.document, line))
      const anchor = draft.anchor ?? file.document.text.slice(draft.start, draft.end)
      const identity = [file.path, kind.name ?? kind.type, anchor, facts.wording, ...(isIncidental(draft) ? ['incidental'] : [])].join('\0')
      seen.set(identity, (seen.get(identity) ?? 0) + 1)
      const claim = claimOf(
        draft,
        { id: shortId('c', identity, seen.get(identity) ?? 0), file: file.path, line, type: kind.type, kind: kind.name, anchor },
        facts,
      )
      const { detail } = draft
      const statement = statementOf(draft, file.document.text, facts.span)
      const asked = [anchor, claim.modality === 'requires-absent', claim.incidental, statement.text, detail]
      return { claim, kind, detail, statement, key: digest(place, order, JSON.stringify(asked)) }
    })
  return { candidates, opinions: countOpinions(parsed.sentences) }
}

function isIncidental({ incidental, block }: Draft<unknown>): boolean {
  return incidental ?? block?.kind === 'heading'
}

function isDated(section: Section | undefined): boolean {
  return section !== undefined && ((section.depth > 1 && DATED_TITLE.test(section.title)) || isDated(section.parent))
}

function statementOf({ start, end, sentence }: Draft<unknown>, source: string, line: Span): Statement {
  const whole = sentence ?? line
  const [from, to] = [Math.max(whole.start, start - REACH), Math.min(whole.end, end + REACH)]
  if (sentence && from === whole.start && to === whole.end) return { text: sentence.text, words: sentence.words, isProse: true }
  // A word that the reach cuts in two would look new.
  const cut = (text: string): string => text.replace(from > whole.start ? /^\S*/ : /^/, '').replace(to < whole.end ? /\s\S*$/ : /$/, '')
  if (!sentence) return { text: cut(source.slice(from, to)), words: cut(source.slice(from, to)), isProse: false }
  const [text, words] = [sentence.text, sentence.words].map(all => cut(all.slice(from - whole.start, to - whole.start))) as [string, string]
  return { text, words, isProse: true }
}

interface LineFacts {
  span: Claim['sentence']
  /** Its plain words, which tell equal anchors apart and survive a fix to another claim on the line. */
  wording: string
  safety: boolean
}

function factsOf(document: Document, line: number): LineFacts {
  const span = document.lineSpan(line)
  const text = document.text.slice(span.start, Math.min(span.end, span.start + 2000)).replace(/<!--.*?-->/g, '')
  const words = text.replace(/`[^`]*`|\[[^\]]*\]\([^)]*\)/g, ' ').split(/\s+/)
  return { span, wording: words.filter(word => /^\p{L}+[.,:;]?$/u.test(word)).join(' '), safety: SAFETY.test(text) }
}

const isAboutSafety = remembering(text => SAFETY.test(text.slice(0, 2000)))

function claimOf(draft: Draft<unknown>, naming: Pick<Claim, 'id' | 'file' | 'line' | 'type' | 'kind' | 'anchor'>, line: LineFacts): Claim {
  const { start, end } = draft.sentence ?? line.span
  // Spelled out, since V8 is slow to add keys after a spread.
  const { id, file, type, kind, anchor } = naming
  return {
    id,
    file,
    line: naming.line,
    type,
    kind,
    anchor,
    start: draft.start,
    end: draft.end,
    modality: draft.modality,
    place: draft.place ?? (draft.block?.kind === 'fence' ? 'fence' : 'prose'),
    sentence: { start, end },
    echo: draft.echo,
    incidental: isIncidental(draft) || undefined,
    isDated: isDated(draft.block?.section) || undefined,
    safety:
      line.safety ||
      [draft.sentence?.text, (draft.block ?? draft.sentence?.block)?.section.title].some(text => text !== undefined && isAboutSafety(text)),
  }
}
