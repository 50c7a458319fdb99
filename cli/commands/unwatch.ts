import path from 'node:path'
import type { Run } from '../command.js'
import { say } from '../render/setup.js'

export const run: Run = async ({ cwd, api }, [folder = '.']) => {
  const { root, changed } = await api.call('unwatch', { cwd: path.resolve(cwd, folder) })
  say('ok', `${changed ? 'No longer watching' : 'Was not watching'} ${root}`)
  return 0
}
