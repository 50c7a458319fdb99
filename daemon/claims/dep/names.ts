import type { Block, Span } from '../../model/document.js'
import { cached } from '../../support/collections.js'
import { LIBRARY } from '../../markdown/cues.js'
import type { Sentence } from '../../markdown/types.js'
import { matchesIn } from '../../support/text.js'

/** A word or code span that may name a tool or library. The span is one of the file. */
export interface Mention extends Span {
  name: string
  /** Set as code, so it is no ordinary word. */
  literal: boolean
  before: string
  after: string
}

const CONTEXT = 200
const WORD =
  /(?:(?<![\w@/.$-])|(?<= v?\d[\d.]{0,8}\/)(?=[A-Z]))(?:[A-Z][\w-]*(?:\.js)?(?: [A-Z][A-Za-z]+){0,2}|[a-z][a-z\d-]+(?:\.js)?)(?![\w/]|\.\w)/g

export const PACKAGE_NAME = /^(?:@[\w.-]+\/)?[a-z][\w-]*(?:\.js)?(?=$|@[\^~]?\d)|^[a-z]+\.[a-z]+\/[\w./-]+$/

const ofSentence = new WeakMap<Sentence, Mention[]>()

export function mentionsIn(sentence: Sentence): Mention[] {
  return cached(ofSentence, sentence, () => {
    const mention = (name: string, start: number, literal: boolean): Mention => {
      const after = start - sentence.start + name.length
      return {
        name,
        literal,
        start,
        end: start + name.length,
        before: textBefore(sentence, start),
        after: sentence.text.slice(after, after + CONTEXT),
      }
    }
    const inCode = sentence.inlines.flatMap(({ kind, value, valueStart }) => {
      const name = kind === 'code' ? PACKAGE_NAME.exec(value)?.[0] : undefined
      return name ? [mention(name, valueStart, true)] : []
    })
    const inProse = matchesIn(sentence.words, WORD).map(({ 0: run, index }) => {
      const name = run.replace(LIBRARY.openingWord.pattern, '')
      return mention(name, sentence.start + index + run.length - name.length, false)
    })
    return [...inCode, ...inProse].sort((a, b) => a.start - b.start)
  })
}

export function textBefore({ text, start }: Sentence, offset: number): string {
  return text.slice(Math.max(0, offset - start - CONTEXT), offset - start)
}

/** Whether the clause so far rules out, compares with or only supposes what comes next. */
export function rejects(before: string): boolean {
  return LIBRARY.rejected.pattern.test(before)
}

/** Whether the sentence is part of a list of what the project uses or needs. */
export function listsStack({ block, text }: Sentence): boolean {
  const label = /^[^:]{1,30}:/.exec(text)?.[0]
  return [label, ...(block.kind === 'paragraph' ? [] : titlesOver(block))].some(
    title => title && title.length < 80 && LIBRARY.stackTitle.pattern.test(title),
  )
}

function titlesOver({ section, leadIn, parent, header }: Block): (string | undefined)[] {
  return [section.title, leadIn?.text, parent?.text, header?.text]
}
