/** The source of a plugin that hands OpenCode's events to the shell command. It imports nothing of memd's, so it outlives any install. */
export function openCodePlugin(command: string, tools: string[]): string {
  return `// Written by \`memd hooks install --agent opencode\`. It tells the agent which lines of its memory files are false,
// and does nothing where memd is missing.
import { execFile } from 'node:child_process'

const COMMAND = ${JSON.stringify(command)}
const TOOLS = ${JSON.stringify(tools)}

async function notice(event) {
  try {
    const output = await new Promise(resolve => {
      const { stdin } = execFile('/bin/sh', ['-c', COMMAND], { timeout: 10000 }, (_, stdout) => resolve(stdout))
      stdin.on('error', () => {}).end(JSON.stringify(event))
    })
    return JSON.parse(output).text
  } catch {
    return undefined
  }
}

export const Memd = async ({ directory: cwd }) => {
  // The system prompt is built anew for every request, and has to stay the same for the provider's cache.
  const atStart = new Map()
  return {
    async 'experimental.chat.system.transform'({ sessionID }, output) {
      if (!atStart.has(sessionID)) atStart.set(sessionID, notice({ hook_event_name: 'SessionStart', session_id: sessionID, cwd }))
      const text = await atStart.get(sessionID)
      if (text) output.system.push(text)
    },
    async 'tool.execute.after'({ tool, sessionID, args }, output) {
      if (!TOOLS.includes(tool)) return
      const tool_input = { file_path: args?.filePath, skill: args?.name }
      const text = await notice({ hook_event_name: 'PostToolUse', session_id: sessionID, cwd, tool_name: tool, tool_input })
      if (text) output.output += '\\n\\n' + text
    },
  }
}
`
}
