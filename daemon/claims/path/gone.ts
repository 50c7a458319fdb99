import { type Facts, unsettled } from '../facts.js'
import { lost } from '../loss.js'
import type { PathDetail } from './find.js'
import { hasFileExtension, isSourceFile } from '../../markdown/path-text.js'
import type { Evidence } from '../../model/claim.js'
import { follow, type Move, removalOf } from '../../repo/history/renames.js'
import type { Files, History, Snapshot } from '../../repo/types.js'
import { globBase } from '../../support/glob.js'
import { extensionOf, isWithin, nameOf, relativeTo, resolveFrom } from '../../support/repo-path.js'
import { describesElsewhere } from '../unresolved-share.js'
import type { CheckInput } from '../types.js'
import { type Reference, referenceOf } from './reference.js'
import { type Resolution, resolve } from './resolve.js'
import { respell } from './respell.js'

interface Removal {
  path: string
  commit: number
}

type Whereabouts = Omit<Facts, 'state'>

/** A file that went there was retired, so pointing the agent at it is for the user to decide. */
const SHELF = /(?:^|\/)[._]?(?:archived?|attic|deprecated|legacy|obsolete|old)\/|\.\w+\.(?:bak|old|orig|txt|disabled)$/i

/** The proof that what a reference once meant is gone, and where it went. */
export async function goneFacts(
  input: CheckInput<PathDetail>,
  reference: Reference,
  meant: Resolution,
  snapshot: Snapshot,
  explanation?: string,
): Promise<Facts | undefined> {
  const history = await snapshot.history()
  const [last] = meant.paths.map(path => ({ path, commit: removalOf(history, path) ?? -1 })).sort((a, b) => b.commit - a.commit)
  if (!last || last.commit < 0) return undefined
  const whereabouts = await (reference.isGlob ? goneGlob : gonePath)(reference, meant, last, snapshot, history)
  const isLink = reference.form === 'link' || reference.form === 'import'
  if (!isLink && mayBeAnyProjects(input, reference, whereabouts)) return unsettled('a skill may mean a file of that name in any project')
  const spelledOut = isLink || (meant.by !== 'tail' && (reference.path.includes('/') || Boolean(reference.within)))
  const isExact =
    isLink ||
    (namesOneThing(reference, meant, history.at(last.commit - 1)) && !isInForeignList(input, [snapshot, history.at(last.commit - 1)]))
  const facts = await lost(input, snapshot, {
    commit: last.commit,
    evidence: whereabouts.evidence,
    // Tree entries and links may spell the path in another way than the text does.
    name: input.anchor.includes(reference.path) ? reference.path : input.anchor,
    successor: whereabouts.correction?.replacement,
    path: last.path,
    match: isExact ? 'exact' : 'loose',
    explanation,
    failsAnyway: isLink,
  })
  return { ...whereabouts, ...facts, spelledOut }
}

/** A word without the shape of a path, or an end that several paths had, may have met the repository by chance. */
function namesOneThing({ path, form, prefix, isGlob, isFolder }: Reference, { by, paths }: Resolution, then: Files): boolean {
  if (isGlob || by !== 'tail') return true
  if (paths.length > 1) return false
  if (form === 'tree') return true
  // A short folder name is as often a pattern that many places follow.
  if (isFolder) return path.includes('/') && then.named(path.split('/')[0] ?? '').length === 1
  if (form === 'sample') return hasFileExtension(paths[0] ?? '') && (path.includes('/') || !prefix)
  return hasFileExtension(path) || path.includes('/')
}

/** Skills are shared between projects, which have the same well-known names and sample paths. */
function mayBeAnyProjects({ file, incidental }: CheckInput<PathDetail>, { path, within }: Reference, { rename }: Whereabouts): boolean {
  return file.kind === 'skill' && ((incidental && !rename) || (!path.includes('/') && !within && !isSourceFile(path)))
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

async function gonePath(
  reference: Reference,
  meant: Resolution,
  last: Removal,
  snapshot: Snapshot,
  history: History,
): Promise<Whereabouts> {
  const moves = await follow(history, last.path)
  const successors = (moves.at(-1)?.paths ?? []).filter(path => snapshot.kind(path))
  const spelled = successors.flatMap(
    path =>
      respell(
        reference,
        baseFor(path, reference, meant, snapshot),
        endingAsWritten(path, last.path, reference),
        snapshot.kind(path) === 'dir',
      ) ?? [],
  )
  const facts: Whereabouts = {
    evidence: await evidenceOf(moves, history),
    targets: successors.length > 0 ? successors : [last.path],
  }
  const [replacement] = spelled
  const isShelved = SHELF.test(successors[0] ?? '') && !SHELF.test(last.path)
  if (replacement !== undefined && moves.every(move => move.certain) && meant.paths.length === 1 && !isShelved)
    return { ...facts, correction: { replacement, proven: true }, rename: { from: last.path, to: successors[0] ?? '' } }
  return replacement === undefined ? { ...facts, gone: successors.length === 0 } : { ...facts, candidates: spelled }
}

/** An import statement leaves out a file's ending, or gives that of the compiled file. */
function endingAsWritten(successor: string, former: string, { path }: Reference): string {
  const ending = /\.\w+$/
  if (nameOf(former) === nameOf(path) || !isSourceFile(successor)) return successor
  return successor.replace(ending, nameOf(former).replace(ending, '') === nameOf(path) ? '' : `.${extensionOf(path)}`)
}

/** A path that was abbreviated to its end is written out if the new end also fits another file. */
function baseFor(successor: string, { prefix, form, within }: Reference, { by, base }: Resolution, files: Files): string {
  if (by !== 'tail' || prefix || within || form === 'tree' || !isWithin(base, successor)) return base
  const end = `/${relativeTo(base, successor)}`
  return files.named(nameOf(successor)).some(other => other !== successor && `/${other}`.endsWith(end)) ? '' : base
}

async function goneGlob(
  reference: Reference,
  meant: Resolution,
  last: Removal,
  snapshot: Snapshot,
  history: History,
): Promise<Whereabouts> {
  const facts = { evidence: [await history.cite(last.commit, `removed the last file that it matched, ${last.path}`, last.path)] }
  const written = globBase(reference.path)
  const folder = meant.by === 'tail' ? undefined : resolveFrom(meant.base, written)
  if (!written || !folder || snapshot.kind(folder)) return facts

  const moves = await follow(history, folder)
  const [successor] = moves.at(-1)?.paths ?? []
  const rest = reference.path.slice(written.length)
  if (successor === undefined || !moves.every(move => move.certain) || snapshot.glob(successor + rest).length === 0) return facts
  const replacement = respell(reference, meant.base, successor + rest, false)
  const evidence = await evidenceOf(moves, history)
  return replacement === undefined
    ? { evidence }
    : { evidence, correction: { replacement, proven: true }, rename: { from: folder, to: successor } }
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
