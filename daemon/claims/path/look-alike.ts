import type { Facts } from '../facts.js'
import { namesBaseSince } from '../loss.js'
import { removalOf } from '../../repo/history/renames.js'
import type { PathDetail } from './find.js'
import { isSourceFile } from '../../markdown/path-text.js'
import type { Snapshot } from '../../repo/types.js'
import { isWithin, nameOf, relativeTo } from '../../support/repo-path.js'
import type { CheckInput } from '../types.js'
import { isCoincidentalEnding } from './coincidence.js'
import { goneFacts } from './gone.js'
import type { Reference } from './reference.js'
import { type Resolution, resolve } from './resolve.js'

/** An abbreviation that fits something today may have meant another file, which is gone. */
export async function lookAlikeFacts(
  input: CheckInput<PathDetail>,
  reference: Reference,
  found: Resolution,
  snapshot: Snapshot,
): Promise<Facts | undefined> {
  if (input.detail.followsTemplate || (reference.form === 'sample' && !(isSourceFile(reference.path) && reference.path.includes('/'))))
    return undefined
  if (reference.isGlob && (found.by !== 'tail' || !reference.path.includes('/'))) return undefined
  const history = await snapshot.history()
  const name = nameOf(reference.path)
  if (!reference.isGlob && history.everNamed(name).length === snapshot.named(name).length) return undefined
  const then = history.at(await input.writtenAt(reference.path))
  const meant = resolve(then, reference)
  if (!meant || meant.paths.some(path => snapshot.kind(path)) || isCoincidentalEnding(reference, meant)) return undefined
  // The memory file may have moved with its folder, so a match there is trusted over one outside.
  const isOwn = (path: string): boolean => isWithin(reference.file.scope, path)
  if (found.paths.some(isOwn) && !meant.paths.some(isOwn)) return undefined

  const isBare = !reference.path.includes('/') && reference.form !== 'tree'
  if (isBare && reference.form === 'argument' && !isSourceFile(name)) return undefined
  // A name that several files had is a kind of file, not one file.
  if (
    isBare &&
    (then.named(name).length > 1 || meant.by === 'tail') &&
    !(meant.by === 'home' && reference.file.scope && (isSourceFile(name) || found.by === 'tail'))
  )
    return undefined
  const facts = await goneFacts(input, reference, meant, snapshot)
  const stillFits = facts?.targets?.some(path => found.paths.includes(path))
  if (!facts?.loss || facts.loss.match === 'loose' || facts.loss.written === 'after') return undefined
  if (stillFits && (isBare || meant.by === 'tail' || found.by === 'context')) return undefined
  const commit = removalOf(history, meant.paths[0] ?? '') ?? 0
  if (stillFits && (await namesBaseSince(commit, relativeTo(reference.file.scope, found.base), input, snapshot))) return undefined
  return (await snapshot.ignored(meant.paths[0] ?? '')) ? undefined : facts
}
