import fs from 'node:fs'
import path from 'node:path'
import { locate } from '../../daemon/repo/git/locate.js'
import { ignoredAmong, trackedAmong } from '../../daemon/repo/git/search.js'
import { MemdError } from '../../daemon/support/errors.js'
import { readIfPresent, writeAtomically, writeObstacle } from '../../daemon/support/files.js'
import { foldersUpFrom, parentOf } from '../../daemon/support/repo-path.js'
import { packMemd } from './archive.js'
import { ARCHIVE_FILE, ARCHIVE_RULES, WORKFLOW, WORKFLOW_FILE } from './workflow.js'

export interface WorkflowInstall {
  workflow: 'written' | 'current' | 'edited'
  archive: 'written' | 'replaced' | 'current'
  archiveBytes: number
  /** Git ignores one of the files, so a plain `git add` would leave the workflow broken. */
  ignored: boolean
}

/** `shared` and `edited` say why the files were kept. */
export type WorkflowRemoval = 'absent' | 'removed' | 'shared' | 'edited'

const FILES = [WORKFLOW_FILE, ARCHIVE_FILE, ...Object.keys(ARCHIVE_RULES)]

/** Safe to repeat: it renews the archive, and never replaces another file. If one file cannot be written, none is. */
export async function installWorkflow(cwd: string): Promise<WorkflowInstall> {
  const { root, gitDir } = await locate(cwd)
  if (!gitDir) throw new MemdError(`${root} is not a git repository, so it has no pull requests; run git init first`)
  const misfit = FILES.map(file => misfitOn(root, file)).find(Boolean)
  if (misfit) throw new MemdError(`${misfit}, so the workflow was not written; move it away and run this again`)

  const read = (file: string): Buffer | undefined => readIfPresent(path.join(root, file))
  const [workflow, oldArchive] = [read(WORKFLOW_FILE), read(ARCHIVE_FILE)]
  if (workflow && !workflow.includes(ARCHIVE_FILE))
    throw new MemdError(`${WORKFLOW_FILE} is there already and does not use ${ARCHIVE_FILE}; rename or delete it and run this again`)
  const archive = packMemd(oldArchive)
  // The workflow comes last, since it is of no use without the rest.
  const writes: [string, string | Buffer][] = Object.entries({ ...ARCHIVE_RULES, [WORKFLOW_FILE]: WORKFLOW }).filter(
    ([file]) => !read(file),
  )
  if (archive !== oldArchive) writes.unshift([ARCHIVE_FILE, archive])
  writeAll(root, writes)
  return {
    workflow: !workflow ? 'written' : isAsWritten(workflow) ? 'current' : 'edited',
    archive: !oldArchive ? 'written' : archive === oldArchive ? 'current' : 'replaced',
    archiveBytes: archive.length,
    ignored: (await ignoredAmong(root, FILES)).length > 0,
  }
}

/** Once git tracks the files they are the team's, and one person's `memd uninit` must not switch the check off for all. */
export async function uninstallWorkflow(cwd: string): Promise<WorkflowRemoval> {
  const { root, gitDir } = await locate(cwd)
  if (!gitDir || FILES.some(file => misfitOn(root, file)) || !fs.existsSync(path.join(root, ARCHIVE_FILE))) return 'absent'
  if ((await trackedAmong(root, FILES)).length > 0) return 'shared'
  const workflow = readIfPresent(path.join(root, WORKFLOW_FILE))
  if (workflow && !isAsWritten(workflow)) return 'edited'
  for (const file of FILES) {
    fs.rmSync(path.join(root, file), { force: true })
    for (const folder of foldersAbove(file).map(name => path.join(root, name)))
      if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder)
  }
  return 'removed'
}

function writeAll(root: string, writes: [file: string, content: string | Buffer][]): void {
  for (const [file] of writes) {
    const obstacle = writeObstacle(path.join(root, file))
    if (obstacle) throw new MemdError(`${file} ${obstacle}, so the workflow was not written; make it writable and run this again`)
  }
  for (const [file, content] of writes) {
    fs.mkdirSync(path.join(root, parentOf(file)), { recursive: true })
    writeAtomically(path.join(root, file), content, { mode: 0o666 & ~process.umask() })
  }
}

/** What stands where the file or one of its folders belongs. A link may lead out of the repository, and git commits nothing behind one. */
function misfitOn(root: string, file: string): string | undefined {
  for (const name of [...foldersAbove(file).reverse(), file]) {
    const stat = fs.lstatSync(path.join(root, name), { throwIfNoEntry: false })
    if (!stat) return undefined
    if (stat.isSymbolicLink()) return `${name} is a link`
    if (name === file ? !stat.isFile() : !stat.isDirectory()) return `${name} is not a ${name === file ? 'file' : 'folder'}`
  }
  return undefined
}

/** Innermost first, without the root. */
function foldersAbove(file: string): string[] {
  return foldersUpFrom(parentOf(file)).filter(Boolean)
}

/** Git may have checked it out with other line ends. */
function isAsWritten(workflow: Buffer): boolean {
  return workflow.toString().replaceAll('\r\n', '\n') === WORKFLOW
}
