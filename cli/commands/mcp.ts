import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Run } from '../command.js'
import { createServer } from '../mcp/server.js'

/** The process lives on until the client closes stdin. */
export const run: Run = async context => {
  // Claude Code may start a server anywhere, and names the project in this variable. `-C` goes before it.
  const isPinned = context.cwd !== process.cwd()
  const project = (!isPinned && process.env.CLAUDE_PROJECT_DIR) || context.cwd
  serveStdio(() => createServer({ ...context, cwd: project, isPinned }))
  return 0
}
