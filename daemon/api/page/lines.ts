import type { Document, Span } from '../../model/document.js'
import { groupBy } from '../../support/collections.js'
import { credentialsIn, masked } from '../../support/credentials.js'
import { markLines } from './marks.js'
import type { PlacedProof } from './proofs.js'
import type { Mark, PageLine } from './types.js'

type Cut = Span & { text: string; mark?: Mark }

/** Every line of the document, cut at its claims' anchors, with credentials masked. */
export function pageLines(document: Document, placed: PlacedProof[]): PageLine[] {
  const marked = markLines(document, placed)
  const headings = new Set(document.blocks.filter(block => block.kind === 'heading').map(block => block.line))
  const anchored = groupBy(
    placed.filter(one => one.claim && one.claim.kind !== 'list'),
    one => one.line,
  )
  // In the whole text, since a private key runs over many lines.
  const credentials = credentialsIn(document.text)
  return Array.from({ length: document.lineCount }, (_, index) => {
    const line = index + 1
    const span = document.lineSpan(line)
    const hidden = credentials
      .filter(one => overlap(one, span))
      .map(({ start, end }): Cut => ({ start, end, text: start < span.start ? '****' : masked(document.text.slice(start, end)).trim() }))
    const anchors = (anchored.get(line) ?? [])
      .filter(one => !hidden.some(other => overlap(one, other)))
      .map(({ start, end, proof }): Cut => ({ start, end, text: document.text.slice(start, Math.min(end, span.end)), mark: proof.mark }))
    return {
      parts: partsOf(document.text, span, [...hidden, ...anchors]),
      isHeading: headings.has(line) || undefined,
      ...(marked.get(line) ?? { proofs: [] }),
    }
  })
}

function partsOf(text: string, line: Span, cuts: Cut[]): PageLine['parts'] {
  // A command may hold a path that is a claim of its own. The inner one is shown only if it is the one at fault.
  const isAtFault = ({ mark }: Cut): boolean => mark === 'false' || mark === 'suspect'
  const kept: Cut[] = []
  for (const cut of cuts.toSorted((a, b) => Number(isAtFault(b)) - Number(isAtFault(a)) || b.end - b.start - (a.end - a.start)))
    if (!kept.some(other => overlap(cut, other))) kept.push(cut)

  const parts: PageLine['parts'] = []
  let from = line.start
  for (const cut of kept.sort((a, b) => a.start - b.start)) {
    parts.push({ text: text.slice(from, cut.start) }, { text: cut.text, mark: cut.mark })
    from = cut.end
  }
  return [...parts, { text: text.slice(from, line.end) }].filter(part => part.text !== '')
}

function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end
}
