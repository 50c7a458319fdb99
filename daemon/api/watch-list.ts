import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import { compareText, unique } from '../support/collections.js'
import { readStore, type StoreFormat, updateStore } from '../support/store.js'

const FORMAT: StoreFormat<{ roots: string[] }> = {
  version: 1,
  empty: () => ({ roots: [] }),
  isValid: ({ roots }) => Array.isArray(roots) && roots.every(root => typeof root === 'string'),
}

export function watchListFile(paths: Paths): string {
  return path.join(paths.stateDir, 'watched.json')
}

/** One root per repository, sorted. Its other worktrees are not listed, and a root may since have been deleted. */
export function watchedRoots(paths: Paths): string[] {
  return readStore(watchListFile(paths), FORMAT).roots
}

export async function changeWatchedRoots(paths: Paths, change: (roots: string[]) => string[]): Promise<void> {
  await updateStore(watchListFile(paths), FORMAT, ({ roots }) => ({ roots: unique(change(roots)).sort(compareText) }))
}
