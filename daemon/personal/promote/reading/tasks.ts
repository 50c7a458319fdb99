import { isRuleOn } from '../../../../config/defaults.js'
import { sharedTerms, termsOf } from '../../../markdown/terms.js'
import { batched, type BatchSize } from '../../../reader/batches.js'
import { numbered, type Task, taskOf } from '../../../reader/task.js'
import { clip } from '../../../support/text.js'
import { type Instructions, placeOf } from '../comparison.js'
import type { Skill } from '../skills.js'
import { chosenFit } from '../targets/index.js'
import { type Candidate, TARGET_IDS } from '../types.js'
import { ANSWER, INSTRUCTIONS } from './answer.js'
import { guessedOpposites, questionId } from './question.js'

const TASK_SIZE: BatchSize = { items: 15, characters: 20_000 }
const MAX_MEMORY = 6000
/** In characters: of one file, and of all those of its kind in a task. */
const ROOM = { instructions: { each: 30_000, all: 60_000 }, skills: { each: 8000, all: 40_000 } }

/** The candidates are of one project, and so share their instruction files and skills. */
export function promoteTasks(candidates: Candidate[]): Task[] {
  return batched(candidates, TASK_SIZE, candidate => textOf(candidate).length).flatMap(batch => {
    const [first] = batch
    if (!first) return []
    return taskOf({
      root: first.workspace?.root,
      instructions: INSTRUCTIONS,
      data: {
        'The memories': batch.map(describe).join('\n'),
        'The instruction files that agents always load here, with line numbers': shown(first.instructions, ROOM.instructions),
        'The installed skills, with line numbers': shown(nearestFirst(first.skills, batch), ROOM.skills),
      },
      answer: ANSWER,
      statements: batch.map(candidate => {
        const { path, document } = candidate.memory.file
        return {
          id: questionId(candidate),
          file: path,
          line: 1,
          endLine: document.lineOf(document.text.trimEnd().length),
          text: textOf(candidate),
        }
      }),
    })
  })
}

function textOf({ memory: { description, body } }: Candidate): string {
  return clip([description, body].filter(Boolean).join('\n\n'), MAX_MEMORY)
}

function describe(candidate: Candidate): string {
  const { memory, skills, config } = candidate
  const targets = TARGET_IDS.filter(id =>
    id === 'existing-skill' ? skills.length > 0 && isRuleOn(config, `promote/${id}`) : chosenFit(id, candidate, []),
  )
  const hook = (chosenFit('deny-hook', candidate, []) ?? chosenFit('order-hook', candidate, []))?.why
  const guesses = guessedOpposites(candidate).map(quote => `a guess from its words alone: ${placeOf(quote)} opposes it ("${quote.text}")`)
  const known = guesses.length > 0 ? guesses : undefined
  return JSON.stringify({ id: questionId(candidate), name: memory.name, type: memory.type, text: textOf(candidate), targets, hook, known })
}

/** Only where not all skills fit do shared words decide which are shown. */
function nearestFirst(skills: Skill[], batch: Candidate[]): Instructions[] {
  const memories = batch.map(candidate => termsOf(textOf(candidate)))
  const nearness = (skill: Skill): number => Math.max(...memories.map(terms => sharedTerms(terms, skill.terms).length / (terms.size || 1)))
  return skills
    .map(skill => ({ file: skill.file, nearness: nearness(skill) }))
    .sort((a, b) => b.nearness - a.nearness)
    .map(({ file }) => file)
}

function shown(files: Instructions[], { each, all }: { each: number; all: number }): string {
  let left = all
  return files
    .map(({ path, document }) => {
      const whole = numbered(document.text)
      const room = Math.min(each, left)
      const text = whole.length <= room ? whole : `${whole.slice(0, whole.lastIndexOf('\n', room) + 1)}(the rest is not shown)`
      left = Math.max(0, left - text.length)
      return `--- ${path}\n${text}`
    })
    .join('\n')
}
