import path from 'node:path'
import { fileURLToPath } from 'node:url'
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server'
import * as z from 'zod'
import { checkoutOf, hasOtherWorktrees, worktreeAmong } from '../../daemon/api/checkout.js'
import { fieldAt } from '../../daemon/support/fields.js'
import type { Context } from '../command.js'

/* A client keeps its server running when the agent enters a worktree, so each call has to find out where the agent works now. */

export interface ServerPlace extends Context {
  /** `-C` named `cwd`, so the client's roots do not move it. */
  isPinned: boolean
}

/** Makes a tool's callback of work that needs the folder of the call. */
export type InFolder = <Params extends { folder?: string }>(
  work: (params: Omit<Params, 'folder'>, cwd: string) => Promise<CallToolResult>,
) => (params: Params, request: ServerContext) => Promise<CallToolResult | InputRequiredResult>

export interface ToolContext extends Context {
  inFolder: InFolder
}

export const folder = z
  .string()
  .max(4096)
  .optional()
  .describe('The absolute path of your working directory. Give it when you are in a worktree or another repository.')

const ROOTS_TIMEOUT_MS = 5000

export function inFolderOf(server: McpServer, { cwd, paths, isPinned }: ServerPlace): InFolder {
  return work =>
    async ({ folder: named, ...params }, request) => {
      // Some models fill every optional parameter, with an empty string if they have nothing to say.
      if (named) return work(params, await checkoutOf(paths, path.resolve(cwd, named), cwd))
      if (isPinned || !(await hasOtherWorktrees(cwd))) return work(params, cwd)
      const roots = await rootsOf(server, request)
      if (!Array.isArray(roots)) return roots
      return work(params, (await worktreeAmong(roots.flatMap(localPathOf), cwd)) ?? cwd)
    }
}

/** The client's roots; or, under the 2026 protocol, the answer that has it repeat the call with them. */
async function rootsOf({ server }: McpServer, { mcpReq }: ServerContext): Promise<{ uri: string }[] | InputRequiredResult> {
  const declared = fieldAt(mcpReq.envelope, CLIENT_CAPABILITIES_META_KEY)
  if (declared === undefined) {
    if (!server.getClientCapabilities()?.roots) return []
    // The SDK could ask for us here too, but would fail the tool for a client that does not answer.
    return server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).then(
      ({ roots }) => roots,
      () => [],
    )
  }
  if (!fieldAt(declared, 'roots')) return []
  if (!mcpReq.inputResponses) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } })
  const response = inputResponse(mcpReq.inputResponses, 'roots')
  return response.kind === 'roots' ? response.roots : []
}

/** None for a root on another machine. */
function localPathOf({ uri }: { uri: string }): string[] {
  try {
    return [fileURLToPath(uri)]
  } catch {
    return []
  }
}
