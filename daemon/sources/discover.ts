import { existsSync } from 'node:fs'
import picomatch from 'picomatch'
import { join, posix } from 'node:path'
import type { Config } from '../../config/defaults.js'
import type { Paths } from '../../config/paths.js'
import type { Problem } from '../model/problem.js'
import type { MemoryFile } from '../model/source.js'
import { statOf } from '../repo/disk.js'
import { roleOf } from '../repo/role.js'
import type { Snapshot } from '../repo/types.js'
import { cached, groupBy, unique } from '../support/collections.js'
import { globMatcher } from '../support/glob.js'
import { childOf, nameOf, parentOf, resolveFrom } from '../support/repo-path.js'
import { AGENTS } from './agents/index.js'
import { Collection, mayLoad, type Shelf, type Sighting } from './collection.js'
import { foreignness, isWorkRecord, placeOfSubject } from './foreign.js'
import { looseMemoryFile } from './memory-file.js'
import { settingsOf, userPath } from './settings.js'
import type { Agent, Place, Settings, Sources } from './types.js'

interface Lookout {
  agent: Agent
  place: Place
  /** The part of the glob before its first wildcard. */
  base: string
  matches: (relative: string) => boolean
  excludes: (path: string) => boolean
}

const MAX_LINK_BYTES = 256
/** Where a project gives its agents hooks and MCP servers to run. */
const COMMAND_SETTINGS = ['.claude/settings.json', '.mcp.json', '.cursor/mcp.json', '.cursor/hooks.json', '.gemini/settings.json']
const matchers = new Map<string, (path: string) => boolean>()

function matcherOf(globs: string[]): (path: string) => boolean {
  const all = globs.filter(Boolean).map(glob => cached(matchers, glob, () => globMatcher(glob)))
  return path => all.some(matches => matches(path))
}

/** Where agents find something. It does not depend on what the memory files say. */
export interface Survey {
  sightings: Sighting[]
  problems: Problem[]
  /** Links to a file outside the repository, which an agent reads and memd does not. */
  linksOut: Sighting[]
}

/** Every memory file of the repository, with who loads it and what never arrives. It notes what it reads besides the snapshot. */
export async function findSources(snapshot: Snapshot, config: Config, paths: Paths, userFilesRead = new Set<string>()): Promise<Sources> {
  return sourcesIn(await surveyOf(snapshot, config, paths, userFilesRead), snapshot, config)
}

export async function surveyOf(snapshot: Snapshot, config: Config, paths: Paths, userFilesRead = new Set<string>()): Promise<Survey> {
  const problems: Problem[] = []
  const stored = settingsOf(snapshot, paths, problems)
  const settings: Settings = {
    ...stored,
    user(file) {
      userFilesRead.add(userPath(file, paths))
      return stored.user(file)
    },
  }
  const custom: Agent = { id: 'custom', places: config.sources.map(glob => ({ glob, rootOnly: true, loading: 'on-demand' })) }
  const lookouts = await lookoutsOf([...AGENTS, custom], snapshot, settings)
  const byHead = groupBy(lookouts, ({ base }) => base.split('/')[0])
  const sightings = (await candidatePaths(snapshot, lookouts)).flatMap(path => sightingsAt(path, byHead))
  const shelf = shelfOf(snapshot, config)
  const links = unique(sightings.map(({ path }) => path)).filter(path => snapshot.kind(path) === 'link' && !shelf.isLeftOut(path))
  const linksOut: Sighting[] = []
  for (const path of links) {
    if ((await snapshot.realPath(path)) !== undefined) continue
    problems.push({ file: path, message: 'not checked: the link is broken or leads out of the repository', skipped: true })
    if (existsSync(join(snapshot.root, path))) linksOut.push(...sightings.filter(one => one.path === path))
  }
  const stubs = links.filter(path => isStub(snapshot.root, path))
  for (const path of stubs) userFilesRead.add(join(snapshot.root, path))
  return { sightings: sightings.map(one => ({ ...one, isStub: stubs.includes(one.path) })), problems, linksOut }
}

/** A file for which `isForced` holds is taken in spite of its `audit-skip`. */
export async function sourcesIn(
  { sightings, problems, linksOut }: Survey,
  snapshot: Snapshot,
  config: Config,
  isForced?: Shelf['isForced'],
): Promise<Sources> {
  const shelf = { ...shelfOf(snapshot, config), isForced }
  const sources = await new Collection(shelf).gather(sightings)
  for (const file of sources.files) {
    const foreign = isWorkRecord(file) ? 'past' : foreignness(snapshot, placeOfSubject(file))
    if (foreign) file.foreign = foreign
    // An AGENTS.md that comes with a skill is part of that skill.
    if (/(^|\/)\.[\w-]+\/skills\/[^/]/.test(file.scope)) file.kind = 'skill'
  }
  const unreached = sources.unreached.filter(({ file }) => !sources.files.find(({ path }) => path === file)?.foreign)
  const commanding = sources.files.length > 0 ? await settingsWithCommands(snapshot, shelf) : []
  const unread = [...(sources.unread ?? []), ...linksOut.filter(mayLoad)].filter(
    file => foreignness(snapshot, placeOfSubject(file)) !== 'certain',
  )
  return { ...sources, settings: commanding, unreached, unread, problems: [...problems, ...sources.problems] }
}

async function settingsWithCommands(snapshot: Snapshot, shelf: Shelf): Promise<MemoryFile[]> {
  const present = COMMAND_SETTINGS.filter(path => snapshot.kind(path) === 'file' && !shelf.isLeftOut(path))
  const texts = await Promise.all(present.map(path => snapshot.read(path)))
  return present.map((path, at) => {
    const file = looseMemoryFile(path, texts[at] ?? '', { kind: 'settings', agents: [], loadedBy: {}, loaded: 'never', tokens: 0 })
    return { ...file, document: { ...file.document, frontmatter: undefined, blocks: [] } }
  })
}

/** With `core.symlinks=false`, git still calls it a link, and only the disk shows a plain file. */
function isStub(root: string, link: string): boolean {
  const stat = statOf(root, link)
  return stat !== undefined && stat.isFile() && stat.size < MAX_LINK_BYTES
}

async function lookoutsOf(agents: Agent[], snapshot: Snapshot, settings: Settings): Promise<Lookout[]> {
  const lookouts: Lookout[] = []
  for (const agent of agents) {
    const isExcluded = matcherOf((await agent.excludes?.(settings)) ?? [])
    const excludes = (path: string): boolean => isExcluded(posix.join(snapshot.root.replaceAll('\\', '/'), path))
    for (const place of Array.isArray(agent.places) ? agent.places : await agent.places(settings)) {
      const glob = posix.isAbsolute(place.glob) ? undefined : resolveFrom('', place.glob)
      if (glob) lookouts.push({ agent, place, base: picomatch.scan(glob).base, matches: matcherOf([glob]), excludes })
    }
  }
  return lookouts
}

/** Looks names up instead of walking the tree, so the cost does not grow with the repository. */
async function candidatePaths(snapshot: Snapshot, lookouts: Lookout[]): Promise<string[]> {
  const candidates = new Set<string>()
  for (const [base, group] of groupBy(lookouts, lookout => lookout.base)) {
    if (base === '') {
      const deep = group.filter(({ place }) => /\/|\*\*/.test(place.glob)).flatMap(({ place }) => snapshot.glob(place.glob))
      for (const path of [...snapshot.list(''), ...deep]) candidates.add(path)
      continue
    }
    const [head = '', ...rest] = base.split('/')
    for (const start of snapshot.named(head).filter(path => roleOf(path) !== 'dependency')) {
      for (const path of await filesThroughLinks(snapshot, [start, ...rest].join('/'), new Set())) candidates.add(path)
    }
  }
  const names = unique(lookouts.map(({ place }) => nameOf(place.glob)).filter(name => name !== '**'))
  const folders = unique(
    lookouts.flatMap(({ place, base }) => (base === place.glob ? parentOf(base) : base).split('/')).filter(name => name.startsWith('.')),
  )
  for (const path of snapshot.ignoredFiles(names, [...folders, 'rules', 'skills', 'commands', 'agents', 'memory-bank'])) {
    for (const file of await filesThroughLinks(snapshot, path, new Set())) candidates.add(file)
  }
  return [...candidates].filter(path => !nameOf(path).startsWith('.DS_') && nameOf(path) !== '.gitkeep').sort()
}

/** The file at `path` or the files beneath it, under the names by which an agent that follows links meets them. */
async function filesThroughLinks(snapshot: Snapshot, path: string, entered: Set<string>): Promise<string[]> {
  const real = await snapshot.realPath(path)
  if (real === undefined) return snapshot.kind(path) === 'link' ? [path] : []
  if (snapshot.kind(real) !== 'dir') return [path]
  if (real === '' || entered.has(real)) return []
  entered.add(real)
  const found: string[] = []
  for (const file of snapshot.filesUnder(real)) {
    const name = childOf(path, file.slice(real.length + 1))
    found.push(...(snapshot.kind(file) === 'link' ? await filesThroughLinks(snapshot, name, entered) : [name]))
  }
  return found
}

/** The outermost match decides the scope: `.claude/CLAUDE.md` speaks of the root, not of `.claude`. */
function sightingsAt(path: string, byHead: Map<string | undefined, Lookout[]>): Sighting[] {
  const parts = path.split('/')
  const sightings = new Map<Agent, Sighting>()
  for (const [depth, head] of parts.entries()) {
    const [scope, relative] = [parts.slice(0, depth).join('/'), parts.slice(depth).join('/')]
    const lookouts = [...(byHead.get(head) ?? []), ...(depth === 0 ? (byHead.get('') ?? []) : [])]
    for (const { agent, place, matches, excludes } of lookouts) {
      if (sightings.has(agent) || (place.rootOnly && depth > 0) || !matches(relative)) continue
      sightings.set(agent, { path, scope, agent, place, excluded: excludes(path) })
    }
    // A file that settings or config name by its path may still be the instructions of its own folder.
    if ([...sightings.values()].some(({ place }) => !place.rootOnly)) break
  }
  return [...sightings.values()]
}

function shelfOf(snapshot: Snapshot, config: Config): Shelf {
  const isIgnored = matcherOf(config.ignore.flatMap(glob => [glob, `${glob.replace(/\/$/, '')}/**`]))
  return {
    async realPath(path) {
      const real = await snapshot.realPath(path)
      return real === undefined || ['dir', 'submodule'].includes(snapshot.kind(real) ?? '') || /^\.git(\/|$)/.test(real) ? undefined : real
    },
    read: path => snapshot.readStrict(path),
    importTarget: (importer, written) => (/^[~/]/.test(written) ? undefined : resolveFrom(parentOf(importer), written)),
    isLeftOut: path => roleOf(path) === 'dependency' || isIgnored(path),
  }
}
