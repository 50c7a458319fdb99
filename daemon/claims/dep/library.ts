import { direct, inferred } from '../../model/evidence.js'
import { type Facts, factsOf, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { Naming } from './find-library.js'
import { declaredIn, type Dependency, dependencyIndex, keyOf } from '../../repo/manifests/dependencies.js'
import { runtimeOf } from '../../repo/manifests/runtimes.js'
import type { Snapshot } from '../../repo/types.js'
import { isWithin, parentOf } from '../../support/repo-path.js'
import type { CheckInput } from '../types.js'
import { livesOn, successorOf } from './replacement.js'
import { formerDependencies } from './former.js'
import { holdersOf, isSpelledLike, nearestManifests } from './holders.js'

/** A name is a dependency because a manifest has it or had it. Any other word is no claim. */
export async function checkLibrary(input: CheckInput<Naming>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { detail, file } = input
  const key = keyOf(detail.name)
  if (runtimeOf(key)) return undefined
  const holders = await holdersOf(snapshot, detail)
  const own = nearestManifests(snapshot, file.scope)
  const holder = holders.find(one => own.includes(one.file)) ?? holders.find(one => isWithin(file.scope, one.file)) ?? holders[0]
  const holds = holder && upheld(`${holder.file} declares ${holder.name}`, [holder.file])
  if ((holder && own.includes(holder.file)) || !(detail.cued || detail.listed)) return holds

  const former = ((await formerDependencies(snapshot, file.scope)).get(key) ?? []).filter(path => !holder || own.includes(path))
  if (former.length === 0) return holds ?? oddOneOut(detail, snapshot, own)
  const removal = await removalFrom(former, input, snapshot, holders)
  return removal?.loss?.match === 'exact' && removal.loss.written !== 'after' ? removal : (holds ?? removal)
}

/** `holders` are the other packages that still have it. */
async function removalFrom(
  manifests: string[],
  input: CheckInput<Naming>,
  snapshot: Snapshot,
  holders: Dependency[],
): Promise<Facts | undefined> {
  const { anchor, detail, file } = input
  const key = keyOf(detail.name)
  const history = await snapshot.history()
  const commit = await history.whenBroken(manifests, async files => (await declaredIn(files, manifests, key)).length > 0)
  const [dropped] = commit === undefined ? [] : await declaredIn(history.at(commit - 1), manifests, key)
  if (commit === undefined || !dropped || !isSpelledLike(detail, dropped)) return undefined
  const removal = await history.cite(commit, `removed ${dropped.name} from ${dropped.file}`, dropped.file)
  const remains = holders.slice(0, 1).map(holder => direct(`${holder.file} still declares it`))

  const wasTrueOnce = (await input.writtenAt(detail.name)) < commit
  const holding = holders.map(holder => holder.file)
  const hasMoved =
    (await declaredIn(history.at(commit), holding, key)).length > (await declaredIn(history.at(commit - 1), holding, key)).length
  if (!wasTrueOnce && file.kind === 'skill') return undefined

  const successor = hasMoved || (holders.length > 0 && !wasTrueOnce) ? undefined : await successorOf(history, commit, dropped)
  if (successor) {
    const correction = anchor === detail.name ? { replacement: successor, proven: false } : undefined
    const evidence = [removal, inferred(`the scripts that ran it now run ${successor}`), ...remains]
    return { ...(await lost(input, snapshot, { commit, evidence, name: detail.name, successor })), correction, targets: [dropped.file] }
  }
  // What other packages have may only have moved there, unless this package lists it as its own.
  const isOwnList = detail.listed && file.scope !== '' && !holders.some(one => isWithin(parentOf(one.file), file.scope))
  if (holders.length > 0 ? !isOwnList : await livesOn(snapshot, dropped, key, detail.isRun)) return undefined
  // Written after the removal, an ordinary word is more likely to mean something else.
  const isDistinctive = detail.literal && (detail.listed || /[-/]/.test(detail.name))
  if (!isDistinctive && !wasTrueOnce && !detail.listed) return undefined
  const match = isDistinctive || wasTrueOnce ? 'exact' : 'loose'
  const facts = await lost(input, snapshot, { commit, evidence: [removal, ...remains], name: detail.name, match, path: dropped.file })
  return { ...facts, gone: true, targets: [dropped.file] }
}

/** A name that no manifest ever had is wrong only if it stands among real dependencies and nothing in the code knows it. */
async function oddOneOut({ name, parallels = [] }: Naming, snapshot: Snapshot, own: string[]): Promise<Facts | undefined> {
  const index = await dependencyIndex(snapshot)
  if (parallels.length < 2 || !name.includes('-') || !parallels.every(other => index.has(keyOf(other))) || snapshot.named(name).length > 0)
    return undefined
  const sightings = await Promise.all([name, name.replaceAll('-', '_')].map(form => snapshot.sightings(form)))
  if (sightings.flat().length > 0 || [...index.keys()].some(key => key.includes(keyOf(name)))) return undefined
  return {
    ...factsOf(
      'outlier',
      direct(`no manifest declares ${name} and no code names it`),
      inferred('the other names in its list are dependencies'),
    ),
    targets: own,
  }
}
