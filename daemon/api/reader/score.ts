import { isRuleOn } from '../../../config/defaults.js'
import { isWhollyGenerated } from '../../audits/prose/generated.js'
import { wantsDiff } from '../../audits/score/grades.js'
import { scoreFiles } from '../../audits/score/index.js'
import { idOf, type Receipt } from '../../reader/reply.js'
import { acceptScoreAnswers, type Shelf } from '../../reader/score/accept.js'
import { diffQuestionOf, useQuestionsOf } from '../../reader/score/questions.js'
import { diffTask, useTasks } from '../../reader/score/tasks.js'
import { batchesOf, statementTasks, TASK_SIZE } from '../../reader/statements/tasks.js'
import type { Task } from '../../reader/task.js'
import type { Workspace } from '../../verify/workspace.js'
import { personalScoring, repositoryScoring, type Scoring } from '../scored-files.js'
import type { ReaderJob } from './job.js'
import { statements, survey } from './statements.js'

/** Whether the statements of the scored files are true and of use, and a diff for each file that is graded C or lower. */
export const score: ReaderJob<{ cwd: string }> = {
  async tasks(host, { cwd }) {
    const workspace = await host.workspace(cwd)
    const { open, verification, snapshot } = await survey(workspace, { cwd, all: true })
    const own = await repositoryScoring(workspace, snapshot, verification)
    const both = [own, await personalScoring(workspace, verification.files)]
    const doubted = open.filter(({ file }) => own.parts.includes(file))
    const hasDiffs = isRuleOn((await workspace.config()).config, 'score')
    return [
      ...(await statementTasks(batchesOf(doubted, TASK_SIZE), verification, snapshot)),
      ...both.flatMap(openUseTasks),
      ...(hasDiffs ? await Promise.all(both.map(openDiffTasks)) : []).flat(),
    ]
  },

  async accept(host, { cwd }, answers) {
    const workspace = await host.workspace(cwd)
    // In this order, since a diff may drop the names of what was found false or of no use.
    const [truths, diffs] = ['s-', 'e-'].map(prefix => answers.filter(answer => idOf(answer)?.startsWith(prefix))) as [unknown[], unknown[]]
    const uses = answers.filter(answer => !truths.includes(answer) && !diffs.includes(answer))
    const receipts = truths.length > 0 ? [await statements.accept(host, { cwd }, truths)] : []
    for (const some of [uses, diffs]) if (some.length > 0) receipts.push(await acceptOwn(some, workspace))
    return { kept: receipts.flatMap(({ kept }) => kept), dropped: receipts.flatMap(({ dropped }) => dropped) }
  },
}

function openUseTasks({ parts, stored, snapshot }: Scoring): Task[] {
  return parts.flatMap(file =>
    useTasks(
      file,
      useQuestionsOf(file).filter(({ id }) => !stored.has(id)),
      snapshot?.root,
    ),
  )
}

async function openDiffTasks(scoring: Scoring): Promise<Task[]> {
  const { parts, stored, judgements, snapshot } = scoring
  return (await scoreFiles(scoring)).files.flatMap(scored => {
    const file = parts.find(({ path }) => path === scored.path)
    if (!file || !wantsDiff(scored.grade) || isWhollyGenerated(file.document) || stored.has(diffQuestionOf(file).id)) return []
    return [diffTask(file, scored, judgements.assessed.get(file.path) ?? [], snapshot?.root)]
  })
}

async function acceptOwn(answers: unknown[], workspace: Workspace): Promise<Receipt> {
  const snapshot = await workspace.snapshot()
  const verification = await workspace.verify({ snapshot })
  const shelfOf = ({ parts, claims, judgements, stateDir }: Scoring): Shelf => ({
    files: parts,
    claims,
    assessed: judgements.assessed,
    stateDir,
  })
  const now = workspace.now()
  const own = await acceptScoreAnswers(answers, { ...shelfOf(await repositoryScoring(workspace, snapshot, verification)), workspace }, now)
  const personal = await acceptScoreAnswers(own.others, shelfOf(await personalScoring(workspace, verification.files)), now)
  const unknown = personal.others.map(raw => ({
    id: idOf(raw),
    why: 'nothing has that id now; its text has changed since the task was made',
  }))
  return { kept: [...own.kept, ...personal.kept], dropped: [...own.dropped, ...personal.dropped, ...unknown] }
}
