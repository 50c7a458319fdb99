import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Config, isRuleOn } from '../../config/defaults.js'
import { lineLimitOf, size } from '../audits/placement/rules/size.js'
import { Site } from '../audits/placement/site.js'
import { summarize } from '../audits/score/grades.js'
import { scorablesOf } from '../audits/score/index.js'
import { applyRubric } from '../audits/score/rubric.js'
import type { FileScore } from '../audits/score/types.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import type { MemoryFile } from '../model/source.js'
import type { Verification } from '../model/verification.js'
import type { Snapshot } from '../repo/types.js'
import { readCache, writeCache } from '../support/cache-file.js'
import { groupBy } from '../support/collections.js'
import { DAY_MS } from '../support/dates.js'
import { digest } from '../support/hash.js'
import type { Workspace } from '../verify/workspace.js'
import { repositoryScoring } from './scored-files.js'

/** What `status` says of a worktree's memory files besides their health. */
export interface Upkeep {
  /** The average quality score. */
  score: number | null
  notes: string[]
  /** How many files the notes are about. */
  advice: { overCap: number; untouched: number }
}

interface ScoredFile extends Pick<FileScore, 'path' | 'score'> {
  /** Of the texts, verdicts and readings behind the score. */
  fingerprint: string
  touchedAt: number
}

interface LongFile {
  path: string
  lines: number
  limit: number
}

interface Stored {
  files: ScoredFile[]
  long: LongFile[]
}

const UNTOUCHED_DAYS = 30
const NAMED_FILES = 3

const fileOf = (workspace: Workspace): string => path.join(workspace.stateDir, 'upkeep.json')

/** Scores again each memory file whose text, verdicts or readings have changed since the last time. */
export async function rescoreChanged(workspace: Workspace, snapshot: RecordingSnapshot, verification: Verification): Promise<void> {
  const scoring = await repositoryScoring(workspace, snapshot, verification)
  const before = storedIn(workspace)
  const claimsByFile = groupBy(scoring.claims, claim => claim.file)
  const verdictsIn = (file: MemoryFile): string =>
    claimsByFile
      .get(file.path)
      ?.map(claim => claim.verdict)
      .join() ?? ''
  const readingsIn = (file: MemoryFile): string => JSON.stringify(scoring.judgements.assessed.get(file.path) ?? [])
  const files = await Promise.all(
    scorablesOf(scoring).map(async (scorable): Promise<ScoredFile> => {
      const fingerprint = digest(...scorable.inputs.flatMap(file => [file.path, file.document.text, verdictsIn(file), readingsIn(file)]))
      const known = before.files.find(file => file.fingerprint === fingerprint)
      if (known) return known
      const { path: file, score } = await applyRubric(await scorable.subject())
      return { path: file, fingerprint, score, touchedAt: await touchedAt(snapshot, file) }
    }),
  )
  snapshot.forgetWords()
  const after: Stored = { files, long: longFilesOf(new Site(snapshot, verification), (await workspace.config()).config) }
  if (!isDeepStrictEqual(after, before)) writeCache(fileOf(workspace), after)
}

/** By the audit's own rule, as it sees the files from the root, since that is where the note sends the user. */
function longFilesOf(site: Site, config: Config): LongFile[] {
  if (!isRuleOn(config, size.id) || !isRuleOn(config, size.row ?? size.id)) return []
  return site.files.flatMap(file => {
    const role = site.roleOf(file, '')
    const [lines, limit] = [file.document.lineCount, lineLimitOf({ file, role })]
    return role !== 'local' && lines > limit ? [{ path: file.path, lines, limit }] : []
  })
}

function storedIn(workspace: Workspace): Stored {
  return readCache<Stored>(fileOf(workspace)) ?? { files: [], long: [] }
}

export function storedUpkeep(workspace: Workspace): Upkeep {
  const { files, long } = storedIn(workspace)
  const notes = long.map(file => `${file.path} has grown to ${file.lines} lines, past its cap of ${file.limit}; see memd audit`)
  const untouched = files.filter(file => workspace.now().getTime() - file.touchedAt > UNTOUCHED_DAYS * DAY_MS).map(file => file.path)
  const isNeglected = untouched.length >= 2
  if (isNeglected) {
    const names = [...untouched.slice(0, NAMED_FILES), ...(untouched.length > NAMED_FILES ? ['and more'] : [])]
    notes.push(`${untouched.length} memory files are untouched for ${UNTOUCHED_DAYS} days: ${names.join(', ')}`)
  }
  return { score: summarize(files).avgScore, notes, advice: { overCap: long.length, untouched: isNeglected ? untouched.length : 0 } }
}

/** A checkout renews a file's own time, and git has none for a file that it does not know, so the earlier one counts. */
async function touchedAt(snapshot: Snapshot, file: string): Promise<number> {
  const onDisk = fs.statSync(path.join(snapshot.root, file), { throwIfNoEntry: false })?.mtimeMs ?? Date.now()
  if (!snapshot.tracked(file)) return onDisk
  const history = await snapshot.history()
  return Math.min(onDisk, history.commitAt(history.changesTo(file).at(-1)?.commit ?? 0).time)
}
