import type { Problem } from '../../model/problem.js'
import { groupBy } from '../../support/collections.js'
import { messageOf } from '../../support/errors.js'
import type { Workspace } from '../../verify/workspace.js'
import { namesProject } from '../shared/project.js'
import { verifyPersonal } from '../shared/verify.js'
import { isPreference, writtenTime } from './entries.js'
import type { Checked, Entry, LtmFile } from './types.js'

/** A global entry speaks of a repository only if it names it: what one repository lacks says nothing about advice for all of them. */
export function repositoryOf({ file, text }: Entry, known: Workspace[]): Workspace | undefined {
  return file.tier === 'project' ? file.workspace : known.find(({ location }) => namesProject(text, location))
}

export function isAboutCode(entry: Entry, known: Workspace[]): boolean {
  return !isPreference(entry) && repositoryOf(entry, known) !== undefined
}

/** Verifies each entry against the repository that it speaks of. */
export async function checkEntries(entries: Entry[], known: Workspace[], problems: Problem[]): Promise<Checked[]> {
  const checked: Checked[][] = []
  for (const [file, inFile] of groupBy(
    entries.filter(entry => !isPreference(entry)),
    entry => entry.file,
  )) {
    for (const [workspace, own] of groupBy(inFile, entry => repositoryOf(entry, known))) {
      try {
        if (workspace) checked.push(await check(file, own, workspace, problems))
      } catch (error) {
        problems.push({ file: file.path, message: `not checked against its repository: ${messageOf(error)}` })
      }
    }
  }
  return checked.flat()
}

async function check(file: LtmFile, entries: Entry[], workspace: Workspace, problems: Problem[]): Promise<Checked[]> {
  const checked = entries.map((entry): Checked => ({ entry, workspace, claims: [] }))
  const atLine = new Map<number, Checked>()
  for (const one of checked) for (let line = one.entry.line; line <= file.document.lineOf(one.entry.end); line++) atLine.set(line, one)
  const claims = await verifyPersonal(workspace, [file], { dateOf: (_file, line) => writtenTime(atLine.get(line)?.entry.date) }, problems)
  for (const claim of claims) atLine.get(claim.line)?.claims.push(claim)
  return checked
}
