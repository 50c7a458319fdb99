import { readTaskTable } from '../../repo/manifests/task-tables.js'
import { callsOf, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

export const composer: Runner = {
  id: 'composer',
  programs: ['composer'],
  noun: 'script',
  manifests: ['composer.json'],
  tasksIn: (files, folder) => readTaskTable(files, folder, ['composer.json'], 'scripts'),
  invocation: () => 'composer run',
  callsIn(_, args) {
    const parsed = parseArguments(args, '-d --working-dir --timeout')
    const [first, second] = parsed.positionals
    const folder = parsed.values('-d', '--working-dir')[0]?.value
    if (first?.value === 'run' || first?.value === 'run-script') return callsOf([second], { folder })
    // Plugins add commands, but none of them is called `test` or `lint:fix`.
    return callsOf([first], { folder, may: /:|^(test|lint|format)s?$/.test(first?.value ?? '') ? undefined : 'built-in' })
  },
}
