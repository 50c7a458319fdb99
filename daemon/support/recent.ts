/** Keeps the most recently used values, up to a total weight. A key holds one version of its value at a time. */
export class Recent<K, V> {
  readonly #entries = new Map<K, { value: V; weight: number; version?: string }>()
  #weight = 0

  constructor(private readonly limit: number) {}

  obtain(key: K, compute: () => V, weight = 1, version?: string): V {
    const known = this.#entries.get(key)
    const entry = known && known.version === version ? known : { value: compute(), weight, version }
    this.forget(key)
    this.#weight += entry.weight
    for (const oldest of this.#entries.keys()) {
      if (this.#weight <= this.limit) break
      this.forget(oldest)
    }
    this.#entries.set(key, entry)
    return entry.value
  }

  peek(key: K, version?: string): V | undefined {
    const known = this.#entries.get(key)
    return known?.version === version ? known?.value : undefined
  }

  clear(): void {
    this.#entries.clear()
    this.#weight = 0
  }

  forget(key: K): void {
    this.#weight -= this.#entries.get(key)?.weight ?? 0
    this.#entries.delete(key)
  }
}

const shared: { clear(): void }[] = []

/** For a cache that belongs to no repository, and so would outlive all of them in the daemon. */
export function sharedCache<Cache extends { clear(): void }>(cache: Cache): Cache {
  shared.push(cache)
  return cache
}

export function clearSharedCaches(): void {
  for (const cache of shared) cache.clear()
}
