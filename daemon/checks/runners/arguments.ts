import type { ScriptCall, WrittenCall } from '../../claims/extract/script.js'
import type { Word } from '../../claims/types.js'

export interface Arguments {
  /** Up to a `--`. */
  positionals: Word[]
  /** The values of the options with one of these names; a switch has the value ''. */
  values(...names: string[]): Word[]
}

/** `valued` lists, between spaces, the options that take a value. Reading ends with the positional for which `isLast` holds. */
export function parseArguments(args: Word[], valued: string, isLast?: (positionals: Word[]) => boolean): Arguments {
  const takesValue = new Set(valued.split(' '))
  const positionals: Word[] = []
  const options: [string, Word][] = []
  for (let at = 0; at < args.length; at++) {
    const word = args[at] as Word
    if (word.value === '--') break
    const [, name, attached] = /^(-[^=]+)(?:=(.*))?$/s.exec(word.value) ?? []
    if (name === undefined) {
      positionals.push(word)
      if (isLast?.(positionals)) break
    } else if (attached !== undefined) options.push([name, { ...word, value: attached, start: word.start + name.length + 1 }])
    else options.push([name, (takesValue.has(name) ? args[++at] : undefined) ?? { ...word, value: '' }])
  }
  return { positionals, values: (...names) => options.filter(([name]) => names.includes(name)).map(([, word]) => word) }
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/))
}

export function callsOf(words: (Word | undefined)[], traits: Partial<ScriptCall> = {}): WrittenCall[] {
  return words.filter(word => word !== undefined).map(word => ({ word, traits }))
}

/** `-e lint,type` names two tasks, each with its own span. */
export function splitAtCommas(word: Word): Word[] {
  const start = word.start + Math.floor((word.end - word.start - word.value.length) / 2)
  return Array.from(word.value.matchAll(/[^,]+/g), ({ 0: value, index }) => ({
    ...word,
    value,
    start: start + index,
    end: start + index + value.length,
  }))
}

export function isNoAssignment(word: Word): boolean {
  return !word.value.includes('=')
}
