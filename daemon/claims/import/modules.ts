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

/** Where a module is, and how to spell it once it has moved to another path among `present`. */
export interface Module {
  path: string
  nameAt(path: string, present: Files): { name: string; proven: boolean } | undefined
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
    const nameAt: Module['nameAt'] = (other, present) => {
      // A new outer folder, such as `src`, may be a place to import from rather than a package.
      const root = syntax === 'python' && !other.startsWith(`${base}${parts[0]}/`) ? pythonRootOf(present, other) : base
      const inner = other.slice((root ?? base).length).replace(/(?:\/(?:__init__|mod))?\.\w+$/, '')
      if (!other.startsWith(base) || !/^[\w/]+$/.test(inner)) return undefined
      return { name: [...prefix, ...inner.split('/')].join(separator), proven: root === base }
    }
    return { path, nameAt }
  }
  return undefined
}

/** The folder that holds the outermost package around the path, with its slash. */
function pythonRootOf(files: Files, path: string): string | undefined {
  const parts = path.split('/')
  const folders = parts.map((_, depth) => childOf(parts.slice(0, depth).join('/'), ''))
  return folders.find((folder, depth) => files.kind(`${folder}${parts[depth]}/__init__.py`))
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
      return { path, nameAt: other => (other.startsWith(base) ? { name: prefix + other.slice(base.length), proven: true } : undefined) }
  }
  return undefined
}
