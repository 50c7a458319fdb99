import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { gitSettings } from '../../config/git-settings.js'
import { locationVariables } from '../../config/paths.js'
import { BUILD } from '../../config/version.js'

// Every bundle lies beside the entry points.
const DIST = import.meta.dirname

export const CLI_ENTRY: string = path.join(DIST, 'memd.js')
export const GIT_HOOK_ENTRY: string = path.join(DIST, 'git-hook.js')
export const CORE_BUNDLE: string = path.join(DIST, 'core.js')
/** V8's compiled code for that bundle. It fits only one version of Node. */
export const CODE_CACHE_NAME = 'core.v8'
export const AGENT_HOOK_ENTRY: string = path.join(DIST, 'agent-hook.js')
export const PACKAGE_ROOT: string = path.dirname(DIST)
/** Source that runs unbundled takes what is no TypeScript from the last build. */
const BUILT = BUILD === 'source' ? path.join(DIST, '../../dist') : DIST
export const GRAMMARS_FOLDER: string = path.join(BUILT, 'grammars')
export const THREAD_ENTRY: string = path.join(BUILT, 'thread.js')

/** When this copy of memd was put on the disk; undefined while it is gone. Not the mtime, which npm archives fix. */
export function installedAt(): number | undefined {
  return fs.statSync(CLI_ENTRY, { throwIfNoEntry: false })?.ctimeMs
}

/** Starts Node in its own session, holding no folder open, so that it outlives this process and its terminal. */
export function spawnDetached(args: string[], stdio: StdioOptions = 'ignore', variables: NodeJS.ProcessEnv = {}): ChildProcess {
  // The child starts elsewhere, so relative settings must be settled here.
  const env = { ...variables, ...process.env, ...locationVariables(), ...gitSettings() }
  return spawn(process.execPath, args, { cwd: path.parse(DIST).root, env, detached: true, stdio, windowsHide: true })
}
