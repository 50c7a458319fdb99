import path from 'node:path'
import { git } from './run.js'

/** The folder in which git looks for this worktree's hooks. It follows `core.hooksPath` and may not exist. */
export async function hooksFolderOf(root: string): Promise<string> {
  return path.resolve(root, (await git(root, ['rev-parse', '--git-path', 'hooks'])).replace(/\r?\n$/, ''))
}
