import { extractLibraries, type LibraryDetail, type VersionDetail } from './find-library.js'
import { extractManagers, type ManagerDetail } from './find-manager.js'
import { checkLibrary } from './library.js'
import { checkManager } from './manager.js'
import { checkVersion } from './version.js'
import type { ClaimKind } from '../types.js'

export const depKind: ClaimKind<ManagerDetail | LibraryDetail | VersionDetail> = {
  type: 'DEP',
  extract: parsed => [...extractManagers(parsed), ...extractLibraries(parsed)],
  async check(input, snapshot) {
    const { detail } = input
    if (detail.form === 'manager') return checkManager({ ...input, detail }, snapshot)
    return detail.form === 'version' ? checkVersion({ ...input, detail }, snapshot) : checkLibrary({ ...input, detail }, snapshot)
  },
}
