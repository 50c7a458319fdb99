import { plural } from '../../daemon/support/text.js'
import type { Run } from '../command.js'
import { ago } from '../render/ago.js'
import { renderFix } from '../render/findings.js'
import { interactive, print, printJson } from '../render/terminal.js'
import { wrap } from '../render/wrap.js'

export const run: Run = async ({ api, cwd }, _args, { format }) => {
  const listing = await api.call('queue', { cwd })
  const { fixes, checkedAt, live } = listing
  if (format === 'json') printJson(listing)
  else {
    for (const fix of fixes) print(...renderFix(fix, '', interactive ? '`memd queue | less` shows them' : undefined), '')
    print(fixes.length > 0 ? `${plural(fixes.length, 'fix', 'fixes')} queued. Run \`memd approve\` to review.` : 'Nothing is queued.')
    if (!checkedAt) print('This repository has not been checked yet; run `memd verify`.')
    else if (!live) print(...wrap(`Last checked ${ago(checkedAt)}, and no daemon is keeping this current; \`memd verify\` checks again.`))
  }
  return 0
}
