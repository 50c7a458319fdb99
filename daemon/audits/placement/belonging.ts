import { isTestOrFixture } from '../../repo/role.js'
import type { Files } from '../../repo/types.js'
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf } from '../../support/repo-path.js'
import { isPackage } from '../score/subjects.js'
import { isCodeFile } from './dimension.js'
import type { Audited } from './types.js'

/** Folders that hold a project's main code or its tooling. What is said of them concerns everyone. */
const COMMON_GROUND = /^(?:src|lib|app|apps|packages|crates|internal|pkg|cmd|scripts?|bin|tools|docs?|config|public|assets)$/
/** Among fewer files than this, no folder is the bulk of anything. */
const SMALL_PROJECT = 8

/** The part of the file's own folder in which all of these paths lie, if there is one that could have a memory file. */
export function innerFolderOf(paths: string[], { file: { scope }, site }: Audited): string | undefined {
  const { snapshot } = site
  const below = sharedFolders(paths, snapshot).filter(
    folder => folder !== scope && isWithin(scope, folder) && !isHidden(folder) && !isBulkOf(scope, folder, snapshot),
  )
  const hasSibling = (folder: string): boolean =>
    snapshot
      .list(parentOf(folder))
      .some(name => name !== nameOf(folder) && !isHidden(name) && snapshot.kind(childOf(parentOf(folder), name)) === 'dir')
  return (
    below.find(folder => site.inFolder(folder) ?? isPackage(folder, snapshot)) ??
    below.find(folder => !COMMON_GROUND.test(nameOf(folder)) && hasSibling(folder))
  )
}

/** Where all of these paths lie outside a child's folder, the nearest folder around them that has or could have a memory file. */
export function outerFolderOf(paths: string[], { file: { scope }, site }: Audited): string | undefined {
  // A component's tests, docs and tooling lie outside it by nature.
  const isSupporting = (path: string): boolean =>
    isTestOrFixture(`${path}/`) || isTestOrFixture(path) || isHidden(path) || /^docs?(?:\/|$)|(?:^|\/)(?:coverage|scripts)\//.test(path)
  if (paths.some(path => isWithin(scope, path) || isWithin(path, scope) || isSupporting(path))) return undefined
  return sharedFolders(paths, site.snapshot).find(folder => site.inFolder(folder) ?? (folder !== '' && isPackage(folder, site.snapshot)))
}

/** Deepest first. */
function sharedFolders(paths: string[], files: Files): string[] {
  return foldersUpFrom(paths[0] ?? '').filter(
    folder => (folder === '' || files.kind(folder) === 'dir') && paths.every(path => isWithin(folder, path)),
  )
}

function isHidden(path: string): boolean {
  return /(?:^|\/)\./.test(path)
}

function isBulkOf(scope: string, folder: string, files: Files): boolean {
  const code = files.filesUnder(scope).filter(path => isCodeFile(path) && !isTestOrFixture(path) && !isHidden(path))
  return code.length >= SMALL_PROJECT && code.filter(path => isWithin(folder, path)).length > code.length / 2
}
