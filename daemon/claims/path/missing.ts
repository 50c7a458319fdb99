import { hasFileExtension, isSourceFile } from '../../markdown/path-text.js'
import { removalOf } from '../../repo/history/renames.js'
import { isTestOrFixture } from '../../repo/role.js'
import type { History, Snapshot } from '../../repo/types.js'
import { foldersUpFrom, nameOf, parentOf, resolveFrom } from '../../support/repo-path.js'
import { type Facts, unsettled, upheld } from '../facts.js'
import type { CheckInput } from '../types.js'
import { isCoincidentalEnding } from './coincidence.js'
import type { PathDetail } from './find.js'
import { goneFacts } from './gone.js'
import { neverThereFacts } from './never-there.js'
import type { Reference } from './reference.js'
import { basesOf, IMPLIED_ENDINGS, type Resolution, resolve, tailsOf } from './resolve.js'

export async function missingFacts(input: CheckInput<PathDetail>, reference: Reference, snapshot: Snapshot): Promise<Facts | undefined> {
  if (input.incidental && !couldHaveExisted(reference, await snapshot.history())) return undefined
  const places = basesOf(snapshot, reference).flatMap(base => resolveFrom(base, reference.path) ?? [])
  const looksLikeFile = hasFileExtension(reference.path) || reference.isFolder || reference.path.includes('/')
  const elsewhere = await outOfSight(places, snapshot)
  const isRoute = reference.prefix === '/' && !reference.isFolder && !hasFileExtension(reference.path)
  // Asked before history, so that one scan of the code serves all claims.
  const mayBeMadeAtRunTime = hasFileExtension(reference.path)
    ? !isSourceFile(reference.path)
    : /^\.\w/.test(reference.path) || isRoute || (reference.isFolder && reference.path.includes('/'))
  const usedBy =
    mayBeMadeAtRunTime && !reference.isGlob && reference.form !== 'link'
      ? snapshot.mentions(isRoute ? `/${reference.path}` : reference.path)
      : []

  const [history, users] = await Promise.all([snapshot.history(), usedBy])
  const meant = await meaningOf(input, reference, places, history)
  const [path] = meant?.paths ?? []
  const isIgnored = (
    await Promise.all((path === undefined ? places : [path]).map(place => snapshot.ignored(place.replaceAll('*', 'x'))))
  ).includes(true)
  if (elsewhere && !isIgnored) return elsewhere

  // Build and deployment settings name a folder that no commit has if something makes it.
  const user = users.find(
    one => !isTestOrFixture(one) && (reference.isFolder && !/^\.\w/.test(reference.path) ? !meant : isSourceFile(one)),
  )
  const explanation = isIgnored ? 'ignored by git, so it need not be there' : user && `${user} names it, so it may be made at run time`
  // Ignored folders, settings and data are made on each machine, whether or not they were once committed.
  const isLocal = isIgnored && !isSourceFile(path ?? '') && !/\.mdx?$/.test(path ?? '')
  const gone = meant && !isLocal && (await goneFacts(input, reference, meant, snapshot, explanation))
  if (gone) return gone
  if (explanation) return looksLikeFile || (isIgnored && reference.path.startsWith('.')) ? unsettled(explanation) : undefined
  // In a fence of separate examples, an earlier `cd` may no longer hold.
  const afresh = reference.within && reference.form !== 'tree' ? resolve(snapshot, { ...reference, within: undefined }) : undefined
  if (afresh?.by === 'home') return upheld(`${afresh.paths[0]} exists`, afresh.paths)
  return neverThereFacts(input, reference, snapshot, history)
}

function couldHaveExisted({ path, isGlob, form, prefix }: Reference, history: History): boolean {
  if (isGlob) return path.includes('/') || form === 'rule'
  const isImport = form === 'sample' && prefix !== ''
  return ['', ...(isImport ? IMPLIED_ENDINGS : [])].some(ending => history.everNamed(nameOf(path) + ending).length > 0)
}

/** What the reference meant when it was written; failing that, the last thing that stood exactly where it points. */
async function meaningOf(
  input: CheckInput<PathDetail>,
  reference: Reference,
  places: string[],
  history: History,
): Promise<Resolution | undefined> {
  const name = nameOf(reference.path)
  const isMarked = hasFileExtension(name) || reference.isFolder || reference.isGlob || reference.form !== 'bare'
  if (!couldHaveExisted(reference, history) || !isMarked) return undefined
  const written = await input.writtenAt(reference.path)
  const meant = resolve(history.at(written), reference)
  if (meant) return isCoincidentalEnding(reference, meant) ? undefined : meant
  // A skill may be written for any project, and then meets an old path of this one only by chance.
  if (reference.isGlob || (reference.file.kind === 'skill' && !reference.path.includes('/'))) return undefined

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
async function outOfSight(places: string[], snapshot: Snapshot): Promise<Facts | undefined> {
  for (const place of places) {
    const gate = foldersUpFrom(parentOf(place)).find(folder => ['link', 'submodule'].includes(snapshot.kind(folder) ?? ''))
    if (gate === undefined) continue
    if (snapshot.kind(gate) === 'submodule') return unsettled(`inside the submodule ${gate}`)
    const real = await snapshot.realPath(place)
    if (real !== undefined) return upheld(`${real} exists`, [real])
    if ((await snapshot.realPath(gate)) === undefined) return unsettled(`behind the link ${gate}, which leads out of the repository`)
  }
  return undefined
}
