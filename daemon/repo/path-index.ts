import { cached } from '../support/collections.js'
import { globBase, globMatcher } from '../support/glob.js'
import { childOf, nameOf, parentOf } from '../support/repo-path.js'

/** A set of files with the folders that they imply, looked up by folder or by name. It never changes once made. */
export class PathIndex {
  private constructor(
    private readonly children: Map<string, string[]>,
    private readonly byName: Map<string, string[]>,
  ) {}

  static of(files: Iterable<string>): PathIndex {
    const index = new PathIndex(new Map([['', []]]), new Map())
    const add = (path: string): void => {
      const folder = parentOf(path)
      const name = nameOf(path)
      if (!index.children.has(folder)) add(folder)
      cached(index.children, folder, () => []).push(name)
      cached(index.byName, name, () => []).push(path)
    }
    for (const file of files) add(file)
    return index
  }

  /** Shares all that stays the same, so a few changes cost little in a large tree. */
  with(added: string[], removed: string[]): PathIndex {
    if (added.length + removed.length === 0) return this
    const children = new Map(this.children)
    const byName = new Map(this.byName)
    const copies = new Set<string[]>()
    const own = (map: Map<string, string[]>, key: string): string[] => {
      const list = map.get(key)
      if (list && copies.has(list)) return list
      const copy = [...(list ?? [])]
      copies.add(copy)
      map.set(key, copy)
      return copy
    }
    const drop = (list: string[], item: string): void => void list.splice(list.indexOf(item), 1)
    const remove = (path: string): void => {
      const folder = parentOf(path)
      drop(own(byName, nameOf(path)), path)
      drop(own(children, folder), nameOf(path))
      if (folder && children.get(folder)?.length === 0 && children.delete(folder)) remove(folder)
    }
    const add = (path: string): void => {
      if (!children.has(parentOf(path))) add(parentOf(path))
      own(children, parentOf(path)).push(nameOf(path))
      own(byName, nameOf(path)).push(path)
    }
    removed.forEach(remove)
    added.forEach(add)
    return new PathIndex(children, byName)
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
  under(folder: string): string[] {
    const paths = new Set([folder])
    for (const parent of paths) for (const name of this.children.get(parent) ?? []) paths.add(childOf(parent, name))
    return [...paths].slice(1)
  }

  pathsUnder(folder: string, keep: (path: string) => boolean): string[] {
    return this.under(folder).filter(keep).sort()
  }

  glob(pattern: string, keep: (path: string) => boolean): string[] {
    const matches = globMatcher(pattern)
    const ending = /[^*?[\]{}\\/]*$/.exec(pattern.slice(-100))?.[0] ?? ''
    return this.pathsUnder(globBase(pattern), path => path.endsWith(ending) && matches(path) && keep(path))
  }
}
