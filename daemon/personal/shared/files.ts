import fs from 'node:fs'
import { displayPath, type Paths } from '../../../config/paths.js'
import type { Problem } from '../../model/problem.js'
import type { MemoryFile } from '../../model/source.js'
import { looseMemoryFile } from '../../sources/memory-file.js'
import { compareText } from '../../support/collections.js'
import { errorCode, messageOf } from '../../support/errors.js'
import { parseJson } from '../../support/json.js'
import { decodeText, unreadableIn } from '../../support/encoding.js'
import { MAX_FILE_BYTES } from '../../support/text.js'

export interface PersonalFile extends MemoryFile {
  absolute: string
}

/** Undefined for a missing file. Throws for one that is there but is no text of a workable size. */
export function readText(file: string, maxBytes = MAX_FILE_BYTES): string | undefined {
  const stat = fs.statSync(file, { throwIfNoEntry: false })
  if (!stat) return undefined
  if (!stat.isFile()) throw new Error('not a regular file')
  if (stat.size > maxBytes) throw new Error(`larger than ${maxBytes >> 20} MB`)
  return decodeText(fs.readFileSync(file))
}

/** For another tool's settings and lists. Those tools pass over a file that they cannot parse, so it is undefined then too. */
export function readJson(file: string): unknown {
  try {
    return parseJson(readText(file) ?? '')
  } catch {
    return undefined
  }
}

/** Undefined for a file that is missing, or that cannot be used and is added to `problems`. */
export function readPersonalFile(absolute: string, paths: Paths, problems: Problem[]): PersonalFile | undefined {
  const shown = displayPath(absolute, undefined, paths)
  try {
    const text = readText(absolute)
    if (text === undefined && fs.lstatSync(absolute, { throwIfNoEntry: false })) throw new Error('a link that leads nowhere')
    if (text === undefined) return undefined
    problems.push(...unreadableIn(shown, text))
    return { ...looseMemoryFile(shown, text), absolute }
  } catch (error) {
    problems.push({ file: shown, message: `${messageOf(error)}; left as it is` })
    return undefined
  }
}

/** Sorted; none where the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort(compareText)
  } catch {
    return []
  }
}

/** The problem of a folder that is there but cannot be listed, which `namesIn` takes for empty. */
export function listingProblems(folder: string, paths: Paths): Problem[] {
  try {
    fs.readdirSync(folder)
    return []
  } catch (error) {
    const isMissing = errorCode(error) === 'ENOENT' && !fs.lstatSync(folder, { throwIfNoEntry: false })
    return isMissing || ['ENOTDIR', 'ENAMETOOLONG'].includes(errorCode(error) ?? '')
      ? []
      : [{ file: displayPath(folder, undefined, paths), message: `not read: ${messageOf(error)}` }]
  }
}

/** Also true for one that cannot be reached, so that its audit says so. */
export function mayBeFolder(folder: string, paths: Paths): boolean {
  return isFolder(folder) || listingProblems(folder, paths).length > 0
}

export function isFolder(folder: string): boolean {
  try {
    return fs.statSync(folder).isDirectory()
  } catch {
    return false
  }
}
