import type { FoundAgent } from '../../hooks/agent/setup/find.js'
import type { AgentInstall, PartChange } from '../../hooks/agent/setup/install.js'
import type { Target } from '../../hooks/agent/setup/target.js'
import { say } from './setup.js'
import { print } from './terminal.js'

export function sayAgentInstalled({ agent, root }: Target, { changes, switchedOffBy }: AgentInstall): void {
  for (const { what, file, outcome } of changes) {
    if (outcome === 'changed') say('ok', `Added memd's ${what} to ${file}.`)
    else if (outcome === 'foreign') say('warn', `${file} has an ${what} of your own named memd, which was left as it is.`)
    else say('ok', `memd's ${what} ${what === 'hooks' ? 'are' : 'is'} in place in ${file}.`)
  }
  const purpose = `tell ${agent.name} which lines of its memory files are false`
  if (root) say('ok', `The hooks ${purpose}. They do nothing where memd is not on the PATH, so they are safe to commit.`)
  else say('ok', `In every repository, the hooks ${purpose}.`)
  if (switchedOffBy) say('warn', `${switchedOffBy}, so the hooks will not run.`)
  const note = agent.notes?.[root ? 'project' : 'user']
  if (note) say('warn', note)
}

export function sayAgentUninstalled({ agent, root }: Target, changes: PartChange[]): void {
  const removed = changes.filter(({ outcome }) => outcome === 'changed')
  for (const { what, file } of removed) say('ok', `Removed memd's ${what} from ${file}.`)
  if (removed.length === 0) say('ok', `${root ? "This repository's" : 'Your'} ${agent.name} settings have no hook of memd's.`)
}

/** Each command has a line to itself, so that no wrapping splits it. */
export function sayAgentsFound(found: FoundAgent[]): void {
  const names = (agents: FoundAgent[]): string => new Intl.ListFormat('en-GB').format(agents.map(({ agent }) => agent.name))
  const [hooked, others] = [found.filter(one => one.hasHooks), found.filter(one => !one.hasHooks)]
  if (hooked.length > 0) say('ok', `memd's hooks are installed in ${names(hooked)}.`)
  if (others.length === 0) return
  say('ok', `Found ${names(others)}. To tell ${others.length === 1 ? 'it' : 'them'} which lines are false, run:`)
  print(...others.map(({ agent }) => `    memd hooks install --agent ${agent.id}`))
}
