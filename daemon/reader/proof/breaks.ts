import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { Quote } from '../../model/finding.js'
import type { Files } from '../../repo/types.js'
import { clip } from '../../support/text.js'
import { exists, hasAbsentText } from './absence.js'
import { lineOfQuote, mayHold } from './locate.js'
import type { Proof } from './types.js'
import { mayHaveMovedTo, type ProofWatch } from './watch.js'

/** Two commits, and the files that differ between them. */
export interface Step {
  before: RecordingSnapshot
  after: RecordingSnapshot
  changed: string[]
}

/** One part of a proof, with what it takes to find the commit that broke it. */
interface Part {
  alone: Proof
  /** Completes "rested on …". */
  name: string
  did: string
  paths: string[]
  holds: (files: Files) => Promise<boolean>
}

/** In a larger step, code that had moved earlier is looked for only by the next verification. */
const MOST_SEARCHED = 300

/** A quick test that most commits fail, and that parses nothing. */
export async function mayBreak({ quotes, absent, present }: Proof, { before, after, changed }: Step): Promise<boolean> {
  const paths = [...present, ...absent.flatMap(({ path, text }) => (text === '' ? [path] : []))]
  if (paths.some(path => exists(before, path) !== exists(after, path)) || quotes.some(({ file }) => changed.includes(file))) return true
  const found = await Promise.all(
    changed
      .slice(0, MOST_SEARCHED)
      .flatMap(file => [
        ...quotes.filter(quote => mayHaveMovedTo(quote, file)).map(async quote => mayHold(quote, (await before.read(file)) ?? '')),
        ...absent.filter(({ text }) => text !== '').map(absence => hasAbsentText(absence, after, file)),
      ]),
  )
  return found.includes(true)
}

/**
 * Completes "rested on …" for a proof that stood before the step, with its quotes at `places`, and does not after it.
 * `watch` looks at the later commit.
 */
export async function describeBreak(proof: Proof, places: Quote[], step: Step, watch: ProofWatch): Promise<string | undefined> {
  for (const { alone, name, did, paths, holds } of partsOf(proof, places, step)) {
    if (await watch.standing(alone)) continue
    const history = await step.after.history()
    const commit = (await history.whenBroken(paths, holds)) ?? history.now
    return `${name}, which ${(await history.cite(commit, did, paths.length === 1 ? paths[0] : undefined)).text}`
  }
  return undefined
}

function partsOf({ commit, quotes, absent, present }: Proof, places: Quote[], { changed }: Step): Part[] {
  const none = { commit, quotes: [], absent: [], present: [] }
  return [
    ...quotes.map((quote, index): Part => {
      const { file, line } = places[index] ?? quote
      const holds = async (files: Files): Promise<boolean> => (await lineOfQuote(quote, file, await files.read(file))) !== undefined
      return { alone: { ...none, quotes: [quote] }, name: `${file}:${line}`, did: 'changed', paths: [file], holds }
    }),
    ...present.map((path): Part => ({
      alone: { ...none, present: [path] },
      name: path,
      did: 'took away',
      paths: [path],
      holds: async files => exists(files, path),
    })),
    ...absent.map((absence): Part => {
      const { path, text } = absence
      const paths = text === '' ? [path] : changed.slice(0, MOST_SEARCHED)
      const holds = async (files: Files): Promise<boolean> =>
        text === '' ? !exists(files, path) : !(await Promise.all(paths.map(file => hasAbsentText(absence, files, file)))).includes(true)
      return {
        alone: { ...none, absent: [absence] },
        name: `the absence of ${text === '' ? path : `\`${clip(text, 40)}\``}`,
        did: 'added',
        paths,
        holds,
      }
    }),
  ]
}
