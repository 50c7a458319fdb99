import { groupBy, sum } from '../../support/collections.js'
import { isWithin, nameOf, parentOf } from '../../support/repo-path.js'
import type { History } from '../types.js'
import { CommitIndex } from './commit-index.js'
import { contentLines, likeness, weight, withoutHeader } from './similarity.js'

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

interface Version {
  file: string
  lines: Set<string>
}

interface Match {
  file: string
  common: Set<string>
  similarity: number
}

const NONE: Successors = { paths: [], certain: false }
const MAX_MOVES = 20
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
  const [index, before] = await Promise.all([CommitIndex.of(history, commit), history.at(commit - 1).read(path)])
  const copies = index.copiesOf(path)
  const compared = copies.length > 0 ? [] : await index.candidatesFor(path, before)
  const texts = await Promise.all(compared.map(file => history.at(commit).read(file)))
  const identical = copies.length > 0 ? copies : compared.filter((_, at) => before !== undefined && texts[at] === before)
  const isBlank = before !== undefined && withoutHeader(path, before).trim() === ''
  if (identical.length > 0) return closestOf(path, isBlank ? identical.filter(file => nameOf(file) === nameOf(path)) : identical)

  const stem = stemOf(path)
  const becameFolder = stem !== path && history.at(commit).kind(stem) === 'dir' && !history.at(commit - 1).kind(stem)
  if (becameFolder) return { paths: [stem], certain: false }
  if (!before || compared.length === 0) return NONE

  const lines = contentLines(path, before)
  const versions = compared.map((file, at) => ({ file, lines: contentLines(file, texts[at]) }))
  const boilerplate = await index.boilerplateAround(path)
  const own = (all: Set<string>): Set<string> => new Set([...all].filter(line => !boilerplate.has(line)))
  const found = mostSimilar(
    path,
    own(lines),
    versions.map(version => ({ ...version, lines: own(version.lines) })),
  )
  if (found.paths.length > 0) return found
  // A file may have next to nothing of its own, and then its name is all that it can be known by.
  const namesakes = versions.filter(({ file }) => keepsName(path, file))
  const [namesake] = matchesOf(lines, namesakes)
  return namesake && namesake.similarity >= RENAME_SIMILARITY ? { paths: [namesake.file], certain: false } : NONE
}

function mostSimilar(path: string, lines: Set<string>, versions: Version[]): Successors {
  const [best, ...rest] = matchesOf(lines, versions)
  if (!best) return NONE
  const whole = Math.max(weight(lines), 1)
  const ownShare = (common: Set<string>): number => weight([...common].filter(line => !best.common.has(line))) / whole
  const rivals = rest.filter(
    other => ownShare(other.common) >= SPLIT_SHARE || (other.similarity >= RENAME_SIMILARITY && other.similarity > best.similarity - 0.05),
  )
  if (rivals.length === 0 && best.similarity >= (keepsName(path, best.file) ? RENAME_SIMILARITY / 2 : RENAME_SIMILARITY))
    return { paths: [best.file], certain: best.similarity >= RENAME_SIMILARITY }
  const tookEnough = weight(best.common) / whole >= SPLIT_SHARE
  return tookEnough && rivals.length > 0 ? { paths: [best, ...rivals].slice(0, 5).map(successor => successor.file), certain: false } : NONE
}

/** The most similar first. */
function matchesOf(lines: Set<string>, versions: Version[]): Match[] {
  const whole = Math.max(weight(lines), 1)
  return versions
    .map(({ file, lines: theirs }) => {
      const common = new Set([...lines].filter(line => theirs.has(line)))
      return { file, common, similarity: weight(common) / Math.max(whole, weight(theirs)) }
    })
    .sort((a, b) => b.similarity - a.similarity)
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

function keepsName(path: string, file: string): boolean {
  return nameOf(stemOf(file)) === nameOf(stemOf(path))
}

function stemOf(path: string): string {
  return path.replace(/\.\w+$/, '')
}
