import { groupBy, sum } from '../../support/collections.js'
import { extensionOf, isWithin, nameOf, parentOf } from '../../support/repo-path.js'
import type { History } from '../types.js'

/** Where the content of a deleted file or folder went in the same commit. */
export interface Successors {
  paths: string[]
  /** One path took it over whole. Otherwise it was split, or the evidence is weak. */
  certain: boolean
}

export interface Move extends Successors {
  from: string
  commit: number
}

const NONE: Successors = { paths: [], certain: false }
const MAX_MOVES = 20
const MAX_COMPARED = 60
const FOLDER_SAMPLE = 12
/** As in git: half of the content must be the same. */
const RENAME_SIMILARITY = 0.5
const SPLIT_SHARE = 0.2

/** The commit after `since` at which the path last ceased to exist. */
export function removalOf(history: History, path: string, since = -1): number | undefined {
  const last = history.changesTo(path).findLast(change => change.kind === 'deleted')
  return last && last.commit > since ? last.commit : undefined
}

/** The moves that took a path that is gone to where it is now. The last has no paths if it ends in a deletion. */
export async function follow(history: History, path: string): Promise<Move[]> {
  const moves: Move[] = []
  for (let from: string | undefined = path; from !== undefined && moves.length < MAX_MOVES;) {
    const commit = removalOf(history, from, moves.at(-1)?.commit)
    if (commit === undefined) break
    const successors = await successorsOf(history, from, commit)
    moves.push({ ...successors, from, commit })
    const [only, ...others] = successors.paths
    from = only !== undefined && others.length === 0 && !history.present.kind(only) ? only : undefined
  }
  return moves
}

export function successorsOf(history: History, path: string, commit: number): Promise<Successors> {
  return history.remember(commit, `successors ${path}`, () =>
    history.at(commit - 1).kind(path) === 'dir' ? folderSuccessors(history, path, commit) : fileSuccessors(history, path, commit),
  )
}

async function fileSuccessors(history: History, path: string, commit: number): Promise<Successors> {
  const changes = history.changesIn(commit)
  const deleted = changes.filter(change => change.kind === 'deleted').map(change => change.path)
  const deletedByName = groupBy(deleted, nameOf)
  // A file that keeps the name of another deleted file is that one's successor, however alike the two were.
  const isTaken = (file: string): boolean =>
    deletedByName.get(nameOf(file))?.some(other => other !== path && likeness(other, file) > likeness(path, file)) ?? false
  const added = changes.filter(change => change.kind === 'added' && !isTaken(change.path)).map(change => change.path)
  const ranked = added
    .map(file => ({ file, rank: likeness(path, file) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ file }) => file)

  const before = await history.at(commit - 1).read(path)
  const id = history.contentId(path, commit - 1)
  const copies = ranked.filter(file => history.contentId(file, commit) === id)
  const compared = copies.length > 0 ? copies.slice(0, MAX_COMPARED) : ranked.slice(0, MAX_COMPARED)
  const texts = await Promise.all(compared.map(file => history.at(commit).read(file)))
  const identical = copies.length > 0 ? copies : compared.filter((_, at) => before !== undefined && texts[at] === before)
  if (identical.length > 0)
    return closestOf(path, before?.trim() === '' ? identical.filter(file => nameOf(file) === nameOf(path)) : identical)

  const stem = path.replace(/\.\w+$/, '')
  const becameFolder = stem !== path && history.at(commit).kind(stem) === 'dir' && !history.at(commit - 1).kind(stem)
  if (becameFolder) return { paths: [stem], certain: false }
  if (!before) return NONE

  const lines = contentLines(before)
  const scored = compared
    .map((file, at) => {
      const theirs = contentLines(texts[at] ?? '')
      const common = new Set([...lines].filter(line => theirs.has(line)))
      return { file, common, similarity: weight(common) / Math.max(weight(lines), weight(theirs), 1) }
    })
    .sort((a, b) => b.similarity - a.similarity)
  const [best, ...rest] = scored
  if (!best) return NONE
  const ownShare = (common: Set<string>): number => weight([...common].filter(line => !best.common.has(line))) / Math.max(weight(lines), 1)
  const rivals = rest.filter(
    other => ownShare(other.common) >= SPLIT_SHARE || (other.similarity >= RENAME_SIMILARITY && other.similarity > best.similarity - 0.05),
  )
  const keepsName = nameOf(best.file).replace(/\.\w+$/, '') === nameOf(stem)
  if (rivals.length === 0 && best.similarity >= (keepsName ? RENAME_SIMILARITY / 2 : RENAME_SIMILARITY))
    return { paths: [best.file], certain: best.similarity >= RENAME_SIMILARITY }
  const tookEnough = weight(best.common) / Math.max(weight(lines), 1) >= SPLIT_SHARE
  return tookEnough && rivals.length > 0 ? { paths: [best, ...rivals].slice(0, 5).map(successor => successor.file), certain: false } : NONE
}

async function folderSuccessors(history: History, folder: string, commit: number): Promise<Successors> {
  const files = history.at(commit - 1).filesUnder(folder)
  const stride = Math.ceil(files.length / FOLDER_SAMPLE)
  const sample = files.filter((_, index) => index % stride === 0)
  const homes = await Promise.all(
    sample.map(async file => {
      const [successor] = (await successorsOf(history, file, commit)).paths
      const inside = parentOf(file).slice(folder.length)
      return successor !== undefined && parentOf(successor).endsWith(inside)
        ? [parentOf(successor).slice(0, parentOf(successor).length - inside.length)]
        : []
    }),
  )
  const votes = [...groupBy(homes.flat().filter(Boolean), home => home)]
    .map(([home, { length }]) => ({ home, share: length / sample.length }))
    .sort((a, b) => b.share - a.share)
  const [best, second] = votes
  if (!best || sum(votes.map(vote => vote.share)) < 0.5) return NONE
  if (second && second.share >= SPLIT_SHARE) return { paths: votes.slice(0, 5).map(vote => vote.home), certain: false }
  if (best.share < 0.5) return NONE
  // Files that joined an existing folder do not make that folder what this one was.
  const isOwn = !history.at(commit - 1).kind(best.home) || nameOf(best.home) === nameOf(folder)
  return { paths: [best.home], certain: isOwn && !isWithin(best.home, folder) }
}

function closestOf(path: string, copies: string[]): Successors {
  const [first, second] = copies
  if (first === undefined) return NONE
  return second === undefined || likeness(path, first) - likeness(path, second) >= 1
    ? { paths: [first], certain: true }
    : { paths: copies.slice(0, 5), certain: false }
}

/** Orders the files that are worth comparing, and tells equal copies apart. It never makes a successor by itself. */
function likeness(a: string, b: string): number {
  const [first, second] = [a.split('/').reverse(), b.split('/').reverse()]
  const differing = first.findIndex((part, index) => part !== second[index])
  const words = new Set(a.toLowerCase().split(/[^a-z\d]+/))
  const shared = b
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(word => words.has(word)).length
  return (differing < 0 ? first.length : differing) + (extensionOf(a) === extensionOf(b) ? 0.3 : 0) + Math.min(shared, 12) / 20
}

function contentLines(text: string): Set<string> {
  return new Set(
    text
      .split('\n')
      .map(line => line.trim())
      .filter(line => line.length > 3),
  )
}

function weight(lines: Iterable<string>): number {
  return sum(Array.from(lines, line => line.length))
}
