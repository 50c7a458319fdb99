import { git } from './run.js'

export interface CommitTitle {
  sha: string
  /** When it was committed, in milliseconds. Unlike the author's time, a rebase keeps it in order. */
  time: number
  /** The author's, as YYYY-MM-DD. */
  day: string
  author: string
  /** Uncut, so that a credential in it can still be recognised. */
  subject: string
}

export const FULL_SHA = /^[0-9a-f]{40,64}$/

/** By full sha. Commits that the clone lacks are left out. */
export async function readTitles(root: string, shas: string[]): Promise<Map<string, CommitTitle>> {
  const wanted = shas.filter(sha => FULL_SHA.test(sha))
  if (wanted.length === 0) return new Map()
  const args = ['log', '--no-walk', '--ignore-missing', '--no-patch', '--encoding=UTF-8', '-z', '--format=%H%n%ct%n%as%n%an%n%s', '--stdin']
  const entries = (await git(root, args, `${wanted.join('\n')}\n`)).split('\0').filter(Boolean)
  return new Map(
    entries.map(entry => {
      const [sha = '', seconds, day = '', author = '', subject = ''] = entry.split('\n')
      return [sha, { sha, time: Number(seconds) * 1000, day, author, subject }]
    }),
  )
}
