import type { Word } from '../../../markdown/types.js'
import { readMiseTasks } from '../../../repo/manifests/mise.js'
import { type Options, parseArguments, wordSet } from './arguments.js'
import type { Runner } from './types.js'

const OPTIONS: Options = {
  switches: `-c --continue-on-error -f --force -n --dry-run -q --quiet -r --raw -S --silent -v --verbose -y --yes --locked --no-env --no-hooks
    --deny-all --deny-env --deny-net --deny-read --deny-write --fresh-env --no-cache --no-prepare --no-deps --timings --skip-deps --skip-tools`,
  valued: '-j --jobs -o --output -s --shell -t --tool --timeout --allow-env --allow-net --allow-read --allow-write --log-level',
  folder: '-C --cd',
  manifest: '-E --env',
  noTask: '-V',
}

const BUILT_INS =
  wordSet(`activate alias b backends bin-paths bootstrap cache cfg completion config deactivate deps doctor dr e edit en env exec fmt
  gen generate github help i implode install install-into latest link list ln lock ls ls-remote mcp oci outdated p plugins prep prepare prune
  registry remove reshim rm search self-update set settings sh shell shell-alias sync t task tasks test-tool token tool tool-alias tool-stub
  trust u uninstall unset untrust unuse up upgrade use v version w watch where which x`)

/** The words before a task's name, as far as they have been written. */
const LEAD = /^(tasks?|t|((tasks?|t) )?(run|r))$/

const isLead = (words: Word[]): boolean => LEAD.test(words.map(word => word.value).join(' '))

export const mise: Runner = {
  id: 'mise',
  programs: ['mise'],
  noun: 'task',
  manifests: ['mise.toml', '.mise.toml'],
  inherits: true,
  variables: /^MISE_\w*CONFIG_(FILE|FILENAMES?|DIR)$/,
  tasksIn: readMiseTasks,
  invocation: () => 'mise run',
  callsIn(_, args) {
    const parsed = parseArguments(args, OPTIONS, { isComplete: words => !isLead(words) })
    const { positionals } = parsed
    const name = positionals.at(-1)
    if (!name || isLead(positionals)) return []
    if (positionals.length === 1) return parsed.calls([name], { bare: true, may: 'built-in' })
    const further = args.filter((_word, at) => args[at - 1]?.value === ':::')
    return ['run', 'r'].includes(positionals.at(-2)?.value ?? '') ? parsed.calls([name, ...further]) : []
  },
  builtIn: (_files, _folder, { name, bare }) => (bare && BUILT_INS.has(name) ? 'wins' : undefined),
}
