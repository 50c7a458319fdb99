import { wordsOf } from '../markdown/words.js'
import { cached, countLeading } from '../support/collections.js'
import { Recent, sharedCache } from '../support/recent.js'
import { indexOfPhrase, lineStartsOf } from '../support/text.js'

/** A wrapped sentence reaches this far beyond the line that has the name. */
const LINES_AROUND = 4
const MOST_CACHED_TEXT = 2 << 20

const known = sharedCache(new Recent<string, Places>(MOST_CACHED_TEXT))
const lineStarts = sharedCache(new Recent<string, number[]>(MOST_CACHED_TEXT))

/** The lines of one version of a file that have a name. */
export class Places {
  readonly lines: string[] = []
  readonly #around: Set<string>[] = []
  readonly #byWord = new Map<string, Set<string>[]>()

  private constructor(name: string, text: string) {
    const starts = lineStarts.obtain(text, () => lineStartsOf(text), text.length)
    const lineAt = (at: number): string => text.slice(starts[at], starts[at + 1])
    for (let found = name ? indexOfPhrase(text, name) : -1; found >= 0;) {
      const at = countLeading(starts, start => start <= found) - 1
      const line = lineAt(at)
      found = at + 1 < starts.length ? indexOfPhrase(text, name, starts[at + 1]) : -1
      if (!line.includes(name)) continue
      const first = Math.max(0, at - LINES_AROUND)
      const around = new Set(starts.slice(first, at + LINES_AROUND + 1).flatMap((_, offset) => wordsOf(lineAt(first + offset))))
      this.lines.push(line.trim())
      this.#around.push(around)
      for (const word of around) cached(this.#byWord, word, () => []).push(around)
    }
  }

  /** Every line with the name asks for the same places, so the last ones are kept. */
  static of(name: string, text = ''): Places {
    return known.obtain(`${text.length} ${name}`, () => new Places(name, text), text.length + 1, text)
  }

  /** Those of the words that the most similar place lacks. Undefined without a place. */
  fewestLacking(words: string[]): string[] | undefined {
    const [withRarest = []] = words.map(word => this.#byWord.get(word) ?? []).sort((a, b) => a.length - b.length)
    if (withRarest.some(around => words.every(word => around.has(word)))) return []
    return this.#around.map(around => words.filter(word => !around.has(word))).sort((a, b) => a.length - b.length)[0]
  }
}
