import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Task } from '../task.js'
import { environmentFor, findProgram } from './environment.js'
import { failureOf } from './failure.js'
import { type Exit, runProcess } from './process.js'
import { rateLimitWatch, type Retries } from './rate-limit.js'
import type { Reader, ReadOptions, Reply, Usage } from './types.js'

/** One start of an agent. */
export interface Call {
  /** A UUID. */
  id: string
  task: Task
  model?: string
  /** Private, and removed afterwards. */
  scratch: string
  /** Where the agent starts: in `scratch`, and with a name that no other call has. It never starts in the repository. */
  cwd: string
  /** Runs the agent's program there, to ask it about its set-up. */
  ask(args: string[]): Promise<Exit>
}

export interface Start {
  args: string[]
  env?: NodeJS.ProcessEnv
  /** Goes to stdin, since arguments are limited in size and other users can see them. */
  prompt: string
  /** Written as they are, or as JSON, before the start. */
  files?: Record<string, string | object>
}

/** With no `text`, the call failed. */
export interface Outcome {
  text?: string
  usage?: Usage
  error?: string
  /** The provider's HTTP status. */
  status?: number
}

/** How one agent's CLI is started and understood. */
export interface Agent extends Retries {
  /** Of the reader, and of its program. */
  name: string
  /** What the user does to log in. */
  login: string
  start(call: Call): Start | Promise<Start>
  outcome(exit: Exit, call: Call): Outcome
  /** The folders in which an agent that cannot be told otherwise has stored the session. */
  leftovers?(call: Call): string[]
}

export function readerOf(agent: Agent): Reader {
  return {
    name: agent.name,
    async read(task, options) {
      const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'memd-reader-')))
      try {
        return await readIn(scratch, agent, task, options)
      } finally {
        remove(scratch)
      }
    },
  }
}

async function readIn(scratch: string, agent: Agent, task: Task, options: ReadOptions): Promise<Reply> {
  const { name } = agent
  const id = randomUUID()
  const cwd = path.join(scratch, `memd-${id}`)
  makeEmptyRepository(cwd)
  // Agents put error reports, with the whole conversation, in the temporary folder.
  const env: NodeJS.ProcessEnv = { ...(await environmentFor(task.root)), PWD: cwd, TMPDIR: scratch }
  const launch = { name, program: findProgram(name, env), cwd, env }
  const call: Call = { id, task, model: options.model, scratch, cwd, ask: args => runProcess({ ...launch, args, input: '' }, options) }
  const start = await agent.start(call)
  for (const [file, content] of Object.entries(start.files ?? {})) {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content))
  }

  const watch = rateLimitWatch(agent, options.timeoutSeconds)
  try {
    const exit = await runProcess(
      { ...launch, args: start.args, env: { ...env, ...start.env }, input: start.prompt, onLine: watch.onLine },
      { ...options, signal: AbortSignal.any([options.signal, watch.signal]) },
    )
    const { text, usage, ...trouble } = agent.outcome(exit, call)
    if (text === undefined || exit.code !== 0) throw failureOf(agent, { ...trouble, usage }, exit)
    return { text, usage }
  } finally {
    watch.stop()
    agent.leftovers?.(call).forEach(remove)
  }
}

/** Agents look for settings in each folder up to a repository's root, and OpenCode runs the plugins that it finds, even in /tmp. */
function makeEmptyRepository(folder: string): void {
  for (const name of ['objects', 'refs']) fs.mkdirSync(path.join(folder, '.git', name), { recursive: true })
  fs.writeFileSync(path.join(folder, '.git/HEAD'), 'ref: refs/heads/main\n')
}

function remove(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  } catch {
    // An answer that was paid for is worth more than a tidy folder.
  }
}
