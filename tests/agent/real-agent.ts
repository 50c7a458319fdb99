import { execFile, spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import readline from 'node:readline'
import { stopDaemon } from '../../daemon/runtime/control.js'
import { resolvePaths } from '../../config/paths.js'
import { BIN, linkTo, movedFrom, writeTree } from '../helpers/sandbox.js'
import { AGENTS, programOf, toolsIn } from '../reader/agents/agents.js'
import type { Call, Turn } from '../reader/agents/model.js'
import { withAgent } from '../reader/agents/setup.js'

const json = JSON.stringify
export const PROMPT = 'MARK_PROMPT'

export interface Driver {
  /** The file that it reads in any folder. */
  memory: string
  /** For one headless turn in which every tool is allowed. */
  args: string[]
  env?: Record<string, string>
  /** A call of memd's MCP tool. */
  verify: Call
  write(file: string, content: string): Call
  shell(command: string): Call
  read?(file: string): Call
}

const script = (raw: string): Call => ({ name: 'exec', input: { raw } })

export const DRIVERS: Record<string, Driver> = {
  claude: {
    memory: 'CLAUDE.md',
    args: ['-p', PROMPT, '--allowedTools', 'Agent,Skill,EnterWorktree,mcp__memd__verify'],
    verify: { name: 'mcp__memd__verify', input: {} },
    write: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
    shell: command => ({ name: 'Bash', input: { command } }),
    read: file_path => ({ name: 'Read', input: { file_path } }),
  },
  codex: {
    memory: 'AGENTS.md',
    args: ['exec', PROMPT],
    verify: script('text(await tools.mcp__memd__verify({}))'),
    write: (file, content) =>
      script(`text(await tools.apply_patch(${json(`*** Begin Patch\n*** Add File: ${file}\n+${content}*** End Patch`)}))`),
    shell: cmd => script(`text(await tools.exec_command(${json({ cmd })}))`),
  },
  gemini: {
    memory: 'GEMINI.md',
    args: ['-p', PROMPT, '--approval-mode', 'yolo'],
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    verify: { name: 'mcp_memd_verify', input: {} },
    write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
    shell: command => ({ name: 'run_shell_command', input: { command } }),
    read: file_path => ({ name: 'read_file', input: { file_path } }),
  },
  copilot: {
    memory: 'AGENTS.md',
    args: ['-p', PROMPT, '--allow-all-tools'],
    verify: { name: 'memd-verify', input: {} },
    write: (file, new_str) => ({ name: 'edit', input: { path: file, old_str: JOBS, new_str } }),
    shell: command => ({ name: 'bash', input: { command, description: 'x' } }),
    read: file => ({ name: 'view', input: { path: file } }),
  },
  opencode: {
    memory: 'AGENTS.md',
    args: ['run', PROMPT],
    // Before it loads any plugin it waits for an npm install of its own, which would retry for a minute.
    env: { npm_config_offline: 'true' },
    verify: { name: 'memd_verify', input: {} },
    write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
    shell: command => ({ name: 'bash', input: { command, description: 'x' } }),
    read: filePath => ({ name: 'read', input: { filePath } }),
  },
}

const JOBS = 'export function jobsSetup() {}\n'

/** Every string in a request, so that a notice is found in any wire format. */
export function textOf(value: unknown): string {
  return typeof value === 'string'
    ? value
    : Object.values(value ?? {})
        .map(textOf)
        .join('\n')
}

/**
 * A repository whose memory has one false line and two that are easy to break, and one more false line in web/.
 * `run` has the model make the calls, one in each turn, and gives the text of each request that it got.
 */
export async function conversationWith(t, name: string) {
  const [agent, driver] = [AGENTS.find(one => one.name === name)!, DRIVERS[name]]
  let answer = (_request): Turn => ({ text: 'Done.' })
  const box = await withAgent(t, agent, request => answer(request))
  const { repo, base, home } = box
  const env = { ...box.env, ...driver.env }
  t.teardown(() => stopDaemon(resolvePaths(env)))
  const code = Object.fromEntries(['db', 'api', 'mail'].map(part => [`src/${part}.ts`, `export const ${part} = '${part}'\n`]))
  repo.commit({
    'CLAUDE.md': null,
    ...code,
    'src/jobs.ts': JOBS,
    'web/page.ts': 'export const page = 1\n',
    [driver.memory]: '- Queries are in `src/db.ts`.\n- Routes are in `src/api.ts`.\n- Call `jobsSetup()` first.\n',
    [`web/${driver.memory}`]: 'Mail is sent by `src/mail.ts`.\n',
  })
  const sha = repo.commit({ 'lib/db.ts': movedFrom('src/db.ts'), 'lib/mail.ts': movedFrom('src/mail.ts') }).slice(0, 7)
  const memd = (...args) => repo.run(process.execPath, [BIN, ...args], { env })
  // The daemon and a warm cache keep the hooks well within their deadlines on a busy machine.
  memd('init')

  async function run(calls: Call[], args: string[] = []) {
    const heard: string[] = []
    answer = request => {
      // Without tools it only asks for a title.
      if (toolsIn(request).length === 0) return { text: 'Title' }
      const call = calls[heard.push(textOf(request)) - 1]
      return call ? { calls: [call] } : { text: 'Done.' }
    }
    const output = await new Promise<{ status: unknown; stderr: string }>(resolve => {
      const child = execFile(
        path.join(base, 'bin', name),
        [...driver.args, ...args],
        { cwd: repo.root, env, timeout: 180_000 },
        (error, _, stderr) => resolve({ status: error ? (error.code ?? error.signal) : 0, stderr }),
      )
      child.stdin!.end()
    })
    return { ...output, heard }
  }

  /** What the user does under /hooks. */
  async function trustCodexHooks() {
    const server = spawn(programOf(agent), ['app-server'], { cwd: repo.root, env, stdio: ['pipe', 'pipe', 'ignore'] })
    const send = message => server.stdin.write(`${json(message)}\n`)
    send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } })
    for await (const line of readline.createInterface(server.stdout)) {
      const { id, result } = JSON.parse(line)
      if (id === 1) [{ method: 'initialized' }, { id: 2, method: 'hooks/list', params: { cwds: [repo.root] } }].forEach(send)
      if (id !== 2) continue
      const trust = result.data[0].hooks.map(
        ({ key, currentHash }) => `\n[hooks.state.${json(key)}]\ntrusted_hash = ${json(currentHash)}\n`,
      )
      fs.appendFileSync(path.join(home, '.codex/config.toml'), trust.join(''))
      server.stdin.end()
    }
  }

  const putMemdOnPath = () => writeTree(base, { 'bin/memd': linkTo(BIN) })
  return { ...box, driver, sha, memd, run, trustCodexHooks, putMemdOnPath }
}
