import { isSourceFile } from '../../markdown/path-text.js'
import { wordsOf } from '../../markdown/words.js'
import { direct, inferred } from '../../model/evidence.js'
import { DEFINED } from '../../repo/code/scanner.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { displacedFacts } from './displaced.js'
import { extractSymbols, isDistinctive, partsOf, type SymbolDetail } from './find.js'
import { lossFacts } from './gone.js'
import { homeOf } from './home.js'
import { ownershipIn } from './ownership.js'
import { filesProving, isLeftOver } from './proof.js'
import { fileUses, lossIn } from './removal.js'

type SymbolInput = CheckInput<SymbolDetail>

export const symbolKind: ClaimKind<SymbolDetail> = { type: 'SYMBOL', extract: extractSymbols, check }

async function check(input: SymbolInput, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor, detail } = input
  const name = anchor.replace(/[!?]?(?:\(\))?$/, '')
  if (detail.plain) return plainFacts(input, snapshot)
  const parts = partsOf(name)
  const isTelling = (word: string): boolean => word === name || isDistinctive(word) || /^[A-Z]/.test(word)
  const [whole = [], ...places] = await Promise.all(
    [name, ...parts].map(async word => (isTelling(word) ? filesProving(word, snapshot) : undefined)),
  )
  if (input.mustBeAbsent) return input.incidental ? undefined : absentFacts(input, name, whole, snapshot)

  const missing = parts.filter((_, index) => places[index]?.length === 0)
  const areLeftOver = await Promise.all(parts.map((part, index) => isLeftOver(part, places[index] ?? [], snapshot)))
  const leftOver = parts.filter((_, index) => areLeftOver[index])
  const loss =
    (await lossFacts(input, missing, leftOver, snapshot)) ??
    (parts.length === 1 ? await displacedFacts(input, name, whole, snapshot) : undefined)
  if (loss) return loss
  if (missing.length > 0) return input.incidental ? undefined : neverThereFacts(input, name, snapshot)
  if (detail.setting !== 'span' && !(await isProjectName(input, snapshot))) return undefined

  const home = homeOf(input, snapshot)
  const member = parts.at(-1) ?? name
  if (home !== undefined)
    return (await fileUses(snapshot, home, member)) ? upheld(`in ${home}`, [home]) : movedFacts(input, member, home, whole, snapshot)
  if (whole[0] !== undefined) return upheld(`in ${whole[0]}`, whole.slice(0, 1))
  // The path claim speaks for a project's folder, whose words may well stand together in another's name.
  if (/^[A-Z]\w*(?:\.[A-Z]\w*)+$/.test(name) && (await snapshot.history()).everNamed(name).length > 0) return undefined
  const owner = parts.at(-2) ?? ''
  const ownerFiles = places.at(-2)
  // A nested key is spelled over several lines, and its owner is too common a word to search for.
  const configFiles = (places.at(-1) ?? []).filter(path => !isSourceFile(path))
  return ownerFiles ? togetherFacts(member, ownerFiles, snapshot) : togetherFacts(owner, configFiles, snapshot)
}

/** Sample code is full of libraries' names, and that the code uses one too says nothing of this project. */
async function isProjectName({ anchor, detail }: SymbolInput, snapshot: Snapshot): Promise<boolean> {
  if (detail.setting === 'part' && /^[A-Z]/.test(anchor)) return true
  return !detail.isLocal && (await snapshot.sightings(anchor)).some(({ usage }) => usage === DEFINED)
}

async function neverThereFacts({ detail, file }: SymbolInput, name: string, snapshot: Snapshot): Promise<Facts> {
  const neighbours = unique(detail.neighbours ?? []).filter(other => other !== name)
  const [own = [], ...others] = await Promise.all([name, ...neighbours].map(one => snapshot.sightings(one)))
  const isOutlier =
    file.kind !== 'skill' &&
    own.length === 0 &&
    /^\w+$/.test(name) &&
    isDistinctive(name) &&
    others.length >= (neighbours.every(other => areOfOneFamily(name, other)) ? 2 : 3) &&
    others.every(([best]) => best?.usage === DEFINED) &&
    (await snapshot.history()).depth === 'full'
  return isOutlier
    ? factsOf('outlier', inferred('no code has it, now or when the line was written, while the project declares the names around it'))
    : unsettled("not in this code, now or when the line was written; it may be a library's")
}

/** `ImportJob` and `SyncJob`, or `SHOP_HOST` and `SHOP_PORT`. */
function areOfOneFamily(...names: [string, string]): boolean {
  const [a = [], b = []] = names.map(wordsOf)
  return a[0] === b[0] || a.at(-1) === b.at(-1)
}

/** One word in "`load` in `a.ts`" is a symbol only if that file declares it, or did when the line was written. */
async function plainFacts(input: SymbolInput, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor } = input
  const home = homeOf(input, snapshot)
  if (home === undefined) return undefined
  const declares = async (files: Files): Promise<boolean> => ownershipIn(await files.read(home), anchor) === 'declared'
  if (await fileUses(snapshot, home, anchor)) return (await declares(snapshot)) ? upheld(`in ${home}`, [home]) : undefined
  const history = await snapshot.history()
  return (await declares(history.at(await input.writtenAt(anchor)))) ? movedFacts(input, anchor, home, [], snapshot) : undefined
}

/** `Owner.member` is seldom spelled so in code, so the files that name one part are searched for the other. */
async function togetherFacts(part: string, paths: string[], snapshot: Snapshot): Promise<Facts> {
  for (const path of paths.slice(0, 2)) if (await fileUses(snapshot, path, part)) return upheld(`in ${path}`, [path])
  return unsettled('its parts were not found together in the code')
}

async function movedFacts(input: SymbolInput, name: string, home: string, places: string[], snapshot: Snapshot): Promise<Facts> {
  const history = await snapshot.history()
  const written = await input.writtenAt(name)
  const text = await snapshot.read(home)
  // A file that passes on all exports of others still offers the name.
  const mayReexport = /^\s*(?:export \*|from \S+ import \*|pub use .*\*)/m.test(text ?? '')
  const wasThere = !mayReexport && (await fileUses(history.at(written), home, name))
  const commit = wasThere ? await lossIn(history, home, name, written) : undefined
  const now = places[0] === undefined ? [] : [direct(`it is now in ${places[0]}`)]
  if (commit === undefined) return factsOf('partial', inferred(`${home} does not name it`), ...now)
  const evidence = [await history.cite(commit, `removed it from ${home}`, home), ...now]
  return { ...(await lost(input, snapshot, { commit, evidence, name })), targets: [home] }
}

/** "Do not bring back `x`" is broken by a definition that was added after the line. */
async function absentFacts(input: SymbolInput, name: string, places: string[], snapshot: Snapshot): Promise<Facts> {
  const [path] = places
  if (path === undefined) return upheld('no code has it')
  const history = await snapshot.history()
  const isDeclared = ownershipIn(await snapshot.read(path), name) === 'declared'
  const commit = isDeclared ? await history.whenBroken([path], async files => !(await fileUses(files, path, name))) : undefined
  const cameBack = commit !== undefined && commit > (await input.writtenAt(name))
  return cameBack
    ? { ...factsOf('forbidden', await history.cite(commit, `brought it back in ${path}`, path)), targets: [path] }
    : unsettled(`${path} names it, but did not bring it back`)
}
