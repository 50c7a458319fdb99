import type { Snapshot } from '../../repo/types.js'
import type { Reference } from './reference.js'
import { resolve } from './resolve.js'

/** An `@` in front is an import or an alias, unless the file's own name starts with it. */
export function withLiteralAt(reference: Reference, snapshot: Snapshot): Reference {
  const literal = { ...reference, prefix: '', path: `@${reference.path}` }
  return reference.prefix === '@' && resolve(snapshot, literal) ? literal : reference
}
