import type { Problem } from '../model/problem.js'
import { cached } from '../support/collections.js'
import { RecordingHistory } from './history.js'
import type { Moment } from './moment.js'
import { Past } from './past.js'
import { fingerprint, PAST_QUESTIONS, QUESTIONS } from './questions.js'
import { Reads } from './reads.js'
import { QUOTED } from './scanner.js'
import type { Status } from './status.js'
import type { EntryKind, History, Sighting, Snapshot } from './types.js'

type Question = keyof typeof QUESTIONS
type AnswerTo<Q extends Question> = ReturnType<(typeof QUESTIONS)[Q]>

/** What all views of one moment share, so that nothing is worked out twice. */
interface Shared {
  moment: Moment
  answers: Map<string, { value: unknown; print: string | Promise<string> }>
  memos: Map<string, { value: Promise<unknown>; reads: Reads }>
  unchanged: Map<Reads, Promise<boolean>>
  past?: Promise<Past>
  pastPrints: Map<string, string>
}

export class RecordingSnapshot implements Snapshot {
  readonly reads = new Reads()
  #latestStep = -1

  private constructor(private readonly shared: Shared) {}

  static of(moment: Moment): RecordingSnapshot {
    return new RecordingSnapshot({ moment, answers: new Map(), memos: new Map(), unchanged: new Map(), pastPrints: new Map() })
  }

  get root(): string {
    return this.shared.moment.store.root
  }

  get isWorktree(): boolean {
    return this.shared.moment.worktree !== undefined
  }

  /** What git said of the work tree; undefined for a commit. */
  get status(): Status | undefined {
    return this.shared.moment.worktree
  }

  /** The commit itself, or the work tree's HEAD. */
  get head(): string | undefined {
    return this.shared.moment.head
  }

  /** Known without reading the log. */
  get depth(): History['depth'] {
    const { head, store } = this.shared.moment
    return !head ? 'none' : store.boundary() ? 'shallow' : 'full'
  }

  /** The same moment with an empty record. */
  fork(): this {
    return new RecordingSnapshot(this.shared) as this
  }

  /** Whether reads made on any snapshot would get the same answers here. */
  agreesWith(reads: Reads): Promise<boolean> {
    return cached(this.shared.unchanged, reads, async () => {
      const waiting: Promise<boolean>[] = []
      if (reads.past.size > 0) waiting.push(this.#past().then(past => [...reads.past].every(([key, recorded]) => this.#pastPrint(past, key) === recorded)))
      for (const [key, recorded] of reads.answers) {
        const { print } = this.#answer(key)
        if (typeof print !== 'string') waiting.push(print.then(now => now === recorded))
        else if (print !== recorded) waiting.push(Promise.resolve(false))
      }
      for (const child of reads.shared) waiting.push(this.agreesWith(child))
      return (await Promise.all(waiting)).every(Boolean)
    })
  }

  kind(path: string): EntryKind | undefined {
    return this.#ask('kind', path)
  }

  list(folder: string): string[] {
    return [...this.#ask('list', folder)]
  }

  named(name: string): string[] {
    return [...this.#ask('named', name)]
  }

  filesUnder(folder: string): string[] {
    return [...this.#ask('filesUnder', folder)]
  }

  glob(pattern: string): string[] {
    return [...this.#ask('glob', pattern)]
  }

  tracked(path: string): boolean {
    return this.#ask('tracked', path)
  }

  async read(path: string): Promise<string | undefined> {
    const text = await this.#ask('text', path)
    return typeof text === 'string' ? text : undefined
  }

  async readStrict(path: string): Promise<string> {
    const text = await this.#ask('text', path)
    if (typeof text !== 'string') throw new Error(text.error)
    return text
  }

  realPath(path: string): Promise<string | undefined> {
    return this.#ask('realPath', path)
  }

  ignored(path: string): Promise<boolean> {
    return this.#ask('ignored', path)
  }

  ignoredFiles(names: string[], folders: string[]): string[] {
    return [...this.#ask('ignoredFiles', JSON.stringify([names, folders]))]
  }

  sightings(identifier: string): Promise<Sighting[]> {
    return this.#ask('sightings', identifier)
  }

  async mentions(identifier: string): Promise<string[]> {
    return (await this.sightings(identifier)).filter(({ standing }) => standing !== QUOTED).map(({ path }) => path)
  }

  branchMerged(name: string): Promise<boolean | undefined> {
    return this.#ask('branchMerged', name)
  }

  async history(): Promise<History> {
    const past = await this.#past()
    const note = (question: string, argument: string): void => void this.reads.past.set(`${question} ${argument}`, this.#pastPrint(past, `${question} ${argument}`))
    const noteStep = (step: number): void => {
      if (step <= this.#latestStep) return
      this.reads.past.delete(`step ${this.#latestStep}`)
      note('step', String((this.#latestStep = step)))
    }
    return new RecordingHistory(past, this, { note, noteStep, pendingIn: path => this.#ask('pending', path) })
  }

  memo<T>(key: string, compute: (files: this) => Promise<T>): Promise<T> {
    const { value, reads } = cached(this.shared.memos, key, () => {
      const inner = this.fork()
      return { value: compute(inner), reads: inner.reads }
    })
    this.reads.shared.add(reads)
    return value as Promise<T>
  }

  report(problem: Problem): void {
    this.reads.problems.push(problem)
  }

  #past(): Promise<Past> {
    return (this.shared.past ??= Past.of(this.shared.moment))
  }

  #pastPrint(past: Past, key: string): string {
    return cached(this.shared.pastPrints, key, () => {
      const [question, argument] = splitKey(key)
      return fingerprint(PAST_QUESTIONS[question as keyof typeof PAST_QUESTIONS](past, argument))
    })
  }

  #ask<Q extends Question>(question: Q, argument: string): AnswerTo<Q> {
    const key = `${question} ${argument}`
    const { value, print } = this.#answer(key)
    if (typeof print === 'string') {
      this.reads.answers.set(key, print)
      return value as AnswerTo<Q>
    }
    return print.then(settled => {
      this.reads.answers.set(key, settled)
      return value
    }) as AnswerTo<Q>
  }

  #answer(key: string): { value: unknown; print: string | Promise<string> } {
    return cached(this.shared.answers, key, () => {
      const [question, argument] = splitKey(key)
      const value = QUESTIONS[question as Question](this.shared.moment, argument)
      return { value, print: value instanceof Promise ? value.then(fingerprint) : fingerprint(value) }
    })
  }
}

function splitKey(key: string): [question: string, argument: string] {
  const space = key.indexOf(' ')
  return [key.slice(0, space), key.slice(space + 1)]
}
