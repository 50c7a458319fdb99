import { commandsNamedIn } from '../commands.js'
import { instructionFile } from '../destination.js'
import { addToSection } from '../sections.js'
import type { Target } from '../types.js'

const BUILD_OR_TEST =
  /\b(?:builds?|rebuild|compil\w+|tests?|testing|suite|lint\w*|type-?check\w*|CI|dev(?:elopment)? (?:servers?|environment|deployment|setup)|restart\w*|codegen|install\w*|migrations?|pytest|jest|vitest|playwright|gradle|docker|venv|bundler?)\b/i
const FAILURE = /\b(?:fails?|failing|flaky|hangs?|breaks?|stuck|times? out|only works?|(?:does not|doesn't|won't) work|stale|quirks?|gotchas?|workaround|exits?|crash\w*)\b/i
const DEMAND = /\b(?:needs?|requires?|must|otherwise|skips?|setup|runs?|running)\b/i
const SECTION = { title: 'Development Workflow', alike: /^(?:dev(?:elopment)? )?workflows?$/i }

/** Something unexpected about building, testing or running the project. */
export const workflow: Target = {
  id: 'workflow',
  fit(candidate) {
    const { memory } = candidate
    const headline = `${memory.name.replace(/[-_]/g, ' ')}\n${memory.summary}`
    const opening = [memory.summary, ...memory.rules.slice(0, 2)].join('\n')
    const isPointer = memory.type === 'reference' && /https?:\/\/(?!localhost)/.test(memory.body)
    const [isFailure, namesCommand] = [FAILURE.test(opening), commandsNamedIn(opening).length > 0]
    const isQuirk = BUILD_OR_TEST.test(headline) ? isFailure || DEMAND.test(opening) : namesCommand && (isFailure || (memory.type === 'feedback' && BUILD_OR_TEST.test(opening)))
    if (isPointer || !isQuirk) return undefined
    return { why: 'it is a quirk of building or testing this repository', place: () => [addToSection(instructionFile(candidate, 'project'), SECTION, memory)] }
  },
}
