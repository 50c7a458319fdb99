import type { Costs, FileCost, StartCost } from '../../daemon/audits/placement/costs.js'
import { sum } from '../../daemon/support/collections.js'
import { foldersUpFrom, isWithin, parentOf } from '../../daemon/support/repo-path.js'
import { plural } from '../../daemon/support/text.js'
import { style, visible } from './terminal.js'
import { wrap } from './wrap.js'

const MOST_GROUPS = 3
const MOST_FILES = 5

/** `audited` are the paths that the report covers, whose copies have a finding there already. */
export function renderCosts({ always, onDemand }: Costs, audited: string[]): string[] {
  if (always.length + onDemand.length === 0) return []
  const shown = always.filter(({ copies }, at) => at < MOST_GROUPS || copies.length > 0)
  return [
    '',
    style.bold('What costs the most'),
    ...shown.flatMap(cost => renderStart(cost, audited)),
    ...(onDemand.length > 0 ? ['  Loaded on demand', ...renderFiles(onDemand)] : []),
  ]
}

function renderStart({ agents, tokens, files, copies }: StartCost, audited: string[]): string[] {
  const waste = copies.length > 0 ? `, of which ~${sum(copies.map(copy => copy.tokens))} are second copies` : ''
  const loads = `${agents.join(', ')} always ${agents.length > 1 ? 'load' : 'loads'} ~${tokens} tokens in ${plural(files.length, 'file')}`
  const paths = copies.map(copy => copy.path)
  const folder = foldersUpFrom(parentOf(paths[0] ?? '')).find(each => paths.every(path => isWithin(each, path))) || '.'
  return [
    ...wrap(loads + waste, '  ', '    '),
    ...renderFiles(files, paths),
    ...(paths.every(path => audited.includes(path))
      ? []
      : wrap(`At the root, \`memd audit ${visible(folder)}\` offers to remove the copies.`, '    ')),
  ]
}

function renderFiles(files: FileCost[], copies: string[] = []): string[] {
  return files
    .slice(0, MOST_FILES)
    .map(({ path, tokens }) => `  ${String(tokens).padStart(7)}  ${visible(path)}${copies.includes(path) ? style.yellow(' (copy)') : ''}`)
}
