import path from 'node:path'
import type { Location } from '../../repo/locate.js'
import { escapeRegExp } from '../../support/text.js'

/** Linked worktrees share the personal memory of the main one. */
export function mainRootOf({ root, commonDir }: Location): string {
  return commonDir !== undefined && path.basename(commonDir) === '.git' ? path.dirname(commonDir) : root
}

/** A folder may be called `api` or `docs`, so a plain word counts only where it is used as a project's name. */
export function namesProject(text: string, location: Location): boolean {
  const name = escapeRegExp(path.basename(mainRootOf(location)))
  const isDistinctive = /\p{L}[-_\\\d]|\p{Ll}\p{Lu}/u.test(name)
  const pattern = isDistinctive ? name : `(?:^|[[(])${name}[:\\])]|in ${name}(?=[,:])|${name} (?:repo|repository|project)`
  return new RegExp(`(?<![\\w/-])(?:${pattern})(?![\\w/-])`, 'i').test(text)
}
