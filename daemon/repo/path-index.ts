import { cached, unique } from '../support/collections.js'
import { globBase, globMatcher } from '../support/glob.js'
import { childOf, nameOf, parentOf } from '../support/repo-path.js'
import { LayeredMap } from './layered-map.js'

/** A set of files with the folders that they imply, looked up by folder or by name. It never changes once made. */
export class PathIndex {
  private constructor(
    private readonly children: LayeredMap<string[]>,
    private readonly byName: LayeredMap<string[]>,
  ) {}

  static of(files: Iterable<string>): PathIndex {
    const children = new Map<string, string[]>([['', []]])
    const byName = new Map<string, string[]>()
    const add = (path: string): void => {
      const folder = parentOf(path)
      const name = nameOf(path)
      const [siblings, namesakes] = [children.get(folder), byName.get(name)]
      if (namesakes) namesakes.push(path)
      else byName.set(name, [path])
      if (siblings) siblings.push(name)
      else {
        children.set(folder, [name])
        add(folder)
      }
    }
    for (const file of files) add(file)
    return new PathIndex(new LayeredMap(children), new LayeredMap(byName))
  }

  /** Shares all that stays the same, so a few changes cost little in a large tree. */
  with(added: string[], removed: string[]): PathIndex {
    if (added.length + removed.length === 0) return this
    const children = new Map<string, string[]>()
    const byName = new Map<string, string[]>()
    const siblingsOf = (path: string): string[] => cached(children, parentOf(path), () => [...(this.children.get(parentOf(path)) ?? [])])
    const namesakesOf = (path: string): string[] => cached(byName, nameOf(path), () => [...(this.byName.get(nameOf(path)) ?? [])])
    const drop = (list: string[], item: string): void => void list.splice(list.indexOf(item), 1)
    const remove = (path: string): void => {
      drop(namesakesOf(path), path)
      drop(siblingsOf(path), nameOf(path))
      if (parentOf(path) && siblingsOf(path).length === 0) remove(parentOf(path))
    }
    const add = (path: string): void => {
      if (parentOf(path) && siblingsOf(path).length === 0) add(parentOf(path))
      siblingsOf(path).push(nameOf(path))
      namesakesOf(path).push(path)
    }
    removed.forEach(remove)
    added.forEach(add)
    const withoutEmpty = (lists: Map<string, string[]>): Map<string, string[] | undefined> =>
      new Map(Array.from(lists, ([key, list]) => [key, list.length > 0 || key === '' ? list : undefined]))
    return new PathIndex(this.children.with(withoutEmpty(children)), this.byName.with(withoutEmpty(byName)))
  }

  isFolder(path: string): boolean {
    return this.children.has(path)
  }

  list(folder: string): string[] {
    return [...new Set(this.children.get(folder))].sort()
  }

  named(name: string): string[] {
    return [...new Set(this.byName.get(name))].sort()
  }

  /** Stops at the first path, file or folder, that passes. */
  someUnder(folder: string, test: (path: string) => boolean): boolean {
    return (this.children.get(folder) ?? []).some(name => {
      const path = childOf(folder, name)
      return test(path) || this.someUnder(path, test)
    })
  }

  /** Files and folders, in no order. */
  under(folder: string, depth = Infinity): string[] {
    const paths: string[] = []
    for (let level = [folder]; level.length > 0 && depth-- > 0;) {
      const start = paths.length
      // In history one path may have been both a file and a folder, and is then listed twice.
      for (const parent of level) for (const name of new Set(this.children.get(parent))) paths.push(childOf(parent, name))
      level = paths.slice(start).filter(path => this.children.has(path))
    }
    return paths
  }

  pathsUnder(folder: string, keep: (path: string) => boolean): string[] {
    return this.under(folder).filter(keep).sort()
  }

  glob(pattern: string, keep: (path: string) => boolean): string[] {
    const matches = globMatcher(pattern)
    const base = globBase(pattern)
    const ending = /[^*?[\]{}\\/]*$/.exec(pattern.slice(-100))?.[0] ?? ''
    // Most globs that start at the root end in an extension, which the names tell sooner than a walk through the whole tree.
    const byEnding = (): string[] => this.byName.keys().flatMap(name => (name.endsWith(ending) ? unique(this.byName.get(name) ?? []) : []))
    const paths = base === '' && ending !== '' && pattern.includes('**') ? byEnding() : this.under(base, depthOf(pattern, base))
    return paths.filter(path => path.endsWith(ending) && matches(path) && keep(path)).sort()
  }
}

/** How many levels below its base a glob can reach. */
function depthOf(pattern: string, base: string): number {
  return /\*\*|\[/.test(pattern) ? Infinity : pattern.slice(base.length).split('/').length
}
