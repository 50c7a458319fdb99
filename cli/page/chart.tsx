import type { JSX } from 'preact'
import type { HealthPoint } from '../../daemon/api/page/types.js'
import { localDay } from '../../daemon/support/dates.js'
import { plural } from '../../daemon/support/text.js'
import { coverageText } from '../render/coverage.js'
import { percent } from './parts.js'
import { plot, type Plotted } from './plot.js'

/** In pixels from the top: the line of health, the bars of false claims below it, and the dates. */
const LINE = { top: 8, height: 108 }
const BARS = { bottom: 182, height: 28 }
const DATES_AT = 200
const READOUT_AT = 228

export function Chart({ points }: { points: HealthPoint[] }): JSX.Element {
  const { plotted, floor } = plot(points)
  const mostFalse = Math.max(...points.map(point => point.contradicted))
  const middle = plotted.find(({ x }) => x > 0.45 && x < 0.65)
  return (
    <svg class="chart" role="img" aria-label={describe(points)}>
      {[0, 0.5, 1].map(share => (
        <Rule y={LINE.top + share * LINE.height} label={100 - share * (100 - floor)} />
      ))}
      {mostFalse > 0 && <Rule y={BARS.bottom - BARS.height} label={mostFalse} />}
      <Rule y={BARS.bottom} label={0} />
      <text y={BARS.bottom - BARS.height - 5}>{mostFalse > 0 ? 'False claims' : 'No false claim at these commits'}</text>
      <Line plotted={plotted} {...LINE} />
      {plotted[0]?.x === 0 && <text y={DATES_AT}>{dayOf(plotted[0].point)}</text>}
      {middle && (
        <text x={percent(middle.x)} y={DATES_AT} text-anchor="middle">
          {dayOf(middle.point)}
        </text>
      )}
      <text x="100%" y={DATES_AT} text-anchor="end">
        now
      </text>
      {plotted.map((one, at) => (
        <Point {...one} left={between(plotted[at - 1] ?? one, one)} right={between(one, plotted[at + 1] ?? one)} mostFalse={mostFalse} />
      ))}
    </svg>
  )
}

export function Sparkline({ points }: { points: HealthPoint[] }): JSX.Element {
  const { plotted } = plot(points)
  const last = plotted.at(-1)?.y
  const box = { top: 3, height: 22 }
  return (
    <svg class="sparkline" role="img" aria-label={describe(points)}>
      <title>{describe(points)}</title>
      <Line plotted={plotted} {...box} />
      {last !== undefined && <circle cx="100%" cy={box.top + last * box.height} r="2.5" />}
    </svg>
  )
}

/** It has a gap where there was nothing to score. */
function Line({ plotted, top, height }: { plotted: Plotted[]; top: number; height: number }): JSX.Element {
  const pixels = (y: number): string => (top + y * height).toFixed(1)
  return (
    <g class="trend">
      {plotted.map(({ x, y }, at) => {
        const before = plotted[at - 1]
        return before?.y === undefined || y === undefined ? null : (
          <line x1={percent(before.x)} y1={pixels(before.y)} x2={percent(x)} y2={pixels(y)} />
        )
      })}
    </g>
  )
}

function Rule({ y, label }: { y: number; label: number }): JSX.Element {
  return (
    <>
      <line class="rule" x2="100%" y1={y} y2={y} />
      <text x="-10" y={y + 4} text-anchor="end">
        {label}
      </text>
    </>
  )
}

function between(a: Plotted, b: Plotted): number {
  return (a.x + b.x) / 2
}

/** Its figures show while the pointer is between `left` and `right`. */
function Point({ point, x, y, left, right, mostFalse }: Plotted & { left: number; right: number; mostFalse: number }): JSX.Element {
  const bar = point.contradicted > 0 ? Math.max(2, (point.contradicted / mostFalse) * BARS.height) : 0
  return (
    <g class="point">
      <rect class="reach" x={percent(left)} width={percent(right - left)} height={BARS.bottom} />
      {bar > 0 && <line class="count" x1={percent(x)} x2={percent(x)} y1={BARS.bottom} y2={(BARS.bottom - bar).toFixed(1)} />}
      {y !== undefined && <circle cx={percent(x)} cy={(LINE.top + y * LINE.height).toFixed(1)} r="3" />}
      <foreignObject class="readout" y={READOUT_AT - 16} width="100%" height="40">
        <p>
          <b>Health {point.health ?? 'n/a'}</b> · {plural(point.contradicted, 'false claim')} · {coverageText(point.coverage)}
        </p>
        <p>{point.commit ? `${dayOf(point)} · ${point.commit.slice(0, 7)} · ${point.subject}` : 'The work tree, now'}</p>
      </foreignObject>
    </g>
  )
}

export function dayOf({ time }: HealthPoint): string {
  return localDay(new Date(time))
}

function describe(points: HealthPoint[]): string {
  const scored = points.filter(point => point.health !== null)
  const [first, now] = [scored[0], points.at(-1)]
  if (!first || !now) return 'No health to show'
  const lowest = Math.min(...scored.map(point => point.health ?? 100))
  return `Health was ${first.health} on ${dayOf(first)} and ${lowest} at its lowest, and is ${now.health ?? 'n/a'} now`
}
