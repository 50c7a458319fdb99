import { MemdError } from '../../daemon/support/errors.js'
import { hookedAgent } from '../../hooks/agent/agents/index.js'
import { installAgent, uninstallAgent } from '../../hooks/agent/setup/install.js'
import { projectTarget, userTarget } from '../../hooks/agent/setup/target.js'
import { installHooks, uninstallHooks } from '../../hooks/git/install.js'
import type { Run } from '../command.js'
import { sayAgentInstalled, sayAgentUninstalled } from '../render/agents.js'
import { sayHooksInstalled, sayHooksRemoved } from '../render/setup.js'

export const run: Run = async ({ cwd, paths }, [action], { agent: named, claude, project }) => {
  if (action !== 'install' && action !== 'uninstall') throw new MemdError(`unknown action "${action}"; use install or uninstall`)
  const agent = typeof named === 'string' ? hookedAgent(named) : claude ? hookedAgent('claude') : undefined
  if (claude && agent?.id !== 'claude') throw new MemdError('--claude and --agent name two agents; run it once for each')
  if (project && !agent) throw new MemdError('--project needs --agent NAME')
  if (agent) {
    const target = project ? await projectTarget(agent, cwd, paths) : userTarget(agent, paths)
    if (action === 'install') sayAgentInstalled(target, installAgent(target, paths))
    else sayAgentUninstalled(target, uninstallAgent(target, paths))
  } else if (action === 'uninstall') sayHooksRemoved(await uninstallHooks(cwd, paths))
  else {
    const install = await installHooks(cwd, paths)
    sayHooksInstalled(install)
    if (install.refusals.length > 0) throw new MemdError('not every git hook can run; see above')
  }
  return 0
}
