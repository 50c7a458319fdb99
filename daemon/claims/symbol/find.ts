import { PLACE } from '../../markdown/cues.js'
import { type LooseWord, wordsOutside } from '../../markdown/loose-words.js'
import type { Block, Inline, Span } from '../../model/document.js'
import { cached, groupBy, unique } from '../../support/collections.js'
import { holds } from '../../markdown/inlines.js'
import { isPlaceholder } from '../../markdown/placeholders.js'
import type { Draft, ParsedFile, Sentence } from '../../markdown/types.js'
import { hasFileExtension, isSourceFile, mayBePath } from '../../markdown/path-text.js'

export interface SymbolDetail {
  /** `span`: it is what a code span names. `part`: it stands inside one. `variable`: it is set for a command. */
  setting: 'span' | 'part' | 'variable' | 'text' | 'sample'
  /** Sample code in the file declares it, so it may be the sample's own. */
  isLocal?: true
  /** One ordinary word, which only its `home` can show to be a symbol. */
  plain?: true
  /** The file that the sentence says it is in. */
  home?: string
  /** The only source file that its table row names, or the one that opens its item. */
  subject?: string
  near: string[]
  /** The symbols before and after it in its block or list. */
  neighbours?: string[]
}

const QUALIFIED_NAME = /^(?:@|new |await |\.|#)?([A-Za-z_]\w*(?:(?:\.|::|#|->)[A-Za-z_]\w*)*[!?]?)(\(.*\)|<.*>)?$/

/** Not a part of a hyphenated word or a flag, and no `{PLACEHOLDER}`. */
const NAME_ANYWHERE = /(?<![\p{sc=Latin}\w]|\w-|--|(?<!\$)\{(?=[A-Z_]+\}))[A-Za-z_]\w{4,99}(?![\p{sc=Latin}\w]|-\w)/gu
const DECLARATION =
  /(?:\b(?:function|class|def|fn|func|fun|const|let|var|val|struct|enum|interface|type)|#define) +(\w+)|^[ \t]*(\w+)(?: :?= |=\$)/gm
const SET_FOR_COMMAND = /^[A-Z][A-Z\d_]+=(?:"[^"\n]*"|[^\s"]*) +[\w.\\]/

export function partsOf(anchor: string): string[] {
  return anchor.match(/\w+/g) ?? []
}

/** A name of two or more words, which plain prose would not hold by chance. */
export function isDistinctive(name: string): boolean {
  return name.length >= 5 && /[a-z\d][A-Z][a-z]|[a-z]{2}[A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z\d]/.test(name)
}

export function extractSymbols(parsed: ParsedFile): Draft<SymbolDetail>[] {
  const drafts = [...parsed.headings, ...parsed.sentences].flatMap(sentence =>
    sentence.inlines
      .filter(inline => inline.kind === 'code' && inline.value.length < 200)
      .flatMap(inline => draftsOf(parsed, sentence, inline)),
  )
  const searchable = drafts.filter(({ detail }) => !detail.plain)
  for (const together of groupBy(searchable, ({ block }) => block?.group ?? block).values()) {
    const names = together.map(({ start, end }) => parsed.file.document.text.slice(start, end).replace(/\(\)$/, ''))
    together.forEach(({ detail }, at) => (detail.neighbours = [at - 1, at + 1, at - 2, at + 2].flatMap(other => names[other] ?? [])))
  }
  const { text } = parsed.file.document
  const isFileName = ({ start, end }: Span): boolean => hasFileExtension(/^\w+\.\w+(?!\w*\()/.exec(text.slice(start, end + 10))?.[0] ?? '')
  const unmarked = wordsOutside(drafts, parsed, NAME_ANYWHERE).filter(word => isDistinctive(word.text) && !isFileName(word))
  const declared = new Set(parsed.fences.flatMap(fence => Array.from(fence.text.matchAll(DECLARATION), match => match[1] ?? match[2])))
  return [...drafts, ...unmarked.map(word => unmarkedDraft(parsed, word, declared.has(word.text)))]
}

function unmarkedDraft(parsed: ParsedFile, { start, end, text, block, sentence }: LooseWord, isDeclared: boolean): Draft<SymbolDetail> {
  const isPart = sentence?.inlines.some(inline => inline.kind === 'code' && holds(inline, start))
  const isVariable = SET_FOR_COMMAND.test(parsed.file.document.text.slice(start, end + 200))
  const setting = isVariable ? 'variable' : isPart ? 'part' : block && isCodeSample(block) ? 'sample' : 'text'
  return {
    start,
    end,
    block,
    sentence,
    place: block ? undefined : 'frontmatter',
    modality: isPlaceholder(text) ? 'template' : block ? parsed.modalityOf({ start, end }, block, sentence) : 'requires-present',
    incidental: true,
    detail: { setting, isLocal: (isDeclared && block?.kind === 'fence') || undefined, near: [] },
  }
}

/** A fence without a language is more often a tree or a diagram of this project, unless its lines end as code does. */
function isCodeSample({ kind, lang, text }: Block): boolean {
  return kind === 'fence' && (!/^(?:te?xt|plain\w*|tree|mermaid|)$/.test(lang ?? '') || /[;{]\s*$/m.test(text))
}

function draftsOf(parsed: ParsedFile, sentence: Sentence, inline: Inline): Draft<SymbolDetail>[] {
  const { value, valueStart } = inline
  if (hasFileExtension(value) || (mayBePath(value) && value.includes('/'))) return []
  const draft = (span: Span, plain?: true): Draft<SymbolDetail> => {
    const [home, subject] = [homeOf(inline, sentence), subjectOf(sentence.block)]
    const standsIn = isPlaceholder(value.slice(span.start - valueStart, span.end - valueStart))
    return {
      ...span,
      modality: standsIn ? 'template' : parsed.modalityOf(span, sentence.block, sentence),
      block: sentence.block,
      sentence,
      detail: { setting: 'span', plain, home, subject, near: (home ?? subject) ? parsed.foldersNear(span, sentence.block) : [] },
    }
  }

  const [, name, rest = ''] = QUALIFIED_NAME.exec(value) ?? []
  if (!name) return []
  const start = valueStart + value.indexOf(name)
  if (partsOf(name).some(isDistinctive) || (name.length > 3 && (rest.startsWith('(') || /^[A-Z][a-z]+\W+\w/.test(name))))
    return [draft({ start, end: start + name.length + (rest === '()' ? 2 : 0) })]
  return /^[A-Za-z_]\w+$/.test(value) && homeOf(inline, sentence) ? [draft({ start, end: start + value.length }, true)] : []
}

/** "`f` in `a.ts`", "`f` (from `a.ts`)", "`f` is defined in [a](a.ts)". */
function homeOf(symbol: Inline, sentence: Sentence): string | undefined {
  const next = sentence.inlines.find(inline => inline.start >= symbol.end)
  if (!next) return undefined
  const between = sentence.text.slice(symbol.end - sentence.start, next.start - sentence.start)
  const path = next.value.replace(/^mdc:|[:#]L?\d.*$/g, '')
  const isLocation = PLACE.definedIn.pattern.test(between)
  return isLocation && isSourceFile(path) && mayBePath(path) ? path : undefined
}

const subjects = new WeakMap<Block, string | undefined>()

function subjectOf(block: Block): string | undefined {
  return cached(subjects, block, () => {
    const [only, other] = unique(block.text.slice(0, 2000).match(/[\w./-]+\.\w+/g) ?? []).filter(isSourceFile)
    const isSubject = block.kind === 'row' || (block.kind === 'item' && /^\W*$/.test(block.text.split(only ?? '')[0] ?? ''))
    return other === undefined && isSubject ? only : undefined
  })
}
