import { importsIn } from '../markdown/imports.js'
import type { Problem } from '../model/problem.js'
import type { Loading, MemoryFile, Unreached } from '../model/source.js'
import { compareText, sum, unique } from '../support/collections.js'
import { messageOf } from '../support/errors.js'
import { extensionOf, foldersUpFrom, isWithin } from '../support/repo-path.js'
import { isTrue } from './agents/loading.js'
import { cutOff } from './caps.js'
import { looseMemoryFile, noteLoading } from './memory-file.js'
import type { Agent, Place, Sources } from './types.js'

/** The files of a repository or of the home folder, under the names that reports show. */
export interface Shelf {
  /** With all links followed. Undefined for what is no file, or is out of bounds. */
  realPath(path: string): Promise<string | undefined>
  /** Throws an error that names the cause. */
  read(path: string): Promise<string>
  importTarget(importer: string, written: string): string | undefined
  isLeftOut(path: string): boolean
  /** Whether the file counts in spite of `audit-skip`. */
  isForced?(path: string): boolean
}

/** A path at which an agent looks, and finds something. */
export interface Sighting {
  path: string
  scope: string
  agent: Agent
  place: Place
  /** The agent's settings switch it off. */
  excluded?: boolean
  /** A link that git wrote as a plain file, which holds only the name of its target. */
  isStub?: boolean
}

type Found = Sighting & { file: MemoryFile }
type Traits = Pick<MemoryFile, 'kind' | 'scope'>

/** Imported code and data load too, but make no claims and must never be edited. */
const PROSE = new Set(['md', 'mdc', 'mdx', 'markdown', 'txt', 'rst', ''])

/** Turns sightings into memory files: one for each real file, with all that it imports. */
export class Collection {
  readonly #shelf: Shelf
  readonly #files = new Map<string, MemoryFile | undefined>()
  readonly #problems: Problem[] = []
  readonly #unreached: Unreached[] = []
  readonly #unread: NonNullable<Sources['unread']> = []
  /** Imports that an agent does not follow, which matter only if it reaches their file in no other way. */
  readonly #overlooked: [MemoryFile, Unreached][] = []

  constructor(shelf: Shelf) {
    this.#shelf = shelf
  }

  async gather(sightings: Sighting[]): Promise<Sources> {
    const found: Found[] = []
    // A file with several names takes its scope and kind from the one nearest the root.
    for (const sighting of sightings.toSorted((a, b) => a.scope.length - b.scope.length)) {
      const file = await this.#open(
        sighting.path,
        { kind: sighting.place.kind ?? 'instructions', scope: sighting.scope },
        mayLoad(sighting),
      )
      if (file) found.push({ ...sighting, file })
    }
    const hiders = hidersOf(found)
    for (const one of found) noteLoading(one.file, one.agent.id, hiders.has(one) ? 'never' : loadingOf(one))
    // A file takes its kind from its first importer, so skills come last.
    for (const one of found.toSorted((a, b) => Number(a.file.kind === 'skill') - Number(b.file.kind === 'skill'))) {
      const loading = hiders.has(one) ? 'never' : loadingOfImports(one)
      if (loading !== 'never') await this.#followImports([one.file], one.agent, loading, new Map())
    }
    for (const one of found) this.#noteUnreached(one, hiders.get(one), found)
    this.#unreached.push(...this.#overlooked.filter(([file, { agent }]) => file.loadedBy[agent] === 'never').map(([, note]) => note))
    const files = [...this.#files.values()].filter(file => file !== undefined).sort((a, b) => compareText(a.path, b.path))
    return { files, unreached: inOrder(this.#unreached), problems: inOrder(this.#problems), unread: this.#unread }
  }

  async #open(name: string, traits: Traits, isLoaded = true): Promise<MemoryFile | undefined> {
    const path = this.#shelf.isLeftOut(name) ? undefined : await this.#shelf.realPath(name)
    if (path === undefined || this.#shelf.isLeftOut(path)) return undefined
    if (!this.#files.has(path)) this.#files.set(path, await this.#parse(path, traits))
    const file = this.#files.get(path)
    if (isLoaded && !file && this.#problems.some(one => one.skipped && one.file === path)) this.#unread.push({ path, scope: traits.scope })
    if (file && name !== path) file.aliases = unique([...file.aliases, name]).sort()
    return file
  }

  async #parse(path: string, traits: Traits): Promise<MemoryFile | undefined> {
    try {
      const file = looseMemoryFile(path, await this.#shelf.read(path), { ...traits, loadedBy: {} })
      const { data, error } = file.document.frontmatter ?? {}
      if (isTrue(data?.['audit-skip']) && !this.#shelf.isForced?.(path)) return undefined
      if (error) this.#problems.push({ file: path, line: 1, message: `broken frontmatter: ${error}` })
      return file
    } catch (error) {
      this.#problems.push({
        file: path,
        message: `not checked: ${error instanceof RangeError ? 'nested too deeply' : messageOf(error)}`,
        skipped: true,
      })
      return undefined
    }
  }

  /** `chain` leads from the loaded file to the one whose imports are next. `depths` keeps a dense web of imports linear. */
  async #followImports(chain: MemoryFile[], agent: Agent, loading: Loading, depths: Map<MemoryFile, number>): Promise<void> {
    const importer = chain.at(-1) as MemoryFile
    if (!agent.imports) return
    const { hops, overlooks, dropsFragment } = agent.imports
    for (const written of importsIn(importer.document)) {
      const { start, target } = written
      const path = await this.#resolveImport(importer, dropsFragment ? target.replace(/#.*/, '') : target)
      if (path === undefined) continue
      const where = { file: importer.path, line: importer.document.lineOf(start) }
      const fault = overlooks?.(written)
      if (fault) {
        const file = await this.#open(path, traitsOfImport(importer), false)
        if (file) noteLoading(file, agent.id, 'never')
        if (file) this.#overlooked.push([file, { ...where, agent: agent.id, reason: `@${target} is not imported: ${fault}` }])
      } else if (chain.some(file => file.path === path)) {
        if (path !== importer.path) this.#problems.push({ ...where, message: `import cycle: @${target} leads back to this file` })
      } else if (chain.length > hops) {
        this.#unreached.push({ ...where, agent: agent.id, reason: `@${target} is more than ${hops} imports deep` })
      } else {
        const file = await this.#open(path, traitsOfImport(importer))
        if (!file || (depths.get(file) ?? Infinity) <= chain.length) continue
        depths.set(file, chain.length)
        file.importedBy = unique([...file.importedBy, importer.path]).sort()
        noteLoading(file, agent.id, loading)
        await this.#followImports([...chain, file], agent, loading, depths)
      }
    }
  }

  async #resolveImport(importer: MemoryFile, written: string): Promise<string | undefined> {
    if (!PROSE.has(extensionOf(written))) return undefined
    for (const from of [importer.path, ...importer.aliases]) {
      const target = this.#shelf.importTarget(from, written)
      const path = target === undefined ? undefined : await this.#shelf.realPath(target)
      if (path !== undefined) return path
    }
    return undefined
  }

  #noteUnreached({ path, file, agent, place, scope, isStub }: Found, hider: Found | undefined, found: Found[]): void {
    const whole = { file: file.path, line: 1, agent: agent.id }
    if (place.trap && file.loaded === 'never') this.#unreached.push({ ...whole, reason: place.trap })
    if (isStub && !hider && place.loading !== 'never') {
      // Many agents share one name, and one line says it for all.
      const reason = `${path} is a link that git checked out as a plain file (core.symlinks=false), so it holds only the name of this file`
      if (file.loadedBy[agent.id] === 'never' && !this.#unreached.some(other => other.reason === reason))
        this.#unreached.push({ ...whole, reason })
    } else if (file.loadedBy[agent.id] === 'never') {
      const isCopied = found.some(other => other.agent === agent && other.file !== file && other.file.document.text === file.document.text)
      if (hider && place.warnWhenHidden && !isCopied && hider.file !== file)
        this.#unreached.push({ ...whole, reason: `${hider.path} is loaded instead of this file` })
    } else if (place.cap) {
      const isAbove = (other: Found): boolean => other.place.cap === place.cap && other.scope !== scope && isWithin(other.scope, scope)
      const above = place.cap.shared ? found.filter(other => isAbove(other) && other.file.loadedBy[agent.id] !== 'never') : []
      const cut = cutOff(file, agent.id, place.cap, sum(above.map(other => Buffer.byteLength(other.file.document.text))))
      if (cut) this.#unreached.push(cut)
    }
  }
}

/** As far as can be told without the file's text. */
export function mayLoad({ place, excluded }: Sighting): boolean {
  return !excluded && place.loading !== 'never'
}

function loadingOf({ place: { loading = 'always' }, file, scope, excluded, isStub }: Found): Loading {
  if (excluded || isStub) return 'never'
  const inRoot = typeof loading === 'function' ? loading(file.document.frontmatter?.data ?? {}) : loading
  return inRoot === 'always' && scope !== '' ? 'on-demand' : inRoot
}

function loadingOfImports(one: Found): Loading {
  const own = loadingOf(one)
  const { imports = one.place.kind === 'skill' ? 'never' : own } = one.place
  return own === 'never' || (imports === 'always' && one.scope !== '') ? own : imports
}

/** What a skill imports is part of that skill. */
function traitsOfImport({ kind, scope }: MemoryFile): Traits {
  return { kind: kind === 'skill' ? 'skill' : 'import', scope }
}

function hidersOf(found: Found[]): Map<Found, Found> {
  const keyOf = (agent: Agent, scope: string, glob: string): string => [agent.id, scope, glob].join('\0')
  const byPlace = new Map(found.filter(one => !one.excluded).map(one => [keyOf(one.agent, one.scope, one.place.glob), one]))
  const hiders = new Map<Found, Found>()
  for (const one of found) {
    const { hiddenBy = [], hiddenFromAbove } = one.place
    const scopes = hiddenFromAbove ? foldersUpFrom(one.scope) : [one.scope]
    const hider = scopes.flatMap(scope => hiddenBy.map(glob => byPlace.get(keyOf(one.agent, scope, glob)))).find(Boolean)
    if (hider) hiders.set(one, hider)
  }
  return hiders
}

/** Without repeats: several agents and names lead to the same file. */
function inOrder<T extends { file: string; line?: number }>(items: T[]): T[] {
  const distinct = new Map(items.map(item => [JSON.stringify(item), item]))
  return [...distinct.values()].sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0))
}
