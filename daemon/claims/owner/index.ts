import { direct } from '../../model/evidence.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import { lost } from '../loss.js'
import { extractOwners, type OwnerDetail } from './find.js'
import { CODEOWNERS_FILES, type Ownership, ownershipOf } from '../../repo/manifests/codeowners.js'
import type { Files, Snapshot, Commit } from '../../repo/types.js'
import { DAY_MS } from '../../support/dates.js'
import { childOf, resolveFrom } from '../../support/repo-path.js'
import type { ClaimKind } from '../types.js'

const ACTIVE_MS = 274 * DAY_MS
const MAX_FILES = 1000

export const ownerKind: ClaimKind<OwnerDetail> = {
  type: 'OWNER',
  extract: extractOwners,
  async check(input, snapshot) {
    const { anchor: owner, detail, file } = input
    const path = [file.scope, '']
      .flatMap(from => resolveFrom(from, detail.path.replace(/^\//, '')) ?? [])
      .find(one => one === '' || snapshot.kind(one))
    if (path === undefined) return undefined
    // A folder is owned by whoever owns a file in it that no narrower rule picks out.
    const probe = path === '' || snapshot.kind(path) === 'dir' ? childOf(path, '\u0001') : path
    const namesOwner = (ownership: Ownership | undefined): boolean =>
      Boolean(ownership?.owners.some(one => one.toLowerCase() === owner.toLowerCase()))
    const ownership = await ownershipOf(snapshot, probe)
    const place = path || 'the repository'
    const says = `${ownership?.file} gives ${place} to ${ownership?.owners.join(' and ')}`
    const stance = (value: string): Facts['stance'] => ({ topic: `the owner of ${place}`, value })
    if (ownership && namesOwner(ownership)) return { ...upheld(says, [ownership.file]), stance: stance(ownership.owners.join(' ')) }
    // Rules for kinds of files, such as `*.sql`, can cover all that a folder holds.
    const inside = probe === path ? [] : snapshot.filesUnder(path)
    const ofFiles = inside.length > MAX_FILES ? [] : await Promise.all(inside.map(one => ownershipOf(snapshot, one)))
    if (ofFiles[0] && ofFiles.every(namesOwner))
      return upheld(`${ofFiles[0].file} gives each file in ${place} to ${owner}`, [ofFiles[0].file])
    if (!ownership) return fromCommits(owner, path, snapshot)

    const history = await snapshot.history()
    const commit = await history.whenBroken(CODEOWNERS_FILES, async (files: Files) => namesOwner(await ownershipOf(files, probe)))
    // A person may belong to the team that owns everything by default or have the role, and an address may be a listed handle's.
    const mayBeAmongThem =
      !owner.includes('/') &&
      ownership.rules.some(({ pattern, owners }) =>
        owners.some(one => (pattern === '*' && one.includes('/')) || one.startsWith('@@') || one.startsWith('@') !== owner.startsWith('@')),
      )
    if (commit === undefined && mayBeAmongThem) return fromCommits(owner, path, snapshot)
    const change =
      commit === undefined
        ? factsOf('refuted', direct(says))
        : await lost(input, snapshot, {
            commit,
            evidence: [await history.cite(commit, `took ${place} from ${owner} in ${ownership.file}`, ownership.file), direct(says)],
            failsAnyway: true,
          })
    const facts = { ...change, stance: stance(owner), targets: [ownership.file] }
    const [first = '', ...others] = ownership.owners
    return others.length > 0 ? { ...facts, candidates: ownership.owners } : { ...facts, correction: { replacement: first, proven: true } }
  },
}

async function fromCommits(owner: string, path: string, snapshot: Snapshot): Promise<Facts> {
  const history = await snapshot.history()
  const handle = owner.replace(/^@/, '').toLowerCase()
  const isTheirs = ({ author, email }: Commit): boolean =>
    [author.replaceAll(' ', ''), email, email.replace(/^\d+\+|@.*/g, '')].some(name => name.toLowerCase() === handle)
  const commits = [0, ...history.changesTo(path).map(({ commit }) => commit)].map(index => history.commitAt(index))
  const last = commits.findLast(commit => isTheirs(commit) && (commit.index > 0 || history.at(0).kind(path)))
  if (!last) return unsettled(`no CODEOWNERS rule or commit ties ${owner} to ${path || 'the repository'}`)
  const month = new Date(last.time).toISOString().slice(0, 7)
  const evidence = await history.cite(last.index, `is the last change by ${owner} there, in ${month}`)
  // The clock is not among the reads that keep a stored verdict true, so the months count back from the newest commit.
  const tip = history.commitAt(history.now)
  const newest = tip.sha ? tip : history.commitAt(Math.max(0, tip.index - 1))
  return newest.time - last.time < ACTIVE_MS ? factsOf('upheld', evidence) : { ...factsOf('partial', evidence), heldUntil: month }
}
