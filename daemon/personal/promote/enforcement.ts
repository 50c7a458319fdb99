import { parseDocument } from '../../markdown/document.js'
import { termsOf } from '../../markdown/terms.js'
import { commandsNamedIn, isProgram } from './commands.js'
import { fullText } from './content.js'
import type { GuardRule } from './guard-script.js'
import { passagesOf } from './passages.js'
import type { Memory } from './types.js'

const WORDS_OF_A_RULE = termsOf(`
  only ever yourself directly automatically manually circumstances reason person human people maintainer operator agent session
  ask approve confirm permission consent told tell say request explicit explicitly ahead until nor force
`)
const REASON = /\b(?:because|since)\b.*/i
const WHY = /^\W*Why\W*:/i
const DEMANDS = /\b(?:never|always|must|should|do not|don't|only|also|instead|use|run|ask|prefer|avoid)\b/i
const EXCEPTION =
  /\b(?:except|(?<!\b(?:no|without) )exceptions?|other than|apart from|but only|unless(?! [^,;.]{0,40}\b(?:ask|approv|confirm|permission|consent|told|tell|say|request)))\b/i

/** A hook cannot tell an exception from the command line, and would block what the memory allows. */
export function makesException({ summary, rules }: Memory): boolean {
  return [summary, ...rules].some(sentence => EXCEPTION.test(sentence))
}

/**
 * Whether the memory says nothing but what these hooks enforce, and why. An agent sees a hook's text only when the hook
 * stops it, so anything else must be written where it is always read.
 */
export function isFullyEnforced(memory: Memory, rules: GuardRule[]): boolean {
  const commands = rules.flatMap(({ command, unlessAfter }) => (unlessAfter ? [command, unlessAfter] : [command]))
  // In "`git commit` or `push`", the second is no program.
  if (!commands.every(([program = '']) => isProgram(program))) return false
  const guarded = new Set(commands.map(words => words.join(' ')))
  const known = termsOf([...guarded].map(line => `${line} \`${line}\``).join(' '))
  const isRestatement = (text: string): boolean =>
    [...termsOf(text.replace(REASON, ''))].every(term => known.has(term) || WORDS_OF_A_RULE.has(term))
  return passagesOf(parseDocument(fullText(memory))).every(({ text, isSentence, block }) => {
    if (!isSentence || !commandsNamedIn(text).every(words => guarded.has(words.join(' ')))) return false
    return isRestatement(text) ? !DEMANDS.test(REASON.exec(text)?.[0] ?? '') : WHY.test(block.text) && !DEMANDS.test(text)
  })
}
