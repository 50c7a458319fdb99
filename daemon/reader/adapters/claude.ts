import * as z from 'zod'
import type { Agent } from './agent.js'
import { eventsIn } from './events.js'

const count = z.number().default(0)
const RESULT = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  structured_output: z.unknown().optional(),
  api_error_status: z.number().nullish(),
  total_cost_usd: z.number().optional(),
  usage: z.object({ input_tokens: count, cache_creation_input_tokens: count, cache_read_input_tokens: count, output_tokens: count }),
})

/** Its own tools do not know what git ignores, so the usual places of secrets are closed by name. */
const SECRETS = ['.env', '.env.local', '.env.*.local', '.git/config'].map(name => `Read(//**/${name})`)

/** It gives up by itself when it is told to wait for long, so a limit on the tries is enough. */
const FEW_RETRIES = { CLAUDE_CODE_MAX_RETRIES: '2', CLAUDE_CODE_RETRY_WATCHDOG: undefined }

export const claude: Agent = {
  name: 'claude',
  login: 'run `claude auth login`',
  start: ({ task: { root, prompt, schema }, model }) => ({
    args: [
      ['--print', '--output-format', 'stream-json', '--verbose', '--json-schema', JSON.stringify(schema), '--no-session-persistence'],
      // Safe mode alone still obeys a project's settings, and runs their apiKeyHelper.
      ['--safe-mode', '--setting-sources', 'user', '--strict-mcp-config', '--disable-slash-commands'],
      ['--permission-mode', 'dontAsk'],
      ['--settings', JSON.stringify({ permissions: { blockReadsOutsideWorkingDirectories: true, deny: SECRETS } })],
      root ? ['--tools', 'Read,Grep,Glob', '--add-dir', root] : ['--tools', ''],
      model ? [`--model=${model}`] : [],
    ].flat(),
    // An attachment is the file that `@path` in a prompt names, wherever it is.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1', ...FEW_RETRIES },
    prompt: root
      ? `The repository is at ${root}, not in your working folder. Give your tools that path, and name files from it in your answer.\n\n${prompt}`
      : `You need no files for this task.\n\n${prompt}`,
  }),
  outcome({ stdout }) {
    const result = eventsIn(stdout, RESULT).at(-1)
    if (!result) return {}
    const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = result.usage
    const inputTokens = input_tokens + cache_creation_input_tokens + cache_read_input_tokens
    const usage = { inputTokens, outputTokens: output_tokens, costUsd: result.total_cost_usd }
    if (result.is_error)
      return { usage, error: result.result ?? result.errors?.[0] ?? result.subtype, status: result.api_error_status ?? undefined }
    return { usage, text: result.structured_output ? JSON.stringify(result.structured_output) : result.result }
  },
}
