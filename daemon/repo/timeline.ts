import { cached } from '../support/collections.js'
import { spoolGit } from './git.js'
import { PathIndex } from './path-index.js'
import { type Token, TOKEN_LENGTH, tokenOf } from './token.js'
import type { Change, Step } from './types.js'

/** Columns rather than objects, since a large repository has hundreds of thousands of events. */
export interface TimelineData {
  /** Per commit, oldest first: sha, author time, name, e-mail, subject and number of parents, separated by NUL. */
  commits: string[]
  /** Per commit, the index of its first event. */
  firstEvent: number[]
  paths: string[]
  /** Per event: an index into `paths`, one of `A`, `M` and `D`, and the token of the version that it replaced. */
  eventPath: number[]
  eventKind: string
  eventBefore: string
  /** Older commits exist but could not be read. */
  cut: boolean
}

export const NO_COMMITS: TimelineData = {
  commits: [],
  firstEvent: [],
  paths: [],
  eventPath: [],
  eventKind: '',
  eventBefore: '',
  cut: false,
}
const MAX_COMMITS = 50_000
const KINDS = { A: 'added', M: 'modified', D: 'deleted' } as const
const LOG = [
  '-c',
  'log.showRoot=false',
  'log',
  '--first-parent',
  '--diff-merges=first-parent',
  '--raw',
  '--no-renames',
  '--no-abbrev',
  '--no-color',
  '--no-ext-diff',
  '--no-relative',
  '--ignore-submodules=none',
  '-z',
  `--max-count=${MAX_COMMITS}`,
  '--format=%H%x00%P%x00%at%x00%an%x00%ae%x00%s',
]

/** What each commit on the first-parent line changed. With the last commit's tree it gives every earlier tree. */
export class Timeline {
  readonly #lastEvent = new Map<string, number>()
  readonly #previousEvent: Int32Array
  readonly #stepOf: Int32Array
  #paths?: PathIndex

  /** `earlier` is a timeline that this one only adds to. */
  constructor(
    readonly data: TimelineData,
    earlier?: Timeline,
  ) {
    const { eventPath, firstEvent, paths } = data
    this.#previousEvent = new Int32Array(eventPath.length)
    this.#stepOf = new Int32Array(eventPath.length)
    firstEvent.forEach((first, step) => this.#stepOf.fill(step, first, firstEvent[step + 1]))
    const last = new Int32Array(paths.length).fill(-1)
    eventPath.forEach((path, event) => {
      this.#previousEvent[event] = last[path] ?? -1
      last[path] = event
    })
    last.forEach((event, path) => event >= 0 && this.#lastEvent.set(paths[path] ?? '', event))
    if (earlier && earlier.#paths)
      this.#paths = earlier.#paths.with(
        [...this.#lastEvent.keys()].filter(path => !earlier.#lastEvent.has(path)),
        [],
      )
  }

  get length(): number {
    return this.data.commits.length
  }

  /** Every path that any commit changed. */
  get paths(): PathIndex {
    return (this.#paths ??= PathIndex.of(this.#lastEvent.keys()))
  }

  endsAt(commit: string): boolean {
    return this.data.commits.at(-1)?.startsWith(commit) ?? false
  }

  indexOf(commit: string): number {
    return this.data.commits.findLastIndex(entry => entry.startsWith(commit))
  }

  step(index: number): Step {
    const [commit, seconds, author = '', email = '', subject = ''] = this.data.commits[index]?.split('\0') ?? []
    return { index, commit, time: Number(seconds) * 1000, author, email, subject }
  }

  isMerge(index: number): boolean {
    return Number(this.data.commits[index]?.split('\0')[5]) > 1
  }

  /** A step, or -1 for a file that no commit changed. */
  lastChangeTo(path: string): number {
    return this.#stepOf[this.#lastEvent.get(path) ?? -1] ?? -1
  }

  changesTo(path: string): Change[] {
    const changes: Change[] = []
    for (let event = this.#lastEvent.get(path) ?? -1; event >= 0; event = this.#previousEvent[event] ?? -1)
      changes.push(this.#change(event))
    return changes.reverse()
  }

  changesIn(step: number): Change[] {
    const first = this.data.firstEvent[step] ?? 0
    const end = this.data.firstEvent[step + 1] ?? this.data.eventPath.length
    return Array.from({ length: end - first }, (_, offset) => this.#change(first + offset))
  }

  /** The version after `step`: null for no file, and undefined where no later commit changed it. */
  tokenAt(path: string, step: number): Token | null | undefined {
    let next = -1
    for (
      let event = this.#lastEvent.get(path) ?? -1;
      event >= 0 && (this.#stepOf[event] ?? 0) > step;
      event = this.#previousEvent[event] ?? -1
    )
      next = event
    if (next < 0) return undefined
    return this.data.eventKind[next] === 'A' ? null : this.data.eventBefore.slice(next * TOKEN_LENGTH, (next + 1) * TOKEN_LENGTH)
  }

  /** The timeline that ends at `commit`, reading only the commits that this one lacks. */
  async movedTo(root: string, commit: string): Promise<Timeline> {
    const known = this.indexOf(commit)
    if (known >= 0) return known === this.length - 1 ? this : new Timeline(this.#upTo(known))
    if (this.length > 0) {
      const log = await readLog(root, [commit, `^${this.step(this.length - 1).commit}`])
      const fork = log.complete && log.parent ? this.indexOf(log.parent) : -1
      if (fork >= 0) return new Timeline(extend(this.#upTo(fork), log.entries), fork === this.length - 1 ? this : undefined)
    }
    const log = await readLog(root, [commit])
    // The oldest commit that was read counts as the first, whose files were always there.
    log.entries[0]?.events.splice(0)
    return new Timeline({ ...extend(NO_COMMITS, log.entries), cut: !log.complete })
  }

  #change(event: number): Change {
    const { paths, eventPath, eventKind } = this.data
    return {
      step: this.#stepOf[event] ?? 0,
      path: paths[eventPath[event] ?? 0] ?? '',
      kind: KINDS[eventKind.charAt(event) as keyof typeof KINDS],
    }
  }

  #upTo(step: number): TimelineData {
    const { commits, firstEvent, eventPath, eventKind, eventBefore } = this.data
    const events = firstEvent[step + 1] ?? eventPath.length
    return {
      ...this.data,
      commits: commits.slice(0, step + 1),
      firstEvent: firstEvent.slice(0, step + 1),
      eventPath: eventPath.slice(0, events),
      eventKind: eventKind.slice(0, events),
      eventBefore: eventBefore.slice(0, events * TOKEN_LENGTH),
    }
  }
}

interface LogEntry {
  commit: string
  events: { path: string; kind: string; before: Token }[]
}

/** `entries` are oldest first, and `parent` is the first parent of the oldest. */
async function readLog(root: string, range: string[]): Promise<{ entries: LogEntry[]; parent?: string; complete: boolean }> {
  const { stdout, exitCode } = await spoolGit(root, [...LOG, ...range, '--'])
  const fields = stdout.toString().split('\0')
  const entries: LogEntry[] = []
  let parent: string | undefined
  for (let at = 0; at < fields.length - 1;) {
    const field = fields[at]?.trimStart() ?? ''
    if (field.startsWith(':')) {
      const status = field.charAt(field.length - 1)
      entries.at(-1)?.events.push({
        path: fields[at + 1] ?? '',
        kind: status === 'T' ? 'M' : status,
        before: tokenOf(field.slice(1, 7), field.slice(15)),
      })
      at += 2
    } else {
      const parents = fields[at + 1]?.split(' ') ?? []
      parent = parents[0]
      entries.push({
        commit: [field, ...fields.slice(at + 2, at + 5), fields[at + 5]?.slice(0, 120), parents.length].join('\0'),
        events: [],
      })
      at += 6
    }
  }
  return { entries: entries.reverse(), parent, complete: exitCode === 0 && entries.length < MAX_COMMITS }
}

function extend(base: TimelineData, entries: LogEntry[]): TimelineData {
  const paths = [...base.paths]
  const ids = new Map(paths.map((path, id) => [path, id]))
  const firstEvent = [...base.firstEvent]
  const eventPath = [...base.eventPath]
  const kinds = [base.eventKind]
  const befores = [base.eventBefore]
  for (const { events } of entries) {
    firstEvent.push(eventPath.length)
    for (const { path, kind, before } of events) {
      // A copy, since a slice would keep the whole log in memory.
      eventPath.push(cached(ids, path, () => paths.push(Buffer.from(path).toString()) - 1))
      kinds.push(kind)
      befores.push(before)
    }
  }
  return {
    commits: [...base.commits, ...entries.map(entry => entry.commit)],
    firstEvent,
    paths,
    eventPath,
    eventKind: kinds.join(''),
    eventBefore: befores.join(''),
    cut: base.cut,
  }
}
