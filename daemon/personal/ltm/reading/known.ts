import type { CheckedClaim } from '../../../model/claim.js'
import { codeChange, excerptOf } from '../../../reader/reread/code-change.js'
import type { Commit, History } from '../../../repo/types.js'
import { cached, unique } from '../../../support/collections.js'
import { localDay } from '../../../support/dates.js'
import { clip, oneLine } from '../../../support/text.js'
import { isAccused, isSuspect } from '../../../verify/suspects.js'
import { lastCommitBy } from '../../../verify/verifier.js'
import { writtenTime } from '../entries.js'
import type { Checked, Entry } from '../types.js'

/* What memd can tell a reader, which may have no git of its own. */

const MOST_NOTES = 8
const MOST_COMMITS = 60
const MOST_FILES = 5
const MOST_DIFFS = 8

export function notesOn(claims: CheckedClaim[]): string[] {
  const accusedFirst = claims.toSorted((a, b) => Number(isAccused(b)) - Number(isAccused(a)))
  const notes = accusedFirst.flatMap(claim => {
    const anchor = `\`${clip(oneLine(claim.anchor), 80)}\``
    const facts = claim.evidence.slice(0, 2).map(({ text }) => text)
    if (isAccused(claim)) return [`${anchor} is ${isSuspect(claim) ? 'suspect' : 'contradicted'}: ${facts.join('; ')}`]
    return claim.targets?.length ? [`${anchor}: see ${claim.targets.slice(0, 2).join(', ')}`] : []
  })
  return unique(notes).slice(0, MOST_NOTES)
}

/** Newest first. Of too many, those that changed a file which an entry names are kept. */
export function commitsSince(checked: Checked[], history: History): string {
  if (history.depth === 'none' || checked.length === 0) return ''
  const since = Math.min(...checked.map(({ entry }) => lastCommitBefore(entry, history)))
  const touching = checked.flatMap(({ claims }) => filesOf(claims, history)).flatMap(file => history.changesTo(file))
  const newest = Array.from({ length: Math.min(MOST_COMMITS, history.now - since) }, (_, back) => history.now - back)
  const relevant = touching.map(({ commit }) => commit).filter(index => index > since)
  const shown = unique([...relevant.sort((a, b) => b - a), ...newest]).slice(0, MOST_COMMITS)
  const more = history.now - since - shown.length
  const lines = shown.sort((a, b) => b - a).flatMap(index => lineOn(history.commitAt(index), history))
  return [...lines, ...(more > 0 ? [`(and ${more} more)`] : [])].join('\n')
}

/** For each file that entries name: how it differs from what the oldest of them saw. */
export async function changesSince(checked: Checked[], history: History): Promise<string> {
  if (history.depth === 'none') return ''
  const seenAt = new Map<string, number[]>()
  for (const { entry, claims } of checked)
    for (const file of filesOf(claims, history)) cached(seenAt, file, () => []).push(lastCommitBefore(entry, history))
  const diffs: string[] = []
  for (const [file, commits] of seenAt) {
    const change = await codeChange(history, Math.min(...commits), file, [])
    if (change && diffs.push(`--- ${file}\n${excerptOf(change)}`) === MOST_DIFFS) break
  }
  return diffs.join('\n')
}

function filesOf(claims: CheckedClaim[], { present }: History): string[] {
  return unique(claims.flatMap(({ targets = [] }) => targets.slice(0, 2))).filter(file => present.kind(file) === 'file')
}

function lastCommitBefore({ date }: Entry, history: History): number {
  return lastCommitBy(history, writtenTime(date) ?? 0)
}

function lineOn({ index, sha, time, subject }: Commit, history: History): string[] {
  const files = history.changesIn(index).map(({ path, kind }) => (kind === 'modified' ? path : `${path} ${kind}`))
  const named = [...files.slice(0, MOST_FILES), ...(files.length > MOST_FILES ? ['…'] : [])].join(', ')
  if (sha === undefined) return files.length > 0 ? [`not yet committed (${named})`] : []
  return [`${localDay(new Date(time))} ${sha.slice(0, 7)} ${clip(subject, 120)} (${named})`]
}
