import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import type { Section } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import type { Location } from '../../repo/git/locate.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import { withdrawn } from '../../verify/decisions.js'
import type { Workspace } from '../../verify/workspace.js'
import { namesProject } from './project.js'
import { verifyPersonal } from './verify.js'

/** What the user's own instruction files say of this repository by name, and it disproves. */
export async function falseInstructions(files: MemoryFile[], workspace: Workspace, snapshot: RecordingSnapshot): Promise<CheckedClaim[]> {
  const concerned = files.filter(file => linesAbout(workspace.location, file).size > 0)
  if (concerned.length === 0) return []
  const claims = await verifyPersonal(workspace, concerned, { snapshot })
  return withoutGeneralAdvice(concerned, claims, workspace.location).filter(isContradicted)
}

/** Advice for all repositories is not false because one of them lacks a script or a file. Claims of other files stay as they are. */
export function withoutGeneralAdvice(userFiles: MemoryFile[], claims: CheckedClaim[], location: Location): CheckedClaim[] {
  const linesByFile = new Map(userFiles.map(file => [file.path, linesAbout(location, file)]))
  return claims.flatMap(claim =>
    claim.verdict !== 'CONFIRMED' && linesByFile.get(claim.file)?.has(claim.line) === false
      ? withdrawn(claim, 'the file is for all your repositories, and this line does not name this one')
      : claim,
  )
}

function linesAbout(location: Location, { document }: MemoryFile): Set<number> {
  const isUnderItsName = (section: Section | undefined): boolean =>
    section !== undefined && (namesProject(section.title, location) || isUnderItsName(section.parent))
  const blocks = document.blocks.filter(block => namesProject(block.text, location) || isUnderItsName(block.section))
  return new Set(blocks.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, at) => line + at)))
}
