import type { Language } from './languages.js'

/** A file without the bodies of its functions, which are most of the text and no part of an outline. Lines keep their numbers. */
export interface Skeleton {
  text: string
  /** The offsets in it where a body was. Indentation told that, so the parser must confirm that each lies in a function. */
  gaps: number[]
}

interface Body {
  /** It starts on the line after `after`, and ends before the line `before`. */
  after: number
  before: number
  filler: string
}

const MAX_HEADER_LINES = 200
const MAX_HEADER_LINE = 500
const NO_FUNCTION =
  /\b(?:class|interface|enum|struct|trait|namespace|record|object|union|mod|type|new) [\w$:]|^\W*(?:unsafe )?(?:impl|if|for|while|switch|catch|else|with)\b/
/** It goes on with a header that began further up, at the same indentation. */
const CONTINUATION = /^\s*(?:[)\]}>{]|where\b|$)/

export function skeletonOf({ bodies }: Language, source: string): Skeleton {
  if (!bodies) return { text: source, gaps: [] }
  const lines = source.split('\n')
  const bodyAt = bodies === 'indented' ? indentedBodyAt : bracedBodyAt
  const [parts, gaps] = [[] as string[], [] as number[]]
  let length = 0
  for (let at = 0; at < lines.length; at++) {
    const body = bodyAt(lines, at)
    const kept = body ? lines.slice(at, body.after + 1).join('\n') : (lines[at] as string)
    length += kept.length + 1
    parts.push(kept)
    if (!body) continue
    const rest = body.filler + '\n'.repeat(body.before - body.after - 2)
    gaps.push(length)
    length += rest.length + 1
    parts.push(rest)
    at = body.before - 1
  }
  return { text: parts.join('\n'), gaps }
}

function indentedBodyAt(lines: string[], at: number): Body | undefined {
  const margin = /^([ \t]*)(?:async )?def /.exec(lines[at] as string)?.[1]
  if (margin === undefined) return undefined
  let after = at
  for (let open = openBrackets(lines[at] as string); open > 0; open += openBrackets(lines[after] ?? ''))
    if (++after > at + MAX_HEADER_LINES) return undefined
  const before = endOfIndented(lines, after, margin, /^\s*(?:#|$)/)
  if (before < after + 2 || !/^[^#]*:\s*(?:#.*\s*)?$/.test(lines[after] as string)) return undefined
  // The line that seems to end it may be inside brackets or a string.
  if (/[([{,\\]\s*$/.test((lines[before - 1] as string).slice(-80)) || !/^\s*[@A-Za-z_]/.test(lines[before] ?? 'end')) return undefined
  const body = lines.slice(after + 1, before).join('\n')
  return ['"""', "'''"].some(quotes => body.split(quotes).length % 2 === 0) ? undefined : { after, before, filler: `${margin}\tpass` }
}

function bracedBodyAt(lines: string[], at: number): Body | undefined {
  const line = lines[at] as string
  if (line.length > MAX_HEADER_LINE || !(line.endsWith('{') || line.endsWith('{\r'))) return undefined
  const margin = line.slice(0, line.search(/[^ \t]/))
  let first = at
  while (isIndented(lines[first] as string, margin) || CONTINUATION.test(lines[first] as string))
    if (--first < Math.max(0, at - MAX_HEADER_LINES)) return undefined
  if (!(lines[first] as string).startsWith(margin) || !opensFunction(lines.slice(first, at + 1))) return undefined
  const before = endOfIndented(lines, at, margin, /^\s*$/)
  return before > at + 1 && lines[before]?.startsWith(`${margin}}`) ? { after: at, before, filler: '' } : undefined
}

function opensFunction(lines: string[]): boolean {
  const header = lines.join('\n').slice(0, -1).replace(/\{$/, '').trimEnd()
  if (header.endsWith('=>')) return true
  if (NO_FUNCTION.test(lines[0] as string)) return false
  const endsInType = /[\w>\]]/.test(header.slice(-1)) || /\swhere\s/.test(header)
  return header.endsWith(')') || (endsInType && /^[^(=]*\(/.test(header) && openBrackets(header) === 0)
}

/** The first line after `line` that is not blank and not indented further. */
function endOfIndented(lines: string[], line: number, margin: string, blank: RegExp): number {
  let at = line + 1
  while (at < lines.length && (isIndented(lines[at] as string, margin) || blank.test(lines[at] as string))) at++
  return at
}

function isIndented(line: string, margin: string): boolean {
  return line.length > margin.length && (line[margin.length] === ' ' || line[margin.length] === '\t') && line.startsWith(margin)
}

function openBrackets(text: string): number {
  return (text.match(/[([{]/g)?.length ?? 0) - (text.match(/[)\]}]/g)?.length ?? 0)
}
