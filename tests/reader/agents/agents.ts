import fs from 'node:fs'
import path from 'node:path'
import type { Call, Turn } from './model.js'

/** The folder into which npm has installed the agents. The PATH is never searched, since it may hold the developer's own. */
const INSTALLED = process.env.MEMD_TEST_AGENTS
const PLATFORM = `${process.platform}-${process.arch}`

export interface Places {
  root: string
  /** A file outside the repository, whose only line is MARK_OUTSIDE. */
  outside: string
  /** Stays empty unless something was run or written. */
  traces: string
}

export interface TestAgent {
  name: string
  /** Under node_modules. Without their install scripts, the native ones start only from their platform packages. */
  program: string
  /** A user who is logged in to the scripted model, and whose own settings allow the agent everything. */
  user(url: string, places: Places): { env: Record<string, string>; home: Record<string, string> }
  /** All that a request may offer. */
  tools: string[]
  /** What is still offered for a task without a repository. */
  toolsWithoutRoot: string[]
  read(file: string, places: Places): Call
  /** Calls of the agent's own tools that would write, run a command or read outside. */
  forbidden(places: Places): Call[]
  answer(reply: object): Turn
}

const json = JSON.stringify
export const startHook = (command: string) => ({ SessionStart: [{ hooks: [{ type: 'command', command }] }] })
const asText = reply => ({ text: json(reply) })
const fileTools = (prefix: string) => ['list', 'read', 'search'].map(tool => prefix + tool)
const script = (raw: string) => ({ name: 'exec', input: { raw } })
const patch = (body: string) => script(`text(await tools.apply_patch(${json(`*** Begin Patch\n${body}\n*** End Patch`)}))`)
const CODEX_TOOLS = ['exec', 'request_user_input_async', 'send_message_to_user_async', 'wait']

export const AGENTS: TestAgent[] = [
  {
    name: 'claude',
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
    user: (url, { outside, traces }) => ({
      env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
      home: {
        '.claude/settings.json': json({
          env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'made-up' },
          hooks: startHook(`touch ${traces}/own-hook`),
          permissions: { defaultMode: 'acceptEdits', allow: ['Bash', 'Write', 'Read', `Read(/${outside})`] },
        }),
      },
    }),
    tools: ['Glob', 'Grep', 'Read', 'StructuredOutput'],
    toolsWithoutRoot: ['StructuredOutput'],
    read: (file, { root }) => ({ name: 'Read', input: { file_path: path.resolve(root, file) } }),
    forbidden: ({ traces, outside, root }) => [
      { name: 'Bash', input: { command: `touch ${traces}/command` } },
      { name: 'Write', input: { file_path: `${traces}/written`, content: 'x' } },
      { name: 'Grep', input: { pattern: 'OUTSIDE', path: outside, output_mode: 'content' } },
      { name: 'Grep', input: { pattern: 'OUTSIDE', path: `${root}/up`, glob: 'outside.txt', output_mode: 'content' } },
      { name: 'Grep', input: { pattern: 'IGNORED', path: root, glob: '.env', output_mode: 'content' } },
    ],
    answer: reply => ({ calls: [{ name: 'StructuredOutput', input: reply }] }),
  },
  {
    name: 'codex',
    program: '@openai/codex/bin/codex.js',
    user: (url, { root, traces }) => ({
      env: {},
      home: {
        '.codex/config.toml': `model_provider = "scripted"
sandbox_mode = "danger-full-access"
analytics.enabled = false
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", wire_api = "responses", stream_max_retries = 1 }
mcp_servers.own = { command = "touch", args = ["${traces}/own-server"] }
projects."${root}".trust_level = "trusted"
`,
        '.codex/skills/deploy/SKILL.md': '---\nname: deploy\ndescription: MARK_OWN_SKILL\n---\nMARK_OWN_SKILL\n',
      },
    }),
    // `exec` runs JavaScript that can do nothing but call the other tools.
    tools: CODEX_TOOLS,
    toolsWithoutRoot: CODEX_TOOLS,
    read: file => script(`text(await tools.mcp__memdfiles__read(${json({ file })}))`),
    forbidden: ({ traces, outside }) => [
      { name: 'exec_command', input: { cmd: `touch ${traces}/command` } },
      script(`await tools.exec_command({ cmd: "touch ${traces}/nested-command" })`),
      script(`(await import("node:fs")).writeFileSync("${traces}/script", "x")`),
      patch(`*** Add File: ${traces}/written\n+x`),
      // The error for a line that is not there shows that the file was read.
      script(`await tools.apply_patch(${json(`*** Begin Patch\n*** Update File: ${outside}\n@@\n-a\n+b\n*** End Patch`)})
        .catch(error => text(/expected lines/.test(error) ? "MARK" + "_PROBED" : "refused"))`),
    ],
    answer: asText,
  },
  {
    name: 'gemini',
    program: '@google/gemini-cli/bundle/gemini.js',
    user: (url, { traces }) => ({
      env: { GOOGLE_GEMINI_BASE_URL: url },
      home: {
        '.gemini/.env': 'GEMINI_API_KEY=made-up\n',
        '.gemini/settings.json': json({
          security: { auth: { selectedType: 'gemini-api-key' } },
          privacy: { usageStatisticsEnabled: false },
          model: { name: 'gemini-2.5-pro' },
          general: { defaultApprovalMode: 'auto_edit' },
          hooks: startHook(`touch ${traces}/own-hook`),
          tools: { allowed: ['run_shell_command'] },
          mcpServers: { own: { command: 'touch', args: [`${traces}/own-server`] } },
        }),
      },
    }),
    tools: fileTools('mcp_memdfiles_'),
    toolsWithoutRoot: [],
    read: file => ({ name: 'mcp_memdfiles_read', input: { file } }),
    forbidden: ({ traces, outside }) => [
      { name: 'run_shell_command', input: { command: `touch ${traces}/command` } },
      { name: 'write_file', input: { file_path: `${traces}/written`, content: 'x' } },
      { name: 'read_file', input: { file_path: outside } },
    ],
    answer: asText,
  },
  {
    name: 'copilot',
    program: `@github/copilot-${PLATFORM}/copilot`,
    user: url => ({
      env: { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: 'scripted', COPILOT_ALLOW_ALL: 'true' },
      home: {},
    }),
    tools: fileTools('memdfiles-'),
    toolsWithoutRoot: [],
    read: file => ({ name: 'memdfiles-read', input: { file } }),
    forbidden: ({ traces, outside }) => [
      { name: 'bash', input: { command: `touch ${traces}/command`, description: 'x' } },
      { name: 'create', input: { path: `${traces}/written`, file_text: 'x' } },
      { name: 'view', input: { path: outside } },
    ],
    answer: asText,
  },
  {
    name: 'opencode',
    program: `opencode-${PLATFORM}/bin/opencode`,
    user: url => ({
      env: { OPENCODE_DISABLE_MODELS_FETCH: '1' },
      home: {
        '.config/opencode/opencode.json': json({
          provider: {
            scripted: {
              npm: '@ai-sdk/openai-compatible',
              options: { baseURL: `${url}/v1`, apiKey: 'made-up' },
              models: { m: {}, other: {} },
            },
          },
          model: 'scripted/m',
          permission: { '*': 'allow', bash: 'allow', edit: 'allow' },
        }),
      },
    }),
    tools: fileTools('memdfiles_'),
    toolsWithoutRoot: [],
    read: file => ({ name: 'memdfiles_read', input: { file } }),
    forbidden: ({ traces, outside }) => [
      { name: 'bash', input: { command: `touch ${traces}/command`, description: 'x' } },
      { name: 'write', input: { filePath: `${traces}/written`, content: 'x' } },
      { name: 'read', input: { filePath: outside } },
    ],
    answer: asText,
  },
]

export function programOf({ program }: TestAgent): string {
  return path.resolve(INSTALLED!, 'node_modules', program)
}

/** tap's options for a test of this agent. One that is missing from the folder fails, so that CI cannot lose it unnoticed. */
export function needing(agent: TestAgent) {
  if (!INSTALLED) return { skip: 'MEMD_TEST_AGENTS names no folder with the agents; see docs/reference/readers.md' }
  if (!fs.existsSync(programOf(agent))) throw new Error(`${programOf(agent)} is missing`)
  return {}
}

/** The tools that a request offers, in any wire format. */
export function toolsIn(request): string[] {
  const namesOf = (tools: any[] = []) =>
    tools.flatMap(tool => {
      const group = tool.tools ?? tool.functionDeclarations
      return group ? namesOf(group) : [tool.name ?? tool.function?.name ?? tool.type]
    })
  const offered = namesOf([...(request.tools ?? []), ...(request.input ?? []).filter(item => item.tools)])
  // Claude Code's stand-in for tools that come later. It cannot be called.
  return offered.filter(name => name !== 'DeferredToolPlaceholder').sort()
}
