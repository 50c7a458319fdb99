import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import { HEARTBEAT_MS, parseLine, type Reply, type Request } from '../api/protocol.js'
import { ensurePrivateDir } from '../support/files.js'
import { digest } from '../support/hash.js'

export interface Server {
  socket: string
  close(): void
}

/** `sun_path` holds 104 bytes on macOS, and Node cuts a longer name short without a word. */
const MAX_SOCKET_BYTES = 100
const MAX_REQUEST_LENGTH = 1 << 20
const SILENT_CLIENT_MS = 10_000

/** Call it only while holding the daemon's lock, since it removes whatever socket is there. */
export async function serve(paths: Paths, answer: (request: Request) => Promise<Reply>): Promise<Server> {
  const socket = socketPathOf(paths)
  fs.rmSync(socket, { force: true })
  const server = net.createServer(connection => handle(connection, answer)).listen(socket)
  await once(server, 'listening')
  fs.chmodSync(socket, 0o600)
  return { socket, close: () => void server.close() }
}

function socketPathOf({ stateDir }: Paths): string {
  const fits = (file: string): boolean => Buffer.byteLength(file) <= MAX_SOCKET_BYTES
  const own = path.join(stateDir, 'daemon.sock')
  if (fits(own)) return own
  const short = path.join(os.tmpdir(), `memd-${process.getuid?.() ?? 'user'}`, `${digest(stateDir)}.sock`)
  if (!fits(short)) throw new Error('the paths of the state folder and of TMPDIR are both too long for a socket')
  ensurePrivateDir(path.dirname(short))
  return short
}

function handle(connection: net.Socket, answer: (request: Request) => Promise<Reply>): void {
  let received = ''
  connection.setEncoding('utf8').setTimeout(SILENT_CLIENT_MS, () => connection.destroy())
  // A client that gave up has done the work itself.
  connection.on('error', () => connection.destroy())
  connection.on('data', function collect(text: string): void {
    received += text
    if (received.length > MAX_REQUEST_LENGTH) connection.destroy()
    else if (text.endsWith('\n')) void respond(connection.off('data', collect), parseLine<Request>(received), answer)
  })
}

async function respond(connection: net.Socket, request: Request | undefined, answer: (request: Request) => Promise<Reply>): Promise<void> {
  const beat = (): void => void connection.write('\n')
  beat()
  const heartbeat = setInterval(beat, HEARTBEAT_MS)
  const reply = request ? await answer(request) : { answered: false }
  clearInterval(heartbeat)
  connection.end(JSON.stringify(reply))
}
