import { failureOf, isRateLimit } from './failure.js'
import type { Launch } from './process.js'

/** How an agent's output shows that it waits to try a request again. */
export interface Retries {
  /** The cause, if this line tells of a retry. */
  retryIn?(line: string): string | undefined
  /** A line of stdout which shows that the model answers again. By default, any other. */
  progress?: RegExp
}

export interface Watch {
  /** Aborts with the failure. */
  signal: AbortSignal
  onLine: Launch['onLine']
  stop(): void
}

/** How much of the timeout an agent may spend on one rate limit. A limit per minute is worth waiting out. */
const SHARE_OF_TIMEOUT = 0.1

/** Some agents wait for as long as the provider says, which can be hours. */
export function rateLimitWatch(agent: Retries & { name: string; login: string }, timeoutSeconds: number): Watch {
  const controller = new AbortController()
  let timer: NodeJS.Timeout | undefined
  const stop = (): void => {
    clearTimeout(timer)
    timer = undefined
  }
  const onLine: Watch['onLine'] = (line, stream) => {
    const error = agent.retryIn?.(line)
    if (error === undefined) {
      if (stream === 'stdout' && (agent.progress?.test(line) ?? true)) stop()
    } else if (isRateLimit({ error })) {
      timer ??= setTimeout(() => controller.abort(failureOf(agent, { error })), timeoutSeconds * SHARE_OF_TIMEOUT * 1000)
    }
  }
  return { signal: controller.signal, onLine, stop }
}
