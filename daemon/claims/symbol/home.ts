import type { Snapshot } from '../../repo/types.js'
import { referenceOf } from '../path/reference.js'
import { resolve } from '../path/resolve.js'
import type { CheckInput } from '../types.js'
import type { SymbolDetail } from './find.js'

/** The file that the sentence says the name is in. */
export function homeOf({ detail, file }: CheckInput<SymbolDetail>, snapshot: Snapshot): string | undefined {
  const found = detail.home ? resolve(snapshot, referenceOf(detail.home, { form: 'code', near: detail.near }, file)) : undefined
  return found?.paths.length === 1 ? found.paths[0] : undefined
}
