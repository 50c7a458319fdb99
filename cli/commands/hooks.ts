import { MemdError } from '../../daemon/support/errors.js'
import { installHooks, uninstallHooks } from '../../hooks/git/install.js'
import type { Run } from '../command.js'
import { sayHooksInstalled, sayHooksRemoved } from '../render/setup.js'

export const run: Run = async ({ cwd, paths }, [action]) => {
  if (action !== 'install' && action !== 'uninstall') throw new MemdError(`unknown action "${action}"; use install or uninstall`)
  if (action === 'uninstall') sayHooksRemoved(await uninstallHooks(cwd, paths))
  else {
    const install = await installHooks(cwd, paths)
    sayHooksInstalled(install)
    if (install.refusals.length > 0) throw new MemdError('not every git hook can run; see above')
  }
  return 0
}
