import fs from 'node:fs'
import path from 'node:path'
import { isWithin } from '../support/repo-path.js'
import { textOf } from './blobs.js'
import { bytesOnDisk, CLOCK_SLACK_MS, statOf } from './disk.js'
import type { CodeSource } from './identifiers.js'
import { MAX_SCANNED_BYTES } from './scanner.js'
import type { Status } from './status.js'
import type { Store } from './store.js'
import { isStored } from './token.js'
import type { Tree } from './tree.js'
import type { Change } from './types.js'

export interface WorktreeState extends Status {
  /** When git was asked. */
  takenAt: number
}

/** The content of the work tree or of one commit, with no record of who reads it. */
export class Moment implements CodeSource {
  /** The uncommitted changes. */
  readonly pending: Change[] = []

  constructor(
    readonly store: Store,
    readonly head: string | undefined,
    readonly headTree: Tree,
    readonly tree: Tree,
    readonly worktree?: WorktreeState,
    /** Files laid over a commit. */
    private readonly overlay = new Map<string, string>(),
  ) {
    for (const [file, token] of worktree?.changes ?? []) {
      const existed = headTree.tokens.has(file)
      if (existed || token) this.pending.push({ step: -1, path: file, kind: !token ? 'deleted' : existed ? 'modified' : 'added' })
    }
  }

  tracked(file: string): boolean {
    const isTracked = (one: string): boolean => this.tree.tokens.has(one) && !this.worktree?.untracked.has(one) && !this.overlay.has(one)
    return isTracked(file) || this.tree.paths.someUnder(file, isTracked)
  }

  ignoredOnDisk(file: string): boolean {
    return this.worktree?.ignored.some(entry => isWithin(entry.replace(/\/$/, ''), file)) ?? false
  }

  async text(file: string): Promise<string> {
    const laid = this.overlay.get(file)
    if (laid !== undefined) return laid
    const token = this.tree.tokens.get(file)
    const onDisk = this.worktree && (token || this.ignoredOnDisk(file)) ? this.#textOnDisk(file) : undefined
    // A sparse checkout has files that are only in git.
    return onDisk ?? (token && isStored(token) ? this.store.blobs.strictText(file, token) : Promise.reject(new Error('no such file')))
  }

  #textOnDisk(file: string): string | undefined {
    const { root, blobs } = this.store
    const stat = statOf(root, file)
    if (!stat) return undefined
    const read = (): string => textOf(bytesOnDisk(root, file, stat))
    // A second write within the clock's tick would leave the file's times as they are.
    return stat.ctimeMs > Date.now() - CLOCK_SLACK_MS ? read() : blobs.textOnDisk(file, stat, read)
  }

  async eachFile(files: string[], visit: (file: string, bytes: Buffer) => void): Promise<void> {
    const buffer = Buffer.allocUnsafe(MAX_SCANNED_BYTES + 1)
    const inGit: string[] = []
    for (const file of files) {
      const stored = isStored(this.tree.tokens.get(file) ?? '')
      const bytes = this.worktree && this.#readInto(buffer, file, stored ? this.worktree.takenAt - CLOCK_SLACK_MS : Infinity)
      if (bytes) visit(file, bytes)
      else if (stored) inGit.push(file)
    }
    await this.store.blobs.each(inGit, file => this.tree.tokens.get(file) ?? '', visit)
  }

  /** Undefined for a file changed after `unchangedSince`: it is no longer the version that its token names. */
  #readInto(buffer: Buffer, file: string, unchangedSince: number): Buffer | undefined {
    let descriptor: number | undefined
    try {
      descriptor = fs.openSync(this.store.root + path.sep + file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW)
      const length = fs.readSync(descriptor, buffer, 0, buffer.length, 0)
      return fs.fstatSync(descriptor).ctimeMs < unchangedSince ? buffer.subarray(0, length) : undefined
    } catch {
      return undefined
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor)
    }
  }
}
