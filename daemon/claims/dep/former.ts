import { dependenciesIn, keysOf, MANIFEST_NAMES } from '../../repo/manifests/dependencies.js'
import { isForeign } from '../../repo/role.js'
import type { Snapshot } from '../../repo/types.js'
import { cached, unique } from '../../support/collections.js'
import { isWithin, parentOf } from '../../support/repo-path.js'

const INNER_MANIFESTS = 16
const VERSIONS_OF_OWN = 24
const VERSIONS_OF_INNER = 6

/**
 * For each key, the manifests around `scope` that once declared it. A sample of their versions is read, once:
 * almost every word that is asked about never was a dependency, and must not cost a walk through history.
 */
export function formerDependencies(snapshot: Snapshot, scope: string): Promise<Map<string, string[]>> {
  return snapshot.memo(`former-dependencies:${scope}`, async own => {
    const history = await own.history()
    const manifests = MANIFEST_NAMES.flatMap(name => history.everNamed(name)).filter(path => !isForeign(path))
    const above = manifests.filter(path => isWithin(parentOf(path), scope))
    const inner = manifests
      .filter(path => isWithin(scope, path) && !above.includes(path))
      .sort((a, b) => a.split('/').length - b.split('/').length)
    const chosen = [...above, ...inner.slice(0, INNER_MANIFESTS)]
    const keys = await Promise.all(chosen.map(path => formerKeys(own, path, above.includes(path) ? VERSIONS_OF_OWN : VERSIONS_OF_INNER)))
    const index = new Map<string, string[]>()
    for (const [at, path] of chosen.entries()) for (const key of keys[at] ?? []) cached(index, key, () => []).push(path)
    return index
  })
}

function formerKeys(snapshot: Snapshot, path: string, versions: number): Promise<string[]> {
  return snapshot.memo(`former-keys:${versions}:${path}`, async own => {
    const history = await own.history()
    const commits = history
      .changesTo(path)
      .map(({ commit }) => commit)
      .filter(commit => commit > 0)
    const last = commits.at(-1)
    if (last === undefined) return []
    return history.remember(last, `dependencies ${versions} ${path}`, async () => {
      const declared = await Promise.all(sampled(commits, versions).map(commit => dependenciesIn(history.at(commit - 1), path)))
      return unique(declared.flat().flatMap(({ name }) => keysOf(name)))
    })
  })
}

/** The latest quarter, and the others evenly from all before. */
function sampled(commits: number[], count: number): number[] {
  const recent = Math.ceil(count / 4)
  const older = commits.slice(0, -recent)
  const stride = Math.ceil(older.length / (count - recent))
  return [...older.filter((_, at) => at % stride === 0), ...commits.slice(-recent)]
}
