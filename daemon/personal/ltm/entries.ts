import type { Block, Section } from '../../model/document.js'
import type { Problem } from '../../model/problem.js'
import { statementOf } from '../../markdown/statement.js'
import { closerAt } from '../../audits/prose/open-block.js'
import type { Entry, LtmFile } from './types.js'

const PINNED = new Set(['About Me', 'Current Projects', 'Technical Environment', 'Patterns & Preferences', 'Pinned'])
const DECAYING = new Set(['Key Actions', 'Key Decisions', 'Key Learnings', 'Key Lessons'])
const DATED = /^\((\d{4}-\d\d-\d\d)\) +\[([^\]\r\n]+)\] +(?=\S)/
/** A line that opens like an entry, and is no list item. */
const STRAY = /^[-*•–]? ?(?:\(\d{4}-|\[?\d{4}-\d\d-\d\d\]?:? +\[)/gm
const HOLDS_ENTRY = /^- \(\d{4}-/m
const NO_HEADING = 'it stands under no "## " heading'
const GRAMMAR = 'expected "- (YYYY-MM-DD) [type] text"'

/** A malformed entry goes into `problems` instead, so nothing is ever offered for it. */
export function entriesOf(file: LtmFile, problems: Problem[]): Entry[] {
  const { document } = file
  const report = (line: number, fault: string): void =>
    void problems.push({ file: file.path, line, message: `malformed entry: ${fault}; left as it is` })
  return document.blocks.flatMap((block): Entry[] => {
    const section = headingOf(block.section)
    if (HOLDS_ENTRY.test(block.text) && closerAt(document, block.outer.end) !== '')
      report(
        block.line,
        `the ${block.kind === 'fence' ? 'code fence' : 'comment'} that opens here is never closed, and hides the entries below it`,
      )
    if (block.parent || (block.kind !== 'item' && block.kind !== 'paragraph')) return []
    for (const stray of block.text.matchAll(STRAY)) {
      if (block.kind !== 'item' || stray.index > 0) report(document.lineOf(block.start + stray.index), GRAMMAR)
    }
    if (block.kind !== 'item') return []
    const fault = faultOf(block.text, section)
    if (fault) report(block.line, fault)
    return fault || section === undefined || block.text === '' ? [] : [entryOf(file, block, section)]
  })
}

export function isPreference({ section, type, text }: Entry): boolean {
  return (
    section === 'About Me' ||
    /^pref/i.test(type ?? '') ||
    /^(?:(?:the )?user |I )?(?:prefers?|likes?|dislikes?|hates?|wants?)\b/i.test(text)
  )
}

export function isWorkaround({ type, text }: Entry): boolean {
  return /^(?:gotcha|pitfall|workaround)$/i.test(type ?? '') || /\bwork-?around\b/i.test(text)
}

/** The end of the entry's day, since it may speak of work that was committed that day. */
export function writtenTime(date: string | undefined): number | undefined {
  return date === undefined ? undefined : new Date(`${date}T23:59:59`).getTime()
}

function headingOf(section: Section | undefined): string | undefined {
  return section === undefined || section.depth < 2 ? undefined : section.depth === 2 ? section.title : headingOf(section.parent)
}

function faultOf(text: string, section: string | undefined): string | undefined {
  const date = DATED.exec(text)?.[1]
  if (date === undefined && section === undefined && text !== '') return NO_HEADING
  if (date === undefined) return /^\(?\d+[-/]\d+[-/]\d/.test(text) || DECAYING.has(section ?? '') ? GRAMMAR : undefined
  const time = new Date(date)
  if (Number.isNaN(time.getTime()) || !time.toISOString().startsWith(date)) return `${date} is no date`
  return section === undefined ? NO_HEADING : undefined
}

function entryOf(file: LtmFile, block: Block, section: string): Entry {
  const { start } = block.outer
  // Markdown would count an unindented next line as part of the item; the tools that write these files would not.
  const [source = ''] = file.document.text
    .slice(start, block.outer.end)
    .trimEnd()
    .split(/[ \t]*[\r\n]+(?=\S)/)
  const [prefix = '', date, type] = DATED.exec(block.text) ?? []
  const text = source.slice(block.start - start + prefix.length)
  const place = { file, start, end: start + source.length, line: block.line, section }
  return { ...place, pinned: PINNED.has(section), date, type, source, text, statement: statementOf(text) }
}
