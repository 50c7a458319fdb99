import { hasFileExtension, isSourceFile } from '../../markdown/path-text.js'
import type { Outcome } from '../../model/claim.js'
import { removalOf } from '../../repo/history/renames.js'
import { isTestOrFixture } from '../../repo/role.js'
import type { History, Snapshot } from '../../repo/types.js'
import { foldersUpFrom, nameOf, parentOf, resolveFrom } from '../../support/repo-path.js'
import { confirmed, inferred, stale, unverifiable } from '../outcomes.js'
import type { CheckInput } from '../types.js'
import { isCoincidentalEnding } from './coincidence.js'
import type { PathDetail } from './find.js'
import { goneOutcome } from './gone.js'
import { neverThereOutcome } from './never-there.js'
import type { Reference } from './reference.js'
import { basesOf, type Resolution, resolve, tailsOf } from './resolve.js'

export async function missingOutcome(
  input: CheckInput<PathDetail>,
  reference: Reference,
  snapshot: Snapshot,
): Promise<Outcome | undefined> {
  const places = basesOf(snapshot, reference).flatMap(base => resolveFrom(base, reference.path) ?? [])
  const looksLikeFile = hasFileExtension(reference.path) || reference.isFolder || reference.path.includes('/')
  const elsewhere = await outOfSight(places, snapshot)
  // Asked before history, so that one scan of the code serves all claims.
  const mayBeMadeAtRunTime = hasFileExtension(reference.path)
    ? !isSourceFile(reference.path)
    : /^\.\w/.test(reference.path) || (reference.isFolder && reference.path.includes('/'))
  const usedBy = mayBeMadeAtRunTime && !reference.isGlob && reference.form !== 'link' ? snapshot.mentions(reference.path) : []

  const [history, users] = await Promise.all([snapshot.history(), usedBy])
  const meant = await meaningOf(input, reference, places, history)
  const [path] = meant?.paths ?? []
  const isIgnored = (
    await Promise.all((path === undefined ? places : [path]).map(place => snapshot.ignored(place.replaceAll('*', 'x'))))
  ).includes(true)
  if (isIgnored)
    return looksLikeFile || reference.path.startsWith('.') ? unverifiable('ignored by git, so it need not be there') : undefined
  if (elsewhere) return elsewhere

  const gone = meant && (await goneOutcome(input, reference, meant, snapshot))
  if (gone && gone.verdict !== 'CONTRADICTED') return gone
  // Build and deployment settings name a folder that no commit has if something makes it.
  const user = users.find(
    one => !isTestOrFixture(one) && (reference.isFolder && !/^\.\w/.test(reference.path) ? !meant : isSourceFile(one)),
  )
  if (gone && user) return stale(...gone.evidence, inferred(`${user} still names it, so it may be made at run time`))
  if (gone && input.modality === 'example' && !reference.path.includes('/') && reference.form !== 'link')
    return stale(...gone.evidence, inferred('as an example of a name it may still serve'))
  if (user) return looksLikeFile ? unverifiable(`not in the repository, but ${user} names it`) : undefined
  return gone ?? neverThereOutcome(input, reference, snapshot, history)
}

/** What the reference meant when it was written; failing that, the last thing that stood exactly where it points. */
async function meaningOf(
  input: CheckInput<PathDetail>,
  reference: Reference,
  places: string[],
  history: History,
): Promise<Resolution | undefined> {
  const name = nameOf(reference.path)
  const couldHaveExisted = reference.isGlob ? reference.path.includes('/') || reference.form === 'rule' : history.everNamed(name).length > 0
  const isMarked = hasFileExtension(name) || reference.isFolder || reference.isGlob || reference.form !== 'bare'
  if (!couldHaveExisted || !isMarked) return undefined
  const written = await input.writtenAt(reference.path)
  const meant = resolve(history.at(written), reference)
  if (meant) return isCoincidentalEnding(reference, meant) ? undefined : meant
  // A skill may be written for any project, and then meets an old path of this one only by chance.
  if (input.modality !== 'requires-present' || reference.isGlob || (reference.file.kind === 'skill' && !reference.path.includes('/')))
    return undefined

  const isSpecific = reference.path.includes('/') || !history.commitAt(written).sha || /^[A-Z]+[_-][\w-]+\.md$/.test(name)
  const tails = isSpecific && reference.form !== 'link' && reference.form !== 'import' ? tailsOf(reference) : []
  const former = [
    ...places,
    ...history.everNamed(name).filter(path => hasFileExtension(name) && tails.some(tail => path.endsWith(`/${tail}`))),
  ]
  const removal = former.map(path => removalOf(history, path)).find(commit => commit !== undefined)
  if (
    removal === undefined ||
    !(isSpecific || reference.isFolder || isSourceFile(name) || reference.form === 'link' || reference.form === 'tree' || removal > written)
  )
    return undefined
  const last = resolve(history.at(removal - 1), reference)
  return last && isCoincidentalEnding(reference, last) ? undefined : last
}

/** Inside a submodule, or behind a link, memd does not see what the tree holds. */
async function outOfSight(places: string[], snapshot: Snapshot): Promise<Outcome | undefined> {
  for (const place of places) {
    const gate = foldersUpFrom(parentOf(place)).find(folder => ['link', 'submodule'].includes(snapshot.kind(folder) ?? ''))
    if (gate === undefined) continue
    if (snapshot.kind(gate) === 'submodule') return unverifiable(`inside the submodule ${gate}`)
    const real = await snapshot.realPath(place)
    if (real !== undefined) return confirmed(`${real} exists`, [real])
    if ((await snapshot.realPath(gate)) === undefined) return unverifiable(`behind the link ${gate}, which leads out of the repository`)
  }
  return undefined
}
