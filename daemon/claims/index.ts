import { conventionKind } from './convention/index.js'
import { depKind } from './dep/index.js'
import { factKind } from './fact/index.js'
import { ownerKind } from './owner/index.js'
import { pathKind } from './path/index.js'
import { scriptKind } from './script/index.js'
import { symbolKind } from './symbol/index.js'
import type { ClaimKind } from './types.js'

/** Where two kinds reach the same verdict on the same text, the earlier one keeps it. */
export const CLAIM_KINDS: ClaimKind<unknown>[] = [pathKind, scriptKind, depKind, factKind, symbolKind, ownerKind, conventionKind]
