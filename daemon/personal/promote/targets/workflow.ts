import { commandsNamedIn } from '../commands.js'
import { instructionFile } from '../destination.js'
import { headlineOf } from '../memories.js'
import { addToSection } from '../sections.js'
import type { Candidate, Fit, Memory, Target } from '../types.js'

const BUILD_OR_TEST =
  /\b(?:builds?|rebuild|compil\w+|tests?|testing|suite|\w*lint\w*|type-?check\w*|(?<!\.)CI|dev(?:elopment)? (?:servers?|environment|deployment|setup)|restart\w*|codegen|pytest|jest|vitest|playwright|gradle|docker|venv|bundler?)\b/i
const FAILURE =
  /\b(?:fails?|failing|flaky|hangs?|breaks?|stuck|times? out|only works?|(?:does not|doesn't|won't) work|stale|hides?|too (?:slow|weak)|quirks?|gotchas?|workaround|exits?|crash\w*)\b/i
const DEMAND = /\b(?:needs?|requires?|must|otherwise|skips?|setup|runs?|running)\b/i
const SETTING = /`|\w\(\)| --?\w|\w=|\b[A-Z]+_[A-Z]|\b(?:before|first|running)\b/
const SECTION = { title: 'Development Workflow', alike: /^(?:dev(?:elopment)? )?workflows?$/i }

/** Something unexpected about building, testing or running the project. */
export const workflow: Target = {
  id: 'workflow',
  fit(candidate) {
    const { memory } = candidate
    const isPointer = memory.type === 'reference' && /https?:\/\/(?!localhost)/.test(memory.body)
    return isPointer || !isQuirk(memory) ? undefined : asQuirk(candidate)
  },
  chosen: asQuirk,
}

function asQuirk(candidate: Candidate): Fit {
  const why = 'it is a quirk of building or testing this repository'
  return { why, place: () => [addToSection(instructionFile(candidate, 'project'), SECTION, candidate.memory)] }
}

/** A wish about testing is a preference. A quirk tells of something that goes wrong, or names the thing to run or set. */
function isQuirk(memory: Memory): boolean {
  const { type, summary, rules, body } = memory
  const opening = [summary, ...rules.slice(0, 2)].join('\n')
  if (BUILD_OR_TEST.test(headlineOf(memory))) {
    const demandsSetting =
      [summary, ...rules.slice(0, 2)].some(sentence => DEMAND.test(sentence) && SETTING.test(sentence)) ||
      (DEMAND.test(opening) && listsCommands(memory))
    // Feedback leads with the remedy, and tells under "Why" what went wrong.
    return (
      FAILURE.test(type === 'feedback' && body.includes('`') ? `${summary}\n${body}` : opening) || (type !== 'reference' && demandsSetting)
    )
  }
  return commandsNamedIn(opening).length > 0 && (FAILURE.test(opening) || (type === 'feedback' && BUILD_OR_TEST.test(opening)))
}

function listsCommands({ body, file }: Memory): boolean {
  return commandsNamedIn(body).length > 1 || file.document.blocks.some(block => /^(?:ba|z)?sh$/.test(block.lang ?? ''))
}
