import { childOf, resolveFrom } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { firstPresent, readLines } from './data.js'
import { TaskList } from './tasks.js'

export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile']

const ASSIGNMENT = /^(?:(?:export|override) +)*([\w.-]+)\s*([:?+!]{0,3})=\s*(.*)$/
const GENERATES_RULES = /^\$[({](?!info|warning|error|shell)(?:[^:]*$|(?:if|foreach|call) )|\$[({]eval |^[^:]*MAKECMDGOALS.*:/
const MAX_EXPANSIONS = 6
const MAX_EXPANDED = 10_000

/** Reads rules as text. It runs no `$(shell …)`, so names that only make could work out leave the list incomplete. */
export async function readMakefile(files: Files, folder: string, name?: string): Promise<TaskList | undefined> {
  const file = firstPresent(files, folder, name ? [name] : MAKEFILES)
  if (!file) return undefined
  const list = new TaskList(file)
  const variables = new Map([['CURDIR', '.']])

  async function include(path: string): Promise<void> {
    const written = await readLines(files, path)
    if (!written) list.incomplete = `${path} cannot be read`
    const lines = logicalLines(written ?? [])
    for (const [index, raw] of lines.entries()) {
      if (raw.startsWith('\t')) continue
      const line = raw.replace(/#.*/, '').trim()
      const [, variable, operator, value = ''] = ASSIGNMENT.exec(line) ?? []
      const [, optional, included] = /^(-|s)?include\s+(.+)/.exec(line) ?? []
      if (variable)
        variables.set(
          variable,
          operator === '!' ? '*' : operator === '+' ? `${variables.get(variable) ?? ''} ${value}`.slice(0, MAX_EXPANDED) : value,
        )
      else if (included) await includeAll(included, Boolean(optional))
      else if (GENERATES_RULES.test(line)) list.incomplete = `${path} generates rules`
      else if (line.includes(':') && !/^(if|else|export|unexport|vpath)\w*[ (]/.test(line))
        addRule(expand(line, variables), recipeBelow(lines, index), path)
    }
  }

  async function includeAll(written: string, optional: boolean): Promise<void> {
    for (const word of expand(written.replace(/\$\(wildcard ([^()]+)\)/g, '$1'), variables).split(/\s+/)) {
      const path = word.startsWith('/') ? undefined : resolveFrom(folder, word)
      const isGlob = path?.includes('*') && !word.startsWith('*/') && word !== '*'
      const found = path === undefined ? [] : isGlob ? files.glob(path) : files.kind(path) ? [path] : []
      if (found.length === 0 && !(optional && /(^|[./])(env|local)\b|\.d$/.test(word))) list.incomplete = `${file} includes ${written}`
      for (const next of found) {
        if (list.sources.includes(next)) continue
        list.sources.push(next)
        await include(next)
      }
    }
  }

  function addRule(line: string, recipe: string, path: string): void {
    const [, targets = '', rest = ''] = /^([^:=]*?)&?::?(.*)$/.exec(line) ?? []
    if (/^[^;]*=/.test(rest)) return
    for (const target of targets.split(/\s+/).filter(Boolean)) {
      if (target === '.DEFAULT' || /^[*%]+$/.test(target)) list.incomplete = `${path} has a rule for names that it works out when it runs`
      else if (!/^\.[A-Z_]+$/.test(target)) list.add(target.replaceAll('%', '*'), `${rest.trim()}\n${recipe}`, path)
    }
  }

  await include(file)
  if (files.kind(childOf(folder, 'CMakeLists.txt'))) list.incomplete ??= 'CMake generates further targets'
  return list
}

/** With continued lines joined, and without the bodies of macros. */
function logicalLines(lines: string[]): string[] {
  const text = lines
    .join('\n')
    .replace(/\\\n[ \t]*/g, ' ')
    .replace(/^ *define [^]*?(?:^ *endef|$(?![^]))/gm, '')
  return text.split('\n').map(line => line.slice(0, MAX_EXPANDED))
}

function recipeBelow(lines: string[], index: number): string {
  const recipe: string[] = []
  for (let at = index + 1; at < lines.length && /^(\t|#|$)/.test(lines[at] ?? ''); at++) {
    if (lines[at]?.startsWith('\t')) recipe.push(lines[at]?.trim() ?? '')
  }
  return recipe.join('\n')
}

/** What cannot be known, or would grow without bound, turns into `*`. */
function expand(text: string, variables: Map<string, string>): string {
  let result = text
  let room = MAX_EXPANDED
  for (let round = 0; round < MAX_EXPANSIONS && result.includes('$'); round++) {
    result = result.replace(/\$[({]([^(){}]*)[)}]/g, (_, name: string) => {
      const value = variables.get(name) ?? '*'
      room -= value.length
      return room > 0 ? value : '*'
    })
  }
  const [open, close] = [result.search(/\$[({]/), Math.max(result.lastIndexOf(')'), result.lastIndexOf('}'))]
  return open >= 0 && close > open ? `${result.slice(0, open)}*${result.slice(close + 1)}` : result
}
