import { readMiseTasks } from '../../repo/manifests/mise.js'
import { callsOf, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

const isRun = (value: string | undefined): boolean => value === 'run' || value === 'r'

export const mise: Runner = {
  id: 'mise',
  programs: ['mise'],
  noun: 'task',
  manifests: ['mise.toml', '.mise.toml'],
  tasksIn: readMiseTasks,
  invocation: () => 'mise run',
  callsIn(_, args) {
    const parsed = parseArguments(args, '-C --cd -E --env -j --jobs -o --output -t --tool -s --shell', words => !isRun(words.at(-1)?.value))
    const [first, second] = parsed.positionals
    const folder = parsed.values('-C', '--cd')[0]?.value
    if (!isRun(first?.value)) return callsOf([first], { folder, may: 'built-in' })
    const further = args.filter((_word, at) => args[at - 1]?.value === ':::')
    return callsOf([second, ...further], { folder })
  },
}
