import { STAND_IN } from './cues.js'

const SYNTAX =
  /<[^>]*>|\{\{|\$\{?[A-Z_]|\{[\w-]*\}|\.\.\.(?![\w/]*\])|…|%[sd]\b|(?<![a-zA-Z])(?:N{3,}|X{2,}|x{3,}|YYYY|X\.Y)(?![a-z])|\b([a-z]+)\d+[-–]\1\d+\b|\/\d\d?[-–]\d\d?$/

/** Whether the text stands for a name that the reader is to fill in. */
export function isPlaceholder(text: string): boolean {
  const words = text.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase()
  return SYNTAX.test(text) || STAND_IN.word.pattern.test(words) || STAND_IN.phrase.pattern.test(words)
}
