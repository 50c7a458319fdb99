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

/** Undefined when it leads out of the repository. */
export function resolveFrom(folder: string, relative: string): string | undefined {
  const joined = posix.join(folder || '.', relative).replace(/\/$/, '')
  if (joined === '..' || joined.startsWith('../')) return undefined
  return joined === '.' ? '' : joined
}

/** The folder itself, then each one above it, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder ? [folder, ...foldersUpFrom(parentOf(folder))] : ['']
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`)
}

export function relativeTo(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`)
}
