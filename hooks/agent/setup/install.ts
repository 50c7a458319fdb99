import fs from 'node:fs'
import path from 'node:path'
import { type Paths, relativeInside } from '../../../config/paths.js'
import { cached } from '../../../daemon/support/collections.js'
import { fieldAt } from '../../../daemon/support/fields.js'
import { ensurePrivateDir, writeAtomically } from '../../../daemon/support/files.js'
import { parseJson } from '../../../daemon/support/json.js'
import type { Before, Part } from './part.js'
import { readRecord, writeRecord } from './record.js'
import { SettingsFile } from './settings-file.js'
import type { Target } from './target.js'

export interface PartChange {
  what: Part['what']
  /** As shown to the user. */
  file: string
  outcome: 'changed' | 'unchanged' | 'foreign'
}

export interface AgentInstall {
  changes: PartChange[]
  /** Which file and setting keep all hooks from running. */
  switchedOffBy?: string
}

/** Safe to repeat. If one file is refused, none is changed. */
export function installAgent({ agent, root, parts, launchers }: Target, paths: Paths): AgentInstall {
  ensurePrivateDir(paths.stateDir)
  const record = readRecord(agent, paths)
  const files = new Map<string, SettingsFile>()
  const changes = parts.map((part): PartChange => {
    const name = part.files.find(file => fs.existsSync(file)) ?? part.files[0] ?? ''
    const file = cached(files, name, () => new SettingsFile(name, paths, root))
    const { text } = file
    if (file.attempt(() => part.isForeign?.(text))) return { what: part.what, file: file.shown, outcome: 'foreign' }
    if (!file.isChanged && text.trim() === '')
      record[name] = file.exists ? { blank: text } : { wasMissing: true, madeFolder: file.missingFolder() }
    const before = (record[name] ??= {})
    return { what: part.what, file: file.shown, outcome: file.edit(() => part.add(text, before)) ? 'changed' : 'unchanged' }
  })
  // First, so that an install that is cut short can be undone too.
  writeRecord(agent, paths, record)
  for (const [launcher, script] of Object.entries(launchers)) writeAtomically(launcher, script, { mode: 0o700 })
  for (const file of files.values()) file.save()

  const [hooks] = files.values()
  const { offSwitch } = agent
  const isOff = offSwitch && hooks && fieldAt(parseJson(hooks.text), ...offSwitch.keys) === offSwitch.value
  return { changes, switchedOffBy: isOff ? `${hooks.shown} sets ${offSwitch.keys.join('.')} to ${offSwitch.value}` : undefined }
}

/** What the user or the agent has put into a file since the install stays. */
export function uninstallAgent({ agent, root, parts, launchers }: Target, paths: Paths): PartChange[] {
  const record = readRecord(agent, paths)
  const files = new Map<string, SettingsFile>()
  const changes = parts.flatMap(part =>
    part.files.map((name): PartChange => {
      const file = cached(files, name, () => new SettingsFile(name, paths, root))
      // A teammate's install has left no record here.
      const before = (record[name] ??= { wasMissing: part.isOwnFile })
      const changed = file.edit(text => part.remove(text, before))
      return { what: part.what, file: file.shown, outcome: changed ? 'changed' : 'unchanged' }
    }),
  )
  for (const file of files.values()) if (file.isChanged) restore(file, record[file.name] ?? {})
  for (const name of files.keys()) removeEmptyFolders(path.dirname(name), record[name]?.madeFolder)
  for (const launcher of Object.keys(launchers)) fs.rmSync(launcher, { force: true })
  writeRecord(agent, paths, Object.fromEntries(Object.entries(record).filter(([name]) => !files.has(name))))
  return changes
}

function restore(file: SettingsFile, { wasMissing, blank }: Before): void {
  const holdsNothing = ['', '{}'].includes(file.text.trim())
  // The user may have moved it into a dotfiles repository since.
  if (holdsNothing && wasMissing && !fs.lstatSync(file.name).isSymbolicLink()) return fs.rmSync(file.name)
  if (holdsNothing && blank !== undefined) file.edit(() => blank)
  file.save()
}

function removeEmptyFolders(folder: string, topmost: string | undefined): void {
  if (topmost === undefined || relativeInside(topmost, folder) === undefined) return
  if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() || fs.readdirSync(folder).length > 0) return
  fs.rmdirSync(folder)
  removeEmptyFolders(path.dirname(folder), topmost)
}
