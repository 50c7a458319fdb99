import path from 'node:path'
import { readPersonalFile } from '../personal/shared/files.js'
import { INDEX } from '../personal/promote/memories.js'
import type { Problem } from '../model/problem.js'
import type { MemoryFile, Unreached } from '../model/source.js'
import { claude, MEMORY_INDEX_CAP } from '../sources/agents/claude.js'
import { cutOff } from '../sources/caps.js'
import { findSources } from '../sources/discover.js'
import { findUserSources } from '../sources/user.js'
import { compareText, sum, unique } from '../support/collections.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { projectsOf } from './personal-audits.js'

export type ListedFile = Pick<MemoryFile, 'path' | 'kind' | 'agents' | 'loaded' | 'loadedBy' | 'tokens' | 'aliases' | 'importedBy'>

export interface Inventory {
  files: ListedFile[]
  /** The user's own files, which agents load in every repository. */
  userFiles: ListedFile[]
  /** Estimated tokens for each agent, the user's files included. */
  agents: { agent: string; always: number; onDemand: number }[]
  unreached: Unreached[]
  problems: Problem[]
}

export async function inventory(host: Host, { cwd }: { cwd: string }): Promise<Inventory> {
  const workspace = await host.workspace(cwd)
  const [snapshot, { config, problems }] = await Promise.all([workspace.snapshot(), workspace.config()])
  const [own, user] = await Promise.all([findSources(snapshot, config, host.paths), findUserSources(host.paths)])
  const files = [...own.files, ...user.files]
  const agents = unique(files.flatMap(file => file.agents)).sort(compareText)
  const tokens = (agent: string, loading: string): number =>
    sum(files.filter(file => file.loadedBy[agent] === loading).map(file => file.tokens))
  return {
    files: own.files.map(listed),
    userFiles: user.files.map(listed),
    agents: agents.map(agent => ({ agent, always: tokens(agent, 'always'), onDemand: tokens(agent, 'on-demand') })),
    unreached: [...own.unreached, ...user.unreached, ...(await autoMemoryCuts(workspace))],
    problems: [...problems, ...own.problems, ...user.problems],
  }
}

/** Auto-memory lies outside the repository. What else is wrong with it, an unreadable index included, is for `memd promote` to say. */
async function autoMemoryCuts(workspace: Workspace): Promise<Unreached[]> {
  return (await projectsOf(workspace)).flatMap(({ folder }) => {
    const index = readPersonalFile(path.join(folder, INDEX), workspace.paths, [])
    return (index && cutOff(index, claude.id, MEMORY_INDEX_CAP)) ?? []
  })
}

function listed({ path, kind, agents, loaded, loadedBy, tokens, aliases, importedBy }: MemoryFile): ListedFile {
  return { path, kind, agents, loaded, loadedBy, tokens, aliases, importedBy }
}
