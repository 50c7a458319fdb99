import { readData } from '../../../repo/manifests/data.js'
import { readComposerScripts } from '../../../repo/manifests/task-tables.js'
import { entriesAt } from '../../../support/fields.js'
import { childOf } from '../../../support/repo-path.js'
import { type Options, parseArguments, wordSet } from './arguments.js'
import type { Runner } from './types.js'

const OPTIONS: Options = {
  switches: '-q --quiet -v --verbose -n --no-interaction --ansi --profile --no-plugins --no-scripts --no-cache --dev',
  valued: '--timeout',
  folder: '-d --working-dir',
  noTask: '-l --list -V',
}

const RUN = wordSet('run run-script')
const BUILT_INS =
  wordSet(`about archive audit browse bump cc check-platform-reqs clear-cache clearcache completion config create-project depends
  diagnose dump-autoload dumpautoload exec fund global help home i info init install licenses list outdated prohibits r reinstall remove repo
  repository require rm search self-update selfupdate show status suggests u uninstall update upgrade validate why why-not`)
/** Plugins whose commands do not start with a part of their own name. */
const PLUGIN_OF_NAMESPACE: Record<string, string> = { recipes: 'symfony/flex' }

export const composer: Runner = {
  id: 'composer',
  programs: ['composer'],
  noun: 'script',
  manifests: ['composer.json'],
  variables: /^COMPOSER$/,
  tasksIn: readComposerScripts,
  invocation: () => 'composer run',
  callsIn(_, args) {
    const parsed = parseArguments(args, OPTIONS, { isComplete: words => !RUN.has(words.at(-1)?.value ?? ''), readsOn: true })
    const [first, second] = parsed.positionals
    const name = first?.value ?? ''
    if (RUN.has(name)) return parsed.calls([second])
    // Plugins add commands, but none of them is called `test` or `lint:fix`.
    return parsed.calls([first], { bare: true, may: /:|^(test|lint|format)s?$/.test(name) ? undefined : 'built-in' })
  },
  async builtIn(files, folder, { name, bare }) {
    if (bare && BUILT_INS.has(name)) return 'wins'
    const namespace = /^([^:]+):/.exec(name)?.[1]
    if (!bare || !namespace) return undefined
    const plugins = entriesAt(await readData(files, childOf(folder, 'composer.json')), 'config', 'allow-plugins')
    const isOwner = ([plugin]: [string, unknown]): boolean =>
      plugin === PLUGIN_OF_NAMESPACE[namespace] || plugin.split('/').includes(namespace)
    return plugins.some(isOwner) ? 'yields' : undefined
  },
  // Each part of a command's name may be cut short, as long as only one command fits.
  async fallback(files, folder, { name, bare, may }) {
    const parts = name.split(':')
    const fits = (full: string[]): boolean => full.length === parts.length && parts.every((part, at) => full[at]?.startsWith(part))
    const scripts = bare && !may && name ? [...((await readComposerScripts(files, folder))?.tasks ?? [])] : []
    const [only, ...others] = scripts.filter(([full]) => fits(full.split(':')))
    return only && others.length === 0 ? { ...only[1], says: `it is short for the script ${only[0]} in ${only[1].file}` } : undefined
  },
}
