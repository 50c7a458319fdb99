import { MemdError } from '../../daemon/support/errors.js'
import { installAgentHooks, uninstallAgentHooks } from '../../hooks/agent/install.js'
import { installHooks, uninstallHooks } from '../../hooks/git/install.js'
import type { Run } from '../command.js'
import { sayAgentHooksInstalled, sayAgentHooksRemoved, sayHooksInstalled, sayHooksRemoved } from '../render/setup.js'

export const run: Run = async ({ cwd, paths }, [action], { claude }) => {
  if (action !== 'install' && action !== 'uninstall') throw new MemdError(`unknown action "${action}"; use install or uninstall`)
  if (claude && action === 'uninstall') sayAgentHooksRemoved(uninstallAgentHooks(paths))
  else if (claude) sayAgentHooksInstalled(installAgentHooks(paths))
  else if (action === 'uninstall') sayHooksRemoved(await uninstallHooks(cwd, paths))
  else {
    const install = await installHooks(cwd, paths)
    sayHooksInstalled(install)
    if (install.refusals.length > 0) throw new MemdError('not every git hook can run; see above')
  }
  return 0
}
