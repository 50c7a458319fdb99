import path from 'node:path'
import * as z from 'zod'
import { checkoutOf } from '../../daemon/api/checkout.js'
import type { Context } from '../command.js'

/** A client keeps its server running when the agent enters a worktree, so only the agent can say where it works now. */
export const folder = z
  .string()
  .max(4096)
  .optional()
  .describe('The absolute path of your working directory. Give it in a worktree, or the checkout in which the conversation began is used.')

/** Where a call works. Some models fill every optional parameter, with an empty string if they have nothing to say. */
export async function cwdOf({ cwd, paths }: Context, named: string | undefined): Promise<string> {
  return named ? checkoutOf(paths, path.resolve(cwd, named), cwd) : cwd
}
