import { conventionKind } from './convention.js'
import { depKind } from './dep.js'
import { factKind } from './fact.js'
import { ownerKind } from './owner.js'
import { pathKind } from './path.js'
import { scriptKind } from './script.js'
import { symbolKind } from './symbol.js'
import type { ClaimKind } from './types.js'

/** Where two kinds reach the same verdict on the same text, the earlier one keeps it. */
export const CLAIM_KINDS: ClaimKind<unknown>[] = [pathKind, scriptKind, depKind, factKind, symbolKind, ownerKind, conventionKind]
