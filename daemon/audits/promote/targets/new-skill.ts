import { stringify } from 'yaml'
import { commandsNamedIn } from '../commands.js'
import { asSection, slugOf, titleOf } from '../content.js'
import { betterLayer, claudeFile, freeName, inEachLayer } from '../destination.js'
import { gistOf } from '../memories.js'
import type { Memory, Target } from '../types.js'

const MIN_STEPS = 3
const MAX_DESCRIPTION = 1024
const NAMES_A_PROCEDURE = /\b(?:workflow|procedure|process|steps?|checklist|recipe|routine|loop|sequence|order|flow|how to|release|runbook)\b|^(?:to|before|after) /im

/** A repeatable workflow is loaded only when it is needed. */
export const newSkill: Target = {
  id: 'new-skill',
  fit(candidate) {
    const { memory } = candidate
    const steps = stepsIn(memory)
    if (memory.type !== 'feedback' || steps < MIN_STEPS) return undefined
    return {
      why: `it is a repeatable workflow of ${steps} steps`,
      place: () =>
        inEachLayer(betterLayer(candidate), layer => {
          const { name, destination } = freeName(slugOf(titleOf(memory)), free => claudeFile(candidate, layer, `skills/${free}/SKILL.md`))
          const description = memory.summary.replace(/<([^<>]*)>/g, '$1').slice(0, MAX_DESCRIPTION)
          const text = `---\n${stringify({ name, description }, { lineWidth: 0 })}---\n\n${asSection(memory, 1)}\n`
          return { where: `a new skill, ${destination.shown}`, operations: [{ kind: 'create', file: destination.file, text }] }
        }),
    }
  },
}

/** A numbered list may as well be a list of separate rules, so it counts only where it is called a procedure or runs commands. */
function stepsIn(memory: Memory): number {
  const isProcedure = NAMES_A_PROCEDURE.test([memory.title.replace(/[-_]/g, ' '), memory.summary, memory.rules[0]].join('\n'))
  const numbered = memory.body.match(/^\d+[.)] (?!\W*(?:If|When|Before|Never|Don't|Skip)\b).*/gm) ?? []
  const runsCommands = numbered.filter(step => commandsNamedIn(step).length > 0).length * 2 >= numbered.length
  const chains = [memory.summary, ...memory.rules.slice(0, 2)].map(sentence => sentence.split(/ (?:→|->|then) /).length)
  const chained = isProcedure || commandsNamedIn(gistOf(memory)).length > 1 ? Math.max(...chains) : 0
  return Math.max(isProcedure || runsCommands ? numbered.length : 0, chained)
}
