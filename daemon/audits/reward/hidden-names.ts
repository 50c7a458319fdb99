import { RUNNERS } from '../../claims/script/runners/index.js'
import { parseDocument } from '../../markdown/document.js'
import { holds } from '../../markdown/inlines.js'
import { commandsIn } from '../../markdown/shell.js'
import { sentencesOf } from '../../markdown/sentences.js'
import { termOf } from '../../markdown/terms.js'
import type { Document, Span } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import { unique } from '../../support/collections.js'

const TASK = String.raw`[a-z][\w:-]*\w`
const PROGRAM = `(?:${RUNNERS.flatMap(runner => runner.programs).join('|')})`
const PLAIN_COMMAND = new RegExp(
  String.raw`\b(?:${PROGRAM} (?:run|task|-[es]) ${TASK}|(?:pnpm|yarn) ${TASK}|npm test\b|${PROGRAM} [a-z]+:\w${TASK})`,
  'g',
)
/** Many runners are English words or plain nouns too, so their short form counts only where a command can stand. */
const SHORT_COMMAND = new RegExp(
  String.raw`(?<=(?:^[\s\d.>*#|-]*|[:(|"'] ?|\b(?:[Rr]un|[Uu]se|[Cc]all|with|via|then) ))${PROGRAM} ${TASK}`,
  'gm',
)
const PLAIN_PATH = /(?<![\w./@:~$-])(?:\.\/)?(?:[\w.-]+\/)+(?:[\w-]+\.[a-z]{1,4}\b|(?![\w<{*$]))/g
const QUOTED = /(?<!`)`([^`\r\n]{3,200})`(?!`)/g
const MOST_NAMES = 500

/**
 * The file as a list of the names that verification would pass over: commands and paths without backticks, and names in comments,
 * frontmatter and sample text. An agent reads them all the same. Undefined if there are none.
 */
export function hiddenNamesIn(file: MemoryFile): MemoryFile | undefined {
  const items = hiddenNames(file.document)
    .slice(0, MOST_NAMES)
    .map(name => `- \`${name}\`\n`)
  return items.length === 0 ? undefined : { ...file, document: parseDocument(items.join('')) }
}

function hiddenNames(document: Document): string[] {
  const { text, blocks } = document
  const checked: Span[] = [
    ...blocks.flatMap(({ inlines }) => inlines.filter(({ kind }) => kind !== 'comment')),
    ...commandsIn(document, sentencesOf(document)),
  ]
  const fences = blocks.filter(({ kind }) => kind === 'fence')
  const found = (pattern: RegExp, skipped: Span[]): string[] =>
    Array.from(text.matchAll(pattern)).flatMap(({ 0: whole, 1: quoted, index }) =>
      skipped.some(span => holds(span, index)) ? [] : (quoted ?? whole),
    )
  const commands = [...found(PLAIN_COMMAND, checked), ...found(SHORT_COMMAND, checked)]
  // Sample code is full of paths that are not this repository's.
  const paths = found(PLAIN_PATH, [...checked, ...fences])
  const quotedPaths = found(QUOTED, checked).filter(name => /^[\w./-]+\/[\w./-]*$|^\.\/[\w./ -]+$/.test(name))
  return unique([...commands.filter(namesTask), ...paths, ...quotedPaths, ...found(QUOTED, [...checked, ...fences])])
}

/** Not so for "make sure" or "pnpm is". */
function namesTask(command: string): boolean {
  return command.includes(' run ') || termOf(command.slice(command.lastIndexOf(' ') + 1)) !== ''
}
