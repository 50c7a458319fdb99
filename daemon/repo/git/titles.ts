import { git } from './run.js'

export interface CommitTitle {
  sha: string
  /** When it was committed, in milliseconds. Unlike the author's time, a rebase keeps it in order. */
  time: number
  /** Uncut, so that a credential in it can still be recognised. */
  subject: string
}

/** By full sha. Commits that the clone lacks are left out. */
export async function readTitles(root: string, shas: string[]): Promise<Map<string, CommitTitle>> {
  if (shas.length === 0) return new Map()
  const args = ['log', '--no-walk', '--ignore-missing', '--no-patch', '-z', '--format=%H %ct %s', '--stdin']
  const entries = (await git(root, args, `${shas.join('\n')}\n`)).split('\0').filter(Boolean)
  return new Map(
    entries.map(entry => {
      const [sha = '', seconds, ...words] = entry.split(' ')
      return [sha, { sha, time: Number(seconds) * 1000, subject: words.join(' ') }]
    }),
  )
}
