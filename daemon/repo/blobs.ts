import { batched } from '../support/batch.js'
import { cached } from '../support/collections.js'
import { decodeText } from '../support/text.js'
import { tryGit } from './git.js'
import type { Token } from './token.js'

export const MAX_FILE_BYTES = 2 << 20

/** One git process for them all. An object that a shallow or partial clone lacks is undefined. */
export async function readBlobs(root: string, tokens: Token[]): Promise<(Buffer | undefined)[]> {
  if (tokens.length === 0) return []
  const { stdout } = await tryGit(root, ['cat-file', '--batch', '--buffer'], tokens.map(token => `${token.slice(1)}\n`).join(''))
  let at = 0
  return tokens.map(() => {
    const headerEnd = stdout.indexOf('\n', at)
    if (headerEnd < 0) return undefined
    const size = Number(stdout.toString('latin1', at, headerEnd).split(' ')[2])
    at = headerEnd + 1
    if (Number.isNaN(size)) return undefined
    at += size + 1
    return stdout.subarray(headerEnd + 1, at - 1)
  })
}

/** Reads stored files in batches, and keeps their text until `clear`. */
export class Blobs {
  readonly #texts = new Map<Token, Promise<string | undefined>>()
  readonly bytes: (token: Token) => Promise<Buffer | undefined>

  constructor(root: string) {
    this.bytes = batched(tokens => readBlobs(root, tokens))
  }

  text(token: Token): Promise<string | undefined> {
    return cached(this.#texts, token, async () => {
      const bytes = await this.bytes(token)
      try {
        return bytes && textOf(bytes)
      } catch {
        return undefined
      }
    })
  }

  clear(): void {
    this.#texts.clear()
  }
}

export function textOf(bytes: Buffer): string {
  if (bytes.length > MAX_FILE_BYTES) throw new Error('larger than 2 MB')
  return decodeText(bytes).text
}
