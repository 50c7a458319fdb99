import fs from 'node:fs'
import path from 'node:path'
import { expandHome, relativeInside } from '../../../config/paths.js'
import { mainNameOf, isLocal, scoredFiles } from '../../audits/score/subjects.js'
import type { MemoryFile } from '../../model/source.js'
import { MemdError } from '../../support/errors.js'
import type { Workspace } from '../../verify/workspace.js'
import { isRewarded } from '../reward/reward.js'
import { globalFileOf } from '../scored-files.js'

/** A path in the repository, with links followed, or else the user's global file. */
export type Target = { isGlobal: false; path: string } | { isGlobal: true }

/** No agent would load a file at that path. */
export class NoTarget extends MemdError {}

const MAX_LINK_HOPS = 16

/** Where writing to this path would put the text. A relative path starts at the repository's root. */
export function targetOf({ root, paths }: Workspace, written: string): Target {
  if (written === '' || written.includes('\0')) throw new MemdError('the path is empty or has a NUL in it; give one such as CLAUDE.md')
  const real = withLinksFollowed(path.resolve(root, expandHome(written, paths)))
  const stat = fs.existsSync(real) ? fs.statSync(real) : undefined
  if (stat && !stat.isFile()) throw new NoTarget(`${written} is not a file; give a path such as CLAUDE.md`)
  const inside = relativeInside(root, real)
  // The home folder may itself lie in the repository, and the file is then the repository's.
  if (inside !== undefined) return { isGlobal: false, path: inside }
  if (real === withLinksFollowed(globalFileOf(paths)) || written === '~/.claude/CLAUDE.md') return { isGlobal: true }
  throw new NoTarget(`${written} lies outside the repository; give a path in it, or ~/.claude/CLAUDE.md`)
}

/** The root's memory file in use: not one that only points at another, and Claude Code's before another agent's. */
export function defaultPathAmong(files: MemoryFile[]): string {
  const inRoot = scoredFiles(files, []).filter(file => file.scope === '' && !isLocal(file) && isRewarded(file))
  return (inRoot.find(file => mainNameOf(file) === 'CLAUDE.md') ?? inRoot[0])?.path ?? 'CLAUDE.md'
}

/** Unlike `realpath`, it also follows a path whose end does not exist yet. */
function withLinksFollowed(absolute: string, hops = 0): string {
  if (fs.existsSync(absolute)) return fs.realpathSync(absolute)
  const folder = withLinksFollowed(path.dirname(absolute), hops)
  if (fs.existsSync(folder) && !fs.statSync(folder).isDirectory()) throw new MemdError(`${folder} is not a folder; give another path`)
  const file = path.join(folder, path.basename(absolute))
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file
  if (hops >= MAX_LINK_HOPS) throw new MemdError(`${file} is a link that leads in a circle; give another path`)
  return withLinksFollowed(path.resolve(folder, fs.readlinkSync(file)), hops + 1)
}
