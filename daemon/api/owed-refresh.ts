import fs from 'node:fs'
import path from 'node:path'
import { readCache, writeCache } from '../support/cache-file.js'
import type { Workspace } from '../verify/workspace.js'
import { refresh } from './refresh.js'

/*
 * Without a daemon, a hook prints its line before the queue has the fix, so that git need not wait for that.
 * It leaves a note, and whoever reads the queue before the hook's worker has filled it does so itself.
 */

const noteOf = ({ stateDir }: Workspace): string => path.join(stateDir, 'owed.json')

export function oweRefresh(workspace: Workspace, key: string): void {
  writeCache(noteOf(workspace), key)
}

export async function refreshIfOwed(workspace: Workspace): Promise<void> {
  if (readCache(noteOf(workspace)) !== undefined) await payRefresh(workspace)
}

/** Refreshes, and removes the note unless a later hook has written another. */
export async function payRefresh(workspace: Workspace): Promise<void> {
  const owed = readCache(noteOf(workspace))
  await refresh(workspace)
  if (owed !== undefined && readCache(noteOf(workspace)) === owed) fs.rmSync(noteOf(workspace), { force: true })
}
