import { isSample } from '../../repo/manifests/data.js'
import { keyOf, keysOf, MANIFEST_NAMES } from '../../repo/manifests/dependencies.js'
import type { History, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { isWithin, parentOf } from '../../support/repo-path.js'

const INNER_MANIFESTS = 16
const VERSIONS_OF_OWN = 48
const VERSIONS_OF_INNER = 8

/**
 * For each key, the manifests around `scope` in whose old versions such a word stood. This only narrows the search:
 * almost every word that is asked about never was a dependency, and must not cost a walk through history.
 */
export function formerWords(snapshot: Snapshot, scope: string): Promise<Map<string, string[]>> {
  return snapshot.memo(`former-words:${scope}`, async own => {
    const history = await own.history()
    const manifests = MANIFEST_NAMES.flatMap(name => history.everNamed(name)).filter(path => !isSample(path))
    const above = manifests.filter(path => isWithin(parentOf(path), scope))
    const inner = manifests.filter(path => isWithin(scope, path) && !above.includes(path)).sort((a, b) => a.split('/').length - b.split('/').length)
    const chosen = [...above, ...inner.slice(0, INNER_MANIFESTS)]
    const words = await Promise.all(chosen.map(path => wordsOf(own, path, above.includes(path) ? VERSIONS_OF_OWN : VERSIONS_OF_INNER)))
    const index = new Map<string, string[]>()
    for (const [at, path] of chosen.entries()) for (const key of words[at] ?? []) index.set(key, [...(index.get(key) ?? []), path])
    return index
  })
}

function wordsOf(snapshot: Snapshot, path: string, versions: number): Promise<string[]> {
  return snapshot.memo(`former-words-of:${versions}:${path}`, async own => {
    const history = await own.history()
    const steps = history.changesTo(path).map(({ step }) => step).filter(step => step > 0)
    const last = steps.at(-1)
    return last === undefined ? [] : history.remember(last, `words ${versions} ${path}`, () => wordsBefore(history, path, sampled(steps, versions)))
  })
}

async function wordsBefore(history: History, path: string, steps: number[]): Promise<string[]> {
  const texts = await Promise.all(steps.map(step => history.at(step - 1).read(path)))
  const lines = new Set(texts.flatMap(text => text?.split('\n') ?? []))
  const words = unique([...lines].flatMap(line => line.match(/@?[A-Za-z][\w./-]*(?::[A-Za-z][\w.-]*)?/g) ?? []))
  return unique(words.flatMap(word => (/[/:]/.test(word) ? keysOf(word) : keyOf(word))))
}

/** The latest third, and the others evenly from all before. */
function sampled(steps: number[], count: number): number[] {
  const recent = Math.ceil(count / 3)
  const older = steps.slice(0, -recent)
  const stride = Math.ceil(older.length / (count - recent))
  return [...older.filter((_, at) => at % stride === 0), ...steps.slice(-recent)]
}
