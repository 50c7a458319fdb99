import { sharedTerms, termsOf } from '../../../markdown/terms.js'
import { inEachLayer, instructionFile } from '../destination.js'
import { headlineOf } from '../memories.js'
import { isPortable, saysEverywhere, tellsOfPerson } from '../reach.js'
import { addToSection } from '../sections.js'
import type { Candidate, Fit, Target } from '../types.js'

/** Words for how to work, with someone or on any code, as against how one program works. */
const CONDUCT = termsOf(`
  ask answer explain explanation apologize apologise apology summary summarize summarise concise verbose tone emoji language communicate
  communication question clarify guess assume assumption honest confidence propose proactive proactively approval
  attribution authored commit rebase plan speculative subagent delegate reread preamble jargon opinion behavioral behavioural
  collaborate collaboration autonomous autonomously interrupt bash shell terminal grep evidence claim finish tdd refactor minimal exception
  mistake blame accountability precision aesthetics dislike taste habit cite rationale paste remind authorize irreversible
`)

/** What is about the user, or would help in any repository. */
export const user: Target = {
  id: 'user',
  fit(candidate) {
    const why = candidate.memory.type === 'user' ? 'it is about you, not this repository' : whyGeneral(candidate)
    return why === undefined ? undefined : inUserFile(candidate, why)
  },
  chosen: candidate => inUserFile(candidate, 'it is of use in any repository'),
}

function inUserFile(candidate: Candidate, why: string): Fit {
  const { memory } = candidate
  const section =
    memory.type === 'user'
      ? { title: 'About Me', alike: /\babout\b|profile|who i am/i }
      : { title: 'Preferences', alike: /preference|working style|rules/i }
  const choice = { ...section, topic: memory.summary }
  return { why, place: () => inEachLayer('user', layer => addToSection(instructionFile(candidate, layer), choice, memory)) }
}

function whyGeneral(candidate: Candidate): string | undefined {
  const { memory } = candidate
  if (memory.type !== 'reference' && saysEverywhere(candidate)) return 'it says that it holds in any repository'
  if (memory.type !== 'feedback' || !isPortable(candidate)) return undefined
  const isConduct = tellsOfPerson(memory.body) || sharedTerms(termsOf(`${headlineOf(memory)} ${memory.rules[0] ?? ''}`), CONDUCT).length > 0
  return isConduct ? 'it is about how to work with you, and names nothing in this repository' : undefined
}
