import { MemdError } from '../../daemon/support/errors.js'
import { plural } from '../../daemon/support/text.js'
import type { Run } from '../command.js'
import { place } from '../render/findings.js'
import { withProgress } from '../render/progress.js'
import { print, printJson, style } from '../render/terminal.js'

export const run: Run = async ({ api, cwd }, ids, { all, shared, format }) => {
  if (ids.length === 0 && !all) throw new MemdError('name the findings to dismiss, or give --all; memd queue lists them')
  const result = await withProgress('Verifying', api.call('dismiss', { cwd, ids, all: Boolean(all), shared: Boolean(shared) }))
  const { dismissed } = result
  if (format === 'json') printJson(result)
  else if (dismissed.length === 0) print('Nothing to dismiss.')
  else {
    print(
      ...dismissed.map(one => `${place(one)}  ${style.dim(one.id)}`),
      `Dismissed ${plural(dismissed.length, 'finding')}, until the line or the evidence changes.`,
    )
    if (shared) print('Recorded in .memd.json; commit it for the team and CI.')
  }
  return 0
}
