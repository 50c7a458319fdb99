import type { Assessed, Revision, ScoreJudgements } from '../../audits/score/judgement.js'
import type { MemoryFile } from '../../model/source.js'
import { groupBy } from '../../support/collections.js'
import { editOf } from '../proposal/edit.js'
import type { Standing } from '../statements/standing.js'
import { diffQuestionOf, useQuestionsOf } from './questions.js'
import type { ScoreReading } from './store.js'

/** The stored answers that still stand, with the readings of `memd review`. It starts no model. */
export function scoreJudgementsOf(files: MemoryFile[], stored: Map<string, ScoreReading>, standing: Standing[]): ScoreJudgements {
  const read = groupBy(standing, ({ file }) => file.path)
  const [assessed, revisions] = [new Map<string, Assessed[]>(), new Map<string, Revision>()]
  for (const file of files) {
    const uses = (stored.size > 0 ? useQuestionsOf(file) : []).flatMap(({ id, start, end }): Assessed[] => {
      const verdict = stored.get(id)?.verdict
      return verdict === 'useful' || verdict === 'useless' ? [{ start, end, verdict }] : []
    })
    assessed.set(file.path, [...(read.get(file.path) ?? []).map(truthOf), ...uses])
    const diff = stored.get(diffQuestionOf(file).id)
    if (diff?.verdict === 'improve') revisions.set(file.path, diff)
  }
  return { assessed, revisions }
}

/** A fence is one statement to the reader, but only the lines that it would change are false. */
function truthOf({ file, statement, reading: { verdict, rewrite } }: Standing): Assessed {
  const isPartly = verdict === 'false' && statement.kind === 'fence' && rewrite
  const { start, end } = isPartly ? editOf(file.document, statement, rewrite) : statement
  return { start, end, verdict }
}
