import type { JSX } from 'preact'
import type { Mark, PageFile } from '../../daemon/api/page/types.js'
import { sum } from '../../daemon/support/collections.js'
import { coverageText } from '../render/coverage.js'
import { Line, lineId } from './line.js'
import { Bar, Sign } from './parts.js'
import { figure, LOADING_WORDS, MARK_WORDS } from './wording.js'

const SHOWN_MARKS: Mark[] = ['confirmed', 'read', 'suspect', 'false', 'unread']
/** Up to this many lines in all, every file starts open. Beyond it, the list of files is the better first view. */
const MOST_LINES_OPEN = 300

export function Files({ files }: { files: PageFile[] }): JSX.Element {
  const isOpen = files.length === 1 || sum(files.map(file => file.lines.length)) <= MOST_LINES_OPEN
  return (
    <section id="files">
      <h2>Memory files, line by line</h2>
      <p class="lead">
        Open a line for its proof. Underlined text is what memd checked. Lines that state nothing, such as headings and opinions, have no
        mark.
      </p>
      <fieldset class="filter">
        <legend class="unseen">Show lines</legend>
        <label>
          <span>
            <input type="radio" name="show" id="show-all" checked />
            all lines <b>{figure(sum(files.map(file => file.lines.length)))}</b>
          </span>
          <small>Pick a mark to see only its lines.</small>
        </label>
        {SHOWN_MARKS.map(mark => {
          const count = sum(files.map(file => linesMarked(file, mark)))
          return (
            <label>
              <span>
                <input type="radio" name="show" id={`show-${mark}`} disabled={count === 0} />
                <Sign mark={mark} />
                {mark} <b>{figure(count)}</b>
              </span>
              <small>{MARK_WORDS[mark].meaning}</small>
            </label>
          )
        })}
      </fieldset>
      <div class="card files">
        {files.map((file, index) => (
          <File file={file} index={index} isOpen={isOpen} />
        ))}
      </div>
    </section>
  )
}

function File({ file, index, isOpen }: { file: PageFile; index: number; isOpen: boolean }): JSX.Element {
  const { path, aliases, agents, loaded, tokens, health, coverage, lines } = file
  const counts = SHOWN_MARKS.map((mark): [Mark, number] => [mark, linesMarked(file, mark)]).filter(([, count]) => count > 0)
  return (
    <details class={['file', ...counts.map(([mark]) => `has-${mark}`)].join(' ')} open={isOpen}>
      <summary>
        <span class="name">
          <b>{path}</b>
          <small>
            {LOADING_WORDS[loaded]} · {figure(tokens)} tokens · health {health ?? 'n/a'} · {coverageText(coverage)}
          </small>
        </span>
        <span class="tally">
          {counts.map(([mark, count]) => (
            <span title={`${mark} lines`}>
              <Sign mark={mark} />
              {count}
              <span class="unseen"> {mark} </span>
            </span>
          ))}
          <Bar shares={counts} total={sum(counts.map(([, count]) => count))} />
        </span>
      </summary>
      <p class="about">
        {agents.length > 0 ? `For ${agents.join(', ')}.` : 'No agent loads it.'}
        {aliases.length > 0 && ` Linked as ${aliases.join(', ')}.`}
        {lines.length === 0 && ' It is empty.'}
      </p>
      <div class="lines">
        {lines.map((line, at) => (
          <Line line={line} number={at + 1} id={lineId(index, at + 1)} />
        ))}
      </div>
    </details>
  )
}

function linesMarked({ lines }: PageFile, mark: Mark): number {
  return lines.filter(line => line.mark === mark).length
}
