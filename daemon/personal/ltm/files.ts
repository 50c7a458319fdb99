import path from 'node:path'
import type { Problem } from '../../model/problem.js'
import type { Workspace } from '../../verify/workspace.js'
import { listingProblems, readPersonalFile } from '../shared/files.js'
import { belongsTo, globalFile, ltmFolders, projectFiles } from './locate.js'
import type { LtmFile, LtmRequest } from './types.js'

const UNPLACED = 'its repository was not found, so it is not checked against code'

/** The global file first. */
export function filesOf({ paths, workspaces, all }: LtmRequest, problems: Problem[]): LtmFile[] {
  const read = (absolute: string, tier: LtmFile['tier'], workspace?: Workspace): LtmFile[] => {
    const file = readPersonalFile(absolute, paths, problems)
    if (file && tier === 'project' && !workspace) problems.push({ file: file.path, message: UNPLACED })
    return file ? [{ ...file, name: path.basename(absolute), tier, workspace }] : []
  }
  problems.push(...listingProblems(ltmFolders(paths).projects, paths))
  const ofProjects = projectFiles(paths).flatMap(file => {
    const workspace = workspaces.find(({ location }) => belongsTo(file, location))
    return workspace || all ? read(file, 'project', workspace) : []
  })
  return [...read(globalFile(paths), 'global'), ...ofProjects]
}
