import { extractLibraries, type LibraryDetail, type VersionDetail } from '../claims/extract/library.js'
import { extractManagers, type ManagerDetail } from '../claims/extract/manager.js'
import { checkLibrary } from './dep/library.js'
import { checkManager } from './dep/manager.js'
import { checkVersion } from './dep/version.js'
import type { ClaimKind } from './types.js'

export const depKind: ClaimKind<ManagerDetail | LibraryDetail | VersionDetail> = {
  type: 'DEP',
  extract: reading => [...extractManagers(reading), ...extractLibraries(reading)],
  async check(question, snapshot) {
    const { detail, modality } = question
    if (modality !== 'requires-present') return undefined
    if (detail.form === 'manager') return checkManager({ ...question, detail }, snapshot)
    return detail.form === 'version' ? checkVersion({ ...question, detail }, snapshot) : checkLibrary({ ...question, detail }, snapshot)
  },
}
