import { isContradicted } from '../../../model/claim.js'
import { holds } from '../../../markdown/inlines.js'
import type { Rule } from '../types.js'

export const brokenLinks: Rule = {
  id: 'links',
  row: 'F',
  group: 'Hygiene',
  severity: 'INFO',
  alsoFor: ['rule', 'skill'],
  check({ file, claims }) {
    const links = file.document.blocks.flatMap(block => block.inlines).filter(inline => inline.kind === 'link')
    return claims
      .filter(claim => isContradicted(claim) && (claim.place === 'import' || links.some(link => holds(link, claim.start))))
      .map(claim => ({ line: claim.line, span: claim, reason: `broken link to ${claim.anchor}` }))
  },
}
