import { displayPath } from '../../config/paths.js'
import { runningDaemon } from '../../daemon/api/daemon-record.js'
import { stopDaemon } from '../../daemon/runtime/control.js'
import { uninstallWorkflow } from '../../hooks/ci/install.js'
import { diagnoseHooks } from '../../hooks/git/diagnose.js'
import { uninstallHooks } from '../../hooks/git/install.js'
import type { Run } from '../command.js'
import { sayWorkflowRemoved } from '../render/ci.js'
import { say, sayHooksRemoved } from '../render/setup.js'

export const run: Run = async ({ cwd, paths, api }) => {
  const { root, changed, remaining } = await api.call('unwatch', { cwd })
  say('ok', `${changed ? 'No longer watching' : 'Was not watching'} ${root}`)
  if ((await diagnoseHooks(cwd)).state !== 'no-git') sayHooksRemoved(await uninstallHooks(cwd, paths))
  sayWorkflowRemoved(await uninstallWorkflow(cwd))
  // A service's daemon is the service's to stop.
  if (changed && remaining === 0 && runningDaemon(paths)?.detached) {
    await stopDaemon(paths)
    say('ok', 'Stopped the daemon, since nothing else is watched.')
  }
  const { undoHistory } = await api.call('forget', { cwd })
  say('ok', 'Deleted its queue, caches and scores.')
  for (const file of undoHistory)
    say('warn', `Kept ${displayPath(file, undefined, paths)}, so that memd undo still works; it holds the lines that were changed.`)
  return 0
}
