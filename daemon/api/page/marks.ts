import type { Document, Span } from '../../model/document.js'
import { cached } from '../../support/collections.js'
import { coveredStatements, isCheckedWhole } from '../../verify/coverage.js'
import { hasWords, type Statement, statementsOf } from '../../verify/statements.js'
import { isOpenFinding, type PlacedProof } from './proofs.js'
import { type Mark, MARKS, type Proof } from './types.js'

export interface MarkedLine {
  mark?: Mark
  proofs: Proof[]
}

interface Gathered {
  marks: Set<Mark>
  proofs: Set<PlacedProof>
  hasOpinion?: boolean
}

/** By line number. `placed` are the proofs of this document. A line is as good as the worst thing that stands on it. */
export function markLines(document: Document, placed: PlacedProof[]): Map<number, MarkedLine> {
  const gathered = new Map<number, Gathered>()
  const at = (line: number): Gathered => cached(gathered, line, () => ({ marks: new Set<Mark>(), proofs: new Set<PlacedProof>() }))
  const ofClaims = placed.filter(one => one.claim)
  const readings = new Map(placed.filter(one => !one.claim).map(one => [one.start, one]))
  const claims = ofClaims.flatMap(one => one.claim ?? [])
  const counted = new Set(coveredStatements(document, claims).map(({ start }) => start))

  for (const statement of statementsOf(document)) {
    const own = within(statement, ofClaims)
    const reading = readings.get(statement.start)
    const isOpinion = !counted.has(statement.start) || (own.length === 0 && reading?.proof.verdict === 'opinion')
    const isWhole = isConfirmed(statement, own, document)
    for (const { line, ...span } of linesOf(statement, document)) {
      const here = at(line)
      // A fence is one statement, but its lines are separate commands.
      const isFence = statement.kind === 'fence'
      const confirming = isFence ? own.filter(one => one.start < span.end && span.start < one.end) : own
      const holds = isWhole || (isFence && isConfirmed({ ...statement, ...span }, within(span, confirming), document, confirming.length))
      if (reading) here.proofs.add(reading)
      if (reading?.proof.mark === 'suspect' && (!isFence || line === reading.line)) here.marks.add('suspect')
      else if (isOpinion) here.hasOpinion = true
      else if (!holds) here.marks.add(reading?.proof.mark === 'read' ? 'read' : 'unread')
      else if (confirming.length > 0) {
        here.marks.add('confirmed')
        for (const one of confirming) here.proofs.add(one)
      }
    }
  }

  // A claim about a whole list counts for its first line only, where reports name it.
  for (const one of placed.filter(({ claim, proof }) => claim ?? isOpenFinding(proof))) {
    const here = at(one.line)
    here.proofs.add(one)
    // What is merely undecided has been weighed with its statement, unless it has none, as in frontmatter.
    if (isOpenFinding(one.proof) || (one.proof.mark === 'unread' && here.marks.size === 0)) here.marks.add(one.proof.mark)
  }
  return new Map(Array.from(gathered, ([line, here]) => [line, settled(here)]))
}

function settled({ marks, proofs, hasOpinion }: Gathered): MarkedLine {
  const worst = MARKS.find(mark => marks.has(mark))
  const rank = ({ proof }: PlacedProof): number => MARKS.indexOf(proof.mark)
  return {
    // What memd takes for an opinion may state a fact, and the mark would vouch for it.
    mark: worst === 'confirmed' && hasOpinion ? 'unread' : worst,
    proofs: [...proofs].sort((a, b) => rank(a) - rank(b) || a.start - b.start).map(one => one.proof),
  }
}

/** `touching` counts the claims that reach into it, all of which must lie inside. */
function isConfirmed(statement: Statement, own: PlacedProof[], { text }: Document, touching = own.length): boolean {
  const claims = own.flatMap(one => one.claim ?? [])
  return own.length === touching && own.every(one => one.proof.mark === 'confirmed') && isCheckedWhole(statement, claims, text)
}

function within({ start, end }: Span, placed: PlacedProof[]): PlacedProof[] {
  return placed.filter(one => start <= one.start && one.end <= end)
}

/** The part of the statement on each line, where that says anything. */
function linesOf(statement: Statement, document: Document): (Span & { line: number })[] {
  const parts: (Span & { line: number })[] = []
  for (let line = document.lineOf(statement.start); line <= document.lineOf(Math.max(statement.start, statement.end - 1)); line++) {
    const whole = document.lineSpan(line)
    const [start, end] = [Math.max(whole.start, statement.start), Math.min(whole.end, statement.end)]
    const text = document.text.slice(start, end)
    if (statement.kind === 'fence' ? text.trim() !== '' : hasWords(text)) parts.push({ line, start, end })
  }
  return parts
}
