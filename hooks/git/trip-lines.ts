import type { BrokenClaim } from '../../daemon/api/late-warnings.js'
import type { Lapse } from '../../daemon/reader/statements/lapses.js'
import { gather } from '../../daemon/support/collections.js'
import { alsoAt } from '../../daemon/support/places.js'
import { supportsUnicode, visible } from '../../daemon/support/visible.js'

const MAX_LINES = 3
const SHOWN_OF_STATEMENT = 50

/** What is proven false comes first; a reading that has lapsed is only in doubt. */
export function tripLines(broken: BrokenClaim[], lapses: Lapse[] = []): string[] {
  const prefix = supportsUnicode() ? '⚡ memd:' : '! memd:'
  const findings = gather(broken, claim => claim.group).map(claims => {
    const [{ file, line, anchor, because }] = claims
    return `${file}:${line} says \`${anchor}\`, but ${because}${alsoAt(claims)}. Run \`memd approve\`.`
  })
  const doubts = gather(lapses, lapse => lapse.restedOn).map(alike => {
    const [{ file, line, text, restedOn }] = alike
    return `${file}:${line} "${opening(text)}" rested on ${restedOn}${alsoAt(alike)}. Run \`memd review\`.`
  })
  const lines = [...findings, ...doubts].slice(0, MAX_LINES)
  const suppressed = findings.length + doubts.length - lines.length
  if (suppressed > 0) lines.push(`${suppressed} more suppressed. Run \`memd ${findings.length > MAX_LINES ? 'verify' : 'review'}\`.`)
  return lines.map(line => `${prefix} ${visible(line)}`)
}

function opening(text: string): string {
  const characters = Array.from(text)
  if (characters.length <= SHOWN_OF_STATEMENT) return text
  return (
    characters
      .slice(0, SHOWN_OF_STATEMENT)
      .join('')
      .replace(/\s+\S{0,20}$/, '') + (supportsUnicode() ? '…' : '...')
  )
}
