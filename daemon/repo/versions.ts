import type { Token } from './token.js'

const MOST_LAID_OVER = 2000

/** The version of each file. A few changes are laid over a shared map, so they cost little however many files there are. */
export class Versions {
  constructor(
    private readonly base: ReadonlyMap<string, Token> = new Map(),
    private readonly over: ReadonlyMap<string, Token | undefined> = new Map(),
  ) {}

  get(path: string): Token | undefined {
    return this.over.has(path) ? this.over.get(path) : this.base.get(path)
  }

  has(path: string): boolean {
    return this.get(path) !== undefined
  }

  /** An undefined token removes the file. */
  with(changes: ReadonlyMap<string, Token | undefined>): Versions {
    const changed = new Versions(this.base, new Map([...this.over, ...changes]))
    return changed.over.size > MOST_LAID_OVER ? new Versions(new Map(changed.entries())) : changed
  }

  *entries(): Generator<[string, Token]> {
    for (const entry of this.base) if (!this.over.has(entry[0])) yield entry
    for (const [path, token] of this.over) if (token) yield [path, token]
  }

  /** The files that only one of the two has, or that they have in different versions. */
  differingFrom(other: Versions): string[] {
    const laidOver = [...this.over.keys(), ...other.over.keys()]
    const paths = new Set(laidOver)
    if (this.base !== other.base) {
      for (const [path, token] of this.base) if (other.base.get(path) !== token) paths.add(path)
      for (const path of other.base.keys()) if (!this.base.has(path)) paths.add(path)
    }
    return [...paths].filter(path => this.get(path) !== other.get(path))
  }
}
