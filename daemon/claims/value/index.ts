import { direct } from '../../model/evidence.js'
import { roleOf } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { endFacts, firstWithout, writtenFor } from '../definitions.js'
import { type Facts, upheld } from '../facts.js'
import { lost } from '../loss.js'
import { removalOf } from '../symbol/removal.js'
import { linesUsing } from '../symbol/uses.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { extractValues, type ValueDetail } from './find.js'
import { describedHolders, type Holder, namedHolders } from './holders.js'
import { agrees, isReference, respelled } from './settings.js'

type ValueInput = CheckInput<ValueDetail>

export const valueKind: ClaimKind<ValueDetail> = { type: 'FACT', name: 'value', extract: extractValues, check }

async function check(input: ValueInput, snapshot: Snapshot): Promise<Facts | undefined> {
  const named = await namedHolders(input, snapshot)
  const facts = await heldFacts(input, named.length > 0 ? named : await describedHolders(input, snapshot), snapshot)
  // The new value of one name would be false for the others.
  for (const name of facts?.loss ? [] : input.detail.sharing) {
    const other = await heldFacts(input, await namedHolders({ ...input, detail: { ...input.detail, names: [name] } }, snapshot), snapshot)
    if (other?.loss) return { ...other, correction: undefined }
  }
  if (facts?.loss && input.detail.sharing.length > 0) return { ...facts, correction: undefined }
  return facts ?? (input.detail.isPort ? portFacts(input, snapshot) : undefined)
}

/** Which of these settings had the value when the line was written, and does it still? */
async function heldFacts(input: ValueInput, holders: Holder[], snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor, detail } = input
  const holds = async (holder: Holder, files: Files): Promise<boolean> =>
    (await holder.valuesIn(files)).some(value => agrees(anchor, value))
  const holdingIn = async (files: Files): Promise<Holder[]> => {
    const results = await Promise.all(holders.map(holder => holds(holder, files)))
    return holders.filter((_, at) => results[at])
  }
  const holding = await holdingIn(snapshot)
  const [present] = holding
  // Of several settings of one name, the line may mean any.
  if (present?.isNamed && holding.length < holders.length) return undefined
  if (present) return upheld(`${present.file} has ${anchor} for ${present.label}`, [present.file])
  if (holders.length === 0) return undefined

  const history = await snapshot.history()
  const name = detail.phrase
  const since = await writtenFor(input, history, name)
  const former = since < 0 ? [] : await holdingIn(history.at(since))
  const [holder] = former
  const commit = holder && (await firstWithout(history, [holder.file], since, files => holds(holder, files)))
  if (!holder || commit === undefined) return undefined

  const successors = await Promise.all(
    former.map(async one => {
      const [then, now] = await Promise.all([one.valuesIn(history.at(since)), one.valuesIn(snapshot)])
      return then.length === now.length ? now.filter((_, at) => agrees(anchor, then[at] ?? '')) : []
    }),
  )
  const [value, ...others] = unique(successors.flat())
  if (value === undefined || [value, ...others].some(isReference)) return undefined
  const evidence = [
    await history.cite(commit, `changed ${holder.label} from ${anchor} in ${holder.file}`, holder.file),
    direct(`${holder.file} has ${value} for it`),
  ]
  const replacements = [value, ...others].map(one => respelled(anchor, one))
  const remedy = others.length > 0 ? { candidates: replacements } : { correction: { replacement: replacements[0] ?? '', proven: true } }
  return { ...(await lost(input, snapshot, { commit, evidence, name })), ...remedy, targets: [holder.file] }
}

/** A port is a rare enough number to be followed as a name is, whatever file or syntax holds it. */
async function portFacts(input: ValueInput, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor: name } = input
  const isSource = (path: string): boolean => roleOf(path) === 'source'
  if ((await snapshot.mentions(name)).some(isSource)) return undefined
  const history = await snapshot.history()
  const since = await writtenFor(input, history)
  const paths = since < 0 ? [] : (await history.formerUses(name, since, [''])).filter(isSource)
  for (const path of paths.slice(0, 3)) {
    const isPortThere = linesUsing(await history.at(since).read(path), name).some(line => /port|listen|-p |:\d/i.test(line))
    const removal = isPortThere ? await removalOf(history, path, name, since) : undefined
    if (!removal) continue
    const next = removal.successor?.name
    const isReplaced = next !== undefined && /^\d+$/.test(next) && (await snapshot.mentions(next)).some(isSource)
    // Without another in its place, a framework's default may give the same port.
    if (isReplaced)
      return {
        ...(await endFacts(input, snapshot, { ...removal, what: `the port ${name}`, successor: next }, { name })),
        rename: undefined,
      }
  }
  return undefined
}
