import { direct } from '../../model/evidence.js'
import { type Facts, factsOf } from '../facts.js'
import type { CallDetail, ScriptCall } from './find.js'
import { describeManager, managerIn } from '../../repo/manifests/package-manager.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { managerSwitch, otherManagerFacts } from '../dep/manager.js'
import { needsRun } from './runners/node.js'
import type { CheckInput } from '../types.js'

/** The anchor with another task's name, and with the package manager that the repository has. */
export async function respell(
  { anchor, detail: { call } }: CheckInput<{ call: ScriptCall }>,
  files: Files,
  folder: string,
  name: string,
): Promise<string> {
  const at = anchor.lastIndexOf(call.name)
  const renamed = at < 0 ? anchor : anchor.slice(0, at) + name + anchor.slice(at + call.name.length)
  // Options differ between the managers, so a command that has any keeps its own.
  const [, written, run] = /^(npm|pnpm|yarn|bun)\s+(run\s+)?\S+$/.exec(anchor) ?? []
  if (!written) return renamed
  const names = (await managerIn(files, 'node', folder))?.names ?? []
  const manager = (names.length === 1 && names[0]) || written
  return `${manager} ${run || needsRun(manager, name) ? 'run ' : ''}${name}`
}

/** For a script that exists: what is wrong with the way it is called, if anything. */
export async function misspelling(input: CheckInput<CallDetail>, snapshot: Snapshot, folder: string): Promise<Facts | undefined> {
  const { anchor, detail, file } = input
  const { call, programs, surroundings } = detail
  if (call.runner !== 'node') return undefined
  const replacement = await respell(input, snapshot, folder, call.name)
  const correction = replacement === anchor ? undefined : { replacement, proven: true }
  if (call.lacksRun) return { ...factsOf('unworkable', direct(`npm has no command ${call.name}; a script needs "npm run"`)), correction }

  const inUse = await managerIn(snapshot, 'node', folder)
  const [actual = ''] = inUse?.names ?? []
  if (!inUse || inUse.names.includes(call.program) || inUse.names.length > 1) return undefined
  if (inUse.names.some(name => surroundings.includes(name) && surroundings.includes('or'))) return undefined
  const switched = await managerSwitch(snapshot, input, call.program, inUse)
  // Any manager can start a script, and bun is a runtime as well. So it takes a switch, or a file that otherwise knows better.
  const isSlip = programs[0] === actual && call.program !== 'bun' && file.kind !== 'skill'
  return switched?.sinceWritten || isSlip
    ? { ...(await otherManagerFacts(input, snapshot, inUse, switched)), correction }
    : factsOf('partial', direct(`the script exists, but ${describeManager(inUse)}`))
}
