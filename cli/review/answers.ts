import { parseNumbers } from '../render/prompt.js'

export type Action = 'apply' | 'remove' | 'edit' | 'open' | 'word' | 'skip' | 'dismiss' | 'view' | 'all' | 'back' | 'help' | 'quit'

export type Answer =
  /** `only` are the numbers of the members that it is for. */
  | { action: Action; only?: number[] }
  | { action: 'choose'; choice: number }
  /** Numbers of the list of ten. */
  | { action: 'select'; numbers: number[] }

/** The numbers that an answer may hold. */
export interface Bounds {
  choices: number
  members: number
  list: [first: number, last: number]
}

const WORDS: Record<Action, string[]> = {
  apply: ['a', 'apply', 'y', 'yes'],
  remove: ['r', 'remove'],
  edit: ['e', 'edit'],
  open: ['o', 'open'],
  word: ['w', 'word'],
  skip: ['s', 'skip', 'n', 'no'],
  dismiss: ['d', 'dismiss'],
  view: ['v', 'view'],
  all: ['all'],
  back: ['b', 'back'],
  help: ['?', 'h', 'help'],
  quit: ['q', 'quit'],
}
const TAKE_NO_NUMBERS: Action[] = ['all', 'back', 'help', 'quit']

/** Undefined for text that is no answer. */
export function parseAnswer(typed: string, { choices, members, list }: Bounds): Answer | undefined {
  const text = typed.trim().toLowerCase()
  if (choices > 0 && /^\d+$/.test(text))
    return Number(text) >= 1 && Number(text) <= choices ? { action: 'choose', choice: Number(text) } : undefined
  if (/^(?:(?:select|apply)\s+)?\d/.test(text)) {
    const numbers = parseNumbers(text, ...list)
    return numbers && { action: 'select', numbers }
  }
  const [, word = '', rest = ''] = /^([a-z]+|\?)\s*(.*)$/.exec(text) ?? []
  const action = (Object.keys(WORDS) as Action[]).find(one => WORDS[one].includes(word))
  if (!action || rest === '') return action && { action }
  const only = TAKE_NO_NUMBERS.includes(action) ? undefined : parseNumbers(rest.replaceAll('#', ''), 1, members)
  return only && { action, only }
}
