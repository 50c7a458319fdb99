import { git } from './git.js'
import { LayeredMap } from './layered-map.js'
import { PathIndex } from './path-index.js'
import { kindOf, type Token, tokenOf } from './token.js'
import type { EntryKind } from './types.js'

/** Which version of which file there is. It never changes once made. */
export class Tree {
  constructor(
    readonly tokens: LayeredMap<Token> = new LayeredMap(),
    readonly paths: PathIndex = PathIndex.of([]),
  ) {}

  static async ofCommit(root: string, commit: string): Promise<Tree> {
    const tokens = new Map<string, Token>()
    for (const entry of (await git(root, ['ls-tree', '-r', '-z', '--full-tree', commit])).split('\0')) {
      if (entry) tokens.set(entry.slice(entry.indexOf('\t') + 1), tokenOf(entry.slice(0, 6), entry.slice(entry.indexOf(' ', 7) + 1)))
    }
    return new Tree(new LayeredMap(tokens), PathIndex.of(tokens.keys()))
  }

  /** The tree of commit `to`, given that this is the tree of `from`. */
  async movedTo(root: string, from: string, to: string): Promise<Tree> {
    const fields = (
      await git(root, ['diff-tree', '-r', '-z', '--no-renames', '--no-abbrev', '--ignore-submodules=none', from, to, '--'])
    ).split('\0')
    const changes = new Map<string, Token | undefined>()
    for (let at = 0; at + 1 < fields.length; at += 2) {
      const [, mode = '', , objectId = '', status] = fields[at]?.split(' ') ?? []
      changes.set(fields[at + 1] ?? '', status === 'D' ? undefined : tokenOf(mode, objectId))
    }
    return this.with(changes)
  }

  /** An undefined token removes the file. */
  with(changes: ReadonlyMap<string, Token | undefined>): Tree {
    if (changes.size === 0) return this
    const added: string[] = []
    const removed: string[] = []
    for (const [path, token] of changes) {
      if (token && !this.tokens.has(path)) added.push(path)
      if (!token && this.tokens.has(path)) removed.push(path)
    }
    return new Tree(this.tokens.with(changes), this.paths.with(added, removed))
  }

  kind(path: string): EntryKind | undefined {
    const token = this.tokens.get(path)
    return token ? kindOf(token) : this.paths.isFolder(path) ? 'dir' : undefined
  }
}
