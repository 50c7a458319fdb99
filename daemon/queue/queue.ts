import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import type { Finding, Origin } from '../model/finding.js'
import { byPlace, cached, compareText, isRecord } from '../support/collections.js'
import { shortId } from '../support/hash.js'
import { readStore, type StoreFormat, updateStore } from '../support/store.js'
import type { Workspace } from '../verify/workspace.js'
import { type Dismissable, Dismissals } from './dismissals.js'
import { hasIgnoreComment, readLines } from './lines.js'

export interface QueueEntry {
  /** `f-…`. It names the finding together with what is offered for it, so an id never comes to mean another edit. */
  id: string
  finding: Finding
  /** The finding's line as it read when queued, which the user's own wording replaces. */
  lineText?: string
  /** ISO time. */
  queuedAt: string
  /** The worktree from which another project's fix was asked for by its id. The undo history keeps it, so `undo` works there too. */
  namedIn?: string
}

/** Where a queue keeps its state. The user's queue has no `root`. */
export interface QueueHome {
  paths: Paths
  root?: string
  stateDir: string
  sharedStateDir: string
}

const FORMAT: StoreFormat<{ entries: QueueEntry[] }> = {
  version: 1,
  empty: () => ({ entries: [] }),
  isValid: ({ entries }) => Array.isArray(entries) && entries.every(isEntry),
}

/** Pending findings. It reads dismissals and memory files once, so take a new one for each job. */
export class Queue {
  readonly dismissals: Dismissals
  readonly #file: string
  readonly #lines = new Map<string, string[]>()

  constructor(readonly home: QueueHome) {
    this.#file = path.join(home.stateDir, 'queue.json')
    this.dismissals = new Dismissals(home)
  }

  get isPersonal(): boolean {
    return this.home.root === undefined
  }

  /** By file and line. Never waits for a lock. */
  pending(): QueueEntry[] {
    return readStore(this.#file, FORMAT).entries.filter(entry => !this.dismissals.has(entry.finding))
  }

  isDismissed(finding: Dismissable): boolean {
    const lines = this.#linesOf(finding.file)
    return this.dismissals.has(finding) || hasIgnoreComment(finding.line, line => lines[line - 1])
  }

  /** Swaps the origin's pending findings, or only those in `files`, for these. Dismissed ones are left out. */
  async replace(origin: Origin, findings: Finding[], files?: string[]): Promise<QueueEntry[]> {
    const scope = files && new Set(files)
    return this.#put(findings, old => old.origin === origin && (scope?.has(old.file) ?? true))
  }

  /** Queues findings beside those of their origin that are pending. */
  async add(findings: Finding[]): Promise<QueueEntry[]> {
    const keys = new Set(findings.map(keyOf))
    return this.#put(findings, old => keys.has(keyOf(old)))
  }

  async remove(ids: string[]): Promise<void> {
    const unwanted = new Set(ids)
    await this.#update(entries => entries.filter(entry => !unwanted.has(entry.id)))
  }

  async #put(findings: Finding[], isReplaced: (old: Finding) => boolean): Promise<QueueEntry[]> {
    await this.dismissals.adopt(findings)
    const queuedAt = new Date().toISOString()
    const added = new Map<string, QueueEntry>()
    for (const finding of findings.filter(one => !this.isDismissed(one))) {
      const id = fixIdOf(finding)
      added.set(id, { id, finding, lineText: this.#linesOf(finding.file)[finding.line - 1], queuedAt })
    }
    await this.#update(entries => {
      for (const old of entries) {
        const same = added.get(old.id)
        if (same) same.queuedAt = old.queuedAt
      }
      return [...entries.filter(old => !isReplaced(old.finding) && !added.has(old.id)), ...added.values()].sort(inOrder)
    })
    return [...added.values()]
  }

  /** Most runs change nothing, and those take no lock. */
  async #update(change: (entries: QueueEntry[]) => QueueEntry[]): Promise<void> {
    const { entries } = readStore(this.#file, FORMAT)
    if (JSON.stringify(change(entries)) === JSON.stringify(entries)) return
    await updateStore(this.#file, FORMAT, stored => ({ entries: change(stored.entries) }))
  }

  #linesOf(file: string): string[] {
    return cached(this.#lines, file, () => readLines(file, this.home).map(line => line.replace(/[\r\n]+$/, '')))
  }
}

export function queueOf({ paths, root, stateDir, sharedStateDir }: Workspace): Queue {
  return new Queue({ paths, root, stateDir, sharedStateDir })
}

/** For findings that belong to no repository. */
export function userQueue(paths: Paths): Queue {
  const stateDir = path.join(paths.stateDir, 'user')
  return new Queue({ paths, stateDir, sharedStateDir: stateDir })
}

export function fixIdOf(finding: Finding): string {
  return shortId('f', keyOf(finding), ...finding.fixes.map(fix => fix.title))
}

/** Whether `approve --all` applies it. An agent's word is no proof. */
export function isProven({ finding }: QueueEntry): boolean {
  return finding.origin !== 'agent' && Boolean(finding.fixes[0]?.proven)
}

export function countSuspects(entries: QueueEntry[]): number {
  return entries.filter(entry => entry.finding.suspect).length
}

function keyOf({ origin, id }: Finding): string {
  return `${origin} ${id}`
}

function inOrder(a: QueueEntry, b: QueueEntry): number {
  return byPlace(a.finding, b.finding) || compareText(a.finding.origin, b.finding.origin)
}

function isEntry(entry: unknown): boolean {
  if (!isRecord(entry) || typeof entry.id !== 'string' || !isRecord(entry.finding)) return false
  const { file, reason, evidence, fixes } = entry.finding
  const hasFixes = Array.isArray(fixes) && fixes.every(fix => isRecord(fix) && Array.isArray(fix.operations))
  return typeof file === 'string' && typeof reason === 'string' && Array.isArray(evidence) && hasFixes
}
