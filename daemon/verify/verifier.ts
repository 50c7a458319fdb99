import { type Config, isRuleOn } from '../../config/defaults.js'
import { unverifiable } from '../checks/outcomes.js'
import type { CheckedClaim, ClaimType, Verdict } from '../model/claim.js'
import type { Problem } from '../model/problem.js'
import type { MemoryFile } from '../model/source.js'
import type { Verification } from '../model/verification.js'
import { problemsIn } from '../repo/reads.js'
import type { RecordingSnapshot } from '../repo/snapshot.js'
import type { History } from '../repo/types.js'
import { groupBy } from '../support/collections.js'
import { DAY_MS } from '../support/dates.js'
import { messageOf } from '../support/errors.js'
import { type Candidate, extract } from './candidates.js'
import { conflictsIn } from './conflicts.js'
import { halfLivesOf } from './half-lives.js'
import type { Recorded, VerdictRecord } from './verdict-record.js'

export interface Run {
  snapshot: RecordingSnapshot
  config: Config
  record: VerdictRecord
  now: Date
  dateOf?: (file: MemoryFile, line: number) => number | undefined
  anchors?: ReadonlySet<string>
}

interface Task extends Candidate {
  file: MemoryFile
  date?: number
}

const FIRMEST_FIRST: Verdict[] = ['CONFIRMED', 'CONTRADICTED', 'STALE', 'UNVERIFIABLE']

/** Checks the claims whose recorded reads no longer hold, or whose half-life has passed, and takes the rest from the record. */
export async function verifyFiles(files: MemoryFile[], run: Run): Promise<Omit<Verification, 'unreached'>> {
  const { halfLives, problems } = halfLivesOf(files, run.config.halfLives)
  const opinions: Record<string, number> = {}
  const tasks = files.flatMap(file => {
    try {
      const extraction = extract(file, run.config.fences)
      opinions[file.path] = extraction.opinions
      // Whether a file is foreign is decided by all its claims together.
      const isAsked = (anchor: string): boolean => !run.anchors || file.foreign !== undefined || run.anchors.has(anchor)
      return extraction.candidates.filter(({ kind, claim }) => isRuleOn(run.config, kind.type) && isAsked(claim.anchor)).map(candidate => taskOf(candidate, file, run))
    } catch (error) {
      problems.push({ file: file.path, message: `${messageOf(error)}; not checked` })
      return []
    }
  })

  const distinct = [...new Map(tasks.map(task => [task.key, task])).values()]
  const kept = await Promise.all(distinct.map(task => stillValid(task, run, halfLives)))
  // All checks start together, so that their reads of git and of the code go out in batches.
  const results = await Promise.all(distinct.map(async (task, index) => kept[index] ?? check(task, run)))
  const verdicts = new Map(distinct.map((task, index) => [task.key, results[index] as Recorded]))
  const reused = new Set(kept)
  run.record.replace(verdicts)

  const claims = [...groupBy(tasks, task => task.file)].flatMap(([file, own]) => {
    const checked = own.flatMap(task => {
      const recorded = verdicts.get(task.key) as Recorded
      return checkedClaim(task, recorded, reused.has(recorded), halfLives[task.kind.type])
    })
    return withoutForeign(file, firmestPerSpan(checked))
  })
  const found: Problem[] = problemsIn(results.map(result => result.reads))
  return { files, claims, conflicts: conflictsIn(claims), opinions, problems: [...problems, ...found], history: run.snapshot.depth, rechecked: kept.filter(one => !one).length }
}

function taskOf(candidate: Candidate, file: MemoryFile, { dateOf }: Run): Task {
  const date = dateOf?.(file, candidate.claim.line)
  return { ...candidate, file, date, key: date === undefined ? candidate.key : `${candidate.key} ${date}` }
}

async function stillValid({ key, kind }: Task, { record, snapshot, now }: Run, halfLives: Record<ClaimType, number>): Promise<Recorded | undefined> {
  const recorded = record.get(key)
  if (!recorded) return undefined
  const age = now.getTime() - recorded.checkedAt
  return age >= 0 && age < halfLives[kind.type] * DAY_MS && (await snapshot.agreesWith(recorded.reads)) ? recorded : undefined
}

async function check({ key, kind, claim, detail, file, date }: Task, run: Run): Promise<Recorded> {
  const snapshot = run.snapshot.fork()
  const writtenAt = async (text = claim.anchor): Promise<number> => {
    const history = await snapshot.history()
    return date === undefined ? history.writtenAt(file.path, text) : lastStepBy(history, date)
  }
  const question = { anchor: claim.anchor, modality: claim.modality, detail, file: { path: file.path, scope: file.scope, kind: file.kind }, writtenAt }
  const outcome = await kind.check(question, snapshot)
  const checkedAt = run.now.getTime()
  return { outcome, reads: snapshot.reads, checkedAt, confirmedAt: outcome?.verdict === 'CONFIRMED' ? checkedAt : run.record.get(key)?.confirmedAt }
}

function lastStepBy(history: History, time: number): number {
  let step = history.now
  while (step > 0 && history.step(step).time > time) step--
  return step
}

function checkedClaim({ claim }: Task, { outcome, checkedAt, confirmedAt }: Recorded, reused: boolean, halfLife: number): CheckedClaim[] {
  if (!outcome) return []
  const times = { checkedAt: new Date(checkedAt).toISOString(), confirmedAt: confirmedAt === undefined ? undefined : new Date(confirmedAt).toISOString() }
  return [{ ...claim, ...outcome, ...times, halfLife, fresh: reused && outcome.verdict === 'CONFIRMED' }]
}

/** A word such as `vitest.config` may be drafted as a path, a symbol and a dependency, and is at most one of them. */
function firmestPerSpan(claims: CheckedClaim[]): CheckedClaim[] {
  const firmness = (claim: CheckedClaim): number => FIRMEST_FIRST.indexOf(claim.verdict)
  return [...groupBy(claims, claim => `${claim.start} ${claim.end}`).values()].map(same => same.reduce((best, claim) => (firmness(claim) < firmness(best) ? claim : best)))
}

function withoutForeign(file: MemoryFile, claims: CheckedClaim[]): CheckedClaim[] {
  const holding = claims.filter(claim => claim.verdict === 'CONFIRMED').length
  if (!file.foreign || (file.foreign === 'possible' && holding * 2 > claims.length)) return claims
  const outcome = unverifiable('the file is a fixture or template, and describes another project')
  return claims.map(claim => ({ ...claim, ...outcome, fresh: false, correction: undefined, candidates: undefined, gone: undefined, stance: undefined, drift: undefined, targets: undefined }))
}
