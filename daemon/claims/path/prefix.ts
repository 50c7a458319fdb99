import { isSourceFile } from '../../markdown/path-text.js'
import { aliasesIn } from '../../repo/manifests/aliases.js'
import type { Snapshot } from '../../repo/types.js'
import { childOf, nameOf } from '../../support/repo-path.js'
import type { Reference } from './reference.js'
import { resolve } from './resolve.js'

/** An `@`, `~` or `$` in front may be part of the file's own name, or a declared alias. The repository decides. */
export async function withPrefixSettled(reference: Reference, snapshot: Snapshot): Promise<Reference> {
  const written = reference.prefix + reference.path
  const literal = { ...reference, prefix: '', path: written }
  if (reference.prefix === '@' && resolve(snapshot, literal)) return literal
  const mayBeAliased = ['code', 'sample'].includes(reference.form) && /^[@~$].*\//.test(written) && !resolve(snapshot, reference)
  return (mayBeAliased && (await throughAlias(reference, written, snapshot))) || reference
}

/** `~/` is also the user's home and `@scope/` a package, so an alias counts only where it leads to something, or once did. */
async function throughAlias(reference: Reference, written: string, snapshot: Snapshot): Promise<Reference | undefined> {
  const readings = (await aliasesIn(snapshot, reference.file.scope))
    .filter(({ prefix }) => written.startsWith(prefix) && /^[^.]/.test(written.slice(prefix.length)))
    .map(({ prefix, folder }) => ({ ...reference, prefix, path: written.slice(prefix.length), aliasOf: folder }))
  const present = readings.find(parsed => resolve(snapshot, parsed)?.by === 'home')
  // A file of that ending elsewhere may be what the alias of another package leads to.
  if (present || readings.length === 0 || !isSourceFile(written) || readings.some(parsed => resolve(snapshot, parsed))) return present
  const former = (await snapshot.history()).everNamed(nameOf(written))
  return readings.find(({ aliasOf, path }) => former.includes(childOf(aliasOf, path)))
}
