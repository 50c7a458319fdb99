import type { Block, Span } from '../../model/document.js'
import { groupBy } from '../../support/collections.js'
import type { Draft, Reading, Sentence, ShellCommand } from '../types.js'
import { layersOf } from '../wrappers.js'
import { modalityFor } from './surroundings.js'

export interface ManagerDetail {
  form: 'manager'
  manager: string
  /** For a command: its subcommand, and the packages and options that follow. */
  verb?: string
  rest?: string[]
  cwd?: string
  near: string[]
  /** It tells the reader what to use, rather than what some program does. */
  instructs: boolean
}

export interface LibraryDetail {
  form: 'library'
  name: string
  /** Set as code, or run as a program, so it is no ordinary word. */
  literal: boolean
  /** It stands in a list of what the project uses or needs. */
  listed: boolean
  /** The sentence says that it is used, or opens with it. */
  cued: boolean
  /** The names in the other items of its list that open with the same words. */
  parallels?: string[]
}

export interface VersionDetail extends Omit<LibraryDetail, 'form'> {
  form: 'version'
  /** Numbers and dots only. */
  version: string
  orLater: boolean
}

export type DepDetail = ManagerDetail | LibraryDetail | VersionDetail

const MANAGER = /^(npm|pnpm|yarn|bun|uv|poetry|pdm|pipenv|maven|gradle)$/i
const MANAGER_VERB = /^(install|i|ci|add|remove|uninstall|sync|lock)$/
const NAME = /(?<![\w@/.$-])(?:[A-Z][\w-]*(?:\.js)?(?: [A-Z][A-Za-z]+){0,2}|[a-z][a-z\d-]+(?:\.js)?)(?![\w/]|\.\w)/g
const PACKAGE = /^(?:@[\w.-]+\/)?[a-z][\w-]*(?:\.js)?(?=$|@[\^~]?\d)|^[a-z]+\.[a-z]+\/[\w./-]+$/
const VERSION_AFTER = /^([`*_]{0,3}(?: [Vv]ersion)?[*_]{0,2}:?[*_]{0,2}(?:@| \(?| ?(?=[>≥]))[`*]{0,2})((?:>=|≥) ?|[v^~]|version )?(\d{1,3}(?:\.\d+){0,2})(\.x)?(\+?)(?![\w%-]|[.,:]\d|\/|,? (?:and|or|to|vs\.?) v?\d)(`?\)? (?:or|and) (?:later|newer|higher|above|up))?/
const COUNT_AFTER = /^\W*(?:0(?!\.)|\(\d+ |\d+ (?:errors?|warnings?|tests?|files?|times|seconds|minutes|ms)\b)/
const INTRODUCES = /(?:\b(?:us(?:es?|ing)|with|via|by|on|requires?|needs?|is|are)|\+)(?: the)? [*_`[]*$/i
const CONTINUES = /^[`*_\]]*(?: \([^)]*\))?(?:,? (?:and|&|\+) |, | \/ )[`*_[]*$/
const LIST_TITLE = /\b(stack|dependenc|librar|technolog|tooling|tools\b|framework|prerequisite|requirement|built with)/i
const REJECTS = /(?:\b(?:not|never|no|avoid|without|instead of|rather than|over|unlike|than|replac\w+|migrat\w+ (?:away )?from|like|such as|e\.g\.|if|whether)|n't)\b[^;:—()]*$/i
const INSTRUCTS = /(?:^|\b(?:run|use|then|first|install(?: \w+)? with) |:\W* )[*_`]*$/i
const DATES_A_FEATURE = /\b(?:since|in|before|until|below|under|from|to|than|of|on|for)(?: the)? [*_`]*$|< ?$/i

export function extractDependencies(reading: Reading): Draft<DepDetail>[] {
  const inProse = reading.sentences.flatMap(sentence => inSentence(reading, sentence))
  noteParallels(inProse)
  return [...reading.commands.flatMap(command => inCommand(reading, command)), ...inProse]
}

function noteParallels(drafts: Draft<DepDetail>[]): void {
  const openers = drafts.flatMap(({ detail, block, start }) => {
    const opening = block?.kind === 'item' ? block.text.slice(0, start - block.start) : ''
    const opens = detail.form === 'library' && detail.literal && (/^Uses? `$/.test(opening) || (detail.listed && /^\**`$/.test(opening)))
    return opens ? [{ detail, list: `${block?.group} ${opening}` }] : []
  })
  for (const items of groupBy(openers, ({ list }) => list).values()) {
    for (const { detail } of items) detail.parallels = items.slice(0, 12).map(item => item.detail.name).filter(name => name !== detail.name)
  }
}

function inCommand(reading: Reading, { words, block, sentence, cwd }: ShellCommand): Draft<DepDetail>[] {
  const layers = layersOf(words)
  const [program, verb, ...rest] = layers.at(-1) ?? []
  if (!program || cwd === undefined) return []
  const draft = (span: Span, detail: DepDetail): Draft<DepDetail>[] => [{ ...span, block, sentence, modality: modalityFor(reading, span, block, sentence), detail }]
  const manager = program.value === 'mvn' ? 'maven' : program.value
  if (!MANAGER.test(manager)) {
    // npx and uvx fetch what is not installed.
    const isInstalled = layers.length > 1 && /^(run|exec)$/.test(layers.at(-2)?.[1]?.value ?? '') && !words.some(word => word.value.startsWith('--with'))
    return isInstalled && PACKAGE.test(manager) ? draft({ start: program.start, end: program.end }, { form: 'library', name: manager, literal: true, listed: false, cued: true }) : []
  }
  const isBuild = manager === 'maven' || manager === 'gradle'
  if (!verb || !(isBuild || MANAGER_VERB.test(verb.value)) || rest.some(word => /^(-g|--global|--prefix|--cwd|-C|--dir)/.test(word.value))) return []
  if (sentence && (REJECTS.test(sentence.text.slice(0, program.start - sentence.start)) || namesSeveralManagers(sentence))) return []
  const span = { start: program.start, end: isBuild ? program.end : verb.end }
  const instructs = !sentence || INSTRUCTS.test(sentence.text.slice(0, program.start - sentence.start))
  return draft(span, { form: 'manager', manager, verb: verb.value, rest: rest.map(word => word.value), cwd, instructs, near: reading.foldersNear(span, block) })
}

interface Mention extends Span {
  name: string
  literal: boolean
}

function inSentence(reading: Reading, sentence: Sentence): Draft<DepDetail>[] {
  const { block, text } = sentence
  const listed = isListed(block) || LIST_TITLE.test(/^[^:]{1,30}:/.exec(text)?.[0] ?? '')
  const drafts: Draft<DepDetail>[] = []
  let lastCued: number | undefined
  for (const { name, literal, start, end } of mentionsIn(sentence)) {
    const [before, after] = [text.slice(Math.max(0, start - 200), start), text.slice(end, end + 80)]
    const leads = /^[*_`[]*$|^[^:]{1,40}:[*_]* [*_`[]*$/.test(before)
    const isCued = INTRODUCES.test(before.slice(-20)) || (lastCued !== undefined && CONTINUES.test(text.slice(lastCued, start))) || (listed && leads)
    const version = COUNT_AFTER.test(after) ? null : VERSION_AFTER.exec(after)
    if (isCued) lastCued = end + (version?.[0].length ?? 0)
    if (!(isCued || version || (literal && /[-/]/.test(name)) || MANAGER.test(name)) || REJECTS.test(before)) continue

    const add = (from: number, to: number, detail: DepDetail): void => {
      const span = { start: sentence.start + from, end: sentence.start + to }
      drafts.push({ ...span, block, sentence, modality: modalityFor(reading, span, block, sentence), detail })
    }
    if (version) {
      const [, gap = '', sign = '', digits = '', wildcard = '', plus = '', later] = version
      const isRequirement = (leads && /^[^\w]*$|^\W*\(/.test(after.slice(version[0].length))) || /\b(requires?|needs?|minimum)\b[^,;]*$/i.test(before)
      if (DATES_A_FEATURE.test(before) && !/^\S* (compat|support)/.test(after.slice(version[0].length - 1)) && !/\b(built|runs?|based) (on|in) \W*$/i.test(before)) continue
      const detail = { name, literal, cued: isCued, listed: listed || isRequirement, version: digits, orLater: Boolean(plus || later) || /[>≥]/.test(sign) }
      add(gap === ' ' ? start : end + gap.length, end + gap.length + sign.length + digits.length + wildcard.length + plus.length, { form: 'version', ...detail })
    } else if (!MANAGER.test(name)) add(start, end, { form: 'library', name, literal, listed: listed && leads, cued: isCued || /^[*_`[]*$/.test(before) })
    else if (prescribesManager(before, after, sentence)) {
      add(start, end, { form: 'manager', manager: name.toLowerCase(), instructs: true, near: reading.foldersNear({ start: sentence.start + start, end: sentence.start + end }, block) })
    }
  }
  return drafts
}

/** Spans are relative to the sentence. */
function mentionsIn({ inlines, words, start: offset }: Sentence): Mention[] {
  const inCode = inlines.flatMap(({ kind, value, valueStart }) => {
    const name = kind === 'code' ? PACKAGE.exec(value)?.[0] : undefined
    return name ? [{ name, literal: true, start: valueStart - offset, end: valueStart - offset + name.length }] : []
  })
  const inProse = Array.from(words.matchAll(NAME), ({ 0: run, index }) => {
    // A capitalised verb opens the sentence, not the name: "Use Vitest".
    const name = run.replace(/^(Use|Uses|Using|Requires?|Run|Install|Always|The) /, '')
    return { name, literal: false, start: index + run.length - name.length, end: index + run.length }
  })
  return [...inCode, ...inProse].sort((a, b) => a.start - b.start)
}

function isListed(block: Block): boolean {
  return block.kind !== 'paragraph' && [block.section.title, block.leadIn?.text, block.parent?.text, block.header?.text].some(text => text && text.length < 80 && LIST_TITLE.test(text))
}

function prescribesManager(before: string, after: string, sentence: Sentence): boolean {
  if (namesSeveralManagers(sentence) || /^\W* ?(packages?|registry|scripts?|publish|modules?|version|tokens?|audit|pack|link|cache|trusted|provenance|dist)\b(?! manage)/i.test(after)) return false
  return /\b(us(es?|ing)|(install|manag|buil)\w* (\w+ )?(with|by)) [*_`[]*$|(manager|build (tool|system))\W*( is)? [*_`[]*$/i.test(before) || /^\W* ?(workspaces?|monorepo)\b/.test(after)
}

/** "npm, pnpm or yarn" prescribes none of them; "pnpm, not npm" does. */
function namesSeveralManagers({ text }: Sentence): boolean {
  const named = Array.from(text.matchAll(/\b(npm|pnpm|yarn|bun)\b/gi)).filter(({ index }) => !REJECTS.test(text.slice(Math.max(0, index - 200), index)))
  return new Set(named.map(([name]) => name.toLowerCase())).size > 1
}
