import type { JSX } from 'preact'
import type { AgentTokens, RepositoryPage } from '../../daemon/api/page/types.js'
import { gather } from '../../daemon/support/collections.js'
import { plural } from '../../daemon/support/text.js'
import { Bar } from './parts.js'
import { figure } from './wording.js'

const SHOWN_AT_FIRST = 4

type Alike = [AgentTokens, ...AgentTokens[]]

export function Tokens({ agents, hasUserFiles }: RepositoryPage): JSX.Element {
  // A dozen agents read AGENTS.md and nothing else.
  const rows = gather(agents, ({ always, misleading }) => `${always} ${misleading}`)
  const most = Math.max(...agents.map(({ always }) => always))
  const rest = rows.slice(SHOWN_AT_FIRST)
  return (
    <section class="card" id="tokens">
      <h2>Tokens by agent</h2>
      <p class="lead">Loaded into every session{hasUserFiles && ', your own files included'}.</p>
      <Rows rows={rows.slice(0, SHOWN_AT_FIRST)} most={most} />
      {rest.length > 0 && (
        <details class="more">
          <summary>{plural(rest.flat().length, 'more agent')}</summary>
          <Rows rows={rest} most={most} />
        </details>
      )}
    </section>
  )
}

function Rows({ rows, most }: { rows: Alike[]; most: number }): JSX.Element {
  return (
    <ul class="agents">
      {rows.map(alike => {
        const [{ always, misleading }] = alike
        const remarks = [misleading > 0 && `${figure(misleading)} in false lines`, onDemandOf(alike)]
        return (
          <li>
            <span>{alike.map(({ agent }) => agent).join(', ')}</span>
            <b>{figure(always)}</b>
            <Bar
              shares={[
                ['tokens', always - misleading],
                ['false', misleading],
              ]}
              total={most}
            />
            <small>{remarks.filter(Boolean).join(' · ')}</small>
          </li>
        )
      })}
    </ul>
  )
}

function onDemandOf(alike: Alike): string | undefined {
  const sizes = alike.map(({ onDemand }) => onDemand)
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)]
  return most === 0 ? undefined : `${least < most ? `${figure(least)} to ` : ''}${figure(most)} more on demand`
}
