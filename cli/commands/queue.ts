import type { Run } from '../command.js'
import { ago } from '../render/ago.js'
import { queuedText, reviewItemsOf } from '../render/decisions.js'
import { renderFix, SUSPECT_MEANING } from '../render/findings.js'
import { interactive, print, printJson } from '../render/terminal.js'
import { wrap } from '../render/wrap.js'

export const run: Run = async ({ api, cwd }, _args, { format }) => {
  const listing = await api.call('queue', { cwd })
  const { fixes, checkedAt, live } = listing
  if (format === 'json') printJson(listing)
  else {
    const items = reviewItemsOf(listing)
    const suspects = items.filter(item => item.suspect)
    for (const item of items) {
      if (item === suspects[0]) print(`Suspects (${SUSPECT_MEANING}):`, '')
      print(...renderFix(item, '', interactive ? '`memd queue | less` shows them' : undefined), '')
    }
    const queued = queuedText({ total: fixes.length, decisions: items.length, suspects: suspects.length })
    print(...wrap(fixes.length > 0 ? `${queued}. Run \`memd approve\` to review.` : 'Nothing is queued.'))
    if (!checkedAt) print('This repository has not been checked yet; run `memd verify`.')
    else if (!live) print(...wrap(`Last checked ${ago(checkedAt)}, and no daemon is keeping this current; \`memd verify\` checks again.`))
  }
  return 0
}
