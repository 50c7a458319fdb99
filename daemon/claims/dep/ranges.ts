import intersects from 'semver/ranges/intersects.js'
import validRange from 'semver/ranges/valid.js'

/** The lowest version that a range of any ecosystem names, as numbers. Empty for `*`, a URL or a workspace link. */
function lowestOf(range: string): number[] {
  const lowest = /(?:^|[,|] ?)(?:>=?|[\^~=]=?|~>|v)? ?(\d+(?:\.\d+)*)/.exec(range.trim())?.[1]
  return lowest?.split('.').map(Number) ?? []
}

export function lowestAt(range: string, precision: number): string {
  return lowestOf(range).slice(0, precision).join('.')
}

/** Compares as far as both go: 4 equals ^4.19.0, and 22.1 equals 22. */
export function compareToLowest(version: string, range: string): number {
  const lowest = lowestOf(range)
  const differences = version
    .split('.')
    .slice(0, lowest.length)
    .map((part, at) => Number(part) - (lowest[at] ?? 0))
  return differences.find(Boolean) ?? 0
}

/** A range that cannot be read allows everything. */
export function allows(range: string, version: string): boolean {
  const inNpmTerms = range
    .replace(/~[>=] ?(\d+\.\d+)(?![.\d])/g, '^$1')
    .replace(/~[>=] ?/g, '~')
    .replace(/==/g, '=')
    .replace(/!=[^,]*|,/g, ' ')
    .replace(/\|+/g, '||')
  return !validRange(inNpmTerms, { loose: true }) || !validRange(version) || intersects(inNpmTerms, version, { loose: true })
}
