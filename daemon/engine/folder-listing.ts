import { setImmediate } from 'node:timers/promises'
import { childOf } from '../support/repo-path.js'
import { entriesOf, stampOf } from '../repo/disk.js'

/**
 * The names in each folder of a work tree, as plain JSON. A folder's stamp changes when a name in it does, so finding
 * new files takes one `stat` for each folder, where `git status` reads every folder and looks at every file.
 */
export type Listing = [folder: string, stamp: number, names: string][]

export interface Outlook {
  /** When git described the work tree. */
  takenAt: number
  /** Whether git's description has the path. */
  knows: (path: string) => boolean
  skips: (folder: string) => boolean
}

const MAX_FOLDERS = 50_000
const MAX_ARRIVALS = 2000
const FOLDERS_PER_TURN = 500
const UNSETTLED = -1

/** Undefined for too many folders. It reads only those that changed since `earlier`, and lets other work run meanwhile. */
export async function listingOf(root: string, { takenAt, knows, skips }: Outlook, earlier: Listing = []): Promise<Listing | undefined> {
  const known = new Map(earlier.map(row => [row[0], row]))
  const listing: Listing = []
  const folders = ['']
  for (const folder of folders) {
    const stamp = stampOf(`${root}/${folder}`, takenAt) ?? UNSETTLED
    const row = known.get(folder)
    let names = stamp !== UNSETTLED && row?.[1] === stamp ? row[2].split('\0') : namesIn(root, folder)
    // What came after git looked has yet to be noticed.
    if (stamp === UNSETTLED) names = names.filter(name => name === '.git/' || knows(childOf(folder, name.replace(/\/$/, ''))))
    listing.push([folder, stamp, names.join('\0')])
    folders.push(...subfoldersOf(folder, names).filter(child => !skips(child)))
    if (folders.length > MAX_FOLDERS) return undefined
    if (listing.length % FOLDERS_PER_TURN === 0) await setImmediate()
  }
  return listing
}

/** The files and folders that the listing lacks; undefined where they are too many. */
export function arrivalsSince(root: string, listing: Listing): string[] | undefined {
  const arrivals: string[] = []
  const changed = listing.filter(([folder, stamp]) => stampOf(`${root}/${folder}`) !== stamp)
  for (const [folder, , listed] of changed) {
    const old = new Set(listed.split('\0'))
    const names = namesIn(root, folder)
    const added = names.filter(name => !old.has(name))
    arrivals.push(...added.slice(0, MAX_ARRIVALS + 1).map(name => childOf(folder, name.replace(/\/$/, ''))))
    if (arrivals.length > MAX_ARRIVALS) return undefined
    if (!isNestedRepository(folder, names))
      changed.push(...subfoldersOf(folder, added).map((child): Listing[number] => [child, UNSETTLED, '']))
  }
  return arrivals
}

/** A folder's name ends in `/`. */
function namesIn(root: string, folder: string): string[] {
  return entriesOf(`${root}/${folder}`).map(entry => (entry.isDirectory() || entry.name === '.git' ? `${entry.name}/` : entry.name))
}

function subfoldersOf(folder: string, names: string[]): string[] {
  if (isNestedRepository(folder, names)) return []
  return names
    .filter(name => name.endsWith('/') && name !== '.git/' && name !== 'node_modules/')
    .map(name => childOf(folder, name.slice(0, -1)))
}

function isNestedRepository(folder: string, names: string[]): boolean {
  return folder !== '' && names.includes('.git/')
}
