import { skillText, slugOf } from '../../../audits/prose/skill-file.js'
import { commandsNamedIn } from '../commands.js'
import { asSection, titleOf } from '../content.js'
import { betterLayer, claudeFile, freeName, inEachLayer } from '../destination.js'
import { gistOf } from '../memories.js'
import type { Candidate, Fit, Memory, Target } from '../types.js'

const MIN_STEPS = 3
// "Then retries" tells what a program does, and is no step to take.
const NEXT_STEP = / (?:→|->|then) (?![a-z]+[^\Ws]s\b)/
const NAMES_A_PROCEDURE =
  /\b(?:workflow|procedure|process|steps?|checklist|recipe|routine|loop|sequence|order|flow|how to|release|runbook)\b|^(?:to|before|after) /im

/** A repeatable workflow is loaded only when it is needed. */
export const newSkill: Target = {
  id: 'new-skill',
  fit(candidate) {
    const { memory } = candidate
    const steps = stepsIn(memory)
    return memory.type === 'feedback' && steps >= MIN_STEPS
      ? asSkill(candidate, `it is a repeatable workflow of ${steps} steps`)
      : undefined
  },
  chosen: candidate => asSkill(candidate, 'it is a repeatable workflow'),
}

function asSkill(candidate: Candidate, why: string): Fit {
  const { memory } = candidate
  return {
    why,
    place: () =>
      inEachLayer(betterLayer(candidate), layer => {
        const { name, destination } = freeName(slugOf(titleOf(memory)), free => claudeFile(candidate, layer, `skills/${free}/SKILL.md`))
        const text = `${skillText(name, memory.summary, asSection(memory, 1))}\n`
        return { where: `a new skill, ${destination.shown}`, operations: [{ kind: 'create', file: destination.file, text }] }
      }),
  }
}

/** A numbered list may as well be a list of separate rules, so it counts only where it is called a procedure or runs commands. */
function stepsIn(memory: Memory): number {
  // Many a memory is titled "workflow" and holds only preferences.
  const title = memory.title.replace(/[-_]|workflow/gi, ' ')
  const isProcedure =
    NAMES_A_PROCEDURE.test([title, memory.summary, memory.rules[0]].join('\n')) ||
    /\bthis (?:workflow|procedure|sequence)\b/i.test(memory.body)
  const numbered = memory.body.match(/^\**(?:Step )?\d+[.):] (?!\W*(?:If|When|Before|No|Never|Don't|Skip)\b).*/gm) ?? []
  const runsCommands = numbered.filter(step => commandsNamedIn(step).length > 0).length * 2 >= numbered.length
  // A chain in brackets explains something else that the memory names.
  const chains = [memory.summary, ...memory.rules.slice(0, 2)].map(sentence => sentence.replace(/\([^()]*\)/g, '').split(NEXT_STEP).length)
  const chained = isProcedure || commandsNamedIn(gistOf(memory)).length > 1 ? Math.max(...chains) : 0
  return Math.max(isProcedure || runsCommands ? numbered.length : 0, chained)
}
