import fs from 'node:fs'
import path from 'node:path'
import { summarize } from '../audits/score/grades.js'
import { scoreFiles } from '../audits/score/index.js'
import type { FileScore } from '../audits/score/types.js'
import type { Verification } from '../model/verification.js'
import { queueOf } from '../queue/queue.js'
import type { Snapshot } from '../repo/types.js'
import { readCache, writeCache } from '../support/cache-file.js'
import { DAY_MS } from '../support/dates.js'
import { digest } from '../support/hash.js'
import type { Workspace } from '../verify/workspace.js'
import { scoreWorkspace } from './score.js'

/** What `status` says of a worktree's memory files besides their health. */
export interface Upkeep {
  /** The average quality score. */
  score: number | null
  notes: string[]
}

interface Stored {
  /** Of the texts and verdicts that were scored. */
  fingerprint: string
  files: (Pick<FileScore, 'path' | 'score' | 'lines' | 'lineCap'> & { touchedAt: number })[]
}

const UNTOUCHED_DAYS = 30
const NAMED_FILES = 3

const fileOf = (workspace: Workspace): string => path.join(workspace.stateDir, 'upkeep.json')

/** Scores the memory files again if one of them, or a verdict, has changed since the last time. */
export async function rescoreIfChanged(workspace: Workspace, snapshot: Snapshot, { files, claims }: Verification): Promise<void> {
  const fingerprint = digest(...files.flatMap(file => [file.path, file.document.text]), claims.map(claim => claim.verdict).join())
  if (readCache<Stored>(fileOf(workspace))?.fingerprint === fingerprint) return

  const absolutePath = (file: { path: string }): string => path.resolve(workspace.root, file.path)
  // Diffs for a better score are queued only on request and at night, but those that wait must follow their file.
  const hasQueuedDiffs = queueOf(workspace).pending().some(({ finding }) => finding.origin === 'score')
  const scores = hasQueuedDiffs ? await scoreWorkspace(workspace) : await scoreFiles({ files, claims, snapshot, now: workspace.now(), absolutePath })

  const stored: Stored = { fingerprint, files: [] }
  for (const { path: file, kind, score, lines, lineCap } of scores.files) {
    if (kind !== 'global') stored.files.push({ path: file, score, lines, lineCap, touchedAt: await touchedAt(snapshot, file) })
  }
  writeCache(fileOf(workspace), stored)
}

export function storedUpkeep(workspace: Workspace): Upkeep {
  const files = readCache<Stored>(fileOf(workspace))?.files ?? []
  const notes = files
    .filter(file => file.lines > file.lineCap)
    .map(file => `${file.path} has grown to ${file.lines} lines, past its cap of ${file.lineCap}; see memd audit`)
  const untouched = files.filter(file => workspace.now().getTime() - file.touchedAt > UNTOUCHED_DAYS * DAY_MS).map(file => file.path)
  if (untouched.length >= 2) {
    const names = [...untouched.slice(0, NAMED_FILES), ...(untouched.length > NAMED_FILES ? ['and more'] : [])]
    notes.push(`${untouched.length} memory files are untouched for ${UNTOUCHED_DAYS} days: ${names.join(', ')}`)
  }
  return { score: summarize(files).avgScore, notes }
}

/** A checkout renews a file's own time, and git has none for a file that it does not know, so the earlier one counts. */
async function touchedAt(snapshot: Snapshot, file: string): Promise<number> {
  const onDisk = fs.statSync(path.join(snapshot.root, file), { throwIfNoEntry: false })?.mtimeMs ?? Date.now()
  if (!snapshot.tracked(file)) return onDisk
  const history = await snapshot.history()
  return Math.min(onDisk, history.step(history.changesTo(file).at(-1)?.step ?? 0).time)
}
