import { withoutStamp } from '../fixes/stamps.js'
import type { MemoryFile } from '../model/source.js'
import type { History, Snapshot } from '../repo/types.js'
import { groupBy, unique } from '../support/collections.js'
import { credentialsIn, masked } from '../support/credentials.js'
import { plural } from '../support/text.js'

/** Something that the user should know of a memory file, though no claim in it is false. It sets no exit code. */
export interface Note {
  kind: 'credential' | 'drift'
  file: string
  line: number
  message: string
}

/** A shorter file is a pointer or a stub, which says nothing by being the same as another. */
const MIN_COPY_LENGTH = 200

export async function notesOn(files: MemoryFile[], snapshot: Snapshot): Promise<Note[]> {
  const own = files.filter(file => !file.foreign && file.document.text.length >= MIN_COPY_LENGTH && snapshot.tracked(file.path))
  // Packages that began with one template are meant to part.
  const together = [...groupBy(own, file => file.scope).values()].filter(same => same.length > 1)
  const drifts = await Promise.all(together.map(async same => driftsAmong(same, await snapshot.history())))
  return [...files.flatMap(credentialNotes), ...drifts.flat()]
}

function credentialNotes({ path, document }: MemoryFile): Note[] {
  return credentialsIn(document.text).map(({ start, end, rule }) => ({
    kind: 'credential',
    file: path,
    line: document.lineOf(start),
    message: `holds a credential (${rule}: ${masked(document.text.slice(start, end)).trim()}), which agents send to their model; revoke it and take it out`,
  }))
}

async function driftsAmong(files: MemoryFile[], history: History): Promise<Note[]> {
  const versions = files.flatMap(file =>
    commitsOf(history, file).flatMap(commit => {
      const id = history.contentId(file.path, commit)
      return id === undefined ? [] : { file, id }
    }),
  )
  const pairs = new Map<MemoryFile, MemoryFile>()
  for (const same of groupBy(versions, ({ id }) => id).values()) {
    const [first, ...others] = unique(same.map(({ file }) => file))
    for (const other of others) if (first && !pairs.has(other)) pairs.set(other, first)
  }
  return (await Promise.all(Array.from(pairs, ([a, b]) => driftOf(a, b, history)))).flat()
}

async function driftOf(a: MemoryFile, b: MemoryFile, history: History): Promise<Note[]> {
  const [first, second] = [linesOf(a), linesOf(b)]
  const differing = [...first].filter(line => !second.has(line)).length + [...second].filter(line => !first.has(line)).length
  // One that now imports the other, or shares little with it, was parted on purpose.
  const isParted = a.importedBy.includes(b.path) || b.importedBy.includes(a.path) || differing > (first.size + second.size) * 0.75
  if (differing === 0 || isParted) return []

  const commits = commitsOf(history, a, b)
  const last = commits.findLastIndex(commit => {
    const id = history.contentId(a.path, commit)
    return id !== undefined && id === history.contentId(b.path, commit)
  })
  const [same, parting] = [commits[last], commits[last + 1]]
  if (same === undefined || parting === undefined || ((await history.at(same).read(a.path)) ?? '').length < MIN_COPY_LENGTH) return []
  const lastChangeTo = (file: MemoryFile): number => commitsOf(history, file).at(-1) ?? 0
  const [behind, ahead] = lastChangeTo(a) < lastChangeTo(b) ? [a, b] : [b, a]
  const { text } = await history.cite(parting, 'made them differ')
  const message = `was once the same as ${ahead.path}, until ${text}; ${plural(differing, 'line')} now ${differing === 1 ? 'stands' : 'stand'} in only one`
  return [{ kind: 'drift', file: behind.path, line: 1, message }]
}

function commitsOf(history: History, ...files: MemoryFile[]): number[] {
  return unique([0, ...files.flatMap(file => history.changesTo(file.path).map(({ commit }) => commit))]).sort((a, b) => a - b)
}

/** Stamps and layout aside. */
function linesOf({ document }: MemoryFile): Set<string> {
  return new Set(document.text.split(/[\r\n]+/).flatMap(line => withoutStamp(line).trim() || []))
}
