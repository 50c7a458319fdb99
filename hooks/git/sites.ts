import fs from 'node:fs'
import path from 'node:path'
import { GIT_HOOKS } from '../../daemon/repo/git/head-move.js'
import { hooksFolderOf } from '../../daemon/repo/git/hooks-folder.js'
import { MemdError } from '../../daemon/support/errors.js'
import { isBrokenByOwnLine, readHook } from './hook-files.js'
import { callsMemd } from './hook-line.js'
import { husky } from './managers/husky.js'
import { lefthook } from './managers/lefthook.js'
import { plain } from './managers/plain.js'
import { preCommit } from './managers/pre-commit.js'
import type { HookManager, HookSite } from './managers/types.js'

export interface ManagedSite extends HookSite {
  manager: HookManager
  target: string
  hasLine: boolean
}

const MANAGERS = [lefthook, husky, preCommit]

/** Each hook is looked at alone, since a manager takes over only those that its config names. */
export async function sitesOf(root: string, commonDir: string): Promise<ManagedSite[]> {
  const folder = await hooksFolderOf(root)
  if (fs.existsSync(folder) && !fs.statSync(folder).isDirectory()) {
    throw new MemdError(`core.hooksPath is ${folder}, so git runs no hooks; unset it, then run memd hooks install`)
  }
  return GIT_HOOKS.map(hook => {
    const site = { hook, root, commonDir, script: path.join(folder, hook) }
    const manager = MANAGERS.find(candidate => candidate.owns(site)) ?? plain
    const target = manager.target(site)
    const text = readHook(target) ?? ''
    return { ...site, manager, target, hasLine: callsMemd(text, hook) && !isBrokenByOwnLine(text) }
  })
}
