import { entriesAt, fieldAt, stringsOf } from '../../support/fields.js'
import { childOf, resolveFrom } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { readData, readText } from './data.js'
import { TaskList } from './tasks.js'

const MISE_CONFIGS = ['mise.toml', '.mise.toml', 'mise/config.toml', '.mise/config.toml', '.config/mise.toml', '.config/mise/config.toml']

const TASK_FOLDERS = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks']

export async function readMiseTasks(files: Files, folder: string): Promise<TaskList | undefined> {
  const present = (names: string[]): string[] => names.map(name => childOf(folder, name)).filter(path => files.kind(path))
  const configs = present(MISE_CONFIGS)
  const includes = present(TASK_FOLDERS)
  const file = configs[0] ?? includes[0]
  if (!file) return undefined
  const list = new TaskList(file)

  function addAll(tasks: [string, unknown][], path: string): void {
    for (const [name, task] of tasks) {
      for (const one of [name, ...stringsOf(fieldAt(task, 'alias'))]) list.add(one, fieldAt(task, 'run') ?? task, path)
    }
  }

  for (const config of configs) {
    const data = await readData(files, config)
    if (!data) list.incomplete = `${config} cannot be read`
    addAll(entriesAt(data, 'tasks'), config)
    for (const written of stringsOf(fieldAt(data, 'task_config', 'includes'))) {
      const path = resolveFrom(folder, written)
      if (path && files.kind(path)) includes.push(path)
      else list.incomplete = `${config} includes ${written}`
    }
  }
  for (const include of new Set(includes)) {
    for (const path of files.kind(include) === 'dir' ? files.filesUnder(include) : [include]) {
      if (path.endsWith('.toml')) addAll(entriesAt(await readData(files, path)), path)
      else await addScript(list, path.slice(include.length + 1), path, files)
    }
  }
  list.sources.push(...configs, ...includes)
  return list
}

async function addScript(list: TaskList, relative: string, path: string, files: Files): Promise<void> {
  const body = (await readText(files, path)) ?? ''
  const name = relative.replaceAll('/', ':')
  const aliases = /^(?:#|\/\/) ?\[?MISE\]? alias(?:es)? ?=(.*)/im.exec(body)?.[1]?.match(/[\w:-]+/g) ?? []
  for (const one of new Set([name, name.replace(/\.\w+$/, '').replace(/:_default$/, ''), ...aliases])) list.add(one, body, path)
}
