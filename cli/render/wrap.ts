import { stripVTControlCharacters } from 'node:util'
import { marks } from './marks.js'

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/u
const ZERO_WIDTH = /[\p{Mn}\p{Cf}]/u

/** The terminal's width. Piped output has none, so each of its lines stays whole for grep. */
export function screenWidth(): number {
  return process.stdout.isTTY ? process.stdout.columns || 80 : Infinity
}

/** Terminal cells, colours aside. */
export function widthOf(text: string): number {
  let width = 0
  for (const char of stripVTControlCharacters(text)) width += char < '\x7f' ? 1 : ZERO_WIDTH.test(char) ? 0 : WIDE.test(char) ? 2 : 1
  return width
}

/** Breaks at spaces. `first` leads the first line and `rest` the others; a word longer than the line stays whole. */
export function wrap(text: string, first = '', rest = ' '.repeat(widthOf(first)), width = screenWidth()): string[] {
  if (width === Infinity) return [first + text]
  const [firstWord = '', ...words] = text.split(' ')
  const lines: string[] = []
  let line = first + firstWord
  for (const word of words) {
    if (word === '' || widthOf(line) + 1 + widthOf(word) <= width) line += ` ${word}`
    else {
      lines.push(line.trimEnd())
      line = rest + word
    }
  }
  return [...lines, line]
}

/** Joins whole parts with `separator`, and starts a new line rather than split one. */
export function wrapParts(parts: string[], first = '', separator = ` ${marks.dot} `): string[] {
  const lines = [first + (parts[0] ?? '')]
  for (const part of parts.slice(1)) {
    const joined = `${lines.at(-1)}${separator}${part}`
    if (widthOf(joined) <= screenWidth()) lines[lines.length - 1] = joined
    else lines.push(' '.repeat(widthOf(first)) + part)
  }
  return lines
}

/** For text without colours. */
export function truncate(text: string, width: number): string {
  if (widthOf(text) <= width) return text
  let kept = ''
  for (const char of text) {
    if (widthOf(kept + char + marks.ellipsis) > width) break
    kept += char
  }
  return kept + marks.ellipsis
}
