import path from 'node:path'
import { agentFolders, type Paths } from '../../../config/paths.js'
import { locate } from '../../../daemon/repo/git/locate.js'
import { MemdError } from '../../../daemon/support/errors.js'
import { AGENT_HOOK_ENTRY, CLI_ENTRY } from '../../../daemon/support/installation.js'
import { launchLines, shellQuote } from '../../launch.js'
import type { HookedAgent } from '../agents/types.js'
import { hookPart } from './hook-part.js'
import type { Part } from './part.js'
import { serverPart } from './server-part.js'

/** All that one install consists of. */
export interface Target {
  agent: HookedAgent
  /** The repository, for an install in a project's settings. */
  root?: string
  parts: Part[]
  /** Scripts by their absolute paths. */
  launchers: Record<string, string>
}

/** The settings name only launchers, so they stay the same when Node or memd moves, and so does an agent's trust in them. */
export function userTarget(agent: HookedAgent, paths: Paths): Target {
  const folders = agentFolders(paths)
  const hook = path.join(paths.stateDir, `${agent.id}-hook`)
  const server = path.join(paths.stateDir, `${agent.id}-mcp-server`)
  const header = `#!/bin/sh\n# Written by \`memd hooks install --agent ${agent.id}\`. The settings of ${agent.name} name it.\n`
  return {
    agent,
    parts: [hookPart(agent, path.join(folders[agent.id], agent.hooks.user), shellQuote(hook)), serverPart(agent.server, folders, server)],
    launchers: {
      [hook]: header + launchLines(AGENT_HOOK_ENTRY, `"$node" "$entry" ${agent.id}\nexit 0`),
      // With `exec`, the signal that ends the server reaches it.
      [server]: header + launchLines(CLI_ENTRY, 'exec "$node" "$entry" mcp'),
    },
  }
}

/** Without the MCP server, because an agent reports one that it cannot start, and would do so to every teammate without memd. */
export async function projectTarget(agent: HookedAgent, cwd: string, paths: Paths): Promise<Target> {
  const { root, gitDir } = await locate(cwd)
  if (!gitDir) throw new MemdError(`${root} is not in a git repository; run this in one, or leave out --project`)
  const file = path.join(root, agent.hooks.project)
  if (file === path.join(agentFolders(paths)[agent.id], agent.hooks.user))
    throw new MemdError(`this repository's ${agent.hooks.project} holds your settings for all repositories; leave out --project`)
  return { agent, root, parts: [hookPart(agent, file, `memd agent-hook ${agent.id}`)], launchers: {} }
}
