import type { WrittenCall } from '../../claims/extract/script.js'
import type { Word } from '../../claims/types.js'
import { managerIn } from '../../repo/manifests/package-manager.js'
import { installedProgram, selectPackages } from '../../repo/manifests/package-json.js'
import { readTaskTable } from '../../repo/manifests/task-tables.js'
import { childOf } from '../../support/repo-path.js'
import { callsOf, parseArguments, wordSet } from './arguments.js'
import type { Runner } from './types.js'

const SHARED =
  'add audit bin cache config create exec help i info init install link list login logout ls outdated pack publish remove rm unlink update upgrade version why'

const BUILT_INS: Record<string, Set<string>> = {
  npm: wordSet(`${SHARED} access adduser approve-scripts bugs c ci cit clean-install completion ddp dedupe deprecate diff dist-tag dist-tags docs doctor edit explain
    explore find find-dupes fund get help-search home hook in install-ci-test install-test it la ll ln org owner ping pkg prefix profile prune query r rb rebuild
    repo root s sbom se search set show shrinkwrap stage star stars team token trust un uninstall unpublish unstar up v view whoami x`),
  pnpm: wordSet(`${SHARED} access adduser approve-builds bugs c cat-file cat-index ci dedupe deploy deprecate dist-tag dlx docs doctor env fetch find-hash get
    ignored-builds import install-test it la licenses ll ln m multi owner patch patch-commit patch-remove peers ping pkg prefix profile prune rb rebuild recursive repo
    root runtime sbom search self-update server set setup show store team token un uninstall unpublish up v view whoami with`),
  yarn: wordSet(`${SHARED} autoclean check constraints dedupe dlx explain generate-lock-entry global import licenses node npm owner patch patch-commit plugin
    policies rebuild search set stage tag team unplug up upgrade-interactive versions workspaces`),
  bun: wordSet(`${SHARED} a build c ci completions discord feedback patch patch-commit pm repl test x`),
}

const NPM_SHORTHANDS = wordSet('test t tst start stop restart')
const VALUED =
  '--filter -F --filter-prod --workspace -C --dir --prefix --cwd --loglevel --reporter --workspace-concurrency --env-file --preload --config --registry'
const RUN = wordSet('run run-script')

function callsIn(program: string, args: Word[]): WrittenCall[] {
  if (program === 'yarn' && args[0]?.value === 'workspace') {
    return callsIn(program, args.slice(2)).map(({ word, traits }) => ({ word, traits: { ...traits, packages: [args[1]?.value ?? ''] } }))
  }
  // npm reads its own options wherever they stand; the others hand all that follows the name to the script.
  const isNpm = program === 'npm'
  const parsed = parseArguments(args, isNpm ? `${VALUED} -w` : VALUED, words => !isNpm && !RUN.has(words.at(-1)?.value ?? ''))
  const has = (...names: string[]): boolean => parsed.values(...names).length > 0
  const [first, second] = parsed.positionals
  const explicit = RUN.has(first?.value ?? '')
  const word = explicit ? second : first
  if (!word || has('-g', '--global', '-e', '--eval', '-p', '--print', '--if-present') || (!explicit && BUILT_INS[program]?.has(word.value)))
    return []
  if (program === 'bun' && /\/|\.\w+$/.test(word.value)) return []

  const filters = parsed.values('--filter', '-F', '--filter-prod', '--workspace', ...(isNpm ? ['-w'] : [])).map(filter => filter.value)
  const isShorthand = NPM_SHORTHANDS.has(word.value)
  return callsOf([!explicit && /^(t|tst)$/.test(word.value) ? { ...word, value: 'test' } : word], {
    folder: parsed.values('-C', '--dir', '--prefix', '--cwd')[0]?.value,
    packages: filters.length > 0 ? filters : has('-r', '--recursive', '--workspaces', '-ws', '--ws', '--parallel') ? ['*'] : undefined,
    may: isNpm || isShorthand || (explicit && program === 'pnpm') ? undefined : 'program',
    lacksRun: (isNpm && !explicit && !isShorthand) || undefined,
  })
}

export const node: Runner = {
  id: 'node',
  programs: Object.keys(BUILT_INS),
  noun: 'script',
  manifests: ['package.json'],
  callsIn,
  tasksIn: (files, folder) => readTaskTable(files, folder, ['package.json'], 'scripts'),
  invocation: async (files, folder) => `${(await managerIn(files, 'node', folder))?.names[0] ?? 'npm'} run`,
  select: selectPackages,
  async fallback(files, folder, { name, may }) {
    const server = childOf(folder, 'server.js')
    if (name === 'start' && files.kind(server)) return { file: server, body: '', says: `without a start script, ${server} is run` }
    const program = may === 'program' ? await installedProgram(files, folder, name) : undefined
    return program && { file: program.file, body: '', says: `${program.file} installs ${program.from}` }
  },
}

/** Whether `manager name` would run a built-in rather than the script. */
export function needsRun(manager: string, name: string): boolean {
  return manager === 'npm' ? !NPM_SHORTHANDS.has(name) : Boolean(BUILT_INS[manager]?.has(name))
}
