import fs from 'node:fs'
import path from 'node:path'
import { displayPath, type Paths } from '../../../config/paths.js'
import { sentencesIn } from '../../markdown/sentences.js'
import type { Block } from '../../model/document.js'
import type { Problem } from '../../model/problem.js'
import { isRecord } from '../../support/collections.js'
import { oneLine } from '../../support/text.js'
import { isFolder, listingProblems, namesIn, type PersonalFile, readPersonalFile } from '../shared/files.js'
import { otherFields } from './fields.js'
import { type Memory, MEMORY_TYPES } from './types.js'

export const INDEX = 'MEMORY.md'
const MAX_DEPTH = 3
const TYPE_PREFIX = new RegExp(`^(?:${MEMORY_TYPES.join('|')})[-_]`)

/** Paths within the folder, without the index. */
export function memoryNamesIn(folder: string, depth = MAX_DEPTH): string[] {
  return namesIn(folder).flatMap(name => {
    if (name.startsWith('.') || name === INDEX) return []
    if (!isFolder(path.join(folder, name))) return name.endsWith('.md') ? [name] : []
    return depth > 1 ? memoryNamesIn(path.join(folder, name), depth - 1).map(inner => `${name}/${inner}`) : []
  })
}

/** The folders in which `memoryNamesIn` may have missed memories. */
export function unreadFolders(folder: string, paths: Paths, depth = MAX_DEPTH): Problem[] {
  if (depth === 0) return [{ file: displayPath(folder, undefined, paths), message: `not read: more than ${MAX_DEPTH - 1} folders deep` }]
  const inner = namesIn(folder).flatMap(name =>
    !name.startsWith('.') && isFolder(path.join(folder, name)) ? [path.join(folder, name)] : [],
  )
  return [...listingProblems(folder, paths), ...inner.flatMap(one => unreadFolders(one, paths, depth - 1))]
}

/** A memory that cannot be read whole goes into `problems` instead, so nothing is ever offered for it. */
export function readMemory(folder: string, name: string, paths: Paths, problems: Problem[]): Memory | undefined {
  const file = readPersonalFile(path.join(folder, name), paths, problems)
  if (!file) return undefined
  const { frontmatter, text, blocks } = file.document
  if (frontmatter?.error) {
    problems.push({
      file: file.path,
      line: frontmatter.errorLine ?? 1,
      message: `malformed frontmatter: ${frontmatter.error}; left as it is`,
    })
    return undefined
  }
  const stem = path.basename(name, '.md')
  const rules = rulesIn(blocks)
  const declared = fieldOf(file, 'type') ?? stem.split(/[-_]/)[0]
  const [title, description] = [fieldOf(file, 'name') ?? stem, fieldOf(file, 'description')]
  return {
    file,
    name,
    type: MEMORY_TYPES.find(type => type === declared?.toLowerCase()),
    title,
    description,
    fields: otherFields(file.document, `${title}\n${description ?? ''}`),
    summary: description ?? rules[0] ?? stem,
    body: text
      .slice(frontmatter?.end ?? 0)
      .replace(/\r\n?/g, '\n')
      .replace(/^\s*\n/, '')
      .trimEnd(),
    rules,
    writtenAt: Date.parse(fieldOf(file, 'modified') ?? '') || (fs.statSync(file.absolute, { throwIfNoEntry: false })?.mtimeMs ?? 0),
  }
}

/** The summary and the rules as one text, a sentence to a line. */
export function gistOf({ summary, rules }: Memory): string {
  return [summary, ...rules].join('\n')
}

/** Its file name as words, and below that its summary. */
export function headlineOf({ name, summary }: Memory): string {
  return `${withoutType(path.basename(name, '.md')).replace(/[-_]/g, ' ')}\n${summary}`
}

/** Memories are often named like `feedback_testing`. */
export function withoutType(name: string): string {
  return name.replace(TYPE_PREFIX, '')
}

function fieldOf({ document: { frontmatter, text } }: PersonalFile, key: string): string | undefined {
  const data = frontmatter?.data ?? {}
  const written = (pattern: string): string | undefined => new RegExp(pattern, 'm').exec(text.slice(0, frontmatter?.end ?? 0))?.[1]
  // Frontmatter that is not strict YAML is read without its nesting, and YAML takes the "#12" of an unquoted text for a comment.
  const nested = isRecord(data.metadata) ? data.metadata[key] : written(`^ +${key}: *(\\S+)\\s*$`)
  const value = nested ?? written(`^${key}: *([^"'\\s].* #\\S.*)`) ?? data[key]
  return typeof value === 'string' ? oneLine(value) || undefined : undefined
}

function rulesIn(blocks: Block[]): string[] {
  return blocks.flatMap(block => {
    let isStory = false
    return (block.kind === 'heading' ? [] : sentencesIn(block)).flatMap(({ text }) => {
      const label = /^\**(Why|How to apply)\**:\**\s*/i.exec(text)
      if (label) isStory = label[1]?.toLowerCase() === 'why'
      return isStory ? [] : [text.slice(label?.[0].length ?? 0)]
    })
  })
}
