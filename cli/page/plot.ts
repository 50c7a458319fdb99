import type { HealthPoint } from '../../daemon/api/page/types.js'

/** `x` runs from 0 at the left to 1, and `y` from 0 at the top to 1. A point without health has no `y`. */
export interface Plotted {
  point: HealthPoint
  x: number
  y?: number
}

/** Each gives round figures at the top, the middle and the bottom. */
const FLOORS = [90, 80, 60, 40, 0]
const LEAST_LAST_STEP = 0.03

/** Points are spaced by commits. By date, a busy week would be one blot, and one wrong clock would squash the rest. */
export function plot(points: HealthPoint[]): { plotted: Plotted[]; floor: number } {
  const lowest = Math.min(...points.map(({ health }) => health ?? 100))
  const floor = FLOORS.find(candidate => candidate < lowest) ?? 0
  const commits = points.at(-1)?.position ?? 0
  // However many commits there are, the work tree keeps clear of the last one.
  const end = Math.max(commits, (commits - 1) * (1 + LEAST_LAST_STEP))
  const plotted = points.map(point => ({
    point,
    x: point.commit ? point.position / end : 1,
    y: point.health === null ? undefined : (100 - point.health) / (100 - floor),
  }))
  return { plotted, floor }
}
