import { direct, inferred } from '../../model/evidence.js'
import { type Facts, factsOf, unsettled } from '../facts.js'
import type { PathDetail } from './find.js'
import { hasFileExtension, isSourceFile } from '../../markdown/path-text.js'
import type { History, Snapshot } from '../../repo/types.js'
import { globBase } from '../../support/glob.js'
import { extensionOf, foldersUpFrom, isWithin, nameOf, parentOf, resolveFrom } from '../../support/repo-path.js'
import type { CheckInput } from '../types.js'
import { type Reference, referenceOf } from './reference.js'
import { basesOf, resolve } from './resolve.js'
import { respell } from './respell.js'

const MIN_SIBLINGS = 2
const SAME_LANGUAGE = [
  ['md', 'mdx'],
  ['ts', 'tsx'],
  ['yml', 'yaml'],
]

/** Most paths that never existed are examples or no paths at all, so it takes something else to speak against one. */
export function neverThereFacts(
  input: CheckInput<PathDetail>,
  reference: Reference,
  snapshot: Snapshot,
  history: History,
): Facts | undefined {
  const { form, isGlob, isFolder, path } = reference
  const rooted = rootedAt(reference, snapshot)
  const isLink = (form === 'link' && !/\.(?:xml|ya?ml|json|toml)$/.test(reference.file.path)) || (form === 'import' && /\.mdc?$/.test(path))
  const isFileName = hasFileExtension(path) && /^[\w[]/.test(nameOf(path))
  const looksLikePath = isLink
    ? isFileName || path.startsWith('.') || isFolder
    : form === 'bare'
      ? rooted && (isFileName || isFolder)
      : rooted || isFileName || isFolder
  if (form === 'rule') return globBase(path) ? factsOf('partial', inferred('matches no file')) : unsettled('matches no file yet')
  if (!looksLikePath || (path.includes(' ') && !isLink)) return undefined
  if (input.detail.isPlaceholder || form === 'argument' || /\[[\w-]+\]|\(\w\)/.test(path))
    return unsettled('an example that was never in the repository')

  const never = history.depth === 'full' ? 'no commit ever had it' : 'the history at hand does not have it'
  if (isLink && (isFileName || isFolder) && resolveFrom(parentOf(reference.file.path), path) !== undefined) {
    return {
      // Git keeps no empty folder, so one may be there for the author.
      ...factsOf(isFolder ? 'outlier' : 'unworkable', direct(`the ${form} leads to no file; ${never}`)),
      spelledOut: true,
      candidates: spellings(reference, onlyOneNamed(reference, snapshot, ''), rooted?.base ?? parentOf(reference.file.path), snapshot),
    }
  }
  // Skills tell of other projects too, and dot-files are often each user's own.
  const canAccuse = history.depth === 'full' && reference.file.kind !== 'skill' && !/(?:^|\/)\.\w/.test(path)
  const elsewhere =
    rooted && !isGlob && (isSourceFile(path) || isFolder)
      ? (onlyOneNamed(reference, snapshot, rooted.folder) ??
        (isFolder ? undefined : onlyOneNamed(reference, snapshot, reference.file.scope)))
      : undefined
  if (canAccuse && rooted && elsewhere !== undefined && isSameButForAFolder(rooted.path, elsewhere)) {
    return {
      ...factsOf('outlier', inferred(`the only ${nameOf(path)} is at ${elsewhere}`)),
      candidates: spellings(reference, elsewhere, rooted.base, snapshot),
      targets: [elsewhere],
    }
  }
  const twin = rooted && otherEndings(rooted.path).find(one => snapshot.kind(one))
  if (canAccuse && rooted && twin) {
    return {
      ...factsOf('outlier', inferred(`the file of that name is ${twin}`)),
      candidates: spellings(reference, twin, rooted.base, snapshot),
      targets: [twin],
    }
  }
  const siblings = input.detail.siblings ?? []
  const resolving = siblings.filter(sibling =>
    ['home', 'context'].includes(resolve(snapshot, referenceOf(sibling, input.detail, reference.file))?.by ?? ''),
  )
  const isListed = rooted || (form === 'tree' && reference.within)
  if (
    canAccuse &&
    isListed &&
    resolving.length >= MIN_SIBLINGS &&
    resolving.length >= siblings.length * (rooted?.folder === parentOf(rooted?.path ?? '') ? 0.4 : 0.75)
  ) {
    return { ...factsOf('outlier', inferred(`it is missing while the paths listed with it exist; ${never}`)), gone: true }
  }
  if (
    canAccuse &&
    isFolder &&
    !isGlob &&
    resolving.length > 0 &&
    isAmongSources(rooted?.path, reference, resolving.length, siblings.length, snapshot)
  )
    return factsOf('outlier', inferred(`it is missing while folders listed with it exist; ${never}`))
  if (!rooted) return unsettled(`not found, and ${never}`)
  return factsOf(
    canAccuse && isFileName && !isGlob && rooted.folder === parentOf(rooted.path) ? 'outlier' : 'partial',
    inferred(`it is not found, though ${rooted.folder}/ exists; ${never}`),
  )
}

/** Programs make folders for their data, but not beside their own source. Git keeps no empty folder, so others may be there for the author. */
function isAmongSources(path: string | undefined, { prefix }: Reference, resolving: number, siblings: number, snapshot: Snapshot): boolean {
  if (path === undefined) return prefix === '/' && resolving === siblings && resolving >= MIN_SIBLINGS
  const files = parentOf(path) === '' || !snapshot.kind(parentOf(path)) ? [] : snapshot.filesUnder(parentOf(path))
  return files.length > 0 && files.filter(isSourceFile).length >= files.length / 2
}

/** Where the path would be, if its first folders are real. */
function rootedAt(reference: Reference, snapshot: Snapshot): { base: string; folder: string; path: string } | undefined {
  const written = reference.isGlob ? `${globBase(reference.path)}/*` : reference.path
  for (const base of basesOf(snapshot, reference)) {
    const path = resolveFrom(base, written)
    const folder = path && foldersUpFrom(parentOf(path)).find(one => snapshot.kind(one) === 'dir')
    if (path && folder && folder !== base && (isWithin(base, folder) || (written.startsWith('../') && !isWithin(folder, base))))
      return { base, folder, path }
  }
  return undefined
}

function onlyOneNamed({ path }: Reference, snapshot: Snapshot, folder: string): string | undefined {
  const [only, ...others] = snapshot.named(nameOf(path)).filter(one => isWithin(folder, one))
  return others.length === 0 ? only : undefined
}

function otherEndings(path: string): string[] {
  const family = SAME_LANGUAGE.find(endings => endings.includes(extensionOf(path))) ?? []
  return family.map(ending => path.replace(/\w+$/, ending))
}

/** One folder more or one fewer on the way. */
function isSameButForAFolder(a: string, b: string): boolean {
  const [shorter = [], longer = []] = [a.split('/'), b.split('/')].sort((x, y) => x.length - y.length)
  return longer.some((_, skipped) => longer.toSpliced(skipped, 1).join('/') === shorter.join('/'))
}

function spellings(reference: Reference, target: string | undefined, base: string, snapshot: Snapshot): string[] | undefined {
  const spelled = target === undefined ? undefined : respell(reference, base, target, snapshot.kind(target) === 'dir')
  return spelled === undefined ? undefined : [spelled]
}
