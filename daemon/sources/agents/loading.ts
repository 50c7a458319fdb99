import type { Loading } from '../../model/source.js'
import type { Fields } from '../types.js'

export function alwaysIf(holds: (frontmatter: Fields) => boolean): (frontmatter: Fields) => Loading {
  return frontmatter => (holds(frontmatter) ? 'always' : 'on-demand')
}

export function unlessSet(...keys: string[]): (frontmatter: Fields) => Loading {
  return alwaysIf(frontmatter => keys.every(key => isEmpty(frontmatter[key])))
}

export function isEmpty(value: unknown): boolean {
  return !value || (Array.isArray(value) && value.length === 0)
}

/** Frontmatter that is not strict YAML is read as plain text. */
export function isTrue(value: unknown): boolean {
  return value === true || value === 'true'
}
