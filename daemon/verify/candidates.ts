import { CLAIM_KINDS } from '../claims/index.js'
import type { ClaimKind } from '../claims/types.js'
import { contrastNear } from '../markdown/contrast.js'
import { countOpinions } from '../markdown/opinions.js'
import { parseFile } from '../markdown/parsed-file.js'
import type { Draft } from '../markdown/types.js'
import type { Claim } from '../model/claim.js'
import type { Document } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'
import { cached } from '../support/collections.js'
import { digest, shortId } from '../support/hash.js'

/** Text that may be a claim, ready to be checked. */
export interface Candidate {
  claim: Claim
  kind: ClaimKind<unknown>
  detail: unknown
  contrast?: string
  /** Equal for the same query, wherever in the file it stands. */
  key: string
}

export interface Extraction {
  candidates: Candidate[]
  opinions: number
}

export const SAFETY =
  /secret|credential|passw(?:or)?d|\b(?:api|access|private|ssh)[ _-]?(?:key|token)|\.env\b|\bo?auth(?!or(?:s|ed|ing)?\b)|token check|validat|saniti[sz]|secur|\b(?:xss|csrf|injection|permissions?|encrypt\w*|a11y|aria|wcag)\b|accessib/i
const MAX_CANDIDATES = 20_000

/** All that an extraction depends on besides the text. */
export function placeOf(file: MemoryFile, withFences: boolean): string {
  return [file.path, file.scope, file.kind, withFences].join('\0')
}

/** Throws for a file with more claims than anyone would write. */
export function extract(file: MemoryFile, withFences: boolean): Extraction {
  const place = placeOf(file, withFences)
  const parsed = parseFile(file, withFences)
  const drafts = CLAIM_KINDS.flatMap((kind, order) => kind.extract(parsed).map(draft => ({ kind, order, draft })))
  if (drafts.length > MAX_CANDIDATES) throw new Error(`more than ${MAX_CANDIDATES} claims`)
  const lines = new Map<number, LineFacts>()
  const seen = new Map<string, number>()
  const candidates = drafts
    .sort((a, b) => a.draft.start - b.draft.start || a.order - b.order)
    .map(({ kind, order, draft }): Candidate => {
      const line = file.document.lineOf(draft.start)
      const facts = cached(lines, line, () => factsOf(file.document, line))
      const anchor = file.document.text.slice(draft.start, draft.end)
      const identity = [file.path, kind.type, anchor, facts.wording].join('\0')
      seen.set(identity, (seen.get(identity) ?? 0) + 1)
      const claim = claimOf(
        draft,
        { id: shortId('c', identity, seen.get(identity) ?? 0), file: file.path, line, type: kind.type, anchor },
        facts,
      )
      const { detail, modality } = draft
      const contrast = contrastNear(draft, draft.sentence)
      return {
        claim,
        kind,
        detail,
        contrast,
        key: digest(place, order, anchor, modality, contrast ?? '', JSON.stringify(detail ?? null)),
      }
    })
  return { candidates, opinions: countOpinions(parsed.sentences) }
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

function claimOf(draft: Draft<unknown>, naming: Pick<Claim, 'id' | 'file' | 'line' | 'type' | 'anchor'>, line: LineFacts): Claim {
  const { start, end } = draft.sentence ?? line.span
  return {
    ...naming,
    start: draft.start,
    end: draft.end,
    modality: draft.modality,
    place: draft.place ?? (draft.block?.kind === 'fence' ? 'fence' : 'prose'),
    sentence: { start, end },
    echo: draft.echo,
    safety:
      line.safety ||
      [draft.sentence?.text, (draft.block ?? draft.sentence?.block)?.section.title].some(text => SAFETY.test(text?.slice(0, 2000) ?? '')),
  }
}
