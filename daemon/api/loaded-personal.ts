import path from 'node:path'
import { isRuleOn } from '../../config/defaults.js'
import { loadConfig } from '../../config/load.js'
import { readPersonalFile } from '../personal/shared/files.js'
import { falseInstructions } from '../personal/shared/instructions.js'
import { claimsOf, findingFor } from '../personal/promote/false-claims.js'
import { INDEX } from '../personal/promote/memories.js'
import { linksIn } from '../personal/promote/memory-index.js'
import { type CheckedClaim, isContradicted } from '../model/claim.js'
import { hasIgnoreComment, readLines } from '../queue/lines.js'
import { userQueue } from '../queue/queue.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import { claude, MEMORY_INDEX_CAP } from '../sources/agents/claude.js'
import { cutOff } from '../sources/caps.js'
import { findUserSources } from '../sources/user.js'
import type { Workspace } from '../verify/workspace.js'
import { projectsOf } from './personal-audits.js'

/* The false claims in what an agent loads from the user's own folder when it starts in a repository. */

export async function falseInInstructions(agent: string, workspace: Workspace, snapshot: RecordingSnapshot): Promise<CheckedClaim[]> {
  const { paths } = workspace
  const files = (await findUserSources(paths)).files.filter(file => file.loadedBy[agent] === 'always')
  const claims = await falseInstructions(files, workspace, snapshot)
  return claims.filter(({ file, line }) => {
    const lines = readLines(file, { paths })
    return !hasIgnoreComment(line, at => lines[at - 1])
  })
}

/** Of Claude Code's auto-memory, only the index is loaded, and that up to its cap. */
export async function falseInIndex(workspace: Workspace, snapshot: RecordingSnapshot): Promise<CheckedClaim[]> {
  const { paths } = workspace
  if (!isRuleOn((await loadConfig(paths)).config, 'promote/contradicted')) return []
  const queue = userQueue(paths)
  const found: CheckedClaim[] = []
  for (const project of await projectsOf(workspace)) {
    const index = readPersonalFile(path.join(project.folder, INDEX), paths, [])
    if (!index) continue
    const claims = (await claimsOf({ ...project, index, links: linksIn(index), memories: [] }, snapshot)).get(index.path) ?? []
    const firstUnread = cutOff(index, claude.id, MEMORY_INDEX_CAP)?.line ?? Infinity
    found.push(...claims.filter(claim => isContradicted(claim) && claim.line < firstUnread && !queue.isDismissed(findingFor(index, claim))))
  }
  return found
}
