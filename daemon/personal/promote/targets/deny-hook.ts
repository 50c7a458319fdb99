import { groupBy } from '../../../support/collections.js'
import { commandAt, commandsNamedIn, type NamedCommand } from '../commands.js'
import { fullText } from '../content.js'
import { makesException } from '../enforcement.js'
import { placeGuards } from '../guard-hook.js'
import type { GuardRule } from '../guard-script.js'
import type { Candidate, Fit, Target } from '../types.js'

const PERSON = String.raw`(?:a |the )?(?:person|human|people|humans|user|maintainers?|operator|I|[A-Z]\w+)`
const FORBIDS = [
  /(?<!\b(?:I|we|they|it|that|which) )\b(?:never|do not|don't|must not|should not)\** (?:ever )?(?:(?<run>run|execute|invoke) |use |call |do )?/gi,
  new RegExp(String.raw`\b[Oo]nly ${PERSON} (?:may |can |should |ever )?(?:(?<run>runs?) |does |do )?`, 'g'),
]
const FORBIDS_PASSIVELY = new RegExp(
  String.raw`^ (?:is|may|must|should) (?:only (?:ever )?(?:be )?run by|(?:be )?run only by|(?:be )?run by ${PERSON} only|never be run)`,
  'i',
)
const NEEDS_CONSENT =
  /^[^;]{0,90}?\b(?:without|unless|until|before) [^,;]{0,30}?\b(?:ask|approv|confirm|permission|consent|told|tell|say|request|go-ahead)/i
// Anything else after the command is a condition that a hook could not tell from the command line.
const HOLDS_ALWAYS =
  /^(?:\s*(?:yourself|directly|here|ever|again|automatically|manually|by hand|on your own|under any circumstances?|for any reason|commands?|(?:in|on|for|from) (?:this|any|an?|the) (?:repo\w*|project|codebase|agent|session)\b))*\**\s*(?:$|[.,;:!(—–]|- |because\b|since\b|as\b)/i
// "On Fridays, never ...", "never ... (while a release runs)".
const CONDITION =
  /(?:^\W*|[,(—–] *)(?:if|when|whenever|while|during|on|in|inside|against)\b(?! (?:this|any|every|all|an?|the) (?:repo\w*|projects?|codebase|agent|session)\b| (?:short|general|doubt)\b)/i
// "The release script `./ship.sh`", "the migrations (`make migrate`)".
const DESCRIPTION =
  /^(?:(?!(?:in|on|with|without|against|before|after|unless|when|from|for|via|through|outside|except|other|but|instead|than)\b)[a-z-]+ ){1,4}(?<bracket>\()?(?=`)/i
const NEXT_IN_LIST = /^(?:(?<last>,? (?:or|nor|and) )|, | ?\/ ?(?=`))/

type Ban = Pick<GuardRule, 'command' | 'decision'>

/** "Never run X" is better enforced than remembered. */
export const denyHook: Target = {
  id: 'deny-hook',
  fit: candidate => (candidate.memory.type === 'feedback' ? denying(candidate) : undefined),
  chosen: denying,
}

function denying(candidate: Candidate): Fit | undefined {
  const { memory } = candidate
  if (makesException(memory)) return undefined
  // A ban further down is a detail of a memory that is about something else.
  const opening = [...memory.rules.slice(0, 2), memory.summary].flatMap(bansIn)
  if (opening.length === 0) return undefined
  const bans = [...groupBy([...opening, ...memory.rules.flatMap(bansIn)], ban => ban.command.join(' ')).values()].flatMap(
    ([first]) => first ?? [],
  )
  const recommended = memory.rules.filter(rule => !/\b(?:never|not|don't|only|avoid)\b/i.test(rule)).flatMap(commandsNamedIn)
  const blocksAdvice = ({ command }: Ban): boolean =>
    recommended.some(words => words.length > command.length && command.every(word => words.includes(word)))
  if (bans.some(blocksAdvice)) return undefined
  const forbidden = bans.map(({ command, decision }) => `\`${command.join(' ')}\`${decision === 'ask' ? ' without your consent' : ''}`)
  const rules = bans.map(ban => ({ ...ban, reason: fullText(memory) }))
  return { why: `it forbids ${forbidden.join(' and ')}, which a hook can enforce`, place: () => placeGuards(candidate, rules) }
}

function bansIn(sentence: string): Ban[] {
  if (CONDITION.test(sentence.replace(/`[^`]*`/g, 'code').replace(/(?:;|\bbecause\b).*/, ''))) return []
  const active = FORBIDS.flatMap(pattern => [...sentence.matchAll(pattern)]).flatMap(match =>
    forbiddenAt(sentence.slice(match.index + match[0].length), match.groups?.run !== undefined),
  )
  const subject = commandAt(sentence, true)
  const passive: NamedCommand[] = subject && FORBIDS_PASSIVELY.test(subject.rest) ? [{ ...subject, rest: '' }] : []
  return [...active, ...passive].flatMap(({ words, rest }) => {
    const decision = NEEDS_CONSENT.test(rest) ? 'ask' : HOLDS_ALWAYS.test(rest) ? 'deny' : undefined
    return decision ? [{ command: words, decision }] : []
  })
}

/** The command or list of commands with which `text` starts. What follows a list holds for each of them. */
function forbiddenAt(text: string, isRun: boolean): NamedCommand[] {
  const first = commandAt(text, isRun) ?? (isRun ? describedAt(text) : undefined)
  const separator = first && NEXT_IN_LIST.exec(first.rest)
  const next = separator ? first.rest.slice(separator[0].length) : ''
  const listed = separator ? forbiddenAt(next, isRun) : []
  // In "never run npm, pnpm is faster" the comma starts no list, and nor does the "and" of "and make sure".
  const isList =
    next.startsWith('`') || (listed[0]?.words[0] === first?.words[0] && (separator?.groups?.last !== undefined || listed.length > 1))
  const others = isList ? listed : []
  return first ? [{ ...first, rest: others[0]?.rest ?? first.rest }, ...others] : []
}

function describedAt(text: string): NamedCommand | undefined {
  const description = DESCRIPTION.exec(text)
  const command = description ? commandAt(text.slice(description[0].length), false) : undefined
  return command && description?.groups?.bracket ? { ...command, rest: command.rest.replace(/^\)/, '') } : command
}
