import type { Modality } from '../model/claim.js'
import type { Block, Section, Span } from '../model/document.js'
import { cached } from '../support/collections.js'
import { remembering } from '../support/remembering.js'
import {
  AVOIDED,
  type Cue,
  EXAMPLE,
  EXCEPTIONS,
  EXTERNAL,
  FRAME,
  GENERATED,
  MUST_BE_ABSENT,
  PAST,
  REMARK,
  SENTENCE,
  type SidedCue,
  TEMPLATE,
} from './cues.js'
import { holds } from './inlines.js'
import { statusModality } from './row-status.js'
import { sentencesIn } from './sentences.js'
import type { Sentence } from './types.js'

/** The words around an anchor in lower case, with every other code span or link as `§`. */
interface Surroundings {
  before: string
  after: string
  /** `before` without the other members of a list that the anchor belongs to, so it ends with the words that govern it. */
  lead: string
  /** `after` likewise. */
  tail: string
}

interface Sign {
  modality: Modality
  cues: SidedCue[]
  /** Words anywhere in the sentence that cancel the sign. */
  unless?: Cue
  /** A lead which shows that the sign is about something else, unless a cue on the side `but` fits. */
  other?: { lead: Cue; but: SidedCue['side'] }
}

/** The first that fits decides. */
const SIGNS: Sign[] = [
  {
    modality: 'requires-absent',
    cues: Object.values(MUST_BE_ABSENT),
    unless: EXCEPTIONS.conditionalBan,
    // In "they are banned in `x`; do not bring them back", `x` is only the place.
    other: { lead: EXCEPTIONS.placeOfBan, but: 'lead' },
  },
  { modality: 'past', cues: Object.values(PAST), other: { lead: EXCEPTIONS.successor, but: 'tail' } },
  { modality: 'external', cues: Object.values(EXTERNAL) },
  { modality: 'avoided', cues: Object.values(AVOIDED) },
  { modality: 'generated', cues: Object.values(GENERATED) },
  { modality: 'template', cues: Object.values(TEMPLATE) },
  { modality: 'example', cues: Object.values(EXAMPLE) },
]

const FRAMES = ['past', 'avoided', 'template', 'generated', 'example'] as const

export function modalityOf(span: Span, block: Block, sentence?: Sentence): Modality {
  const { own, isInstruction } = sentence ? readingOf(span, sentence) : {}
  const remarked = own ?? (block.kind === 'fence' ? remarkModality(span, block) : statusModality(span, block))
  const modality = remarked ?? framedModality(span, block) ?? 'requires-present'
  // An instruction is about the present, even in a section about the past.
  return !own && modality === 'past' && isInstruction ? 'requires-present' : modality
}

interface Reading {
  own?: Modality
  isInstruction?: boolean
}

const readings = new WeakMap<Sentence, Map<string, Reading>>()

/** Several kinds of claim ask about each code span. */
function readingOf(span: Span, sentence: Sentence): Reading {
  const whole = sentence.inlines.find(inline => holds(inline, span.start)) ?? span
  return cached(
    cached(readings, sentence, () => new Map()),
    `${whole.start} ${whole.end}`,
    () => {
      const around = surroundings(whole, sentence)
      return { own: SIGNS.find(sign => fits(sign, around))?.modality, isInstruction: EXCEPTIONS.instruction.pattern.test(around.lead) }
    },
  )
}

function fits({ cues, unless, other }: Sign, around: Surroundings): boolean {
  const found = cues.filter(({ side, pattern }) => pattern.test(around[side]))
  if (found.length === 0) return false
  if (other?.lead.pattern.test(around.lead) && !found.some(({ side }) => side === other.but)) return false
  return !unless?.pattern.test(`${around.before} ${around.after}`)
}

const CONTEXT = 300
const marked = new WeakMap<Sentence, string>()

function surroundings(whole: Span, sentence: Sentence): Surroundings {
  const text = cached(marked, sentence, () => {
    const chars = sentence.words.split('')
    for (const { start, end } of sentence.inlines)
      chars.fill('\0', start - sentence.start, end - sentence.start).fill('§', start - sentence.start, start - sentence.start + 1)
    return chars.join('')
  })
  const plain = (from: number, to: number): string =>
    text
      .slice(Math.max(0, from), to)
      .toLowerCase()
      .replaceAll('\0', '')
      .replace(/[*_"“”]/g, '')
      .replaceAll('’', "'")
      .replace(/\s+/g, ' ')
  const before = plain(whole.start - sentence.start - CONTEXT, whole.start - sentence.start)
  const after = plain(whole.end - sentence.start, whole.end - sentence.start + CONTEXT)
  return {
    before,
    after,
    lead: before.replace(/(?:§(?:, (?:and |or )?| and | or | nor | ?\/ ?))+$/, ''),
    tail: after.replace(/^(?:(?:, (?:and |or )?| and | or | ?\/ ?)§)+/, ''),
  }
}

/** In a fence, the comment on the anchor's line or the nearest one above speaks for it. */
function remarkModality(span: Span, fence: Block): Modality | undefined {
  const offset = span.start - fence.start
  const sameLine = /^[^\r\n#]*#(.*)/.exec(fence.text.slice(offset))?.[1]
  const above = fence.text
    .slice(Math.max(0, offset - CONTEXT), offset)
    .split(/\r?\n\s*\r?\n/)
    .at(-1)
    ?.match(/^\s*#.*/gm)
    ?.at(-1)
  const remark = `${sameLine ?? ''}\n${above ?? ''}`.toLowerCase()
  if (REMARK.avoided.pattern.test(remark)) return 'avoided'
  if (REMARK.generated.pattern.test(sameLine?.toLowerCase() ?? '')) return 'generated'
  // The command expects that it may fail.
  if (/^.*2> ?\/dev\/null/.test(fence.text.slice(offset, offset + CONTEXT))) return 'template'
  return REMARK.example.pattern.test(remark) ? 'example' : undefined
}

/** What introduces the block: its column's header, its list parents and lead-in, then its headings. */
function framedModality(span: Span, block: Block): Modality | undefined {
  const column = block.header?.cells?.[block.cells?.findIndex(cell => holds(cell, span.start)) ?? -1]
  const header = column && block.header?.text.slice(column.start - block.header.start, column.end - block.header.start)
  return (header ? frameOf(header) : undefined) ?? cached(framed, block, () => introducedAs(block))
}

const framed = new WeakMap<Block, Modality | undefined>()

function introducedAs(block: Block): Modality | undefined {
  const frames: string[] = []
  for (let above = block.leadIn ?? block.parent; above; above = above.leadIn ?? above.parent) {
    const intro = sentencesIn(above).at(-1)?.words ?? ''
    if (/:\W*$/.test(intro) || intro.length < 40) frames.push(intro)
  }
  for (let section: Section | undefined = block.section; section && (section.parent || section.depth > 1); section = section.parent)
    frames.push(section.title)
  return frames.map(frameOf).find(Boolean)
}

function frameOf(text: string): Modality | undefined {
  return framesIn(text)[0]
}

const framesIn = remembering((text): Modality[] => {
  const words = text.slice(-CONTEXT).toLowerCase()
  return FRAMES.filter(modality => FRAME[modality].pattern.test(words))
})

/** Whether the words deny something or look back. */
export function hasContrast(words: string): boolean {
  return SENTENCE.denies.pattern.test(words) || SENTENCE.looksBack.pattern.test(words)
}
