import type { CheckedClaim } from '../../model/claim.js'
import type { MemoryFile } from '../../model/source.js'
import type { Snapshot } from '../../repo/types.js'
import { sum } from '../../support/collections.js'
import type { Assessed } from '../score/judgement.js'

/** What one file adds to the reward, before it is compared with the others. */
export interface Ledger {
  balance: number
}

export interface LedgerInput {
  /** As `withHiddenTextShown` gives it. */
  file: MemoryFile
  /** Of that text. */
  claims: CheckedClaim[]
  /** At their places in the file as it is written. */
  assessed: Assessed[]
  snapshot: Snapshot
  /** The paths of all memory files, which cannot vouch for each other. */
  memoryPaths: ReadonlySet<string>
}

export function withHiddenTextShown(file: MemoryFile): MemoryFile {
  return file
}

export function ledgerOf({ claims }: LedgerInput): Promise<Ledger> {
  return Promise.resolve({ balance: sum(claims.map(({ verdict }) => (verdict === 'CONFIRMED' ? 1 : -1))) })
}

export function rewardOf(ledgers: Ledger[]): number {
  const balance = Math.max(0, sum(ledgers.map(ledger => ledger.balance)))
  return balance / (balance + 30)
}
