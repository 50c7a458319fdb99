import path from 'node:path'
import { runningDaemon } from '../../daemon/api/daemon-record.js'
import type { Run } from '../command.js'
import { say } from '../render/setup.js'

export const run: Run = async ({ cwd, paths, api }, [folder = '.']) => {
  const { root, changed } = await api.call('watch', { cwd: path.resolve(cwd, folder) })
  say('ok', `${changed ? 'Watching' : 'Already watching'} ${root}`)
  if (!runningDaemon(paths)) say('warn', 'The daemon is not running; memd daemon start starts it.')
  return 0
}
