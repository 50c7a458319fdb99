import { type CheckedClaim, isContradicted } from '../../../model/claim.js'
import type { Rule } from '../types.js'

export const goneAnchor: Rule = claimRule('H', claim => claim.modality !== 'requires-absent', 'says')
export const forbiddenPresent: Rule = claimRule('H2', claim => claim.modality === 'requires-absent', 'forbids')

function claimRule(id: string, concerns: (claim: CheckedClaim) => boolean, verb: string): Rule {
  return {
    id,
    group: 'CodeDir',
    severity: 'FAIL',
    alsoFor: ['rule'],
    appliesTo: audited => audited.isCodeDirectory,
    check: ({ claims }) =>
      claims
        .filter(claim => isContradicted(claim) && concerns(claim))
        .map(claim => ({
          line: claim.line,
          span: claim,
          claim: claim.id,
          reason: `${verb} \`${claim.anchor}\`, but ${claim.evidence[0]?.text}`,
          evidence: claim.evidence.slice(1),
        })),
  }
}
