import path from 'node:path'
import type { Location } from '../../repo/locate.js'
import { mainRootOf } from '../../repo/worktrees.js'
import { escapeRegExp } from '../../support/text.js'

/** A folder may be called `api` or `docs`, so a plain word counts only where it is used as a project's name. */
export function namesProject(text: string, location: Location): boolean {
  const name = escapeRegExp(path.basename(mainRootOf(location)))
  const isDistinctive = /\p{L}[-_\\\d]|\p{Ll}\p{Lu}/u.test(name)
  const pattern = isDistinctive ? name : `(?:^|[[(])${name}[:\\])]|in ${name}(?=[,:])|${name} (?:repo|repository|project)`
  return new RegExp(`(?<![\\w/-])(?:${pattern})(?![\\w/-])`, 'i').test(text)
}
