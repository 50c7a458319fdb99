import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import type { Section } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import type { Location } from '../../repo/locate.js'
import type { RecordingSnapshot } from '../../repo/snapshot.js'
import type { Workspace } from '../../verify/workspace.js'
import { namesProject } from './project.js'
import { verifyPersonal } from './verify.js'

/**
 * What the user's own instruction files say of this repository by name, and it disproves. The rest is advice for all
 * repositories, which is not false because one of them lacks a script or a file.
 */
export async function falseInstructions(files: MemoryFile[], workspace: Workspace, snapshot: RecordingSnapshot): Promise<CheckedClaim[]> {
  const linesByFile = new Map(files.map(file => [file.path, linesAbout(workspace.location, file)]))
  const concerned = files.filter(file => linesByFile.get(file.path)?.size)
  if (concerned.length === 0) return []
  const claims = await verifyPersonal(workspace, concerned, { snapshot })
  return claims.filter(claim => isContradicted(claim) && linesByFile.get(claim.file)?.has(claim.line))
}

function linesAbout(location: Location, { document }: MemoryFile): Set<number> {
  const isUnderItsName = (section: Section | undefined): boolean =>
    section !== undefined && (namesProject(section.title, location) || isUnderItsName(section.parent))
  const blocks = document.blocks.filter(block => namesProject(block.text, location) || isUnderItsName(block.section))
  return new Set(blocks.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, at) => line + at)))
}
