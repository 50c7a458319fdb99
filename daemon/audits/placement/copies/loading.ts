import { isDeepStrictEqual } from 'node:util'
import type { MemoryFile } from '../../../model/source.js'
import { isEmpty } from '../../../sources/agents/loading.js'
import { ruleGlobsOf } from '../../../sources/rule-globs.js'
import type { Fields } from '../../../sources/types.js'
import { relativeTo } from '../../../support/repo-path.js'
import { isLocal } from '../../score/subjects.js'
import type { Site } from '../site.js'

/** Keys that only say when a rule loads. */
const TRIGGERS = new Set(['alwaysApply', 'applyTo', 'fileMatchPattern', 'globs', 'inclusion', 'paths', 'trigger', 'type'])
const LABELS = new Set(['description', 'name', 'title'])

/** Whether `original` is written for the same agent as the rule, and everyone who gets the rule gets it too, whole and at that time. */
export function loadsWith(rule: MemoryFile, original: MemoryFile, { snapshot, verification }: Site): boolean {
  if (rule.scope !== original.scope || original.kind === 'skill' || isLocal(original)) return false
  if (!toolsOf(original).includes(toolOf(rule.path, rule.scope)) || !comesWhenever(rule, original)) return false
  const isShared = snapshot.tracked(original.path) || !snapshot.tracked(rule.path)
  const isCut = verification.unreached.some(({ file, agent }) => file === original.path && rule.agents.includes(agent))
  const bringsMore = verification.files.some(({ importedBy }) => importedBy.includes(rule.path) && !importedBy.includes(original.path))
  // A key that memd does not know may keep the original from some of the rule's readers.
  const isNarrowed = keysApart(original, rule).some(key => !TRIGGERS.has(key) && !LABELS.has(key))
  return isShared && !isCut && !bringsMore && !isNarrowed
}

/** Whether the rule's frontmatter has words that the original's lacks, such as a description or a comment. */
export function hasOwnFrontmatter(rule: MemoryFile, original: MemoryFile): boolean {
  const comments: string[] = frontmatterText(rule).match(/(?<!\S)#.*/g) ?? []
  return keysApart(rule, original).some(key => !TRIGGERS.has(key)) || comments.some(comment => !frontmatterText(original).includes(comment))
}

function comesWhenever(rule: MemoryFile, original: MemoryFile): boolean {
  const fields = fieldsOf(rule)
  const hasGlobs = Object.keys(fields).some(key => {
    const globs = ruleGlobsOf(rule.path, key)
    return globs && !isEmpty(fields[key]) && !globs.ignoredIf?.(fields)
  })
  // A rule that waits to be asked for, or for a mode, is there for the sake of its name.
  if (rule.loaded !== 'always' && !hasGlobs) return false
  const hasSameTrigger =
    hasGlobs && original.kind === 'rule' && ![...keysApart(rule, original), ...keysApart(original, rule)].some(key => TRIGGERS.has(key))
  return rule.agents.every(
    agent => original.loadedBy[agent] === 'always' || (hasSameTrigger && original.loadedBy[agent] === rule.loadedBy[agent]),
  )
}

/** Agents also read each other's files, so who loads a file does not tell for whom it was written. Its name does. */
function toolsOf({ path, aliases, importedBy, scope }: MemoryFile): string[] {
  return [path, ...aliases, ...importedBy].map(name => toolOf(name, scope))
}

/** `claude` for `CLAUDE.md` and `.claude/rules/a.md`, `cursor` for `.cursorrules` and `.cursor/rules/a.mdc`. */
export function toolOf(path: string, scope: string): string {
  const [head = ''] = relativeTo(scope, path).toLowerCase().split('/')
  return head.replace(/^\.|rules$|\.md$/g, '')
}

/** The keys that `file` sets, and `other` does not set alike. */
function keysApart(file: MemoryFile, other: MemoryFile): string[] {
  const isSet = (value: unknown): boolean => value === false || !isEmpty(value)
  return Object.entries(fieldsOf(file)).flatMap(([key, value]) =>
    isSet(value) && !isDeepStrictEqual(value, fieldsOf(other)[key]) ? [key] : [],
  )
}

function fieldsOf({ document }: MemoryFile): Fields {
  return document.frontmatter?.data ?? {}
}

function frontmatterText({ document }: MemoryFile): string {
  return document.text.slice(0, document.frontmatter?.end ?? 0)
}
