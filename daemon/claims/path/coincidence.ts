import { hasFileExtension, isSourceFile } from '../../markdown/path-text.js'
import { roleOf } from '../../repo/role.js'
import type { Reference } from './reference.js'
import type { Resolution } from './resolve.js'

/** Fixtures and examples hold every kind of name: plain words, or what a skill shows its users, can end one of their paths by chance. */
export function isCoincidentalEnding({ path, prefix, form, isFolder, file }: Reference, { by, base, paths }: Resolution): boolean {
  // `@scope/ui/select` is what a package exports, wherever the file lies.
  if (by === 'tail' && prefix === '@' && !hasFileExtension(path)) return true
  // `owner/name` is the library itself, not the folder that holds a copy of it or of its licence.
  if (by === 'tail' && !isFolder && !hasFileExtension(path) && paths.every(one => roleOf(one) === 'dependency')) return true
  // A route may once have been a folder: below the router's own, or as the source of a page that is linked to.
  if (prefix === '/' && (base !== '' || form === 'link') && !isFolder && !hasFileExtension(path)) return true
  const isLoose = (!isFolder && !hasFileExtension(path)) || (file.kind === 'skill' && path.split('/').length <= 2 && !isSourceFile(path))
  return by === 'tail' && isLoose && ['test', 'fixture', 'example'].includes(roleOf(`${base}/`))
}

/** Words such as "import/export" or "/api" can end a real path by chance. */
export function isCoincidentalWord({ path, prefix, form, isFolder, isGlob }: Reference, { by, paths }: Resolution): boolean {
  return (
    !hasFileExtension(paths[0] ?? '') &&
    !isFolder &&
    !isGlob &&
    ((by === 'tail' && (form === 'bare' || form === 'sample')) || /^[/@]\w+$/.test(prefix + path))
  )
}
