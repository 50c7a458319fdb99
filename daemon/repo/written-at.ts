import type { Past } from './past.js'
import { isCode } from './scanner.js'
import type { History } from './types.js'

const MAX_DONORS = 40

/**
 * Blame for a phrase rather than a line, so that rewording around it and reformatting do not count.
 * Text that is not committed yet was written now.
 */
export async function writtenAt(history: History, past: Past, file: string, text: string): Promise<number> {
  const head = past.timeline.length - 1
  const lastChange = past.timeline.changesTo(file).at(-1)?.step ?? 0
  if (head < 0 || !past.tokenAt(file, head)) return history.now
  // Steps are renumbered when history is cut, so the distance is what is kept.
  const distance = await history.remember(lastChange, `written ${file}\0${text}`, async () =>
    (await contains(past, file, lastChange, text)) ? lastChange - (await firstWith(past, file, lastChange, text)) : undefined,
  )
  return distance === undefined ? history.now : Math.max(0, lastChange - distance)
}

async function firstWith(past: Past, file: string, until: number, text: string): Promise<number> {
  const steps = [0, ...past.timeline.changesTo(file).map(change => change.step)].filter(step => step <= until)
  let [without, withText] = [-1, steps.length - 1]
  while (withText - without > 1) {
    const middle = (without + withText) >> 1
    if (await contains(past, file, steps[middle] ?? 0, text)) withText = middle
    else without = middle
  }
  const step = steps[withText] ?? 0
  const donor = step > 0 ? await movedFrom(past, step, text) : undefined
  return donor ? firstWith(past, donor, step - 1, text) : step
}

/** The document that lost the text in this step. */
async function movedFrom(past: Past, step: number, text: string): Promise<string | undefined> {
  const donors = past.timeline
    .changesIn(step)
    .filter(({ kind, path }) => kind !== 'added' && !isCode(path) && /\.md[cx]?$|rules$/.test(path))
    .slice(0, MAX_DONORS)
  const lost = await Promise.all(
    donors.map(async ({ path }) => (await contains(past, path, step - 1, text)) && !(await contains(past, path, step, text))),
  )
  return donors[lost.indexOf(true)]?.path
}

async function contains(past: Past, file: string, step: number, text: string): Promise<boolean> {
  return (await past.at(step).read(file))?.includes(text) ?? false
}
