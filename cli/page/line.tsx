import type { JSX } from 'preact'
import type { PageLine, Proof } from '../../daemon/api/page/types.js'
import { Badge, Message } from './parts.js'
import { MARK_WORDS } from './wording.js'

/** Made of numbers, so that no text of a repository ends up in a link. */
export function lineId(file: number, line: number): string {
  return `f${file + 1}-L${line}`
}

/** A large repository has tens of thousands of these, so the markup is kept short. */
export function Line({ line, number, id }: { line: PageLine; number: number; id: string }): JSX.Element {
  const { parts, mark, isHeading, proofs } = line
  const kind = ['line', mark, isHeading && 'heading'].filter(Boolean).join(' ')
  const row = (
    <>
      <i>{number}</i>
      {mark && <em>{`${MARK_WORDS[mark].sign} ${mark}`}</em>}
      <span>{parts.map(part => (part.mark ? <u class={part.mark}>{part.text}</u> : part.text))}</span>
    </>
  )
  if (proofs.length === 0)
    return (
      <div class={kind} id={id}>
        {row}
      </div>
    )
  // A browser opens every closed element around a link's target, so a link to the proof shows it.
  return (
    <details class={kind}>
      <summary>{row}</summary>
      <div class="proofs" id={id}>
        {proofs.map(proof => (
          <ProofEntry {...proof} />
        ))}
        {mark === 'unread' && proofs.some(proof => proof.mark !== 'unread') && <p class="rest">The rest of the line was not checked.</p>}
      </div>
    </details>
  )
}

function ProofEntry({ id, by, verdict, mark, anchor, reason, evidence, replacements, dismissed }: Proof): JSX.Element {
  const isOpen = mark === 'false' || mark === 'suspect'
  const label = by === 'reader' ? `reader: ${verdict}` : verdict === 'contradicted' ? 'false' : verdict
  return (
    <div>
      <p>
        <Badge mark={mark} label={dismissed ? `${label}, dismissed` : label} /> {anchor && <code>{anchor}</code>}
        {by === 'reader' && reason && <Message text={reason} />}
      </p>
      <ul>
        {evidence.map(({ text, direct, commit, subject, day }) => (
          <li>
            <Message text={text} />
            {!direct && ' (inferred)'}
            {commit && subject !== undefined && (
              <small>
                {commit.slice(0, 7)} · {day} · <q>{subject}</q>
              </small>
            )}
          </li>
        ))}
      </ul>
      {isOpen && (
        <p class="next">
          {replacements.map((text, at) => (
            <>
              {at === 0 ? 'Could read ' : ' or '}
              <code>{text}</code>
              {at === replacements.length - 1 && '. '}
            </>
          ))}
          Decide with <code>memd approve {id}</code>
        </p>
      )}
    </div>
  )
}
