import { agentKind } from './agent/index.js'
import { conventionKind } from './convention/index.js'
import { depKind } from './dep/index.js'
import { namedToolKind } from './dep/named-tool.js'
import { factKind } from './fact/index.js'
import { importKind } from './import/index.js'
import { listKind } from './list/index.js'
import { ownerKind } from './owner/index.js'
import { pathKind } from './path/index.js'
import { flagKind, subcommandKind } from './program/index.js'
import { routeKind } from './route/index.js'
import { scriptKind } from './script/index.js'
import { copyKind } from './statement/copy.js'
import { gitHookKind } from './statement/git-hook.js'
import { noTestsKind } from './statement/no-tests.js'
import { taskStepKind } from './statement/task-step.js'
import { cssPropertyKind } from './symbol/css-property.js'
import { symbolKind } from './symbol/index.js'
import { memberKind } from './symbol/member.js'
import { signatureKind } from './symbol/signature.js'
import { tableKind } from './table/index.js'
import { targetKind } from './target/index.js'
import type { ClaimKind } from './types.js'
import { valueKind } from './value/index.js'
import { keyKind } from './value/key.js'

/** Where two kinds reach the same verdict on the same text, the earlier one keeps it. */
export const CLAIM_KINDS: ClaimKind<unknown>[] = [
  pathKind,
  scriptKind,
  depKind,
  factKind,
  symbolKind,
  ownerKind,
  conventionKind,
  // These need the structure of code or config.
  memberKind,
  signatureKind,
  importKind,
  flagKind,
  subcommandKind,
  targetKind,
  routeKind,
  tableKind,
  agentKind,
  keyKind,
  cssPropertyKind,
  namedToolKind,
  valueKind,
  listKind,
  copyKind,
  noTestsKind,
  gitHookKind,
  taskStepKind,
]
