import { generatedBlockAt } from '../markdown/generated.js'
import type { CheckedClaim } from '../model/claim.js'
import type { Replacement } from '../model/finding.js'
import type { Page } from './page.js'
import { hasUncheckedTerm, linesOf } from './vouching.js'

const STAMP = /<!-- stale-brain: (?:verified|corrected) .{0,1000}?-->/
const IMPORT = /(^|\s)@(?:[~./]|[\w./-]+\.\w+(?=\s|$))/

export interface StampPlace {
  line: number
  /** All that a stamp there would vouch for. */
  claims: CheckedClaim[]
  write(stamp: string): Replacement
}

export function verifiedStamp(day: string): string {
  return `<!-- stale-brain: verified ${day} -->`
}

export function correctedStamp(day: string, { anchor, evidence }: CheckedClaim): string {
  const commit = evidence.find(one => one.commit)?.commit?.slice(0, 7)
  // The old text must not end the comment, the line or a table cell.
  const was = anchor.replace(/\s+/g, ' ').replaceAll('-->', '--&gt;').replace(/\\?\|/g, '\\|').slice(0, 500)
  return `<!-- stale-brain: corrected ${day} (was: ${was}, wrong since ${commit ?? day}) -->`
}

export function stampIn(line: string): string | undefined {
  return STAMP.exec(line)?.[0]
}

export function withoutStamp(line: string): string {
  return line.replace(STAMP, '').replace(/\s+/g, ' ').trim()
}

/** Undefined where a comment would change what the file means or how it is shown, or would vouch for what was not checked. */
export function stampPlaceOf(claim: CheckedClaim, page: Page): StampPlace | undefined {
  const { document } = page
  const block = page.blockOf(claim)
  if (page.syntax !== 'markdown' || generatedBlockAt(document, claim)) return undefined
  if (claim.place !== 'prose' || !block || !['paragraph', 'item', 'row'].includes(block.kind)) return undefined
  const [first, line] = linesOf(claim, page)
  if (hasUncheckedTerm(page, first, line)) return undefined
  const { start } = document.lineSpan(line)
  const text = page.line(line)
  const claims = page.claimsOn(first, line)
  const isLinkDefinition = /^\s*\[[^\]]+\]:\s/.test(text)
  if (isLinkDefinition || IMPORT.test(text.replace(/`[^`]*`/g, '``')) || page.claimsOn(line).some(other => other.place === 'import'))
    return undefined

  const old = block.inlines.findLast(
    inline => inline.kind === 'comment' && document.lineOf(inline.start) === line && stampIn(page.slice(inline)),
  )
  if (old) return { line, claims, write: stamp => page.replace(old, stamp) }

  // It goes before a row's closing pipe, and before the spaces or backslash of a hard line break.
  const content = text
    .trimEnd()
    .replace(block.kind === 'row' ? /(?<!\\)\|$/ : /(?<!\\)\\$/, '')
    .trimEnd()
  const at = start + content.length
  if (block.inlines.some(inline => inline.start < at && at < inline.end)) return undefined
  return { line, claims, write: stamp => page.replace({ start: at, end: at }, ` ${stamp}`) }
}
