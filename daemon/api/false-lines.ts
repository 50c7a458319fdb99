import fs from 'node:fs'
import path from 'node:path'
import { relativeInside } from '../../config/paths.js'
import type { CheckedClaim } from '../model/claim.js'
import type { LoadTrigger } from '../model/source.js'
import { operationInProgress } from '../repo/git/worktrees.js'
import { claude } from '../sources/agents/claude.js'
import { loadedAtStart, triggersOf } from '../sources/loaded.js'
import { digest } from '../support/hash.js'
import { isWithin, nameOf } from '../support/repo-path.js'
import { objectionTo } from '../verify/findings.js'
import { isSuspect } from '../verify/suspects.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { falseInIndex, falseInInstructions } from './loaded-personal.js'
import { dismissalTest, undismissed } from './refresh.js'

export interface FalseLinesParams {
  /** The id of the agent that is to be told. */
  agent: string
  /** The agent's working directory, or the folder of the file that it edited. */
  cwd: string
  /** Absolute: the one file that the agent has just edited, where that is known. */
  edited?: string
  /** Also work out which lines were false at HEAD. */
  compareWithHead?: boolean
  /** Also check the user's own files that the agent loads. */
  withPersonal?: boolean
}

export type PersonalKind = 'instructions' | 'auto-memory'

export interface FalseLine {
  /** Stays the same while the line is reworded or moved. */
  key: string
  file: string
  /** Missing for the repository's files. */
  personal?: PersonalKind
  line: number
  anchor: string
  /** Completes "says `anchor`, but …". */
  because: string
  /** One where the evidence is clear, several where it points more than one way. */
  replacements: string[]
  /** The line forbids something that is there, so it is the repository that is wrong. */
  isViolatedRule: boolean
  /** It was written since the last commit and is probably wrong, though nothing proves it. */
  isSuspect: boolean
  /** The agent loads it when it starts in `cwd`. */
  isLoaded: boolean
  /** What makes the agent load it later. */
  triggers: LoadTrigger[]
  /** False where the edited file has nothing to do with it. */
  mayFollowFromEdit: boolean
  /** Set only with `compareWithHead`. */
  wasFalseAtHead?: boolean
}

/** The contradicted claims, then the new suspects, that are not dismissed. Null while a rebase, merge or bisect is under way. */
export async function falseLines(
  host: Host,
  { agent, cwd, edited, compareWithHead, withPersonal }: FalseLinesParams,
): Promise<FalseLine[] | null> {
  const workspace = await host.workspace(cwd)
  if (operationInProgress(workspace.location)) return null
  const snapshot = await workspace.snapshot()
  const verification = await workspace.verify({ snapshot })
  const claims = undismissed(workspace, verification)
  const fresh = compareWithHead && snapshot.head && claims.length > 0 ? (await workspace.brokenSince(snapshot.head)).claims : undefined
  const isDismissed = dismissalTest(workspace, verification)
  const suspects = verification.claims.filter(claim => isSuspect(claim) && !isDismissed(claim))

  const inRepository = (file: string): string => relativeInside(workspace.root, fs.existsSync(file) ? fs.realpathSync(file) : file) ?? ''
  const loaded = loadedAtStart(agent, inRepository(cwd), verification.files)
  const editedFile = edited === undefined ? undefined : inRepository(path.resolve(cwd, edited))
  const lineOf = (claim: CheckedClaim, personal?: PersonalKind): FalseLine => ({
    key: digest(workspace.root, claim.file, claim.type, claim.anchor, claim.verdict),
    file: claim.file,
    personal,
    line: claim.line,
    anchor: claim.anchor,
    because: objectionTo(claim),
    replacements: claim.correction?.proven ? [claim.correction.replacement] : (claim.candidates ?? []),
    isViolatedRule: claim.modality === 'requires-absent',
    isSuspect: isSuspect(claim),
    isLoaded: personal !== undefined || loaded.has(claim.file),
    triggers: triggersOf(agent, claim.file, verification.files),
    mayFollowFromEdit: editedFile === undefined || (isSuspect(claim) ? claim.file === editedFile : concerns(claim, editedFile)),
    wasFalseAtHead: fresh && !isSuspect(claim) && !fresh.some(other => other.id === claim.id),
  })
  const own = [...claims, ...(await newlyWritten(suspects, workspace, snapshot.head))].map(claim => lineOf(claim))
  if (!withPersonal) return own
  const [instructions, index] = await Promise.all([
    falseInInstructions(agent, workspace, snapshot),
    agent === claude.id ? falseInIndex(workspace, snapshot) : [],
  ])
  return [...own, ...instructions.map(claim => lineOf(claim, 'instructions')), ...index.map(claim => lineOf(claim, 'auto-memory'))]
}

/** Those that no commit holds yet. Any other suspect is older than the edit, and too uncertain to interrupt an agent for. */
async function newlyWritten(suspects: CheckedClaim[], workspace: Workspace, head: string | undefined): Promise<CheckedClaim[]> {
  if (suspects.length === 0 || !head) return suspects
  const committed = await workspace.repository.at(head)
  const before = await Promise.all(suspects.map(({ file }) => committed.read(file)))
  return suspects.filter(({ anchor }, at) => !before[at]?.includes(anchor))
}

function concerns({ file, targets = [], evidence }: CheckedClaim, edited: string): boolean {
  return file === edited || targets.some(target => isWithin(target, edited)) || evidence.some(({ text }) => text.includes(nameOf(edited)))
}
