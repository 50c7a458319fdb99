import type { Snapshot } from '../../repo/types.js'
import { parentOf, relativeTo, resolveFrom } from '../../support/repo-path.js'
import { firstWithout } from '../definitions.js'
import type { Facts } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'
import type { PathDetail } from './find.js'
import { goneFacts } from './gone.js'
import type { Reference } from './reference.js'
import { respell } from './respell.js'

/** For a path that led somewhere from the folder in which the memory file stood when the line was written, and no longer does from its own. */
export async function movedFileFacts(input: CheckInput<PathDetail>, reference: Reference, snapshot: Snapshot): Promise<Facts | undefined> {
  const { file, path, form, isGlob, within } = reference
  if (isGlob || within || form === 'sample' || !path.includes('/')) return undefined
  const history = await snapshot.history()
  const written = await input.writtenAt(path)
  const former = await history.pathWith(file.path, path, written)
  if (former === undefined || parentOf(former) === parentOf(file.path) || snapshot.kind(former)) return undefined
  const target = resolveFrom(parentOf(former), path)
  if (!target || !history.at(written).kind(target)) return undefined
  if (!snapshot.kind(target)) {
    const facts = await goneFacts(input, reference, { paths: [target], base: parentOf(former), by: 'home' }, snapshot)
    // A successor would be spelled from the old folder.
    return facts?.gone ? facts : undefined
  }

  const commit = await firstWithout(history, [former], written, async files => files.kind(former) !== undefined)
  const replacement = respell(reference, parentOf(file.path), target, snapshot.kind(target) === 'dir')
  if (commit === undefined || (form !== 'import' && form !== 'link')) return undefined
  const evidence = [
    await history.cite(commit, `moved this text from ${former}; the path is now ${relativeTo(parentOf(file.path), target)}`),
  ]
  const facts = await lost(input, snapshot, { commit, evidence, name: path, failsAnyway: true })
  return {
    ...facts,
    correction: replacement === undefined ? undefined : { replacement, proven: true },
    spelledOut: true,
    targets: [target],
  }
}
