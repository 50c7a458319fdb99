import type { QueueListing } from '../../daemon/api/queue.js'
import { sum } from '../../daemon/support/collections.js'
import { plural } from '../../daemon/support/text.js'
import type { Context, Run } from '../command.js'
import { ago } from '../render/ago.js'
import { queuedText, reviewItemsOf } from '../render/decisions.js'
import { renderFix, SUSPECT_MEANING } from '../render/findings.js'
import { NOTHING_WATCHED, repoHeading } from '../render/repos.js'
import { say } from '../render/setup.js'
import { interactive, print, printJson } from '../render/terminal.js'
import { wrap } from '../render/wrap.js'

export const run: Run = async (context, _args, { all, format }) => {
  if (all) await showAll(context, format === 'json')
  else {
    const listing = await context.api.call('queue', { cwd: context.cwd })
    if (format === 'json') printJson(listing)
    else printQueue(listing, ' Run `memd approve` to review.')
  }
  return 0
}

async function showAll({ api, paths }: Context, isJson: boolean): Promise<void> {
  const { repos } = await api.call('allQueues', {})
  if (isJson) return printJson({ repos })
  if (repos.length === 0) return print(NOTHING_WATCHED)
  for (const repo of repos) {
    print(repoHeading(repo.root, paths))
    if (repo.problem) say('bad', repo.problem)
    else printQueue(repo)
    print('')
  }
  const counts = repos.map(repo => repo.fixes.length).filter(count => count > 0)
  const total = `${plural(sum(counts), 'fix', 'fixes')} queued in ${counts.length} of ${plural(repos.length, 'repository', 'repositories')}.`
  print(...wrap(counts.length > 0 ? `${total} Run \`memd approve --all-repos\` to review.` : total))
}

function printQueue(listing: QueueListing, advice = ''): void {
  const { fixes, checkedAt, live } = listing
  const items = reviewItemsOf(listing)
  const suspects = items.filter(item => item.suspect)
  for (const item of items) {
    if (item === suspects[0]) print(`Suspects (${SUSPECT_MEANING}):`, '')
    print(...renderFix(item, '', interactive ? '`memd queue | less` shows them' : undefined), '')
  }
  const queued = queuedText({ total: fixes.length, decisions: items.length, suspects: suspects.length })
  print(...wrap(fixes.length > 0 ? `${queued}.${advice}` : 'Nothing is queued.'))
  if (!checkedAt) print('This repository has not been checked yet; run `memd verify`.')
  else if (!live) print(...wrap(`Last checked ${ago(checkedAt)}, and no daemon is keeping this current; \`memd verify\` checks again.`))
}
