import type { Block, Section, Span } from '../../model/document.js'
import type { Finding } from '../../model/finding.js'
import { groupBy, sum } from '../../support/collections.js'
import { replaceSpan } from '../../support/edits.js'
import { digest, shortId } from '../../support/hash.js'
import { plural } from '../../support/text.js'
import { appending, appendUnder, namesakeOf } from '../prose/append.js'
import { isSafety, removableBlocks, spansWithout, standing } from '../prose/cuts.js'
import { isWhollyGenerated } from '../prose/generated.js'
import { saysNothing } from '../prose/signals.js'
import { isStep, type Statement, wordingOf } from '../prose/statements.js'
import { wantsDiff } from './grades.js'
import { commandsSection, missingCommands } from './missing-commands.js'
import type { FileScore, Subject } from './types.js'

export const MOST_CHANGED_LINES = 40
/** A heading, the blank lines around it, and a last line that gains its line end. */
const SECTION_OVERHEAD = 5

/** For a file graded C or lower, one small diff of facts: real commands that it lacks, and lines that say nothing. */
export async function improvementOf(subject: Subject, score: FileScore, absolutePath: string): Promise<Finding | undefined> {
  if (!wantsDiff(score.grade)) return undefined
  const { path, document } = subject.file
  const wantsCommands = score.criteria.commands < 20 && subject.kind !== 'local' && !isWhollyGenerated(document)
  const lacking = wantsCommands && subject.snapshot ? await missingCommands(subject.file.scope, subject.parts, subject.snapshot) : []
  // Added lines must not cost the points for length.
  const added = score.lines + SECTION_OVERHEAD + 2 * lacking.length <= score.lineCap ? lacking : []

  const statements = subject.statements.filter(statement => statement.file === subject.file)
  const originals = originalsIn(statements)
  const namesake = added.length > 0 ? namesakeOf(document, commandsSection(added)) : undefined
  const isIdle = (statement: Statement): boolean => !isSafety(statement) && (saysNothing(statement) || originals.has(statement))
  // A cut in the section that gains the commands could take away the place where they go.
  const cut = removableBlocks(statements, statement => isIdle(statement) && statement.block.section !== namesake)
  const budget = MOST_CHANGED_LINES - (added.length > 0 ? added.length + SECTION_OVERHEAD : 0)
  const linesIn = (spans: Span[]): number => sum(spans.map(({ start, end }) => document.lineOf(end - 1) - document.lineOf(start) + 1))
  cut.splice(budget)
  while (linesIn(spansWithout(document, cut)) > budget) cut.pop()
  if (added.length + cut.length === 0) return undefined

  const edits = spansWithout(document, cut).map(span => ({ span, text: '' }))
  if (added.length > 0 && !namesake) {
    const tail = edits.at(-1)?.span.end === document.text.length ? edits.pop()?.span.start : undefined
    const { span, text } = appending(document.text.slice(0, tail), commandsSection(added))
    edits.push({ span: { start: span.start, end: document.text.length }, text })
  }
  const requires = statements.filter(each => cut.includes(each.block) && !saysNothing(each)).flatMap(each => originals.get(each) ?? [])
  const title = [
    ...(added.length > 0 ? [`add ${plural(added.length, 'command')} that it lacks`] : []),
    ...(cut.length > 0 ? [`cut ${plural(cut.length, 'generic or repeated line')}`] : []),
  ].join(' and ')
  return {
    id: shortId('s', path),
    origin: 'score',
    rule: 'score',
    file: path,
    line: cut[0]?.line ?? 1,
    reason: `graded ${score.grade} (${score.score}): ${title}`,
    evidence: added.map(({ command, file }) => ({ text: `${file} defines ${command}`, direct: true })),
    fingerprint: digest(...added.map(({ command }) => command), ...cut.map(block => block.text)),
    fixes: [
      {
        title,
        proven: false,
        operations: [
          ...edits.map(({ span, text }) => replaceSpan(absolutePath, document.text, span, text)),
          ...(namesake ? [appendUnder(absolutePath, document, namesake, commandsSection(added))] : []),
        ],
        requires: requires.map(original => standing(absolutePath, original)),
      },
    ],
  }
}

/** For each statement that comes a second time word for word and in the same place, its first occurrence. */
function originalsIn(statements: Statement[]): Map<Statement, Statement> {
  const originals = new Map<Statement, Statement>()
  for (const [first, ...others] of groupBy(statements, one => JSON.stringify([wordingOf(one), parentsOf(one.block)])).values()) {
    // A step of a procedure is needed where it stands.
    for (const other of others) if (first && !isStep(other) && other.content.length >= 2) originals.set(other, first)
  }
  return originals
}

/** The same words under another item, lead-in or heading are about something else. */
function parentsOf(block: Block): string[] {
  const above = block.parent ?? block.leadIn
  return above ? [above.text, ...parentsOf(above)] : headingsOf(block.section)
}

function headingsOf(section: Section | undefined): string[] {
  return section ? [section.title, ...headingsOf(section.parent)] : []
}
