import { hasPhrase } from '../../support/text.js'
import { isCode } from '../role.js'
import type { History } from '../types.js'
import type { Past } from './past.js'

const MAX_DONORS = 40

/** A file in which a phrase has stood since a commit. */
interface Stay {
  file: string
  since: number
}

/**
 * Blame for a phrase rather than a line, so that rewording around it and reformatting do not count.
 * The files that have held it, the latest first; none for text that is not committed yet.
 */
export async function trailOf(history: History, past: Past, file: string, text: string): Promise<Stay[]> {
  const head = past.timeline.length - 1
  const lastChange = Math.max(0, past.timeline.lastChangeTo(file))
  if (head < 0 || !past.blobIdAt(file, head)) return []
  // Commits are renumbered when history is cut, so the distance is what is kept.
  const fromLastChange = (stays: Stay[]): Stay[] => stays.map(stay => ({ ...stay, since: Math.max(0, lastChange - stay.since) }))
  return fromLastChange(
    await history.remember(lastChange, `trail ${file}\0${text}`, async () =>
      (await contains(past, file, lastChange, text)) ? fromLastChange(await staysOf(past, file, lastChange, text)) : [],
    ),
  )
}

async function staysOf(past: Past, file: string, until: number, text: string): Promise<Stay[]> {
  const commits = [0, ...past.changesTo(file).map(change => change.commit)].filter(commit => commit <= until)
  let [without, withText] = [-1, commits.length - 1]
  while (withText - without > 1) {
    const middle = (without + withText) >> 1
    if (await contains(past, file, commits[middle] ?? 0, text)) withText = middle
    else without = middle
  }
  const since = commits[withText] ?? 0
  const donor = since > 0 ? await movedFrom(past, since, text) : undefined
  return [{ file, since }, ...(donor ? await staysOf(past, donor, since - 1, text) : [])]
}

/** The document that lost the text in this commit. */
async function movedFrom(past: Past, commit: number, text: string): Promise<string | undefined> {
  const donors = past.perCommit(commit, 'donors', ({ changes }) =>
    changes.filter(({ kind, path }) => kind !== 'added' && !isCode(path) && /\.md[cx]?$|rules$/.test(path)).slice(0, MAX_DONORS),
  )
  const lost = await Promise.all(
    donors.map(async ({ path }) => (await contains(past, path, commit - 1, text)) && !(await contains(past, path, commit, text))),
  )
  return donors[lost.indexOf(true)]?.path
}

async function contains(past: Past, file: string, commit: number, text: string): Promise<boolean> {
  return hasPhrase((await past.at(commit).read(file)) ?? '', text)
}
