import { withCredentialsMasked } from '../../daemon/support/credentials.js'
import { clip } from '../../daemon/support/text.js'
import { visible } from '../../daemon/support/visible.js'

const LONGEST_LINE = 1000

/** Text that may come from a file or commit, as one line that cannot steer an editor in a terminal. */
export function plainLine(text: string): string {
  return visible(clip(withCredentialsMasked(text).replace(/\s*[\r\n]\s*/g, ' '), LONGEST_LINE))
}
