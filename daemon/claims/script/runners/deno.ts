import { readTaskTable } from '../../../repo/manifests/task-tables.js'
import { type Options, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

const MANIFESTS = ['deno.json', 'deno.jsonc']

const OPTIONS: Options = {
  switches: `-q --quiet --unstable --no-prefix --no-lock --frozen --node-modules-dir --node-modules-linker --env-file -t --tunnel`,
  valued: '-L --log-level',
  folder: '--cwd',
  manifest: '-c --config',
  packages: '-f --filter',
  everyPackage: '-r --recursive',
  noTask: '--eval --if-present',
}

export const deno: Runner = {
  id: 'deno',
  programs: ['deno'],
  noun: 'task',
  manifests: MANIFESTS,
  inherits: true,
  tasksIn: (files, folder, manifest) => readTaskTable(files, folder, manifest ? [manifest] : MANIFESTS, 'tasks'),
  invocation: () => 'deno task',
  callsIn(_, args) {
    const parsed = parseArguments(args, OPTIONS, { isComplete: words => words.length === 2 })
    const [first, second] = parsed.positionals
    // Members' names are not looked up, so a filter may pick any of them.
    return first?.value === 'task' ? parsed.calls([second], parsed.values('-f', '--filter').length > 0 ? { packages: ['*'] } : {}) : []
  },
  async fallback(files, folder, { name }) {
    const script = (await readTaskTable(files, folder, ['package.json'], 'scripts'))?.find(name)
    return script && { ...script, says: `${script.file} defines the script ${name}` }
  },
}
