import type { Span } from '../../model/document.js'
import { opensComment } from './comments.js'

/** A function in most languages, a shell function, or a target of make or just. */
const FUNCTION_HEADER =
  /^\s*(?:[@\w()]+\s+)*(?:func|defp?|defmacrop?|fn|fun|function|sub|proc|init)\b|^\s*(?:[\w<>?[\]]+\s+)*[\w:-]+\s*\([^;]*\)\s*(?:async\s*)?\{\s*$/
const RECIPE_HEADER = /^[\w%$(@][^:=]*:(?!=)/
const CLOSING = /^\s*(?:[)\]}]|(?:end|fi|done|esac)\b)/

/** For a language with no grammar here, by indentation: the function around the span, or else its lines with those indented beneath them. */
export function enclosingLines(text: string, { start, end }: Span, limit: number): string {
  const lines = text.split(/\r\n|\r|\n/)
  const [first = 0, last = 0] = [start, end - 1].map(offset => text.slice(0, offset).split(/\r\n|\r|\n/).length - 1)
  const codeOf = (from: number, to: number): string =>
    lines
      .slice(from, to + 1)
      .filter((line, index) => !isComment(line) || (first <= from + index && from + index <= last))
      .map(line => line.replace(/\s(?:#|\/\/)\s.*/, match => (isComment(line) ? match : '')))
      .join('')
      .replace(/[\s;,'"]+/g, '')
  const header = functionAround(lines, first)
  const candidates = [
    ...(header === undefined ? [] : [codeOf(header, Math.max(last, endOfBlock(lines, header)))]),
    codeOf(first, endOfBlock(lines, last)),
  ]
  return candidates.find(code => code.length <= limit) ?? codeOf(first, last)
}

function functionAround(lines: string[], line: number): number | undefined {
  const isRecipe = lines[line]?.startsWith('\t')
  let indent = indentOf(lines[line])
  for (let at = line - 1; at >= 0 && indent > 0; at--) {
    const text = lines[at] ?? ''
    if (isBlank(text) || indentOf(text) >= indent || CLOSING.test(text)) continue
    if (FUNCTION_HEADER.test(text) || (isRecipe && RECIPE_HEADER.test(text))) return at
    indent = indentOf(text)
  }
  return undefined
}

function endOfBlock(lines: string[], header: number): number {
  const indent = indentOf(lines[header])
  let end = header
  for (let at = header + 1; at < lines.length; at++) {
    const text = lines[at] ?? ''
    if (isBlank(text)) continue
    const isOwn = indentOf(text) > indent || (indentOf(text) === indent && (CLOSING.test(text) || text.trim() === '{'))
    if (!isOwn) break
    end = at
  }
  return end
}

function indentOf(line = ''): number {
  return line.search(/\S|$/)
}

function isComment(line: string): boolean {
  return opensComment(`${line.trimStart().slice(0, 4)} `)
}

function isBlank(line: string): boolean {
  return line.trim() === '' || isComment(line)
}
