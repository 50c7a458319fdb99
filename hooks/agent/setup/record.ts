import fs from 'node:fs'
import path from 'node:path'
import type { Paths } from '../../../config/paths.js'
import { isRecord } from '../../../daemon/support/collections.js'
import { readStore, type StoreFormat, writeStore } from '../../../daemon/support/store.js'
import type { HookedAgent } from '../agents/types.js'
import type { Before } from './part.js'

/** By absolute path, each file that an install for the agent has changed. It holds none of their settings. */
export type InstallRecord = Record<string, Before>

const formatOf = ({ claudeDir }: Paths): StoreFormat<{ files: InstallRecord }> => ({
  version: 2,
  empty: () => ({ files: {} }),
  isValid: ({ files }) => isRecord(files) && Object.values(files).every(isRecord),
  migrations: { 1: ({ createdSettings }) => ({ files: { [path.join(claudeDir, 'settings.json')]: { wasMissing: createdSettings } } }) },
})

const fileOf = ({ id }: HookedAgent, paths: Paths): string => path.join(paths.stateDir, `${id}-hook.json`)

export function readRecord(agent: HookedAgent, paths: Paths): InstallRecord {
  return readStore(fileOf(agent, paths), formatOf(paths)).files
}

export function writeRecord(agent: HookedAgent, paths: Paths, files: InstallRecord): void {
  if (Object.keys(files).length > 0) writeStore(fileOf(agent, paths), formatOf(paths), { files })
  else fs.rmSync(fileOf(agent, paths), { force: true })
}
