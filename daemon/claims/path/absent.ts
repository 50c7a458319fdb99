import { direct } from '../../model/evidence.js'
import type { Snapshot } from '../../repo/types.js'
import { resolveFrom } from '../../support/repo-path.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import type { Reference } from './reference.js'

/** Only the very path counts: a sample of the same name in a fixture breaks no rule. */
export async function absentFacts(reference: Reference, snapshot: Snapshot): Promise<Facts> {
  const path = resolveFrom(reference.prefix === '/' ? '' : reference.file.scope, reference.path)
  if (!path) return unsettled('outside the repository')
  const isStandIn = (file: string): boolean =>
    /example|sample|template|\.dist$|\.git(?:keep|ignore)$|README/i.test(file.slice(reference.isGlob ? 0 : path.length))
  const files = reference.isGlob ? snapshot.glob(path) : snapshot.kind(path) === 'dir' ? snapshot.filesUnder(path) : [path]
  const tracked = files.find(file => !isStandIn(file) && snapshot.tracked(file))
  if (tracked === undefined) return upheld('git does not track it')

  const history = await snapshot.history()
  const added = history.changesTo(tracked).findLast(change => change.kind === 'added')
  const evidence = added
    ? await history.cite(added.commit, `added ${tracked}, which must not be tracked`, tracked)
    : direct(`git tracks ${tracked}`)
  return { ...factsOf('forbidden', evidence), targets: [tracked] }
}
