import { isSourceFile } from '../../markdown/path-text.js'
import type { Outcome } from '../../model/claim.js'
import { isTestOrFixture } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { confirmed, contradicted, direct, inferred, stale, unverifiable } from '../outcomes.js'
import { referenceOf } from '../path/reference.js'
import { resolve } from '../path/resolve.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { unlessInHindsight } from '../written-after.js'
import { extractSymbols, isDistinctive, partsOf, type SymbolDetail } from './find.js'
import { originOf } from './origin.js'
import { ownershipIn } from './ownership.js'
import { filesProving } from './proof.js'
import { fileUses, lossIn, removalOf, wordPattern } from './removal.js'

type SymbolInput = CheckInput<SymbolDetail>

export const symbolKind: ClaimKind<SymbolDetail> = { type: 'SYMBOL', extract: extractSymbols, check }

async function check(input: SymbolInput, snapshot: Snapshot): Promise<Outcome | undefined> {
  const { anchor, modality, detail } = input
  if (modality === 'past') return undefined
  const name = anchor.replace(/[!?]?(?:\(\))?$/, '')
  if (detail.plain) return plainOutcome(input, snapshot)
  const parts = partsOf(name)
  const isTelling = (word: string): boolean => word === name || isDistinctive(word) || /^[A-Z]/.test(word)
  const [whole = [], ...places] = await Promise.all(
    [name, ...parts].map(async word => (isTelling(word) ? filesProving(word, snapshot) : undefined)),
  )
  const missing = parts.find((_, index) => places[index]?.length === 0)
  const claimsPresence = modality === 'requires-present' || modality === 'example'

  if (modality === 'requires-absent') return absentOutcome(input, name, whole, snapshot)
  if (!claimsPresence && (whole.length === 0 || modality === 'avoided' || modality === 'external'))
    return detail.embedded ? undefined : unverifiable('the line does not say that the code has it')
  if (missing !== undefined)
    return (
      (await missingOutcome(input, missing, snapshot)) ??
      (detail.embedded ? undefined : unverifiable("not in this code, now or when the line was written; it may be a library's"))
    )

  const home = homeOf(input, snapshot)
  const member = parts.at(-1) ?? name
  if (home !== undefined)
    return (await fileUses(snapshot, home, member)) ? confirmed(`in ${home}`, [home]) : movedOutcome(input, member, home, whole, snapshot)
  if (whole[0] !== undefined) return confirmed(`in ${whole[0]}`, whole.slice(0, 1))
  const owner = parts.at(-2) ?? ''
  const ownerFiles = places.at(-2)
  // A nested key is spelled over several lines, and its owner is too common a word to search for.
  const configFiles = (places.at(-1) ?? []).filter(path => !isSourceFile(path))
  return ownerFiles ? togetherOutcome(member, ownerFiles, snapshot) : togetherOutcome(owner, configFiles, snapshot)
}

/** One word in "`load` in `a.ts`" is a symbol only if that file declares it, or did when the line was written. */
async function plainOutcome(input: SymbolInput, snapshot: Snapshot): Promise<Outcome | undefined> {
  const { anchor, modality } = input
  const home = homeOf(input, snapshot)
  if (home === undefined || modality !== 'requires-present') return undefined
  const declares = async (files: Files): Promise<boolean> => ownershipIn(await files.read(home), anchor) === 'declared'
  if (await fileUses(snapshot, home, anchor)) return (await declares(snapshot)) ? confirmed(`in ${home}`, [home]) : undefined
  const history = await snapshot.history()
  return (await declares(history.at(await input.writtenAt(anchor)))) ? movedOutcome(input, anchor, home, [], snapshot) : undefined
}

function homeOf({ detail, file }: SymbolInput, snapshot: Snapshot): string | undefined {
  const found = detail.home ? resolve(snapshot, referenceOf(detail.home, { form: 'code', near: detail.near }, file)) : undefined
  return found?.paths.length === 1 ? found.paths[0] : undefined
}

/** `Owner.member` is seldom spelled so in code, so the files that name one part are searched for the other. */
async function togetherOutcome(part: string, paths: string[], snapshot: Snapshot): Promise<Outcome> {
  for (const path of paths.slice(0, 2)) if (await fileUses(snapshot, path, part)) return confirmed(`in ${path}`, [path])
  return unverifiable('its parts were not found together in the code')
}

async function movedOutcome(input: SymbolInput, name: string, home: string, places: string[], snapshot: Snapshot): Promise<Outcome> {
  const history = await snapshot.history()
  const written = await input.writtenAt(name)
  const text = await snapshot.read(home)
  // A file that passes on all exports of others still offers the name.
  const mayReexport = /^\s*(?:export \*|from \S+ import \*|pub use .*\*)/m.test(text ?? '')
  const wasThere = !mayReexport && (await fileUses(history.at(written), home, name))
  const commit = wasThere ? await lossIn(history, home, name, written) : undefined
  const now = places[0] === undefined ? [] : [direct(`it is now in ${places[0]}`)]
  return commit === undefined
    ? stale(inferred(`${home} does not name it`), ...now)
    : { ...contradicted(await history.cite(commit, `removed it from ${home}`, home), ...now), targets: [home] }
}

async function missingOutcome(input: SymbolInput, name: string, snapshot: Snapshot): Promise<Outcome | undefined> {
  if (!isDistinctive(name) && !input.anchor.endsWith('()')) return undefined
  const history = await snapshot.history()
  const source = await originOf(input, name, snapshot, history)
  const removal = source && (await removalOf(history, source.path, name, source.commit))
  if (!source || !removal) return undefined

  const successor =
    removal.successor !== undefined && (await stillThere(removal.successor, removal.path, snapshot)) ? removal.successor : undefined
  const evidence = await history.cite(
    removal.commit,
    successor ? `renamed it to ${successor} in ${removal.path}` : `removed it from ${removal.path}`,
    removal.path,
  )
  // A skill also names the tools of its agent and the options of libraries, and code may quote those.
  const isOwnKey =
    !isTestOrFixture(source.path) && input.modality === 'requires-present' && !(input.file.kind === 'skill' && isSourceFile(source.path))
  const isOwn = source.ownership === 'declared' || source.path === homeOf(input, snapshot) || (source.ownership === 'keyed' && isOwnKey)
  if (!isOwn)
    return {
      ...stale(evidence, inferred("no code uses it now, but it may be a library's")),
      heldUntil: new Date(history.commitAt(removal.commit).time).toISOString().slice(0, 7),
    }
  const outcome = { ...contradicted(evidence, direct('no code or config has it now')), targets: [removal.path] }
  const remedy = successor
    ? {
        correction: { replacement: input.anchor.replace(wordPattern(name), successor), proven: true },
        rename: { from: name, to: successor },
      }
    : { gone: true }
  return unlessInHindsight({ ...outcome, ...remedy }, removal.commit, input, snapshot)
}

async function stillThere(name: string, path: string, snapshot: Snapshot): Promise<boolean> {
  return (await fileUses(snapshot, path, name)) || (await snapshot.mentions(name)).length > 0
}

/** "Do not bring back `x`" is broken by a definition that was added after the line. */
async function absentOutcome(input: SymbolInput, name: string, places: string[], snapshot: Snapshot): Promise<Outcome> {
  const [path] = places
  if (path === undefined) return confirmed('no code has it')
  const history = await snapshot.history()
  const isDeclared = ownershipIn(await snapshot.read(path), name) === 'declared'
  const commit = isDeclared ? await history.whenBroken([path], async files => !(await fileUses(files, path, name))) : undefined
  const cameBack = commit !== undefined && commit > (await input.writtenAt(name))
  return cameBack
    ? { ...contradicted(await history.cite(commit, `brought it back in ${path}`, path)), targets: [path] }
    : unverifiable(`${path} names it, but did not bring it back`)
}
