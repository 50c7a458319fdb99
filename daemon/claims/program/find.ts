import { isPlaceholder } from '../../markdown/placeholders.js'
import type { Draft, ParsedFile, Sentence, ShellCommand, Word } from '../../markdown/types.js'
import { layersOf } from '../../markdown/wrappers.js'
import { isSourceFile } from '../../markdown/path-text.js'
import { cached, groupBy, unique } from '../../support/collections.js'
import { matchesIn } from '../../support/text.js'
import { draftAt } from '../surroundings.js'

/** How a command names the program that takes the flag or subcommand. */
export type Program =
  | { by: 'name'; name: string }
  | { by: 'script'; path: string }
  /** A package script, which may start any tool. */
  | { by: 'task'; name: string }
  /** `cargo run --`, `go run .` and the like start whatever this project builds. */
  | { by: 'build' }
  /** A code span holds the flag alone. These are the first words of the commands in its section. */
  | { by: 'context'; names: string[] }
  /** The flag stands in plain text, as in an agent's own notes. These are the words right before it. */
  | { by: 'text'; names: string[] }

export interface ProgramDetail {
  shape: 'flag' | 'subcommand'
  program: Program
  /** For a first subcommand: the others that its fence or list gives the same program. */
  siblings?: string[]
}

const FLAG = /^--([a-z][a-z\d]+(?:-[a-z\d]+)*)(?:$|[= ])/
const UNMARKED_FLAG = /(?<=\w )--[a-z][a-z\d]+(?:-[a-z\d]+)*/g
const SUBCOMMAND = /^[a-z][a-z\d]+(?:[-:][a-z\d]+)*$/
const SUPPLIED_BY_LIBRARY = /^(?:--)?(?:help|version|completions?)$/
const INTERPRETER = /^(?:node|bun|deno|tsx|ts-node|python[\d.]*|ruby|php|bash|sh)$/
const MAX_NESTING = 2
const MAX_NAMES = 8

const drafted = new WeakMap<ParsedFile, Draft<ProgramDetail>[]>()

export function extractArguments(parsed: ParsedFile, shape: ProgramDetail['shape']): Draft<ProgramDetail>[] {
  return cached(drafted, parsed, () => argumentsIn(parsed)).filter(({ detail }) => detail.shape === shape)
}

function argumentsIn(parsed: ParsedFile): Draft<ProgramDetail>[] {
  const bySection = groupBy(parsed.commands, ({ block }) => block.section)
  const namesIn = new Map(Array.from(bySection, ([section, all]) => [section, unique(all.map(({ words }) => words[0]?.value ?? ''))]))
  const alone = parsed.sentences.flatMap(sentence =>
    sentence.inlines.flatMap(({ kind, value, valueStart }) => {
      const flag = kind === 'code' ? FLAG.exec(value)?.[1] : undefined
      if (!flag || SUPPLIED_BY_LIBRARY.test(flag)) return []
      const names = namesIn.get(sentence.block.section)?.slice(0, MAX_NAMES) ?? []
      const span = { start: valueStart, end: valueStart + flag.length + 2 }
      return draftAt<ProgramDetail>(parsed, span, sentence.block, sentence, { shape: 'flag', program: { by: 'context', names } })
    }),
  )
  const byCommand = parsed.commands.map(command => draftsIn(parsed, command))
  noteSiblings(
    parsed,
    byCommand.flatMap(([first]) => (first?.detail.shape === 'subcommand' ? first : [])),
  )
  return [...alone, ...byCommand.flat(), ...parsed.sentences.flatMap(sentence => unmarkedFlagsIn(parsed, sentence))]
}

function unmarkedFlagsIn(parsed: ParsedFile, sentence: Sentence): Draft<ProgramDetail>[] {
  return matchesIn(sentence.words, UNMARKED_FLAG).flatMap(({ 0: flag, index }) => {
    const names = sentence.words
      .slice(Math.max(0, index - 60), index)
      .trim()
      .split(' ')
      .slice(-MAX_NESTING - 1)
    const span = { start: sentence.start + index, end: sentence.start + index + flag.length }
    const detail: ProgramDetail = { shape: 'flag', program: { by: 'text', names } }
    return SUPPLIED_BY_LIBRARY.test(flag) ? [] : { ...draftAt(parsed, span, sentence.block, sentence, detail), incidental: true }
  })
}

function noteSiblings({ file }: ParsedFile, drafts: Draft<ProgramDetail>[]): void {
  const nameOf = ({ start, end }: Draft<ProgramDetail>): string => file.document.text.slice(start, end)
  const placeOf = ({ block, detail }: Draft<ProgramDetail>): string =>
    JSON.stringify([block?.group ?? `at ${block?.start}`, detail.program])
  for (const together of groupBy(drafts, placeOf).values()) {
    const names = unique(together.map(nameOf)).slice(0, MAX_NAMES)
    for (const draft of together) draft.detail.siblings = names.filter(name => name !== nameOf(draft))
  }
}

function draftsIn(parsed: ParsedFile, { words, block, sentence }: ShellCommand): Draft<ProgramDetail>[] {
  const [program, args = []] = programOf(layersOf(words).at(-1) ?? []) ?? []
  if (!program) return []
  const own = args.slice(0, args.some(({ value }) => value === '--') ? args.findIndex(({ value }) => value === '--') : undefined)
  const draft = ({ start }: Word, length: number, shape: ProgramDetail['shape']): Draft<ProgramDetail> =>
    draftAt(parsed, { start, end: start + length }, block, sentence, { shape, program })
  const isAsWritten = ({ start, value }: Word): boolean => parsed.file.document.text.startsWith(value.split('=')[0] ?? '', start)

  const depth = own.findIndex(word => !SUBCOMMAND.test(word.value) || isPlaceholder(word.value) || SUPPLIED_BY_LIBRARY.test(word.value))
  const subcommands = own.slice(0, Math.min(depth < 0 ? own.length : depth, MAX_NESTING))
  const flags = own.filter(word => FLAG.test(word.value) && !SUPPLIED_BY_LIBRARY.test(word.value))
  return [
    ...subcommands.filter(isAsWritten).map(word => draft(word, word.value.length, 'subcommand')),
    ...flags.filter(isAsWritten).map(word => draft(word, (FLAG.exec(word.value)?.[1] ?? '').length + 2, 'flag')),
  ]
}

function programOf(words: Word[]): [Program, Word[]] | undefined {
  const values = words.map(word => word.value)
  const [first = '', second = ''] = values
  const dashes = values.indexOf('--')
  if (words.length < 2 || words[0]?.dynamic) return undefined
  if (/^(?:cargo|dotnet) run$/.test(`${first} ${second}`)) return dashes < 0 ? undefined : [{ by: 'build' }, words.slice(dashes + 1)]
  if (first === 'go' && second === 'run') return values[2]?.startsWith('.') ? [{ by: 'build' }, words.slice(3)] : undefined
  const script = INTERPRETER.test(first) ? values.findIndex((value, at) => at > 0 && value !== 'run' && !value.startsWith('-')) : 0
  if (isSourceFile(values[script] ?? '')) return [{ by: 'script', path: values[script] ?? '' }, words.slice(script + 1)]
  if (/^(?:npm|pnpm|yarn|bun)$/.test(first)) {
    const task = values.findIndex((value, at) => at > 0 && value !== 'run' && value !== '-w')
    const args = words.slice(task + 1)
    return [{ by: 'task', name: values[task] ?? '' }, args[0]?.value === '--' ? args.slice(1) : args]
  }
  return [{ by: 'name', name: first.replace(/^.*\/|@[\w.]+$/g, '') }, words.slice(1)]
}
