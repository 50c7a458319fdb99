import { posix } from 'node:path'
import { type Command, parse } from 'unbash'
import type { Block, Document } from '../model/document.js'
import { isRecord } from '../support/collections.js'
import { holds } from './inlines.js'
import { isTreeListing } from './tree-listing.js'
import type { Sentence, ShellCommand, Word } from './types.js'

const SHELL_LANGUAGES = new Set(['sh', 'bash', 'shell', 'zsh', 'fish', 'console', 'shell-session', 'shellscript', 'terminal'])
const MAX_SOURCE = 20_000
/** Comes with text that was pasted from a web page. */
const NO_BREAK_SPACE = '\u00a0'
const PLACEHOLDER_MASK = '\u00a4'

interface Shell {
  cwd: string | undefined
  /** Where it was before a line of the form `cd x && …`. */
  beforeChain?: { cwd: string | undefined }
}

/** The commands of shell fences, and of code spans with more than one word. */
export function commandsIn(document: Document, sentences: Sentence[]): ShellCommand[] {
  const fenced = document.blocks.filter(isShellFence).flatMap(block => parseCommands(block.text, block.start, { block }))
  const inline = sentences.flatMap(sentence =>
    sentence.inlines
      .filter(({ kind, value }) => kind === 'code' && /\s/.test(value) && looksLikeCommand(value))
      .filter(({ start }) => !sentence.inlines.some(link => link.kind === 'link' && /^https?:/.test(link.value) && holds(link, start)))
      .flatMap(({ value, valueStart }) => parseCommands(value.replace(/[\r\n]/g, ' '), valueStart, { block: sentence.block, sentence })),
  )
  return [...fenced, ...inline].sort((a, b) => a.start - b.start)
}

/** For a command line that stands in no markdown. The offsets are within it. */
export function commandsOfLine(line: string): Omit<ShellCommand, 'block'>[] {
  return parseCommands(line, 0, {})
}

function isShellFence(block: Block): boolean {
  if (block.kind !== 'fence' || isTreeListing(block)) return false
  if (block.lang) return SHELL_LANGUAGES.has(block.lang)
  return block.text.split(/[\r\n]+/).every(line => /^\s*(?:#|-|$)/.test(line) || looksLikeCommand(line.trim()))
}

function looksLikeCommand(text: string): boolean {
  return /^(?:\$ |\()?(?:[A-Z_][A-Z\d_]*=\S* +)*[a-z.][\w./@+-]*(?:\s+(?![=:({→])|$)/.test(text) && !/[;{,]$|^[\w -]+: /.test(text)
}

function parseCommands<Place extends object>(text: string, offset: number, place: Place): (Omit<ShellCommand, 'block'> & Place)[] {
  if (text.length > MAX_SOURCE) return []
  const source = masked(text)
  const commands: (Omit<ShellCommand, 'block'> & Place)[] = []
  const visit = (node: unknown, shell: Shell): void => {
    if (Array.isArray(node)) return node.forEach(child => visit(child, shell))
    if (!isRecord(node) || node.type === 'Word') return
    if (node.type !== 'Command') return visit(Object.values(node), node.type === 'Subshell' ? { ...shell } : shell)
    const command = node as unknown as Command
    const words = wordsOf(command, text, offset)
    const [name, target] = words
    if (!name) return
    if (name.value === 'cd') startAfresh(shell, source, name.start - offset)
    const variables = command.prefix.flatMap(assignment => ('name' in assignment ? (assignment.name ?? []) : []))
    commands.push({ ...place, start: name.start, end: words.at(-1)?.end ?? name.end, words, variables, cwd: shell.cwd })
    if (name.value === 'cd' || name.value === 'pushd') shell.cwd = afterCd(shell.cwd, target)
    if (name.value === 'popd') shell.cwd = undefined
  }
  try {
    visit(parse(source).commands, { cwd: '' })
  } catch {
    // Nesting beyond the parser's stack is no command that anyone runs.
  }
  return commands
}

/** Lines that each open with `cd x &&` are separate examples, unless one climbs out of the folder of the last. */
function startAfresh(shell: Shell, source: string, at: number): void {
  const isChain = source.slice(source.lastIndexOf('\n', at) + 1, at).trim() === '' && /^cd +(?!\.\.)\S+ *&&/.test(source.slice(at))
  if (isChain && shell.beforeChain) shell.cwd = shell.beforeChain.cwd
  shell.beforeChain = isChain ? { cwd: shell.cwd } : undefined
}

/** Text of the same length in which prompts, output and `<placeholders>` no longer read as shell syntax. */
function masked(text: string): string {
  const spaces = (match: string): string => ' '.repeat(match.length)
  const lines = text.replaceAll('\\\r\n', ' \\\n').replaceAll('\r\n', ' \n').replaceAll('\r', '\n').split('\n')
  const hasPrompts = lines.some(line => /^\s*\$ /.test(line))
  return lines
    .map(line => line.replaceAll(NO_BREAK_SPACE, ' '))
    .map((line, index) => {
      if (!hasPrompts || lines[index - 1]?.endsWith('\\')) return line
      return /^\s*\$ /.test(line) ? line.replace('$', ' ') : spaces(line)
    })
    .join('\n')
    .replace(/<[A-Za-z][\w ./|:-]{0,60}(?<! )>/g, match => PLACEHOLDER_MASK.repeat(match.length))
}

function wordsOf(command: Command, text: string, offset: number): Word[] {
  return (command.name ? [command.name, ...command.args] : []).map(word => {
    const parsed = word.type === 'Word' ? word.value : word.text
    const hasPlaceholder = parsed.includes(PLACEHOLDER_MASK)
    const value = hasPlaceholder ? text.slice(word.pos, word.end) : parsed
    return {
      start: offset + word.pos,
      end: offset + word.end,
      value,
      dynamic: hasPlaceholder || /[$`…]|\{\{|^\[.*\]$|^\.\.\.$/.test(word.text),
    }
  })
}

function afterCd(cwd: string | undefined, target: Word | undefined): string | undefined {
  if (cwd === undefined || !target || target.dynamic || /^[/~-]/.test(target.value)) return undefined
  return posix
    .join(cwd || '.', target.value)
    .replace(/\/$/, '')
    .replace(/^\.$/, '')
}
