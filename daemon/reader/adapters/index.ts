import { MemdError } from '../../support/errors.js'
import type { Reader } from './types.js'

const AGENTS: Reader[] = []

export function agentReader(name: string): Reader {
  const reader = AGENTS.find(one => one.name === name)
  if (!reader) throw new MemdError(`"${name}" is no reader; use ${AGENTS.map(one => one.name).join(', ')}`)
  return reader
}
