import type { Paths } from '../../config/paths.js'
import { becomeReadOnly } from '../support/read-only.js'
import type { Workspace } from '../verify/workspace.js'
import { Host } from './host.js'

/** The worktree that holds `cwd`, in a process that writes none of memd's state from here on. */
export function readOnlyWorkspace(paths: Paths, cwd: string): Promise<Workspace> {
  becomeReadOnly()
  return new Host(paths).workspace(cwd)
}
