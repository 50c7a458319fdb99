import type { Correction, Evidence } from '../../model/claim.js'
import { direct } from '../../model/evidence.js'
import type { Problem } from '../../model/problem.js'
import { packageNames } from '../../repo/manifests/package-json.js'
import {
  describeManager,
  familyOf,
  lockfilesOf,
  managerIn,
  type ManagerInUse,
  managerSources,
} from '../../repo/manifests/package-manager.js'
import { isForeign } from '../../repo/role.js'
import type { Snapshot } from '../../repo/types.js'
import { isWithin, resolveFrom } from '../../support/repo-path.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'
import type { ManagerDetail } from './find-manager.js'

export async function checkManager(input: CheckInput<ManagerDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor, detail, file } = input
  const { manager, cwd = '', near } = detail
  const family = familyOf(manager) ?? ''
  const existing = (written: string): string[] =>
    [file.scope, ''].flatMap(from => resolveFrom(from, written) ?? []).filter(path => snapshot.kind(path) === 'dir')
  const [folder] = existing(cwd)
  if (folder === undefined) return undefined
  const [inUse, ...nearby] = await Promise.all([folder, ...near.flatMap(existing)].map(one => managerIn(snapshot, family, one)))
  const agreeing = [inUse, ...nearby].find(one => one?.names.includes(manager))
  const stanceIn = ({ folder }: ManagerInUse): Facts['stance'] => ({
    topic: `the ${family} package manager${folder && ` of ${folder}`}`,
    value: manager,
  })
  if (detail.verb === 'run' && agreeing) return undefined
  if (agreeing?.names.length === 1) return { ...upheld(describeManager(agreeing), agreeing.files), stance: stanceIn(agreeing) }
  if (agreeing) {
    // Maven and Gradle are often kept side by side on purpose.
    if (family !== 'jvm') snapshot.report(rivalryOf(agreeing, family))
    return { ...factsOf('partial', direct(`there are rival lockfiles: ${agreeing.files.join(' and ')}`)), stance: stanceIn(agreeing) }
  }
  const packages = detail.rest?.filter(word => !word.startsWith('-')) ?? []
  if (!inUse) return packages.length > 0 ? undefined : unsettled('no lockfile or packageManager field says which is used')
  // `npm install x` often tells users how to get this project, and bun is a runtime as well.
  if (packages.length > 0 && (await packageNames(snapshot)).some(([, name]) => name && packages.some(one => one.startsWith(name))))
    return undefined

  if (detail.alternatives?.some(other => inUse.names.includes(other))) return undefined

  const switched = await managerSwitch(snapshot, input, manager, inUse)
  const [elsewhere] = lockfilesOf(manager)
    .flatMap(name => snapshot.named(name))
    .filter(path => isWithin(folder, path) && !isForeign(path))
  if (!switched?.sinceWritten && !detail.instructs) return undefined
  if (!switched?.sinceWritten && elsewhere && !inUse.declared) return unsettled(`${describeManager(inUse)}, but also ${elsewhere}`)
  const isDoubtful =
    file.kind === 'skill' ||
    packages.length > 0 ||
    (manager === 'bun' && !detail.verb) ||
    (elsewhere !== undefined && detail.verb !== undefined)
  if (!switched?.sinceWritten && isDoubtful) return factsOf('partial', direct(describeManager(inUse)))
  // An author who names the real one too may be speaking of other projects here.
  if (!switched && !detail.verb && detail.beside?.some(other => inUse.names.includes(other)))
    return factsOf('outlier', direct(describeManager(inUse)))
  const facts = await otherManagerFacts(input, snapshot, inUse, switched)
  return { ...facts, correction: correctionOf(anchor, detail, inUse), stance: stanceIn(inUse), targets: inUse.files }
}

/** For a line that names another manager than the one in use. */
export async function otherManagerFacts(
  input: CheckInput<unknown>,
  snapshot: Snapshot,
  inUse: ManagerInUse,
  switched?: Switch,
): Promise<Facts> {
  const now = direct(describeManager(inUse))
  if (!switched) return factsOf('refuted', now)
  const evidence = [switched.evidence, now]
  return switched.sinceWritten ? lost(input, snapshot, { commit: switched.commit, evidence }) : factsOf('refuted', ...evidence)
}

function rivalryOf({ files: [file = '', ...rivals] }: ManagerInUse, family: string): Problem {
  const remedy = `delete the unused one${family === 'node' ? ', or set packageManager in package.json' : ''}`
  return { file, message: `${rivals.join(' and ')} beside it leaves open which package manager is used; ${remedy}` }
}

interface Switch {
  commit: number
  evidence: Evidence
  /** The line was true when it was written. */
  sinceWritten: boolean
}

/** The commit that gave up the manager `named`, if the repository ever had it. */
export async function managerSwitch(
  snapshot: Snapshot,
  input: CheckInput<unknown>,
  named: string,
  inUse: ManagerInUse,
): Promise<Switch | undefined> {
  const family = familyOf(named) ?? ''
  const history = await snapshot.history()
  // Where it never had a lockfile, reading every old package.json would be wasted.
  const sources = managerSources(family, inUse.folder)
  if (!lockfilesOf(named).some(name => history.everNamed(name).some(path => sources.includes(path)))) return undefined
  const commit = await history.whenBroken(sources, async files =>
    Boolean((await managerIn(files, family, inUse.folder))?.names.includes(named)),
  )
  if (commit === undefined) return undefined
  const evidence = await history.cite(commit, `switched from ${named} to ${inUse.names[0]}`, inUse.files[0])
  return { commit, evidence, sinceWritten: (await input.writtenAt()) < commit }
}

function correctionOf(anchor: string, { manager, verb, rest = [] }: ManagerDetail, { names }: ManagerInUse): Correction | undefined {
  const [actual] = names
  if (!actual || names.length > 1) return undefined
  if (!verb)
    return {
      replacement: /^[A-Z]/.test(anchor) && !/^(p?npm|uv)$/.test(actual) ? actual.charAt(0).toUpperCase() + actual.slice(1) : actual,
      proven: true,
    }
  if (familyOf(manager) === 'jvm') return undefined
  if (verb === 'run') return { replacement: `${actual} run`, proven: true }
  const adds = verb === 'add' || rest.some(word => !word.startsWith('-'))
  const install = actual === 'uv' ? 'sync' : 'install'
  const own = verb === 'lock' ? verb : /remove|uninstall/.test(verb) ? 'remove' : adds && actual !== 'npm' ? 'add' : install
  // Options differ between the managers, and so does the strictness of `ci`.
  return { replacement: `${actual} ${own}`, proven: verb !== 'ci' && rest.every(word => !word.startsWith('-') || word === '-D') }
}
