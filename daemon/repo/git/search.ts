import { askGit } from './run.js'

const names = (output = ''): string[] => output.split('\0').filter(Boolean)

/** The tracked text files of the work tree, at or below `path`, that hold this text. */
export async function filesWithText(root: string, text: string, path: string): Promise<string[]> {
  const options = ['--files-with-matches', '--fixed-strings', '-I', '-z', '--no-color', '--no-textconv', '--no-recurse-submodules']
  return names(await askGit(root, ['grep', ...options, '-e', text, '--', path || '.']))
}

/** The files at or below `paths` that are in the index. */
export async function trackedAmong(root: string, paths: string[]): Promise<string[]> {
  return names(await askGit(root, ['ls-files', '-z', '--cached', '--', ...paths]))
}

/** The files at or below `paths` that `git add` would leave out. */
export async function ignoredAmong(root: string, paths: string[]): Promise<string[]> {
  return names(await askGit(root, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ...paths]))
}

/** The files that differ between two commits; undefined if one of them is no longer there. */
export function filesChangedBetween(root: string, from: string, to: string): Promise<string[] | undefined> {
  if (from === to) return Promise.resolve([])
  return askGit(root, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', from, to, '--']).then(names, () => undefined)
}
