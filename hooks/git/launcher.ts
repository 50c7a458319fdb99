import fs from 'node:fs'
import path from 'node:path'
import { writeAtomically } from '../../daemon/support/files.js'
import { GIT_HOOK_ENTRY } from '../../daemon/support/installation.js'
import { readStore, type StoreFormat, writeStore } from '../../daemon/support/store.js'
import { launchLines } from '../launch.js'
import { isExecutable } from './hook-files.js'

/** What an install left behind. It lies beside the launcher, in `<git directory>/memd`, and so moves with the repository. */
export interface Installation {
  node: string
  entry: string
  /** The files that got a line from this install, and not from a teammate's. Absolute here, relative on the disk. */
  edited: string[]
}

const FORMAT: StoreFormat<Partial<Installation>> = {
  version: 1,
  empty: () => ({}),
  isValid: ({ node, entry, edited }) => typeof node === 'string' && typeof entry === 'string' && Array.isArray(edited),
}

const launcherOf = (commonDir: string): string => path.join(commonDir, 'memd', 'hook')
const recordOf = (commonDir: string): string => path.join(commonDir, 'memd', 'installed.json')

function launcherScript(): string {
  return `#!/bin/sh
# Written by \`memd hooks install\`. Git's hooks call it, and do nothing when it is gone.
case "$1 $2" in
  # post-commit has seen this already.
  'post-rewrite amend') exit 0 ;;
  # A rebase is judged once, at its end.
  post-commit*) [ -d "\${GIT_DIR:-.git}/rebase-merge" ] && exit 0 ;;
esac
${launchLines(GIT_HOOK_ENTRY)}`
}

export function readInstallation(commonDir: string): Installation | undefined {
  const { node, entry, edited = [] } = readStore(recordOf(commonDir), FORMAT)
  return node && entry ? { node, entry, edited: edited.map(file => path.resolve(commonDir, file)) } : undefined
}

export function writeInstallation(commonDir: string, { node, entry, edited }: Installation): void {
  writeStore(recordOf(commonDir), FORMAT, { node, entry, edited: [...new Set(edited)].map(file => path.relative(commonDir, file)) })
}

export function installLauncher(commonDir: string, edited: string[]): void {
  writeInstallation(commonDir, { node: process.execPath, entry: GIT_HOOK_ENTRY, edited })
  writeAtomically(launcherOf(commonDir), launcherScript(), { mode: 0o755 })
}

export function hasLauncher(commonDir: string): boolean {
  return isExecutable(launcherOf(commonDir))
}

export function removeLauncher(commonDir: string): void {
  fs.rmSync(path.dirname(launcherOf(commonDir)), { recursive: true, force: true })
}
