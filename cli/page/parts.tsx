import type { JSX } from 'preact'
import type { Mark } from '../../daemon/api/page/types.js'
import type { Coverage } from '../../daemon/verify/coverage.js'
import { figure, MARK_WORDS } from './wording.js'

export function Sign({ mark }: { mark: Mark }): JSX.Element {
  return (
    <i class={`sign ${mark}`} aria-hidden="true">
      {MARK_WORDS[mark].sign}
    </i>
  )
}

export function Badge({ mark, label = mark }: { mark: Mark; label?: string }): JSX.Element {
  return (
    <span class={`badge ${mark}`}>
      <Sign mark={mark} />
      {label}
    </span>
  )
}

/** One of memd's messages, whose backticks become code. No other markup is read, since it may quote a repository. */
export function Message({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part))}</>
}

/** Shares of `total`, side by side. The figures always stand beside it, so it is hidden from screen readers. */
export function Bar({ shares, total }: { shares: [kind: string, size: number][]; total: number }): JSX.Element {
  let start = 0
  return (
    <svg class="bar" aria-hidden="true">
      {shares
        .filter(([, size]) => size > 0)
        .map(([kind, size]) => (
          <rect class={kind} x={percent(((start += size) - size) / total)} width={percent(size / total)} height="100%" />
        ))}
    </svg>
  )
}

/** Drawings are laid out in percent, so they fill any width while their text keeps its size. */
export function percent(share: number): string {
  return `${Number((share * 100).toFixed(2))}%`
}

/** For a table's cell. */
export function Checked({ statements, checked, read }: Coverage): JSX.Element {
  return (
    <>
      {figure(checked)} of {figure(statements)}
      {read > 0 && <small>{figure(read)} more read</small>}
    </>
  )
}
