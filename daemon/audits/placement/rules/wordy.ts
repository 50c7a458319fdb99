import type { Span } from '../../../model/document.js'
import { sum } from '../../../support/collections.js'
import { isProse, type Statement } from '../../prose/statements.js'
import { offer, replacing } from '../fixes.js'
import { bySection, spanOver, titleOf } from '../sections.js'
import { overlaps } from '../../../support/edits.js'
import type { Rule } from '../types.js'

/** Only swaps that keep the meaning wherever they stand. */
const SHORTER: [RegExp, string][] = [
  [/^(?:it is|it's) (?:\w+ )?(?:important|worth) (?:to (?:note|remember|understand|mention)|noting|mentioning) that,?\s+/gi, ''],
  [/^(?:it should be noted|it goes without saying|please (?:note|be aware|keep in mind)|keep in mind) that,?\s+/gi, ''],
  [/^(?:basically|essentially|needless to say|as a matter of fact|generally speaking|as you can see|at the end of the day),\s+/gi, ''],
  [/^please (?:make sure|be sure|remember) (?:to|that you)\s+/gi, ''],
  [/\bin order to\b/gi, 'to'],
  [/\bdue to the fact that\b/gi, 'because'],
  [/\bin the event that\b/gi, 'if'],
  [/\bat this point in time\b/gi, 'now'],
  [/\bhas the ability to\b/gi, 'can'],
  [/\bfor the purpose of\b/gi, 'for'],
]
const LEAST_TOKENS = 6

export const wordy: Rule = {
  id: 'L',
  group: 'Density',
  severity: 'JUDGMENT',
  alsoFor: ['rule', 'skill'],
  settledBy: 'density',
  yieldsTo: ['B', 'J', 'O'],
  check: audited =>
    bySection(audited.statements).flatMap(([section, own]) => {
      const edits = own.filter(isProse).flatMap(tightened)
      const tokensSaved = Math.round(sum(edits.map(({ start, end, text }) => end - start - text.length)) / 4)
      if (tokensSaved < LEAST_TOKENS) return []
      const { document } = audited.file
      const phrases = edits.slice(0, 2).map(({ start, end }) => `"${document.text.slice(start, end).replace(/\s+\w?$/, '')}"`)
      const fixes = offer(
        'tighten the wording',
        edits.map(edit => replacing(audited, edit, edit.text)),
      )
      return [
        {
          line: document.lineOf(spanOver(edits).start),
          span: spanOver(edits),
          reason: `${titleOf(section)} is wordy: ${phrases.join(', ')}`,
          tokensSaved,
          fixes,
        },
      ]
    }),
}

function tightened({ file, start, end, code }: Statement): (Span & { text: string })[] {
  const source = file.document.text.slice(start, end)
  const edits = SHORTER.flatMap(([pattern, shorter]) =>
    [...source.matchAll(pattern)].map(({ 0: phrase, index }) => {
      // A dropped opening hands its capital to the next word, unless that is a name such as `useState`.
      const capital = shorter === '' && /^[a-z]+\s/.test(source.slice(index + phrase.length)) ? source.charAt(index + phrase.length) : ''
      const text = shorter + capital
      const isCapital = /^[A-Z]/.test(phrase)
      return {
        start: start + index,
        end: start + index + phrase.length + capital.length,
        text: isCapital ? text.charAt(0).toUpperCase() + text.slice(1) : text,
      }
    }),
  ).sort((a, b) => a.start - b.start)
  return edits.filter((edit, at) => ![...code, ...edits.slice(0, at)].some(other => overlaps(edit, other)))
}
