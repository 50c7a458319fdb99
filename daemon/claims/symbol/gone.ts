import { isSourceFile } from '../../markdown/path-text.js'
import { direct, inferred } from '../../model/evidence.js'
import { DEFINED } from '../../repo/code/scanner.js'
import { isMigration, isTestOrFixture, isWeakProof, roleOf } from '../../repo/role.js'
import type { Snapshot } from '../../repo/types.js'
import { phrasePattern } from '../../support/text.js'
import { type Facts, factsOf, type Loss } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'
import { isDistinctive, type SymbolDetail } from './find.js'
import { homeOf } from './home.js'
import { type Origin, originOf } from './origin.js'
import { isLocalVariable } from './ownership.js'
import { fileUses, removalOf } from './removal.js'

type SymbolInput = CheckInput<SymbolDetail>

/** For the parts of a name that no code has now, or that are only left over. Undefined if history shows the loss of none. */
export async function lossFacts(input: SymbolInput, missing: string[], leftOver: string[], snapshot: Snapshot): Promise<Facts | undefined> {
  const parts = [...missing, ...leftOver].filter(part => isDistinctive(part) || (input.anchor.endsWith('()') && missing.includes(part)))
  const losses = (await Promise.all(parts.map(part => lossOf(input, part, leftOver.includes(part), snapshot)))).filter(
    one => one !== undefined,
  )
  const unmended = losses.find(({ rename }) => !rename)
  const [first] = losses
  if (unmended || !first) return unmended
  const replacement = losses.reduce((text, { rename }) => text.replace(phrasePattern(rename?.from ?? ''), rename?.to ?? ''), input.anchor)
  return { ...first, correction: { replacement, proven: true } }
}

async function lossOf(input: SymbolInput, name: string, isLeftOver: boolean, snapshot: Snapshot): Promise<Facts | undefined> {
  if (isLeftOver && (await snapshot.sightings(name)).some(({ usage }) => usage === DEFINED)) return undefined
  const history = await snapshot.history()
  const origin = await originOf(input, name, snapshot, history)
  // A test keeps alive only what belongs to the tests, or to a library.
  if (!origin || (isLeftOver && (origin.ownership === 'used' || isWeakProof(origin.path)))) return undefined
  const removal = await removalOf(history, origin.path, name, origin.commit)
  if (!removal || (isLeftOver && isWeakProof(removal.path))) return undefined

  const { commit, path } = removal
  const successor = removal.successor && (await stillThere(removal.successor.name, path, snapshot)) ? removal.successor : undefined
  // A string that gives way to an everyday word is more often another value than a new name.
  const isCertain = successor?.certain === true && (origin.ownership === 'declared' || isDistinctive(successor.name))
  const newName = isCertain ? successor.name : undefined
  // The line may be older than the declaration, or the search may have met only files that use it.
  const isDeclaredNow = newName !== undefined && origin.ownership === 'used' && (await snapshot.sightings(newName))[0]?.usage === DEFINED
  const match = isDeclaredNow ? 'exact' : await matchOf(input, name, origin, newName !== undefined, snapshot)
  if (!match && input.incidental) return undefined
  const cited = await history.cite(commit, newName ? `renamed it to ${newName} in ${path}` : `removed it from ${path}`, path)
  if (!match) {
    const heldUntil = new Date(history.commitAt(commit).time).toISOString().slice(0, 7)
    return { ...factsOf('partial', cited, inferred("no code uses it now, but it may be a library's")), heldUntil }
  }
  const remains = isLeftOver ? await snapshot.mentions(name) : []
  const other = remains.find(one => !isTestOrFixture(one))
  const now = direct(other ? `it is only left over in ${other}` : isLeftOver ? 'only tests name it now' : 'no code or config has it now')
  // A key that tests still pass may be a library's.
  const mayLiveOn = isLeftOver && origin.ownership !== 'declared' && !newName && (!other || (await mayBeReadUnnamed(name, other, snapshot)))
  const facts = await lost(input, snapshot, {
    commit,
    evidence: [cited, now],
    name,
    successor: newName,
    inSample: input.detail.setting === 'sample',
    path,
    match: mayLiveOn ? 'loose' : match,
  })
  if (!successor) return { ...facts, gone: true, targets: [path] }
  const correction = { replacement: input.anchor.replace(phrasePattern(name), successor.name), proven: isCertain }
  return { ...facts, correction, rename: newName ? { from: name, to: newName } : undefined, targets: [path] }
}

/** How surely the line meant this project's own name. Undefined for one that the code only borrowed. */
async function matchOf(
  input: SymbolInput,
  name: string,
  origin: Origin,
  wasRenamed: boolean,
  snapshot: Snapshot,
): Promise<Loss['match'] | undefined> {
  const { detail, file } = input
  const { ownership, path } = origin
  const isSetting = /^[A-Z\d_]+$/.test(name)
  if (path === homeOf(input, snapshot)) return 'exact'
  if (ownership === 'used') return isSetting && roleOf(path) === 'source' ? (wasRenamed ? 'exact' : 'loose') : undefined
  // A skill also names the tools of its agent and the options of libraries, and code may quote those.
  const isOwnKey = wasRenamed || (!isTestOrFixture(path) && !(file.kind === 'skill' && isSourceFile(path)))
  const isMarked = detail.setting === 'span' || detail.setting === 'variable' || (detail.setting === 'part' && /^[A-Z]/.test(name))
  if (isMarked) return ownership === 'declared' || isOwnKey ? 'exact' : 'loose'

  // Nothing marks it as the project's, so the project must have offered it to all its code.
  if (ownership === 'keyed') return isSetting && isOwnKey && (wasRenamed || detail.setting === 'text') ? 'exact' : undefined
  if (isLocalVariable(await (await snapshot.history()).at(origin.commit).read(path), name)) return undefined
  if (detail.isLocal && roleOf(path) !== 'source') return undefined
  const mayBeMadeUp = detail.isLocal === true || (detail.setting === 'sample' && (file.kind === 'skill' || roleOf(path) !== 'source'))
  return wasRenamed || !mayBeMadeUp ? 'exact' : undefined
}

async function stillThere(name: string, path: string, snapshot: Snapshot): Promise<boolean> {
  return (await fileUses(snapshot, path, name)) || (await snapshot.mentions(name)).length > 0
}

/** A column outlives the code that named it, and a settings library fills the field `mail_relay` from the variable MAIL_RELAY. */
async function mayBeReadUnnamed(name: string, leftIn: string, snapshot: Snapshot): Promise<boolean> {
  const fields = /^[A-Z\d_]+$/.test(name) ? [name, name.replace(/^[^_]+_/, '')].map(one => one.toLowerCase()) : []
  return isMigration(leftIn) || (await Promise.all(fields.map(field => snapshot.mentions(field)))).flat().some(isSourceFile)
}
