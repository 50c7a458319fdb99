import fs from 'node:fs'
import path from 'node:path'
import { gitSettings } from '../../../config/git-settings.js'
import { MemdError } from '../../support/errors.js'
import { readIfPresent } from '../../support/files.js'

/** All absolute and free of links. A folder without git has only a root. */
export interface Location {
  root: string
  /** This worktree's own git directory, which holds HEAD and the index. */
  gitDir?: string
  /** The git directory that all worktrees share. */
  commonDir?: string
}

/** Reads git's pointer files itself, since every command and hook starts here and a process costs more. */
export async function locate(cwd: string): Promise<Location> {
  if (!fs.statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new MemdError(`${cwd} is not a folder`)
  const start = fs.realpathSync.native(cwd)
  const { GIT_DIR, GIT_WORK_TREE, GIT_CEILING_DIRECTORIES = '' } = gitSettings()
  const ceilings = GIT_CEILING_DIRECTORIES.split(path.delimiter)
    .filter(folder => path.isAbsolute(folder) && fs.existsSync(folder))
    .map(folder => fs.realpathSync(folder))
  for (let root = start; ; root = path.dirname(root)) {
    const gitDir = root === GIT_WORK_TREE ? GIT_DIR : gitDirOf(root)
    if (gitDir) {
      const common = readIfPresent(path.join(gitDir, 'commondir'))?.toString().trim() ?? '.'
      return { root, gitDir, commonDir: fs.realpathSync(path.resolve(gitDir, common)) }
    }
    if (root === path.dirname(root) || ceilings.includes(path.dirname(root))) return { root: start }
  }
}

function gitDirOf(folder: string): string | undefined {
  const entry = path.join(folder, '.git')
  const stat = fs.statSync(entry, { throwIfNoEntry: false })
  if (!stat) return undefined
  if (stat.isDirectory()) return fs.realpathSync(entry)
  const target = stat.isFile() ? /^gitdir: (.+)/.exec(fs.readFileSync(entry, 'utf8'))?.[1] : undefined
  const gitDir = target && path.resolve(folder, target.trim())
  if (!gitDir || !fs.existsSync(gitDir)) throw new MemdError(`${entry} points to no git directory; run git worktree repair`)
  return fs.realpathSync(gitDir)
}
