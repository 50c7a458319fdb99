import { readText } from '../../repo/manifests/data.js'
import { ownFiles } from '../../repo/manifests/programs.js'
import { roleOf } from '../../repo/role.js'
import type { Files } from '../../repo/types.js'
import { childOf, nameOf, parentOf } from '../../support/repo-path.js'
import type { Syntax } from './find.js'

/** How a language spells the path of a module. */
interface Layout {
  separator: string
  /** What may follow the path of a module's name. */
  endings: string[]
  /** How many leading parts are no folders, such as a crate's name. */
  skipped: number
}

/** Where a module is, and how to spell another in the same package. */
export interface Module {
  path: string
  nameOf(path: string): string | undefined
}

const LAYOUTS: Partial<Record<Syntax, Layout>> = {
  python: { separator: '.', endings: ['.py', '/__init__.py', '.pyi', ''], skipped: 0 },
  jvm: { separator: '.', endings: ['.java', '.kt'], skipped: 0 },
  rust: { separator: '::', endings: ['.rs', '/mod.rs'], skipped: 1 },
  php: { separator: '\\', endings: ['.php'], skipped: 1 },
}

/** The last part of each path that the module may have. */
export function fileNamesOf(syntax: Syntax, name: string): string[] {
  const last = /\w[\w-]*$/.exec(name)?.[0] ?? ''
  return [last, ...(LAYOUTS[syntax]?.endings ?? []).filter(ending => ending.startsWith('.')).map(ending => last + ending)]
}

/** Only where exactly one file or folder of the project is that module. */
export async function findModule(files: Files, syntax: Syntax, name: string): Promise<Module | undefined> {
  const layout = LAYOUTS[syntax]
  if (!layout) return findGoPackage(files, name)
  const { separator, endings, skipped } = layout
  const parts = name.split(separator)
  const [prefix, tail] = [parts.slice(0, skipped), parts.slice(skipped).join('/')]
  for (const ending of endings) {
    const end = `/${tail}${ending}`
    const [path, rival] = files.named(nameOf(end)).filter(one => `/${one}`.endsWith(end) && roleOf(one) === 'source')
    if (path === undefined || (ending === '' && !files.list(path).some(one => one.endsWith('.py')))) continue
    const base = path.slice(0, Math.max(0, path.length - end.length + 1))
    if (rival !== undefined || !startsAt(files, syntax, base, parts[0] ?? '')) return undefined
    const spell = (other: string): string | undefined => {
      const inner = other.slice(base.length).replace(/(?:\/(?:__init__|mod))?\.\w+$/, '')
      return other.startsWith(base) && /^[\w/]+$/.test(inner) ? [...prefix, ...inner.split('/')].join(separator) : undefined
    }
    return { path, nameOf: spell }
  }
  return undefined
}

/** A library's module may share the end of its path with one of the project's. */
function startsAt(files: Files, syntax: Syntax, base: string, first: string): boolean {
  if (syntax === 'python') return !files.kind(`${base}__init__.py`)
  if (syntax === 'php') return base.toLowerCase() === `${first.toLowerCase()}/`
  return syntax !== 'rust' || (base.endsWith('src/') && (first === 'crate' || base.replaceAll('-', '_').endsWith(`${first}/src/`)))
}

async function findGoPackage(files: Files, name: string): Promise<Module | undefined> {
  for (const manifest of ownFiles(files, 'go.mod')) {
    const prefix = `${/^module (\S+)/m.exec((await readText(files, manifest)) ?? '')?.[1]}/`
    const base = childOf(parentOf(manifest), '')
    const path = base + name.slice(prefix.length)
    if (name.startsWith(prefix) && files.kind(path) === 'dir')
      return { path, nameOf: other => (other.startsWith(base) ? prefix + other.slice(base.length) : undefined) }
  }
  return undefined
}
