/** A map that forgets what nobody has used between two calls of `age`. Without such calls it keeps everything. */
export class AgingMap<K, V> {
  #young = new Map<K, V>()
  #old = new Map<K, V>()

  has(key: K): boolean {
    return this.#young.has(key) || this.#old.has(key)
  }

  get(key: K): V | undefined {
    const young = this.#young.get(key)
    if (young !== undefined || !this.#old.has(key)) return young
    const old = this.#old.get(key) as V
    this.set(key, old)
    return old
  }

  set(key: K, value: V): void {
    this.#old.delete(key)
    this.#young.set(key, value)
  }

  age(): void {
    this.#old = this.#young
    this.#young = new Map()
  }
}
