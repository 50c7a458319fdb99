import type { Naming } from './find-library.js'
import { type Dependency, dependencyIndex, keyOf, MANIFEST_NAMES } from '../../repo/manifests/dependencies.js'
import type { Files } from '../../repo/types.js'
import { childOf, foldersUpFrom, nameOf } from '../../support/repo-path.js'

/** The declarations, in any of the project's manifests, of what the text names. */
export async function holdersOf(files: Files, detail: Naming): Promise<Dependency[]> {
  return ((await dependencyIndex(files)).get(keyOf(detail.name)) ?? []).filter(dependency => isSpelledLike(detail, dependency))
}

/** Code names a package exactly; prose may shorten it, but a word in lower case is then just a word. */
export function isSpelledLike({ name, literal }: Naming, dependency: Dependency): boolean {
  if (!literal && /^[A-Z]/.test(name)) return true
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '-')
  return [dependency.name, nameOf(dependency.name.replace(/\/v\d+$/, '').replace(':', '/'))].some(one => plain(one) === plain(name))
}

/** The manifests of the nearest folder, at or above `scope`, that has any. */
export function nearestManifests(files: Files, scope: string): string[] {
  const inFolder = (folder: string): string[] => MANIFEST_NAMES.map(name => childOf(folder, name)).filter(path => files.kind(path))
  return (
    foldersUpFrom(scope)
      .map(inFolder)
      .find(found => found.length > 0) ?? []
  )
}
