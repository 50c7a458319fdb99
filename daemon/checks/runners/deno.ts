import { readTaskTable } from '../../repo/manifests/task-tables.js'
import { callsOf, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

const MANIFESTS = ['deno.json', 'deno.jsonc']

export const deno: Runner = {
  id: 'deno',
  programs: ['deno'],
  noun: 'task',
  manifests: MANIFESTS,
  tasksIn: (files, folder) => readTaskTable(files, folder, MANIFESTS, 'tasks'),
  invocation: () => 'deno task',
  callsIn(_, args) {
    const parsed = parseArguments(args, '--cwd -c --config -f --filter', words => words.length === 2)
    const [first, second] = parsed.positionals
    if (first?.value !== 'task' || parsed.values('--eval', '-c', '--config').length > 0) return []
    return callsOf([second], { packages: parsed.values('-r', '--recursive', '-f', '--filter').length > 0 ? ['*'] : undefined })
  },
  async fallback(files, folder, { name }) {
    const script = (await readTaskTable(files, folder, ['package.json'], 'scripts'))?.find(name)
    return script && { ...script, says: `${script.file} defines the script ${name}` }
  },
}
