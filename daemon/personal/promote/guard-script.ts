/** What a generated hook does about a command. */
export interface GuardRule {
  /** The program, then its arguments and flags. */
  command: string[]
  decision: 'deny' | 'ask'
  /** Lets the command pass where this one comes earlier on the same line. */
  unlessAfter?: string[]
  reason: string
}

/** A whole PreToolUse hook. It needs only Node, so it keeps working without memd; the rule goes in as JSON, never as code. */
export function guardScript(rule: GuardRule): string {
  return `#!/usr/bin/env node
// A Claude Code PreToolUse hook, written by \`memd promote\`. It runs nothing, and it is yours to edit.
import { readFileSync } from 'node:fs'

const RULE = ${JSON.stringify(rule, null, 2)}
${MATCHER}`
}

const MATCHER = String.raw`
const WRAPPERS = /^(?:sudo|env|time|timeout|nice|nohup|stdbuf|command|builtin|exec|xargs|npx|bunx|if|then|elif|else|do|while|until|!|\{)$/
const HEREDOC = /(?<!<)<<-?[ \t]*(['"]?)(\w+)\1(.*)\n(?:.*\n)*?\t*\2(?=\n|$)/g
const TOKEN = /#.*|\d*(?:[<>]+&?|&>+)[ \t]*[^\s;&|()<>]*|[;&|()\n\x60]|(?:'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|[^\s;&|()<>'"\\\x60])+/g

const unquote = word => word.replace(/'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\([^])/g, (_, single, double, escaped) => single ?? double ?? escaped)
const programOf = word => word.replace(/.*[\\/]/, '')
const isFlag = word => /^-./.test(word)

// The simple commands of a command line, each as its words.
function commandsIn(line) {
  const commands = [[]]
  const substituted = []
  for (const token of line.replace(HEREDOC, '$3').replaceAll('\\\n', '').match(TOKEN) ?? []) {
    if (/^[;&|()\n\x60]$/.test(token)) commands.push([])
    else if (!/^(?:#|\d*[<>]|&>)/.test(token)) commands.at(-1).push(unquote(token))
    if (!/^[#']/.test(token)) for (const [, inner] of token.matchAll(/(?<!\\)\$\(([^()]*)\)/g)) substituted.push(...commandsIn(inner))
  }
  return [...commands.flatMap(unwrap), ...substituted]
}

// The command itself, and what it starts.
function unwrap(words) {
  const [first, ...rest] = words
  if (first === undefined) return []
  if (/^\w+=/.test(first)) return unwrap(rest)
  const program = programOf(first)
  const script = rest.findIndex(word => /^-\w*c$/.test(word))
  if (/^(?:ba|z|da)?sh$/.test(program)) return [words, ...(script < 0 ? unwrap(rest) : commandsIn(rest[script + 1] ?? ''))]
  if (program === 'eval') return commandsIn(rest.join(' '))
  if (!WRAPPERS.test(program) || (program === 'command' && /^-[vV]$/.test(rest[0]))) return [words]
  return [words, ...unwrap(rest.slice(rest.findIndex((word, at) => !/^[-\d]/.test(word) && !/^-[ugI]$/.test(rest[at - 1]))))]
}

// "-rf" is "-r" and "-f", and "--force" is "-f".
function flagsIn(words) {
  return words.filter(isFlag).flatMap(flag => {
    if (flag === '--force') return ['-f']
    return /^-[a-zA-Z]+$/.test(flag) ? [...flag.slice(1)].map(letter => '-' + letter) : [flag, flag.split('=')[0]]
  })
}

// The rule's words must come first and in order. Flags may stand anywhere, each with a value.
function matches([program, ...words], [wanted, ...wantedWords]) {
  if (programOf(program) !== programOf(wanted)) return false
  const flags = flagsIn(words)
  if (!flagsIn(wantedWords).every(flag => flags.includes(flag))) return false
  const isImplied = word => /^(?:npm|pnpm|yarn|bun)$/.test(wanted) && word === 'run'
  const missing = wantedWords.filter(word => !isFlag(word) && !isImplied(word))
  for (const [at, word] of words.entries()) {
    if (word === missing[0]) missing.shift()
    else if (missing.length > 0 && !isFlag(word) && !isFlag(words[at - 1] ?? '') && !isImplied(word)) return false
  }
  return missing.length === 0
}

const commands = commandsIn(String(JSON.parse(readFileSync(0, 'utf8')).tool_input?.command ?? ''))
const at = commands.findIndex(words => matches(words, RULE.command))
const isPrepared = RULE.unlessAfter && commands.slice(0, at).some(words => matches(words, RULE.unlessAfter))
if (at >= 0 && !isPrepared) {
  const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: RULE.decision, permissionDecisionReason: RULE.reason }
  console.log(JSON.stringify({ hookSpecificOutput }))
}
`
