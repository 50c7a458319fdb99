import { findNodeAtLocation, parseTree } from 'jsonc-parser'
import type { Quote } from '../../model/finding.js'
import type { Destination } from './destination.js'
import type { GuardRule } from './guard-script.js'

const BASH_RULE = /^Bash\((.+?)(?::\*| ?\*)?\)$/

/** The entries of one of a settings file's `permissions` lists that name the very commands which these rules forbid. */
export function permissionsOn(rules: GuardRule[], list: 'allow' | 'deny', { shown, text = '' }: Destination): Quote[] {
  const banned = new Set(rules.flatMap(({ command, unlessAfter }) => (unlessAfter ? [] : [command.join(' ')])))
  const tree = parseTree(text)
  const entries = (tree && findNodeAtLocation(tree, ['permissions', list])?.children) ?? []
  return entries
    .filter(({ value }) => banned.has(BASH_RULE.exec(String(value))?.[1] ?? ''))
    .map(({ value, offset }) => ({ file: shown, line: text.slice(0, offset).split('\n').length, text: `${list} ${String(value)}` }))
}
