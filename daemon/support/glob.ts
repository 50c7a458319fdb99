import ignore, { type Ignore } from 'ignore'
import picomatch from 'picomatch'

const MAX_WILDCARDS = 8
const MAX_BRACES = 4

/**
 * Matches paths from the root, dot-files included. A glob compiles to a backtracking regular expression,
 * so one with many wildcards, which only a hostile file has, matches nothing instead of hanging.
 */
export function globMatcher(pattern: string): (path: string) => boolean {
  const count = (marks: RegExp, text = pattern): number => text.match(marks)?.length ?? 0
  const isTame = count(/\*+/g) <= MAX_WILDCARDS && count(/\{/g) <= MAX_BRACES && pattern.split('/').every(part => count(/\*+/g, part) <= 4)
  if (!pattern || pattern.length > 1000 || !isTame) return () => false
  try {
    const matcher = picomatch(pattern.replace(/[()|+]/g, '\\$&'), { dot: true, noextglob: true, nonegate: true, windows: false })
    return path => matcher(path)
  } catch {
    return () => false
  }
}

/** The folders before the first wildcard. */
export function globBase(pattern: string): string {
  const wildcard = pattern.search(/[*?[{]/)
  return pattern.slice(0, Math.max(0, pattern.lastIndexOf('/', wildcard < 0 ? undefined : wildcard)))
}

// A rule becomes a backtracking regular expression, so one with very many wildcards could hang.
export function compileIgnore(text: string): Ignore {
  return ignore({ allowRelativePaths: true, ignorecase: false }).add(text.split(/\r?\n/).filter(rule => rule.split(/\*+/).length < 7))
}
