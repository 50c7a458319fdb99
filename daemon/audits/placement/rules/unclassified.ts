import { isContradicted } from '../../../model/claim.js'
import { sideRoleOf } from '../site.js'
import type { Audited, Hit, Rule } from '../types.js'

/** Faults that no move or cut mends. */
export const unclassified: Rule = {
  id: 'K',
  group: 'Other',
  severity: 'JUDGMENT',
  alsoFor: ['rule', 'skill'],
  check: audited => [...mergeMarkers(audited), ...(sideRoleOf(audited.file) ? [] : conflicts(audited))],
}

function mergeMarkers({ file: { document } }: Audited): Hit[] {
  return [...document.text.matchAll(/^<{7} .*/gm)]
    .filter(({ index }) => !document.blocks.some(block => block.kind === 'fence' && block.start <= index && index < block.end))
    .map(({ 0: marker, index }) => ({
      line: document.lineOf(index),
      span: { start: index, end: index + marker.length },
      reason: 'an unresolved merge conflict',
    }))
}

function conflicts({ claims, site: { verification } }: Audited): Hit[] {
  return verification.conflicts.flatMap(conflict => {
    const own = claims.find(claim => conflict.claims.includes(claim.id))
    const other = own && verification.claims.find(claim => claim !== own && conflict.claims.includes(claim.id))
    // Where the repository takes a side, whatever it contradicts has its own finding and fix.
    if (!own || !other || conflict.supported || [own, other].some(isContradicted)) return []
    return [{ line: own.line, span: own, reason: `says \`${own.anchor}\`, but ${other.file}:${other.line} says \`${other.anchor}\`` }]
  })
}
