import type { Document, Span } from '../../model/document.js'
import { stringsOf } from '../../support/fields.js'

/** What the frontmatter says around a glob. */
export interface RuleDetail {
  key: string
  /** All globs under that key, any of which loads the rule. */
  globs: string[]
  /** The switches and one-word values beside it, which may load the rule in another way. */
  settings: Record<string, unknown>
}

const GLOB_KEY = /^(globs|paths|applyTo|fileMatchPattern):(.*(?:\r?\n[ \t]*-[ \t].*)*)/gm
const GLOB = /(?:[^\s,"'{}[\]#]|\{[^{}\s]*\}|(?<=[/.\w])\[[\w.-]*\])+/g
const BETWEEN_COMMAS = /(?:\{[^{}]*\}|[^,])+/g
const MAX_GLOBS = 100

/** The globs that say when a rule applies. They are found in the text, since Cursor's frontmatter is not valid YAML. */
export function ruleGlobs({ text, frontmatter }: Document): (Span & { rule: RuleDetail })[] {
  if (!frontmatter) return []
  const settings = Object.fromEntries(
    Object.entries(frontmatter.data).filter(
      ([, value]) => typeof value === 'boolean' || (typeof value === 'string' && /^\w{1,20}$/.test(value)),
    ),
  )
  return [...text.slice(0, frontmatter.end).matchAll(GLOB_KEY)].flatMap(entry => {
    const [whole, key = '', value = ''] = entry
    const offset = entry.index + whole.length - value.length
    const listed = stringsOf(frontmatter.data[key]).flatMap(one => one.match(BETWEEN_COMMAS) ?? [])
    const rule = { key, globs: listed.length > MAX_GLOBS ? [] : listed.map(glob => glob.trim()), settings }
    return [...value.replace(/\s#.*/g, comment => ' '.repeat(comment.length)).matchAll(GLOB)]
      .filter(([glob]) => /[./]/.test(glob) && /\w/.test(glob) && !glob.startsWith('!'))
      .map(match => ({ start: offset + match.index, end: offset + match.index + match[0].length, rule }))
  })
}
