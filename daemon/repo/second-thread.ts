import os from 'node:os'
import type { Worker } from 'node:worker_threads'
import { THREAD_ENTRY } from '../support/installation.js'
import type { Jobs } from './thread-main.js'

/** A thread takes tens of megabytes, which an idle server must not keep. */
const IDLE_MS = 1500

let current: Thread | undefined
let isAllowed = true

/** For the daemon: what a thread has freed stays with the process, and makes every start of git slower too. */
export function forgoSecondThread(): void {
  isAllowed = false
}

/** Undefined where there is no second core, or the thread failed; the caller then does the job itself. */
export function onSecondThread<Job extends keyof Jobs>(
  job: Job,
  input: Parameters<Jobs[Job]>[0],
): Promise<Awaited<ReturnType<Jobs[Job]>> | undefined> {
  startSecondThread()
  return (current?.run(job, input) ?? Promise.resolve(undefined)) as Promise<Awaited<ReturnType<Jobs[Job]>> | undefined>
}

/** Call it ahead of much work, since a thread takes a while to start. */
export function startSecondThread(): void {
  if (isAllowed && !hasSecondThread() && os.availableParallelism() > 1) current = new Thread()
}

export function hasSecondThread(): boolean {
  return current?.isOpen ?? false
}

class Thread {
  isOpen = true
  readonly #worker: Worker
  readonly #waiting = new Map<number, (result: unknown) => void>()
  #jobs = 0
  #idle?: NodeJS.Timeout

  constructor() {
    // Flags of the program that hosts memd, such as its loaders, are not meant for this script.
    this.#worker = new (process.getBuiltinModule('node:worker_threads').Worker)(THREAD_ENTRY, { execArgv: [] })
    this.#worker.on('message', ({ id, result }: { id: number; result: unknown }) => this.#finish(id, result))
    this.#worker.on('error', () => {})
    this.#worker.on('exit', () => {
      this.isOpen = false
      for (const id of this.#waiting.keys()) this.#finish(id, undefined)
    })
    this.#rest()
  }

  run(job: string, input: unknown): Promise<unknown> {
    clearTimeout(this.#idle)
    this.#worker.ref()
    this.#worker.postMessage({ id: ++this.#jobs, job, input })
    return new Promise(resolve => this.#waiting.set(this.#jobs, resolve))
  }

  #finish(id: number, result: unknown): void {
    this.#waiting.get(id)?.(result)
    this.#waiting.delete(id)
    if (this.#waiting.size === 0) this.#rest()
  }

  #rest(): void {
    this.#worker.unref()
    this.#idle = setTimeout(() => {
      this.isOpen = false
      void this.#worker.terminate()
    }, IDLE_MS).unref()
  }
}
