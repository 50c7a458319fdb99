import { direct } from '../../model/evidence.js'
import { outlineOf } from '../../repo/code/outline.js'
import { DEFINED } from '../../repo/code/scanner.js'
import { roleOf } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { isWithin } from '../../support/repo-path.js'
import { endFacts, writtenFor } from '../definitions.js'
import type { Facts } from '../facts.js'
import { resolveWritten } from '../path/resolve.js'
import type { CheckInput } from '../types.js'
import type { SymbolDetail } from './find.js'
import { fileUses, lossIn, removalOf } from './removal.js'

type SymbolInput = CheckInput<SymbolDetail>

/** The index gives no more files than this, so with as many there may be others. */
const ALL_KNOWN_BELOW = 5

/** The code has the name at `places`, but is that the one which the line means? Undefined unless history shows that it is not. */
export async function displacedFacts(input: SymbolInput, name: string, places: string[], snapshot: Snapshot): Promise<Facts | undefined> {
  const { detail, file } = input
  if (detail.setting !== 'span' || detail.home !== undefined || places.length === 0) return undefined
  const subject = detail.subject && resolveWritten(snapshot, detail.subject, file, detail.near)
  if (subject) return leftFileFacts(input, name, subject, snapshot)
  const isOnlyOutside = file.scope !== '' && places.length < ALL_KNOWN_BELOW && !places.some(path => isWithin(file.scope, path))
  return isOnlyOutside ? namesakeFacts(input, name, places, snapshot) : undefined
}

async function declares(files: Files, path: string, name: string): Promise<boolean> {
  return (await fileUses(files, path, name)) && ((await outlineOf(files, path))?.declarations.some(one => one.name === name) ?? false)
}

/** "`cart.ts` - `addItem`, `clear`": the file declared it, and no longer even names it. */
async function leftFileFacts(input: SymbolInput, name: string, path: string, snapshot: Snapshot): Promise<Facts | undefined> {
  if (await fileUses(snapshot, path, name)) return undefined
  const history = await snapshot.history()
  const since = await writtenFor(input, history, input.statement.text.trim())
  const commit = since >= 0 && (await declares(history.at(since), path, name)) ? await lossIn(history, path, name, since) : undefined
  if (commit === undefined || (await outlineOf(snapshot, path))?.imported.includes('*') !== false) return undefined
  const facts = await endFacts(input, snapshot, { commit, path, what: 'it' }, { name })
  const home = (await snapshot.sightings(name)).find(({ usage }) => usage === DEFINED)
  return { ...facts, gone: undefined, evidence: [...facts.evidence, ...(home ? [direct(`${home.path} declares one now`)] : [])] }
}

/** A package's memory file meant the package's own. Another package had one of that name all along. */
async function namesakeFacts(input: SymbolInput, name: string, places: string[], snapshot: Snapshot): Promise<Facts | undefined> {
  const { scope } = input.file
  const history = await snapshot.history()
  const since = await writtenFor(input, history, name)
  const former = since < 0 ? [] : await history.formerUses(name, since, [scope])
  const [path] = former.filter(one => isWithin(scope, one) && roleOf(one) === 'source')
  if (path === undefined || !(await declares(history.at(since), path, name))) return undefined
  const wereDeclared = await Promise.all(places.map(place => declares(history.at(since), place, name)))
  const removal = wereDeclared.includes(true) ? await removalOf(history, path, name, since) : undefined
  if (!removal || !isWithin(scope, removal.path)) return undefined
  const { successor } = removal
  const isRenamed = successor?.certain === true && (await fileUses(snapshot, removal.path, successor.name))
  const facts = await endFacts(input, snapshot, { ...removal, what: 'it', successor: isRenamed ? successor.name : undefined }, { name })
  return { ...facts, evidence: [...facts.evidence, direct(`${places[wereDeclared.indexOf(true)]} has another of that name`)] }
}
