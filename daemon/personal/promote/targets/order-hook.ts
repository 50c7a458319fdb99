import { commandAt, commandsNamedIn } from '../commands.js'
import { fullText } from '../content.js'
import { makesException } from '../enforcement.js'
import { placeGuards } from '../guard-hook.js'
import type { Candidate, Fit, Target } from '../types.js'

const RUN_BEFORE = /^(?:always )?run (?<first>.+?) before (?:you |running |every |each )?(?<then>.+)/i
const BEFORE_RUN = /^before (?:you |running |every |each )?(?<then>[^,]+), (?:always )?run (?<first>.+)/i
const NOTHING_MORE = /^\s*(?:first)?\s*(?:$|[.,;:!(—–]|because\b)/

/** A workflow that is just one command before another becomes a hook that holds the second back. */
export const orderHook: Target = {
  id: 'order-hook',
  fit: candidate => (candidate.memory.type === 'feedback' ? ordering(candidate) : undefined),
  chosen: ordering,
}

function ordering(candidate: Candidate): Fit | undefined {
  const { memory } = candidate
  const rule = memory.rules[0] ?? memory.summary
  const parts = (RUN_BEFORE.exec(rule) ?? BEFORE_RUN.exec(rule))?.groups
  if (!parts?.first || !parts.then || makesException(memory)) return undefined
  const [first, then] = [commandAt(parts.first, true), commandAt(parts.then, false)]
  if (!first || !then || !NOTHING_MORE.test(first.rest) || !NOTHING_MORE.test(then.rest)) return undefined
  const [firstLine, thenLine] = [first.words.join(' '), then.words.join(' ')]
  if (commandsNamedIn(memory.rules.join('\n')).some(words => ![firstLine, thenLine].includes(words.join(' ')))) return undefined
  const reason = `${fullText(memory)}\n\nThis passes as one command line: ${firstLine} && ${thenLine}`
  return {
    why: `it puts \`${firstLine}\` before \`${thenLine}\`, which a hook can enforce`,
    place: () => placeGuards(candidate, [{ command: then.words, unlessAfter: first.words, decision: 'deny', reason }]),
  }
}
