import path from 'node:path'
import type { Location } from '../../repo/git/locate.js'
import { mainRootOf } from '../../repo/git/worktrees.js'
import { escapeRegExp } from '../../support/text.js'

/** A folder may be called `api` or `docs`, so a plain word counts only where it is used as a project's name. */
export function namesProject(text: string, location: Location): boolean {
  const name = namePatternOf(location)
  const isDistinctive = /\p{L}[-_\\\d]|\p{Ll}\p{Lu}/u.test(name)
  const pattern = isDistinctive ? name : `(?:^|[[(])${name}[:\\])]|in ${name}(?=[,:])|${name} (?:repo|repository|project)`
  return new RegExp(`(?<![\\w/-])(?:${pattern})(?![\\w/-])`, 'i').test(text)
}

/** Verification takes "in the shop repo" for another repository. This blanks the noun after the project's own name, and moves no text. */
export function asSaidAtHome(text: string, location: Location): string {
  const noun = new RegExp(`(?<=(?<![\\w/-])${namePatternOf(location)}[\`*]{0,2} )repo(?:sitory)?\\b`, 'gi')
  return text.replace(noun, word => ' '.repeat(word.length))
}

function namePatternOf(location: Location): string {
  return escapeRegExp(path.basename(mainRootOf(location)))
}
