import { DATES_A_FEATURE, SETTING } from '../../markdown/cues.js'
import { holds } from '../../markdown/inlines.js'
import { hasFileExtension, mayBePath } from '../../markdown/path-text.js'
import type { Draft, ParsedFile, Sentence } from '../../markdown/types.js'
import { contentOf } from '../../markdown/words.js'
import type { Block, Span } from '../../model/document.js'
import { unique } from '../../support/collections.js'
import { matchesIn } from '../../support/text.js'
import { draftAt } from '../surroundings.js'
import { isDistinctive } from '../symbol/find.js'

/** A literal in prose, with all that may say whose value it is. */
export interface ValueDetail {
  /** Identifiers beside it, or above its column. */
  names: string[]
  /** Names in a row before it, each of which may be said to have it: "`main` and `bin` point at". */
  sharing: string[]
  /** The stems of the words beside it, which the keys of a setting may share. */
  words: string[]
  /** The files that its sentence or row names. */
  paths: string[]
  /** The whole word that has the literal, as in `30s` or `v1.2`. Unless that is rare enough alone, also the word before it. It dates the line. */
  phrase: string
  isPort?: true
}

const NUMBER = String.raw`(?<![\w.,/#$-]|\d:)\d+(?:(?:[_,]\d{3})+|(?:\.\d+)*)(?![\d/]|[.,:-]\d|\.x|[a-z]{3})|(?<=\bv)\d+(?:\.\d+)+(?![\w-]|\.\d)`
const WORD = String.raw`\b(?:[Tt]rue|[Ff]alse)\b|(?<=(?:[=:(]|\b[a-z]+) ?\x60?["'])[\w./:@-]+(?=["'])|(?<=(?:[=:(]|\b(?:is|to|at)) ?\x60)(?![\w/-]+@\d)[\w./:@-]+(?=\x60)`
const LITERAL = new RegExp([NUMBER, WORD, SETTING.switchedOn.pattern.source].join('|'), 'g')
const IDENTIFIER = /[A-Za-z_]\w{2,}(?:-\w+)*/g
/** How far from a literal a word still speaks of it. */
const REACH = 45
const MAX_PER_SENTENCE = 40

export function extractValues(parsed: ParsedFile): Draft<ValueDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const { block, text, inlines } = sentence
    const isCell = block.header !== undefined && /^[`"'*]*[\w./:@-]+(?: \w+){0,2}[`"'*]*$/.test(text)
    const matches = isCell && !/^\W*v?\d/.test(text) ? text.matchAll(/[\w./:@-][\w./:@ -]*/g) : text.matchAll(LITERAL)
    return Array.from(matches)
      .slice(0, MAX_PER_SENTENCE)
      .flatMap(({ 0: literal, index }) => {
        const span = { start: sentence.start + index, end: sentence.start + index + literal.length }
        if (inlines.some(({ kind, start, end, label }) => kind === 'link' && holds({ start: label?.end ?? start, end }, span.start)))
          return []
        const detail = detailOf(span, sentence, isCell)
        const isTold = detail.names.length > 0 || detail.words.length > 0 || detail.isPort
        return isTold ? { ...draftAt(parsed, span, block, sentence, detail), incidental: true } : []
      })
  })
}

function detailOf(span: Span, sentence: Sentence, isCell: boolean): ValueDetail {
  const { block } = sentence
  const [from, to] = [span.start - sentence.start, span.end - sentence.start]
  const literal = sentence.text.slice(from, to)
  const before = sentence.text.slice(Math.max(0, from - REACH * 2), from)
  const after = sentence.text.slice(to, to + REACH / 2)
  const labels = isCell ? labelsOf(span, block) : []
  const names = [
    ...namesIn(before).slice(-1),
    /^\w{0,2}\W{0,3}(?: [a-z]+){0,2} \(`/.test(after) ? namesIn(sentence.text.slice(to, to + REACH * 2))[0] : undefined,
    ...labels.map(label => namesIn(label)[0]),
  ]

  // Small whole numbers and plain words are everywhere, and need a name to mean a setting.
  const isTelling = /^\d[\d.,_]+$/.test(literal) || before.endsWith('.NET ')
  const lead = before.replace(/(?: [A-Z][\w.]+| version)? ?\W*v?$/, ' ')
  const isVersion = literal.includes('.') || / [A-Z][\w.]+ $/.test(before)
  const datesSomething = isVersion && DATES_A_FEATURE.since.pattern.test(lead) && !SETTING.isSetTo.pattern.test(before)
  const beside = `${before.slice(-REACH).replace(/^.*\d/, '')} ${after.replace(/\d.*/, '')} ${labels.join(' ')}`
  return {
    names: unique(names.filter(name => name !== undefined)).filter(name => name !== literal),
    sharing: namesIn(/(?:`[^`]+`,? (?:\w+ )?){2,}[a-z ]*`?$/.exec(before)?.[0] ?? '').slice(0, -1),
    words: isTelling && !datesSomething ? contentOf(beside) : [],
    paths: unique(block.inlines.filter(inline => block.kind === 'row' || holds(sentence, inline.start)).map(({ value }) => value))
      .concat(sentence.words.match(/[\w./-]+\.\w+/g) ?? [])
      .filter(value => hasFileExtension(value) && mayBePath(value))
      .slice(0, 3),
    phrase: phraseOf(before, literal, after),
    isPort:
      (/^\d{4,5}$/.test(literal) && [before, ...labels.map(label => `${label} `)].some(text => SETTING.port.pattern.test(text))) ||
      undefined,
  }
}

function phraseOf(before: string, literal: string, after: string): string {
  const lead = /\d{4}|\d\.\d/.test(literal) ? /\w*$/ : /\b\S{0,20} ?\S{0,20}$/
  return (lead.exec(before)?.[0] ?? '') + literal + (/^\w*/.exec(after)?.[0] ?? '')
}

/** The header of a cell's column, and the first cell of its row. */
function labelsOf(span: Span, row: Block): string[] {
  const column = row.cells?.findIndex(cell => holds(cell, span.start)) ?? -1
  const textOf = (block: Block | undefined, at: number): string => {
    const cell = block?.cells?.[at]
    return block && cell ? block.text.slice(cell.start - block.start, cell.end - block.start) : ''
  }
  return column > 0 ? [textOf(row.header, column), textOf(row, 0)] : []
}

/** Words that are shaped like code, or that a code span holds alone or assigns to. */
function namesIn(text: string): string[] {
  return matchesIn(text, IDENTIFIER).flatMap(({ 0: word, index }) => {
    const [lead, rest] = [text.slice(0, index), text.slice(index + word.length)]
    if (/^\.\w|^\//.test(rest) || lead.endsWith('/') || hasFileExtension(`${lead.slice(-2)}${word}`)) return []
    return isDistinctive(word) || (/`(?:[\w.]+\.)?$/.test(lead) && /^(?:`|:| ?=)/.test(rest)) ? word : []
  })
}
