import { sentencesIn } from '../../markdown/sentences.js'
import type { CheckedClaim, Evidence } from '../../model/claim.js'
import type { Block } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import { isCode } from '../../repo/role.js'
import type { History, Snapshot } from '../../repo/types.js'
import { compareText, groupBy, sum, unique } from '../../support/collections.js'
import { digest, shortId } from '../../support/hash.js'
import { plural } from '../../support/text.js'
import { type CodeChange, codeChange } from './code-change.js'

/** A paragraph, item or row whose anchors all hold, while the code behind them is not what its author saw. */
export interface ChangedProse {
  id: string
  /** Changes with the prose or that code. */
  fingerprint: string
  file: string
  line: number
  evidence: Evidence[]
  /** The few files that have changed the most. */
  changes: CodeChange[]
}

/** Fewer words than this only name the code, and verification has checked the name. */
const MIN_WORDS = 6
const COMMITS_CITED = 3
const FILES_SHOWN = 3

/** Always-loaded files first, then what has changed the most. */
export async function changedProse({ files, claims }: Verification, snapshot: Snapshot): Promise<ChangedProse[]> {
  const describing = groupBy(
    claims.filter(claim => describesCode(claim, snapshot)),
    claim => claim.file,
  )
  if (describing.size === 0) return []
  const history = await snapshot.history()
  const found = await Promise.all(
    files.flatMap(file =>
      [...groupBy(describing.get(file.path) ?? [], claim => file.document.blocks.findLast(block => block.start <= claim.start))].flatMap(
        ([block, own]) => (block && wordsIn(block) >= MIN_WORDS ? [compare(file, block, own, history)] : []),
      ),
    ),
  )
  const always = new Set(files.filter(file => file.loaded === 'always').map(file => file.path))
  const weight = ({ changes }: ChangedProse): number => sum(changes.map(change => change.share))
  return found
    .filter(prose => prose !== undefined)
    .sort(
      (a, b) =>
        Number(always.has(b.file)) - Number(always.has(a.file)) || weight(b) - weight(a) || compareText(a.file, b.file) || a.line - b.line,
    )
}

/** A folder or a glob changes with every commit, and a document is pointed to rather than described. */
function describesCode({ verdict, type, place, modality, targets = [] }: CheckedClaim, snapshot: Snapshot): boolean {
  const [target = ''] = targets
  const isProse = verdict === 'CONFIRMED' && place === 'prose' && modality === 'requires-present'
  return isProse && (type === 'PATH' || type === 'SYMBOL') && targets.length === 1 && snapshot.kind(target) === 'file' && isCode(target)
}

function wordsIn(block: Block): number {
  return sum(sentencesIn(block).map(({ words }) => words.match(/\p{Script=Han}|\p{L}{2,}/gu)?.length ?? 0))
}

async function compare(file: MemoryFile, block: Block, claims: CheckedClaim[], history: History): Promise<ChangedProse | undefined> {
  const pieces = piecesOf(block)
  // Whoever last edited the block is taken to have read all of it.
  const written = Math.max(...(await Promise.all(pieces.map(piece => history.writtenAt(file.path, piece)))))
  const compared = await Promise.all(
    [...groupBy(claims, claim => claim.targets?.[0] ?? '')].map(([path, own]) =>
      codeChange(history, written, path, unique(own.filter(claim => claim.type === 'SYMBOL').map(claim => claim.anchor))),
    ),
  )
  const changed = compared.filter(change => change !== undefined)
  if (changed.length === 0) return undefined
  const changes = changed.toSorted((a, b) => b.share - a.share).slice(0, FILES_SHOWN)

  const evidence = await Promise.all([
    history.cite(written, 'last changed this text'),
    ...changes.flatMap(change => evidenceOf(change, history)),
  ])
  return {
    id: shortId('q', file.path, ...pieces),
    fingerprint: digest(...pieces, ...changed.map(change => change.after)),
    file: file.path,
    line: block.line,
    evidence,
    changes,
  }
}

/** The block's lines without comments, so that neither a stamp nor a change of line ends counts as an edit. */
function piecesOf({ text }: Block): string[] {
  return text
    .split(/<!--.{0,1000}?-->|[\r\n]+/)
    .map(piece => piece.trim())
    .filter(piece => /[\p{L}\d]/u.test(piece))
}

function evidenceOf({ path, commits }: CodeChange, history: History): (Evidence | Promise<Evidence>)[] {
  const latest = commits.slice(-COMMITS_CITED).reverse()
  const cited = latest.map(commit => {
    const { subject } = history.commitAt(commit)
    return history.cite(commit, `edited ${path}${subject && `: ${subject}`}`)
  })
  const rest = commits.length - latest.length
  return rest > 0 ? [...cited, { text: `${plural(rest, 'earlier commit')} edited ${path} too`, direct: true }] : cited
}
