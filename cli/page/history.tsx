import type { JSX } from 'preact'
import type { HealthHistory, HealthPoint } from '../../daemon/api/page/types.js'
import { Chart, dayOf } from './chart.js'
import { Checked, Message } from './parts.js'
import { figure, historyCaveats, replayedCount } from './wording.js'

export function History({ history }: { history: HealthHistory }): JSX.Element {
  const { points, commits, depth } = history
  const replayed = replayedCount(history)
  return (
    <section class="card" id="history">
      <h2>Health over time</h2>
      {replayed > 0 && (
        <>
          <p class="lead">
            Replayed at {replayed < commits ? `${replayed} of the ${figure(commits)} commits` : 'every commit'}{' '}
            {depth === 'shallow' ? 'that this clone has' : 'since the first memory file'}.
          </p>
          <Chart points={points} />
        </>
      )}
      {depth === 'full' && commits === 0 && <p class="lead">No memory file has been committed yet, so there is nothing to replay.</p>}
      {historyCaveats(history).map(caveat => (
        <p class="caveat">
          <Message text={caveat} />
        </p>
      ))}
      {replayed > 0 && <Samples points={points} />}
    </section>
  )
}

/** The chart's figures, for the keyboard and for screen readers. */
function Samples({ points }: { points: HealthPoint[] }): JSX.Element {
  return (
    <details class="more">
      <summary>The same as a table</summary>
      <table>
        <thead>
          <tr>
            <th>Commit</th>
            <th class="number">Health</th>
            <th class="number">False</th>
            <th class="number">Checked</th>
          </tr>
        </thead>
        <tbody>
          {points.toReversed().map(point => (
            <tr>
              <td>
                {point.commit ? point.subject : 'The work tree'}
                <small>{point.commit ? `${dayOf(point)} · ${point.commit.slice(0, 7)}` : 'now'}</small>
              </td>
              <td class="number">{point.health ?? 'n/a'}</td>
              <td class="number">{point.contradicted}</td>
              <td class="number">
                <Checked {...point.coverage} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  )
}
