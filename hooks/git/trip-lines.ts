import type { BrokenClaim } from '../../daemon/api/late-warnings.js'
import { gather } from '../../daemon/support/collections.js'
import { alsoAt } from '../../daemon/support/places.js'
import { supportsUnicode, visible } from '../../daemon/support/visible.js'

const MAX_LINES = 3

export function tripLines(broken: BrokenClaim[]): string[] {
  const prefix = supportsUnicode() ? '⚡ memd:' : '! memd:'
  const findings = gather(broken, claim => claim.group)
  const lines = findings.slice(0, MAX_LINES).map(claims => {
    const [{ file, line, anchor, because }] = claims
    return `${file}:${line} says \`${anchor}\`, but ${because}${alsoAt(claims)}. Run \`memd approve\`.`
  })
  if (findings.length > MAX_LINES) lines.push(`${findings.length - MAX_LINES} more suppressed. Run \`memd verify\`.`)
  return lines.map(line => `${prefix} ${visible(line)}`)
}
