import fs from 'node:fs'
import { locate } from '../../daemon/repo/git/locate.js'
import { messageOf } from '../../daemon/support/errors.js'
import { hasLauncher, readInstallation } from './launcher.js'
import { sitesOf } from './sites.js'

export interface HookHealth {
  state: 'ok' | 'absent' | 'broken' | 'no-git'
  /** For `broken`: why, and how to mend it. */
  problem?: string
}

/** Whether git would reach memd from every hook of this worktree. It only reads. */
export async function diagnoseHooks(cwd: string): Promise<HookHealth> {
  try {
    const { root, commonDir } = await locate(cwd)
    if (!commonDir) return { state: 'no-git' }
    const installation = readInstallation(commonDir)
    if (!installation) return { state: 'absent' }
    const gone = [installation.node, installation.entry].find(file => !fs.existsSync(file))
    if (gone) return broken(`${gone} is gone; run memd hooks install`)
    if (!hasLauncher(commonDir)) return broken("memd's launcher in the git directory cannot run; run memd hooks install")

    const sites = await sitesOf(root, commonDir)
    const silent = sites.filter(site => !site.hasLine)
    if (silent[0])
      return broken(`${silent[0].manager.name} does not call memd on ${silent.map(site => site.hook).join(', ')}; run memd hooks install`)
    const obstacle = sites.map(site => site.manager.obstacle?.(site)).find(Boolean)
    return obstacle ? broken(obstacle) : { state: 'ok' }
  } catch (error) {
    return broken(messageOf(error))
  }
}

function broken(problem: string): HookHealth {
  return { state: 'broken', problem }
}
