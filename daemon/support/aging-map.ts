/** A map that forgets what nobody has used between two calls of `age`. Without such calls it keeps everything. */
export class AgingMap<K, V> {
  #young = new Map<K, V>()
  #old = new Map<K, V>()

  has(key: K): boolean {
    return this.#young.has(key) || this.#old.has(key)
  }

  get(key: K): V | undefined {
    if (this.#old.has(key)) this.set(key, this.#old.get(key) as V)
    return this.#young.get(key)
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
