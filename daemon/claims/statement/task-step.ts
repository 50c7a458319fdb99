import type { Draft, ParsedFile, ShellCommand } from '../../markdown/types.js'
import { hasContrast } from '../../markdown/wording.js'
import type { TaskList } from '../../repo/manifests/tasks.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { groupBy } from '../../support/collections.js'
import { foldersUpFrom } from '../../support/repo-path.js'
import { hasPhrase } from '../../support/text.js'
import type { Facts } from '../facts.js'
import { lookUp } from '../script/resolve.js'
import { RUNNERS } from '../script/runners/index.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { statementFacts } from './held.js'

interface StepDetail {
  runner: string
  task: string
  /** The first words of a command that the task is said to run. */
  step: string[]
}

const MAX_TASKS = 20

/** "`make deps` - installs the packages (`npm ci`)": a command after the task that opens an item, which that task once ran. */
export const taskStepKind: ClaimKind<StepDetail> = { type: 'FACT', name: 'task-step', extract, check }

function extract(parsed: ParsedFile): Draft<StepDetail>[] {
  const inProse = parsed.commands.filter(({ sentence }) => sentence)
  return [...groupBy(inProse, ({ block }) => block).values()].flatMap(([first, ...others]) => {
    const call = first && callOf(first)
    if (!first || !call || /\p{L}/u.test(first.block.text.slice(0, first.start - first.block.start))) return []
    return others.flatMap(({ start, end, words, block, sentence }) => {
      const isOwnSpan = sentence?.inlines.some(inline => inline.start < start && first.start < inline.start)
      if (!sentence || !isOwnSpan || hasContrast(sentence.words)) return []
      const detail = { ...call, step: words.slice(0, 2).map(word => word.value) }
      return { start, end, block, sentence, modality: parsed.modalityOf({ start, end }, block), incidental: true, detail }
    })
  })
}

function callOf({ words: [program, ...args], cwd }: ShellCommand): Omit<StepDetail, 'step'> | undefined {
  const runner = RUNNERS.find(({ programs }) => programs.includes(program?.value ?? ''))
  const [call, other] = runner?.callsIn(program?.value ?? '', args) ?? []
  const isPlain = call && !other && cwd === '' && !call.traits.packages && !call.traits.folder
  return runner && isPlain ? { runner: runner.id, task: call.word.value } : undefined
}

async function check(input: CheckInput<StepDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { task, step } = input.detail
  const runner = RUNNERS.find(({ id }) => id === input.detail.runner)
  if (!runner) return undefined
  const find = (files: Files): ReturnType<typeof lookUp> =>
    lookUp(runner, files, foldersUpFrom(input.file.scope), { runner: runner.id, program: '', name: task })
  const runs = async (files: Files, command: string): Promise<boolean> => {
    const { found, lists } = await find(files)
    return hasPhrase(await withAllItStarts(found?.body ?? '', lists, files), command)
  }
  const { found, lists } = await find(snapshot)
  if (!found?.body) return undefined
  const facts = await statementFacts(input, snapshot, {
    paths: lists.flatMap(list => list.sources),
    holds: files => runs(files, step.join(' ')),
    says: `the ${runner.noun} ${task} runs it`,
    did: `took it out of the ${runner.noun} ${task} in ${found.file}`,
  })
  // With other arguments, or behind a variable, the tool may still do the same.
  return facts?.loss && (found.body.includes('$') || (await runs(snapshot, step[0] ?? ''))) ? undefined : facts
}

/** A body, with those of the tasks and the scripts that it names. */
async function withAllItStarts(body: string, lists: TaskList[], files: Files): Promise<string> {
  const bodies = new Set([body])
  for (const one of bodies) {
    for (const word of new Set(bodies.size < MAX_TASKS ? one.match(/[\w:./-]+/g) : [])) {
      const path = word.replace(/^\.\//, '')
      const inner = lists.at(-1)?.tasks.get(word)?.body ?? (path.includes('/') && files.kind(path) === 'file' ? await files.read(path) : '')
      if (inner) bodies.add(inner)
    }
  }
  return [...bodies].join('\n')
}
