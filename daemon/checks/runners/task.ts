import { readTaskfile, TASKFILES } from '../../repo/manifests/taskfile.js'
import { callsOf, isNoAssignment, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

export const task: Runner = {
  id: 'task',
  programs: ['task', 'go-task'],
  isCommonWord: true,
  noun: 'task',
  manifests: TASKFILES,
  tasksIn: readTaskfile,
  invocation: () => 'task',
  callsIn(_, args) {
    const parsed = parseArguments(args, '-d --dir -t --taskfile -o --output -C --concurrency -I --interval --completion')
    if (parsed.values('-g', '--global', '--init').length > 0) return []
    return callsOf(parsed.positionals.filter(isNoAssignment), {
      folder: parsed.values('-d', '--dir')[0]?.value,
      manifest: parsed.values('-t', '--taskfile')[0]?.value,
    })
  },
}
