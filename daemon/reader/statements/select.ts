import type { CheckedClaim } from '../../model/claim.js'
import type { Block } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import { compareText, groupBy } from '../../support/collections.js'
import { coveredStatements } from '../../verify/coverage.js'
import { isSuspect } from '../../verify/suspects.js'
import { type Identified, identifiedStatements } from './identify.js'
import { claimsOver, type ReadStatement } from './standing.js'
import type { Reading } from './store.js'

/** Why a statement is asked about, the most valuable first. */
const REASONS = ['suspect', 'contradicted', 'proof-changed', 'unread'] as const
export type Reason = (typeof REASONS)[number]

export interface OpenStatement {
  file: MemoryFile
  statement: Identified
  claims: CheckedClaim[]
  reason: Reason
  /** The answer that no longer stands. */
  earlier?: Reading
  /** The first line of the list or table that ends with it, where that names parts of the repository. */
  closesListFrom?: number
}

export interface Selection {
  /** Whether a file is considered at all. */
  covers: (file: MemoryFile) => boolean
  /** Whether statements that are merely unread are asked about in it. */
  readsWhole: (file: MemoryFile) => boolean
  isDismissed: (claim: CheckedClaim) => boolean
  isIgnored: (file: string, line: number) => boolean
}

/** Fewer names than this are examples, and no inventory. */
const LEAST_LISTED = 3
/** Past this, a statement is pasted data, which no answer could rewrite. */
const MAX_STATEMENT_LENGTH = 20_000

/** What memd cannot settle and no standing answer has, most valuable first. */
export function openStatements({ files, claims }: Verification, read: Map<string, ReadStatement>, selection: Selection): OpenStatement[] {
  const claimsByFile = groupBy(claims, claim => claim.file)
  const open = files.filter(selection.covers).flatMap(file => openIn(file, claimsByFile.get(file.path) ?? [], read, selection))
  return open.sort(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      Number(b.file.loaded === 'always') - Number(a.file.loaded === 'always') ||
      Number(a.file.kind === 'skill') - Number(b.file.kind === 'skill') ||
      compareText(a.file.path, b.file.path) ||
      a.statement.start - b.statement.start,
  )
}

function rankOf({ reason }: OpenStatement): number {
  return REASONS.indexOf(reason)
}

function openIn(file: MemoryFile, claims: CheckedClaim[], read: Map<string, ReadStatement>, selection: Selection): OpenStatement[] {
  const { document } = file
  const unchecked = new Set(coveredStatements(document, claims).flatMap(one => (one.isChecked ? [] : [one.start])))
  const lists = inventoriesIn(document.blocks, claims)
  const isWhole = selection.readsWhole(file)
  return identifiedStatements(file.path, document).flatMap((statement, index, all): OpenStatement[] => {
    const known = read.get(statement.id)
    if (known?.quotes || statement.text.length > MAX_STATEMENT_LENGTH) return []
    const own = claimsOver(statement, claims)
    const live = own.filter(claim => !claim.generated && claim.modality !== 'requires-absent' && !selection.isDismissed(claim))
    const list = lists.find(
      ({ last }) => last.start <= statement.start && statement.start < last.end && (all[index + 1]?.start ?? Infinity) >= last.end,
    )
    const applies: Record<Reason, boolean> = {
      suspect: live.some(isSuspect),
      contradicted: live.some(claim => claim.verdict === 'CONTRADICTED' && !claim.correction),
      'proof-changed': known !== undefined,
      unread: isWhole && (unchecked.has(statement.start) || list !== undefined || (own.length === 0 && isSpecificHeading(statement))),
    }
    const reason = REASONS.find(one => applies[one])
    if (!reason || selection.isIgnored(file.path, statement.line)) return []
    return [{ file, statement, claims: own, reason, earlier: known?.reading, closesListFrom: list?.line }]
  })
}

/** Most headings only label, but one with a version, a count or a name in code says something. Its own number is none of those. */
function isSpecificHeading({ kind, text }: Identified): boolean {
  return kind === 'heading' && /[\d`]/.test(text.replace(/^\W*(?:\p{L}+ )?\d+[\d.]*[.:)]?\s/u, ''))
}

/** Each name in a list or tree can be right while a member is missing, so even a checked one is asked about once. */
function inventoriesIn(blocks: Block[], claims: CheckedClaim[]): { line: number; last: Block }[] {
  const namesIn = (block: Block): number => claims.filter(claim => block.start <= claim.start && claim.end <= block.end).length
  const groups = groupBy(
    blocks.filter(block => block.group !== undefined || block.kind === 'fence' || block.kind === 'paragraph'),
    block => block.group ?? block,
  )
  return [...groups.values()].flatMap(members => {
    const [first, last] = [members[0], members.at(-1)]
    const names = members.length === 1 && first ? namesIn(first) : members.filter(block => namesIn(block) > 0).length
    return first && last && names >= LEAST_LISTED ? [{ line: first.line, last }] : []
  })
}
