import { sum } from '../../daemon/support/collections.js'
import type { Counts } from '../../daemon/verify/health.js'
import { marks } from './marks.js'
import { style } from './terminal.js'

const CELLS = 10

/** Confirmed, stale, contradicted and unverifiable claims, in that order. */
export function verdictBar({ confirmed, fresh, stale, contradicted, unverifiable }: Counts): string {
  const [good = 0, doubtful = 0, bad = 0, open = 0] = cellsFor([confirmed + fresh, stale, contradicted, unverifiable])
  const empty = good + doubtful + bad + open === 0 ? CELLS : open
  return (
    style.green(marks.full.repeat(good)) +
    style.yellow(marks.half.repeat(doubtful)) +
    style.red(marks.light.repeat(bad)) +
    style.dim(marks.empty.repeat(empty))
  )
}

/** Any share above zero gets a cell; each further cell goes to the share that is furthest from its due. */
export function cellsFor(shares: number[]): number[] {
  const total = sum(shares)
  const cells = shares.map((share): number => (share > 0 ? 1 : 0))
  while (total > 0 && sum(cells) < CELLS) {
    const owed = shares.map((share, index) => (share / total) * CELLS - (cells[index] ?? 0))
    const neediest = owed.indexOf(Math.max(...owed))
    cells[neediest] = (cells[neediest] ?? 0) + 1
  }
  return cells
}
