import { posix } from 'node:path'

/* Paths inside a repository are relative, use `/`, and call the root ''. */

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** In lower case and without the dot; '' where there is none. */
export function extensionOf(path: string): string {
  const name = nameOf(path)
  const dot = name.lastIndexOf('.')
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : ''
}

export function childOf(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name
}

/** It has a part that is empty, `.` or `..`. */
const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/

/** Undefined when it leads out of the repository. */
export function resolveFrom(folder: string, relative: string): string | undefined {
  const plain = relative ? childOf(folder, relative) : folder
  if (!NEEDS_NORMALISING.test(plain)) return plain
  const joined = posix.join(folder || '.', relative).replace(/\/$/, '')
  if (joined === '..' || joined.startsWith('../')) return undefined
  return joined === '.' ? '' : joined
}

/** The folder itself, then each one above it, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder ? [folder, ...foldersUpFrom(parentOf(folder))] : ['']
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/'))
}

export function relativeTo(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`)
}
