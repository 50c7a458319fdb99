import { languageOf } from './languages.js'
import { unique } from '../support/collections.js'
import { remembering } from '../support/remembering.js'
import { clip, oneLine } from '../support/text.js'

const FUNCTION_WORDS = new Set(
  `a an the this that these those it its they them their there here we our us you your i my of in on at to for from by with into over under
   through via per as and or but nor not no is are was were be been being has have had do does did will would can could may might
   all any each every some other than then also only just more most such which what who how up out about both one s t`.split(/\s+/),
)

/** Words that the rubric reacts to. They never count as content, so piling them up says nothing. */
const SIGNAL_WORDS = new Set(
  `never always must should don avoid prefer because since otherwise so when whenever if unless before after while until instead
   important critical warning note gotcha constraint reason why rule pattern architecture module layer boundary boundaries flow
   command purpose expected diagram convention`.split(/\s+/),
)

/** In lower case. `camelCase` is split, and so are scripts that use no spaces, into pairs of characters. */
export const wordsOf = remembering((text): string[] => {
  // Unicode classes make a pattern several times as slow.
  if (!/[\u0080-\u1fff\u2070-\uffff]/.test(text))
    return (
      text
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .toLowerCase()
        .match(/[a-z\d]+/g) ?? []
    )
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}/gu, ' $& ')
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
})

/** The distinct stems that carry the meaning. */
export const contentOf = remembering((text): string[] =>
  unique(
    wordsOf(text)
      .filter(word => /\p{L}./u.test(word) && !FUNCTION_WORDS.has(word) && !isSignal(word))
      .map(stemOf),
  ),
)

/** Tells a sentence from a heap of keywords: few signal words, no word on a loop, and some grammar once it is long. */
export const readsAsProse = remembering((text): boolean => {
  const words = wordsOf(text)
  const signals = words.filter(isSignal).length
  const hasSignalRun = words.some((_, at) => at >= 2 && words.slice(at - 2, at + 1).every(isSignal))
  return (
    !hasSignalRun &&
    signals <= Math.max(2, words.length / 4) &&
    unique(words).length > words.length / 2 &&
    (words.length < 10 || mayHaveGrammar(text))
  )
})

/** A list of keywords has no articles, prepositions or pronouns. Only English ones count. */
export function hasGrammar(text: string): boolean {
  return wordsOf(text).some(word => FUNCTION_WORDS.has(word))
}

/** In any language. The grammar of most is not known, so their letters count. */
export function mayHaveGrammar(text: string): boolean {
  return hasGrammar(text) || wordsOf(text).some(word => /[^\da-z]/.test(word)) || languageOf(text) !== undefined
}

/** It ends in a colon, and so speaks of what follows. */
export function isLeadIn(text: string): boolean {
  return /:\W{0,4}$/.test(text)
}

/** The start of a text, on one line. */
export function excerpt(text: string, length = 60): string {
  return clip(oneLine(text), length)
}

function isSignal(word: string): boolean {
  return SIGNAL_WORDS.has(word) || (word.endsWith('s') && SIGNAL_WORDS.has(word.slice(0, -1)))
}

function stemOf(word: string): string {
  return word.length > 4 ? word.replace(/(?:ies|ing|ed|es|s|e|y)$/, '') : word.replace(/(?<=...)[se]$/, '')
}
