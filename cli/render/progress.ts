import { marks } from './marks.js'
import { truncate } from './wrap.js'

const QUIET_MS = 500

/** Says on stderr what is going on, only on a terminal and once the work has taken half a second. */
export async function withProgress<T>(label: string | (() => string), work: Promise<T>): Promise<T> {
  const { stderr, env } = process
  if (!stderr.isTTY || env.TERM === 'dumb') return work
  const started = Date.now()
  let shown = false
  const timer = setInterval(() => {
    shown = true
    const time = `${marks.ellipsis} ${Math.round((Date.now() - started) / 1000)}s`
    // A line that wraps cannot be written over.
    stderr.write(`\r${truncate(typeof label === 'string' ? label : label(), (stderr.columns || 80) - time.length - 1)}${time}\x1b[K`)
  }, QUIET_MS)
  try {
    return await work
  } finally {
    clearInterval(timer)
    if (shown) stderr.write('\r\x1b[K')
  }
}
