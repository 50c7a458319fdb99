import { unique } from './collections.js'
import { MemdError } from './errors.js'

/** The first item with an id that starts so, with or without its `f-` or `c-`. Throws if different ids do. */
export function findByPrefix<T>(items: T[], prefix: string, idsOf: (item: T) => string[]): T | undefined {
  const fits = (id: string): boolean => prefix !== '' && (id.startsWith(prefix) || id.startsWith(prefix, id.indexOf('-') + 1))
  const found = items.filter(item => idsOf(item).some(fits))
  const exact = found.find(item => idsOf(item).includes(prefix))
  const names = unique(found.map(item => idsOf(item)[0]))
  if (!exact && names.length > 1) throw new MemdError(`${prefix} could be ${names.slice(0, 3).join(' or ')}; give more of the id`)
  return exact ?? found[0]
}
