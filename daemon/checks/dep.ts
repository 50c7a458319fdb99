import { type DepDetail, extractDependencies } from '../claims/extract/dep.js'
import { checkLibrary } from './dep/library.js'
import { checkManager } from './dep/manager.js'
import { checkVersion } from './dep/version.js'
import type { ClaimKind } from './types.js'

export const depKind: ClaimKind<DepDetail> = {
  type: 'DEP',
  extract: extractDependencies,
  async check(question, snapshot) {
    const { detail, modality } = question
    if (modality !== 'requires-present') return undefined
    if (detail.form === 'manager') return checkManager({ ...question, detail }, snapshot)
    return detail.form === 'version' ? checkVersion({ ...question, detail }, snapshot) : checkLibrary({ ...question, detail }, snapshot)
  },
}
