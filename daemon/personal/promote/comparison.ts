import { cached } from '../../support/collections.js'
import type { Quote } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import { areOpposed, type Rule, ruleOf } from '../shared/opposition.js'
import { relationOf, wordingKey } from '../../markdown/similarity.js'
import { type Passage, passagesOf } from './passages.js'

/* What instruction files already say on a memory's subject. */

export type Instructions = Pick<MemoryFile, 'path' | 'document'>

const rules = new WeakMap<Passage, Rule>()

/** The first line that says the same as the sentence, in whatever words. */
export function lineSaying(sentence: string, files: Instructions[]): Quote | undefined {
  const [key, { whole }] = [wordingKey(sentence), ruleOf(sentence)]
  const isSame = (rule: Rule): boolean =>
    [rule.whole, ...rule.clauses.map(clause => clause.statement)].some(other => other.terms.size > 1 && relationOf(whole, other) === 'same')
  return linesWhere(files, (passage, rule) => passage.key === key || isSame(rule))[0]
}

export function linesOpposing(sentences: string[], files: Instructions[]): Quote[] {
  const own = sentences.map(ruleOf)
  const keys = new Set(sentences.map(wordingKey))
  // A memory may give a rule and its exception. A file that has both agrees with it.
  return linesWhere(files, (passage, rule) => !keys.has(passage.key) && own.some(one => areOpposed(one, rule)))
}

export function distinctLines(quotes: Quote[]): Quote[] {
  return quotes.filter((quote, at) => quotes.findIndex(other => placeOf(other) === placeOf(quote)) === at)
}

export function placeOf({ file, line }: Quote): string {
  return `${file}:${line}`
}

function linesWhere(files: Instructions[], fits: (passage: Passage, rule: Rule) => boolean): Quote[] {
  const quotes = files.flatMap(({ path, document }) =>
    passagesOf(document)
      .filter(
        passage =>
          passage.isSentence &&
          fits(
            passage,
            cached(rules, passage, () => ruleOf(passage.text)),
          ),
      )
      .map(({ start, text }) => ({ file: path, line: document.lineOf(start), text })),
  )
  return distinctLines(quotes)
}
