import { isRecord } from './collections.js'

/* Reading parsed JSON, YAML or TOML whose shape nobody has vouched for. */

export function fieldAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), data)
}

export function entriesAt(data: unknown, ...keys: string[]): [string, unknown][] {
  const value = fieldAt(data, ...keys)
  return isRecord(value) ? Object.entries(value) : []
}

export function textAt(data: unknown, ...keys: string[]): string | undefined {
  const value = fieldAt(data, ...keys)
  return typeof value === 'string' ? value : undefined
}

/** One string, or the strings of a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter(item => typeof item === 'string')
}
