import type { PathDetail } from './find.js'
import type { Snapshot } from '../../repo/types.js'
import { foldersUpFrom, resolveFrom } from '../../support/repo-path.js'
import type { CheckInput } from '../types.js'

/** The top of a tree is no folder of its own if it names the memory file's, or its entries lie directly where the tree starts. */
export function namesTheProject({ anchor, detail, file }: CheckInput<PathDetail>, snapshot: Snapshot): boolean {
  const isAt = (folder: string, name: string): boolean =>
    foldersUpFrom(file.scope).some(base => snapshot.kind(resolveFrom(base, folder + name) ?? '\0'))
  const children = detail.children ?? []
  const isOwnFolder = children.length > 0 && `/${file.scope}/`.endsWith(`/${anchor.replace(/\/?$/, '/')}`)
  if (isOwnFolder && !snapshot.kind(resolveFrom(file.scope, anchor) ?? '')) return true
  const countAt = (folder: string): number => children.filter(child => isAt(folder, child)).length
  return countAt('') * 2 > children.length && countAt('') > countAt(`${anchor}/`)
}
