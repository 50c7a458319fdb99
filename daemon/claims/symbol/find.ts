import type { Inline, Span } from '../../model/document.js'
import { groupBy } from '../../support/collections.js'
import { holds } from '../../markdown/inlines.js'
import { isPlaceholder } from '../../markdown/placeholders.js'
import type { Draft, ParsedFile, Sentence } from '../../markdown/types.js'
import { hasFileExtension, isSourceFile, mayBePath } from '../../markdown/path-text.js'

export interface SymbolDetail {
  /** It is only a part of the expression in its code span. */
  embedded: boolean
  /** One ordinary word, which only its `home` can show to be a symbol. */
  plain?: true
  /** The file that the sentence says it is in. */
  home?: string
  near: string[]
  /** The symbols before and after it in its block or list. */
  neighbours?: string[]
}

const QUALIFIED_NAME = /^(?:@|new |await |\.|#)?([A-Za-z_]\w*(?:(?:\.|::|#|->)[A-Za-z_]\w*)*[!?]?)(\(.*\)|<.*>)?$/

export function partsOf(anchor: string): string[] {
  return anchor.match(/\w+/g) ?? []
}

/** A name of two or more words, which plain prose would not hold by chance. */
export function isDistinctive(name: string): boolean {
  return name.length >= 5 && /[a-z\d][A-Z][a-z]|[a-z]{2}[A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z\d]/.test(name)
}

export function extractSymbols(parsed: ParsedFile): Draft<SymbolDetail>[] {
  const drafts = parsed.sentences.flatMap(sentence =>
    sentence.inlines
      .filter(inline => inline.kind === 'code' && inline.value.length < 200)
      .flatMap(inline => draftsOf(parsed, sentence, inline)),
  )
  const searchable = drafts.filter(({ detail }) => !detail.plain)
  for (const together of groupBy(searchable, ({ block }) => block?.group ?? block).values()) {
    const names = together.map(({ start, end }) => parsed.file.document.text.slice(start, end).replace(/\(\)$/, ''))
    together.forEach(({ detail }, at) => (detail.neighbours = [at - 1, at + 1, at - 2, at + 2].flatMap(other => names[other] ?? [])))
  }
  return drafts
}

function draftsOf(parsed: ParsedFile, sentence: Sentence, inline: Inline): Draft<SymbolDetail>[] {
  const { value, valueStart } = inline
  if (hasFileExtension(value) || (mayBePath(value) && value.includes('/'))) return []
  const draft = (span: Span, embedded: boolean): Draft<SymbolDetail> => ({
    ...span,
    modality: isPlaceholder(value.slice(span.start - valueStart, span.end - valueStart))
      ? 'template'
      : parsed.modalityOf(span, sentence.block, sentence),
    block: sentence.block,
    sentence,
    detail: { embedded, home: embedded ? undefined : homeOf(inline, sentence), near: parsed.foldersNear(span, sentence.block) },
  })

  const [, name, rest = ''] = QUALIFIED_NAME.exec(value) ?? []
  const start = valueStart + (name ? value.indexOf(name) : 0)
  const isSymbol =
    name && (partsOf(name).some(isDistinctive) || (name.length > 3 && (rest.startsWith('(') || /^[A-Z][a-z]+\W+\w/.test(name))))
  const whole = name && isSymbol ? [{ start, end: start + name.length + (rest === '()' ? 2 : 0) }] : []
  if (!isSymbol && /^[A-Za-z_]\w+$/.test(value) && homeOf(inline, sentence)) {
    const plain = draft({ start, end: start + value.length }, false)
    return [{ ...plain, detail: { ...plain.detail, plain: true } }]
  }
  if (!/[(=:<[]/.test(value) && !name) return []
  const inner = Array.from(
    value.replace(/(["']).*?\1/g, quoted => ' '.repeat(quoted.length)).matchAll(/(?<![\w/$<{*-])[A-Za-z_]\w*(?![\w/*{-]|\.[a-z]{2,4}\b)/g),
  )
    .filter(([word]) => isDistinctive(word) && /^[A-Z]/.test(word))
    .map(match => ({ start: valueStart + match.index, end: valueStart + match.index + match[0].length }))
    .filter(span => !whole.some(outer => holds(outer, span.start)))
  return [...whole.map(span => draft(span, false)), ...inner.map(span => draft(span, true))]
}

/** "`f` in `a.ts`", "`f` (from `a.ts`)", "`f` is defined in [a](a.ts)". */
function homeOf(symbol: Inline, sentence: Sentence): string | undefined {
  const next = sentence.inlines.find(inline => inline.start >= symbol.end)
  if (!next) return undefined
  const between = sentence.text.slice(symbol.end - sentence.start, next.start - sentence.start)
  const path = next.value.replace(/^mdc:|[:#]L?\d.*$/g, '')
  const isLocation =
    /^\**(?: (?:function|method|class|constant|helper|type|hook|map))? \(?(?:(?:is |are )?(?:defined|declared|exported|implemented) |lives )?(?:in|from) \**$/.test(
      between,
    )
  return isLocation && isSourceFile(path) && mayBePath(path) ? path : undefined
}
