import path from 'node:path'
import { REPO_CONFIG } from '../../config/defaults.js'
import { loadConfig } from '../../config/load.js'
import type { Paths } from '../../config/paths.js'
import { arrivalsSince, type Listing, listingOf } from '../engine/folder-listing.js'
import { argumentsOf, invalidatedBy } from '../engine/queries.js'
import { keysIn } from '../engine/read-set.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import { stampOf } from '../repo/disk.js'
import type { Snapshot } from '../repo/types.js'
import { findSources } from '../sources/discover.js'
import type { Sources } from '../sources/types.js'
import { unique } from '../support/collections.js'
import { foldersUpFrom } from '../support/repo-path.js'

/** Which memory files a work tree has, with enough to tell later, without git, that they are still the same. Plain JSON. */
export interface SourceBaseline {
  files: string[]
  untracked: [path: string, text: string][]
  /** What the search for them asked. */
  keys: string[]
  /** Of those files, and of the settings that led to them. Null stands for one that had only just changed. */
  stamps: [absolute: string, stamp: number | null][]
  listing?: Listing
}

/** `worktree` must not have read any file yet. */
export async function sourceBaselineOf(worktree: RecordingSnapshot, paths: Paths, earlier?: SourceBaseline): Promise<SourceBaseline> {
  const startedAt = Date.now()
  const { root, status } = worktree
  const outside = new Set([paths.userConfig, path.join(root, REPO_CONFIG)])
  const search = worktree.fork()
  const sources = await findSources(search, (await loadConfig(paths, root)).config, paths, outside)
  const keys = [...keysIn([search.reads])]
  const targets = await Promise.all(argumentsOf('realPath', keys).map(async file => ({ file, real: await worktree.realPath(file) })))
  const opened = targets.filter(({ real }) => real === undefined || worktree.kind(real) !== 'dir').map(({ file }) => path.join(root, file))

  const ignored = new Set(status?.ignored.map(entry => entry.replace(/\/$/, '')))
  const aboveIgnored = new Set([...ignored].flatMap(foldersUpFrom))
  const ignoredKeys = keys.filter(key => key.startsWith('ignoredFiles '))
  const files = worktree.fork()
  return {
    files: sources.files.map(file => file.path),
    untracked: [...untrackedAmong(sources, worktree)],
    keys,
    stamps: unique([...outside, ...opened]).map(file => [file, stampOf(file, startedAt) ?? null]),
    listing: await listingOf(
      root,
      {
        takenAt: status?.takenAt ?? 0,
        knows: file => aboveIgnored.has(file) || files.kind(file) !== undefined,
        skips: folder => ignored.has(folder) && !ignoredKeys.some(invalidatedBy({ cameOrWent: [folder], isOnDisk: true })),
      },
      earlier?.listing,
    ),
  }
}

export function untrackedAmong({ files }: Sources, worktree: Snapshot): Map<string, string> {
  return new Map(files.filter(file => !worktree.tracked(file.path)).map(file => [file.path, file.document.text]))
}

export function hasSameTexts({ stamps }: SourceBaseline): boolean {
  return stamps.every(([file, stamp]) => stampOf(file) === stamp)
}

/** The paths that are new on the disk. Undefined if a file that the search read has changed, or it cannot tell. */
export function newSince(sources: SourceBaseline, root: string): string[] | undefined {
  return hasSameTexts(sources) && sources.listing ? arrivalsSince(root, sources.listing) : undefined
}

/** Whether the same memory files are untracked now. `committed` is what commits have added or removed meanwhile. */
export function outlasts({ files, keys }: SourceBaseline, arrivals: string[], committed: string[]): boolean {
  const inGit = new Set(committed)
  // A commit can turn an untracked memory file into a tracked one, and back.
  if (files.some(file => inGit.has(file)) || keys.some(invalidatedBy({ cameOrWent: committed }))) return false
  return !keys.some(invalidatedBy({ cameOrWent: arrivals.filter(file => !inGit.has(file)), isOnDisk: true }))
}
