import type { Rule } from '../types.js'
import { brokenLinks } from './broken-links.js'
import { changedInKind } from './changed-in-kind.js'
import { copiedRules } from './copied-rules.js'
import { descendantDependency } from './descendant-dependency.js'
import { driftedLine } from './drifted-line.js'
import { embeddedDocumentation } from './embedded-documentation.js'
import { extractable } from './extractable.js'
import { forbiddenPresent, goneAnchor } from './false-claims.js'
import { invalidSchema } from './invalid-schema.js'
import { lowValueSection } from './low-value-section.js'
import { misplacedSection } from './misplaced-section.js'
import { mixedTasks } from './mixed-tasks.js'
import { noCommands } from './no-commands.js'
import { noIdentity } from './no-identity.js'
import { noOverview } from './no-overview.js'
import { personalContent } from './personal-content.js'
import { restatedRule } from './restated-rule.js'
import { saidTwice } from './said-twice.js'
import { size } from './size.js'
import { structureOnly } from './structure-only.js'
import { teamContent } from './team-content.js'
import { unclassified } from './unclassified.js'
import { unearnedTokens } from './unearned-tokens.js'
import { WORDING_RULES } from './wording.js'
import { wordy } from './wordy.js'

/** In the order in which they run and report. */
export const RULES: Rule[] = [
  copiedRules,
  restatedRule,
  teamContent,
  personalContent,
  misplacedSection,
  mixedTasks,
  descendantDependency,
  invalidSchema,
  size,
  brokenLinks,
  noIdentity,
  noCommands,
  noOverview,
  ...WORDING_RULES,
  embeddedDocumentation,
  goneAnchor,
  forbiddenPresent,
  changedInKind,
  driftedLine,
  lowValueSection,
  structureOnly,
  unearnedTokens,
  saidTwice,
  extractable,
  wordy,
  unclassified,
]
