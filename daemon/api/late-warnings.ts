import fs from 'node:fs'
import path from 'node:path'
import type { Dismissable } from '../queue/dismissals.js'
import type { Lapse } from '../reader/statements/lapses.js'
import { readCache, writeCache } from '../support/cache-file.js'
import type { Workspace } from '../verify/workspace.js'
import { wasReported } from './reported.js'

/* Whoever works out a warning cannot know whether the hook is still waiting for it. So each is kept until a hook has printed it. */

export interface BrokenClaim extends Dismissable {
  type: string
  anchor: string
  /** Completes "says `anchor`, but …". */
  because: string
  /** Shared by the claims that one rename broke. */
  group?: string
}

export interface Trip {
  /** Names the pair of commits, which several hooks may ask about. */
  key: string
  broken: BrokenClaim[]
  lapses: Lapse[]
  /** The last commit at which these were found false. */
  falseAt: string
}

const folderOf = ({ stateDir }: Workspace): string => path.join(stateDir, 'warnings')

export function hasNews({ broken, lapses }: Trip): boolean {
  return broken.length + lapses.length > 0
}

/** A trip with no news is forgotten. */
export function keepTrip(workspace: Workspace, trip: Trip): void {
  const file = path.join(folderOf(workspace), `${trip.key}.json`)
  if (hasNews(trip)) writeCache(file, trip)
  else fs.rmSync(file, { force: true })
}

/** Forgets those that have been printed. */
export function unprintedTrips(workspace: Workspace): Trip[] {
  const folder = folderOf(workspace)
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter(name => name.endsWith('.json')) : []
  return names.flatMap(name => {
    const trip = readCache<Trip>(path.join(folder, name))
    if (trip && !wasReported(workspace.paths, trip.key)) return [trip]
    fs.rmSync(path.join(folder, name), { force: true })
    return []
  })
}
