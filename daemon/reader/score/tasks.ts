import type { Assessed } from '../../audits/score/judgement.js'
import type { FileScore } from '../../audits/score/types.js'
import type { MemoryFile } from '../../model/source.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { inBatches, shownAround, shownUpTo } from '../placement/excerpts.js'
import { type Asked, type Task, taskOf } from '../task.js'
import { DIFF_ANSWER, DIFF_INSTRUCTIONS, USE_ANSWER, USE_INSTRUCTIONS } from './answer.js'
import { diffQuestionOf } from './questions.js'

const MOST_STATEMENTS = 80
const MOST_NOTES = 30

/** `root` is undefined for the user's own files, in which no repository has a say. */
export function useTasks(file: MemoryFile, open: Asked[], root: string | undefined): Task[] {
  return inBatches(open, MOST_STATEMENTS).map(batch =>
    taskOf({
      root,
      instructions: USE_INSTRUCTIONS,
      data: {
        'The memory file, with line numbers': `${labelOf(file, root)}\n${shownAround(file.document, batch)}`,
        'The statements': batch.map(({ id, line, text }) => JSON.stringify({ id, line, text: withCredentialsMasked(text) })).join('\n'),
      },
      answer: USE_ANSWER,
      statements: batch,
    }),
  )
}

export function diffTask(file: MemoryFile, score: FileScore, assessed: Assessed[], root: string | undefined): Task {
  const question = diffQuestionOf(file)
  const notes = [
    ...assessed.flatMap(({ start, verdict }) =>
      verdict === 'false' || verdict === 'useless' ? `line ${file.document.lineOf(start)}: ${verdict}` : [],
    ),
    ...(score.awards.currency.find(({ points, reason }) => points <= 0 && reason === score.topIssue)?.lines ?? [])
      .filter(place => place.file === file.path)
      .map(({ line }) => `line ${line}: false`),
    ...score.antiPatterns.filter(place => place.file === file.path).map(({ line, name }) => `line ${line}: ${name}`),
  ]
  return taskOf({
    root,
    instructions: DIFF_INSTRUCTIONS,
    data: {
      'The memory file, with line numbers': `${labelOf(file, root)}\n${shownUpTo(file.document)}`,
      'Its id, and what a mechanical check says of it': [
        JSON.stringify({ id: question.id, score: score.score, topIssue: score.topIssue, lines: score.lines, lineCap: score.lineCap }),
        ...[...new Set(notes)].slice(0, MOST_NOTES),
      ].join('\n'),
    },
    answer: DIFF_ANSWER,
    statements: [question],
  })
}

function labelOf({ path, scope }: MemoryFile, root: string | undefined): string {
  if (root === undefined) return `${path}, the user's own instructions for all projects; it is about no repository`
  return `${path}, about ${scope === '' ? 'the whole repository' : `${scope}/`}`
}
