import { entriesAt, fieldAt, stringsOf, textAt } from '../../support/fields.js'
import { childOf } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { firstPresent, readData, readLines } from './data.js'
import { indentedBelow, TaskList } from './tasks.js'

const SCRIPT_TABLES = [
  'project.scripts',
  'project.gui-scripts',
  'tool.poetry.scripts',
  'tool.pdm.scripts',
  'tool.rye.scripts',
  'tool.pixi.tasks',
]

/** Entry points, and the scripts of Poetry, PDM, Rye, Pixi and Hatch. */
export async function readPyprojectScripts(files: Files, folder: string): Promise<TaskList | undefined> {
  const file = childOf(folder, 'pyproject.toml')
  const data = await readData(files, file)
  if (!data) return undefined
  const list = new TaskList(file)
  for (const [name, body] of SCRIPT_TABLES.flatMap(table => entriesAt(data, ...table.split('.')))) list.add(name, body)
  const hatchFile = childOf(folder, 'hatch.toml')
  const environments = [...entriesAt(data, 'tool', 'hatch', 'envs'), ...entriesAt(await readData(files, hatchFile), 'envs')]
  for (const [environment, settings] of environments) {
    for (const [name, body] of entriesAt(settings, 'scripts')) list.add(environment === 'default' ? name : `${environment}:${name}`, body)
  }
  list.sources.push(hatchFile)
  return list
}

export async function readPoeTasks(files: Files, folder: string): Promise<TaskList | undefined> {
  const file = childOf(folder, 'pyproject.toml')
  const poe = fieldAt(await readData(files, file), 'tool', 'poe')
  if (!poe) return undefined
  const list = new TaskList(file)
  for (const [name, task] of entriesAt(poe, 'tasks')) list.add(name, fieldAt(task, 'cmd') ?? task)
  if (['include', 'include_script', 'groups'].some(key => fieldAt(poe, key))) list.incomplete = `${file} includes further tasks`
  return list
}

export async function readToxEnvironments(files: Files, folder: string): Promise<TaskList | undefined> {
  const file = firstPresent(files, folder, ['tox.ini', 'tox.toml', 'pyproject.toml'])
  if (!file) return undefined
  const list = new TaskList(file)
  const data = file.endsWith('.ini') ? undefined : await readData(files, file)
  const config = file.endsWith('tox.toml') ? data : fieldAt(data, 'tool', 'tox')
  const ini = file.endsWith('.ini') ? (await readLines(files, file))?.join('\n') : textAt(config, 'legacy_tox_ini')
  if (!config && ini === undefined) return undefined
  for (const name of stringsOf(fieldAt(config, 'env_list'))) list.add(name, '')
  for (const [name, environment] of entriesAt(config, 'env')) list.add(name, fieldAt(environment, 'commands'))
  for (const section of ini?.split(/^(?=\[)/m) ?? []) {
    const [, names, body] = /^\[testenv:(.+)\]([^]*)/.exec(section) ?? []
    const listed = /^env_?list\s*=(.*(?:\r?\n[ \t]+.*)*)/m.exec(section)?.[1]
    for (const name of (names ?? listed ?? '').replace(/#.*/g, '').match(/(?:[^\s,{]|\{[^{}]*\})+/g) ?? []) {
      for (const one of expandBraces(name)) list.add(one, body ?? '')
    }
    if (/^[ \t]+[\w!{},.-]+: /m.test(section)) list.incomplete = `${file} builds environments from factors`
  }
  return list
}

function expandBraces(name: string, budget = 500): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^}]*)\}(.*)$/s.exec(name) ?? []
  if (choices === undefined) return [name]
  const all = choices.split(',')
  if (all.length > budget) return [`${before}*`]
  return all.flatMap(choice => expandBraces(`${before}${choice.trim()}${after}`, budget / all.length))
}

export async function readNoxSessions(files: Files, folder: string): Promise<TaskList | undefined> {
  const list = new TaskList(childOf(folder, 'noxfile.py'))
  const lines = await readLines(files, list.file)
  if (!lines) return undefined
  let decorators = ''
  for (const [index, line] of lines.entries()) {
    const name = /^def (\w+)/.exec(line)?.[1]
    if (name && /@(\w+\.)?session\b/.test(decorators))
      list.add(/\bname=['"](.+?)['"]/.exec(decorators)?.[1] ?? name, indentedBelow(lines, index))
    if (/^\s+@(\w+\.)?session\b|^from (?!nox|__future__)\S+ import \*/.test(line))
      list.incomplete = `${list.file} makes sessions when it runs`
    decorators = name ? '' : decorators || line.startsWith('@') ? decorators + line : ''
  }
  return list
}
