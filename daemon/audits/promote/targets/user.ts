import { sharedTerms, termsOf } from '../../personal/terms.js'
import { inEachLayer, instructionFile, isAboutHere, saysEverywhere } from '../destination.js'
import { gistOf } from '../memories.js'
import { addToSection } from '../sections.js'
import type { Candidate, Target } from '../types.js'

/** Words for how to work, with someone or on any code, as against how one program works. */
const CONDUCT = termsOf(`
  ask answer explain explanation apologize apologise apology summary summarize summarise concise verbose tone emoji language communicate
  communication question clarify guess assume assumption honest confidence propose proactive proactively approval
  attribution authored commit rebase plan speculative subagent delegate reread preamble jargon opinion behavioral behavioural
  collaborate collaboration autonomous autonomously interrupt bash shell terminal grep evidence claim finish tdd refactor minimal exception
  mistake blame accountability precision aesthetics dislike taste habit cite rationale paste remind authorize irreversible
`)
// A path, a compound identifier or a ticket, which only one code base has.
const CODE_NAME = /`[^`\n]*(?:\w\/|[a-z]_[a-z]|[a-z][A-Z]|\w\.\w)[^`\n]*`|\b\w+\/\w+\/|#\d+/
// A product, in the description. The user's own name tends to stand in the body.
const PRODUCT = /(?<=[a-z,] |\()(?!Claude|English|Bash|Windows|PRs?\b|UI|AI|TDD)[A-Z]\w/
// How one repository is shipped and documented.
const LOCAL_SETUP = /\borigin[ /](?:main|master)\b|\bdeploy|\b(?:CLAUDE|AGENTS)\.md\b/

/** What is about the user, or would help in any repository. */
export const user: Target = {
  id: 'user',
  fit(candidate) {
    const { memory } = candidate
    const why = memory.type === 'user' ? 'it is about you, not this repository' : whyGeneral(candidate)
    const section = memory.type === 'user' ? { title: 'About Me', alike: /\babout\b|profile|who i am/i } : { title: 'Preferences', alike: /preference|working style|rules/i }
    if (why === undefined) return undefined
    const choice = { ...section, topic: memory.summary }
    return { why, place: () => inEachLayer('user', layer => addToSection(instructionFile(candidate, layer), choice, memory)) }
  },
}

function whyGeneral(candidate: Candidate): string | undefined {
  const { type, name, summary, rules } = candidate.memory
  if (type !== 'reference' && saysEverywhere(candidate)) return 'it says that it holds in any repository'
  const opening = [summary, ...rules.slice(0, 1)].join('\n')
  if (type !== 'feedback' || isAboutHere(candidate) || CODE_NAME.test(opening) || PRODUCT.test(summary.replace(/\b[A-Z]{3,}\b(?= [a-z])/g, '')) || LOCAL_SETUP.test(gistOf(candidate.memory))) return undefined
  const isConduct = sharedTerms(termsOf(`${name.replace(/[-_.]/g, ' ')} ${opening}`), CONDUCT).length > 0
  return isConduct ? 'it is about how to work with you, and names nothing in this repository' : undefined
}
