import type { Loading, MemoryFile } from '../../model/source.js'
import { compareText, groupBy, sum, unique } from '../../support/collections.js'
import type { Removal } from './copies/removal.js'

export interface FileCost {
  path: string
  tokens: number
}

/** What some agents load at the start of every session. */
export interface StartCost {
  /** They all load the same files. */
  agents: string[]
  tokens: number
  /** The largest first. */
  files: FileCost[]
  /** The second copies among them, each with the tokens that its removal saves. */
  copies: FileCost[]
}

export interface Costs {
  /** The costliest first. */
  always: StartCost[]
  /** The largest of the files that no agent loads at the start. */
  onDemand: FileCost[]
}

const MOST_ON_DEMAND = 10

export function costsOf(files: MemoryFile[], removals: Removal[]): Costs {
  const largestFirst = files.toSorted((a, b) => b.tokens - a.tokens || compareText(a.path, b.path))
  const loadedBy = (agent: string, loading: Loading): MemoryFile[] => largestFirst.filter(file => file.loadedBy[agent] === loading)
  const agents = unique(files.flatMap(file => file.agents)).sort(compareText)
  const alike = groupBy(agents, agent => JSON.stringify(loadedBy(agent, 'always').map(file => file.path)))
  const always = [...alike.values()].map((group): StartCost => {
    const loaded = loadedBy(group[0] as string, 'always')
    const copies = removals.filter(({ file, tokensSaved }) => loaded.includes(file) && tokensSaved > 0)
    return {
      agents: group,
      tokens: sum(loaded.map(file => file.tokens)),
      files: loaded.map(costOf),
      copies: copies.map(({ file, tokensSaved }) => ({ path: file.path, tokens: tokensSaved })),
    }
  })
  const onDemand = largestFirst.filter(file => file.loaded === 'on-demand' && !file.foreign)
  return {
    always: always.filter(({ tokens }) => tokens > 0).sort((a, b) => b.tokens - a.tokens),
    onDemand: onDemand.slice(0, MOST_ON_DEMAND).map(costOf),
  }
}

function costOf({ path, tokens }: MemoryFile): FileCost {
  return { path, tokens }
}
