import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { askGit, complaintOf, startGit } from './run.js'
import type { BlobId } from './blob-id.js'

const IDLE_MS = 300
const MAX_OBJECT_BYTES = 4 << 20

type Receive = (bytes: Buffer | undefined) => void

interface Request {
  blobId: BlobId
  receive: Receive
}

interface Handlers {
  onFailure(complaint: string): void
  retry(request: Request): void
  onMissing(request: Request): void
}

/**
 * One `git cat-file` that answers request after request, since a search through history asks many times in a row and
 * starting a process costs more than most answers. It ends by itself when idle.
 */
export class ObjectReader {
  #session?: Session
  /** Listed once for each session, since a partial clone may lack thousands of objects. */
  #replacements?: Promise<string[]>

  constructor(
    private readonly root: string,
    private readonly onFailure: (complaint: string) => void,
  ) {}

  /** Undefined for a huge object, and for one that git cannot give, which is also told to `onFailure`. */
  read(blobId: BlobId): Promise<Buffer | undefined> {
    return new Promise(resolve => this.request(blobId, resolve))
  }

  request(blobId: BlobId, receive: Receive): void {
    if (!this.#session?.isOpen) {
      this.#replacements = undefined
      this.#session = new Session(this.root, {
        onFailure: this.onFailure,
        retry: request => this.request(request.blobId, request.receive),
        onMissing: request => void this.#readReplacement(request),
      })
    }
    this.#session.request(blobId, receive)
  }

  /** `git replace` can stand in for an object that was stripped from a clone, but git follows it only from a whole id. */
  async #readReplacement({ blobId, receive }: Request): Promise<void> {
    const id = blobId.slice(1)
    this.#replacements ??= askGit(this.root, ['for-each-ref', '--format=%(refname:lstrip=2) %(objectname)', 'refs/replace']).then(
      listed => listed?.split('\n') ?? [],
      () => [],
    )
    const [original, replacement] = (await this.#replacements).find(line => line.startsWith(id))?.split(' ') ?? []
    if (replacement && original !== id) return this.request(blobId.charAt(0) + replacement, receive)
    this.onFailure(`object ${id} missing`)
    receive(undefined)
  }
}

class Session {
  isOpen = true
  readonly #git: ChildProcessWithoutNullStreams
  #waiting: Request[] = []
  #next = 0
  #unsent = ''
  #header = ''
  /** The object that is arriving, and how many of its bytes and its final newline are still due. */
  #body?: { chunks?: Buffer[]; due: number }
  #idle?: NodeJS.Timeout

  constructor(
    root: string,
    private readonly handlers: Handlers,
  ) {
    this.#git = startGit(root, ['cat-file', '--batch'])
    this.#git.stdout.on('data', (chunk: Buffer) => this.#take(chunk))
    let stderr = ''
    this.#git.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-2000)))
    this.#git.stdin.on('error', () => {})
    this.#git.on('error', error => (stderr = error.message))
    // Git dies on a damaged object or one that it may not fetch. The requests behind that one get a new process.
    this.#git.on('close', exitCode => {
      this.isOpen = false
      const [failed, ...rest] = this.#waiting.splice(this.#next)
      if (failed) handlers.onFailure(complaintOf({ exitCode: exitCode ?? -1, stderr }))
      failed?.receive(undefined)
      for (const request of rest) {
        if (this.#git.pid === undefined) request.receive(undefined)
        else handlers.retry(request)
      }
    })
  }

  request(blobId: BlobId, receive: Receive): void {
    if (this.#waiting.push({ blobId, receive }) === 1) this.#keepAlive(true)
    if (!this.#unsent) process.nextTick(() => this.#send())
    this.#unsent += `${blobId.slice(1)}\n`
  }

  #send(): void {
    this.#git.stdin.write(this.#unsent)
    this.#unsent = ''
  }

  #take(chunk: Buffer): void {
    for (let at = 0; at < chunk.length;) {
      if (this.#body) {
        const { chunks } = this.#body
        const part = chunk.subarray(at, at + this.#body.due)
        chunks?.push(part)
        at += part.length
        if ((this.#body.due -= part.length) === 0)
          this.#shift().receive(chunks && (chunks.length === 1 ? part : Buffer.concat(chunks)).subarray(0, -1))
        continue
      }
      const end = chunk.indexOf(0x0a, at)
      this.#header += chunk.toString('latin1', at, end < 0 ? undefined : end)
      if (end < 0) return
      at = end + 1
      const size = Number(this.#header.split(' ')[2])
      this.#header = ''
      if (Number.isNaN(size)) this.handlers.onMissing(this.#shift())
      else this.#body = { chunks: size > MAX_OBJECT_BYTES ? undefined : [], due: size + 1 }
    }
  }

  /** The request that git has just answered. */
  #shift(): Request {
    this.#body = undefined
    const request = this.#waiting[this.#next++] as Request
    if (this.#next === this.#waiting.length) {
      this.#waiting = []
      this.#next = 0
      this.#keepAlive(false)
    }
    return request
  }

  /** An idle git holds up neither the end of a command nor memory in the daemon. */
  #keepAlive(busy: boolean): void {
    const { stdin, stdout, stderr } = this.#git
    for (const handle of [this.#git, stdin, stdout, stderr] as Partial<NodeJS.RefCounted>[]) handle[busy ? 'ref' : 'unref']?.()
    clearTimeout(this.#idle)
    if (busy) return
    this.#idle = setTimeout(() => {
      this.isOpen = false
      stdin.end()
    }, IDLE_MS).unref()
  }
}
