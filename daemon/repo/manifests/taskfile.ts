import { entriesAt, fieldAt, stringsOf, textAt } from '../../support/fields.js'
import { parentOf, resolveFrom } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { firstPresent, readData } from './data.js'
import { TaskList } from './tasks.js'

export const TASKFILES = ['Taskfile', 'taskfile', 'Taskfile.dist', 'taskfile.dist'].flatMap(name => [`${name}.yml`, `${name}.yaml`])

const MAX_INCLUDES = 200
const MAX_PREFIXES = 8

export async function readTaskfile(files: Files, folder: string, name?: string): Promise<TaskList | undefined> {
  const file = firstPresent(files, folder, name ? [name] : TASKFILES)
  if (!file) return undefined
  const list = new TaskList(file)

  async function read(path: string, prefixes: string[], chain: string[]): Promise<void> {
    const data = await readData(files, path)
    if (!data) list.incomplete = `${path} cannot be read`
    for (const [task, definition] of entriesAt(data, 'tasks')) {
      const body = fieldAt(definition, 'cmds') ?? fieldAt(definition, 'cmd') ?? definition
      const names = prefixes.flatMap(prefix => [task, ...stringsOf(fieldAt(definition, 'aliases'))].map(one => prefix + one))
      if (task === 'default') names.push(...prefixes.filter(Boolean).map(prefix => prefix.slice(0, -1)))
      for (const one of names) list.add(one, body, path)
    }
    for (const [namespace, entry] of entriesAt(data, 'includes')) {
      const target = resolveFrom(parentOf(path), textAt(entry) ?? textAt(entry, 'taskfile') ?? '')
      const next = target === undefined || files.kind(target) === 'file' ? target : firstPresent(files, target, TASKFILES)
      if (next === undefined || chain.includes(next) || list.sources.length > MAX_INCLUDES) {
        list.incomplete = `${path} includes ${namespace} from elsewhere`
        continue
      }
      const names = fieldAt(entry, 'flatten') ? [''] : [namespace, ...stringsOf(fieldAt(entry, 'aliases'))].map(one => `${one}:`)
      list.sources.push(next)
      await read(next, prefixes.flatMap(prefix => names.map(one => prefix + one)).slice(0, MAX_PREFIXES), [...chain, next])
    }
  }

  await read(file, [''], [file])
  return list
}
