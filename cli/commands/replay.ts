import { replay } from '../../daemon/api/page/replay.js'
import { readOnlyHost } from '../../daemon/api/read-only-host.js'
import type { Run } from '../command.js'
import { print } from '../render/terminal.js'

/** `memd report` starts it, reads one JSON line for each commit, and ends it when the time is up. */
export const run: Run = async ({ cwd, paths }, commits) => {
  for await (const replayed of replay(readOnlyHost(paths), cwd, commits)) print(JSON.stringify(replayed))
  return 0
}
