import type { Outcome } from '../../model/claim.js'
import type { Snapshot } from '../../repo/types.js'
import { resolveFrom } from '../../support/repo-path.js'
import { confirmed, contradicted, direct, unverifiable } from '../outcomes.js'
import type { Reference } from './reference.js'

/** Only the very path counts: a sample of the same name in a fixture breaks no rule. */
export async function absentOutcome(reference: Reference, snapshot: Snapshot): Promise<Outcome> {
  const path = resolveFrom(reference.prefix === '/' ? '' : reference.file.scope, reference.path)
  if (!path) return unverifiable('outside the repository')
  const isStandIn = (file: string): boolean =>
    /example|sample|template|\.dist$|\.git(?:keep|ignore)$|README/i.test(file.slice(reference.isGlob ? 0 : path.length))
  const files = reference.isGlob ? snapshot.glob(path) : snapshot.kind(path) === 'dir' ? snapshot.filesUnder(path) : [path]
  const tracked = files.find(file => !isStandIn(file) && snapshot.tracked(file))
  if (tracked === undefined) return confirmed('git does not track it')

  const history = await snapshot.history()
  const added = history.changesTo(tracked).findLast(change => change.kind === 'added')
  const evidence = added
    ? await history.cite(added.commit, `added ${tracked}, which must not be tracked`, tracked)
    : direct(`git tracks ${tracked}`)
  return { ...contradicted(evidence), targets: [tracked] }
}
