import { inferred } from '../../../model/evidence.js'
import { evidenceOf } from '../../../reader/proof/evidence.js'
import { groupBy } from '../../../support/collections.js'
import { lineEndOf } from '../../../support/text.js'
import { wordingKey } from '../../../markdown/similarity.js'
import { opposition } from '../categories/contradicted.js'
import { copyJudge, duplication } from '../categories/duplicate.js'
import type { Audited, Entry, Suspicion } from '../types.js'
import { OBJECTIONS } from './answer.js'
import type { Comparisons } from './comparisons.js'
import type { Standing } from './standing.js'

/* Joins what readers have said with what the word lists and the checks have found. */

/** A reader's verdict takes the place of the word lists' guess. What the repository proves stays, and may gain a correction. */
export function withReadings(found: Suspicion[], readings: Map<Entry, Standing>, context?: string): Suspicion[] {
  const own = groupBy(
    found.filter(({ other }) => !other),
    ({ entry }) => entry,
  )
  const isProven = (entry: Entry): boolean => own.get(entry)?.some(({ judgment }) => !judgment) ?? false
  const objections = new Map(
    [...readings].flatMap(([entry, reading]) =>
      objectionOf(entry, reading, own.get(entry) ?? [], context).map(one => [entry, one] as const),
    ),
  )
  const rest = found.flatMap((suspicion): Suspicion[] => {
    const { entry, other, judgment } = suspicion
    const [verdict, objection] = [readings.get(entry)?.verdict, objections.get(entry)]
    if (other) return [suspicion]
    if (judgment && (verdict === 'true' || verdict === 'unrelated' || (objection && !isProven(entry)))) return []
    if (objection?.corrected === undefined || suspicion.corrected !== undefined) return [suspicion]
    const evidence = [...suspicion.evidence, inferred("the correction is the reader's"), ...objection.evidence]
    return [{ ...suspicion, corrected: objection.corrected, evidence, reader: true }]
  })
  return [...[...objections.values()].filter(({ entry }) => !isProven(entry)), ...rest]
}

/** Adds the reader's pairs, and takes out the opposites of the word lists that it has looked at. */
export function withComparisons(found: Suspicion[], comparisons: Comparisons, { entries, checked }: Audited): Suspicion[] {
  const better = copyJudge(checked)
  const read = comparisons.pairsAmong(entries).map(({ verdict, why, first, second }): Suspicion => {
    const best = better(first, second)[0]
    const pair = verdict === 'opposite' ? opposition(first, second) : duplication(best === first ? second : first, best, better)
    const evidence = [...pair.evidence, ...(why === '' ? [] : [inferred(`the reader says: ${why}`)])]
    return { ...pair, reason: `the reader finds it ${pair.reason.replace(/^same/, 'the same')}`, evidence, judgment: false, reader: true }
  })
  const opposed = read.filter(({ category }) => category === 'contradicted')
  const isOverruled = ({ entry, other, judgment }: Suspicion): boolean => {
    if (!other) return false
    if (judgment) return comparisons.wereCompared(entry, other)
    const isBetween = (pair: Suspicion): boolean => [entry, other].every(one => one === pair.entry || one === pair.other)
    return opposed.some(isBetween) && wordingKey(entry.text) !== wordingKey(other.text)
  }
  return [...found.filter(suspicion => !isOverruled(suspicion)), ...read]
}

function objectionOf(
  entry: Entry,
  { verdict, why, rewrite, proof, quotes }: Standing,
  guesses: Suspicion[],
  context?: string,
): Suspicion[] {
  const category = OBJECTIONS.find(one => one === verdict)
  if (!category) return []
  // Where the reader only agrees with the word lists, the user's dismissal of their finding holds.
  const agreed = guesses.find(guess => guess.category === category)
  return [
    {
      entry,
      category,
      reason: `the reader says: ${why}`,
      evidence: [...(context === undefined ? [] : [inferred(`you said: ${context}`)]), ...evidenceOf({ ...proof, quotes })],
      facts: agreed?.facts ?? [context ?? 'reader'],
      corrected: rewrite?.replaceAll('\n', lineEndOf(entry.file.document.text)),
      reader: true,
    },
  ]
}
