import type { TaskList } from '../../../repo/manifests/tasks.js'
import type { Files } from '../../../repo/types.js'
import { cargo } from './cargo.js'
import { composer } from './composer.js'
import { deno } from './deno.js'
import { just } from './just.js'
import { make } from './make.js'
import { mise } from './mise.js'
import { node } from './node.js'
import { nox, poe, pyproject, tox } from './python.js'
import { rake } from './rake.js'
import { task } from './task.js'
import type { Runner } from './types.js'

export const RUNNERS: Runner[] = [node, make, just, task, mise, composer, deno, cargo, pyproject, poe, tox, nox, rake]

export interface DefinedCommand {
  /** As one would type it, such as `pnpm run lint`. */
  command: string
  name: string
  body: string
  file: string
}

export function tasksOf(runner: Runner, files: Files, folder: string, manifest?: string): Promise<TaskList | undefined> {
  return files.memo(`tasks:${runner.id}:${folder}:${manifest ?? ''}`, own => runner.tasksIn(own, folder, manifest))
}

/** Every script, target and task that the manifests of this folder define, in their own order. */
export async function definedCommands(files: Files, folder: string): Promise<DefinedCommand[]> {
  const commands: DefinedCommand[] = []
  for (const runner of RUNNERS) {
    const list = await tasksOf(runner, files, folder)
    if (!list) continue
    const invocation = await runner.invocation(files, folder)
    for (const [name, { body, file }] of list.tasks) commands.push({ command: `${invocation} ${name}`, name, body, file })
  }
  return commands
}
