import path from 'node:path'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { Verification } from '../../model/verification.js'
import { readTitles } from '../../repo/git/titles.js'
import { readCache, writeCache } from '../../support/cache-file.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { digest } from '../../support/hash.js'
import type { Workspace } from '../../verify/workspace.js'
import { figuresOf } from './replay.js'
import { replayWithin } from './replay-process.js'
import { sampledCommits } from './samples.js'
import { subjectOf } from './subject.js'
import type { Figures, HealthHistory, HealthPoint } from './types.js'

interface Stored {
  basis: string
  figures: [commit: string, Figures][]
}

/** Enough for the samples of several branches. */
const MOST_KEPT = 200

/** Health at sampled commits, and now. Commits that were replayed before cost nothing, so each call goes on where the last one stopped. */
export async function healthHistory(
  workspace: Workspace,
  snapshot: RecordingSnapshot,
  verification: Verification,
  limitMs: number,
): Promise<HealthHistory> {
  const depth = workspace.repository.isPartial() ? 'partial' : verification.history
  const now: HealthPoint = { ...figuresOf(workspace, verification), subject: '', position: 0, time: workspace.now().getTime() }
  // A partial clone lacks the old files, and what is left of a commit would look healthy.
  if (depth === 'none' || depth === 'partial') return { depth, points: [now], commits: 0, sampled: 0 }

  const history = await snapshot.fork().history()
  const { samples, commits } = sampledCommits(history, verification.files)
  const shas = samples.map(sample => sample.commit)
  // Other settings give other figures, and so does a clone that has been deepened.
  const basis = digest(JSON.stringify((await workspace.config()).config), depth, history.commitAt(0).sha ?? '')
  const { known, failure } = await replayed(workspace, basis, shas, limitMs)
  const titles = await readTitles(workspace.root, shas)
  const points = samples
    .toSorted((a, b) => a.position - b.position)
    .flatMap(({ commit, position }): HealthPoint[] => {
      const [figures, title] = [known.get(commit), titles.get(commit)]
      return figures && title ? [{ ...figures, commit, position, subject: subjectOf(title), time: title.time }] : []
    })
  return {
    depth,
    points: [...points, { ...now, position: commits }],
    commits,
    sampled: shas.length,
    failure: failure && withCredentialsMasked(failure),
  }
}

async function replayed(
  workspace: Workspace,
  basis: string,
  shas: string[],
  limitMs: number,
): Promise<{ known: Map<string, Figures>; failure?: string }> {
  const file = path.join(workspace.sharedStateDir, 'cache', 'replay.json')
  const stored = readCache<Stored>(file)
  const known = new Map(stored?.basis === basis ? stored.figures : [])
  const missing = shas.filter(sha => !known.has(sha))
  if (missing.length === 0 || limitMs <= 0) return { known }

  const { done, failure } = await replayWithin(workspace.root, missing, limitMs)
  for (const one of done) if ('figures' in one) known.set(one.commit, one.figures)
  const inUseLast = [...known].sort(([a], [b]) => Number(shas.includes(a)) - Number(shas.includes(b)))
  writeCache(file, { basis, figures: inUseLast.slice(-MOST_KEPT) } satisfies Stored)
  return { known, failure: failure ?? done.find(one => 'failure' in one)?.failure }
}
