import * as z from 'zod'
import { sum } from '../../support/collections.js'
import type { Agent } from './agent.js'
import { eventsIn, parsed } from './events.js'
import { FILE_SERVER, FILE_TOOLS, fileServer, promptWithFileServer } from './file-server.js'

const TEXT = z.object({ type: z.literal('text'), part: z.object({ text: z.string() }) })
const STEP = z.object({
  type: z.literal('step_finish'),
  part: z.object({
    cost: z.number(),
    tokens: z.object({
      input: z.number(),
      output: z.number(),
      reasoning: z.number(),
      cache: z.object({ read: z.number(), write: z.number() }),
    }),
  }),
})
const ERROR = z.object({
  type: z.literal('error'),
  error: z.object({ name: z.string(), data: z.object({ message: z.string().optional(), statusCode: z.number().optional() }).optional() }),
})

const AGENT = 'memd-reader'
/** An agent's own rules come after the user's, and the last rule that matches decides. */
const PERMISSION = { '*': 'deny', ...Object.fromEntries(FILE_TOOLS.map(tool => [`${FILE_SERVER}_${tool}`, 'allow'])) }

export const opencode: Agent = {
  name: 'opencode',
  login: 'run `opencode auth login`',
  start({ task, model }) {
    const server = task.root ? fileServer(task.root) : undefined
    const config = {
      // The user may keep their provider in this variable.
      ...parsed(process.env.OPENCODE_CONFIG_CONTENT ?? '', z.looseObject({})),
      share: 'disabled',
      snapshot: false,
      agent: { [AGENT]: { mode: 'primary', permission: PERMISSION } },
      mcp: server && { [FILE_SERVER]: { type: 'local', command: [server.command, ...server.args], environment: server.env } },
    }
    return {
      args: [
        // A title spares the request that would make one. Only the log tells of a retry.
        ['run', '--format', 'json', '--pure', '--agent', AGENT, '--title', 'memd', '--print-logs', '--log-level', 'ERROR'],
        model ? [`--model=${model}`] : [],
      ].flat(),
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_DB: ':memory:',
        OPENCODE_DISABLE_PROJECT_CONFIG: '1',
        OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
        OPENCODE_DISABLE_AUTOUPDATE: '1',
      },
      prompt: promptWithFileServer(task),
    }
  },
  outcome({ stdout }) {
    const steps = eventsIn(stdout, STEP).map(({ part }) => part)
    const usage = {
      inputTokens: sum(steps.map(({ tokens }) => tokens.input + tokens.cache.read + tokens.cache.write)),
      outputTokens: sum(steps.map(({ tokens }) => tokens.output + tokens.reasoning)),
      // It says 0 for a model whose price it does not know.
      costUsd: sum(steps.map(({ cost }) => cost)) || undefined,
    }
    const failure = eventsIn(stdout, ERROR).at(-1)?.error
    if (failure) return { usage, error: failure.data?.message ?? failure.name, status: failure.data?.statusCode }
    return { usage, text: eventsIn(stdout, TEXT).at(-1)?.part.text }
  },
  retryIn: line => /^timestamp=.* message="stream error" .* error\.error="(?:\w+Error: )?(.*)"/.exec(line)?.[1],
}
