import net from 'node:net'

/*
 * One call per connection. The client sends a request as one line of JSON. The daemon sends an empty line
 * at once and at every heartbeat, then the reply, and closes.
 */

export interface Request {
  /** A daemon refuses a client of another build or environment, whose own answer might differ. */
  build: string
  environment: string
  method: string
  params?: unknown
}

/** Without `answered`, the client does the work itself; if that fails too, it has the error at first hand. */
export interface Reply {
  answered: boolean
  result?: unknown
}

/**
 * Only these go to the daemon. Each is harmless to run twice, so a client can always start over on its own.
 * Everything else, such as `approve`, runs in the caller's process and therefore exactly once.
 */
export const REPEATABLE_METHODS: ReadonlySet<string> = new Set(['verify', 'why', 'inventory', 'queue', 'status', 'tripwire', 'falseLines'])

export const HEARTBEAT_MS = 250
/** A daemon that has begun to answer may be deep in one synchronous step, so it gets longer than one that never did. */
const WORKING_PATIENCE_MS = 5000

/** Undefined when the daemon is gone, frozen, or cut off in mid-reply. */
export function send(socketPath: string, request: Request, patienceMs: number): Promise<Reply | undefined> {
  return new Promise(resolve => {
    const chunks: Buffer[] = []
    const socket = net.connect(socketPath)
    socket.setTimeout(patienceMs, () => socket.destroy())
    socket.once('data', () => socket.setTimeout(WORKING_PATIENCE_MS))
    socket.on('data', chunk => chunks.push(chunk))
    socket.on('error', () => socket.destroy())
    socket.on('close', () => resolve(parseLine<Reply>(Buffer.concat(chunks).toString())))
    socket.write(`${JSON.stringify(request)}\n`)
  })
}

export function parseLine<Message>(text: string): Message | undefined {
  try {
    return (JSON.parse(text) as Message | null) ?? undefined
  } catch {
    return undefined
  }
}
