import ignore from 'ignore'
import type { Files } from '../types.js'
import { firstPresent, readLines } from './data.js'

export const CODEOWNERS_FILES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS']

export interface Ownership {
  file: string
  pattern: string
  owners: string[]
}

/** The last rule that covers the file, as on GitHub. */
export async function ownershipOf(files: Files, path: string): Promise<Ownership | undefined> {
  const file = firstPresent(files, '', CODEOWNERS_FILES)
  if (!file) return undefined
  const rules = await files.memo('codeowners', async own => {
    const lines = ((await readLines(own, file)) ?? []).map(line =>
      line
        .replace(/(^|\s)#.*/, '')
        .trim()
        .split(/(?<!\\)\s+/),
    )
    // A pattern with very many wildcards could take for ever to match.
    const usable = lines.filter(([pattern]) => pattern && !/^\^?\[/.test(pattern) && pattern.split(/\*+/).length < 7)
    return usable.map(([pattern = '', ...owners]) => ({
      pattern,
      owners,
      matcher: ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern),
    }))
  })
  const rule = rules.findLast(({ matcher }) => matcher.ignores(path))
  return rule && { file, pattern: rule.pattern, owners: rule.owners }
}
