import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import * as z from 'zod'
import type { Agent } from './agent.js'
import { eventsIn } from './events.js'
import { FILE_SERVER, fileServer, promptWithFileServer } from './file-server.js'

const STEP = z.union([
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: z.string() }),
  z.object({ type: z.literal('tool_use') }),
])
const RESULT = z.object({
  type: z.literal('result'),
  status: z.string(),
  error: z.object({ message: z.string() }).optional(),
  stats: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
})

const POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 998

[[rule]]
toolName = "*"
mcpName = "${FILE_SERVER}"
decision = "allow"
priority = 999
`

const SETTINGS = {
  tools: { core: [] },
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  ide: { enabled: false },
  context: { includeDirectoryTree: false, memoryBoundaryMarkers: [] },
  general: { maxAttempts: 3 },
}

/** By exit code: 41 is a missing login, and the others are the low byte of the provider's status. */
const STATUSES = new Map<number | null, number>([
  [41, 401],
  [401 % 256, 401],
  [429 % 256, 429],
])

export const gemini: Agent = {
  name: 'gemini',
  login: 'run `gemini` and sign in',
  start({ task, model, scratch, cwd }) {
    const policy = path.join(scratch, 'policy.toml')
    linkOwnEnvFile(scratch)
    return {
      args: [
        ['--output-format', 'stream-json', '--approval-mode', 'default', '--admin-policy', policy],
        ['--extensions', 'none', '--allowed-mcp-server-names', FILE_SERVER],
        model ? [`--model=${model}`] : [],
      ].flat(),
      // The folder that is trusted is memd's own. Gemini's sandbox would hide the repository from the file server.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true', GEMINI_SANDBOX: 'false', NO_BROWSER: 'true' },
      files: {
        [policy]: POLICY,
        [path.join(cwd, '.gemini/settings.json')]: {
          ...SETTINGS,
          mcpServers: task.root && { [FILE_SERVER]: { ...fileServer(task.root), trust: true } },
        },
      },
      // No setting stops `@name` from attaching a file or calling for a subagent.
      prompt: `A backslash has been put before each at sign below. It is no part of the text.\n${promptWithFileServer(task).replaceAll('@', '\\@')}`,
    }
  },
  outcome({ stdout, code }) {
    const result = eventsIn(stdout, RESULT).at(-1)
    const usage = result?.stats && { inputTokens: result.stats.input_tokens, outputTokens: result.stats.output_tokens }
    if (result?.status !== 'success') return { usage, error: result?.error?.message, status: STATUSES.get(code) }
    const text = eventsIn(stdout, STEP).reduce((before, step) => (step.type === 'message' ? before + step.content : ''), '')
    return { usage, text: text.replace(/\\{1,2}@/g, '@') }
  },
  retryIn: line => /^Attempt \d+ failed.*/.exec(line)?.[0],
  leftovers: ({ cwd }) => ['tmp', 'history'].map(folder => path.join(home(), '.gemini', folder, path.basename(cwd))),
}

function home(): string {
  return process.env.GEMINI_CLI_HOME || os.homedir()
}

/** Gemini loads the first `.env` above its folder, and anyone can put one in /tmp. This one is found first. */
function linkOwnEnvFile(scratch: string): void {
  const own = ['.gemini/.env', '.env'].find(name => fs.existsSync(path.join(home(), name)))
  fs.mkdirSync(path.join(scratch, '.gemini'))
  if (own) fs.symlinkSync(path.join(home(), own), path.join(scratch, own))
  else fs.writeFileSync(path.join(scratch, '.env'), '')
}
