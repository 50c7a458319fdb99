let readOnly = false

/**
 * From here on, this process reads memd's caches and stores but leaves them as they are. It is one switch rather than a parameter,
 * so that a cache which is added later cannot forget it.
 */
export function becomeReadOnly(): void {
  readOnly = true
}

export function isReadOnly(): boolean {
  return readOnly
}
