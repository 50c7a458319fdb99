import { commandAt, commandsNamedIn, type NamedCommand } from '../commands.js'
import { fullText } from '../content.js'
import { placeGuard } from '../guard-hook.js'
import type { GuardRule } from '../guard-script.js'
import type { Target } from '../types.js'

const PERSON = String.raw`(?:a |the )?(?:person|human|people|humans|user|maintainers?|operator|I|[A-Z]\w+)`
const FORBIDS = [
  /(?<!\b(?:I|we|they|it|that|which) )\b(?:never|do not|don't|must not|should not)\** (?:ever )?(?:(?<run>run|execute|invoke) |use |call |do )?/gi,
  new RegExp(String.raw`\b[Oo]nly ${PERSON} (?:may |can |should |ever )?(?:(?<run>runs?) |does |do )?`, 'g'),
]
const FORBIDS_PASSIVELY = new RegExp(String.raw`^ (?:is|may|must|should) (?:only (?:ever )?(?:be )?run by|(?:be )?run only by|(?:be )?run by ${PERSON} only|never be run)`, 'i')
const NEEDS_CONSENT = /^[^;]{0,90}?\b(?:without|unless|until|before) [^,;]{0,30}?\b(?:ask|approv|confirm|permission|consent|told|tell|say|request|go-ahead)/i
// Anything else after the command is a condition that a hook could not tell from the command line.
const HOLDS_ALWAYS =
  /^(?:\s*(?:yourself|directly|here|ever|again|automatically|manually|by hand|on your own|commands?|(?:in|on|for|from) (?:this|any|an?|the) (?:repo\w*|project|codebase|agent|session)\b))*\**\s*(?:$|[.,;:!(—–]|- |because\b|since\b|as\b)/i

/** "Never run X" is better enforced than remembered. */
export const denyHook: Target = {
  id: 'deny-hook',
  fit(candidate) {
    const { memory } = candidate
    if (memory.type !== 'feedback') return undefined
    // A ban further down is a detail of a memory that is about something else.
    const sentences = [...memory.rules.slice(0, 2), memory.summary]
    const ban = sentences.flatMap(bansIn)[0]
    if (!ban) return undefined
    const recommended = memory.rules.filter(rule => !/\b(?:never|not|don't|only|avoid)\b/i.test(rule)).flatMap(commandsNamedIn)
    if (recommended.some(words => words.length > ban.command.length && ban.command.every(word => words.includes(word)))) return undefined
    const why = `it forbids \`${ban.command.join(' ')}\`${ban.decision === 'ask' ? ' without your consent' : ''}, which a hook can enforce`
    return { why, place: () => placeGuard(candidate, { ...ban, reason: fullText(memory) }) }
  },
}

function bansIn(sentence: string): Pick<GuardRule, 'command' | 'decision'>[] {
  const active = FORBIDS.flatMap(pattern => [...sentence.matchAll(pattern)]).flatMap(
    match => commandAt(sentence.slice(match.index + match[0].length), match.groups?.run !== undefined) ?? [],
  )
  const subject = commandAt(sentence, true)
  const passive: NamedCommand[] = subject && FORBIDS_PASSIVELY.test(subject.rest) ? [{ ...subject, rest: '' }] : []
  return [...active, ...passive].flatMap(({ words, rest }) => {
    const decision = NEEDS_CONSENT.test(rest) ? 'ask' : HOLDS_ALWAYS.test(rest) ? 'deny' : undefined
    return decision ? [{ command: words, decision }] : []
  })
}
