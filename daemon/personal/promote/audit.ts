import path from 'node:path'
import { type Config, isRuleOn } from '../../../config/defaults.js'
import { displayPath, type Paths } from '../../../config/paths.js'
import { definedCommands } from '../../claims/script/runners/index.js'
import type { Finding } from '../../model/finding.js'
import type { Problem } from '../../model/problem.js'
import type { MemoryFile } from '../../model/source.js'
import { findSources } from '../../sources/discover.js'
import { findUserSources } from '../../sources/user.js'
import { readPersonalFile } from '../shared/files.js'
import { distinctProblems } from '../shared/problems.js'
import { claimsOf, falseClaimsIn } from './false-claims.js'
import { indexFaults } from './index-faults.js'
import { INDEX, memoryNamesIn, readMemory, unreadFolders } from './memories.js'
import { linksIn } from './memory-index.js'
import { type Promotion, promotionOf } from './promotion.js'
import { mayBeAsked } from './reading/question.js'
import { standingReading } from './reading/standing.js'
import { storedReadings } from './reading/store.js'
import { projectSkills, type Skill } from './skills.js'
import { subjectsOf } from './subjects.js'
import type { Candidate, Project, Shelf } from './types.js'

export interface ProjectAudit extends Project {
  candidates: Candidate[]
  /** Those that a reader would still be asked about. */
  unread: Candidate[]
  promotions: Promotion[]
  indexFaults: Finding[]
  falseClaims: Finding[]
  problems: Problem[]
}

/** `installed` are the skills of the user and of their plugins. */
export async function auditProject(project: Project, installed: Skill[], paths: Paths, config: Config): Promise<ProjectAudit> {
  const { workspace } = project
  const problems: Problem[] = []
  const shelf = shelfOf(project, paths, problems)
  const snapshot = shelf.memories.length > 0 ? await workspace?.snapshot() : undefined
  const claims = await claimsOf(shelf, snapshot, problems)
  const skills = [...(workspace ? projectSkills(workspace.root, paths) : []), ...installed]
  const subjects = snapshot ? subjectsOf(snapshot) : new Set<string>()
  const ownCommands = snapshot ? (await definedCommands(snapshot, '')).map(({ command }) => command) : []
  const userInstructions = shelf.memories.length > 0 ? (await findUserSources(paths)).files.filter(isAlwaysLoaded) : []
  const own = workspace && snapshot ? (await findSources(snapshot, (await workspace.config()).config, paths)).files : []
  const instructions = [...own.filter(isAlwaysLoaded), ...userInstructions]
  const surroundings = { workspace, subjects, ownCommands, skills, instructions, userInstructions, paths, config }
  const files = [...(shelf.index ? [shelf.index] : []), ...shelf.memories.map(memory => memory.file)]
  const isOn = ({ rule }: Finding): boolean => isRuleOn(config, `promote/${rule}`)
  const candidates = shelf.memories.map(memory => ({ memory, claims: claims.get(memory.file.path) ?? [], ...surroundings }))
  const stored = storedReadings(paths)
  const readings = new Map(candidates.map(candidate => [candidate, standingReading(candidate, stored)]))
  return {
    ...project,
    candidates,
    unread: candidates.filter(candidate => mayBeAsked(candidate) && !readings.get(candidate)?.isCurrent),
    promotions: candidates.map(candidate => promotionOf(candidate, shelf, problems, readings.get(candidate))),
    indexFaults: indexFaults(shelf).filter(isOn),
    falseClaims: files.flatMap(file => falseClaimsIn(file, claims.get(file.path) ?? [])).filter(isOn),
    problems: distinctProblems(problems),
  }
}

export function findingsOf({ promotions, indexFaults: faults, falseClaims }: ProjectAudit): Finding[] {
  return [...promotions.flatMap(promotion => promotion.finding ?? []), ...faults, ...falseClaims]
}

function isAlwaysLoaded({ loaded }: MemoryFile): boolean {
  return loaded === 'always'
}

function shelfOf(project: Project, paths: Paths, problems: Problem[]): Shelf {
  const { folder } = project
  const index = readPersonalFile(path.join(folder, INDEX), paths, problems)
  const memories = memoryNamesIn(folder).flatMap(name => readMemory(folder, name, paths, problems) ?? [])
  problems.push(...unreadFolders(folder, paths))
  if (!project.workspace && (index || memories.length > 0))
    problems.push({
      file: displayPath(folder, undefined, paths),
      message: 'its repository was not found, so it is not checked against code',
    })
  return { ...project, index, links: index ? linksIn(index) : [], memories }
}
