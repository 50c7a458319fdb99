import { parentOf, resolveFrom } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { firstPresent, readLines } from './data.js'
import { indentedBelow, TaskList } from './tasks.js'

export const JUSTFILES = ['justfile', 'Justfile', '.justfile', 'JUSTFILE']

/** A module's recipes are named `module::recipe`. */
export async function readJustfile(files: Files, folder: string, name?: string): Promise<TaskList | undefined> {
  const file = firstPresent(files, folder, name ? [name] : JUSTFILES)
  if (!file) return undefined
  const list = new TaskList(file)

  async function include(from: string, written: string[], prefix: string, optional: boolean): Promise<void> {
    const path = written.map(one => resolveFrom(parentOf(from), one)).find(one => one !== undefined && files.kind(one) === 'file')
    if (path === undefined && !optional) list.incomplete = `${from} loads ${written[0]}`
    if (path === undefined || list.sources.includes(path)) return
    list.sources.push(path)
    await read(path, prefix)
  }

  async function read(path: string, prefix: string): Promise<void> {
    const lines = await readLines(files, path)
    if (!lines) list.incomplete = `${path} cannot be read`
    for (const [index, line] of lines?.entries() ?? []) {
      const [, alias, aliased] = /^alias\s+([\w-]+)\s*:=\s*(\S+)/.exec(line) ?? []
      const [, imported] = /^import\??\s+['"](.+?)['"]/.exec(line) ?? []
      const [, module, location] = /^mod\??\s+([\w-]+)(?:\s+['"](.+?)['"])?\s*(?:#.*)?$/.exec(line) ?? []
      const [, recipe, needs] = /^@?([A-Za-z_][\w-]*)(?:\s[^:]*)?:(?!=)([^#]*)/.exec(line.replace(/"[^"]*"|'[^']*'/g, '""')) ?? []
      if (alias) list.add(prefix + alias, `alias of ${aliased}`, path)
      else if (imported) await include(path, [imported], prefix, line.startsWith('import?'))
      else if (module) {
        const places = ['mod.just', ...JUSTFILES].map(inner => `${location ?? module}/${inner}`)
        list.add(prefix + module, `module ${module}`, path)
        await include(path, [location ?? `${module}.just`, ...places], `${prefix}${module}::`, line.startsWith('mod?'))
      } else if (recipe) list.add(prefix + recipe, `${needs?.trim()}\n${indentedBelow(lines ?? [], index)}`, path)
    }
  }

  await read(file, '')
  return list
}
