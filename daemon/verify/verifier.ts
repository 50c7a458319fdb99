import { type Config, isRuleOn } from '../../config/defaults.js'
import { type Facts, unsettled } from '../claims/facts.js'
import { mergeConflictsOf } from '../markdown/merge-conflict.js'
import type { Claim, ClaimType } from '../model/claim.js'
import type { Problem } from '../model/problem.js'
import type { MemoryFile } from '../model/source.js'
import type { Verification } from '../model/verification.js'
import { keysIn, problemsIn, type ReadSet, readsAnyOf } from '../engine/read-set.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import type { History } from '../repo/types.js'
import { groupBy } from '../support/collections.js'
import { DAY_MS } from '../support/dates.js'
import { UNREADABLE, unreadableIn } from '../support/encoding.js'
import { messageOf } from '../support/errors.js'
import type { Candidate } from './candidates.js'
import { conflictsIn } from './conflicts.js'
import { decided, type Decided, inContext } from './decisions.js'
import type { Extractions } from './extractions.js'
import { withGeneratedMarked } from './generated-from.js'
import { halfLivesOf } from './half-lives.js'
import { checkThroughMerges } from './merged-branches.js'
import type { Recorded, Verdicts } from './verdict-record.js'

export interface Run {
  snapshot: RecordingSnapshot
  config: Config
  /** An earlier run's, on any snapshot. */
  known: Verdicts
  extractions: Extractions
  now: Date
  dateOf?: (file: MemoryFile, line: number) => number | undefined
  anchors?: ReadonlySet<string>
}

interface Task {
  candidate: Candidate
  key: string
  file: MemoryFile
  date?: number
}

/** Checks the claims whose recorded reads no longer hold, or whose half-life has passed, and takes the rest from the record. */
export async function verifyFiles(
  files: MemoryFile[],
  run: Run,
): Promise<Omit<Verification, 'unreached'> & { verdicts: Verdicts; dueAt: number; readsByFile: Map<string, ReadSet[]> }> {
  const { halfLives, problems } = halfLivesOf(files, run.config.halfLives)
  const { tasks, opinions, problems: unchecked } = tasksIn(files, run)
  problems.push(...unchecked)

  const verdicts = await verdictsFor([...new Map(tasks.map(task => [task.key, task])).values()], halfLives, run)
  const isReused = (key: string): boolean => verdicts.byKey.get(key) === run.known.byKey.get(key)
  const alone = tasks.flatMap(
    ({ candidate: { claim }, key }) => decidedAlone(claim, verdicts.byKey.get(key) as Recorded, isReused(key), halfLives[claim.type]) ?? [],
  )
  const claims = withGeneratedMarked(files, inContext(files, alone, !run.anchors))
  problems.push(...problemsIn(Array.from(verdicts.byKey.values(), recorded => recorded.reads)))
  const rechecked = [...verdicts.byKey.keys()].filter(key => !isReused(key)).length
  const dueAt = tasks.reduce((first, task) => Math.min(first, dueAtOf(task, verdicts.byKey.get(task.key) as Recorded, halfLives)), Infinity)
  const readsOf = ({ key }: Task): ReadSet => (verdicts.byKey.get(key) as Recorded).reads
  const readsByFile = new Map(
    Array.from(
      groupBy(tasks, ({ file }) => file.path),
      ([path, own]) => [path, own.map(readsOf)],
    ),
  )
  return {
    files,
    claims,
    conflicts: conflictsIn(claims),
    opinions,
    problems,
    history: run.snapshot.depth,
    rechecked,
    verdicts,
    dueAt,
    readsByFile,
  }
}

/** The same verdicts, without a record. Facts are kept on the snapshot instead, where other texts with the same claim find them. */
export async function claimsIn(files: MemoryFile[], run: Omit<Run, 'known'>): Promise<Pick<Verification, 'claims' | 'problems'>> {
  const { tasks, problems } = tasksIn(files, run)
  const found = await Promise.all(tasks.map(task => run.snapshot.memo(`facts ${task.key}`, own => factsOn(own, task))))
  const checkedAt = run.now.toISOString()
  const alone = tasks.flatMap(({ candidate: { claim } }, at) => {
    const facts = found[at]
    return (facts && decided({ claim: { checkedAt, halfLife: run.config.halfLives[claim.type], fresh: false, ...claim }, facts })) ?? []
  })
  return { claims: withGeneratedMarked(files, inContext(files, alone, true)), problems }
}

function tasksIn(files: MemoryFile[], run: Omit<Run, 'known'>): Pick<Verification, 'opinions' | 'problems'> & { tasks: Task[] } {
  const opinions: Record<string, number> = {}
  const problems: Problem[] = []
  const tasks = files.flatMap(file => {
    try {
      problems.push(...unreadableIn(file.path, file.document.text), ...conflictsLeftIn(file))
      const extraction = run.extractions.of(file, run.config.fences)
      opinions[file.path] = extraction.opinions
      // Whether a file is foreign is decided by all its claims together.
      const isAsked = (anchor: string): boolean => !run.anchors || file.foreign !== undefined || run.anchors.has(anchor)
      return extraction.candidates
        .filter(({ kind, claim }) => isRuleOn(run.config, kind.type) && isAsked(claim.anchor))
        .map(candidate => taskOf(candidate, file, run))
    } catch (error) {
      problems.push({ file: file.path, message: `${messageOf(error)}; not checked`, skipped: true })
      return []
    }
  })
  return { tasks, opinions, problems }
}

function conflictsLeftIn({ path, document }: MemoryFile): Problem[] {
  const conflict = mergeConflictsOf(document).find(({ isInFence }) => !isInFence)
  return conflict ? [{ file: path, line: conflict.line, message: 'unresolved merge conflict; no fix is written until it is resolved' }] : []
}

function taskOf(candidate: Candidate, file: MemoryFile, { dateOf }: Pick<Run, 'dateOf'>): Task {
  const date = dateOf?.(file, candidate.claim.line)
  return { candidate, file, date, key: date === undefined ? candidate.key : `${candidate.key} ${date}` }
}

function dueAtOf({ candidate }: Task, { checkedAt }: Recorded, halfLives: Record<ClaimType, number>): number {
  return checkedAt + halfLives[candidate.claim.type] * DAY_MS
}

async function verdictsFor(tasks: Task[], halfLives: Record<ClaimType, number>, run: Run): Promise<Verdicts> {
  const { known, snapshot, now } = run
  const recorded = tasks.map(task => {
    const last = known.byKey.get(task.key)
    return last && last.checkedAt <= now.getTime() && now.getTime() < dueAtOf(task, last, halfLives) ? last : undefined
  })
  const isSameSet = tasks.length === known.byKey.size && recorded.every(Boolean)
  const fingerprints = await snapshot.fingerprintsOf(
    isSameSet ? known.fingerprints.keys() : keysOf(recorded.filter(one => one !== undefined)),
  )
  const changed = new Set<string>()
  for (const [key, hash] of fingerprints) if (known.fingerprints.get(key) !== hash) changed.add(key)
  if (isSameSet && changed.size === 0) return known

  const isOutdated = readsAnyOf(changed)
  const kept = recorded.map(last => (last && !isOutdated(last.reads) ? last : undefined))
  // All checks start together, so that their reads of git and of the code go out in batches.
  const checked = await Promise.all(tasks.filter((_, index) => !kept[index]).map(async task => [task.key, await check(task, run)] as const))
  const unchanged = tasks.flatMap((task, index) => (kept[index] ? [[task.key, kept[index]] as const] : []))
  return {
    byKey: new Map([...unchanged, ...checked]),
    fingerprints: new Map([...fingerprints, ...(await snapshot.fingerprintsOf(keysOf(checked.map(([, one]) => one))))]),
  }
}

function keysOf(recorded: Recorded[]): Set<string> {
  return keysIn(recorded.map(one => one.reads))
}

async function check(task: Task, run: Run): Promise<Recorded> {
  const snapshot = run.snapshot.fork()
  const facts = await factsOn(snapshot, task)
  const checkedAt = run.now.getTime()
  return {
    facts,
    reads: snapshot.reads,
    checkedAt,
    confirmedAt: facts?.state === 'upheld' ? checkedAt : run.known.byKey.get(task.key)?.confirmedAt,
  }
}

async function factsOn(snapshot: RecordingSnapshot, task: Task): Promise<Facts | undefined> {
  const { candidate, file } = task
  const found = await checkThroughMerges(snapshot, {
    file: file.path,
    text: candidate.claim.anchor,
    check: view => checkOn(view, task),
    isSettled: facts => facts?.state === 'upheld' || facts?.state === 'forbidden' || facts?.loss?.written === 'before',
    isBetter: facts => facts?.loss?.written === 'before',
  })
  return found && candidate.claim.anchor.includes(UNREADABLE) ? unsettled('a character in it is not valid UTF-8') : found
}

function checkOn(
  snapshot: RecordingSnapshot,
  { candidate: { kind, claim, detail, statement }, file, date }: Task,
): Promise<Facts | undefined> {
  const writtenAt = async (text = claim.anchor): Promise<number> => {
    const history = await snapshot.history()
    return date === undefined ? history.writtenAt(file.path, text) : lastCommitBy(history, date)
  }
  const input = {
    anchor: claim.anchor,
    mustBeAbsent: claim.modality === 'requires-absent',
    incidental: Boolean(claim.incidental),
    detail,
    statement,
    file: { path: file.path, scope: file.scope, kind: file.kind },
    writtenAt,
  }
  return kind.check(input, snapshot)
}

export function lastCommitBy(history: History, time: number): number {
  let commit = history.now
  while (commit > 0 && history.commitAt(commit).time > time) commit--
  return commit
}

const lastDecided = new WeakMap<Claim, { recorded: Recorded; fresh: boolean; halfLife: number; result?: Decided }>()

function decidedAlone(claim: Claim, recorded: Recorded, reused: boolean, halfLife: number): Decided | undefined {
  const { facts, checkedAt, confirmedAt } = recorded
  if (!facts) return undefined
  const fresh = reused && facts.state === 'upheld'
  const last = lastDecided.get(claim)
  if (last?.recorded === recorded && last.fresh === fresh && last.halfLife === halfLife) return last.result
  const times = {
    checkedAt: new Date(checkedAt).toISOString(),
    confirmedAt: confirmedAt === undefined ? undefined : new Date(confirmedAt).toISOString(),
  }
  const result = decided({ claim: { ...claim, ...times, halfLife, fresh }, facts })
  lastDecided.set(claim, { recorded, fresh, halfLife, result })
  return result
}
