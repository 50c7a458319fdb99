import { type Config, isRuleOn } from '../../config/defaults.js'
import { mergeConflictsOf } from '../markdown/merge-conflict.js'
import type { CheckedClaim, Claim, ClaimType, Verdict } from '../model/claim.js'
import type { Problem } from '../model/problem.js'
import type { MemoryFile } from '../model/source.js'
import type { Verification } from '../model/verification.js'
import { keysIn, problemsIn, readsAnyOf } from '../engine/read-set.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import type { History } from '../repo/types.js'
import { groupBy } from '../support/collections.js'
import { DAY_MS } from '../support/dates.js'
import { UNREADABLE, unreadableIn } from '../support/encoding.js'
import { messageOf } from '../support/errors.js'
import type { Candidate } from './candidates.js'
import { conflictsIn } from './conflicts.js'
import type { Extractions } from './extractions.js'
import { excused, withoutForeign, withoutIllustrations } from './foreign.js'
import { withGeneratedMarked } from './generated-from.js'
import { halfLivesOf } from './half-lives.js'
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

const FIRMEST_FIRST: Verdict[] = ['CONFIRMED', 'CONTRADICTED', 'STALE', 'UNVERIFIABLE']

/** Checks the claims whose recorded reads no longer hold, or whose half-life has passed, and takes the rest from the record. */
export async function verifyFiles(
  files: MemoryFile[],
  run: Run,
): Promise<Omit<Verification, 'unreached'> & { verdicts: Verdicts; dueAt: number }> {
  const { halfLives, problems } = halfLivesOf(files, run.config.halfLives)
  const opinions: Record<string, number> = {}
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

  const verdicts = await verdictsFor([...new Map(tasks.map(task => [task.key, task])).values()], halfLives, run)
  const isReused = (key: string): boolean => verdicts.byKey.get(key) === run.known.byKey.get(key)
  const all = [...groupBy(tasks, task => task.file)].flatMap(([file, own]) => {
    const checked = own.flatMap(({ candidate: { claim }, key }) =>
      checkedClaim(claim, verdicts.byKey.get(key) as Recorded, isReused(key), halfLives[claim.type]),
    )
    return withoutForeign(file, firmestPerSpan(checked.map(unlessUnreadable)))
  })
  // A few anchors do not show what a text is about.
  const claims = withGeneratedMarked(files, run.anchors ? all : withoutIllustrations(files, all))
  problems.push(...problemsIn(Array.from(verdicts.byKey.values(), recorded => recorded.reads)))
  const rechecked = [...verdicts.byKey.keys()].filter(key => !isReused(key)).length
  const dueAt = tasks.reduce((first, task) => Math.min(first, dueAtOf(task, verdicts.byKey.get(task.key) as Recorded, halfLives)), Infinity)
  return { files, claims, conflicts: conflictsIn(claims), opinions, problems, history: run.snapshot.depth, rechecked, verdicts, dueAt }
}

function conflictsLeftIn({ path, document }: MemoryFile): Problem[] {
  const conflict = mergeConflictsOf(document).find(({ isInFence }) => !isInFence)
  return conflict ? [{ file: path, line: conflict.line, message: 'unresolved merge conflict; no fix is written until it is resolved' }] : []
}

function taskOf(candidate: Candidate, file: MemoryFile, { dateOf }: Run): Task {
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

async function check({ candidate: { kind, claim, detail, contrast }, key, file, date }: Task, run: Run): Promise<Recorded> {
  const snapshot = run.snapshot.fork()
  const writtenAt = async (text = claim.anchor): Promise<number> => {
    const history = await snapshot.history()
    return date === undefined ? history.writtenAt(file.path, text) : lastCommitBy(history, date)
  }
  const input = {
    anchor: claim.anchor,
    modality: claim.modality,
    detail,
    contrast,
    file: { path: file.path, scope: file.scope, kind: file.kind },
    writtenAt,
  }
  const outcome = await kind.check(input, snapshot)
  const checkedAt = run.now.getTime()
  return {
    outcome,
    reads: snapshot.reads,
    checkedAt,
    confirmedAt: outcome?.verdict === 'CONFIRMED' ? checkedAt : run.known.byKey.get(key)?.confirmedAt,
  }
}

function lastCommitBy(history: History, time: number): number {
  let commit = history.now
  while (commit > 0 && history.commitAt(commit).time > time) commit--
  return commit
}

const lastChecked = new WeakMap<Claim, { recorded: Recorded; checked: CheckedClaim }>()

function checkedClaim(claim: Claim, recorded: Recorded, reused: boolean, halfLife: number): CheckedClaim[] {
  const { outcome, checkedAt, confirmedAt } = recorded
  if (!outcome) return []
  const fresh = reused && outcome.verdict === 'CONFIRMED'
  const last = lastChecked.get(claim)
  if (last?.recorded === recorded && last.checked.fresh === fresh && last.checked.halfLife === halfLife) return [last.checked]
  const times = {
    checkedAt: new Date(checkedAt).toISOString(),
    confirmedAt: confirmedAt === undefined ? undefined : new Date(confirmedAt).toISOString(),
  }
  const checked = Object.assign({ halfLife, fresh }, claim, outcome, times)
  lastChecked.set(claim, { recorded, checked })
  return [checked]
}

function unlessUnreadable(claim: CheckedClaim): CheckedClaim {
  return claim.anchor.includes(UNREADABLE) ? excused(claim, 'a character in it is not valid UTF-8') : claim
}

/** A word such as `vitest.config` may be drafted as a path, a symbol and a dependency, and is at most one of them. */
function firmestPerSpan(claims: CheckedClaim[]): CheckedClaim[] {
  const firmness = (claim: CheckedClaim): number => FIRMEST_FIRST.indexOf(claim.verdict)
  return [...groupBy(claims, claim => `${claim.start} ${claim.end}`).values()].map(same =>
    same.reduce((best, claim) => (firmness(claim) < firmness(best) ? claim : best)),
  )
}
