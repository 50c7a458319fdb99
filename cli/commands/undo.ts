import type { Run } from '../command.js'
import { place } from '../render/findings.js'
import { withProgress } from '../render/progress.js'
import { print, printJson, style } from '../render/terminal.js'

export const run: Run = async ({ api, cwd }, [id], { format }) => {
  const result = await withProgress('Restoring', api.call('undo', { cwd, id }))
  const { undone } = result
  if (format === 'json') printJson(result)
  else if (undone.length === 0) print('Nothing to undo.')
  else print(...undone.map(one => `Restored ${place(one)}  ${style.dim(one.id)}`), `UNDONE: ${undone.length}`)
  return 0
}
