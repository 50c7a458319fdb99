import { stripVTControlCharacters } from 'node:util'
import { withCredentialsMasked } from '../../support/credentials.js'
import { clip, oneLine } from '../../support/text.js'
import type { Exit } from './process.js'
import { ReaderFailure, type Usage } from './types.js'

interface Trouble {
  error?: string
  status?: number
  usage?: Usage
}

const LOGGED_OUT =
  /\b401\b|unauthori[sz]ed|not logged in|\b(?:log|sign) ?in again|no authentication|set an auth method|api.key (?:is )?(?:not valid|missing)|invalid api.key/i
const RATE_LIMIT = /\b429\b|rate.?limit|usage limit|too many requests|quota/i

export function isRateLimit({ error = '', status }: Trouble): boolean {
  return status === undefined ? RATE_LIMIT.test(error) : status === 429
}

/** Only the agent's own complaint is searched for a cause, since the rest of its output quotes the repository. */
export function failureOf({ name, login }: { name: string; login: string }, trouble: Trouble, exit?: Exit): ReaderFailure {
  const { status, usage } = trouble
  const error = trouble.error || complaintIn(exit?.stderr ?? '')
  const said = error && ` (${clip(oneLine(withCredentialsMasked(error)), 200)})`
  if (status === 401 || LOGGED_OUT.test(error)) return new ReaderFailure('logged-out', `${name} is not logged in${said}; ${login}`, usage)
  if (isRateLimit({ error, status }))
    return new ReaderFailure('rate-limit', `${name} is rate-limited${said}; try again later, or name another reader`, usage)
  const ending = exit && exit.code !== 0 ? `ended with ${exit.signal ?? `exit code ${exit.code}`}` : 'gave no answer'
  return new ReaderFailure('failed', `${name} ${ending}${said}; check that it works by itself and is up to date`, usage)
}

/** Warnings come before the line that matters, and usage hints or a stack trace after it. */
function complaintIn(stderr: string): string {
  const lines = stripVTControlCharacters(stderr)
    .split('\n')
    .filter(line => /^\S/.test(line) && !/^warning/i.test(line))
  return lines.findLast(line => /^error\b/i.test(line)) ?? lines.at(-1) ?? ''
}
