import { batched } from '../../support/batch.js'
import { cached, unique } from '../../support/collections.js'
import { foldersUpFrom } from '../../support/repo-path.js'
import { readMergedLog, shaOf } from '../git/log.js'
import type { Store } from '../store.js'

/** Git matches each pathspec against each entry, so past this it is quicker to list everything. */
const MAX_PATHSPECS = 50

/**
 * The one commit that a merge brought to `parent` and that changed the path, or the one that removed it; otherwise the merge.
 * One git call serves all the paths that are asked about together.
 */
export function originOf(store: Store, merge: string, parent: number, path: string): Promise<string> {
  const range = `${merge}^${parent}..${merge}`
  const lookUp = store.memo(`origins ${range}`, () =>
    batched(async (paths: string[]) => {
      const log = await readMergedLog(store.root, range, paths.length > MAX_PATHSPECS ? [] : paths)
      if (log.failure) store.noteFailure('log', log.failure)
      const changedBy = new Map<string, string[]>()
      const deletedBy = new Map<string, string>()
      for (const entry of log.entries) {
        const sha = shaOf(entry)
        for (const changed of unique(entry.events.flatMap(event => foldersUpFrom(event.path))))
          cached(changedBy, changed, () => []).push(sha)
        for (const event of entry.events) if (event.kind === 'D') for (const lost of foldersUpFrom(event.path)) deletedBy.set(lost, sha)
      }
      return paths.map(one => {
        const [only = merge, other] = changedBy.get(one) ?? []
        return deletedBy.get(one) ?? (other ? merge : only)
      })
    }),
  )
  return lookUp(path)
}
