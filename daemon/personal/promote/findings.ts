import type { Finding } from '../../model/finding.js'
import { shortId } from '../../support/hash.js'
import type { PersonalFile } from '../shared/files.js'

type Details = Pick<Finding, 'reason' | 'fingerprint' | 'fixes'> & Partial<Pick<Finding, 'line' | 'evidence' | 'judgment'>>

/** `subject` tells findings of one rule in one file apart. */
export function findingIn(file: PersonalFile, rule: string, subject: string, details: Details): Finding {
  const id = shortId('p', file.path, rule, subject)
  return { id, origin: 'promote', rule, file: file.path, line: 1, evidence: [], ...details }
}
