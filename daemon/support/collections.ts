export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)]
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) cached(groups, keyOf(item), () => []).push(item)
  return groups
}

interface Lookup<K, V> {
  has(key: K): boolean
  get(key: K): V | undefined
  set(key: K, value: V): unknown
}

export function cached<K, V>(store: Lookup<K, V>, key: K, compute: () => NoInfer<V>): V {
  const known = store.get(key)
  if (known !== undefined || store.has(key)) return known as V
  const value = compute()
  store.set(key, value)
  return value
}

/** Looks items up by a key. Each list, which must not change afterwards, is grouped at the first look. */
export function lookUpBy<T, K>(keysOf: (item: T) => K[]): (items: T[], key: K) => T[] {
  const indexes = new WeakMap<T[], Map<K, T[]>>()
  const indexOf = (items: T[]): Map<K, T[]> => {
    const index = new Map<K, T[]>()
    for (const item of items) for (const key of keysOf(item)) cached(index, key, () => []).push(item)
    return index
  }
  return (items, key) => cached(indexes, items, () => indexOf(items)).get(key) ?? []
}

export function sum(numbers: Iterable<number>): number {
  let total = 0
  for (const number of numbers) total += number
  return total
}

/** By code unit, so that no order depends on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

export function byPlace(a: { file: string; line: number }, b: { file: string; line: number }): number {
  return compareText(a.file, b.file) || a.line - b.line
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Each item by itself, except that those with the same key stand together where the first of them stood. */
export function gather<T extends object>(items: T[], keyOf: (item: T) => string | undefined): [T, ...T[]][] {
  return [...groupBy(items, item => keyOf(item) ?? item).values()] as [T, ...T[]][]
}

/** How many items pass, given that all which do come first. */
export function countLeading<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (passes(items[middle] as T)) low = middle + 1
    else high = middle
  }
  return low
}
