import type { HealthHistory, Mark, RepositoryPage } from '../../daemon/api/page/types.js'
import type { Loading } from '../../daemon/model/source.js'
import { plural } from '../../daemon/support/text.js'

/** The signs differ in shape, so that no mark depends on its colour. */
export const MARK_WORDS: Record<Mark, { sign: string; meaning: string }> = {
  false: { sign: '✗', meaning: 'The repository or its history disproves it.' },
  suspect: { sign: '!', meaning: 'Probably wrong, but not proven.' },
  unread: { sign: '○', meaning: 'Not checked, or only in part. It may be false.' },
  read: { sign: '◆', meaning: 'Your agent found it true, and the code it quoted is unchanged.' },
  confirmed: { sign: '✓', meaning: 'All that it names holds, and the rest is only a label.' },
}

export const LOADING_WORDS: Record<Loading, string> = { always: 'always loaded', 'on-demand': 'on demand', never: 'never loaded' }

export function figure(count: number): string {
  return count.toLocaleString('en-US')
}

export function headlineOf({ files, open, skipped }: RepositoryPage): string {
  const gap = skipped > 0 ? `; ${plural(skipped, 'file')} could not be read` : ''
  if (files.length === 0 && open.false === 0) return skipped > 0 ? `Nothing was checked${gap}` : 'No memory files found'
  const suspects = open.suspect > 0 ? `, ${open.false > 0 ? 'and' : 'but'} ${plural(open.suspect, 'suspect')}` : ''
  return `${open.false > 0 ? plural(open.false, 'false claim') : 'Nothing proven false'} in ${plural(files.length, 'memory file')}${suspects}${gap}`
}

export function replayedCount({ points }: HealthHistory): number {
  return points.filter(point => point.commit).length
}

/** What the chart leaves out, and how to get it. */
export function historyCaveats(history: HealthHistory): string[] {
  const { depth, sampled, failure } = history
  if (depth === 'none') return ['There is no git history here, so there is no trend, and memd may miss what broke.']
  if (depth === 'partial')
    return ['This clone is partial and lacks the files of past commits, so there is no trend. Clone without `--filter` to get one.']
  const caveats: string[] = []
  if (depth === 'shallow')
    caveats.push('This clone is shallow, so the chart lacks older commits and memd may miss what broke. Run `git fetch --unshallow`.')
  const missing = `${sampled - replayedCount(history)} of ${plural(sampled, 'sampled commit')}`
  if (replayedCount(history) < sampled)
    caveats.push(
      failure
        ? `${missing} could not be replayed: ${failure}`
        : `The time ran out with ${missing} left. The next \`memd report\` goes on from there, and \`--replay 120\` gives it longer.`,
    )
  return caveats
}
