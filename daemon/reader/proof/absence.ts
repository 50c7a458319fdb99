import { filesWithText } from '../../repo/git/search.js'
import { isCode } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { isWithin } from '../../support/repo-path.js'
import { hasPhrase } from '../../support/text.js'
import type { Absence } from './types.js'

/** A path may be a glob. */
export function exists(files: Files, path: string): boolean {
  return files.kind(path) !== undefined || (path.includes('*') && files.glob(path).length > 0)
}

/** Documents go on naming what is gone, so one counts only where the absence is about that very file. */
export async function hasAbsentText({ path, text }: Absence, files: Files, file: string): Promise<boolean> {
  return (file === path || (isWithin(path, file) && isCode(file))) && hasPhrase((await files.read(file)) ?? '', text)
}

/** The files of the work tree that may have the text. */
export async function filesToSearch({ path, text }: Absence, snapshot: Snapshot): Promise<string[]> {
  if (snapshot.kind(path) === 'file') return [path]
  return snapshot.tracked(path) ? filesWithText(snapshot.root, text, path) : snapshot.filesUnder(path)
}
