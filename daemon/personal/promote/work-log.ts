import type { Memory } from './types.js'

const DAY_COMMIT_OR_TICKET = String.raw`\b(?:20\d\d-\d\d-\d\d|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,8}|PRs? \d+|(?:phase|sprint|session|plan|step) \d+)\b|#\d+`
const PROGRESS = String.raw`\b(?:done|shipped|merged|completed?|implemented|fixed|pending|remaining|deferred|todo|currently|not yet|next(?!\.js))\b|[✅⏳❌]|~~|^\[[ x]\]`
const MARK = new RegExp(`${DAY_COMMIT_OR_TICKET}|${PROGRESS}`, 'giu')
const ADDRESSES_A_SESSION = /\b(?:this|next) session\b/i
const MIN_MARKS = 3
const OPENING_BLOCKS = 4

/** A lasting fact may say once when it came about. A log of work has a date, a commit or a word of progress in paragraph after paragraph. */
export function isWorkLog({ summary, body, file }: Memory): boolean {
  if (ADDRESSES_A_SESSION.test(body)) return true
  const blocks = file.document.blocks
    .filter(block => block.kind !== 'fence')
    .map(({ outer, start, end }) => file.document.text.slice(Math.min(start, outer.start + 2), end))
  const marks = [summary, ...blocks].map(text => text.toLowerCase().match(MARK) ?? [])
  const shareOf = (some: string[][]): number => some.filter(found => found.length > 0).length / some.length
  const isVaried = new Set(marks.flat()).size >= MIN_MARKS || marks.flat().includes('[ ]')
  return isVaried && (shareOf(marks.slice(1)) >= 0.4 || shareOf(marks.slice(0, OPENING_BLOCKS + 1)) >= 0.6)
}
