import { extractPaths, type PathDetail } from '../claims/extract/path.js'
import { hasFileExtension, isSourceFile } from '../claims/extract/path-text.js'
import type { Modality, Outcome } from '../model/claim.js'
import { removalOf } from '../repo/succession.js'
import type { History, Snapshot } from '../repo/types.js'
import { plural } from '../support/text.js'
import { foldersUpFrom, isTestPath, isWithin, nameOf, parentOf, resolveFrom } from '../support/repo-path.js'
import { confirmed, inferred, stale, unverifiable } from './outcomes.js'
import { absentOutcome } from './path/absent.js'
import { goneOutcome } from './path/gone.js'
import { driftOf, sectionOutcome } from './path/inside.js'
import { neverThereOutcome } from './path/never-there.js'
import { type Reference, referenceOf } from './path/reference.js'
import { basesOf, type Resolution, resolve, tailsOf } from './path/resolve.js'
import type { ClaimKind, Question } from './types.js'

const MAX_TARGETS = 20
const NO_PRESENCE: Partial<Record<Modality, string>> = {
  past: 'the line speaks of the past',
  avoided: 'the line only warns against it',
  generated: 'generated, so it need not be there',
  template: 'a name to fill in, or a file yet to be written',
}

export const pathKind: ClaimKind<PathDetail> = { type: 'PATH', extract: extractPaths, check }

async function check(question: Question<PathDetail>, snapshot: Snapshot): Promise<Outcome | undefined> {
  const { anchor, detail, modality, file } = question
  const reference = withLiteralAt(referenceOf(anchor, detail, file), snapshot)
  const looksLikeFile = hasFileExtension(reference.path) || reference.isFolder
  if (anchor.startsWith('#'))
    return detail.form === 'link' && file.kind !== 'personal' && anchor.length > 1
      ? sectionOutcome(file.path, anchor.slice(1), snapshot)
      : undefined
  if (!/[\p{L}\d]/u.test(reference.path)) return undefined
  if (/^[~$%]/.test(reference.path) || modality === 'external') return looksLikeFile ? unverifiable('outside this repository') : undefined
  if (modality === 'requires-absent') return absentOutcome(reference, snapshot)
  if (namesTheProject(question, snapshot)) return undefined

  const found = resolve(snapshot, reference)
  if (found?.by === 'home') return presentOutcome(question, reference, found, snapshot)
  const excuse = NO_PRESENCE[modality]
  if (excuse)
    return found
      ? presentOutcome(question, reference, found, snapshot)
      : looksLikeFile && modality !== 'past'
        ? unverifiable(excuse)
        : undefined
  if (found) return (await lookAlikeOutcome(question, reference, found, snapshot)) ?? presentOutcome(question, reference, found, snapshot)
  return missingOutcome(question, reference, snapshot)
}

/** An `@` in front is an import or an alias, unless the file's own name starts with it. */
function withLiteralAt(reference: Reference, snapshot: Snapshot): Reference {
  const literal = { ...reference, prefix: '', path: `@${reference.path}` }
  return reference.prefix === '@' && resolve(snapshot, literal) ? literal : reference
}

/** The top of a tree is no folder if its entries lie directly where the tree starts. */
function namesTheProject({ anchor, detail, file }: Question<PathDetail>, snapshot: Snapshot): boolean {
  const isAt = (folder: string, name: string): boolean =>
    foldersUpFrom(file.scope).some(base => snapshot.kind(resolveFrom(base, folder + name) ?? '\0'))
  const children = detail.children ?? []
  const countAt = (folder: string): number => children.filter(child => isAt(folder, child)).length
  return countAt('') * 2 > children.length && countAt('') > countAt(`${anchor}/`)
}

async function presentOutcome(
  { detail, modality }: Question<PathDetail>,
  reference: Reference,
  found: Resolution,
  snapshot: Snapshot,
): Promise<Outcome | undefined> {
  const [path = ''] = found.paths
  // Words such as "import/export" or "/api" can end a real path by chance.
  const isChance =
    !hasFileExtension(path) &&
    !reference.isFolder &&
    !reference.isGlob &&
    ((found.by === 'tail' && detail.form === 'bare') || /^[/@]\w+$/.test(reference.prefix + reference.path))
  if (isChance || modality === 'past') return undefined
  if (reference.isGlob) return confirmed(`matches ${plural(found.paths.length, 'file')}`, found.paths.slice(0, MAX_TARGETS))
  if (/^#(?!L\d)./.test(reference.locator) && /\.md[cx]?$/.test(path))
    return sectionOutcome((await snapshot.realPath(path)) ?? path, reference.locator.slice(1), snapshot)
  const outcome = confirmed(`${path} exists`, found.paths.slice(0, MAX_TARGETS))
  return found.paths.length === 1 ? { ...outcome, drift: await driftOf(path, detail.cited, snapshot) } : outcome
}

/** An abbreviation that fits something today may have meant another file, which is gone. */
async function lookAlikeOutcome(
  question: Question<PathDetail>,
  reference: Reference,
  found: Resolution,
  snapshot: Snapshot,
): Promise<Outcome | undefined> {
  if (question.detail.followsTemplate || (question.modality === 'example' && !isSourceFile(reference.path))) return undefined
  if (reference.isGlob && (found.by !== 'tail' || !reference.path.includes('/'))) return undefined
  const history = await snapshot.history()
  const name = nameOf(reference.path)
  if (!reference.isGlob && history.everNamed(name).length === snapshot.named(name).length) return undefined
  const then = history.at(await question.writtenAt(reference.path))
  const meant = resolve(then, reference)
  if (!meant || meant.paths.some(path => snapshot.kind(path)) || isChanceEnding(reference, meant)) return undefined
  // The memory file may have moved with its folder, so a match there is trusted over one outside.
  const isOwn = (path: string): boolean => isWithin(reference.file.scope, path)
  if (found.paths.some(isOwn) && !meant.paths.some(isOwn)) return undefined

  const isBare = !reference.path.includes('/') && reference.form !== 'tree'
  if (isBare && reference.form === 'argument' && !isSourceFile(name)) return undefined
  // A name that several files had is a kind of file, not one file.
  if (
    isBare &&
    (then.named(name).length > 1 || meant.by === 'tail' || question.modality === 'example') &&
    !(meant.by === 'home' && reference.file.scope && isSourceFile(name))
  )
    return undefined
  const outcome = await goneOutcome(question, reference, meant, snapshot)
  const stillFits = outcome?.targets?.some(path => found.paths.includes(path))
  if (outcome?.verdict !== 'CONTRADICTED' || (stillFits && (isBare || meant.by === 'tail' || found.by === 'context'))) return undefined
  return (await snapshot.ignored(meant.paths[0] ?? '')) ? undefined : outcome
}

async function missingOutcome(question: Question<PathDetail>, reference: Reference, snapshot: Snapshot): Promise<Outcome | undefined> {
  const places = basesOf(snapshot, reference).flatMap(base => resolveFrom(base, reference.path) ?? [])
  const looksLikeFile = hasFileExtension(reference.path) || reference.isFolder || reference.path.includes('/')
  const elsewhere = await outOfSight(places, snapshot)
  // Asked before history, so that one scan of the code serves all claims.
  const mayBeMadeAtRunTime = hasFileExtension(reference.path)
    ? !isSourceFile(reference.path)
    : /^\.\w/.test(reference.path) || (reference.isFolder && reference.path.includes('/'))
  const usedBy = mayBeMadeAtRunTime && !reference.isGlob && reference.form !== 'link' ? snapshot.mentions(reference.path) : []

  const [history, users] = await Promise.all([snapshot.history(), usedBy])
  const meant = await meaningOf(question, reference, places, history)
  const [path] = meant?.paths ?? []
  const isIgnored = (
    await Promise.all((path === undefined ? places : [path]).map(place => snapshot.ignored(place.replaceAll('*', 'x'))))
  ).includes(true)
  if (isIgnored)
    return looksLikeFile || reference.path.startsWith('.') ? unverifiable('ignored by git, so it need not be there') : undefined
  if (elsewhere) return elsewhere

  const gone = meant && (await goneOutcome(question, reference, meant, snapshot))
  if (gone && gone.verdict !== 'CONTRADICTED') return gone
  // Build and deployment settings name a folder that no commit has if something makes it.
  const user = users.find(one => !isTestPath(one) && (reference.isFolder && !/^\.\w/.test(reference.path) ? !meant : isSourceFile(one)))
  if (gone && user) return stale(...gone.evidence, inferred(`${user} still names it, so it may be made at run time`))
  if (gone && question.modality === 'example' && !reference.path.includes('/') && reference.form !== 'link')
    return stale(...gone.evidence, inferred('as an example of a name it may still serve'))
  if (user) return looksLikeFile ? unverifiable(`not in the repository, but ${user} names it`) : undefined
  return gone ?? neverThereOutcome(question, reference, snapshot, history)
}

/** What the reference meant when it was written; failing that, the last thing that stood exactly where it points. */
async function meaningOf(
  question: Question<PathDetail>,
  reference: Reference,
  places: string[],
  history: History,
): Promise<Resolution | undefined> {
  const name = nameOf(reference.path)
  const couldHaveExisted = reference.isGlob ? reference.path.includes('/') || reference.form === 'rule' : history.everNamed(name).length > 0
  const isMarked = hasFileExtension(name) || reference.isFolder || reference.isGlob || reference.form !== 'bare'
  if (!couldHaveExisted || !isMarked) return undefined
  const written = await question.writtenAt(reference.path)
  const meant = resolve(history.at(written), reference)
  if (meant) return isChanceEnding(reference, meant) ? undefined : meant
  // A skill may be written for any project, and then meets an old path of this one only by chance.
  if (question.modality !== 'requires-present' || reference.isGlob || (reference.file.kind === 'skill' && !reference.path.includes('/')))
    return undefined

  const isSpecific = reference.path.includes('/') || !history.step(written).commit || /^[A-Z]+[_-][\w-]+\.md$/.test(name)
  const tails = isSpecific && reference.form !== 'link' && reference.form !== 'import' ? tailsOf(reference) : []
  const former = [
    ...places,
    ...history.everNamed(name).filter(path => hasFileExtension(name) && tails.some(tail => path.endsWith(`/${tail}`))),
  ]
  const removal = former.map(path => removalOf(history, path)).find(step => step !== undefined)
  if (
    removal === undefined ||
    !(isSpecific || reference.isFolder || isSourceFile(name) || reference.form === 'link' || reference.form === 'tree' || removal > written)
  )
    return undefined
  const last = resolve(history.at(removal - 1), reference)
  return last && isChanceEnding(reference, last) ? undefined : last
}

/** Fixtures and examples hold every kind of name: plain words, or what a skill shows its users, can end one of their paths by chance. */
function isChanceEnding({ path, prefix, form, isFolder, file }: Reference, { by, base }: Resolution): boolean {
  // `@scope/ui/select` is what a package exports, wherever the file lies.
  if (by === 'tail' && prefix === '@' && !hasFileExtension(path)) return true
  // A route may once have been a folder: below the router's own, or as the source of a page that is linked to.
  if (prefix === '/' && (base !== '' || form === 'link') && !isFolder && !hasFileExtension(path)) return true
  const isLoose = (!isFolder && !hasFileExtension(path)) || (file.kind === 'skill' && path.split('/').length <= 2 && !isSourceFile(path))
  return by === 'tail' && isLoose && (isTestPath(`${base}/`) || /(?:^|\/)(?:examples?|samples?|demos?)\//.test(`${base}/`))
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
