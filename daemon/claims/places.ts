import { wordsOf } from '../markdown/words.js'
import { cached } from '../support/collections.js'
import { Recent } from '../support/recent.js'
import { phrasePattern } from '../support/text.js'

/** A wrapped sentence reaches this far beyond the line that has the name. */
const LINES_AROUND = 4
const MOST_CACHED_TEXT = 4 << 20

const known = new Recent<string, Places>(MOST_CACHED_TEXT)

/** The lines of one version of a file that have a name. */
export class Places {
  readonly lines: string[] = []
  readonly #around: Set<string>[] = []
  readonly #byWord = new Map<string, Set<string>[]>()

  private constructor(name: string, text: string) {
    const pattern = phrasePattern(name)
    const lines = text.split(/\r\n|\r|\n/)
    for (const [at, line] of lines.entries()) {
      if (!line.includes(name) || !pattern.test(line)) continue
      const around = new Set(lines.slice(Math.max(0, at - LINES_AROUND), at + LINES_AROUND + 1).flatMap(near => wordsOf(near)))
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
