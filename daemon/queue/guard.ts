import fs from 'node:fs'
import path from 'node:path'
import { displayPath, type Paths, relativeInside } from '../../config/paths.js'
import type { Origin } from '../model/finding.js'
import { MemdError } from '../support/errors.js'

export interface Territory {
  paths: Paths
  root?: string
  /** The repository's memory files, relative to the root. Left out where nothing will be written. */
  memoryFiles?: Set<string>
}

const DOCUMENT = /\.(md|mdc|markdown)$/i
const CLAUDE_SETUP = /^(settings(\.local)?\.json|hooks\/[^/]+)$/

export function isAudit(origin: Origin): boolean {
  return origin !== 'verify' && origin !== 'agent' && origin !== 'reader'
}

/** The file that a write to `file` reaches. Throws unless a fix of this origin may change it. */
export function writableTarget(file: string, origin: Origin, { paths, root, memoryFiles }: Territory): string {
  const refuse = (why: string): MemdError => new MemdError(`${displayPath(file, root, paths)} ${why}`)
  const target = followLinks(file)
  if (target === undefined) throw refuse('is a link that leads nowhere')
  const onlyMemory = root !== undefined && !isAudit(origin)

  // Links in the user's own folder are the user's, and often lead to a dotfiles repository.
  const ownFolders = onlyMemory ? [] : [paths.claudeDir, followLinks(paths.claudeDir) ?? paths.claudeDir]
  const [personal] = ownFolders.flatMap(folder => relativeInside(folder, file) ?? [])
  if (personal !== undefined) {
    if (DOCUMENT.test(personal) || CLAUDE_SETUP.test(personal)) return target
    throw refuse('is not a memory file')
  }

  const inside = relativeInside(root ?? repositoryAround(file), target)
  if (inside === undefined) throw refuse('leads out of the repository')
  if (inside.toLowerCase().split('/').includes('.git')) throw refuse("leads into git's own folder")
  const isAuditTarget = DOCUMENT.test(inside) || (inside.startsWith('.claude/') && CLAUDE_SETUP.test(inside.slice('.claude/'.length)))
  if ((root !== undefined && (memoryFiles?.has(inside) ?? true)) || (!onlyMemory && isAuditTarget)) return target
  throw refuse('is not a memory file')
}

/** Like realpath, for a file that may not exist yet. Undefined where a link on the way is broken. */
export function followLinks(file: string): string | undefined {
  if (fs.existsSync(file)) return fs.realpathSync(file)
  const parent = followLinks(path.dirname(file))
  if (parent === undefined || fs.statSync(parent, { throwIfNoEntry: false })?.isFile()) return undefined
  const joined = path.join(parent, path.basename(file))
  return fs.lstatSync(joined, { throwIfNoEntry: false }) ? undefined : joined
}

/** Found by name alone, so that a linked folder cannot choose it. Without git, no link is followed at all. */
function repositoryAround(file: string): string {
  const isLinked = (folder: string): boolean => followLinks(folder) !== folder
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (!isLinked(folder) && fs.existsSync(path.join(folder, '.git'))) return folder
  }
  return path.dirname(file)
}
