import type { CallDetail } from './find.js'
import type { Outcome } from '../../model/claim.js'
import type { Snapshot } from '../../repo/types.js'
import { childOf } from '../../support/repo-path.js'
import { confirmed, contradicted, inferred, stale, unverifiable } from '../outcomes.js'
import type { Runner } from './runners/types.js'
import type { CheckInput } from '../types.js'
import { whyMissing } from './missing.js'
import { allFolders, foldersFor, lookUp } from './resolve.js'
import { misspelling } from './spelling.js'

export async function checkCall(input: CheckInput<CallDetail>, runner: Runner, snapshot: Snapshot): Promise<Outcome | undefined> {
  const outcome = await checkAsRead(input, runner, snapshot)
  const { doubt } = input.detail.call
  if (!doubt || outcome?.verdict !== 'CONTRADICTED') return outcome
  const reason = `${doubt} may change which ${runner.noun} is meant, or where it is looked for`
  const wasLost = outcome.targets !== undefined
  return wasLost ? stale(...outcome.evidence, inferred(reason)) : unverifiable(reason)
}

async function checkAsRead(input: CheckInput<CallDetail>, runner: Runner, snapshot: Snapshot): Promise<Outcome | undefined> {
  const { call } = input.detail
  const isRequired = input.modality === 'requires-present'
  const folders = call.packages ? await packageFolders(call.packages, runner, snapshot) : foldersFor(input, runner, snapshot)
  const builtIn = await runner.builtIn?.(snapshot, folders?.[0] ?? '', call)
  if (builtIn === 'wins') return undefined
  if (!folders) return call.may ? undefined : unverifiable('the folder in which it runs is not known')
  if (folders.length === 0) return isRequired ? missingPackage(input, runner, snapshot) : undefined

  const { found, lists } = await lookUp(runner, snapshot, folders, call)
  const misspelt = found?.body && isRequired ? await misspelling(input, snapshot, found.folder) : undefined
  // A package may use the programs that the workspace's root installs.
  const provider = found ?? (call.may === 'program' ? await runner.fallback?.(snapshot, '', call) : undefined)
  if (provider) return misspelt ?? confirmed(provider.says, [provider.file])
  return isRequired ? whyMissing({ input, runner, snapshot, folders, lists, hasBuiltIn: builtIn === 'yields' }) : undefined
}

async function packageFolders(packages: string[], runner: Runner, snapshot: Snapshot): Promise<string[] | undefined> {
  return packages.includes('*') ? allFolders(runner, snapshot) : runner.select?.(snapshot, packages)
}

async function missingPackage(input: CheckInput<CallDetail>, runner: Runner, snapshot: Snapshot): Promise<Outcome> {
  const { packages = [] } = input.detail.call
  const unknown = unverifiable(`no package of this repository is called ${packages.join(' or ')}`)
  const history = await snapshot.history()
  const [folder] = (await runner.select?.(history.at(await input.writtenAt()), packages)) ?? []
  if (folder === undefined) return unknown
  const manifest = childOf(folder, 'package.json')
  const commit = await history.whenBroken([manifest], async files => Boolean((await runner.select?.(files, packages))?.length))
  if (commit === undefined) return unknown
  return contradicted(
    await history.cite(commit, `${snapshot.kind(manifest) ? 'renamed' : 'removed'} the package ${packages.join(', ')}`, manifest),
  )
}
