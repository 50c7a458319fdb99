import type { MemoryFile } from '../../model/source.js'
import { unique } from '../../support/collections.js'
import type { Statement } from '../prose/statements.js'
import { isLocal } from '../score/subjects.js'
import { isDocument } from './dimension.js'
import { pathsNamed } from './sections.js'
import type { Audited } from './types.js'

/** The file that introduces a project to an agent. The user's own `~/.claude/CLAUDE.md` introduces none. */
export function isTopFile({ role, parents, site, file }: Audited): boolean {
  const isSecond = site.inFolder(file.scope, file) !== file
  return (role === 'root' || role === 'ancestor') && parents.length === 0 && !isSecond && !/[\\/]\.claude$/.test(site.snapshot.root)
}

/** All that an agent has read once the file is loaded: its imports, what always loads beside it, and the other agents' file if it sends the reader there. */
export function loadedStatements({ file, site, claims }: Audited): Statement[] {
  const named = pathsNamed(claims).map(path => site.at(path))
  const isAlike = (other: MemoryFile): boolean =>
    other.kind === 'rule'
      ? file.agents.some(agent => other.loadedBy[agent] === 'always')
      : site.files.includes(other) && (site.loadTogether(file, other) || named.includes(other))
  const beside = site.verification.files.filter(other => other.scope === file.scope && !isLocal(other) && isAlike(other))
  return unique([file, ...beside].flatMap(each => site.partsOf(each))).flatMap(part => site.statementsOf(part))
}

/** The file sends its reader to another document for that topic. */
export function defersOn(topic: RegExp, { statements }: Audited): boolean {
  return statements.some(({ prose, claims }) => topic.test(prose) && pathsNamed(claims).some(isDocument))
}
