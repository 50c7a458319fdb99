import type { FalseLine, PersonalKind } from '../../daemon/api/false-lines.js'
import { unique } from '../../daemon/support/collections.js'
import { clip, oneLine, plural } from '../../daemon/support/text.js'
import { visible } from '../../daemon/support/visible.js'

/* All of it is worded as fact: context that sounds like an order can set off the agent's defences against injection. */

/** Claude Code hands the model only a preview of context that is longer than 10,000 characters. */
const MAX_LIST_LENGTH = 9000
const MAX_LISTED = 20
const MAX_CANDIDATES = 3
const WAY_OUT = '`memd approve` shows the user the proof and the fix for each.'
const PERSONAL_WAYS_OUT: Record<PersonalKind, string> = {
  instructions: "memd queues no fix for the user's own instruction files; the user edits those.",
  'auto-memory': '`memd promote` queues the fixes for MEMORY.md.',
}

export function startNotice(lines: FalseLine[]): string {
  return listNotice('the loaded memory files', lines)
}

export function loadNotice(lines: FalseLine[]): string {
  return listNotice('the memory files that apply to what was just opened', lines)
}

function listNotice(checked: string, lines: FalseLine[]): string {
  const listed: string[] = []
  for (const item of lines.slice(0, MAX_LISTED).map(itemOf)) if ([...listed, item].join('\n').length <= MAX_LIST_LENGTH) listed.push(item)
  const rest = lines.length > listed.length ? [`${lines.length - listed.length} more are listed by \`memd verify\`.`] : []
  const waysOut = unique(lines.map(({ personal }) => (personal ? PERSONAL_WAYS_OUT[personal] : WAY_OUT)))
  return [
    `memd checked ${checked} against the repository and found ${plural(lines.length, 'false statement')}:`,
    ...listed,
    ...rest,
    ...waysOut,
  ].join('\n')
}

export function editNotice(lines: FalseLine[], suppressed: number): string {
  const told =
    lines.length > 0
      ? [
          "memd: since the last check in this conversation, the repository's memory files and its code have come to disagree:",
          ...lines.map(itemOf),
        ]
      : []
  const rest =
    suppressed > 0
      ? [`memd: ${suppressed} more suppressed, as any later ones will be in this conversation. \`memd verify\` lists them all.`]
      : []
  return [...told, ...rest].join('\n')
}

function itemOf({ file, line, anchor, because, replacements, isViolatedRule, isSuspect }: FalseLine): string {
  const place = `- ${inert(file, 200)}:${line}`
  if (isViolatedRule) return `${place} rules out ${code(anchor)}, but ${inert(because, 400)}.`
  if (isSuspect) return `${place} now says ${code(anchor)}, which is probably wrong, though not proven so: ${inert(because, 400)}.`
  const options = replacements.slice(0, MAX_CANDIDATES).map(code)
  const instead =
    options.length === 0 ? '' : replacements.length === 1 ? ` It is now ${options[0]}.` : ` It may now be ${options.join(' or ')}.`
  return `${place} says ${code(anchor)}, but ${inert(because, 400)}.${instead}`
}

function code(text: string): string {
  return `\`${inert(text, 200).replaceAll('`', "'")}\``
}

/** Text from a repository stays on its line, and cannot close the tag that the agent puts around a hook's context. */
function inert(text: string, length: number): string {
  return clip(visible(oneLine(text)).replaceAll('</', '<\\/'), length)
}
