import { isCode, isMigration, roleOf } from '../repo/role.js'
import type { History } from '../repo/types.js'

/** The code that a commit added or edited, in which a name that it took away may live on. */
export interface ChangedFiles {
  /** The first few hundred, with their text after the commit. */
  files: { path: string; text: string }[]
  hasMore: boolean
}

const MAX_FILES_SEARCHED = 300
const SORTS = {
  code: (path: string) => !isMigration(path),
  source: (path: string) => roleOf(path) === 'source',
}

/** Read once for all the claims that the commit broke. */
export function changedFilesOf(history: History, commit: number, sort: keyof typeof SORTS): Promise<ChangedFiles> {
  return history.perCommit(commit, `changed ${sort}`, async ({ changes, after }) => {
    const paths = changes.filter(({ kind, path }) => kind !== 'deleted' && isCode(path) && SORTS[sort](path)).map(({ path }) => path)
    const files = await Promise.all(paths.slice(0, MAX_FILES_SEARCHED).map(async path => ({ path, text: (await after.read(path)) ?? '' })))
    return { files, hasMore: paths.length > files.length }
  })
}
