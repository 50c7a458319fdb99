import type { JSX } from 'preact'
import type { PageFile, PageFinding, PageNote, RepositoryPage } from '../../daemon/api/page/types.js'
import { lineId } from './line.js'
import { Badge, Message } from './parts.js'

const SHOWN_AT_FIRST = 6

/** What needs a decision, then what is only worth knowing. */
export function Findings({ findings, notes, files }: RepositoryPage): JSX.Element {
  return (
    <>
      {findings.length > 0 && (
        <section class="card" id="findings">
          <h2>Needs attention</h2>
          <p class="lead">
            Run <code>memd approve</code> to go through these with their fixes.
          </p>
          <Shortlist items={findings} files={files} />
        </section>
      )}
      {notes.length > 0 && (
        <section class="card" id="notes">
          <h2>Also worth knowing</h2>
          <Shortlist items={notes} files={files} />
        </section>
      )}
    </>
  )
}

interface Listed {
  items: (PageFinding | PageNote)[]
  files: PageFile[]
}

function Shortlist({ items, files }: Listed): JSX.Element {
  const shown = items.length > SHOWN_AT_FIRST + 1 ? SHOWN_AT_FIRST : items.length
  return (
    <>
      <List items={items.slice(0, shown)} files={files} />
      {items.length > shown && (
        <details class="more">
          <summary>{items.length - shown} more</summary>
          <List items={items.slice(shown)} files={files} />
        </details>
      )}
    </>
  )
}

function List({ items, files }: Listed): JSX.Element {
  return (
    <ul class="findings">
      {items.map(item => {
        const { file, line } = item
        const index = files.findIndex(({ path }) => path === file)
        const place = line === undefined ? file : `${file}:${line}`
        // An agent's settings and the files that could not be read are not on the page.
        const isShown = files[index]?.lines[(line ?? 1) - 1] !== undefined
        return (
          <li>
            {'mark' in item && <Badge mark={item.mark} />}
            <p>
              {isShown ? <a href={`#${lineId(index, line ?? 1)}`}>{place}</a> : <b>{place}</b>}{' '}
              <Message text={'mark' in item ? item.reason : item.message} />
            </p>
          </li>
        )
      })}
    </ul>
  )
}
