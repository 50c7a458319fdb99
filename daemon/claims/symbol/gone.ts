import { isSourceFile } from '../../markdown/path-text.js'
import { direct, inferred } from '../../model/evidence.js'
import { DEFINED } from '../../repo/code/scanner.js'
import { isTestOrFixture } from '../../repo/role.js'
import type { Snapshot } from '../../repo/types.js'
import { phrasePattern } from '../../support/text.js'
import type { Facts } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'
import { isDistinctive, type SymbolDetail } from './find.js'
import { homeOf } from './home.js'
import { type Origin, originOf } from './origin.js'
import { fileUses, removalOf } from './removal.js'

type SymbolInput = CheckInput<SymbolDetail>

/** For the parts of a name that no code has now, or only tests. Undefined if history shows the loss of none. */
export async function lossFacts(
  input: SymbolInput,
  missing: string[],
  onlyTested: string[],
  snapshot: Snapshot,
): Promise<Facts | undefined> {
  const parts = [...missing, ...onlyTested].filter(part => isDistinctive(part) || (input.anchor.endsWith('()') && missing.includes(part)))
  const losses = (await Promise.all(parts.map(part => lossOf(input, part, onlyTested.includes(part), snapshot)))).filter(
    one => one !== undefined,
  )
  const unmended = losses.find(({ rename }) => !rename)
  const [first] = losses
  if (unmended || !first) return unmended
  const replacement = losses.reduce((text, { rename }) => text.replace(phrasePattern(rename?.from ?? ''), rename?.to ?? ''), input.anchor)
  return { ...first, correction: { replacement, proven: true } }
}

async function lossOf(input: SymbolInput, name: string, isTested: boolean, snapshot: Snapshot): Promise<Facts | undefined> {
  if (isTested && (await snapshot.sightings(name)).some(({ usage }) => usage === DEFINED)) return undefined
  const history = await snapshot.history()
  const origin = await originOf(input, name, snapshot, history)
  // A test keeps alive only what belongs to the tests, or to a library.
  if (!origin || (isTested && (origin.ownership !== 'declared' || isTestOrFixture(origin.path)))) return undefined
  const removal = await removalOf(history, origin.path, name, origin.commit)
  if (!removal || (isTested && isTestOrFixture(removal.path))) return undefined

  const { commit, path } = removal
  const successor = removal.successor && (await stillThere(removal.successor.name, path, snapshot)) ? removal.successor : undefined
  const newName = successor?.certain ? successor.name : undefined
  const isOwn = isOwnName(input, name, origin, newName !== undefined, snapshot)
  if (!isOwn && input.incidental) return undefined
  const cited = await history.cite(commit, newName ? `renamed it to ${newName} in ${path}` : `removed it from ${path}`, path)
  const now = isOwn
    ? direct(isTested ? 'only tests name it now' : 'no code or config has it now')
    : inferred("no code uses it now, but it may be a library's")
  const isExact = isOwn && (newName !== undefined || !input.detail.isLocal)
  const facts = await lost(input, snapshot, {
    commit,
    evidence: [cited, now],
    name,
    successor: newName,
    path,
    match: isExact ? 'exact' : 'loose',
  })
  if (!successor) return { ...facts, gone: true, targets: [path] }
  const correction = { replacement: input.anchor.replace(phrasePattern(name), successor.name), proven: successor.certain }
  return { ...facts, correction, rename: newName ? { from: name, to: newName } : undefined, targets: [path] }
}

function isOwnName(input: SymbolInput, name: string, { ownership, path }: Origin, wasRenamed: boolean, snapshot: Snapshot): boolean {
  const { detail, file } = input
  if (ownership === 'declared' || path === homeOf(input, snapshot)) return true
  if (ownership === 'used') return false
  // Outside a code span a key may be any program's, unless it is spelled like a setting.
  if (detail.setting === 'text' && !/^[A-Z\d_]+$/.test(name)) return false
  // A skill also names the tools of its agent and the options of libraries, and code may quote those.
  return wasRenamed || (!isTestOrFixture(path) && !(file.kind === 'skill' && isSourceFile(path)))
}

async function stillThere(name: string, path: string, snapshot: Snapshot): Promise<boolean> {
  return (await fileUses(snapshot, path, name)) || (await snapshot.mentions(name)).length > 0
}
