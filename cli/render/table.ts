import { sum } from '../../daemon/support/collections.js'
import { style, visible } from './terminal.js'
import { screenWidth, widthOf, wrap } from './wrap.js'

export interface Column {
  title: string
  align?: 'right'
  /** Colours a cell's text. */
  paint?: (text: string) => string
}

const GAP = '  '
const NARROWEST = 12

/** Cells are plain text, and are made visible here. On a narrow terminal the widest columns wrap. */
export function table(columns: (Column | string)[], rows: (string | number)[][]): string[] {
  const specs = columns.map((column): Column => (typeof column === 'string' ? { title: column } : column))
  const cells = [specs.map(spec => spec.title), ...rows].map(row => row.map(cell => visible(String(cell).replaceAll('\t', ' '))))
  const natural = specs.map((_, column) => cells.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? '')), 0))
  const longestWords = specs.map((_, column) =>
    cells.reduce((longest, row) => Math.max(longest, ...(row[column] ?? '').split(' ').map(widthOf)), NARROWEST),
  )
  const room = screenWidth() - GAP.length * (specs.length - 1)
  // Text is wrapped at its spaces before a path is broken.
  const widths = shrink(
    shrink(natural, room, longestWords),
    room,
    specs.map(() => NARROWEST),
  )

  return cells.flatMap((row, index) => {
    const pieces = widths.map((width, column) => fold(row[column] ?? '', width))
    return Array.from({ length: Math.max(...pieces.map(lines => lines.length)) }, (_, line) =>
      specs
        .map(({ align, paint }, column) => {
          const text = pieces[column]?.[line] ?? ''
          const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(text)))
          const painted = text && ((index === 0 ? style.dim : paint)?.(text) ?? text)
          return align === 'right' ? padding + painted : painted + padding
        })
        .join(GAP)
        .trimEnd(),
    )
  })
}

function shrink(natural: number[], room: number, floors: number[]): number[] {
  const widths = natural.map(width => Math.min(width, Math.max(room, NARROWEST)))
  while (sum(widths) > room) {
    const yielding = widths.map((width, column) => (width > (floors[column] ?? 0) ? width : 0))
    const widest = Math.max(...yielding)
    if (widest === 0) break
    widths[yielding.indexOf(widest)] = widest - 1
  }
  return widths
}

/** Unlike `wrap`, this also breaks a long word, after a slash where it has one. */
function fold(text: string, width: number): string[] {
  if (widthOf(text) <= width) return [text]
  return wrap(text, '', '', width).flatMap(line => {
    const lines = ['']
    for (const piece of line.split(/(?<=\/)/).flatMap(part => (widthOf(part) > width ? Array.from(part) : [part]))) {
      if (widthOf(lines.at(-1) + piece) > width) lines.push(piece)
      else lines[lines.length - 1] += piece
    }
    return lines
  })
}
