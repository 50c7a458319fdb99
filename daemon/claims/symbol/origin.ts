import { isForeign, isWeakProof } from '../../repo/role.js'
import type { History, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { writtenFor } from '../definitions.js'
import type { CheckInput } from '../types.js'
import type { SymbolDetail } from './find.js'
import { type Ownership, ownershipIn } from './ownership.js'

/** A file that had a name which no code has now. */
export interface Origin {
  path: string
  commit: number
  ownership: Ownership
}

const FILES_READ = 5
const VERSIONS_READ = 8

export async function originOf(
  input: CheckInput<SymbolDetail>,
  name: string,
  snapshot: Snapshot,
  history: History,
): Promise<Origin | undefined> {
  const commit = await writtenFor(input, history, name)
  if (commit < 0) return undefined
  const users = (await history.formerUses(name, commit, [''])).slice(0, FILES_READ)
  if (users.length > 0)
    return likeliest(
      history,
      name,
      users.map(path => ({ path, commit })),
    )
  return input.incidental ? undefined : shortlyBefore(input, name, commit, snapshot, history)
}

/** A line can be out of date on arrival: written on a branch, or from older notes. Its neighbours say where to look. */
async function shortlyBefore(
  { detail }: CheckInput<SymbolDetail>,
  name: string,
  commit: number,
  snapshot: Snapshot,
  history: History,
): Promise<Origin | undefined> {
  const homes = await Promise.all((detail.neighbours ?? []).map(async neighbour => (await snapshot.mentions(neighbour)).slice(0, 1)))
  const paths = unique(homes.flat()).filter(path => !isWeakProof(path))
  const origin = await history.remember(commit, `before ${name} ${paths.join('\0')}`, async () => {
    const versions = paths.flatMap(path =>
      history
        .changesTo(path)
        .filter(change => change.commit <= commit && change.commit > 0)
        .slice(-VERSIONS_READ)
        .reverse()
        .map(change => ({ path, commit: change.commit - 1 })),
    )
    const found = await likeliest(history, name, versions)
    return found && { ...found, commit: commit - found.commit }
  })
  return origin && origin.ownership !== 'used' ? { ...origin, commit: commit - origin.commit } : undefined
}

async function likeliest(history: History, name: string, versions: Omit<Origin, 'ownership'>[]): Promise<Origin | undefined> {
  const texts = await Promise.all(versions.map(({ path, commit }) => history.at(commit).read(path)))
  const origins = versions.flatMap((version, at) =>
    texts[at]?.includes(name) ? [{ ...version, ownership: isForeign(version.path) ? 'used' : ownershipIn(texts[at], name) }] : [],
  )
  return (
    origins.find(one => one.ownership === 'declared' && !isWeakProof(one.path)) ??
    origins.find(one => one.ownership === 'declared') ??
    origins.find(one => one.ownership === 'keyed' && !isWeakProof(one.path)) ??
    origins[0]
  )
}
