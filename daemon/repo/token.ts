import type { EntryKind } from './types.js'

/**
 * Names one version of one file in 16 characters: a letter for its kind, then 15 hex digits. With a lower-case letter
 * these abbreviate a git object; with a capital they are a hash of the state of a file that git has not stored.
 */
export type Token = string

export const TOKEN_LENGTH = 16

export function tokenOf(mode: string, objectId: string): Token {
  return (mode === '120000' ? 'l' : mode === '160000' ? 's' : 'f') + objectId.slice(0, TOKEN_LENGTH - 1)
}

export function unstoredToken(kind: Exclude<EntryKind, 'dir'>, state: string): Token {
  return kind.charAt(0).toUpperCase() + state.slice(0, TOKEN_LENGTH - 1)
}

export function kindOf(token: Token): EntryKind {
  const letter = token.charAt(0).toLowerCase()
  return letter === 'f' ? 'file' : letter === 'l' ? 'link' : 'submodule'
}

export function isStored(token: Token): boolean {
  return token.charAt(0) >= 'a'
}
