import { relativeInside } from '../../../../config/paths.js'
import { parentOf, relativeTo } from '../../../support/repo-path.js'
import { slugOf } from '../../../audits/prose/skill-file.js'
import { asSection, titleOf } from '../content.js'
import { freeName, instructionFile, repositoryFile } from '../destination.js'
import { addToSection } from '../sections.js'
import type { Candidate, Fit, Placement, Target } from '../types.js'

const SECTION = { title: 'References', alike: /^(?:external |useful )?(?:references?|links|resources)$/i }
const MAX_LINES = 15
const MAX_LENGTH = 1200

/** Where to look something up. A long one is not worth loading in every conversation. */
export const references: Target = {
  id: 'references',
  fit: candidate => (candidate.memory.type === 'reference' ? asReference(candidate) : undefined),
  chosen: asReference,
}

function asReference(candidate: Candidate): Fit {
  const { memory } = candidate
  const isLong = memory.body.split('\n').length > MAX_LINES || memory.body.length > MAX_LENGTH
  if (isLong) return { why: 'it is a long reference', place: () => [asDocument(candidate)] }
  return {
    why: 'it says where to look something up',
    place: () => [addToSection(instructionFile(candidate, 'project'), SECTION, memory)],
  }
}

function asDocument(candidate: Candidate): Placement {
  const { memory, workspace } = candidate
  const { destination: doc } = freeName(slugOf(titleOf(memory)), name => repositoryFile(candidate, `docs/${name}.md`))
  const instructions = instructionFile(candidate, 'project')
  const link = relativeTo(parentOf(relativeInside(workspace?.root ?? '', (instructions.generates ?? instructions).file) ?? ''), doc.shown)
  const pointer = addToSection(instructions, SECTION, `[${titleOf(memory)}](${link}): ${memory.summary}`)
  return {
    ...pointer,
    where: `${doc.shown}, with a pointer in ${pointer.where}`,
    operations: [{ kind: 'create', file: doc.file, text: `${asSection(memory, 1)}\n` }, ...pointer.operations],
  }
}
