import { pathKind } from './path.js'
import { symbolKind } from './symbol.js'
import type { ClaimKind } from './types.js'

/** Where two kinds reach the same verdict on the same text, the earlier one keeps it. */
export const CLAIM_KINDS: ClaimKind<unknown>[] = [
  pathKind,
  symbolKind,
]
