import type { ListedFile } from '../../daemon/api/inventory.js'
import type { Run } from '../command.js'
import { renderProblems, renderUnreached } from '../render/findings.js'
import { withProgress } from '../render/progress.js'
import { table } from '../render/table.js'
import { print, printJson } from '../render/terminal.js'

export const run: Run = async ({ api, cwd }, _args, { format }) => {
  const inventory = await withProgress('Looking for memory files', api.call('inventory', { cwd }))
  if (format === 'json') {
    printJson(inventory)
    return 0
  }
  const files = [...inventory.files, ...inventory.userFiles]
  if (inventory.files.length === 0) print(`No memory files found${files.length > 0 ? ' here; these are your own.\n' : '.'}`)
  if (files.length > 0) {
    print(...table(['File', { title: 'Tokens', align: 'right' }, 'Loaded', 'By'], files.flatMap(rowsOf)), '')
    const totals = inventory.agents.map(({ agent, always, onDemand }) => [agent, always, onDemand])
    print(
      ...table(['Agent', { title: 'Always', align: 'right' }, { title: 'On demand', align: 'right' }], totals),
      '',
      'Tokens are estimates: a quarter of the bytes.',
    )
  }
  print(...renderUnreached(inventory.unreached), ...renderProblems(inventory.problems))
  return 0
}

/** One row for each way in which the file is loaded. */
function rowsOf({ path, tokens, loadedBy, aliases, importedBy }: ListedFile): (string | number)[][] {
  const notes = [...aliases.map(alias => `linked as ${alias}`), ...importedBy.map(importer => `imported by ${importer}`)]
  const name = notes.length > 0 ? `${path} (${notes.join(', ')})` : path
  return ['always', 'on-demand', 'never']
    .map(loading => [
      loading,
      Object.keys(loadedBy)
        .filter(agent => loadedBy[agent] === loading)
        .join(', '),
    ])
    .filter(([, agents]) => agents)
    .map((row, index) => (index === 0 ? [name, tokens, ...row] : ['', '', ...row]))
}
