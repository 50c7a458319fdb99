import { isContradicted } from '../../../model/claim.js'
import { direct } from '../../../model/evidence.js'
import { unique } from '../../../support/collections.js'
import { withCommands } from '../../score/invocations.js'
import { commandsSection, missingCommands } from '../../score/missing-commands.js'
import { appendingTo, offer } from '../fixes.js'
import { pathsNamed } from '../sections.js'
import { defersOn, isTopFile, loadedStatements } from '../top.js'
import type { Rule } from '../types.js'

/** A script that is its own command. */
const TASK_SCRIPT = /(?:^|\/)(?:run[-_])?(?:build|tests?|lint|check)(?:\.(?:sh|ps1|bat|cmd))?$/

export const noCommands: Rule = {
  id: 'H-2',
  row: 'F',
  group: 'Hygiene',
  severity: 'FAIL',
  appliesTo: isTopFile,
  async check(audited) {
    const { file, site } = audited
    if (defersOn(/\bcommands\b/i, audited)) return []
    const statements = await withCommands(loadedStatements(audited), site.snapshot)
    // A command that memd cannot check may well be runnable.
    const givesOne = statements.some(
      ({ invocations, claims }) => invocations.length > 0 || claims.some(claim => claim.type === 'SCRIPT' && !isContradicted(claim)),
    )
    const namesScript = pathsNamed(statements.flatMap(({ claims }) => claims)).some(
      path => TASK_SCRIPT.test(path) && site.snapshot.kind(path) === 'file',
    )
    const missing =
      givesOne || namesScript ? [] : await missingCommands(file.scope, unique(statements.map(statement => statement.file)), site.snapshot)
    if (missing.length === 0) return []
    return [
      {
        line: 1,
        reason: 'the project has commands to build, test or lint, and the file gives none',
        evidence: missing.map(({ command, file: manifest }) => direct(`${manifest} defines ${command}`)),
        fixes: offer('add the commands', appendingTo(audited, file, commandsSection(missing))),
      },
    ]
  },
}
