import { cached, groupBy, unique } from '../../support/collections.js'
import { childOf, extensionOf, nameOf, parentOf } from '../../support/repo-path.js'
import type { CommitDiff, History } from '../types.js'
import { byLikeness, contentLines, likeness } from './similarity.js'

/** How many files one look-up considers, which keeps its cost the same in a commit of any size. */
const MAX_CANDIDATES = 60
const MAX_BY_LINES = 12
/** With more added files than this, only those with the deleted file's extension are read. */
const MAX_READ_OF_ANY_TYPE = 200
const MAX_INDEXED_CHARACTERS = 32 << 20
const READ_AT_ONCE = 200
const SURVIVORS_READ = 12

/** The files that one commit added, indexed once for all the files that it deleted. */
export class CommitIndex {
  private constructor(
    private readonly history: History,
    private readonly commit: number,
    private readonly paths: ChangedPaths,
  ) {}

  static async of(history: History, commit: number): Promise<CommitIndex> {
    return new CommitIndex(history, commit, await history.perCommit(commit, 'paths', diff => Promise.resolve(new ChangedPaths(diff))))
  }

  /** The added files with the content id that `path` had, the likeliest first. It reads no file. */
  copiesOf(path: string): string[] {
    const id = this.history.contentId(path, this.commit - 1)
    return this.#openTo(path, (id === undefined ? undefined : this.paths.withContent(id))?.nearest(path) ?? [])
  }

  /** The added files that have the name of `path`, its text or most of its lines, the likeliest first. */
  async candidatesFor(path: string, text: string | undefined): Promise<string[]> {
    const namesakes = this.paths.added.namesakesOf(path)
    if (text === undefined) return this.#openTo(path, namesakes)
    const { unpaired } = this.paths
    const extension = unpaired.length > MAX_READ_OF_ANY_TYPE ? extensionOf(path) : undefined
    const { byText, byLine } = await this.history.perCommit(this.commit, `lines ${extension ?? '*'}`, diff =>
      indexContent(diff, extension === undefined ? unpaired : unpaired.filter(file => extensionOf(file) === extension)),
    )
    const shared = new Map<string, number>()
    for (const line of contentLines(path, text)) {
      const files = byLine.get(line) ?? []
      if (files.length <= MAX_CANDIDATES) for (const file of files) shared.set(file, (shared.get(file) ?? 0) + line.length)
    }
    const similar = [...shared].sort((a, b) => b[1] - a[1]).slice(0, MAX_BY_LINES)
    return this.#openTo(path, unique([...namesakes, ...(byText.get(text)?.nearest(path) ?? []), ...similar.map(([file]) => file)]))
  }

  /** The lines of files of the same type that the commit left in the folder of `path`. */
  boilerplateAround(path: string): Promise<Set<string>> {
    const [folder, extension] = [parentOf(path), extensionOf(path)]
    const { deletedFiles } = this.paths
    return this.history.perCommit(this.commit, `boilerplate ${extension} ${folder}`, async ({ before }) => {
      const survivors = before
        .list(folder)
        .map(name => childOf(folder, name))
        .filter(file => extensionOf(file) === extension && !deletedFiles.has(file) && before.kind(file) === 'file')
      const stride = Math.ceil(survivors.length / SURVIVORS_READ)
      const sample = survivors.filter((_, at) => at % stride === 0)
      return new Set((await Promise.all(sample.map(async file => [...contentLines(file, await before.read(file))]))).flat())
    })
  }

  #openTo(path: string, files: string[]): string[] {
    return byLikeness(
      path,
      files.filter(file => !this.paths.isTaken(file, path)),
    )
  }
}

/** What the paths and content ids of a commit tell, without reading a file. */
class ChangedPaths {
  readonly added: Endings
  readonly deletedFiles: Set<string>
  /** The added files that no single deleted file claims by name. */
  readonly unpaired: string[]
  readonly #deleted: Endings
  readonly #byContent: Map<string | undefined, Endings>
  readonly #bestClaims = new Map<string, number>()

  constructor({ changes, contentId }: CommitDiff) {
    const pathsOf = (kind: string): string[] => changes.filter(change => change.kind === kind).map(change => change.path)
    const [added, deleted] = [pathsOf('added').sort(), pathsOf('deleted').sort()]
    this.added = new Endings(added, path => path.replace(/(?<=[^/])\.\w+$/, ''))
    this.deletedFiles = new Set(deleted)
    this.#deleted = new Endings(deleted)
    this.#byContent = endingsBy(added, contentId)
    this.unpaired = added.filter(file => this.#deleted.closest(file).length !== 1)
  }

  withContent(id: string): Endings | undefined {
    return this.#byContent.get(id)
  }

  /** A file that keeps the name of another deleted file is that one's successor, however alike it and `path` were. */
  isTaken(file: string, path: string): boolean {
    const claimants = this.#deleted.closest(file)
    if (claimants.length === 1) return claimants[0] !== path
    if (claimants.length === 0 || nameOf(file) !== nameOf(path)) return claimants.length > 0
    const best = cached(this.#bestClaims, file, () => Math.max(...claimants.slice(0, MAX_CANDIDATES).map(other => likeness(other, file))))
    return best > likeness(path, file)
  }
}

/** Files by every ending of their path, since thousands may have the same name. */
class Endings {
  #byEnding?: Map<string, string[]>

  constructor(
    private readonly files: string[],
    private readonly keyOf = (path: string): string => path,
  ) {}

  /** Those that share the longest ending with `path`; at least its name. */
  closest(path: string): string[] {
    return this.#groupsFor(path)[0] ?? []
  }

  /** Some with the name of `path`, preferring longer shared endings. */
  namesakesOf(path: string): string[] {
    return unique(this.#groupsFor(path).flatMap(files => files.slice(0, MAX_CANDIDATES))).slice(0, MAX_CANDIDATES)
  }

  /** Likewise, filled up with files of any name. */
  nearest(path: string): string[] {
    if (this.files.length <= MAX_CANDIDATES) return this.files
    return unique([...this.namesakesOf(path), ...this.files.slice(0, MAX_CANDIDATES)]).slice(0, MAX_CANDIDATES)
  }

  #groupsFor(path: string): string[][] {
    if (!this.#byEnding) {
      this.#byEnding = new Map()
      for (const file of this.files) for (const ending of endingsOf(this.keyOf(file))) cached(this.#byEnding, ending, () => []).push(file)
    }
    return endingsOf(this.keyOf(path))
      .map(ending => this.#byEnding?.get(ending))
      .filter(files => files !== undefined)
  }
}

/** The longest first. */
function endingsOf(path: string): string[] {
  const slash = path.indexOf('/')
  return slash < 0 ? [path] : [path, ...endingsOf(path.slice(slash + 1))]
}

function endingsBy<K>(files: Iterable<string>, keyOf: (file: string) => K): Map<K, Endings> {
  return new Map(Array.from(groupBy(files, keyOf), ([key, group]) => [key, new Endings(group)]))
}

interface ContentIndex {
  /** For uncommitted files, which have no content id. */
  byText: Map<string | undefined, Endings>
  byLine: Map<string, string[]>
}

async function indexContent({ after }: CommitDiff, files: string[]): Promise<ContentIndex> {
  const texts = new Map<string, string | undefined>()
  const byLine = new Map<string, string[]>()
  for (let from = 0, characters = 0; from < files.length && characters < MAX_INDEXED_CHARACTERS; from += READ_AT_ONCE) {
    const round = files.slice(from, from + READ_AT_ONCE)
    for (const [file, text] of await Promise.all(round.map(async one => [one, await after.read(one)] as const))) {
      if (characters >= MAX_INDEXED_CHARACTERS) break
      characters += text?.length ?? 0
      texts.set(file, text)
      for (const line of contentLines(file, text)) cached(byLine, line, () => []).push(file)
    }
  }
  return { byText: endingsBy(texts.keys(), file => texts.get(file)), byLine }
}
