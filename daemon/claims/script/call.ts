import { type Facts, unsettled, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CallDetail } from './find.js'
import type { Snapshot } from '../../repo/types.js'
import { childOf } from '../../support/repo-path.js'
import type { Runner } from './runners/types.js'
import type { CheckInput } from '../types.js'
import { whyMissing } from './missing.js'
import { allFolders, foldersFor, lookUp } from './resolve.js'
import { misspelling } from './spelling.js'

export async function checkCall(input: CheckInput<CallDetail>, runner: Runner, snapshot: Snapshot): Promise<Facts | undefined> {
  const facts = await checkAsRead(input, runner, snapshot)
  const { doubt } = input.detail.call
  if (!doubt || !facts || !['lost', 'unworkable', 'refuted'].includes(facts.state)) return facts
  const explanation = `${doubt} may change which ${runner.noun} is meant, or where it is looked for`
  return facts.loss ? { ...facts, loss: { ...facts.loss, explanation } } : unsettled(explanation)
}

async function checkAsRead(input: CheckInput<CallDetail>, runner: Runner, snapshot: Snapshot): Promise<Facts | undefined> {
  const { call } = input.detail
  const folders = call.packages ? await packageFolders(call.packages, runner, snapshot) : foldersFor(input, runner, snapshot)
  const builtIn = await runner.builtIn?.(snapshot, folders?.[0] ?? '', call)
  if (builtIn === 'wins') return undefined
  if (!folders) return call.may ? undefined : unsettled('the folder in which it runs is not known')
  if (folders.length === 0) return missingPackage(input, runner, snapshot)

  const { found, lists } = await lookUp(runner, snapshot, folders, call)
  const misspelt = found?.body ? await misspelling(input, snapshot, found.folder) : undefined
  // A package may use the programs that the workspace's root installs.
  const provider = found ?? (call.may === 'program' ? await runner.fallback?.(snapshot, '', call) : undefined)
  if (provider) return misspelt ?? upheld(provider.says, [provider.file])
  return whyMissing({ input, runner, snapshot, folders, lists, hasBuiltIn: builtIn === 'yields' })
}

async function packageFolders(packages: string[], runner: Runner, snapshot: Snapshot): Promise<string[] | undefined> {
  return packages.includes('*') ? allFolders(runner, snapshot) : runner.select?.(snapshot, packages)
}

async function missingPackage(input: CheckInput<CallDetail>, runner: Runner, snapshot: Snapshot): Promise<Facts> {
  const { packages = [] } = input.detail.call
  const nowhere = unsettled(`no package of this repository is called ${packages.join(' or ')}`)
  const history = await snapshot.history()
  const [folder] = (await runner.select?.(history.at(await input.writtenAt()), packages)) ?? []
  if (folder === undefined) return nowhere
  const manifest = childOf(folder, 'package.json')
  const commit = await history.whenBroken([manifest], async files => Boolean((await runner.select?.(files, packages))?.length))
  if (commit === undefined) return nowhere
  const did = `${snapshot.kind(manifest) ? 'renamed' : 'removed'} the package ${packages.join(', ')}`
  return lost(input, snapshot, { commit, evidence: [await history.cite(commit, did, manifest)], path: manifest })
}
