import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { RepositoryFiles } from '../../daemon/reader/adapters/repository-files.js'
import type { Run } from '../command.js'
import { createRepositoryServer } from '../mcp/repository-server.js'

/** A reader's agent starts it, and it lives until that closes stdin. */
export const run: Run = async ({ cwd }) => {
  const files = await RepositoryFiles.open(cwd)
  serveStdio(() => createRepositoryServer(files))
  return 0
}
