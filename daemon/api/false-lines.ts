import fs from 'node:fs'
import path from 'node:path'
import { relativeInside } from '../../config/paths.js'
import type { CheckedClaim } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import { operationInProgress } from '../repo/git/worktrees.js'
import { digest } from '../support/hash.js'
import { isWithin, nameOf } from '../support/repo-path.js'
import { objectionTo } from '../verify/findings.js'
import type { Host } from './host.js'
import { falseInIndex, falseInInstructions } from './loaded-personal.js'
import { undismissed } from './refresh.js'

export interface FalseLinesParams {
  /** The agent's working directory, or the folder of the file that it edited. */
  cwd: string
  /** Absolute: the one file that the agent has just edited, where that is known. */
  edited?: string
  /** Also work out which lines were false at HEAD. */
  compareWithHead?: boolean
  /** Also check the user's own files that Claude Code loads. */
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
  /** Claude Code loads it when it starts in `cwd`. */
  isLoaded: boolean
  /** False where the edited file has nothing to do with it. */
  mayFollowFromEdit: boolean
  /** Set only with `compareWithHead`. */
  wasFalseAtHead?: boolean
}

/** The contradicted claims that are not dismissed, as an agent needs to hear of them. Null while a rebase, merge or bisect is under way. */
export async function falseLines(
  host: Host,
  { cwd, edited, compareWithHead, withPersonal }: FalseLinesParams,
): Promise<FalseLine[] | null> {
  const workspace = await host.workspace(cwd)
  if (operationInProgress(workspace.location)) return null
  const snapshot = await workspace.snapshot()
  const verification = await workspace.verify({ snapshot })
  const claims = undismissed(workspace, verification)
  const fresh = compareWithHead && snapshot.head && claims.length > 0 ? (await workspace.brokenSince(snapshot.head)).claims : undefined

  const inRepository = (file: string): string => relativeInside(workspace.root, fs.existsSync(file) ? fs.realpathSync(file) : file) ?? ''
  const loaded = loadedIn(inRepository(cwd), verification.files)
  const editedFile = edited === undefined ? undefined : inRepository(path.resolve(cwd, edited))
  const lineOf = (claim: CheckedClaim, personal?: PersonalKind): FalseLine => ({
    key: digest(workspace.root, claim.file, claim.type, claim.anchor),
    file: claim.file,
    personal,
    line: claim.line,
    anchor: claim.anchor,
    because: objectionTo(claim),
    replacements: claim.correction?.proven ? [claim.correction.replacement] : (claim.candidates ?? []),
    isViolatedRule: claim.modality === 'requires-absent',
    isLoaded: personal !== undefined || loaded.has(claim.file),
    mayFollowFromEdit: editedFile === undefined || concerns(claim, editedFile),
    wasFalseAtHead: fresh && !fresh.some(other => other.id === claim.id),
  })
  const own = claims.map(claim => lineOf(claim))
  if (!withPersonal) return own
  const [instructions, index] = await Promise.all([falseInInstructions(workspace, snapshot), falseInIndex(workspace, snapshot)])
  return [...own, ...instructions.map(claim => lineOf(claim, 'instructions')), ...index.map(claim => lineOf(claim, 'auto-memory'))]
}

/** What is always loaded, the instructions of the folders down to this one, and their imports. */
function loadedIn(folder: string, files: MemoryFile[]): Set<string> {
  const reachable = files.filter(file => file.agents.includes('claude'))
  const isOnTheWay = (file: MemoryFile): boolean => file.kind === 'instructions' && isWithin(file.scope, folder)
  const loaded = new Set(reachable.filter(file => file.loadedBy.claude === 'always' || isOnTheWay(file)).map(file => file.path))
  for (const importer of loaded) for (const file of reachable) if (file.importedBy.includes(importer)) loaded.add(file.path)
  return loaded
}

function concerns({ file, targets = [], evidence }: CheckedClaim, edited: string): boolean {
  return file === edited || targets.some(target => isWithin(target, edited)) || evidence.some(({ text }) => text.includes(nameOf(edited)))
}
