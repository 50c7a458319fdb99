import path from 'node:path'
import * as z from 'zod'
import { gitSettings } from '../../../config/git-settings.js'
import type { Agent, Call } from './agent.js'
import { eventsIn, parsed } from './events.js'
import { failureOf } from './failure.js'
import { FILE_SERVER, fileServer, promptWithFileServer } from './file-server.js'
import { strictSchema } from './strict-schema.js'

const SERVERS = z.array(z.object({ name: z.string() }))
const MESSAGE = z.object({ type: z.literal('item.completed'), item: z.object({ type: z.literal('agent_message'), text: z.string() }) })
const COMPLETED = z.object({ type: z.literal('turn.completed'), usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }) })
const FAILED = z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) })
const RETRY = z.object({ type: z.literal('error'), message: z.string() })

const FEATURES_OFF = [
  ['shell_tool', 'unified_exec', 'shell_snapshot', 'view_image', 'image_generation', 'browser_use', 'computer_use', 'sleep_tool'],
  ['hooks', 'plugins', 'apps', 'tool_suggest', 'skill_mcp_dependency_install', 'memories', 'goals', 'multi_agent', 'multi_agent_v2'],
  ['unbounded_connection_retries'],
].flat()

/** As settings, since `--disable` refuses a feature that this release does not know. */
const SETTINGS = [
  ...FEATURES_OFF.map(feature => `features.${feature}=false`),
  'agents.enabled=false',
  'web_search="disabled"',
  'approval_policy="never"',
  // No setting takes `apply_patch` away. Without the profile, its errors would tell which lines any file on the disk has.
  'sandbox_mode="read-only"',
  'default_permissions="memd-reader"',
  'permissions.memd-reader.filesystem={":minimal"="read"}',
  'notify=[]',
  'project_root_markers=[]',
  'project_doc_max_bytes=0',
  'skills.include_instructions=false',
].flatMap(setting => ['-c', setting])

/** `$name` in a prompt loads the user's skill of that name, unless this invisible character stands between. */
const WORD_JOINER = '\u2060'

export const codex: Agent = {
  name: 'codex',
  login: 'run `codex login`',
  async start(call) {
    const schema = path.join(call.scratch, 'schema.json')
    return {
      args: [
        ['exec', '--json', '--output-schema', schema, '--ephemeral', '--skip-git-repo-check'],
        [...SETTINGS, '-c', `mcp_servers={${(await serversOf(call)).join(',')}}`],
        call.model ? [`--model=${call.model}`] : [],
      ].flat(),
      // For the file server, which is given only their names: a value may be a secret.
      env: gitSettings(),
      files: { [schema]: JSON.stringify(strictSchema(call.task.schema)) },
      prompt: promptWithFileServer(call.task).replace(/\$(?=[\w-])/g, `$$${WORD_JOINER}`),
    }
  },
  outcome({ stdout }) {
    const tokens = eventsIn(stdout, COMPLETED).at(-1)?.usage
    if (!tokens) return { error: eventsIn(stdout, FAILED).at(-1)?.error.message }
    const text = eventsIn(stdout, MESSAGE).at(-1)?.item.text
    return {
      text: text?.replace(/\$(?:\u2060|\\u2060)/g, '$'),
      usage: { inputTokens: tokens.input_tokens, outputTokens: tokens.output_tokens },
    }
  },
  retryIn: line => parsed(line, RETRY)?.message,
}

/** As TOML. Codex merges this with the user's own servers, whose tools may do anything, so each is switched off by name. */
async function serversOf(call: Call): Promise<string[]> {
  const exit = await call.ask(['mcp', 'list', '--json', ...SETTINGS])
  const own = parsed(exit.stdout, SERVERS)
  if (!own) throw failureOf(codex, {}, exit)
  const off = own.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`)
  if (!call.task.root) return off
  const { command, args, env } = fileServer(call.task.root)
  const entry = Object.entries({ command, args, env_vars: Object.keys(env), required: true, startup_timeout_sec: 60 })
  return [...off, `${FILE_SERVER}={${entry.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(',')}}`]
}
