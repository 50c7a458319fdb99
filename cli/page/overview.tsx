import type { JSX } from 'preact'
import type { RepositoryPage } from '../../daemon/api/page/types.js'
import { Sign } from './parts.js'
import { figure } from './wording.js'

export function Overview({ health, coverage, open }: RepositoryPage): JSX.Element {
  const { statements, checked, read, unread } = coverage
  return (
    <dl class="overview card">
      <div>
        <dt>Health</dt>
        <dd class="value">
          {health ?? 'n/a'} {health !== null && <small>of 100</small>}
        </dd>
        <dd>{health === null ? 'no claim could be checked' : 'of checked claims only'}</dd>
      </div>
      <div>
        <dt>Statements checked</dt>
        <dd class="value">
          {figure(checked)} <small>of {figure(statements)}</small>
        </dd>
        <dd>
          {read > 0 && `${figure(read)} more read, `}
          {figure(unread)} unread
        </dd>
      </div>
      <div>
        <dt>False claims</dt>
        <dd class="value">
          {figure(open.false)} {open.false > 0 && <Sign mark="false" />}
        </dd>
        <dd>disproved by the repository</dd>
      </div>
      <div>
        <dt>Suspects</dt>
        <dd class="value">
          {figure(open.suspect)} {open.suspect > 0 && <Sign mark="suspect" />}
        </dd>
        <dd>probably wrong, not proven</dd>
      </div>
    </dl>
  )
}
