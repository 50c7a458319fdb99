import { isContradicted } from '../../model/claim.js'
import type { Span } from '../../model/document.js'
import { direct } from '../../model/evidence.js'
import type { Fix, Operation } from '../../model/finding.js'
import { sum } from '../../support/collections.js'
import { credentialsIn } from '../../support/credentials.js'
import { wholeLines } from '../../support/edits.js'
import { childOf } from '../../support/repo-path.js'
import { estimateTokens } from '../../support/text.js'
import { excerpt } from '../../markdown/words.js'
import { isSafety, removableBlocks } from '../prose/cuts.js'
import { extracting, loadsUnasked } from './extraction.js'
import {
  appendingTo,
  creating,
  homeIn,
  keeping,
  offer,
  placingIn,
  removingBlocks,
  removingSentences,
  removingSpans,
  replacing,
  textFor,
  topicHeading,
} from './fixes.js'
import type { Flaw, Judgement } from './judgement.js'
import { SECRET } from './rules/team-content.js'
import { spanOver, titleOf, topicsOf, within } from './sections.js'
import type { Audited, Hit } from './types.js'

/** Judged text, lifted out of its file. */
interface Lifted {
  removal: Operation[]
  /** The text as it must read in the file at `target`. */
  textIn(target: string): string
}

const SAYS: Record<Flaw, (judgement: Judgement) => string> = {
  'wrong-scope': ({ target }) => (target ? `is about ${target}/` : 'is about the whole repository'),
  restated: ({ originals }) => `restates ${originals[0]?.file.path}`,
  depends: ({ target }) => `depends on ${target}`,
  team: () => 'holds what the team needs too',
  personal: () => 'is personal, in a shared file',
  passing: () => 'will soon be out of date, in a shared file',
  changed: () => 'speaks of code that has changed in kind',
  wordy: () => 'is wordy',
  reference: () => 'could be looked up when needed',
  repeated: () => 'is said a second time',
  needless: () => 'does not earn its tokens',
}
const SAVES_TOKENS: Flaw[] = ['wordy', 'reference', 'repeated', 'needless']

/** Whatever the rule, it is a JUDGMENT, and none of its fixes is proven. */
export async function judgedHit(judgement: Judgement, audited: Audited): Promise<Hit> {
  const { flaw, why, section, statements, isWhole, originals, edit, quotes } = judgement
  const [first] = statements
  const subject = isWhole || !first ? titleOf(section) : `"${excerpt(first.text)}"`
  const fixes = await fixesFor(judgement, audited)
  return {
    line: isWhole && section.depth > 1 ? section.line : (first?.line ?? section.line),
    span: spanOver(statements),
    severity: 'JUDGMENT',
    reason: `the reader finds that ${subject} ${SAYS[flaw](judgement)}${why && `: ${why}`}`,
    evidence: [
      ...originals.slice(0, 3).map(({ file, line, text }) => direct(`${file.path}:${line} says "${excerpt(text)}"`)),
      ...judgement.evidence,
    ],
    fixes,
    tokensSaved: SAVES_TOKENS.includes(flaw) && fixes[0] ? savedBy(fixes[0]) : undefined,
    reading: { flaw, rewrite: edit?.text, target: judgement.target, quotes },
  }
}

async function fixesFor(judgement: Judgement, audited: Audited): Promise<Fix[]> {
  const { flaw, section, statements, isWhole, target = '', originals, edit } = judgement
  const { file, site } = audited
  const lifted = lift(judgement, audited)
  const cut = (title: string): Fix[] => offer(title, lifted && !statements.some(isSafety) ? lifted.removal : [])
  const rewrite = offer("use the reader's text", edit ? [replacing(audited, edit, edit.text.replace(/\r\n?/g, '\n'))] : [])
  switch (flaw) {
    case 'wrong-scope': {
      const home = homeIn(target, audited)
      return lifted ? offer(`move to ${home}`, placingIn(target, audited, lifted.textIn(home), lifted.removal)) : []
    }
    case 'team': {
      const shared = site.inFolder(file.scope, file)
      if (!shared || !lifted || statements.some(({ claims }) => claims.some(isContradicted))) return []
      const text = lifted.textIn(shared.path)
      const mayHoldSecret = SECRET.test(text) || credentialsIn(text).length > 0
      return mayHoldSecret ? [] : offer(`move to ${shared.path}`, appendingTo(audited, shared, text, lifted.removal))
    }
    case 'personal':
      return [...movingToLocal(lifted, audited), ...cut('cut it')]
    case 'passing':
      return [...cut('cut it'), ...movingToLocal(lifted, audited)]
    case 'restated':
    case 'repeated':
      return keeping(originals, audited, edit ? rewrite : cut('delete the copy'))
    case 'reference': {
      const canGo = isWhole && isLeafTopic(judgement, audited) && loadsUnasked(audited)
      return offer('extract it to a reference, and leave a pointer', canGo ? await extracting(audited, section, 'reference') : [])
    }
    case 'depends':
      return edit ? rewrite : cut('drop the reference')
    case 'needless':
      return edit ? rewrite : cut('cut it')
    case 'changed':
    case 'wordy':
      return rewrite
  }
}

/** Only Claude Code has a local file. */
function movingToLocal(lifted: Lifted | undefined, audited: Audited): Fix[] {
  const { file, site } = audited
  if (!lifted || !site.namesOf(file).includes('CLAUDE.md')) return []
  const path = childOf(file.scope, 'CLAUDE.local.md')
  const [local, text] = [site.at(path), lifted.textIn(path)]
  if (local) return offer(`move to ${path}`, appendingTo(audited, local, text, lifted.removal))
  return offer(`move to ${path}`, site.snapshot.kind(path) ? [] : [...lifted.removal, creating(audited, path, text)])
}

/** Undefined where the text cannot go without breaking what stays: a lead-in, an item that holds others, a part of a table or fence. */
function lift(judgement: Judgement, audited: Audited): Lifted | undefined {
  const { section, statements, isWhole } = judgement
  const { file, site } = audited
  const { document } = file
  if (isWhole && isLeafTopic(judgement, audited)) {
    // Comments at a section's end are another tool's markers, and stay.
    const span = { start: section.start, end: section.blocks.findLast(block => !block.text.startsWith('<!--'))?.outer.end ?? section.end }
    return { removal: removingSpans(audited, [span]), textIn: target => topicHeading(file, span) + textFor(target, file, span, site) }
  }
  const own = audited.statements.filter(({ block }) => block.section === section)
  const blocks = removableBlocks(own, statement => statements.includes(statement))
  const sentences = statements.filter(({ block }) => !blocks.includes(block))
  const canGoAlone = sentences.every(
    ({ block, text }) =>
      (block.kind === 'paragraph' || block.kind === 'item') &&
      !text.endsWith(':') &&
      own.some(other => other.block === block && !statements.includes(other)),
  )
  if (!canGoAlone) return undefined
  const outer = blocks.filter(block => !block.parent || !blocks.includes(block.parent)).map(block => block.outer)
  const spans: Span[] = [...outer, ...sentences].sort((a, b) => a.start - b.start)
  const isList = sentences.length === 0 && within(spanOver(spans), blocks).every(block => block.kind === 'item')
  const isNested = (span: Span): boolean => wholeLines(document.text, span).start < span.start
  return {
    removal: [...removingBlocks(audited, blocks), ...removingSentences(audited, sentences, own)],
    textIn(target) {
      const texts = spans.map(span => textFor(target, file, span, site))
      // Text without a heading would become part of whatever topic the other file ends with.
      const endsInTopic = (site.at(target)?.document.sections.at(-1)?.depth ?? 0) > 1
      const title = section.depth > 1 ? section.title : endsInTopic ? 'General' : undefined
      const heading = title === undefined ? '' : `## ${title}\n\n`
      return heading + texts.join(isList && !spans.some(isNested) ? '\n' : '\n\n')
    },
  }
}

/** A section with subsections is judged without them, so it never takes them along. */
function isLeafTopic({ section }: Judgement, { file: { document } }: Audited): boolean {
  return topicsOf(document).includes(section) && !document.sections.some(other => other.parent === section)
}

function savedBy({ operations }: Fix): number {
  const saved = operations.map(edit => (edit.kind === 'replace' ? estimateTokens(edit.expected) - estimateTokens(edit.text) : 0))
  return Math.max(0, sum(saved))
}
