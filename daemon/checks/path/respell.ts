import { isWithin, nameOf, parentOf, relativeTo } from '../../support/repo-path.js'
import type { Reference } from './reference.js'

/** `target` the way that the author wrote the old path from `base`; undefined where that form cannot say it. */
export function respell(reference: Reference, base: string, target: string, isFolder: boolean): string | undefined {
  const { form, prefix, path, locator, file } = reference
  const inside = isWithin(base, target) && target !== base
  const mustBeRelative =
    form === 'import' || (form === 'link' && prefix !== '/') || path.startsWith('../') || Boolean(reference.within) || form === 'tree'
  if (form === 'tree' && !inside) return undefined

  const start = inside || mustBeRelative ? base : !prefix && isWithin(file.scope, target) ? file.scope : ''
  const relative = relativeTo(start, target)
  const front = relative.startsWith('../') || (start !== base && prefix !== '/' && prefix !== './') ? '' : prefix
  const escaped =
    form === 'link'
      ? relative.replace(/[ ()]/g, char => `%${char.charCodeAt(0).toString(16)}`)
      : form === 'import'
        ? relative.replaceAll(' ', '\\ ')
        : relative
  // Text that would end the code span, link or shell word around it.
  if (/[`|<>\p{Cc}]/u.test(escaped) || (/[\s$;&'"]/.test(escaped) && ['program', 'argument', 'bare', 'rule', 'tree'].includes(form)))
    return undefined
  const slash =
    reference.isFolder ||
    (isFolder && nameOf(path).includes('.') && !parentOf(target).endsWith(nameOf(path)) && !nameOf(target).includes('.'))
      ? '/'
      : ''
  return front + escaped + slash + locator
}
