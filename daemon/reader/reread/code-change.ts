import { structuredPatch } from 'diff'
import type { History } from '../../repo/types.js'
import { escapeRegExp } from '../../support/text.js'

/** How a file, or the parts of it that hold some symbols, differs from what it was. */
export interface CodeChange {
  path: string
  /** The commits that edited the file since, oldest first. */
  commits: number[]
  before: string
  after: string
  /** From 0 to 1: how many of the old and new lines are in only one of the two. */
  share: number
}

const MAX_DIFF_LINES = 40
const MAX_LINE_LENGTH = 160
const MAX_EDITS = 1000

/** Undefined where nothing but layout has changed since `commit`, or where the file or its use of the symbols is younger than that. */
export async function codeChange(history: History, commit: number, path: string, symbols: string[]): Promise<CodeChange | undefined> {
  const commits = history
    .changesTo(path)
    .map(change => change.commit)
    .filter(later => later > commit)
  if (commits.length === 0) return undefined
  const [old, now] = await Promise.all([history.at(commit).read(path), history.present.read(path)])
  if (old === undefined || now === undefined) return undefined
  const [before, after] = [passages(old, symbols), passages(now, symbols)]
  return before === '' || withoutLayout(before) === withoutLayout(after)
    ? undefined
    : { path, commits, before, after, share: shareChanged(before, after) }
}

/** The start of the diff, without line numbers, which would be those of the passages and not of the file. */
export function excerptOf({ before, after }: CodeChange): string {
  const hunks = structuredPatch('', '', before, after, '', '', { context: 1, ignoreWhitespace: true, maxEditLength: MAX_EDITS })?.hunks
  if (!hunks) return '(too much has changed to show; read the file)'
  const lines = hunks.flatMap(hunk => ['@@', ...hunk.lines.filter(line => !line.startsWith('\\'))])
  const more = lines.length > MAX_DIFF_LINES ? [`(${lines.length - MAX_DIFF_LINES} more lines)`] : []
  return [...lines.slice(0, MAX_DIFF_LINES).map(line => line.slice(0, MAX_LINE_LENGTH)), ...more].join('\n')
}

/** Each line that names a symbol, with what is indented beneath it: a definition in nearly any language. With no symbols, all. */
function passages(text: string, symbols: string[]): string {
  if (symbols.length === 0) return text
  const members = symbols.map(symbol => escapeRegExp(symbol.match(/[\w$-]+/g)?.at(-1) ?? symbol))
  const naming = new RegExp(`(?<![\\w$])(?:${members.join('|')})(?![\\w$])`)
  const kept: string[] = []
  let depth = Infinity
  for (const line of text.split(/\r?\n/).filter(one => one.trim() !== '')) {
    const indent = line.search(/\S/)
    // A signature that is wrapped over lines closes at its own depth, and the body follows.
    if (indent < depth || (indent === depth && !/^\s*[){]/.test(line))) depth = naming.test(line) ? indent : Infinity
    if (depth !== Infinity) kept.push(`${line}\n`)
  }
  return kept.join('')
}

/** What a formatter adds, removes or swaps. */
function withoutLayout(code: string): string {
  return code.replace(/[\s;,'"]+/g, '')
}

function shareChanged(before: string, after: string): number {
  const linesOf = (code: string): Set<string> => new Set(code.split('\n').map(withoutLayout).filter(Boolean))
  const [old, now] = [linesOf(before), linesOf(after)]
  const common = [...old].filter(line => now.has(line)).length
  return 1 - (2 * common) / (old.size + now.size)
}
