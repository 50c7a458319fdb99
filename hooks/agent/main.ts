/* The entry point that agents' hooks run, with the agent's name as its argument and the event on stdin. It loads little. */
import { resolvePaths } from '../../config/paths.js'
import type { FalseLinesParams } from '../../daemon/api/false-lines.js'
import { printAndLeave, runHook, WORKER_FLAG } from './run.js'

const paths = resolvePaths()

async function runWorker(params: FalseLinesParams): Promise<string> {
  const [{ Host }, { falseLines }] = await Promise.all([import('../../daemon/api/host.js'), import('../../daemon/api/false-lines.js')])
  return JSON.stringify(await falseLines(new Host(paths), params))
}

// The plugin, and the launchers of release 0.1.0, name no agent.
const [first = 'claude', params = ''] = process.argv.slice(2)
const origin = process.env.CLAUDE_PLUGIN_ROOT ? 'plugin' : 'user'
printAndLeave(first === WORKER_FLAG ? runWorker(JSON.parse(params) as FalseLinesParams) : runHook(first, origin, paths))
