import type { Naming } from './find-library.js'
import type { Outcome } from '../../model/claim.js'
import { declaredIn, type Dependency, dependencyIndex, keyOf } from '../../repo/manifests/dependencies.js'
import { runtimeOf } from '../../repo/manifests/runtimes.js'
import type { Snapshot } from '../../repo/types.js'
import { isWithin, parentOf } from '../../support/repo-path.js'
import { unlessInHindsight } from '../written-after.js'
import { confirmed, contradicted, direct, inferred, stale } from '../outcomes.js'
import type { CheckInput } from '../types.js'
import { livesOn, successorOf } from './replacement.js'
import { formerDependencies } from './former.js'
import { holdersOf, isSpelledLike, nearestManifests } from './holders.js'

/** A name is a dependency because a manifest has it or had it. Any other word is no claim. */
export async function checkLibrary(input: CheckInput<Naming>, snapshot: Snapshot): Promise<Outcome | undefined> {
  const { detail, file } = input
  const key = keyOf(detail.name)
  if (runtimeOf(key)) return undefined
  const holders = await holdersOf(snapshot, detail)
  const own = nearestManifests(snapshot, file.scope)
  const holder = holders.find(one => own.includes(one.file)) ?? holders.find(one => isWithin(file.scope, one.file)) ?? holders[0]
  const holds = holder && confirmed(`${holder.file} declares ${holder.name}`, [holder.file])
  if ((holder && own.includes(holder.file)) || !(detail.cued || detail.listed)) return holds

  const former = ((await formerDependencies(snapshot, file.scope)).get(key) ?? []).filter(path => !holder || own.includes(path))
  if (former.length === 0) return holds ?? oddOneOut(detail, snapshot, own)
  const removal = await removalFrom(former, input, snapshot, holders)
  return removal?.verdict === 'CONTRADICTED' ? removal : (holds ?? removal)
}

/** `holders` are the other packages that still have it. */
async function removalFrom(
  manifests: string[],
  input: CheckInput<Naming>,
  snapshot: Snapshot,
  holders: Dependency[],
): Promise<Outcome | undefined> {
  const { anchor, detail, file } = input
  const key = keyOf(detail.name)
  const history = await snapshot.history()
  const commit = await history.whenBroken(manifests, async files => (await declaredIn(files, manifests, key)).length > 0)
  const [lost] = commit === undefined ? [] : await declaredIn(history.at(commit - 1), manifests, key)
  if (commit === undefined || !lost || !isSpelledLike(detail, lost)) return undefined
  const removal = await history.cite(commit, `removed ${lost.name} from ${lost.file}`, lost.file)
  const remains = holders.slice(0, 1).map(holder => direct(`${holder.file} still declares it`))

  const wasTrueOnce = (await input.writtenAt(detail.name)) < commit
  const holding = holders.map(holder => holder.file)
  const hasMoved =
    (await declaredIn(history.at(commit), holding, key)).length > (await declaredIn(history.at(commit - 1), holding, key)).length
  if (!wasTrueOnce && file.kind === 'skill') return undefined

  const successor = hasMoved || (holders.length > 0 && !wasTrueOnce) ? undefined : await successorOf(history, commit, lost)
  if (successor) {
    const correction = anchor === detail.name ? { replacement: successor, proven: false } : undefined
    return {
      ...contradicted(removal, inferred(`the scripts that ran it now run ${successor}`), ...remains),
      correction,
      targets: [lost.file],
    }
  }
  // What other packages have may only have moved there, unless this package lists it as its own.
  const isOwnList = detail.listed && file.scope !== '' && !holders.some(one => isWithin(parentOf(one.file), file.scope))
  if (holders.length > 0 ? !isOwnList : await livesOn(snapshot, lost, key)) return undefined
  // Written after the removal, an ordinary word is more likely to mean something else.
  const isDistinctive = detail.literal && (detail.listed || /[-/]/.test(detail.name))
  if (!isDistinctive && !wasTrueOnce) return detail.listed ? stale(removal) : undefined
  return unlessInHindsight({ ...contradicted(removal, ...remains), gone: true, targets: [lost.file] }, commit, input, snapshot)
}

/** A name that no manifest ever had is wrong only if it stands among real dependencies and nothing in the code knows it. */
async function oddOneOut({ name, parallels = [] }: Naming, snapshot: Snapshot, own: string[]): Promise<Outcome | undefined> {
  const index = await dependencyIndex(snapshot)
  if (parallels.length < 2 || !name.includes('-') || !parallels.every(other => index.has(keyOf(other))) || snapshot.named(name).length > 0)
    return undefined
  const sightings = await Promise.all([name, name.replaceAll('-', '_')].map(form => snapshot.sightings(form)))
  if (sightings.flat().length > 0 || [...index.keys()].some(key => key.includes(keyOf(name)))) return undefined
  return {
    ...contradicted(direct(`no manifest declares ${name} and no code names it`), inferred('the other names in its list are dependencies')),
    targets: own,
  }
}
