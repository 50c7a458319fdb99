import fs from 'node:fs'
import path from 'node:path'
import { DEFAULT_CONFIG } from '../../../config/defaults.js'
import { agentFolders, type Paths } from '../../../config/paths.js'
import { entriesOf } from '../../../daemon/repo/disk.js'
import { decodeText } from '../../../daemon/support/encoding.js'
import { HOOKED_AGENTS } from '../agents/index.js'
import type { HookedAgent } from '../agents/types.js'
import { MARK } from './part.js'

export interface FoundAgent {
  agent: HookedAgent
  /** In the user's settings. */
  hasHooks: boolean
}

/** The agents that have a settings folder, or a program on the PATH. None is started. */
export function findAgents(paths: Paths): FoundAgent[] {
  const folders = agentFolders(paths)
  const searched = (process.env.PATH ?? '').split(path.delimiter).filter(folder => path.isAbsolute(folder))
  const isOnPath = (program: string): boolean => searched.some(folder => fs.existsSync(path.join(folder, program)))
  return HOOKED_AGENTS.filter(({ id, programs }) => isInUse(folders[id]) || programs.some(isOnPath)).map(agent => ({
    agent,
    hasHooks: holdsMark(path.join(folders[agent.id], agent.hooks.user)),
  }))
}

/** memd itself makes Claude Code's folder, for the score cache. */
function isInUse(folder: string): boolean {
  const names = entriesOf(folder).map(({ name }) => name)
  return fs.existsSync(folder) && names.join() !== path.basename(path.dirname(DEFAULT_CONFIG.cachePath))
}

/** What is wrong with a file that cannot be read is for the install to say. */
function holdsMark(file: string): boolean {
  try {
    return decodeText(fs.readFileSync(file)).includes(MARK)
  } catch {
    return false
  }
}
