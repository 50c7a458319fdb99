import { createConnection } from 'vscode-languageserver/node'
import { readOnlyHost } from '../../daemon/api/read-only-host.js'
import type { Run } from '../command.js'
import { serve } from '../lsp/server.js'

/** The process lives on until the editor ends it or closes stdin. Text that was never saved must leave no trace in memd's state. */
export const run: Run = async ({ paths }) => {
  const host = readOnlyHost(paths)
  serve(createConnection(process.stdin, process.stdout), host)
  return 0
}
