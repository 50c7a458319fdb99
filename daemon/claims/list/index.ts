import { direct } from '../../model/evidence.js'
import type { Files, History, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { hasPhrase } from '../../support/text.js'
import { endFacts, firstWithout, writtenFor } from '../definitions.js'
import { type Facts, upheld } from '../facts.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { extractLists, type ListDetail } from './find.js'
import { type ListedSet, setOf } from './sets.js'

type ListInput = CheckInput<ListDetail>

/** A list that left out more of its set than this was a selection. */
const MAX_LEFT_OUT = 0.2
const DATES_TRIED = 3
const NAMES_SHOWN = 4

export const listKind: ClaimKind<ListDetail> = { type: 'FACT', name: 'list', extract: extractLists, check }

async function check(input: ListInput, snapshot: Snapshot): Promise<Facts | undefined> {
  const { members, near, within, member } = input.detail
  const key = JSON.stringify([input.file.path, input.file.scope, members, near, within])
  const set = await snapshot.memo(`list ${key}`, own => setOf(input, own))
  if (!set) return undefined
  const present = await set.membersIn(snapshot)
  return member === undefined ? incompleteFacts(input, set, present, snapshot) : memberFacts(input, member, set, present, snapshot)
}

async function memberFacts(
  input: ListInput,
  member: string,
  set: ListedSet,
  present: string[],
  snapshot: Snapshot,
): Promise<Facts | undefined> {
  const name = set.listed.get(member)
  if (name === undefined) return undefined
  if (present.includes(name)) return upheld(`${set.label} has it`, [set.path || name])
  const history = await snapshot.history()
  const since = await writtenFor(input, history, input.statement.text.trim())
  const then = since < 0 ? [] : await set.membersIn(history.at(since))
  // Otherwise the list is about something wider, which may still have it.
  if (!input.detail.members.every(one => then.includes(set.listed.get(one) ?? ''))) return undefined
  const commit = await turnOf(set, [name], history, since, members => members.includes(name))
  if (commit === undefined || (await set.membersIn(history.at(commit))).length === 0) return undefined
  const facts = await endFacts(input, snapshot, { commit, path: set.path, what: name }, { name })
  return { ...facts, evidence: [await history.cite(commit, `removed it from ${set.label}`, set.path)] }
}

async function incompleteFacts(input: ListInput, set: ListedSet, present: string[], snapshot: Snapshot): Promise<Facts | undefined> {
  const listed = new Set(set.listed.values())
  const { extent } = input.detail
  const unlisted = present.filter(name => !listed.has(name))
  if (extent === 'partial' || unlisted.length === 0) return undefined
  const text = (await snapshot.read(input.file.path)) ?? ''
  const isNamedElsewhere = (name: string): boolean =>
    extent !== 'complete' && /[A-Z_.-]/.test(name)
      ? hasPhrase(text, name)
      : extent !== 'complete' && (text.includes(`${name}/`) || text.includes(`\`${name}\``))
  const unknown = unlisted.filter(name => !isNamedElsewhere(name))
  if (unknown.length === 0) return undefined

  const history = await snapshot.history()
  const matched = await lastMatch(input, set, history)
  // A member that only has a new name is reported where the old one stands.
  const added = matched ? unknown.filter(name => !matched.members.includes(name)) : []
  const [first] = added
  if (!matched || first === undefined || added.length <= matched.members.filter(name => listed.has(name) && !present.includes(name)).length)
    return undefined
  const commit = await turnOf(set, added, history, matched.commit, members => !members.some(name => added.includes(name)))
  if (commit === undefined) return undefined
  const shown = added.slice(0, NAMES_SHOWN).join(', ') + (added.length > NAMES_SHOWN ? ` and ${added.length - NAMES_SHOWN} more` : '')
  const evidence = [
    await history.cite(commit, `added to ${set.label}, so the list lacks ${shown}`, set.path),
    direct('the list matched it when written'),
  ]
  return {
    state: 'incomplete',
    saysComplete: extent === 'complete' && matched.isWhole,
    evidence,
    targets: set.path ? [set.path] : undefined,
  }
}

/** The latest commit that wrote one of the members and at which the list, as far as it was written, went through the set. */
async function lastMatch(
  input: ListInput,
  set: ListedSet,
  history: History,
): Promise<{ commit: number; members: string[]; isWhole: boolean } | undefined> {
  const dated = await Promise.all(
    Array.from(set.listed, async ([member, name]) => ({ name, commit: await writtenFor(input, history, member) })),
  )
  for (const commit of unique(dated.map(one => one.commit))
    .sort((a, b) => b - a)
    .slice(0, DATES_TRIED)) {
    const members = commit < 0 ? [] : await set.membersIn(history.at(commit))
    const covered = members.filter(name => dated.some(one => one.name === name && one.commit <= commit)).length
    if (covered >= Math.min(3, set.listed.size) && members.length - covered <= members.length * MAX_LEFT_OUT)
      return { commit, members, isWhole: covered === members.length }
  }
  return undefined
}

/** The commit after `since` at which `holds` turned false of the set's members. Only `names` can have turned it. */
function turnOf(
  set: ListedSet,
  names: string[],
  history: History,
  since: number,
  holds: (members: string[]) => boolean,
): Promise<number | undefined> {
  const holdsIn = async (files: Files): Promise<boolean> => holds(await set.membersIn(files))
  if (history.present.kind(set.path) !== 'dir') return firstWithout(history, [set.path], since, holdsIn)
  // The root changes with most commits, so there only the entries concerned are watched.
  return firstWithout(history, set.path === '' ? names : [set.path], since, holdsIn, path => history.addsAndDeletesIn(path))
}
