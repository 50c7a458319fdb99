/** Keeps the most recently used values, up to a total weight. */
export class Recent<K, V> {
  readonly #entries = new Map<K, { value: V; weight: number }>()
  #weight = 0

  constructor(private readonly limit: number) {}

  obtain(key: K, compute: () => V, weight = 1): V {
    const known = this.#entries.get(key)
    const entry = known ?? { value: compute(), weight }
    if (known) this.#entries.delete(key)
    else this.#weight += weight
    for (const oldest of this.#entries.keys()) {
      if (this.#weight <= this.limit) break
      this.forget(oldest)
    }
    this.#entries.set(key, entry)
    return entry.value
  }

  peek(key: K): V | undefined {
    return this.#entries.get(key)?.value
  }

  forget(key: K): void {
    this.#weight -= this.#entries.get(key)?.weight ?? 0
    this.#entries.delete(key)
  }
}
