import type { Word } from './types.js'

export const UV_VALUED = `-w --with --with-editable --with-requirements --group --only-group --no-group --extra --no-extra --python -p --env-file
  --from --resolution --prerelease --index --default-index --index-url --extra-index-url --index-strategy -f --find-links -C --config-setting
  --config-file --cache-dir --color --link-mode --exclude-newer --python-platform -P --upgrade-package --reinstall-package --refresh-package`
export const UV_SWITCHES = `-q --quiet -v --verbose --frozen --locked --no-sync --offline --isolated --active --exact --dev --no-dev --only-dev
  --all-extras --all-groups --all-packages --no-default-groups --no-editable --no-env-file -n --no-cache --refresh --reinstall -U --upgrade
  --no-sources --no-progress --no-config --native-tls --managed-python --preview`

/** Commands that start the command after them, with those of their options that leave it in the same folder. */
const WRAPPERS: [words: string, valued: string, switches?: string][] = [
  ['sudo', '-u -g', '-E -H -n --preserve-env'],
  ['time', '-f -o', '-p -v -l'],
  ['nice', '-n'],
  ['env', '-u', '-i'],
  ['cross-env', ''],
  ['corepack', ''],
  ['xvfb-run', '-s -n --server-args', '-a --auto-servernum'],
  ['timeout', '-k -s --kill-after --signal', '--foreground --preserve-status'],
  ['npx', '-p --package', '-y --yes --no --no-install'],
  ['bunx', '', '--bun'],
  ['uvx', UV_VALUED, UV_SWITCHES],
  ['uv run', UV_VALUED, `${UV_SWITCHES} -m --no-project`],
  ['pnpm exec', ''],
  ['bundle exec', ''],
  ['python -m', '', '-m'],
  ['python3 -m', '', '-m'],
  ['pixi run', '-e --environment', '--frozen --locked'],
  ...['poetry', 'pdm', 'pipenv', 'hatch', 'rye'].map((tool): [string, string, string] => [`${tool} run`, '', '-q -v']),
]

/** Commands whose own arguments end at a `--`. */
const UP_TO_DASHES = /^(mise (exec|x)|dotenvx?( run)?|op run|doppler run|direnv exec) /
/** Their options that only pick the variables to set. */
const PICKS_VARIABLES = '-e -f -c -v -o -p --env-file --config --project --overload --override --no-masking'

/** The command itself, then each one that it wraps: `uv run tox -e lint` is also `tox -e lint`. */
export function layersOf(words: Word[]): Word[][] {
  const layers: Word[][] = []
  for (let layer: Word[] | undefined = words; layer?.length && layers.length < 5; layer = unwrap(layer)) layers.push(layer)
  return layers
}

function unwrap(words: Word[]): Word[] | undefined {
  const line = words.map(word => word.value).join(' ')
  const dashes = words.findIndex(word => word.value === '--')
  if (dashes > 0 && UP_TO_DASHES.test(line)) return words.slice(dashes + 1)
  const [name, valued = ''] = WRAPPERS.find(([start]) => line.startsWith(`${start} `)) ?? []
  // A wrapper that changes the folder would make the inner command look like one of this folder.
  if (!name || / --(directory|project|package)\b/.test(line)) return undefined
  let at = name.split(' ').length
  for (let word = words[at]; word && /^-|^\w+=|^\d+[smh]?$/.test(word.value); word = words[at])
    at += valued.split(/\s+/).includes(word.value) ? 2 : 1
  return words.slice(at)
}

/** Of the words before a wrapped command: an option that may start it in another folder, or take its name as a value. */
export function unknownOptionIn(wrapping: Word[]): string | undefined {
  const values = wrapping.map(word => word.value)
  let known: string[] = []
  for (const [at, value] of values.entries()) {
    const [, valued, switches = ''] = WRAPPERS.find(([start]) => `${values.slice(at, at + 2).join(' ')} `.startsWith(`${start} `)) ?? []
    if (valued !== undefined) known = `${valued} ${switches}`.split(/\s+/)
    if (UP_TO_DASHES.test(`${values.slice(at, at + 2).join(' ')} `)) known = PICKS_VARIABLES.split(' ')
    const option = /^--?[^=-][^=]*/.exec(value)?.[0]
    if (option && !known.includes(option)) return option
  }
  return undefined
}
