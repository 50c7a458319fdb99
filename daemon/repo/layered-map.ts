const MOST_LAID_OVER = 2000

/** A map that never changes. A few changes are laid over a shared base, so they cost little however large that is. */
export class LayeredMap<V> {
  constructor(
    private readonly base: ReadonlyMap<string, V> = new Map(),
    private readonly over: ReadonlyMap<string, V | undefined> = new Map(),
  ) {}

  get(key: string): V | undefined {
    return this.over.size > 0 && this.over.has(key) ? this.over.get(key) : this.base.get(key)
  }

  has(key: string): boolean {
    return this.get(key) !== undefined
  }

  /** An undefined value removes the key. */
  with(changes: ReadonlyMap<string, V | undefined>): LayeredMap<V> {
    const over = new Map(this.over)
    for (const [key, value] of changes) {
      if (value === this.base.get(key)) over.delete(key)
      else over.set(key, value)
    }
    const changed = new LayeredMap(this.base, over)
    return over.size > MOST_LAID_OVER ? new LayeredMap(new Map(changed.entries())) : changed
  }

  keys(): string[] {
    const { base, over } = this
    if (over.size === 0) return [...base.keys()]
    return [...base.keys()].filter(key => !over.has(key)).concat([...over.keys()].filter(key => over.get(key) !== undefined))
  }

  *entries(): Generator<[string, V]> {
    for (const entry of this.base) if (!this.over.has(entry[0])) yield entry
    for (const [key, value] of this.over) if (value !== undefined) yield [key, value]
  }

  /** The keys that only one of the two has, or that they have with different values. */
  differingFrom(other: LayeredMap<V>): string[] {
    if (other.base.size + other.over.size === 0) return this.keys()
    const keys = new Set([...this.over.keys(), ...other.over.keys()])
    if (this.base !== other.base) {
      for (const [key, value] of this.base) if (other.base.get(key) !== value) keys.add(key)
      for (const key of other.base.keys()) if (!this.base.has(key)) keys.add(key)
    }
    return [...keys].filter(key => this.get(key) !== other.get(key))
  }
}
