import type { Word } from './types.js'

export const UV_VALUED =
  '--with --with-editable --with-requirements --group --only-group --no-group --extra --package --project --directory --python -p --env-file --from --resolution --index -C'

/** Commands that start the command after them, with their options that take a value. */
const WRAPPERS: [words: string, valued: string][] = [
  ['sudo', '-u'],
  ['time', ''],
  ['nice', '-n'],
  ['env', '-u'],
  ['cross-env', ''],
  ['corepack', ''],
  ['xvfb-run', ''],
  ['timeout', '-k -s'],
  ['npx', '-p --package'],
  ['bunx', ''],
  ['uvx', UV_VALUED],
  ['pnpm exec', ''],
  ['bundle exec', ''],
  ['python -m', ''],
  ['python3 -m', ''],
  ...['uv', 'poetry', 'pdm', 'pipenv', 'hatch', 'rye', 'pixi'].map((tool): [string, string] => [`${tool} run`, UV_VALUED]),
]

/** Commands whose own arguments end at a `--`. */
const UP_TO_DASHES = /^(mise (exec|x)|dotenvx?( run)?|op run|doppler run|direnv exec) /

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
    at += valued.split(' ').includes(word.value) ? 2 : 1
  return words.slice(at)
}
