import { asIfRead, FileOverlay } from '../../engine/file-overlay.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { MemoryFile } from '../../model/source.js'
import { claimingFiles, type Verification } from '../../model/verification.js'
import type { Standing } from '../../reader/statements/standing.js'
import { isAgentsPlace } from '../../sources/agents/is-place.js'
import { messageOf } from '../../support/errors.js'
import { notesOn } from '../../verify/notes.js'
import type { Workspace } from '../../verify/workspace.js'
import { verifyWithReadings } from '../refresh.js'
import { type Report, reportOf } from '../report.js'

/** A file as an editor has it. */
export interface OpenText {
  /** From the repository's root, with links followed. */
  path: string
  text: string
}

/** The work tree, verified as if the editor's texts were saved. */
export interface Checked {
  workspace: Workspace
  snapshot: RecordingSnapshot
  verification: Verification
  standing: Standing[]
}

export interface CheckedFile extends Checked {
  /** Its text is the editor's, without a byte-order mark. */
  file: MemoryFile
}

/** With neither field set, the text is no memory file. */
export interface TextResult {
  checked?: CheckedFile
  /** Why it was left out, though an agent would load it. */
  failure?: string
}

/** Verifies one worktree with an editor's unsaved memory files laid over it. Unsaved code is not seen, as agents do not see it. */
export class EditorChecker {
  #worktree?: RecordingSnapshot
  #last?: { laid: Map<string, string>; checked: Checked }
  #memoryFiles = new Set<string>()

  constructor(readonly workspace: Workspace) {}

  /** Makes the next check ask git. Until then, an edit costs only the claims that it changes. */
  forgetDisk(): void {
    this.#worktree = this.#last = undefined
  }

  /** One result for each text, in order. Calls must not overlap. Throws if git fails. */
  async check(texts: OpenText[]): Promise<{ whole: Checked; results: TextResult[] }> {
    const worktree = (this.#worktree ??= await this.workspace.snapshot())
    const readable = texts.map(readableOf)
    const unsaved = new Map<string, string>()
    for (const { path, text } of readable.filter(one => 'text' in one)) {
      if ((await this.mayBeMemory(path)) && text !== (await worktree.fork().read(path))) unsaved.set(path, text)
    }
    const whole = await this.#verify(worktree, unsaved)
    this.#memoryFiles = new Set(claimingFiles(whole.verification).map(file => file.path))

    const results: TextResult[] = []
    for (const one of readable) {
      if ('failure' in one) results.push((await this.mayBeMemory(one.path)) ? { failure: one.failure } : {})
      else {
        // It has only now become memory, by an import. Or it is open under two names, with another text in each.
        const isOtherText = this.#memoryFiles.has(one.path) && fileIn(whole, one.path)?.document.text !== one.text
        results.push(resultFor(one.path, isOtherText ? await this.#verify(worktree, new Map(unsaved).set(one.path, one.text)) : whole))
      }
    }
    return { whole, results }
  }

  /** Any other document is taken from the disk, or an open tab would stand in for a file that has been deleted. */
  async mayBeMemory(path: string): Promise<boolean> {
    return this.#memoryFiles.has(path) || isAgentsPlace(path)
  }

  async #verify(worktree: RecordingSnapshot, laid: Map<string, string>): Promise<Checked> {
    const { workspace } = this
    const last = this.#last
    if (last?.laid.size === laid.size && [...laid].every(([path, text]) => last.laid.get(path) === text)) return last.checked
    let snapshot = worktree.fork()
    for (const [path, text] of laid) snapshot = (await FileOverlay.on(snapshot, path)).with(text)
    const checked = { workspace, snapshot, ...(await verifyWithReadings(workspace, snapshot)) }
    // Otherwise each report would count the statements of every file again.
    workspace.coverage.keep(checked.verification)
    this.#last = { laid, checked }
    return checked
  }
}

/** What `memd verify` would report, with the notes of this file only. */
export async function reportFor({ workspace, snapshot, verification, file }: CheckedFile): Promise<Report> {
  return { ...reportOf(workspace, verification, 0), notes: await notesOn([file], snapshot.fork()) }
}

function readableOf({ path, text }: OpenText): OpenText | { path: string; failure: string } {
  try {
    return { path, text: asIfRead(text) }
  } catch (error) {
    return { path, failure: `not checked: ${messageOf(error)}` }
  }
}

function fileIn({ verification }: Checked, path: string): MemoryFile | undefined {
  return claimingFiles(verification).find(file => file.path === path)
}

function resultFor(path: string, checked: Checked): TextResult {
  const file = fileIn(checked, path)
  if (file) return { checked: { ...checked, file } }
  return { failure: checked.verification.problems.find(problem => problem.skipped && problem.file === path)?.message }
}
