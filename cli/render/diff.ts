import { style, visible } from './terminal.js'
import { wrap } from './wrap.js'

const PAINT: Record<string, (text: string) => string> = { '+': style.green, '-': style.red }

/** A unified diff for reading: coloured and wrapped, with each hunk headed by its file and line. */
export function renderDiff(diff: string, indent = '  '): string[] {
  const lines = diff.split('\n').slice(0, -1)
  const output: string[] = []
  let heading = (_line: number): string => ''
  for (let index = 0; index < lines.length; index++) {
    const [line = '', next = '', third = ''] = lines.slice(index, index + 3)
    if (line.startsWith('--- ') && next.startsWith('+++ ') && third.startsWith('@@')) {
      heading = headingFor(line.slice(4), next.slice(4))
      index++
    } else if (line.startsWith('@@')) {
      const firstChange = Number(/\d+/.exec(line)?.[0]) + (next.startsWith(' ') ? 1 : 0)
      output.push(indent + style.cyan(visible(heading(firstChange))))
    } else if (!line.startsWith('\\') && line.trim() !== '') {
      const paint = PAINT[line.charAt(0)] ?? style.dim
      const text = visible(line.slice(1).replace(/\r$/, ''))
      for (const part of wrap(text, `${indent}${line.charAt(0)} `, `${indent}    `)) output.push(paint(part.trimEnd()))
    }
  }
  return output
}

function headingFor(before: string, after: string): (line: number) => string {
  const name = (after === '/dev/null' ? before : after).replace(/^[ab]\//, '')
  if (before === '/dev/null') return () => `@ ${name} (new file)`
  return after === '/dev/null' ? () => `@ ${name} (deleted)` : line => `@ ${name}:${line}`
}
