import type { CommitTitle } from '../../repo/git/titles.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { clip } from '../../support/text.js'

const LONGEST_SUBJECT = 160

/** Masked before it is cut, since half a credential is not recognised. */
export function subjectOf({ subject }: CommitTitle): string {
  return clip(withCredentialsMasked(subject), LONGEST_SUBJECT)
}
