import type { Span } from '../../model/document.js'
import { groupBy, unique } from '../../support/collections.js'
import { STAND_IN, TASK } from '../../markdown/cues.js'
import type { Draft, ParsedFile, Sentence, ShellCommand, Word } from '../../markdown/types.js'
import { layersOf, unknownOptionIn } from '../../markdown/wrappers.js'
import { matchesIn } from '../../support/text.js'
import { draftAt, surroundingsOf } from '../surroundings.js'

/** A task that a command asks its runner for. */
export interface ScriptCall {
  runner: string
  program: string
  name: string
  /** From options such as `-C` and `-f`. For mise, the manifest is picked by the name of an environment. */
  folder?: string
  manifest?: string
  /** Workspace filters; `*` for all packages. */
  packages?: string[]
  /** It runs at the root of the workspace, wherever it is typed. */
  atRoot?: boolean
  /** An option or variable whose effect is not known: the name may be its value, or be defined where it points. */
  doubt?: string
  /** Without `run`, so the runner's own commands share the name space. */
  bare?: boolean
  /** What else the name may be: a command of the runner or a plugin, or a program that a dependency installs. */
  may?: 'built-in' | 'program'
  /** `npm lint`, which npm does not take for `npm run lint`. */
  lacksRun?: boolean
}

export interface WrittenCall {
  word: Word
  traits: Partial<ScriptCall>
}

export interface CallDetail {
  form: 'call'
  call: ScriptCall
  /** Where `cd`s before it lead: '' for none, null for somewhere unknown. */
  cwd: string | null
  /** The last `cd` is on an earlier line, so it may belong to another example. */
  cdIsDistant: boolean
  near: string[]
  /** Where other commands of the file `cd` to. A guide often says it once and then goes on. */
  visited: string[]
  /** Words of the headings and text around it, among which a package may be named. */
  surroundings: string[]
  /** What the other commands of its fence, list or table ask of the same runner. */
  siblings: string[]
  /** The programs with which the file calls this runner, the most frequent first. */
  programs: string[]
  /** A fence of the file shows a definition of that name, for the reader to add. */
  isDefinedInText?: true
  /** It is one in a run of commands of different tools, as a guide for any project gives them. */
  isOneOfMany?: true
}

/** `name` is "the `lint` script"; `command` is any other command, which a CI step may confirm. */
export type ScriptDetail = CallDetail | { form: 'name' } | { form: 'command'; line: string }

/** Undefined for a program that runs no tasks. */
export type CallReader = (program: string, args: Word[]) => { runner: string; calls: WrittenCall[]; variables?: RegExp } | undefined

interface Located extends Span {
  call: ScriptCall
  command: ShellCommand
}

const MAX_NEIGHBOURS = 30
const TASK_NAME = /^[\p{L}\p{N}_@.][\p{L}\p{N}_@.:/+-]*$/u
const PLACEHOLDER = /^([A-Z_]+|x+)$|[:./]$|:x{3,}$/
/** A key with a string in JSON, or a target with an indented recipe. */
const DEFINITION = /"([\w:-]+)"\s*:\s*"|^([\w-]+):.*\r?\n[ \t]/gm
const PLAIN_SHELL = /^(cd|echo|git|gh|ls|cat|cp|mv|rm|mkdir|export|set|source|exit|sleep|curl|sudo|npm|pnpm|yarn|bun)$/

export function extractScripts(parsed: ParsedFile, readCalls: CallReader): Draft<ScriptDetail>[] {
  const located = parsed.commands.flatMap(command => callsIn(command, readCalls))
  const neighbours = groupBy(located, neighbourhoodOf)
  const programs = programsByRunner(located)
  const visited = foldersEntered(parsed.commands)
  const defined = new Set(parsed.fences.flatMap(({ text }) => matchesIn(text, DEFINITION).map(([, key, target]) => key ?? target)))
  const calls = located.map((one): Draft<ScriptDetail> => {
    const { start, call, command } = one
    const { block, sentence, cwd } = command
    const detail: CallDetail = {
      form: 'call',
      call,
      cwd: cwd ?? null,
      cdIsDistant:
        cwd !== '' && !/\b(cd|pushd) (.|\\\r?\n)*$/.test(block.text.slice(Math.max(0, start - block.start - 300), start - block.start)),
      visited,
      near: parsed.foldersNear(one, block),
      surroundings: surroundingsOf(one, block),
      siblings: siblingsOf(call, neighbours.get(neighbourhoodOf(one)) ?? []),
      programs: programs.get(call.runner) ?? [],
      isOneOfMany: (sentence && listsTools(sentence)) || undefined,
      isDefinedInText: defined.has(call.name) || undefined,
    }
    return draftAt(parsed, one, block, sentence, detail)
  })
  const withCalls = new Set(located.filter(({ call }) => call.may !== 'built-in').map(({ command }) => command))
  const plain = parsed.commands.filter(command => !withCalls.has(command))
  return [
    ...calls,
    ...plain.flatMap(command => plainCommand(parsed, command)),
    ...[...parsed.headings, ...parsed.sentences].flatMap(sentence => bareNames(parsed, sentence)),
  ]
}

function callsIn(command: ShellCommand, readCalls: CallReader): Located[] {
  for (const [head, ...args] of layersOf(command.words).reverse()) {
    const program = head?.value.replace(/^(\.\/)?bin\//, '') ?? ''
    // "make test / make lint" offers a choice.
    const slash = args.findIndex(word => word.value === '/')
    const read = readCalls(program, slash < 0 ? args : args.slice(0, slash))
    if (!head || !read) continue
    const wrapping = command.words.slice(0, command.words.indexOf(head))
    const variables = [...command.variables, ...wrapping.flatMap(word => /^\w+(?==)/.exec(word.value) ?? [])]
    const doubt = unknownOptionIn(wrapping) ?? variables.find(name => read.variables?.test(name))
    const named = read.calls.filter(
      ({ word }) => !word.dynamic && TASK_NAME.test(word.value) && !PLACEHOLDER.test(word.value) && !STAND_IN.task.pattern.test(word.value),
    )
    return named.map(({ word, traits }, index) => ({
      start: index === 0 && read.calls[0]?.word === word ? head.start : word.start,
      end: word.end,
      call: { runner: read.runner, program, name: word.value, ...traits, doubt: traits.doubt ?? doubt },
      command,
    }))
  }
  return []
}

function listsTools({ text }: Sentence): boolean {
  const [run = ''] = /`[a-z][^`]*`(?:, `[a-z][^`]*`){2,}/.exec(text) ?? []
  return unique(run.match(/(?<=^`|, `)\w+/g) ?? []).length >= 3
}

function foldersEntered(commands: ShellCommand[]): string[] {
  const targets = commands.flatMap(({ words: [name, target] }) => (name?.value === 'cd' && target ? [target.value] : []))
  return unique(targets.map(target => target.replace(/^\.\/|\/$/g, ''))).slice(0, MAX_NEIGHBOURS)
}

function siblingsOf(call: ScriptCall, neighbours: Located[]): string[] {
  const others = neighbours.slice(0, MAX_NEIGHBOURS).map(other => other.call)
  return unique(
    others.filter(({ name, packages, folder, doubt }) => name !== call.name && !packages && !folder && !doubt).map(({ name }) => name),
  )
}

function neighbourhoodOf({ call, command: { block, cwd } }: Located): string {
  return `${call.runner} ${cwd} ${block.kind === 'fence' || block.group === undefined ? block.start : `group ${block.group}`}`
}

function programsByRunner(located: Located[]): Map<string, string[]> {
  const rank = (calls: Located[]): string[] =>
    [...groupBy(calls, ({ call }) => call.program)].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name)
  return new Map(
    Array.from(
      groupBy(located, ({ call }) => call.runner),
      ([runner, calls]) => [runner, rank(calls)],
    ),
  )
}

/** The anchor stops before the first argument that may be a path, which is a claim of its own. */
function plainCommand(parsed: ParsedFile, { words, block, sentence }: ShellCommand): Draft<ScriptDetail>[] {
  const stop = words.findIndex(word => !/^[a-z][a-z\d-]*$/.test(word.value))
  const [first, last] = [words[0], words.at(stop < 0 ? -1 : stop - 1)]
  if (!first || !last || stop === 0 || words.length < 2 || PLAIN_SHELL.test(first.value) || words.some(word => word.dynamic)) return []
  const span = { start: first.start, end: last.end }
  const line = words.map(word => word.value).join(' ')
  return [draftAt(parsed, span, block, sentence, { form: 'command', line })]
}

function bareNames(parsed: ParsedFile, sentence: Sentence): Draft<ScriptDetail>[] {
  const { block } = sentence
  return sentence.inlines
    .filter(
      ({ kind, value, end }) =>
        kind === 'code' && /^\w[\w:-]*$/.test(value) && TASK.afterItsName.pattern.test(sentence.text.slice(end - sentence.start)),
    )
    .map(({ value, valueStart }) => {
      const span = { start: valueStart, end: valueStart + value.length }
      return draftAt(parsed, span, block, sentence, { form: 'name' })
    })
}
