import { type Config, DEFAULT_CONFIG, isRuleOn } from '../../../config/defaults.js'
import { claimsAt } from '../../audits/prose/statements.js'
import { rewardOf } from '../../audits/reward/balance.js'
import { hiddenNamesIn } from '../../audits/reward/hidden-names.js'
import { type Ledger, ledgerOf } from '../../audits/reward/ledger.js'
import { REWARD_DECIMALS } from '../../audits/score/grades.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import { type CheckedClaim, CLAIM_TYPES } from '../../model/claim.js'
import type { Problem } from '../../model/problem.js'
import type { MemoryFile } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import { sourcesIn, surveyOf } from '../../sources/discover.js'
import type { Sources } from '../../sources/types.js'
import { gather, lookUpBy, unique } from '../../support/collections.js'
import { MemdError } from '../../support/errors.js'
import { digest } from '../../support/hash.js'
import { skillHolding } from '../../verify/document-role.js'
import type { Workspace } from '../../verify/workspace.js'
import { keyOf } from './file-key.js'
import type { StoredReadings } from './stored-readings.js'

export interface RewardInput {
  workspace: Workspace
  snapshot: RecordingSnapshot
  readings: StoredReadings
  /** A verification of the same snapshot, whose verdicts are taken where the text and the config allow it. */
  known?: { verification: Verification; config: Config }
  /** The path of a file whose text will not come again, so that its ledger is not worth keeping. */
  candidate?: string
}

export interface Reward {
  reward: number
  /** One for each file that could not be weighed. With any, the reward is 0, or a policy could hide a bad file by breaking it. */
  problems: Problem[]
}

type Checked = Pick<Verification, 'claims' | 'problems'>

/** Whoever writes the files may also write the config, so none of it counts. */
const NEUTRAL = DEFAULT_CONFIG

/** All memory files, whatever the config and their own `audit-skip` say. */
export async function neutralSources({ paths }: Workspace, snapshot: RecordingSnapshot): Promise<Sources> {
  const survey = await snapshot.memo('neutral survey', own => surveyOf(own, NEUTRAL, paths))
  return sourcesIn(survey, snapshot, NEUTRAL, () => true)
}

export function isRewarded({ loaded, foreign }: MemoryFile): boolean {
  return loaded !== 'never' && foreign !== 'certain'
}

/** For everything that an agent loads in the repository. */
export async function repositoryReward(input: RewardInput, sources?: Sources): Promise<Reward> {
  const { workspace, snapshot, readings, candidate } = input
  const { files, unread = [] } = sources ?? (await neutralSources(workspace, snapshot))
  const memoryPaths = new Set(files.map(file => file.path))
  const setting = `${readings.version} ${digest(...memoryPaths)}`
  const groups = gather(files, skillHolding).filter(group => group.some(isRewarded))
  const weighed = await Promise.all(
    groups.map(group =>
      group.some(file => file.path === candidate)
        ? weigh(group, memoryPaths, input)
        : snapshot.memo(`ledgers ${setting} ${keyOf(group)}`, own => weigh(group, memoryPaths, { ...input, snapshot: own })),
    ),
  )
  if (snapshot.failure) throw new MemdError(`${snapshot.failure}, so there is no reward; run git fsck`)

  const missed = unique([...unread.map(({ path }) => path), ...weighed.flatMap(({ problems }) => problems.map(({ file }) => file))])
  return {
    reward: missed.length > 0 ? 0 : Number(rewardOf(weighed.flatMap(({ ledgers }) => ledgers)).toFixed(REWARD_DECIMALS)),
    problems: missed.map(file => ({ file, message: 'an agent loads it and memd cannot check it, so the reward is 0' })),
  }
}

/** For files that are verified together. */
async function weigh(
  group: MemoryFile[],
  memoryPaths: Set<string>,
  input: RewardInput,
): Promise<{ ledgers: Ledger[]; problems: Problem[] }> {
  const { snapshot, readings } = input
  const checked = await check(group, input)
  const { assessed } = await readings.judgementsOf(group, () => Promise.resolve(checked.claims))
  const rewarded = group.filter(isRewarded)
  const problems = checked.problems.filter(({ file, skipped }) => skipped && rewarded.some(one => one.path === file))
  if (problems.length > 0) return { ledgers: [], problems }
  const ledgers = rewarded.map(async file => {
    const claims = claimsAt(checked.claims, file.path)
    const hidden = await hiddenClaimsIn(file, input)
    return ledgerOf({ file, claims, hidden, assessed: assessed.get(file.path) ?? [], snapshot, memoryPaths })
  })
  return { ledgers: await Promise.all(ledgers), problems }
}

async function hiddenClaimsIn(file: MemoryFile, { workspace, snapshot }: RewardInput): Promise<CheckedClaim[]> {
  const list = hiddenNamesIn(file)
  return list ? (await workspace.claimsIn([list], snapshot, NEUTRAL)).claims : []
}

async function check(group: MemoryFile[], { workspace, snapshot, known }: RewardInput): Promise<Checked> {
  const isOwn = ({ file }: { file: string }): boolean => group.some(one => one.path === file)
  if (!known || !checksAll(known.config) || !hasSameGroup(known.verification, group)) return workspace.claimsIn(group, snapshot, NEUTRAL)
  return {
    claims: group.flatMap(file => claimsAt(known.verification.claims, file.path)),
    problems: known.verification.problems.filter(isOwn),
  }
}

function checksAll(config: Config): boolean {
  return config.fences && CLAIM_TYPES.every(type => isRuleOn(config, type))
}

const groupNameOf = (file: MemoryFile): string => skillHolding(file) ?? file.path
const inGroup = lookUpBy((file: MemoryFile) => [groupNameOf(file)])

function hasSameGroup({ files }: Verification, group: MemoryFile[]): boolean {
  return keyOf(unique(group.map(groupNameOf)).flatMap(name => inGroup(files, name))) === keyOf(group)
}
