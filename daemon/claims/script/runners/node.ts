import type { ScriptCall, WrittenCall } from '../find.js'
import type { Word } from '../../../markdown/types.js'
import { managerIn } from '../../../repo/manifests/package-manager.js'
import { installedProgram, packageNames, selectPackages } from '../../../repo/manifests/package-json.js'
import { runtimeVersions } from '../../../repo/manifests/runtimes.js'
import { readTaskTable } from '../../../repo/manifests/task-tables.js'
import type { TaskList } from '../../../repo/manifests/tasks.js'
import type { Files } from '../../../repo/types.js'
import { childOf, foldersUpFrom } from '../../../support/repo-path.js'
import { compareToLowest } from '../../dep/ranges.js'
import { parseArguments, wordSet } from './arguments.js'
import { MANAGERS } from './node-managers.js'
import type { Fallback, Runner } from './types.js'

const NPM_SHORTHANDS = wordSet('test t tst start stop restart')
const RUN = wordSet('run run-script')

function callsIn(program: string, args: Word[]): WrittenCall[] {
  const { options = {}, builtIns } = MANAGERS[program] ?? {}
  const isNpm = program === 'npm'
  const leadOf = ([first]: Word[]): number => (program === 'yarn' && first?.value === 'workspace' ? 2 : 0)
  const isComplete = (words: Word[]): boolean => words.length > leadOf(words) && !RUN.has(words.at(-1)?.value ?? '')
  // npm reads its own options wherever they stand; the others hand all that follows the name to the script.
  const parsed = parseArguments(args, options, { isComplete, readsOn: isNpm })
  const lead = leadOf(parsed.positionals)
  const [first, second] = parsed.positionals.slice(lead)
  const bare = !RUN.has(first?.value ?? '')
  const word = bare ? first : second
  if (!word || (bare && builtIns?.has(word.value)) || (program === 'bun' && /\/|\.\w+$/.test(word.value))) return []

  const isShorthand = NPM_SHORTHANDS.has(word.value)
  return parsed.calls([bare && /^(t|tst)$/.test(word.value) ? { ...word, value: 'test' } : word], {
    ...(lead > 0 && { packages: [parsed.positionals[1]?.value ?? ''] }),
    bare: bare || undefined,
    may: isNpm || isShorthand || (!bare && program === 'pnpm') ? undefined : 'program',
    lacksRun: (isNpm && bare && !isShorthand) || undefined,
  })
}

function scriptsIn(files: Files, folder: string): Promise<TaskList | undefined> {
  return readTaskTable(files, folder, ['package.json'], 'scripts')
}

export const node: Runner = {
  id: 'node',
  programs: Object.keys(MANAGERS),
  noun: 'script',
  manifests: ['package.json'],
  variables: /^p?npm_config_(prefix|dir|workspaces?|filter|if_present)$/i,
  callsIn,
  tasksIn: scriptsIn,
  invocation: async (files, folder) => `${(await managerIn(files, 'node', folder))?.names[0] ?? 'npm'} run`,
  select: selectPackages,
  async builtIn(files, folder, { program, name, bare }) {
    const { since = '', added, existing } = MANAGERS[program]?.yielding ?? {}
    if (!bare || !(added?.has(name) || existing?.has(name))) return undefined
    const pin = (await runtimeVersions(files, program, folder)).find(({ role }) => role === 'pin')
    if (!pin || compareToLowest(since, pin.range) <= 0) return 'yields'
    return existing?.has(name) ? 'wins' : undefined
  },
  async fallback(files, folder, call) {
    const other = (await defaultScript(files, folder, call)) ?? (await sharedScript(files, folder, call))
    const program = !other && call.may === 'program' ? await installedProgram(files, folder, call.name) : undefined
    return program ? { file: program.file, body: '', says: `${program.file} installs ${program.from}` } : other
  },
}

async function defaultScript(files: Files, folder: string, { program, name }: ScriptCall): Promise<Fallback | undefined> {
  if (!MANAGERS[program]?.defaults.has(name)) return undefined
  const start = name === 'restart' ? (await scriptsIn(files, folder))?.find('start') : undefined
  if (start) return { file: start.file, body: '', says: `without a restart script, the start script of ${start.file} is run` }
  const server = childOf(folder, 'server.js')
  return files.kind(server) ? { file: server, body: '', says: `without a start script, ${server} is run` } : undefined
}

/** From version 2 on, Yarn runs a script with a colon in its name from any workspace, if only one defines it. */
async function sharedScript(files: Files, folder: string, { program, name }: ScriptCall): Promise<Fallback | undefined> {
  if (program !== 'yarn' || !name.includes(':') || !foldersUpFrom(folder).some(one => files.kind(childOf(one, '.yarnrc.yml'))))
    return undefined
  const lists = await Promise.all((await packageNames(files)).map(([home]) => scriptsIn(files, home)))
  const [only, ...others] = lists.flatMap(list => list?.tasks.get(name) ?? [])
  return only && others.length === 0 ? { ...only, says: `${only.file} defines the script ${name} for all workspaces` } : undefined
}

/** Whether `manager name` would run a built-in rather than the script, in some version. */
export function needsRun(manager: string, name: string): boolean {
  const { builtIns, yielding } = MANAGERS[manager] ?? {}
  return manager === 'npm' ? !NPM_SHORTHANDS.has(name) : Boolean(builtIns?.has(name) || yielding?.existing?.has(name))
}
