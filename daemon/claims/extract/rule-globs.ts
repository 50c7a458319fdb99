import type { Document, Span } from '../../model/document.js'

const GLOB_KEY = /^(?:globs|paths|applyTo|fileMatchPattern):(.*(?:\r?\n[ \t]*-[ \t].*)*)/gm
const GLOB = /(?:[^\s,"'{}[\]#]|\{[^{}\s]*\}|(?<=[/.\w])\[[\w.-]*\])+/g

/** The globs that say when a rule applies. They are found in the text, since Cursor's frontmatter is not valid YAML. */
export function ruleGlobs({ text, frontmatter }: Document): Span[] {
  if (!frontmatter) return []
  return [...text.slice(0, frontmatter.end).matchAll(GLOB_KEY)].flatMap(entry => {
    const value = entry[1] ?? ''
    const offset = entry.index + entry[0].length - value.length
    return [...value.replace(/\s#.*/g, comment => ' '.repeat(comment.length)).matchAll(GLOB)]
      .filter(([glob]) => /[./]/.test(glob) && /\w/.test(glob) && !glob.startsWith('!'))
      .map(match => ({ start: offset + match.index, end: offset + match.index + match[0].length }))
  })
}
