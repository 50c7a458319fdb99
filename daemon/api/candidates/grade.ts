import type { Config } from '../../../config/defaults.js'
import { scorablesOf } from '../../audits/score/index.js'
import { applyRubric } from '../../audits/score/rubric.js'
import { mainNameOf, pointedAt, scoredFiles, squeezedTextOf, withImports } from '../../audits/score/subjects.js'
import type { FileScore } from '../../audits/score/types.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { MemoryFile } from '../../model/source.js'
import { gather, unique } from '../../support/collections.js'
import { MemdError } from '../../support/errors.js'
import { childOf } from '../../support/repo-path.js'
import { skillHolding } from '../../verify/document-role.js'
import { keyOf } from '../reward/file-key.js'
import type { RewardInput } from '../reward/reward.js'

/**
 * The score in which the candidate's text counts, as `memd score` would show it. A file that counts in none,
 * such as a rule, is graded as if it were the CLAUDE.md of its folder.
 */
export async function gradeCandidate(candidate: MemoryFile, all: MemoryFile[], config: Config, input: RewardInput): Promise<FileScore> {
  const { workspace, snapshot, readings } = input
  const graded = unique([...all.filter(mainNameOf), candidate].flatMap(file => withImports(file, all)))
  const claims = await claimsOf(graded, all, config, input)
  const standIn = scoredFor(candidate, all, claims)
  const alone = { ...candidate, aliases: [childOf(candidate.scope, 'CLAUDE.md')] }
  const files = standIn ? all : [alone, ...withImports(candidate, all).slice(1)]
  const { assessed, revisions } = await readings.judgementsOf(withImports(standIn ?? candidate, all), () => Promise.resolve(claims))
  const scorables = scorablesOf({ files, claims, snapshot, now: workspace.now(), judgements: { assessed, revisions } })
  const scorable = scorables.find(({ file }) => file === (standIn ?? alone)) ?? scorables[0]
  if (!scorable) throw new MemdError(`${candidate.path} gets no score`)
  return applyRubric(await scorable.subject())
}

async function claimsOf(wanted: MemoryFile[], all: MemoryFile[], config: Config, input: RewardInput): Promise<CheckedClaim[]> {
  const { workspace, snapshot, candidate } = input
  const groups = gather(all, skillHolding).filter(group => group.some(file => wanted.includes(file)))
  const checked = await Promise.all(
    groups.map(group =>
      group.some(file => file.path === candidate)
        ? workspace.claimsIn(group, snapshot, config)
        : snapshot.memo(`claims ${keyOf(group)}`, own => workspace.claimsIn(group, own, config)),
    ),
  )
  const refusal = checked.flatMap(({ problems }) => problems).find(({ file, skipped }) => skipped && file === candidate)
  if (refusal) throw new MemdError(`the text has ${refusal.message}`)
  return checked.flatMap(({ claims }) => claims)
}

/** The file itself, one that imports it, the one that it points at, or the one that it copies. */
function scoredFor(candidate: MemoryFile, files: MemoryFile[], claims: CheckedClaim[]): MemoryFile | undefined {
  const scored = scoredFiles(files, claims)
  const holderOf = (file: MemoryFile): MemoryFile | undefined =>
    scored.includes(file) ? file : scored.find(other => withImports(other, files).includes(file))
  const originalOf = (file: MemoryFile): MemoryFile | undefined => scored.find(other => squeezedTextOf(other) === squeezedTextOf(file))
  const own = holderOf(candidate)
  if (own || !mainNameOf(candidate)) return own
  const loaded = [...pointedAt(candidate, files.filter(mainNameOf), claims), candidate]
  return loaded.map(file => holderOf(file) ?? originalOf(file)).find(Boolean)
}
