import { readTaskTable } from '../../../repo/manifests/task-tables.js'
import { type Options, parseArguments, wordSet } from './arguments.js'
import type { Runner } from './types.js'

const OPTIONS: Options = {
  switches: '-v --verbose -q --quiet --locked --offline --frozen',
  valued: '-Z --color',
  folder: '-C',
  extending: '--config',
  noTask: '-V --list --explain',
}

const BUILT_INS =
  wordSet(`add bench build check clean config doc fetch fix generate-lockfile help info init install locate-project login logout
  metadata new owner package pkgid publish remove report run rustc rustdoc search test tree uninstall update vendor version yank`)
/** Cargo's own aliases, and the subcommands that come with a toolchain. */
const OVERRIDABLE = wordSet('b c d r t rm clippy fmt miri')

const isCommand = (value: string): boolean => !value.startsWith('+')

export const cargo: Runner = {
  id: 'cargo',
  programs: ['cargo'],
  noun: 'alias',
  manifests: [],
  inherits: true,
  tasksIn: (files, folder) => readTaskTable(files, folder, ['.cargo/config', '.cargo/config.toml'], 'alias'),
  invocation: () => 'cargo',
  callsIn(_, args) {
    const parsed = parseArguments(args, OPTIONS, { isComplete: words => words.some(word => isCommand(word.value)) })
    const command = parsed.positionals.find(word => isCommand(word.value))
    // Any installed `cargo-x` is a subcommand too.
    return parsed.calls([command], { may: 'built-in' })
  },
  builtIn: (_files, _folder, { name }) => (BUILT_INS.has(name) ? 'wins' : OVERRIDABLE.has(name) ? 'yields' : undefined),
}
