import type { JSX } from 'preact'
import type { RepositorySummary, WatchedRepository } from '../../daemon/api/page/types.js'
import { plural } from '../../daemon/support/text.js'
import { Sparkline } from './chart.js'
import { Badge, Checked } from './parts.js'
import { figure, replayedCount } from './wording.js'

export function Watched({ repositories }: { repositories: WatchedRepository[] }): JSX.Element {
  return (
    <section class="card" id="watched">
      <h2>Watched repositories</h2>
      {repositories.length === 0 ? (
        <p class="lead">
          None yet. Run <code>memd init</code> in a repository to watch it.
        </p>
      ) : (
        <div class="scroll" tabIndex={0} role="group" aria-label="Table of watched repositories">
          <table>
            <thead>
              <tr>
                <th>Repository</th>
                {['Health', 'Statements checked', 'False', 'Suspect', 'Tokens always loaded'].map(title => (
                  <th class="number">{title}</th>
                ))}
                <th>Trend</th>
              </tr>
            </thead>
            <tbody>
              {repositories.map(repository => (
                <tr>
                  <th scope="row">
                    {repository.name}
                    <small>{repository.root}</small>
                  </th>
                  {'problem' in repository ? <td colSpan={6}>Not checked: {repository.problem}</td> : <Cells {...repository} />}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  )
}

function Cells({ health, coverage, open, skipped, alwaysLoaded, history }: RepositorySummary): JSX.Element {
  const replayed = replayedCount(history)
  const caveats = [
    history.depth === 'none' && 'no history',
    (history.depth === 'shallow' || history.depth === 'partial') && `${history.depth} clone`,
    replayed < history.sampled && `${replayed} of ${history.sampled} replayed`,
  ]
  return (
    <>
      <td class="number">
        <b>{health ?? 'n/a'}</b>
        {skipped > 0 && <small>{plural(skipped, 'file')} unreadable</small>}
      </td>
      <td class="number">
        <Checked {...coverage} />
      </td>
      <td class="number">{open.false > 0 ? <Badge mark="false" label={figure(open.false)} /> : 0}</td>
      <td class="number">{open.suspect > 0 ? <Badge mark="suspect" label={figure(open.suspect)} /> : 0}</td>
      <td class="number">{figure(alwaysLoaded)}</td>
      <td>
        {replayed > 0 && <Sparkline points={history.points} />}
        <small>{caveats.filter(Boolean).join(', ')}</small>
      </td>
    </>
  )
}
