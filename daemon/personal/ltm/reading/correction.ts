import { isUnfitToWrite } from '../../../model/claim.js'
import type { Problem } from '../../../model/problem.js'
import { editFault } from '../../../reader/proposal/rewrite.js'
import { looseMemoryFile } from '../../../sources/memory-file.js'
import { credentialsIn } from '../../../support/credentials.js'
import { oneLine } from '../../../support/text.js'
import { objectionTo } from '../../../verify/findings.js'
import type { Workspace } from '../../../verify/workspace.js'
import { checkEntries } from '../check.js'
import { entriesOf } from '../entries.js'
import type { Entry } from '../types.js'

/** Readers often give the whole line. */
const LEAD = /^(?:[-*+] +)?(?:\(\d{4}-\d\d-\d\d\) +\[[^\]\n]+\] +)?/
const MASK = '****'
const MOST_ADDED = 1000

/** The text that a reader's rewrite stands for; undefined where it offers none that could be used. */
export function correctionIn(rewrite: string | null, entry: Entry): string | undefined {
  // The reader saw the credential masked, so its text would write the mask in its place.
  if (rewrite === null || credentialsIn(entry.text).length > 0) return undefined
  return rewrite.replace(/\r\n?/g, '\n').trim().replace(LEAD, '') || undefined
}

/** Why the entry may not be given this text. */
export async function correctionFault(entry: Entry, text: string, workspaces: Workspace[]): Promise<string | undefined> {
  if (text.length > entry.text.length + MOST_ADDED) return `its rewrite adds more than ${MOST_ADDED} characters`
  if (credentialsIn(text).length > 0) return 'its rewrite holds a credential'
  if (text.includes(MASK) && !entry.text.includes(MASK)) return 'its rewrite holds a masked value'
  if (oneLine(text) === oneLine(entry.text)) return 'its rewrite changes nothing'
  const fault = editFault(entry.text, text)
  if (fault !== undefined) return fault

  const lead = entry.source.slice(0, entry.source.length - entry.text.length)
  const { document } = looseMemoryFile(entry.file.path, `## ${entry.section}\n${lead}${text}\n`)
  const [corrected] = entriesOf({ ...entry.file, document }, [])
  if (corrected?.text !== text) return 'its rewrite would not be one entry; indent each line after the first'
  const problems: Problem[] = []
  const [checked] = await checkEntries([corrected], workspaces, problems)
  if (!checked && problems[0]) return `its rewrite was ${problems[0].message}`
  const broken = checked?.claims.find(isUnfitToWrite)
  return broken && `its rewrite says \`${broken.anchor}\`, but ${objectionTo(broken)}`
}
