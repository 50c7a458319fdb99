import { LIST } from '../../markdown/cues.js'
import { holds } from '../../markdown/inlines.js'
import { isPlaceholder } from '../../markdown/placeholders.js'
import { sentencesIn } from '../../markdown/sentences.js'
import { isTreeListing, treeEntries } from '../../markdown/tree-listing.js'
import type { Draft, ParsedFile, Sentence } from '../../markdown/types.js'
import type { Block, Span } from '../../model/document.js'
import { groupBy, unique } from '../../support/collections.js'
import { matchesIn } from '../../support/text.js'

export interface ListDetail {
  members: string[]
  /** Text that may name the folder or the type whose members these are. */
  near: string[]
  /** For a tree: the entries above these. */
  within?: string
  /** Its members are unmarked words in brackets. */
  isPlain?: true
  /** What its introduction says of it. */
  extent?: 'complete' | 'partial'
  /** The anchor is this one of the members, and not the whole list. */
  member?: string
}

interface Member extends Span {
  name: string
}

interface List {
  members: Member[]
  /** All that a missing member could be added to. */
  whole: Span
  block: Block
  sentence?: Sentence
  intro: string
  within?: string
  isPlain?: true
}

const [MIN_MEMBERS, MAX_MEMBERS] = [3, 80]
/** A tree says itself which folder it goes through. */
const MIN_IN_TREE = 2
const PLAIN_WORDS = /(?<=\()[a-z][\w-]+(?:, [a-z][\w-]+){2,}(?=[,)])/g
const NAME = /^["']?(?:(?:npm|pnpm|yarn|bun) (?:run )?|\/(?=[\w-]+$))?([\w@.][\w@./:-]*)["']?(?:\(\))?$/
/** All that stands between two members in a sentence, a remark in brackets included. */
const BETWEEN = /^\s*(?:\([^()]*\))?\s*(?:[,|/、]\s*(?:\p{L}{1,4} )?|\p{L}{1,4}) ?$/u

export function extractLists(parsed: ParsedFile): Draft<ListDetail>[] {
  const lists = [...inSentences(parsed), ...inBrackets(parsed), ...inBlocks(parsed), ...inTrees(parsed), ...inCommands(parsed)]
  return lists
    .filter(({ members, within }) => members.length >= (within ? MIN_IN_TREE : MIN_MEMBERS) && members.length <= MAX_MEMBERS)
    .flatMap(({ members, whole, block, sentence, intro, within, isPlain }) => {
      const { start } = whole
      const named = (block.leadIn ?? block.parent ?? block).inlines.filter(({ end }) => end <= start).map(({ value }) => value)
      const detail: ListDetail = {
        members: unique(members.map(({ name }) => name)),
        near: unique([...named.slice(-3).reverse(), ...parsed.foldersNear(whole, block)]).slice(0, 8),
        within,
        isPlain,
        extent: LIST.complete.pattern.test(intro) ? 'complete' : LIST.partial.pattern.test(intro) ? 'partial' : undefined,
      }
      const place = { block, sentence, modality: parsed.modalityOf(whole, block) }
      // A member that is a path, or a task, is a claim already.
      const words = members.filter(({ name, start, end }) => /^[\w-]+$/.test(name) && end - start === name.length && within === undefined)
      return [
        { ...place, start, end: whole.end, anchor: abridged(detail.members), detail },
        ...words.map(({ start, end, name }) => ({
          ...place,
          start,
          end,
          sentence: undefined,
          incidental: true,
          detail: { ...detail, member: name },
        })),
      ]
    })
}

function abridged(names: string[]): string {
  return (names.length > 3 ? [names[0], names[1], '...', names.at(-1)] : names).join(', ')
}

function memberOf(text: string, at: number): Member[] {
  const name = NAME.exec(text)?.[1]
  if (name === undefined || isPlaceholder(text)) return []
  const isQuoted = /^["']/.test(text)
  return [{ name, start: at + Number(isQuoted), end: at + text.length - Number(isQuoted) }]
}

function inSentences({ sentences }: ParsedFile): List[] {
  return sentences.flatMap(sentence => {
    const runs: (Member & { outer: Span })[][] = []
    for (const inline of sentence.inlines.filter(({ kind }) => kind === 'code')) {
      const last = runs.at(-1)?.at(-1)?.outer
      const between = last && sentence.words.slice(last.end - sentence.start, inline.start - sentence.start)
      const members = memberOf(inline.value, inline.valueStart).map(member => ({ ...member, outer: inline }))
      if (between !== undefined && BETWEEN.test(between)) runs.at(-1)?.push(...members)
      else if (members.length > 0 && !isInBrackets(inline, last, sentence)) runs.push(members)
    }
    return runs.map(members => {
      const whole = { start: members[0]?.outer.start ?? 0, end: members.at(-1)?.outer.end ?? 0 }
      const intro =
        sentence.words.slice(0, whole.start - sentence.start).slice(-80) + sentence.words.slice(whole.end - sentence.start).slice(0, 12)
      return { members, whole, block: sentence.block, sentence, intro }
    })
  })
}

function inBrackets({ sentences }: ParsedFile): List[] {
  return sentences.flatMap(sentence =>
    matchesIn(sentence.words, PLAIN_WORDS).map(({ 0: run, index }): List => {
      const start = sentence.start + index
      const members = Array.from(run.replace(/, etc$/, '').matchAll(/[\w-]+/g)).flatMap(word => memberOf(word[0], start + word.index))
      const intro = sentence.words.slice(Math.max(0, index - 80), index + run.length + 12)
      return { members, whole: { start, end: start + run.length }, block: sentence.block, sentence, intro, isPlain: true }
    }),
  )
}

/** A code span in a remark on the member before it. */
function isInBrackets({ start }: Span, last: Span | undefined, sentence: Sentence): boolean {
  return last !== undefined && /^\s*\([^()]+$/.test(sentence.words.slice(last.end - sentence.start, start - sentence.start))
}

/** What opens each item of a list, or each cell of a table's column. */
function inBlocks({ blocks }: ParsedFile): List[] {
  const groups = groupBy(
    blocks.filter(({ kind, header }) => kind === 'item' || header),
    ({ group }) => group,
  )
  return [...groups.values()].flatMap(items => {
    const [first] = items as [Block]
    const lead = first.leadIn ?? first.parent
    const intro = `${lead ? (sentencesIn(lead).at(-1)?.words ?? '') : ''} ${first.section.title}`
    const whole = { start: first.start, end: items.at(-1)?.end ?? first.end }
    return (first.cells ?? [first]).slice(0, 3).flatMap((_, column) => {
      const members = items.flatMap(item => openingOf(item, item.cells?.[column] ?? item))
      return members.length >= items.length * 0.6 ? { members, whole, block: first, intro } : []
    })
  })
}

function openingOf(block: Block, part: Span): Member[] {
  const text = block.text.slice(part.start - block.start, part.end - block.start)
  const inline = block.inlines.find(({ kind, start }) => kind !== 'comment' && holds(part, start))
  if (inline && /^\W*$/.test(text.slice(0, inline.start - part.start)))
    return memberOf(inline.value.replace(/^mdc:|^[\s│├└─]+/, ''), inline.valueStart)
  const [, lead = '', word = ''] = /^([\s*│├└─]*)([\w@./-]+)\**(?:\s*$|:| [-—–(])/.exec(text) ?? []
  return memberOf(word, part.start + lead.length)
}

function inTrees({ fences }: ParsedFile): List[] {
  return fences.filter(isTreeListing).flatMap(block => {
    const entries = treeEntries(block)
    return Array.from(
      groupBy(entries, ({ parents }) => parents.map(parent => parent.replace(/\/$/, '')).join('/')),
      ([within, own]) => {
        const [first, last] = [own[0], entries.findLast(({ parents }) => own.at(-1)?.parents.every((parent, at) => parents[at] === parent))]
        const whole = { start: first?.start ?? 0, end: last?.end ?? 0 }
        // A tree leaves entries out with a line of dots, which is no entry.
        const intro = `${block.section.title} ${/[├└]\S* *(?:\.\.\.|…)/.exec(block.text.slice(whole.start - block.start, whole.end - block.start + 200))?.[0] ?? ''}`
        return { members: own.flatMap(({ name, start }) => memberOf(name, start)), whole, block, intro, within }
      },
    )
  })
}

/** A fence that goes through the scripts of a package. */
function inCommands({ commands, file }: ParsedFile): List[] {
  const fenced = commands.filter(
    ({ block, words }) => block.kind === 'fence' && words.length > 1 && /^(?:npm|pnpm|yarn|bun)$/.test(words[0]?.value ?? ''),
  )
  return Array.from(
    groupBy(fenced, ({ block }) => block),
    ([block, own]) => ({
      members: own.flatMap(({ start, end }) => memberOf(file.document.text.slice(start, end), start)),
      whole: { start: own[0]?.start ?? 0, end: own.at(-1)?.end ?? 0 },
      block,
      intro: block.section.title,
    }),
  )
}
