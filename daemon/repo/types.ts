import type { Evidence } from '../model/claim.js'
import type { Problem } from '../model/problem.js'
import type { Usage } from './code/scanner.js'
import type { WordIndex } from './word-index.js'

export interface Sighting {
  path: string
  usage: Usage
}

export type EntryKind = 'file' | 'dir' | 'link' | 'submodule'

/** The files of a repository at one revision. Paths are as in `support/repo-path.ts`, and results are sorted. */
export interface Files {
  /** Knows tracked files and untracked ones that are not ignored. It does not follow links. */
  kind(path: string): EntryKind | undefined
  /** The names directly in a folder. */
  list(folder: string): string[]
  /** Files and folders of that name, at any depth. */
  named(name: string): string[]
  filesUnder(folder: string): string[]
  /** Files that match, from the root; dot-files included. */
  glob(pattern: string): string[]
  /** Undefined for a file that is missing, unreadable, binary or over 2 MB. A link gives its target's name. */
  read(path: string): Promise<string | undefined>
  /**
   * Computes once per key and revision. `compute` must read only through the `files` that it is given:
   * those reads then count for every caller.
   */
  memo<T>(key: string, compute: (files: this) => Promise<T>): Promise<T>
  /** Tells the user of a broken file, once. Does nothing for past revisions. */
  report(problem: Problem): void
}

/** The work tree or one commit. It records every read, and a claim is checked again only when one of its reads changes. */
export interface Snapshot extends Files {
  /** Absolute. */
  readonly root: string
  /** Like `read`, but throws an error that names the cause. Both also reach ignored files of the work tree. */
  readStrict(path: string): Promise<string>
  /** The path with all links followed; undefined if it is missing or leads out of the repository. */
  realPath(path: string): Promise<string | undefined>
  /** Whether git tracks this file, or a file in this folder. */
  tracked(path: string): boolean
  /** Whether the ignore rules cover it, as a file or as a folder. */
  ignored(path: string): Promise<boolean>
  /** Ignored files of the work tree whose name passes `names` (globs), and all files in ignored folders named one of `folders`. */
  ignoredFiles(names: string[], folders: string[]): string[]
  /** Code and config files in which the identifier stands as a whole word; at most a few, the most telling first. */
  mentions(identifier: string): Promise<string[]>
  /** The same with comments included, and how it stands in each file. */
  sightings(identifier: string): Promise<Sighting[]>
  /** Whether a local or remote branch is merged into the default branch; undefined if there is no such branch. */
  branchMerged(name: string): Promise<boolean | undefined>
  /** The words of the code and documents, without memory files. This read is not recorded, so no claim may rest on it. */
  words(memoryPaths: ReadonlySet<string>): Promise<WordIndex>
  /** The first call reads the log, so ask only when the present does not settle it. */
  history(): Promise<History>
}

/** One commit on the first-parent line, or the uncommitted changes, which come last and have no `sha`. */
export interface Commit {
  index: number
  sha?: string
  /** Author time in milliseconds; the present for uncommitted changes. */
  time: number
  author: string
  email: string
  subject: string
}

export interface Change {
  commit: number
  path: string
  kind: 'added' | 'modified' | 'deleted'
}

/** One commit against the one before it. */
export interface CommitDiff {
  changes: Omit<Change, 'commit'>[]
  before: Files
  after: Files
  /** Of a file after the commit; undefined for an uncommitted one. */
  contentId: (path: string) => string | undefined
}

/** Everything here is answered from one cached log; only reading a file's old text runs git. */
export interface History {
  readonly depth: 'full' | 'shallow' | 'none'
  /** The index of the commit that is the snapshot itself. A claim that reads it is checked again after every commit. */
  readonly now: number
  readonly present: Files
  /** Commit 0 is the first commit, whose files count as always there. */
  commitAt(index: number): Commit
  /** Oldest first. For a folder, the changes to all files in it. */
  changesTo(path: string): Change[]
  /** The same without edits, which then do not make the claim be checked again. */
  addsAndDeletesIn(folder: string): Change[]
  changesIn(commit: number): Change[]
  /** The files as they were after a commit. */
  at(commit: number): Files
  /** Files and folders of that name that are there now or once were. */
  everNamed(name: string): string[]
  /** Equal for two committed files with the same content; undefined for an uncommitted one. */
  contentId(path: string, commit: number): string | undefined
  /** For a name that no code uses now: the files in `folders` that used it after `commit`, definitions first. */
  formerUses(name: string, commit: number, folders: string[]): Promise<string[]>
  /** Keeps a result, as plain JSON, that depends only on the commits up to `commit`. */
  remember<T>(commit: number, key: string, compute: () => Promise<T>): Promise<T>
  /** Computes once per commit and key for all the claims of a run. `compute` must read only through the `diff` that it is given. */
  perCommit<T>(commit: number, key: string, compute: (diff: CommitDiff) => Promise<T>): Promise<T>
  /** The commit since which `text` has stood in the memory file, through rewording, moves and renames of the file. */
  writtenAt(file: string, text: string): Promise<number>
  /** The document that held `text` after `commit`, which may be another one than the memory file that has it now. */
  textWith(file: string, text: string, commit: number): Promise<string | undefined>
  /** The path of that document. */
  pathWith(file: string, text: string, commit: number): Promise<string | undefined>
  /**
   * The commit at which `holds` last turned false, looking only at commits that changed one of `paths`.
   * Undefined if it never held. It looks back from now, so it reads little for a recent change.
   */
  whenBroken(paths: string[], holds: (files: Files) => Promise<boolean>): Promise<number | undefined>
  /**
   * Evidence of the form "3fa9c1e <did>" or "an uncommitted change <did>". Given the `path` concerned,
   * it names the commit inside a merged branch rather than the merge.
   */
  cite(commit: number, did: string, path?: string): Promise<Evidence>
}
