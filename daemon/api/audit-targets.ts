import fs from 'node:fs'
import path from 'node:path'
import { relativeInside } from '../../config/paths.js'
import type { Site } from '../audits/placement/site.js'
import type { MemoryFile } from '../model/source.js'
import { unique } from '../support/collections.js'
import { MemdError } from '../support/errors.js'
import { isWithin } from '../support/repo-path.js'
import { readStore, type StoreFormat, writeStore } from '../support/store.js'
import type { Workspace } from '../verify/workspace.js'

const LAST_LIST: StoreFormat<{ paths: string[] }> = {
  version: 1,
  empty: () => ({ paths: [] }),
  isValid: ({ paths }) => Array.isArray(paths) && paths.every(each => typeof each === 'string'),
}

export function rememberList(workspace: Workspace, files: MemoryFile[]): void {
  writeStore(listFile(workspace), LAST_LIST, { paths: files.map(file => file.path) })
}

/** The folder relative to the repository. */
export function folderOf(workspace: Workspace, cwd: string): string {
  return relativeInside(workspace.root, fs.realpathSync(cwd)) ?? ''
}

/** Each target is a number from the last list, a memory file, or a folder for all the files in it. With none, the file of `cwd`, or else its rule files and skills. */
export function filesFor(targets: string[], cwd: string, workspace: Workspace, site: Site): MemoryFile[] {
  if (targets.length > 0)
    return unique(
      targets.flatMap(target => (/^\d+$/.test(target) ? [listed(target, workspace, site)] : named(target, cwd, workspace, site))),
    )
  const folder = folderOf(workspace, cwd)
  const own = site.inFolder(folder)
  const files = own ? [own] : site.sideFiles.filter(file => file.scope === folder)
  if (files.length === 0 && site.files.length > 0)
    throw new MemdError('this folder has no CLAUDE.md or AGENTS.md; see the others with `memd audit list`')
  return files
}

function listed(number: string, workspace: Workspace, site: Site): MemoryFile {
  const { paths } = readStore(listFile(workspace), LAST_LIST)
  const name = paths[Number(number) - 1]
  const file = name === undefined ? undefined : site.auditableAt(name)
  if (file) return file
  const cause = name ? `${name} is gone` : paths.length === 0 ? 'there is no list to pick from' : `the last list has no number ${number}`
  throw new MemdError(`${cause}; run \`memd audit list\``)
}

function named(target: string, cwd: string, workspace: Workspace, site: Site): MemoryFile[] {
  const absolute = path.resolve(cwd, target)
  if (!fs.existsSync(absolute)) throw new MemdError(`${target} does not exist; see \`memd audit list\``)
  const inside = relativeInside(workspace.root, fs.realpathSync(absolute))
  if (inside === undefined) throw new MemdError(`${target} is outside this repository; pick its own with -C`)
  const file = site.auditableAt(inside)
  const isInside = ({ path: own, aliases }: MemoryFile): boolean => [own, ...aliases].some(name => isWithin(inside, name))
  const found = file ? [file] : [...site.files.filter(each => isWithin(inside, each.path)), ...site.sideFiles.filter(isInside)]
  if (found.length > 0 || inside === '') return found
  const problem = site.verification.problems.find(each => each.file === inside)
  throw new MemdError(
    problem
      ? `${target}: ${problem.message}`
      : `no CLAUDE.md, AGENTS.md or GEMINI.md to audit at ${target}, and no rule file or skill; see \`memd audit list\``,
  )
}

function listFile({ stateDir }: Workspace): string {
  return path.join(stateDir, 'audit-list.json')
}
