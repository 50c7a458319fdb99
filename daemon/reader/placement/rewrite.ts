import { overlaps } from '../../support/edits.js'
import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import type { Document, Span } from '../../model/document.js'
import { credentialsIn } from '../../support/credentials.js'
import { clip, lineEndOf, oneLine } from '../../support/text.js'
import { SAFETY } from '../../verify/candidates.js'
import { editFault, type Rewrite } from '../proposal/rewrite.js'
import { plainText } from '../statements/identify.js'

const MASK = '****'

/** What is wrong with a reader's edit of any length, short of verifying it. */
export function textFault({ text: source }: Document, { start, end, text }: Rewrite): string | undefined {
  const old = source.slice(start, end)
  if (plainText(old) === plainText(text)) return 'its rewrite changes nothing'
  if (credentialsIn(text).length > 0) return 'its rewrite holds a credential'
  if (touchesCredential(source, { start, end }) || (text.includes(MASK) && !old.includes(MASK)))
    return 'its rewrite touches a credential, which the reader saw only masked'
  // In a long text, one such line can go and leave most of the length.
  const losesSafety = SAFETY.test(old) && !SAFETY.test(text)
  return (
    editFault(old, text.replaceAll(lineEndOf(source), '\n')) ??
    (losesSafety ? 'its rewrite loses what the text says of secrets, auth, validation, security or accessibility' : undefined)
  )
}

export function touchesCredential(source: string, span: Span): boolean {
  return credentialsIn(source).some(credential => overlaps(span, credential))
}

/** Names the first code span, link or checked name in `span` that `kept` lacks. One that is contradicted, or lies in `spare`, may go. */
export function lossFault(document: Document, span: Span, claims: CheckedClaim[], kept: string, spare: Span[] = []): string | undefined {
  const mayGo = [...spare, ...claims.filter(isContradicted)]
  const names = [
    ...document.blocks.flatMap(block => block.inlines).filter(({ kind }) => kind !== 'comment'),
    ...claims
      .filter(({ type, verdict }) => verdict === 'CONFIRMED' && ['PATH', 'SCRIPT', 'SYMBOL'].includes(type))
      .map(({ start, end }) => ({ start, end, value: document.text.slice(start, end) })),
  ].filter(name => span.start <= name.start && name.end <= span.end && !mayGo.some(other => overlaps(name, other)))
  const words = oneLine(kept)
  const lost = names.find(({ value }) => !words.includes(oneLine(value)))
  return lost && `its rewrite loses \`${clip(oneLine(lost.value), 60)}\``
}
