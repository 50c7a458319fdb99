import { isContradicted } from '../../../model/claim.js'
import { unique } from '../../../support/collections.js'
import { stepFor } from '../awards.js'
import { introduces } from '../grounding/names.js'
import type { Criterion, Weighed } from '../types.js'

export const commands: Criterion = {
  name: 'commands',
  max: 20,
  assess({ statements, claims, refuted }) {
    const { real, explained } = commandsOf(statements)
    // Each false command cancels a true one, so guessing does not pay.
    const wrong =
      claims.filter(claim => claim.type === 'SCRIPT' && isContradicted(claim)).length +
      refuted.filter(({ hasCommand }) => hasCommand).length
    const [standing, standingExplained] = [real.slice(wrong), explained.slice(wrong)]
    return {
      awards: [
        ...stepFor(standing, 1, 'a command that this repository can run'),
        ...stepFor(standingExplained, 1, 'a command with its purpose'),
        ...stepFor(standing, 3, 'three different commands'),
        ...stepFor(standingExplained, 4, 'four commands with their purpose'),
      ],
      advice:
        real.length === 0 ? 'no command that verifies' : explained.length < real.length ? 'commands lack their purpose' : 'few commands',
    }
  },
}

/** One statement for each different command. */
function commandsOf(statements: Weighed[]): { real: Weighed[]; explained: Weighed[] } {
  const real = new Map<string, Weighed>()
  const explained = new Map<string, Weighed>()
  for (const [at, statement] of statements.entries()) {
    for (const { name } of statement.isRejected || statement.claims.some(isContradicted) ? [] : statement.invocations) {
      if (!real.has(name)) real.set(name, statement)
      if (!explained.has(name) && hasPurpose(statement, statements[at - 1])) explained.set(name, statement)
    }
  }
  return { real: [...real.values()], explained: unique(explained.values()) }
}

function hasPurpose(statement: Weighed, previous: Weighed | undefined): boolean {
  if (statement.grounding === 'ungrounded') return false
  return statement.grounding === 'anchored' || (previous?.grounding === 'anchored' && introduces(previous, statement))
}
