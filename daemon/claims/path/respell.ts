import { isWithin, nameOf, parentOf, relativeTo } from '../../support/repo-path.js'
import type { Reference } from './reference.js'

/** What would end the path, or mean something else in it, and cannot be escaped. A command's words are quoted when the fix is made. */
const NO_ESCAPE_FOR: Partial<Record<Reference['form'], RegExp>> = {
  bare: /[\s$;&'"]/,
  sample: /[\s$;&'"]/,
  tree: /[\s$;&'"]/,
  rule: /[\s$;&'",!*?[\]{}]/,
  import: /#/,
}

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
      ? relative.replace(/[ ()#?%"\\]/g, char => `%${char.charCodeAt(0).toString(16).toUpperCase()}`)
      : form === 'import'
        ? relative.replaceAll(' ', '\\ ')
        : relative
  const hasNewSpecial = Array.from(escaped).some(char => NO_ESCAPE_FOR[form]?.test(char) && !path.includes(char))
  if (hasNewSpecial || /[`|<>\p{Cc}]/u.test(escaped)) return undefined
  const slash =
    reference.isFolder ||
    (isFolder && nameOf(path).includes('.') && !parentOf(target).endsWith(nameOf(path)) && !nameOf(target).includes('.'))
      ? '/'
      : ''
  return front + escaped + slash + locator
}
