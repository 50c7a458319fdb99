import { displayPath } from '../../config/paths.js'
import { installService, renderService, serviceManager, uninstallService } from '../../daemon/runtime/service/install.js'
import { MemdError } from '../../daemon/support/errors.js'
import type { Run } from '../command.js'
import { say } from '../render/setup.js'
import { print } from '../render/terminal.js'

export const run: Run = async ({ paths }, [action], options) => {
  const manager = serviceManager(typeof options.manager === 'string' ? options.manager : undefined)
  const shown = (file: string): string => displayPath(file, undefined, paths)
  if (action !== 'install' && action !== 'uninstall') throw new MemdError(`unknown action "${action}"; use install or uninstall`)
  if (options.print) print(renderService(manager, paths).trimEnd())
  else if (action === 'install')
    say('ok', `Wrote ${shown(await installService(manager, paths))}; ${manager.name} runs the daemon now and at each login.`)
  else {
    const file = uninstallService(manager, paths)
    say('ok', file ? `Stopped the service and removed ${shown(file)}.` : `No ${manager.name} service is installed.`)
  }
  return 0
}
