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

/** As `toLocaleString('en-US')`, whose first call takes longer than most commands. */
export function withCommas(count: number): string {
  return String(count).replace(/(?<!\..*)\B(?=(?:\d{3})+(?!\d))/g, ',')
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

/** As `phrasePattern` finds it, without the cost of compiling one. */
export function indexOfPhrase(text: string, phrase: string, from = 0): number {
  const [opensWord, closesWord] = [isWordAt(phrase, 0), isWordAt(phrase, phrase.length - 1)]
  let at = text.indexOf(phrase, from)
  while (at >= 0 && ((opensWord && isWordAt(text, at - 1)) || (closesWord && isWordAt(text, at + phrase.length))))
    at = text.indexOf(phrase, at + 1)
  return at
}

export function hasPhrase(text: string, phrase: string): boolean {
  return indexOfPhrase(text, phrase) >= 0
}

function isWordAt(text: string, offset: number): boolean {
  return /\w/.test(text.charAt(offset))
}

/** As `matchAll`, which copies the pattern at each call and so is slow on many short texts. The pattern must be global. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match; (match = pattern.exec(text));) {
    matches.push(match)
    if (match[0] === '') pattern.lastIndex += (text.codePointAt(pattern.lastIndex) ?? 0) > 0xffff ? 2 : 1
  }
  return matches
}

/** The offset of each line, whatever its line end. */
export function lineStartsOf(text: string): number[] {
  return [0, ...matchesIn(text, /\r\n|\r|\n/g).map(end => end.index + end[0].length)]
}

/** The lines that hold the part, without cutting all the text into lines. They keep a `\r` at their end. */
export function linesWith(text: string, part: string): string[] {
  const lines: string[] = []
  for (let at = text.indexOf(part); at >= 0;) {
    const end = text.indexOf('\n', at)
    lines.push(text.slice(text.lastIndexOf('\n', at) + 1, end < 0 ? undefined : end))
    at = end < 0 ? -1 : text.indexOf(part, end + 1)
  }
  return lines
}
