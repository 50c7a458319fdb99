import { startDaemon, stopDaemon } from '../../daemon/runtime/control.js'
import { MemdError } from '../../daemon/support/errors.js'
import type { Context, Options, Run } from '../command.js'
import { print, visible } from '../render/terminal.js'

/** EX_TEMPFAIL of sysexits.h: a service manager takes it as a reason to start the program again. */
const RESTART_ME = 75
const SHOWN_LOG_LINES = 200

const ACTIONS: Record<string, (context: Context, options: Options) => Promise<void>> = {
  async start({ paths }) {
    const { pid, alreadyRunning } = await startDaemon(paths)
    print(alreadyRunning ? `The daemon is already running (pid ${pid}).` : `Started the daemon (pid ${pid}).`)
  },

  async stop({ paths }) {
    const pid = await stopDaemon(paths)
    print(pid === undefined ? 'The daemon is not running.' : `Stopped the daemon (pid ${pid}).`)
  },

  async run({ paths }, { detached }) {
    const { runDaemon } = await import('../../daemon/runtime/daemon.js')
    const ending = await runDaemon(paths, detached === true)
    const wantsRestart = ending === 'upgraded' && !detached
    if (wantsRestart) process.stderr.write('memd: memd was upgraded; start the daemon again\n')
    process.exit(wantsRestart ? RESTART_ME : 0)
  },

  async logs({ paths }, { all }) {
    const { readLog } = await import('../../daemon/runtime/log.js')
    for (const line of readLog(paths).slice(all ? 0 : -SHOWN_LOG_LINES)) print(visible(line))
  },
}

export const run: Run = async (context, [action = ''], options) => {
  if (!Object.hasOwn(ACTIONS, action)) throw new MemdError(`unknown action "${action}"; use start, stop, run or logs`)
  await ACTIONS[action]?.(context, options)
  return 0
}
