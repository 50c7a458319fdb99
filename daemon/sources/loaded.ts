import type { LoadTrigger, MemoryFile } from '../model/source.js'
import { stringsOf } from '../support/fields.js'
import { isWithin, nameOf, parentOf } from '../support/repo-path.js'
import { AGENTS } from './agents/index.js'
import { expandRuleGlob, ruleGlobsOf } from './rule-globs.js'

/* When, in a conversation, an agent comes to hold a memory file. */

/** What is always loaded, the instructions of the folders down to the one it starts in, and their imports. */
export function loadedAtStart(agent: string, folder: string, files: MemoryFile[]): Set<string> {
  const reachable = files.filter(file => file.agents.includes(agent))
  const isOnTheWay = (file: MemoryFile): boolean => file.kind === 'instructions' && isWithin(file.scope, folder)
  const loaded = new Set(reachable.filter(file => file.loadedBy[agent] === 'always' || isOnTheWay(file)).map(file => file.path))
  for (const importer of loaded) for (const file of reachable) if (file.importedBy.includes(importer)) loaded.add(file.path)
  return loaded
}

/** What brings the file into the conversation later: opening it, or whatever loads it or a file that imports it. */
export function triggersOf(agent: string, path: string, files: MemoryFile[]): LoadTrigger[] {
  const onDemand = (name: string): MemoryFile[] => files.filter(file => file.path === name && file.loadedBy[agent] === 'on-demand')
  const chain = new Set(onDemand(path))
  if (chain.size === 0) return []
  for (const file of chain) for (const importer of file.importedBy.flatMap(onDemand)) chain.add(importer)
  return [{ path }, ...[...chain].flatMap(file => ownTriggers(agent, file))]
}

function ownTriggers(agent: string, file: MemoryFile): LoadTrigger[] {
  if (file.kind === 'instructions') return [{ path: file.scope }]
  if (file.kind === 'rule') return ruleTriggers(agent, file)
  const folders = [file.path, ...file.aliases].filter(path => nameOf(path) === 'SKILL.md').map(path => nameOf(parentOf(path)))
  return folders.length > 0 ? [...folders, ...stringsOf(file.document.frontmatter?.data.name)].map(skill => ({ skill })) : []
}

function ruleTriggers(agent: string, { path, aliases, scope, document }: MemoryFile): LoadTrigger[] {
  const declared = AGENTS.find(({ id }) => id === agent)?.ruleGlobs
  if (!declared?.matching || ![path, ...aliases].some(name => ruleGlobsOf(name, declared.key) === declared)) return []
  const { key, matching } = declared
  // One string may list several globs. A comma inside braces belongs to its glob.
  const written = stringsOf(document.frontmatter?.data[key]).flatMap(list => list.split(/,(?![^{]*\})/).map(glob => glob.trim()))
  const globs = written.filter(Boolean).flatMap(glob => expandRuleGlob(glob, matching))
  // Without globs it waits only because it lies below the root.
  return [written.length > 0 ? { path: scope, globs } : { path: scope }]
}
