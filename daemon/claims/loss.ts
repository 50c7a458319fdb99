import { SENTENCE } from '../markdown/cues.js'
import type { Evidence } from '../model/claim.js'
import type { History, Snapshot } from '../repo/types.js'
import { foldersUpFrom } from '../support/repo-path.js'
import { escapeRegExp } from '../support/text.js'
import { dateAgainst, namesSuccessor } from './dating.js'
import type { Facts, Loss } from './facts.js'
import type { CheckInput } from './types.js'

export interface LossReport extends Partial<Pick<Loss, 'match' | 'explanation' | 'failsAnyway' | 'inSample'>> {
  commit: number
  evidence: Evidence[]
  /** The text by which the line is dated; by default the anchor. */
  name?: string
  /** What took its place, as a line would spell it. */
  successor?: string
  /** The file or folder that it was, or was in. */
  path?: string
}

/** The facts of something that a commit took away or changed. */
export async function lost(input: CheckInput<unknown>, snapshot: Snapshot, report: LossReport): Promise<Facts> {
  const { commit, evidence, name = input.anchor, successor, path, match = 'exact', explanation, failsAnyway, inSample } = report
  const written = await dateAgainst({ commit, name, successor }, input, snapshot)
  const part = path === undefined ? undefined : partRemovedWith(path, commit, input.file.path, await snapshot.history())
  const { text, words, isProse } = input.statement
  const isToldOf = isProse && (SENTENCE.looksBack.pattern.test(words) || namesSuccessor(text, name, successor))
  return { state: 'lost', evidence, loss: { match, written, isToldOf, explanation, failsAnyway, inSample, part } }
}

function partRemovedWith(path: string, commit: number, memoryFile: string, history: History): string | undefined {
  if (!history.changesTo(memoryFile).some(change => change.commit === commit)) return undefined
  const [before, after] = [history.at(commit - 1), history.at(commit)]
  return foldersUpFrom(path).findLast(folder => !after.kind(folder) && before.kind(folder) === 'dir')
}

/** When a project moves into a subfolder, its memory file may say once where its paths and commands now start. */
export async function namesBaseSince(commit: number, folder: string, input: CheckInput<unknown>, snapshot: Snapshot): Promise<boolean> {
  if (folder === '' || !snapshot.tracked(input.file.path)) return false
  const alone = new RegExp(String.raw`\x60(?:\./)?${escapeRegExp(folder)}/?\x60`)
  const [mention] = alone.exec((await snapshot.read(input.file.path)) ?? '') ?? []
  return mention !== undefined && (await input.writtenAt(mention)) >= commit
}
