import { isCode } from '../role.js'
import type { History } from '../types.js'
import type { Past } from './past.js'

const MAX_DONORS = 40

/**
 * Blame for a phrase rather than a line, so that rewording around it and reformatting do not count.
 * Text that is not committed yet was written now.
 */
export async function writtenAt(history: History, past: Past, file: string, text: string): Promise<number> {
  const head = past.timeline.length - 1
  const lastChange = past.timeline.changesTo(file).at(-1)?.commit ?? 0
  if (head < 0 || !past.blobIdAt(file, head)) return history.now
  // Commits are renumbered when history is cut, so the distance is what is kept.
  const distance = await history.remember(lastChange, `written ${file}\0${text}`, async () =>
    (await contains(past, file, lastChange, text)) ? lastChange - (await firstWith(past, file, lastChange, text)) : undefined,
  )
  return distance === undefined ? history.now : Math.max(0, lastChange - distance)
}

async function firstWith(past: Past, file: string, until: number, text: string): Promise<number> {
  const commits = [0, ...past.timeline.changesTo(file).map(change => change.commit)].filter(commit => commit <= until)
  let [without, withText] = [-1, commits.length - 1]
  while (withText - without > 1) {
    const middle = (without + withText) >> 1
    if (await contains(past, file, commits[middle] ?? 0, text)) withText = middle
    else without = middle
  }
  const commit = commits[withText] ?? 0
  const donor = commit > 0 ? await movedFrom(past, commit, text) : undefined
  return donor ? firstWith(past, donor, commit - 1, text) : commit
}

/** The document that lost the text in this commit. */
async function movedFrom(past: Past, commit: number, text: string): Promise<string | undefined> {
  const donors = past.timeline
    .changesIn(commit)
    .filter(({ kind, path }) => kind !== 'added' && !isCode(path) && /\.md[cx]?$|rules$/.test(path))
    .slice(0, MAX_DONORS)
  const lost = await Promise.all(
    donors.map(async ({ path }) => (await contains(past, path, commit - 1, text)) && !(await contains(past, path, commit, text))),
  )
  return donors[lost.indexOf(true)]?.path
}

async function contains(past: Past, file: string, commit: number, text: string): Promise<boolean> {
  return (await past.at(commit).read(file))?.includes(text) ?? false
}
