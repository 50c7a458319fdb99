import path from 'node:path'
import { displayPath, expandHome, type Paths } from '../../../config/paths.js'
import type { Quote } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import type { Snapshot } from '../../repo/types.js'
import { messageOf } from '../../support/errors.js'
import { oneLine } from '../../support/text.js'

/** All that an agent may name: the work tree, its memory files, and the long-term memory that goes with it. */
export interface Reach {
  snapshot: Snapshot
  memory: MemoryFile[]
  paths: Paths
}

const MIN_CHARACTERS = 4
const MIN_OF_WHOLE = 2

/** The name that reports use for a file that was given in any spelling, with links inside the repository followed. */
export async function reportedName(file: string, { snapshot, memory, paths }: Reach): Promise<string> {
  const name = displayPath(path.resolve(snapshot.root, expandHome(file, paths)), snapshot.root, paths)
  const isOutside = path.isAbsolute(expandHome(name, paths))
  const real = isOutside ? undefined : await snapshot.realPath(name)
  return real ?? memory.find(one => one.aliases.includes(name))?.path ?? name
}

/** Why the quote is no proof, or undefined if its text starts on that line. Only spacing may differ. */
export async function quoteFault({ file, line, text }: Quote, reach: Reach, { mayHaveMoved = false } = {}): Promise<string | undefined> {
  const wanted = oneLine(text)
  let lines: string[]
  try {
    lines = (await textOf(file, reach)).split(/\r\n|\r|\n/).map(oneLine)
  } catch (error) {
    return `${file} cannot be quoted: ${messageOf(error)}`
  }
  // A short name is telling as a whole line or a whole string: `.env` among ignored files, or "vue" among dependencies.
  const isWhole = lines.includes(wanted) || /^(["']).+\1:?$/.test(wanted)
  if (wanted.replace(/[^\p{L}\d]/gu, '').length < (isWhole ? MIN_OF_WHOLE : MIN_CHARACTERS))
    return `the quote of ${file}:${line} is too short to prove anything`
  const height = text.trim().split('\n').length
  const startsOn = (index: number): boolean => {
    const at = oneLine(lines.slice(index, index + height).join(' ')).indexOf(wanted)
    return at >= 0 && at < (lines[index]?.length ?? 0)
  }
  if (startsOn(line - 1)) return undefined
  const elsewhere = lines.findIndex((_, index) => startsOn(index))
  if (elsewhere < 0) return `${file}:${line} does not have the quoted text, nor does any other line there`
  return mayHaveMoved ? undefined : `${file}:${line} does not have the quoted text, but line ${elsewhere + 1} does`
}

/** Ignored files are left out: they hold secrets, and a refusal would tell whether a guess at one was right. */
async function textOf(file: string, { snapshot, memory }: Reach): Promise<string> {
  const known = memory.find(one => one.path === file)
  if (known) return known.document.text
  if (snapshot.kind(file) !== 'file') throw new Error('it is not a file of this repository, or git ignores it')
  return snapshot.readStrict(file)
}
