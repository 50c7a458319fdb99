import { readNoxSessions, readPoeTasks, readPyprojectScripts, readToxEnvironments } from '../../repo/manifests/python-tasks.js'
import { managerIn } from '../../repo/manifests/package-manager.js'
import { UV_VALUED } from '../../claims/wrappers.js'
import { callsOf, parseArguments, splitAtCommas } from './arguments.js'
import type { Runner } from './types.js'

export const pyproject: Runner = {
  id: 'pyproject',
  programs: ['uv', 'poetry', 'pdm', 'hatch', 'rye', 'pixi'],
  noun: 'script',
  manifests: ['pyproject.toml'],
  tasksIn: readPyprojectScripts,
  invocation: async (files, folder) => `${(await managerIn(files, 'python', folder))?.names[0] ?? 'uv'} run`,
  callsIn(_, args) {
    const parsed = parseArguments(args, UV_VALUED, words => words.length === 2)
    const [first, second] = parsed.positionals
    // `run` starts any program of the environment.
    return first?.value === 'run' ? callsOf([second], { folder: parsed.values('--directory', '--project')[0]?.value, may: 'built-in' }) : []
  },
}

export const poe: Runner = {
  id: 'poe',
  programs: ['poe'],
  noun: 'task',
  manifests: ['pyproject.toml'],
  tasksIn: readPoeTasks,
  invocation: () => 'poe',
  callsIn(_, args) {
    const parsed = parseArguments(args, '-C --directory --root -e --executor', () => true)
    return callsOf(parsed.positionals, { folder: parsed.values('-C', '--directory', '--root')[0]?.value })
  },
}

export const tox: Runner = {
  id: 'tox',
  programs: ['tox'],
  noun: 'environment',
  manifests: ['tox.ini', 'tox.toml'],
  tasksIn: readToxEnvironments,
  invocation: () => 'tox -e',
  callsIn(_, args) {
    const parsed = parseArguments(args, '-e -c --conf')
    const environments = parsed.values('-c', '--conf').length > 0 ? [] : parsed.values('-e').flatMap(splitAtCommas)
    // tox makes an environment for any Python version that it is asked for.
    return environments.flatMap(word =>
      callsOf([word], { may: /^(py(py)?[\d.]*|[\d.]+)t?(-|$)/.test(word.value) ? 'built-in' : undefined }),
    )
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
    const parsed = parseArguments(args, '-s -e --session --sessions -f --noxfile -p --python -k -t --tags -db')
    const sessions = parsed.values('-s', '-e', '--session', '--sessions')
    return sessions.length === 0 || parsed.values('-f', '--noxfile').length > 0 ? [] : callsOf([...sessions, ...parsed.positionals])
  },
  async fallback(files, folder, { name }) {
    const plain = name.replace(/-(pypy)?\d[\d.]*t?$/, '')
    const session = (await readNoxSessions(files, folder))?.find(plain)
    return session && { ...session, says: `${session.file} defines the session ${plain}` }
  },
}
