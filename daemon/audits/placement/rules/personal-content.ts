import type { Rule } from '../types.js'

/** Personal or passing content in a shared file. No word list tells it from a rule, so only a reader finds it. */
export const personalContent: Rule = {
  id: 'G2',
  group: 'CCP',
  severity: 'JUDGMENT',
  appliesTo: () => false,
  check: () => [],
}
