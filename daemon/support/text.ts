/** No larger memory file or manifest is read. */
export const MAX_FILE_BYTES = 2 << 20

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4)
}

/** The line end that new lines in this text should have. */
export function lineEndOf(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** At most `length` UTF-16 units, ending in `...` where it was cut, and never in half a character. */
export function clip(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${text
        .slice(0, length - 3)
        .replace(/[\ud800-\udbff]$/, '')
        .trimEnd()}...`
}

/** Finds the text where it is no part of a longer word. */
export function phrasePattern(text: string): RegExp {
  return new RegExp(`${/^\w/.test(text) ? '(?<!\\w)' : ''}${escapeRegExp(text)}${/\w$/.test(text) ? '(?!\\w)' : ''}`)
}

/** For one test of a long text: the pattern is compiled only if the phrase is there at all. */
export function hasPhrase(text: string, phrase: string): boolean {
  const first = text.indexOf(phrase)
  return first >= 0 && phrasePattern(phrase).test(text.slice(Math.max(0, first - 1)))
}
