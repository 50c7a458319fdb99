import type { PathDetail } from './find.js'
import { hasFileExtension } from '../../markdown/path-text.js'
import type { Evidence, Outcome } from '../../model/claim.js'
import { follow, type Move, removalOf } from '../../repo/history/renames.js'
import type { Files, History, Snapshot } from '../../repo/types.js'
import { globBase } from '../../support/glob.js'
import { isWithin, nameOf, relativeTo, resolveFrom } from '../../support/repo-path.js'
import { unlessInHindsight } from '../written-after.js'
import { contradicted, unverifiable } from '../outcomes.js'
import { describesElsewhere } from '../unresolved-share.js'
import type { CheckInput } from '../types.js'
import { type Reference, referenceOf } from './reference.js'
import { type Resolution, resolve } from './resolve.js'
import { respell } from './respell.js'

interface Loss {
  path: string
  commit: number
}

/** A file that went there was retired, so pointing the agent at it is for the user to decide. */
const SHELF = /(?:^|\/)[._]?(?:archived?|attic|deprecated|legacy|obsolete|old)\/|\.\w+\.(?:bak|old|orig|txt|disabled)$/i

/** The proof that what a reference once meant is gone, and where it went. */
export async function goneOutcome(
  input: CheckInput<PathDetail>,
  reference: Reference,
  meant: Resolution,
  snapshot: Snapshot,
): Promise<Outcome | undefined> {
  const history = await snapshot.history()
  const [last] = meant.paths.map(path => ({ path, commit: removalOf(history, path) ?? -1 })).sort((a, b) => b.commit - a.commit)
  if (!last || last.commit < 0) return undefined
  if (isInForeignList(input, [snapshot, history.at(last.commit - 1)]))
    return unverifiable('the paths listed with it were never in this repository')
  const outcome = await (reference.isGlob ? goneGlob : gonePath)(reference, meant, last, snapshot, history)
  const spelledOut =
    reference.form === 'link' ||
    reference.form === 'import' ||
    (meant.by !== 'tail' && (reference.path.includes('/') || Boolean(reference.within)))
  return unlessInHindsight({ ...outcome, spelledOut }, last.commit, input, snapshot)
}

function isInForeignList({ detail, file }: CheckInput<PathDetail>, revisions: Files[]): boolean {
  const siblings = (detail.siblings ?? []).map(sibling => referenceOf(sibling, detail, file))
  const isKnown = (sibling: Reference): boolean =>
    revisions.some(files => {
      const found = resolve(files, sibling)
      return found && (found.by !== 'tail' || hasFileExtension(sibling.path) || sibling.path.includes('/'))
    })
  return describesElsewhere('list', siblings.filter(sibling => !isKnown(sibling)).length, siblings.length)
}

async function gonePath(reference: Reference, meant: Resolution, last: Loss, snapshot: Snapshot, history: History): Promise<Outcome> {
  const moves = await follow(history, last.path)
  const successors = (moves.at(-1)?.paths ?? []).filter(path => snapshot.kind(path))
  const spelled = successors.flatMap(
    path => respell(reference, baseFor(path, reference, meant, snapshot), path, snapshot.kind(path) === 'dir') ?? [],
  )
  const outcome: Outcome = {
    ...contradicted(...(await evidenceOf(moves, history))),
    targets: successors.length > 0 ? successors : [last.path],
  }
  const [replacement] = spelled
  const isShelved = SHELF.test(successors[0] ?? '') && !SHELF.test(last.path)
  if (replacement !== undefined && moves.every(move => move.certain) && meant.paths.length === 1 && !isShelved)
    return { ...outcome, correction: { replacement, proven: true }, rename: { from: last.path, to: successors[0] ?? '' } }
  return replacement === undefined ? { ...outcome, gone: successors.length === 0 } : { ...outcome, candidates: spelled }
}

/** A path that was abbreviated to its end is written out if the new end also fits another file. */
function baseFor(successor: string, { prefix, form, within }: Reference, { by, base }: Resolution, files: Files): string {
  if (by !== 'tail' || prefix || within || form === 'tree' || !isWithin(base, successor)) return base
  const end = `/${relativeTo(base, successor)}`
  return files.named(nameOf(successor)).some(other => other !== successor && `/${other}`.endsWith(end)) ? '' : base
}

async function goneGlob(reference: Reference, meant: Resolution, last: Loss, snapshot: Snapshot, history: History): Promise<Outcome> {
  const outcome = contradicted(await history.cite(last.commit, `removed the last file that it matched, ${last.path}`, last.path))
  const written = globBase(reference.path)
  const folder = meant.by === 'tail' ? undefined : resolveFrom(meant.base, written)
  if (!written || !folder || snapshot.kind(folder)) return outcome

  const moves = await follow(history, folder)
  const [successor] = moves.at(-1)?.paths ?? []
  const rest = reference.path.slice(written.length)
  if (successor === undefined || !moves.every(move => move.certain) || snapshot.glob(successor + rest).length === 0) return outcome
  const replacement = respell(reference, meant.base, successor + rest, false)
  return {
    ...contradicted(...(await evidenceOf(moves, history))),
    correction: replacement === undefined ? undefined : { replacement, proven: true },
  }
}

function evidenceOf(moves: Move[], history: History): Promise<Evidence[]> {
  return Promise.all(
    moves.map(async ({ from, commit, paths, certain }, index) => {
      const it = index === 0 ? 'it' : from
      const did =
        paths.length === 0
          ? `deleted ${it}`
          : paths.length > 1
            ? `split ${it} into ${paths.join(', ')}`
            : certain
              ? `moved ${it} to ${paths[0]}`
              : `removed ${it}; its content seems to be in ${paths[0]}`
      return { ...(await history.cite(commit, did, from)), direct: certain || paths.length === 0 }
    }),
  )
}
