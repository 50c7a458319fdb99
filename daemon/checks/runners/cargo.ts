import { readTaskTable } from '../../repo/manifests/task-tables.js'
import { callsOf, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

export const cargo: Runner = {
  id: 'cargo',
  programs: ['cargo'],
  noun: 'alias',
  manifests: [],
  tasksIn: (files, folder) => readTaskTable(files, folder, ['.cargo/config.toml', '.cargo/config'], 'alias'),
  invocation: () => 'cargo',
  // Any installed `cargo-x` is a subcommand too.
  callsIn: (_, args) =>
    callsOf([parseArguments(args, '-Z --config --color -C').positionals.find(word => !word.value.startsWith('+'))], { may: 'built-in' }),
}
