const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

/** While the work runs, Ctrl-C and its relatives abort it and do not end the process, so that it can stop what it has started. */
export async function stoppable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController()
  const abort = (): void => stop.abort()
  for (const signal of STOP_SIGNALS) process.on(signal, abort)
  try {
    return await work(stop.signal)
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, abort)
  }
}
