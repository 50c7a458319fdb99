import { MemdError } from '../../support/errors.js'
import { readerOf } from './agent.js'
import { claude } from './claude.js'
import { codex } from './codex.js'
import { copilot } from './copilot.js'
import { gemini } from './gemini.js'
import { opencode } from './opencode.js'
import type { Reader } from './types.js'

const AGENTS: Reader[] = [claude, codex, gemini, copilot, opencode].map(readerOf)

export function agentReader(name: string): Reader {
  const reader = AGENTS.find(one => one.name === name)
  if (!reader) throw new MemdError(`"${name}" is no reader; use ${AGENTS.map(one => one.name).join(', ')}`)
  return reader
}
