import type { CommitTitle, Excerpt, Offer, QueuedCause } from '../../daemon/api/causes.js'
import type { QueuedFix } from '../../daemon/api/queue.js'
import { groupBy, unique } from '../../daemon/support/collections.js'
import { plural } from '../../daemon/support/text.js'
import { type Batch, batchesOf, isQueuedRemoval, type Member, subjectOf } from '../review/members.js'
import { place, renderEvidence, renderFix } from './findings.js'
import { marks } from './marks.js'
import { style, visible } from './terminal.js'
import { screenWidth, truncate, widthOf, wrap } from './wrap.js'

export interface ShownCause extends QueuedCause {
  fixes: QueuedFix[]
}

const SAFETY_NOTE = ' (safety: rewrite only)'

/** One line for each, numbered from `first + 1`. */
export function renderCauseList(page: ShownCause[], first: number): string[] {
  const width = String(first + page.length).length
  return [
    ...page.map((cause, offset) => truncate(`${String(first + offset + 1).padStart(width)}. ${summaryOf(cause)}`, screenWidth())),
    ...(page.length > 1 ? [style.dim(`Decide one by one, or pick from this list: select ${first + 1},${first + page.length}`)] : []),
    '',
  ]
}

function summaryOf({ fixes, commit, title }: ShownCause): string {
  const [fix] = fixes as [QueuedFix]
  if (fixes.length > 1) {
    const cause = commit ? `${commit.sha.slice(0, 7)} ${commit.subject}` : (title ?? fix.reason)
    return `${countOf(fixes)}  ${visible(cause)}`
  }
  const { options } = fix
  const offer = options.length > 1 ? `${options.length} options` : (options[0]?.title ?? 'needs your own wording')
  const where = place(fix).length > screenWidth() / 2 ? marks.ellipsis + place(fix).slice(-screenWidth() / 2 + 3) : place(fix)
  return `${where}  ${fix.suspect ? 'suspect: ' : ''}${visible(offer)}`
}

function countOf(fixes: QueuedFix[]): string {
  return plural(fixes.length, fixes.every(fix => fix.suspect) ? 'suspect' : 'finding')
}

/** The commit, what it did to each name, and every line that an answer would change. */
export function renderCause({ commit }: ShownCause, open: Member[], label: string): string[] {
  const [only] = open
  if (only && open.length === 1) return renderMember(only, label, 'v shows them', renderCommit(commit))
  const files = unique(open.map(({ fix }) => fix.file))
  const heading = `${countOf(open.map(({ fix }) => fix))} in ${files.length > 1 ? `${files.length} files` : visible(files[0] ?? '')}`
  return [...wrap(heading, label, '  ').map(style.bold), ...renderCommit(commit), ...renderSubjects(open, true)]
}

/** What an answer has left open. */
export function renderRest(open: Member[]): string[] {
  return ['', style.bold(`${countOf(open.map(({ fix }) => fix))} left`), ...renderSubjects(open, false)]
}

export function renderInFull(members: Member[]): string[] {
  return members.flatMap(member => renderMember(member, members.length > 1 ? `#${member.number} ` : ''))
}

function renderMember({ fix, offers, excerpts = [] }: Member, label: string, rest?: string, commit: string[] = []): string[] {
  return renderFix({ ...fix, options: offers.map(withDoubt) }, label, rest, [...commit, ...excerpts.flatMap(renderExcerpt)])
}

function renderCommit(commit: CommitTitle | undefined): string[] {
  return commit ? wrap(`${commit.day} ${visible(commit.subject)}`, `  ${style.yellow(commit.sha.slice(0, 7))} `, '    ') : []
}

function renderExcerpt({ heading, lines }: Excerpt): string[] {
  const fitted = (text: string): string => truncate(`    | ${visible(text).replaceAll('\t', ' ')}`, screenWidth())
  return [...wrap(visible(heading), '    | '), ...lines.map(fitted)].map(style.dim)
}

function withDoubt(offer: Offer): Offer {
  return offer.choice.change?.kind === 'successor' ? { ...offer, title: `${offer.title} (likely)` } : offer
}

function renderSubjects(open: Member[], withDiff: boolean): string[] {
  const severalFiles = unique(open.map(({ fix }) => fix.file)).length > 1 || !withDiff
  return [...groupBy(batchesOf(open), batch => subjectOf(batch.members[0])).values()].flatMap(batches => {
    const members = batches.flatMap(batch => batch.members)
    const [first] = members as [Member]
    if (first.anchor === undefined) return ['', ...renderMember(first, `#${first.number} `)]
    const reasons = unique(members.map(({ fix }) => fix.reason.replace(SAFETY_NOTE, '')))
    // Lines that blame one commit differ at most in how far they follow the name from there.
    const fullest = reasons.filter(reason => !reasons.some(other => other !== reason && other.startsWith(reason)))
    return [
      '',
      ...fullest.flatMap(reason => wrap(visible(reason), '  ')),
      ...(withDiff ? (first.excerpts ?? []).flatMap(renderExcerpt) : []),
      ...batches.flatMap(batch => renderBatch(batch, severalFiles, batches.length > 1)),
    ]
  })
}

function renderBatch({ members, firstChoice }: Batch, withFile: boolean, hasNeighbours: boolean): string[] {
  const [{ offers }] = members
  const titles = offers
    .map(withDoubt)
    .flatMap(({ title }, index) => wrap(visible(title), `  ${firstChoice ? `${firstChoice + index})` : marks.arrow} `))
  return [
    ...(titles.length === 0 && hasNeighbours ? ['  no fix:'] : titles.map(style.cyan)),
    ...[...groupBy(members, ({ fix }) => fix.file)].flatMap(([file, own]) => [
      ...(withFile ? [style.dim(`    ${visible(file)}`)] : []),
      ...own.flatMap(renderLine),
    ]),
  ]
}

/** A line that only changes a name is shown around that name. Any other is shown as far as it would be taken out. */
function renderLine({ number, fix, anchor = '', offers, removal }: Member): string[] {
  const lead = `${`#${number}`.padStart(7)} ${`:${fix.line}`.padEnd(5)} `
  const indent = ' '.repeat(lead.length)
  const [offer] = offers
  const isSwap = offer !== undefined && offer.shown === undefined && !isQueuedRemoval(offer)
  const line = fix.lineText?.trim() ?? '(not shown, since it holds a credential)'
  const text = visible((isSwap ? line : (offer?.shown ?? removal?.shown ?? line)).replace(/\s+/g, ' '))
  const doubts = fix.suspect ? fix.evidence.slice(1).filter(one => !one.direct) : []
  const notes = [
    ...(fix.suspect ? [['suspect', ...doubts.slice(-1).map(one => one.text)].join(': ')] : []),
    ...(removal || offer ? [] : [fix.reason.endsWith(SAFETY_NOTE) ? 'safety: rewrite only' : 'cannot be removed']),
    ...unique(offers.flatMap(({ problem }) => (problem ? [`cannot be applied: ${problem}`] : []))),
  ]
  return [
    ...(isSwap ? [lead + around(text, visible(anchor), screenWidth() - lead.length)] : wrap(text, lead, indent)),
    ...notes.flatMap(note => wrap(`(${visible(note)})`, indent).map(style.yellow)),
    ...renderEvidence(
      fix.evidence.filter(one => one.text.startsWith('the reader')),
      indent,
    ),
  ]
}

function around(text: string, name: string, width: number): string {
  const at = text.indexOf(name)
  if (at < 0 || widthOf(text.slice(0, at + name.length)) < width - marks.ellipsis.length) return truncate(text, width)
  const room = Math.max(0, Math.floor((width - widthOf(name)) / 2))
  return truncate(
    marks.ellipsis +
      Array.from(text.slice(0, at))
        .slice(-room || Infinity)
        .join('') +
      text.slice(at),
    width,
  )
}
