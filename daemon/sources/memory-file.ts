import { parseDocument } from '../markdown/document.js'
import type { Loading, MemoryFile } from '../model/source.js'
import { estimateTokens } from '../support/text.js'

const BY_EAGERNESS: Loading[] = ['always', 'on-demand', 'never']

/** A memory file that discovery did not find: a saved memory, or text that is only proposed. Throws if it cannot be parsed. */
export function looseMemoryFile(displayPath: string, text: string, overrides: Partial<MemoryFile> = {}): MemoryFile {
  return {
    path: displayPath,
    aliases: [],
    kind: 'personal',
    scope: '',
    agents: ['claude'],
    loadedBy: { claude: overrides.loaded ?? 'on-demand' },
    loaded: 'on-demand',
    importedBy: [],
    tokens: estimateTokens(text),
    document: parseDocument(text),
    ...overrides,
  }
}

function mostEager(...loadings: (Loading | undefined)[]): Loading {
  return BY_EAGERNESS.find(loading => loadings.includes(loading)) ?? 'never'
}

/** An agent that reaches a file in several ways loads it in the most eager of them. */
export function noteLoading(file: MemoryFile, agent: string, loading: Loading): void {
  file.loadedBy[agent] = mostEager(file.loadedBy[agent], loading)
  file.loaded = mostEager(...Object.values(file.loadedBy))
  file.agents = Object.keys(file.loadedBy).filter(id => file.loadedBy[id] !== 'never')
}
