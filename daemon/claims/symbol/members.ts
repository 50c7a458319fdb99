import { type Declaration, outlinedText, outlineOf } from '../../repo/code/outline.js'
import { DEFINED } from '../../repo/code/scanner.js'
import { roleOf } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { hasPhrase } from '../../support/text.js'

export interface Placed extends Declaration {
  path: string
}

/** What the files say of one member of a type. */
export interface Lookup {
  found?: Placed
  /** The files that declare the type or its bases. */
  paths: string[]
  /** Bases that the files do not declare, from which it may inherit anything. */
  unknownBases: string[]
}

const MAX_BASES = 12

/** The files of the project that may declare the name. */
export async function filesDeclaring(name: string, snapshot: Snapshot): Promise<string[]> {
  const sightings = (await snapshot.sightings(name)).filter(({ path }) => roleOf(path) === 'source')
  const defining = sightings.filter(({ usage }) => usage === DEFINED)
  return (defining.length > 0 ? defining : sightings).map(({ path }) => path)
}

/** The declarations of the name, and of its members. */
export async function declarationsOf(name: string, files: Files, paths: string[]): Promise<Placed[]> {
  const inFile = async (path: string): Promise<Placed[]> => {
    const outline = hasPhrase(await outlinedText(files, path), name) ? await outlineOf(files, path) : undefined
    return outline?.declarations.filter(one => one.name === name || one.owner === name).map(one => ({ ...one, path })) ?? []
  }
  return (await Promise.all(paths.map(inFile))).flat()
}

/** Looks in the type and then up its bases. Today's index says which files to read, and `files` may be any commit. */
export async function lookUpMember(owner: string, member: string, files: Files, snapshot: Snapshot): Promise<Lookup> {
  // Go, Rust and C++ declare methods outside the type's own file.
  const withMember = await filesDeclaring(member, snapshot)
  const lookup: Lookup = { paths: [], unknownBases: [] }
  const types = [owner]
  for (const type of types) {
    const declarations = await declarationsOf(type, files, unique([...(await filesDeclaring(type, snapshot)), ...withMember]))
    const own = declarations.filter(({ name, kind, isSet }) => name === type && (kind === 'type' || isSet))
    lookup.paths.push(...own.map(({ path }) => path))
    lookup.found = declarations.find(one => one.owner === type && one.name.replace(/^#|[!?]$/g, '') === member)
    if (lookup.found) break
    if (own.length === 0) lookup.unknownBases.push(type)
    if (types.length < MAX_BASES) types.push(...unique(own.flatMap(({ bases = [] }) => bases)).filter(base => !types.includes(base)))
  }
  return lookup
}
