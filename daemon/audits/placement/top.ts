import type { Statement } from '../prose/statements.js'
import type { Audited } from './types.js'

/** The file that introduces a project to an agent. The user's own `~/.claude/CLAUDE.md` introduces none. */
export function isTopFile({ role, parents, site }: Audited): boolean {
  return (role === 'root' || role === 'ancestor') && parents.length === 0 && !/[\\/]\.claude$/.test(site.snapshot.root)
}

/** All that an agent has read once the file is loaded: its imports, and the rules that always load beside it. */
export function loadedStatements({ file, site }: Audited): Statement[] {
  const beside = site.verification.files.filter(
    other => other.scope === file.scope && other.kind === 'rule' && file.agents.some(agent => other.loadedBy[agent] === 'always'),
  )
  return [...site.partsOf(file), ...beside].flatMap(part => site.statementsOf(part))
}
