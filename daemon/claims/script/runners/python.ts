import {
  POE_FILES,
  readNoxSessions,
  readPoeTasks,
  readPyprojectScripts,
  readToxEnvironments,
} from '../../../repo/manifests/python-tasks.js'
import { managerIn } from '../../../repo/manifests/package-manager.js'
import { UV_SWITCHES, UV_VALUED } from '../../../markdown/wrappers.js'
import { type Options, parseArguments, splitAtCommas } from './arguments.js'
import type { Runner } from './types.js'

const LOUDNESS = '-q --quiet -v --verbose'

const PROJECT_TOOLS: Record<string, Options> = {
  uv: {
    switches: UV_SWITCHES,
    valued: UV_VALUED,
    folder: '--directory --project',
    extending: '-w --with --with-editable --with-requirements --package',
    noTask: '-m --module -s --script --gui-script --no-project',
  },
  poetry: { switches: `${LOUDNESS} -n --no-interaction --ansi --no-plugins --no-cache`, folder: '-C --directory -P --project' },
  pdm: {
    switches: `${LOUDNESS} -s --site-packages --recreate -n --non-interactive -I --ignore-python`,
    valued: '--venv -k --skip -c --config',
    folder: '-p --project',
    noTask: '-l --list -j --json -g --global',
  },
  hatch: { switches: `${LOUDNESS} --color --interactive`, valued: '--data-dir --cache-dir --config', extending: '-e --env -p --project' },
  rye: { manifest: '--pyproject', noTask: '-l --list' },
  pixi: {
    switches: `${LOUDNESS} --frozen --locked --as-is --no-install --clean-env --skip-deps -n --dry-run --no-progress`,
    valued: '-e --environment --color',
    extending: '-m --manifest-path',
  },
}

const POE: Options = {
  switches: `${LOUDNESS} -d --dry-run --ansi`,
  valued: '-e --executor -X --executor-opt',
  folder: '-C --directory --root',
}

const TOX: Options = {
  switches: `${LOUDNESS} -r --recreate -n --notest -b --pkg-only --skip-pkg-install --develop --no-recreate-pkg --no-recreate-provision
    --no-provision --list-dependencies -o --parallel-live --parallel-no-spinner --fail-fast --sitepackages --alwayscopy --pre
    -i --no-capture --sdistonly --skip-env-install`,
  optional: '-p --parallel -s --skip-missing-interpreters',
  valued: `-e --workdir --root --runner --colored --stderr-color --result-json --hashseed --installpkg --skip-env --exit-and-dump-after
    --force-dep`,
  lists: '-m -f -k --discover',
  manifest: '-c --conf',
  extending: '-x --override',
  noTask: '-l --listenvs -a --listenvs-all',
}

const PYTHON_FACTOR = /^((py|pypy|cpython)[\d.]*|[\d.]+)t?$/

const NOX: Options = {
  switches: `-v --verbose -r -R -N --reuse-existing-virtualenvs --no-venv --no-install --install-only -x --stop-on-first-error -ts
    --add-timestamp --error-on-missing-interpreters --error-on-external-run --non-interactive --nocolor --forcecolor --force-color`,
  valued:
    '-k --keywords -db --default-venv-backend -fb --force-venv-backend --reuse-venv --envdir --report --download-python --script-mode',
  lists: '-s -e --session --sessions -p --python --pythons -t --tags --extra-python --extra-pythons -P --force-python --force-pythons',
  manifest: '-f --noxfile',
  noTask: '-l --list --list-sessions --json',
}

export const pyproject: Runner = {
  id: 'pyproject',
  programs: Object.keys(PROJECT_TOOLS),
  noun: 'script',
  manifests: ['pixi.toml', 'hatch.toml', 'pyproject.toml'],
  tasksIn: readPyprojectScripts,
  invocation: async (files, folder) => `${(await managerIn(files, 'python', folder))?.names[0] ?? 'uv'} run`,
  callsIn(program, args) {
    const parsed = parseArguments(args, PROJECT_TOOLS[program] ?? {}, { isComplete: words => words.length === 2 })
    const [first, second] = parsed.positionals
    // `run` starts any program of the environment.
    return first?.value === 'run' ? parsed.calls([second], { may: 'built-in' }) : []
  },
}

export const poe: Runner = {
  id: 'poe',
  programs: ['poe'],
  noun: 'task',
  manifests: POE_FILES.toReversed(),
  tasksIn: readPoeTasks,
  invocation: () => 'poe',
  callsIn(_, args) {
    const parsed = parseArguments(args, POE, { isComplete: () => true })
    // Poe's own commands start with an underscore, and no task with such a name can be called.
    return parsed.calls(parsed.positionals.filter(word => !word.value.startsWith('_')))
  },
}

export const tox: Runner = {
  id: 'tox',
  programs: ['tox'],
  noun: 'environment',
  manifests: ['tox.ini', 'tox.toml'],
  variables: /^TOX_(CONFIG_FILE|OVERRIDE)$/,
  tasksIn: readToxEnvironments,
  invocation: () => 'tox -e',
  callsIn(_, args) {
    const parsed = parseArguments(args, TOX)
    const environments = parsed.values('-e').flatMap(splitAtCommas)
    // tox makes an environment for any Python version that it is asked for.
    return environments.flatMap(word =>
      parsed.calls([word], { may: PYTHON_FACTOR.test(word.value.split('-')[0] ?? '') ? 'built-in' : undefined }),
    )
  },
  // The parts of known names may be combined freely.
  async fallback(files, folder, { name, manifest }) {
    const list = name.includes('-') ? await readToxEnvironments(files, folder, manifest) : undefined
    const known = new Set([...(list?.tasks.keys() ?? [])].flatMap(one => one.split('-')))
    const isCombination = name.split('-').every(factor => known.has(factor) || PYTHON_FACTOR.test(factor))
    return list && isCombination ? { file: list.file, body: '', says: `${list.file} has each factor of ${name}` } : undefined
  },
}

export const nox: Runner = {
  id: 'nox',
  programs: ['nox'],
  noun: 'session',
  manifests: ['noxfile.py'],
  tasksIn: readNoxSessions,
  invocation: () => 'nox -s',
  callsIn(_, args) {
    const parsed = parseArguments(args, NOX)
    return parsed.calls(parsed.values('-s', '-e', '--session', '--sessions'))
  },
  async fallback(files, folder, { name, manifest }) {
    const plain = name.replace(/-(pypy)?\d[\d.]*t?$/, '')
    const session = (await readNoxSessions(files, folder, manifest))?.find(plain)
    return session && { ...session, says: `${session.file} defines the session ${plain}` }
  },
}
