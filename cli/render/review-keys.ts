import { countChoices, defaultOffer, type Member, needsWording } from '../review/members.js'
import { style } from './terminal.js'
import { wrap, wrapParts } from './wrap.js'

const HELP: [answer: string, meaning: string][] = [
  ['a', 'apply each fix that is marked with an arrow'],
  ['2', 'take that numbered choice, on every line beneath it'],
  ['r', 'remove the text: the line, or of a longer one the sentence'],
  ['e', 'edit each line here'],
  ['o', 'open each file in $EDITOR'],
  ['w', 'ask your agent for new wording'],
  ['s', 'skip: leave it queued'],
  ['d', 'dismiss, until the line or the evidence changes'],
  ['v', 'view all evidence, ids and diffs'],
  ['r #2,4-6', 'any of the letters above, for these findings only'],
  ['select 1,3', 'apply these from the list of ten, and skip its others'],
  ['all', 'apply this, and every proven fix after it'],
  ['b', 'take back the last answer'],
  ['q', 'stop, and carry out the answers so far; Ctrl-C drops them'],
]

export function renderHelp(): string[] {
  return HELP.flatMap(([answer, meaning]) => wrap(meaning, `  ${answer.padEnd(12)}`))
}

/** How far each key reaches, where that is not all of the findings, and the answers that the question has no room for. */
export function renderKeys(open: Member[]): string[] {
  const reach = (text: string, count: number): string[] => (count > 0 && count < open.length ? [`${text} ${count} of ${open.length}`] : [])
  return wrapParts([
    ...reach('a fixes', open.filter(defaultOffer).length),
    ...reach('r removes', open.filter(member => member.removal).length),
    ...(open.some(needsWording) ? ['w asks your agent'] : []),
    ...(open.length > 1 ? [`s #${open[0]?.number} skips just that`] : []),
    '? explains',
  ]).map(style.dim)
}

export function questionFor(open: Member[]): string {
  const [canApply, choices] = [open.some(defaultOffer), countChoices(open)]
  const offers = [
    ...(canApply ? ['[a]pply'] : []),
    ...(choices > 0 ? [`[1-${choices}]`] : []),
    ...(open.some(member => member.removal) ? ['[r]emove'] : []),
    '[s]kip',
    '[e]dit',
    '[o]pen',
    '[d]ismiss',
    ...(canApply ? ['[all]'] : []),
    '[q]uit',
  ]
  return `${offers.join(', ')}?`
}
