import { MemdError } from '../../../daemon/support/errors.js'
import { claude } from './claude.js'
import { codex } from './codex.js'
import { copilot } from './copilot.js'
import { cursor } from './cursor.js'
import { gemini } from './gemini.js'
import { opencode } from './opencode.js'
import type { HookedAgent } from './types.js'

export const HOOKED_AGENTS: HookedAgent[] = [claude, codex, gemini, copilot, opencode, cursor]

/** By its id or its product's name, as in `claude`, `claude-code` or `Claude Code`. */
export function hookedAgent(name: string): HookedAgent {
  const wanted = name.toLowerCase().replaceAll('-', ' ')
  const agent = HOOKED_AGENTS.find(one => one.id === wanted || one.name.toLowerCase() === wanted)
  if (!agent) throw new MemdError(`unknown agent "${name}"; use one of ${HOOKED_AGENTS.map(({ id }) => id).join(', ')}`)
  return agent
}
