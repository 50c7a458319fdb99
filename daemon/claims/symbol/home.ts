import type { Snapshot } from '../../repo/types.js'
import { resolveWritten } from '../path/resolve.js'
import type { CheckInput } from '../types.js'
import type { SymbolDetail } from './find.js'

/** The file that the sentence says the name is in. */
export function homeOf({ detail, file }: CheckInput<SymbolDetail>, snapshot: Snapshot): string | undefined {
  return detail.home ? resolveWritten(snapshot, detail.home, file, detail.near) : undefined
}
