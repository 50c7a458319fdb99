import { inEachLayer, instructionFile } from '../destination.js'
import { addToSection } from '../sections.js'
import type { Candidate, Fit, Target } from '../types.js'

const PREFERENCE = {
  why: 'it is a stable preference in this repository',
  title: 'Conventions',
  alike: /convention|style|guideline|rules|preference/i,
}
const FACT = {
  why: 'it is a lasting fact about this repository',
  title: 'Project Notes',
  alike: /architecture|overview|notes|context|decisions/i,
}

/** What is left of `feedback` and `project` holds for this repository, and for good. */
export const repository: Target = {
  id: 'repository',
  fit: candidate => (candidate.memory.type === undefined ? undefined : inRepositoryFile(candidate)),
  chosen: inRepositoryFile,
}

function inRepositoryFile(candidate: Candidate): Fit {
  const { memory } = candidate
  const { why, ...section } = memory.type === 'feedback' ? PREFERENCE : FACT
  const choice = { ...section, topic: `${memory.title} ${memory.summary}` }
  return { why, place: () => inEachLayer('project', layer => addToSection(instructionFile(candidate, layer), choice, memory)) }
}
