import { parse as parseToml, TomlError } from 'smol-toml'
import { parse as parseYaml } from 'yaml'
import { isRecord } from '../../support/collections.js'
import { messageOf } from '../../support/errors.js'
import { parseJson } from '../../support/json.js'
import { extensionOf, parentOf, resolveFrom } from '../../support/repo-path.js'
import { isForeign } from '../role.js'
import type { Files } from '../types.js'

const MAX_LINE = 2000

export type Data = Record<string, unknown>

/** JSON, YAML or TOML, told apart by the file's name. Throws an error that names the cause. */
export function parseData(path: string, text: string): Data {
  const data = parseByExtension(extensionOf(path), text) ?? {}
  if (!isRecord(data)) throw new Error('expected keys and values at the top level')
  return data
}

function parseByExtension(extension: string, text: string): unknown {
  if (extension.startsWith('json')) return parseJson(text)
  const isYaml = extension === 'yml' || extension === 'yaml'
  try {
    return isYaml ? parseYaml(text, { merge: true, uniqueKeys: false, logLevel: 'error' }) : parseToml(text)
  } catch (error) {
    const cause = messageOf(error).replace(/^Invalid TOML document: |:$/g, '')
    throw new Error(`invalid ${isYaml ? 'YAML' : 'TOML'}${error instanceof TomlError ? ` at line ${error.line}` : ''}: ${cause}`)
  }
}

/** Undefined for a missing file, and for a broken one, which is reported. */
export function readData(files: Files, path: string): Promise<Data | undefined> {
  return files.memo(`data:${path}`, async own => {
    const text = await readText(own, path)
    try {
      return text === undefined ? undefined : parseData(path, text)
    } catch (error) {
      if (!isForeign(path)) own.report({ file: path, message: messageOf(error), skipped: true })
      return undefined
    }
  })
}

/** Follows a link. A file that is there but cannot be read is reported. */
export async function readText(files: Files, path: string): Promise<string | undefined> {
  const target = files.kind(path) === 'link' ? resolveFrom(parentOf(path), (await files.read(path)) ?? '') : path
  if (target === undefined || files.kind(target) !== 'file') return undefined
  const text = await files.read(target)
  if (text === undefined) files.report({ file: target, message: 'cannot be read: it is binary, over 2 MB or not permitted', skipped: true })
  return text
}

/** For formats that are read line by line. Nobody writes a longer line, and patterns would take too long on one. */
export async function readLines(files: Files, path: string): Promise<string[] | undefined> {
  return (await readText(files, path))?.split(/\r\n|\r|\n/).map(line => line.slice(0, MAX_LINE))
}

/** The first of `names` that is a file in the folder. */
export function firstPresent(files: Files, folder: string, names: string[]): string | undefined {
  return names
    .flatMap(name => (name.startsWith('/') ? [] : (resolveFrom(folder, name) ?? [])))
    .find(path => files.kind(path) === 'file' || files.kind(path) === 'link')
}
