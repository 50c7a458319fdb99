import { PLACE } from '../../markdown/cues.js'
import { type LooseWord, wordsOutside } from '../../markdown/loose-words.js'
import type { Block, Inline, Span } from '../../model/document.js'
import { groupBy } from '../../support/collections.js'
import { importsIn } from '../../markdown/imports.js'
import { holds } from '../../markdown/inlines.js'
import { isPlaceholder } from '../../markdown/placeholders.js'
import { isTreeListing, treeEntries } from '../../markdown/tree-listing.js'
import type { Draft, ParsedFile, Sentence, ShellCommand, Word } from '../../markdown/types.js'
import { type RuleDetail, ruleGlobs } from './find-rule-globs.js'
import { hasFileExtension, isSourceFile, mayBePath, splitLocator } from '../../markdown/path-text.js'
import { matchesIn } from '../../support/text.js'

export interface PathDetail {
  /** `bare` is unmarked prose; `program` is the first word of a command, `argument` a later one; `sample` stands anywhere else. */
  form: 'code' | 'bare' | 'link' | 'import' | 'rule' | 'tree' | 'program' | 'argument' | 'sample'
  /** Text that may name the folder it is relative to. */
  near: string[]
  /** A command's folder, or the entries above one of a tree. */
  within?: string
  /** The paths in the same position of its list, table or tree. */
  siblings?: string[]
  /** Its sentence has named a folder to fill in, such as `crates/<name>/`, so it may lie in any such folder. */
  followsTemplate?: true
  /** For the top of a tree: the entries directly below it. */
  children?: string[]
  rule?: RuleDetail
  isPlaceholder?: true
  /** A line of the file that the sentence cites for a symbol. */
  cited?: { line: number; symbol: string }
}

type PathDraft = Draft<PathDetail>

const MAX_SIBLINGS = 12
/** Scripts that use no spaces are left out, since their words touch the path. */
const LETTER = String.raw`\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}`
const FOREIGN_MARK = String.raw`(?![${LETTER}])\P{ASCII}`
const PATH_IN_PROSE = new RegExp(
  String.raw`(?<=^|[\s(*"]|<code>|${FOREIGN_MARK})(?:\.{0,2}/)?[${LETTER}.@-]*[${LETTER}-](?:/[${LETTER}.-]*)*(?:(?<=\.md[cx]?)#[\w-]+\.?)?(?=$|[\s)*",:;!?]|</|${FOREIGN_MARK})`,
  'gu',
)
const PATH_ANYWHERE = new RegExp(
  String.raw`(?<![${LETTER}./@~$\\-])(?:[@~]/|(?:\.\.?/)+)?(?=[${LETTER}-]*[./])[${LETTER}.-]+(?:/[${LETTER}.-]+)*(?<![.-])/?(?![${LETTER}/*{<$(-]|\.[\w*{])`,
  'gu',
)
/** A .NET project's folder, such as `Shop.Web`. */
const DOTTED_NAME = /^[A-Z]\w+(?:\.[A-Z]\w+)+$/
const NEEDS_NO_FILE = /^(?:test|\[|mkdir|touch|rm|rmdir|mv|ln|tee)$/
/** Most of their arguments are no files of the repository. */
const NO_FILE_ARGUMENTS = /^(?:echo|printf|export|curl|wget|git|gh|ssh|scp|kubectl|brew|apt|apt-get|sed|awk|grep|rg|find|jq|tar)$/

export function extractPaths(parsed: ParsedFile): PathDraft[] {
  const imports = importDrafts(parsed)
  const trees = new Set([...new Set([...parsed.fences, ...parsed.sentences.map(sentence => sentence.block)])].filter(isTreeListing))
  const prose = [...parsed.headings, ...parsed.sentences].flatMap(sentence =>
    trees.has(sentence.block) ? [] : proseDrafts(parsed, sentence),
  )
  noteSiblings(parsed, prose)
  const marked = [
    ...ruleGlobs(parsed.file.document).map(({ rule, ...span }): PathDraft => ({
      ...span,
      modality: 'requires-present',
      place: 'frontmatter',
      detail: { form: 'rule', near: [], rule },
    })),
    ...imports,
    ...prose.filter(draft => !imports.some(one => holds(draft, one.start))),
    ...parsed.commands.flatMap(command => commandDrafts(parsed, command)),
    ...[...trees].flatMap(tree => treeDrafts(parsed, tree)),
  ]
  const taken = marked.flatMap((draft): Span[] => (draft.echo ? [draft, draft.echo] : [draft]))
  const made = parsed.commands.flatMap(({ words }) => words.filter((_, index) => index > 0 && isOutput(words, index)))
  const samples = wordsOutside([...taken, ...made], parsed, PATH_ANYWHERE).filter(({ text }) => isSamplePath(text))
  return [...marked, ...samples.map(word => sampleDraft(parsed, word))]
}

function isSamplePath(text: string): boolean {
  const parts = text.split('/').filter(part => /[\p{L}\d]/u.test(part))
  return (parts.length > 1 || isSourceFile(text)) && mayBePath(text)
}

function sampleDraft(parsed: ParsedFile, word: LooseWord): PathDraft {
  const { start, end, block, sentence } = word
  const draft: PathDraft = block
    ? draftAt(parsed, word, 'sample', block, sentence)
    : { start, end, modality: 'requires-present', place: 'frontmatter', detail: { form: 'sample', near: [] } }
  return { ...draft, incidental: true }
}

function draftAt(parsed: ParsedFile, span: Span, form: PathDetail['form'], block: Block, sentence?: Sentence): PathDraft {
  const standsIn = isPlaceholder(parsed.file.document.text.slice(span.start, span.end)) || undefined
  const modality = standsIn ? 'template' : parsed.modalityOf(span, block, sentence)
  const detail = { form, near: parsed.foldersNear(span, block), isPlaceholder: standsIn }
  return { start: span.start, end: span.end, modality, block, sentence, detail }
}

function importDrafts(parsed: ParsedFile): PathDraft[] {
  return importsIn(parsed.file.document).flatMap(span => {
    const sentence = parsed.sentences.find(one => holds(one, span.start))
    // In a link's label it repeats the target, which is the claim.
    return sentence && span.opener !== '[' && mayBePath(span.target.replaceAll(' ', '_'))
      ? [{ ...draftAt(parsed, span, 'import', sentence.block, sentence), place: 'import' as const }]
      : []
  })
}

function proseDrafts(parsed: ParsedFile, sentence: Sentence): PathDraft[] {
  const links = sentence.inlines.filter(inline => inline.kind === 'link')
  const isLabel = (span: Span): boolean => links.some(link => holds(link, span.start))
  const code = sentence.inlines.filter(
    inline =>
      inline.kind === 'code' &&
      !isLabel(inline) &&
      (mayBePath(inline.value) || isPathWithSpaces(inline.value) || DOTTED_NAME.test(inline.value)),
  )
  const bare = matchesIn(sentence.words, PATH_IN_PROSE)
    .map(match => {
      const start = sentence.start + match.index
      const text = match[0].replace(/\.+$/, '')
      return { start, end: start + text.length, text }
    })
    .filter(
      word =>
        /[./]/.test(word.text) &&
        (hasFileExtension(splitLocator(word.text).path) || word.text.includes('/')) &&
        mayBePath(word.text) &&
        !isLabel(word),
    )

  const drafts = [
    ...links.flatMap(link => linkDraft(parsed, link, sentence)),
    ...code.map(({ valueStart, value }) => ({
      ...draftAt(parsed, { start: valueStart, end: valueStart + value.length }, 'code', sentence.block, sentence),
      incidental: DOTTED_NAME.test(value) || undefined,
    })),
    ...bare.map(word => draftAt(parsed, word, 'bare', sentence.block, sentence)),
  ].sort((a, b) => a.start - b.start)
  const template = sentence.inlines.find(({ kind, value }) => kind === 'code' && /[>}]\//.test(value) && isPlaceholder(value))
  for (const draft of drafts) {
    draft.detail.cited = citedLine(parsed, draft, sentence, drafts.length === 1)
    if (template && template.end <= draft.start) draft.detail.followsTemplate = true
  }
  return drafts
}

function isPathWithSpaces(text: string): boolean {
  return (
    /^[\p{L}\d._-]+\/[\p{L}\d._/-]+(?: [\p{L}\d][\p{L}\d._/-]*){1,3}$/u.test(text) &&
    hasFileExtension(text) &&
    !hasFileExtension(text.split(' ')[0] ?? '')
  )
}

function linkDraft(parsed: ParsedFile, link: Inline, sentence: Sentence): PathDraft[] {
  const scheme = /^mdc:/.exec(link.value)?.[0] ?? ''
  const target = link.value.slice(scheme.length)
  if (!target || target.length > 300 || /^[a-z][\w+.-]*:(?!\d)|^\/\/|^www\./i.test(target)) return []
  const draft = draftAt(
    parsed,
    { start: link.valueStart + scheme.length, end: link.valueStart + link.value.length },
    'link',
    sentence.block,
    sentence,
  )
  if (!link.label) return [draft]

  const label = parsed.file.document.text.slice(link.label.start, link.label.end)
  const text = label.replace(/^[`*]+|[`*]+$/g, '')
  const { path } = splitLocator(target)
  const start = link.label.start + label.indexOf(text)
  const repeats = text === target || text === path || (path.endsWith(`/${text}`) && /[./]/.test(text)) || `./${text}` === path
  return [repeats ? { ...draft, echo: { start, end: start + text.length } } : draft]
}

function citedLine(parsed: ParsedFile, draft: PathDraft, sentence: Sentence, isOnlyPath: boolean): PathDetail['cited'] {
  const { locator } = splitLocator(parsed.file.document.text.slice(draft.start, draft.end))
  const line = /^(?::|#L)(\d+)/.exec(locator)?.[1] ?? (isOnlyPath ? PLACE.line.pattern.exec(sentence.words)?.[1] : undefined)
  if (!line || PLACE.lineIsOnlyAHint.pattern.test(sentence.words)) return undefined
  const distance = (inline: Inline): number => Math.abs(inline.start - draft.start)
  const [nearest] = sentence.inlines
    .filter(({ kind, value }) => kind === 'code' && /^[A-Za-z_]\w{2,}(?:\(\))?$/.test(value))
    .sort((a, b) => distance(a) - distance(b))
  return nearest && { line: Number(line), symbol: nearest.value.replace('()', '') }
}

/** A path is listed when it opens its item or cell, or follows only a short label. */
function noteSiblings(parsed: ParsedFile, drafts: PathDraft[]): void {
  const { text } = parsed.file.document
  const slots = groupBy(drafts, ({ block, start }) => {
    if (block?.group === undefined) return undefined
    const column = block.cells?.findIndex(cell => holds(cell, start)) ?? -1
    const opening = text.slice((block.cells?.[column] ?? block).start, start)
    return /^[*`[]*$|^[\w\s*&/-]{1,40}(?:[:(]|\s[-—–])[\s*`]*$/.test(opening) ? `${block.group} ${column}` : undefined
  })
  for (const [slot, listed] of slots) if (slot) linkSiblings(listed, text)
}

function linkSiblings(listed: PathDraft[], text: string): void {
  listed.forEach((draft, index) => {
    const window = listed.slice(Math.max(0, index - MAX_SIBLINGS / 2), index + MAX_SIBLINGS / 2 + 1)
    draft.detail.siblings = window
      .filter(other => other !== draft && other.modality === 'requires-present')
      .map(other => text.slice(other.start, other.end))
  })
}

function commandDrafts(parsed: ParsedFile, { words, cwd, block, sentence }: ShellCommand): PathDraft[] {
  const program = words[0]?.value ?? ''
  if (cwd === undefined || NO_FILE_ARGUMENTS.test(program) || (program === 'cd' && words.length > 2)) return []
  return words.flatMap((word, index) => {
    const start = parsed.file.document.text.indexOf(word.value, word.start)
    if (word.dynamic || isOutput(words, index) || start < 0 || start >= word.end) return []
    if (!mayBePath(word.value) && !(program === 'cd' && index === 1)) return []
    const draft = draftAt(parsed, { start, end: start + word.value.length }, index === 0 ? 'program' : 'argument', block, sentence)
    return [{ ...draft, detail: { ...draft.detail, within: cwd || undefined } }]
  })
}

/** The command makes, removes or only looks for this argument, so it need not be there. */
function isOutput(words: Word[], index: number): boolean {
  const program = words[0]?.value ?? ''
  const followsOption = /^(?:-o|--out\S*|--dest\S*|--log\S*)$/.test(words[index - 1]?.value ?? '')
  return followsOption || NEEDS_NO_FILE.test(program) || (program === 'cp' && index === words.length - 1)
}

function treeDrafts(parsed: ParsedFile, fence: Block): PathDraft[] {
  const entries = treeEntries(fence).filter(({ name }) => /^[^\s"'`=|;&!^:()]+$/.test(name) && !/^\.+\/?$|\{[^}]*$/.test(name))
  const [first, ...rest] = entries
  const top = first?.parents.length === 0 && rest.every(({ parents }) => parents.length > 0) ? first : undefined
  const drafts = entries.map(entry => {
    const draft = draftAt(parsed, entry, 'tree', fence)
    const within = entry.parents.map(parent => parent.replace(/\/$/, '')).join('/')
    const children =
      entry === top
        ? entries
            .filter(({ parents }) => parents.length === 1)
            .slice(0, MAX_SIBLINGS)
            .map(({ name }) => name)
        : undefined
    return {
      ...draft,
      modality: isPlaceholder(within) ? 'template' : draft.modality,
      detail: { ...draft.detail, within, children, isPlaceholder: isPlaceholder(within) || draft.detail.isPlaceholder },
    } satisfies PathDraft
  })
  for (const listed of groupBy(drafts, draft => draft.detail.within).values()) linkSiblings(listed, parsed.file.document.text)
  return drafts
}
