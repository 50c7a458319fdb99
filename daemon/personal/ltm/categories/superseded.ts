import type { History, Commit } from '../../../repo/types.js'
import { cached, groupBy } from '../../../support/collections.js'
import { sharedTerms, termOf, termsOf } from '../../../markdown/terms.js'
import { disproved, isGone } from '../disproof.js'
import { isWorkaround, writtenTime } from '../entries.js'
import type { Detector, Entry, Suspicion } from '../types.js'

interface FixCommit {
  commit: Commit
  terms: Set<string>
}

const SAYS_FIXED = /\b(?:fix(?:e[sd])?|resolve[sd]?|no longer)\b|\b(?:remove|drop)\w* .*\bworkaround\b/i
const SAYS_NOTHING = new Set(['fix', 'bug', 'issue', 'longer', 'workaround'].map(termOf))
const COMMITS_PER_TERM = 50

/** A gotcha or workaround whose subject was removed, or which a later commit says it fixed. */
export const superseded: Detector = async ({ checked }) => {
  const workarounds = checked.filter(({ entry }) => isWorkaround(entry))
  const found = disproved(workarounds, 'superseded', claim => isGone(claim) && !claim.correction && !claim.candidates)
  for (const [workspace, own] of groupBy(workarounds, one => one.workspace)) {
    const history = await (await workspace.snapshot()).history()
    const commits = fixCommitsByTerm(history)
    for (const { entry } of own) {
      const commit = fixOf(entry, commits)
      if (commit) found.push(fixedBy(entry, commit))
    }
  }
  return found.map(suspicion => ({ ...suspicion, judgment: true }))
}

function fixCommitsByTerm(history: History): Map<string, FixCommit[]> {
  const byTerm = new Map<string, FixCommit[]>()
  for (let index = history.now; index >= 0 && history.depth !== 'none'; index--) {
    const commit = history.commitAt(index)
    if (!commit.sha || !SAYS_FIXED.test(commit.subject)) continue
    const terms = new Set([...termsOf(commit.subject.replace(/\(#\d+\)/g, ''))].filter(term => !SAYS_NOTHING.has(term)))
    for (const term of terms) {
      const commits = cached(byTerm, term, () => [])
      if (commits.length < COMMITS_PER_TERM) commits.push({ commit, terms })
    }
  }
  return byTerm
}

/** Most of what the commit's subject names must be in the entry. */
function fixOf(entry: Entry, commits: Map<string, FixCommit[]>): Commit | undefined {
  const written = writtenTime(entry.date) ?? Infinity
  const { terms, exact } = entry.statement
  return [...terms]
    .flatMap(term => commits.get(term) ?? [])
    .find(fix => {
      const shared = sharedTerms(fix.terms, terms)
      const enough = shared.some(term => exact.has(term)) ? 2 : 3
      return fix.commit.time > written && shared.length >= enough && shared.length >= 0.6 * fix.terms.size
    })?.commit
}

function fixedBy(entry: Entry, { sha: commit, subject }: Commit): Suspicion {
  const text = `${commit?.slice(0, 7)} says "${subject}"`
  return {
    entry,
    category: 'superseded',
    reason: `a later commit may have fixed it: ${text}`,
    evidence: [{ text, commit, direct: false }],
    facts: [subject],
  }
}
