import { runningDaemon } from '../../daemon/api/daemon-record.js'
import { isFolder } from '../../daemon/personal/shared/files.js'
import { isResponsive } from '../../daemon/runtime/control.js'
import { MemdError } from '../../daemon/support/errors.js'
import { diagnoseHooks } from '../../hooks/git/diagnose.js'
import type { Run } from '../command.js'
import { withProgress } from '../render/progress.js'
import { type FullStatus, statusLines } from '../render/status.js'
import { print, printJson } from '../render/terminal.js'

export const run: Run = async ({ cwd, paths, api }, _args, { format, full }) => {
  // Status has something to show outside any repository, but not for a mistyped `-C`.
  if (!isFolder(cwd)) throw new MemdError(`${cwd} is not a folder`)
  const daemon = runningDaemon(paths)
  const [stored, responsive] = await withProgress('Asking', Promise.all([api.call('status', { cwd }), daemon && isResponsive(daemon)]))
  const status: FullStatus = {
    ...stored,
    daemon: { ...stored.daemon, responsive },
    repos: await Promise.all(stored.repos.map(async repo => ({ ...repo, hooks: await diagnoseHooks(repo.root) }))),
    here: stored.here && { ...stored.here, hooks: await diagnoseHooks(stored.here.root) },
  }
  if (format === 'json') printJson(status)
  else print(...statusLines(status, paths, Boolean(full)))
  return 0
}
