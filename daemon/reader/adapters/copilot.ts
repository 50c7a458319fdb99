import os from 'node:os'
import path from 'node:path'
import * as z from 'zod'
import { sum } from '../../support/collections.js'
import { readIfPresent } from '../../support/files.js'
import type { Agent, Call } from './agent.js'
import { eventsIn, parsed } from './events.js'
import { FILE_SERVER, FILE_TOOLS, fileServer, promptWithFileServer } from './file-server.js'
import type { Usage } from './types.js'

const MESSAGE = z.object({ type: z.literal('assistant.message'), data: z.object({ content: z.string() }) })
const ERROR = z.object({ type: z.literal('session.error'), data: z.object({ message: z.string(), statusCode: z.number().optional() }) })
const RETRY = z.object({ type: z.literal('model.call_failure'), data: z.object({ statusCode: z.number() }) })
const USAGE = z.object({
  modelMetrics: z.record(z.string(), z.object({ usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }) })),
})

export const copilot: Agent = {
  name: 'copilot',
  login: 'run `copilot login`',
  start(call) {
    const { task, model, scratch } = call
    const servers = path.join(scratch, 'mcp.json')
    return {
      args: [
        ['--output-format', 'json', '--usage-output-file', usageFile(call), '--session-id', call.id, '--log-dir', scratch],
        ['--no-custom-instructions', '--disable-builtin-mcps', '--no-ask-user', '--no-remote-export', '--no-auto-update'],
        // An empty list would mean every tool, so these are named even where no server has them.
        ['--available-tools', ...FILE_TOOLS.map(tool => `${FILE_SERVER}-${tool}`)],
        ['--additional-mcp-config', `@${servers}`, '--allow-tool', FILE_SERVER],
        model ? [`--model=${model}`] : [],
      ].flat(),
      env: { COPILOT_ALLOW_ALL: undefined },
      files: { [servers]: { mcpServers: task.root ? { [FILE_SERVER]: { type: 'stdio', tools: ['*'], ...fileServer(task.root) } } : {} } },
      prompt: promptWithFileServer(task),
    }
  },
  outcome({ stdout, code }, call) {
    const usage = usageOf(call)
    if (code === 0) return { usage, text: eventsIn(stdout, MESSAGE).at(-1)?.data.content }
    const failure = eventsIn(stdout, ERROR).at(-1)?.data
    return { usage, error: failure?.message, status: failure?.statusCode }
  },
  retryIn(line) {
    const status = parsed(line, RETRY)?.data.statusCode
    return status === undefined ? undefined : `HTTP ${status}`
  },
  progress: /^\{"type":"assistant\.(?:message|reasoning|tool_call)/,
  leftovers({ id }) {
    const sessions = path.join(process.env.COPILOT_HOME || path.join(os.homedir(), '.copilot'), 'session-state')
    return [path.join(sessions, id), path.join(sessions, '.session-operation-locks', `${id}.lock`)]
  },
}

function usageFile({ scratch }: Call): string {
  return path.join(scratch, 'usage.json')
}

function usageOf(call: Call): Usage | undefined {
  const report = parsed(readIfPresent(usageFile(call))?.toString() ?? '', USAGE)
  if (!report) return undefined
  const models = Object.values(report.modelMetrics).map(({ usage }) => usage)
  return { inputTokens: sum(models.map(one => one.inputTokens)), outputTokens: sum(models.map(one => one.outputTokens)) }
}
