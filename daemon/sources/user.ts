import fs from 'node:fs'
import path from 'node:path'
import picomatch from 'picomatch'
import { displayPath, expandHome, type Paths } from '../../config/paths.js'
import { decodeText } from '../support/encoding.js'
import { MAX_FILE_BYTES } from '../support/text.js'
import { AGENTS } from './agents/index.js'
import { Collection, type Shelf } from './collection.js'
import { userPath } from './settings.js'
import type { Sources } from './types.js'

const MAX_DEPTH = 6

/** The user's own instruction files and rules, which agents load in every repository. Their paths start with `~/`. */
export function findUserSources(paths: Paths, candidate?: { path: string; text: string }): Promise<Sources> {
  const sightings = AGENTS.flatMap(agent =>
    (agent.userPlaces ?? []).flatMap(place =>
      matching(place.glob, paths).map(file => ({ path: displayPath(file, undefined, paths), scope: '', agent, place })),
    ),
  )
  const shelf = homeShelf(paths)
  return new Collection(candidate ? withCandidate(shelf, candidate, paths) : shelf).gather(sightings)
}

/** The shelf as it would be with the text written at that absolute path. */
function withCandidate(shelf: Shelf, candidate: { path: string; text: string }, paths: Paths): Shelf {
  const name = displayPath(candidate.path, undefined, paths)
  const real = shelf.realPath(name).then(found => found ?? name)
  return {
    ...shelf,
    realPath: other => (displayPath(expandHome(other, paths), undefined, paths) === name ? real : shelf.realPath(other)),
    read: async other => (other === (await real) ? candidate.text : shelf.read(other)),
    isForced: () => true,
  }
}

function matching(pattern: string, paths: Paths): string[] {
  const { base, glob } = picomatch.scan(pattern)
  const start = userPath(base, paths)
  return glob
    ? namesUnder(start, MAX_DEPTH)
        .filter(name => picomatch.isMatch(name, glob))
        .map(name => path.join(start, name))
    : [start]
}

/** Follows links; the depth bounds a loop of them. */
function namesUnder(folder: string, depth: number): string[] {
  try {
    return depth === 0
      ? []
      : fs
          .readdirSync(folder)
          .sort()
          .flatMap(name => [name, ...namesUnder(path.join(folder, name), depth - 1).map(inner => `${name}/${inner}`)])
  } catch {
    return []
  }
}

function homeShelf(paths: Paths): Shelf {
  return {
    async realPath(name) {
      try {
        const real = fs.realpathSync(expandHome(name, paths))
        return fs.statSync(real).isFile() ? displayPath(real, undefined, { ...paths, home: fs.realpathSync(paths.home) }) : undefined
      } catch {
        return undefined
      }
    },
    async read(name) {
      const file = expandHome(name, paths)
      if (fs.statSync(file).size > MAX_FILE_BYTES) throw new Error('larger than 2 MB')
      return decodeText(fs.readFileSync(file))
    },
    importTarget: (importer, written) => path.resolve(path.dirname(expandHome(importer, paths)), expandHome(written, paths)),
    isLeftOut: () => false,
  }
}
