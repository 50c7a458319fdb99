import type { PathDetail } from './find.js'
import { type Located, splitLocator } from '../../markdown/path-text.js'
import type { CheckInput } from '../types.js'

/** A path as it was written, and all that says where to look for it. */
export interface Reference extends Located, Pick<PathDetail, 'form' | 'near' | 'within'> {
  file: CheckInput<unknown>['file']
  /** The `./`, `/` or alias in front; `path` is what follows, without a final `/`. */
  prefix: string
  /** The folder that the prefix stands for, where a config declares it. */
  aliasOf?: string
  isFolder: boolean
  isGlob: boolean
}

export function referenceOf(
  anchor: string,
  { form, near, within }: Pick<PathDetail, 'form' | 'near' | 'within'>,
  file: Reference['file'],
): Reference {
  const { path: written, locator } = form === 'rule' ? { path: anchor, locator: '' } : splitLocator(anchor)
  const unescaped = (form === 'link' ? decoded(written) : written)
    .replaceAll('\\ ', ' ')
    .replace(/\\(?=[_*[\]])/g, '')
    .replaceAll('\\', '/')
  // Sample code climbs from a file that it does not name.
  const climb = form === 'sample' ? /^(?:\.\.\/)+/.exec(unescaped)?.[0] : undefined
  const prefix = climb ?? /^(?:\.\/|\/|[@$#]\/|@(?=[\w.]))/.exec(unescaped)?.[0] ?? ''
  const path = unescaped.slice(prefix.length).replace(/\/+$/, '')
  return { form, near, within, file, path, locator, prefix, isFolder: unescaped.endsWith('/'), isGlob: /[*?]|\{.*,.*\}/.test(path) }
}

function decoded(url: string): string {
  try {
    return decodeURIComponent(url)
  } catch {
    return url
  }
}
