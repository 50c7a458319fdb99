import type { Modality } from '../model/claim.js'
import type { Block, Section, Span } from '../model/document.js'
import { cached } from '../support/collections.js'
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
  before?: RegExp
  after?: RegExp
  lead?: RegExp
  tail?: RegExp
  /** Words anywhere in the sentence that cancel the sign. */
  unless?: RegExp
}

const NEGATION = String.raw`(?:never|don'?t|do not|must not|should not|shouldn'?t|no longer)`
const ARTICLES = String.raw`(?:(?:the|a|an|any|your|our|its|file|files|folder|directory|local|real) )*`
const ILLUSTRATES = String.raw`\b(?:like|such as|e\.g\.|for example),? (?:§,? (?:and |or )?)*$`
const pattern = (source: string): RegExp => new RegExp(source)

/** The first that fits decides. */
const SIGNS: Sign[] = [
  {
    modality: 'requires-absent',
    lead: pattern(String.raw`${NEGATION} (?:ever )?(?:commit|check in|bring back|re-?introduce|re-?create|re-?add|resurrect) ${ARTICLES}$`),
    tail: /^ ?(?:files? |folder |directory )?(?:(?:must|should) (?:not|never) (?:be (?:committed|checked in|tracked|re-?introduced|re-?created)|come back)|is never committed)/,
    after: pattern(String.raw`^[^§]*${NEGATION} (?:bring (?:it|them) back|(?:re-?introduce|re-?create|re-?add|restore) (?:it|them))`),
    unless:
      /\b(?:unless|without|except|changes?|edits?|modifications?|updates?|manually|by hand|alone|separately|directly|if|when|until|with|that|containing|from|together)\b/,
  },
  {
    modality: 'past',
    lead: /\b(?:old|older|former|formerly|previous|previously|original|originally|obsolete|retired|removed|deleted|dropped|defunct|was|were|(?<!\b(?:is|are|be|and|,) )used to (?:be|live|have|use)(?: \w+){0,2}|(?:commit|tag|revision) (?:\w+ ){0,3}(?:contains|has|had)|replace[sd]|supersede[sd]|renamed|(?:renamed|moved|migrated|migrating|ported|extracted|switched|split|derived)(?: \w+){0,2} (?:from|off|out of)|no longer(?: \w+){1,3}|no more|there(?: is|'s| are) no)(?: (?:the|a|an|in|at|as|called|named|[\w-]+))?(?: [\w-]+)? ?[(:]? ?$/,
    before:
      /\b(?:(?:we|was|were|been|have|has) (?:deleted|removed|retired|dropped)|(?:we|it|this|they|§) used to|previously|formerly|historically|originally|before the \w+,)\b(?:(?!\b(?:now|use|see|instead|favou?r|replaced by|to)\b)[^;])*$/,
    tail: /^[ )]*(?:(?!(?:before|after|when|if|once|until|unless|because|so|that|they|it|and|or|to|for|in|of) )[\w-]+ ){0,3}?(?:\(|[-—–:] )?(?:(?:was|were|has been|have been|is|are|got) (?:\w+ )?(?:removed|deleted|retired|dropped|renamed|replaced|superseded|gone|obsolete|moved|merged|split|folded)|no longer|(?:does not|doesn'?t|do not|don'?t) exist|used to (?:be|live|hold|contain)|(?:removed|deleted|retired|gone|obsolete)(?:[).,;]|$| in\b)|(?:is|are) now (?:called |named )?§)/,
  },
  {
    // A tale in the past tense: "PR #12 inverted `x`", "`x` rejected the value".
    modality: 'past',
    lead: /[\w#.]\d\)? (?:\w+ly )?\w{3,}ed (?:the )?$/,
    tail: /^ (?!(?:need|feed|seed|speed|embed|exceed) )\w{3,}ed (?:§|the |an? |all |every )/,
  },
  {
    modality: 'external',
    before:
      /\b(?:upstream|(?:in|from|of) (?:that|the other|another|their|a separate|a sibling|the \S+) (?:repo|repository)\b|(?:user|consumer|customer|client)s?'s? (?:project|repo|machine|app|home|workspace)|on (?:your|the user's) machine|(?:downstream|consuming|generated|target|scaffolded) (?:project|repo|app)s?)[^;]*$/,
    tail: /^[ )]*(?:\w+ )?\(?(?:(?:in|from|of) (?:that|the other|another|their|a separate|a sibling|the (?!same|current|main|root)\S+) (?:repo|repository)\b(?! root)|upstream|in (?:the user'?s|their|the consuming|the target|the generated) )/,
    unless: /\bthis (?:repo|repository)\b/,
  },
  {
    modality: 'avoided',
    lead: pattern(
      String.raw`(?:\b(?:avoid|avoiding|instead of|rather than|not|never|no|nor|without|over|unlike|forbids?|bans?|vs\.?)|${NEGATION}(?: \w+)? (?:use|call|import|run|(?:re-?)?create|(?:re-?)?add|re-?introduce|restore|commit|bring back|write|put|place|introduce|rely|reach|reference|pass|name)(?: (?!in\b|and\b|but\b|use\b|see\b)\w+){0,4}|❌|✗)(?: (?:use|\w+ing|the|a|an|any|raw|bare|plain|direct|in|under))* ?:? ?$`,
    ),
    before: pattern(String.raw`(?:${NEGATION}|\bavoid)\b[^;:—§]*${ILLUSTRATES}`),
    tail: /^[ )]*(?:is|are) (?:banned|forbidden|prohibited|discouraged|deprecated|not (?:used|allowed|supported|needed))/,
  },
  {
    modality: 'generated',
    lead: /\b(?:writes?|written|outputs?|generates?|generated|auto-generated|produces?|produced|emits?|emitted|creates|created|saves|saved|stores|dumps?|caches|cached|downloads|downloaded|builds|built|compiles|compiled|git-?ignored|ignored|untracked|temporary|logs|logged|clones|cloned|installs|installed|persists|persisted)(?: [\w-]+){0,3}? ?(?:(?<=\b(?:to|into|at|under|in|as|the|a|an|[a-z]+[sd]|write|output)) ?)?[:(→]? ?$/,
    before: /\b(?:ignore|exclude)\b(?:[^;§]*:)? (?:§,? (?:and |or )?)*$/,
    tail: /^[ )]*(?:[\w-]+ )?(?:\(|[-—–:] |is |are |gets |will be )(?:\w+,? ){0,2}?(?:auto-?)?(?:generated|git-?ignored|ignored|untracked|not (?:committed|tracked|checked in)|created|built|written|build output|local[- ]only)\b/,
  },
  {
    modality: 'template',
    lead: pattern(
      String.raw`\b(?:create|creating|touch|make|add|adding|write|save|name it|named|call it|called|scaffold|copy \S+ (?:to|as)|rename (?:\S+ )?to|new(?: \w+){0,2})(?: (?:new|empty))? ${ARTICLES}(?:(?:new|empty) )?(?:(?:\w+ )?(?:file|folder|directory|module|script) )?(?:(?:named|called|at|as) )?[:(]? ?$|\b(?:if|whether|when|unless) (?:there is |there's |it has |you have )?${ARTICLES}$|\boptional(?:ly)? (?:\w+ )?$`,
    ),
    after:
      /^[^§;]*\b(?:if (?:it |they |one )?(?:is |are )?(?:present|exists?|available|missing|absent|any|needed)|when (?:present|available|it exists)|to be (?:created|written|added)|not yet|planned|future work|in the future|coming soon)\b|^[ )]*\(optional/,
  },
  {
    modality: 'example',
    before:
      /\b(?:e\.g|eg|i\.e|for example|for instance|examples?|such as|like|say|something|would|could|might|legacy|deprecated|defaults?|pattern|naming|format)\b[^;)]*$/,
    after: /^[^;]*(?:\betc\b|\.\.\.|…)|^ ?(?:→|->|=>|becomes)/,
  },
]

const FRAMES: [Modality, RegExp][] = [
  [
    'past',
    /\b(?:removed|deleted|retired|no longer|changelog|history|historical|old (?:name|path|location|layout|structure)s?|previously|formerly)\b\W*(?:\w+\W*){0,2}$|^\W*(?:old|was|from|previous|before)\W*$/,
  ],
  ['avoided', /❌|^\W*(?:bad|wrong|incorrect|avoid|don'?t|do not use|never|anti-?patterns?|forbidden|banned|instead of|not this)\b/],
  ['template', /\b(?:planned|proposed|future|roadmap|to create|to be created|todo|new files?)\b/],
  ['generated', /\b(?:generated|outputs?|artifacts|git-?ignored)\b\W*(?:\w+\W*)?$/],
  ['example', /\b(?:examples?|e\.g|samples?|templates?|naming|such as)\b/],
]

export function modalityOf(span: Span, block: Block, sentence?: Sentence): Modality {
  const around = sentence && surroundings(span, sentence)
  const own = around && SIGNS.find(sign => fits(sign, around))?.modality
  const remarked = own ?? (block.kind === 'fence' ? remarkModality(span, block) : statusModality(span, block))
  const modality = remarked ?? framedModality(span, block) ?? 'requires-present'
  // An instruction is about the present, even in a section about the past.
  return !own && modality === 'past' && /(?:^|[;:,] |\bnow )(?:use|see|run|call|read) (?:the )?$/.test(around?.lead ?? '')
    ? 'requires-present'
    : modality
}

function fits(sign: Sign, around: Surroundings): boolean {
  if (!(['lead', 'tail', 'before', 'after'] as const).some(part => sign[part]?.test(around[part]))) return false
  // In "they are banned in `x`; do not bring them back", `x` is only the place.
  if (sign.modality === 'requires-absent' && /\b(?:in|at|by|see|under|to) (?:the )?$/.test(around.lead) && !sign.lead?.test(around.lead))
    return false
  // "Generated from `x`" and "built with `x`" name the source, which is there.
  if (
    sign.modality === 'generated' &&
    /\b(?:from|by|with|using|via|on|for|and|see) (?:the )?$/.test(around.lead) &&
    !sign.tail?.test(around.tail)
  )
    return false
  if (
    sign.modality === 'past' &&
    /\b(?:by|with|to|into|of|now|use|see) (?:the )?$/.test(around.lead) &&
    !/\bout of $/.test(around.lead) &&
    !sign.tail?.test(around.tail)
  )
    return false
  return !sign.unless?.test(`${around.before} ${around.after}`)
}

const CONTEXT = 300
const marked = new WeakMap<Sentence, string>()

function surroundings(span: Span, sentence: Sentence): Surroundings {
  const text = cached(marked, sentence, () => {
    const chars = sentence.words.split('')
    for (const { start, end } of sentence.inlines)
      chars.fill('\0', start - sentence.start, end - sentence.start).fill('§', start - sentence.start, start - sentence.start + 1)
    return chars.join('')
  })
  const whole = sentence.inlines.find(inline => holds(inline, span.start)) ?? span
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
  if (/❌|✗|^\W*(?:bad|wrong|incorrect|don'?t|do not|never|avoid)\b/m.test(remark)) return 'avoided'
  if (/\((?:removed|deleted|old)|\bno longer\b|^\W*(?:old|before|removed)\b/m.test(remark)) return 'past'
  if (/\b(?:generated|git-?ignored|not committed|build output|created (?:at|by|on))\b/.test(sameLine?.toLowerCase() ?? ''))
    return 'generated'
  // The command expects that it may fail.
  if (/^.*2> ?\/dev\/null/.test(fence.text.slice(offset, offset + CONTEXT))) return 'template'
  if (/\b(?:optional|planned|future|if (?:needed|present))\b/.test(sameLine?.toLowerCase() ?? '')) return 'template'
  return /\b(?:example|e\.g)\b/.test(remark) ? 'example' : undefined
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
  const words = text.slice(-CONTEXT).toLowerCase()
  return FRAMES.find(([, sign]) => sign.test(words))?.[0]
}

const CONTRAST =
  /\b(?:not|no|nothing|none|never|instead|rather|unlike|vs|former\w*|previous\w*|earlier|old|was|were|had|used to|gone|(?:delet|remov|retir|renam|replac|mov|dropp|migrat)ed|breaks|broke)\b|n['’ ]t\b/i

/** Whether the words deny something or look back. */
export function hasContrast(words: string): boolean {
  return CONTRAST.test(words)
}
