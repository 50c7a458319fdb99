import type { Quote } from '../../../model/finding.js'
import { chosenFit } from '../targets/index.js'
import type { Candidate, Fit } from '../types.js'
import { comparedFiles, keyOf, questionId } from './question.js'
import { whereNow } from './quotes.js'
import type { Reading } from './store.js'

/** A reading that can still be followed, with its quotes where they are now. */
export interface Standing extends Reading {
  fit: Fit
  /** The files that it was compared with are as they were. */
  isCurrent: boolean
}

/**
 * Each promotion changes an instruction file, and must not take the others' targets away. So a reading stands while its
 * memory and its quotes do, and is only asked for again once those files have changed.
 */
export function standingReading(candidate: Candidate, readings: Reading[]): Standing | undefined {
  const key = keyOf(candidate.memory)
  const own = readings.filter(({ memory }) => memory === key)
  if (own.length === 0) return undefined
  const [id, files] = [questionId(candidate), comparedFiles(candidate)]
  const found = (quotes: Quote[]): Quote[] => quotes.flatMap(quote => whereNow(quote, files) ?? [])
  for (const reading of own.toSorted((a, b) => Number(b.id === id) - Number(a.id === id))) {
    const [said, opposed] = [found(reading.said), found(reading.opposed)]
    if (said.length < reading.said.length || opposed.length < reading.opposed.length) continue
    const fit = chosenFit(reading.target, candidate, said)
    if (fit) return { ...reading, said, opposed, fit, isCurrent: reading.id === id }
  }
  return undefined
}
