import type { MemoryFile } from '../../model/source.js'
import type { History } from '../../repo/types.js'
import { unique } from '../../support/collections.js'

const MOST_STEPS = 32
/** Where today's files may have begun under another name. */
const FORERUNNERS = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md', '.cursorrules', '.windsurfrules', '.github/copilot-instructions.md']

export interface Samples {
  /** In the order in which to replay them. A position counts from the first memory file. */
  samples: { commit: string; position: number }[]
  /** How many commits there are since the first memory file. */
  commits: number
}

export function sampledCommits(history: History, files: MemoryFile[]): Samples {
  const head = history.commitAt(history.now).sha ? history.now : history.now - 1
  const paths = unique([...files.flatMap(file => [file.path, ...file.aliases]), ...FORERUNNERS])
  const first = paths.reduce((earliest, path) => Math.min(earliest, firstCommitWith(history, path)), Infinity)
  if (first > head) return { samples: [], commits: 0 }
  const samples = sampleIndexes(first, head).map(index => ({ commit: history.commitAt(index).sha as string, position: index - first }))
  return { samples, commits: head - first + 1 }
}

function firstCommitWith(history: History, path: string): number {
  return history.contentId(path, 0) === undefined ? (history.changesTo(path)[0]?.commit ?? Infinity) : 0
}

/**
 * Both ends, and the multiples of a power of two between them, so that new commits leave the earlier samples in use.
 * The coarsest come first: a replay that runs out of time has then still covered the whole range.
 */
export function sampleIndexes(first: number, last: number): number[] {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2((last - first) / MOST_STEPS)))
  const between: number[] = []
  for (let index = (Math.floor(first / step) + 1) * step; index < last; index += step) between.push(index)
  const lowestBit = (index: number): number => index & -index
  return unique([first, ...between.sort((a, b) => lowestBit(b) - lowestBit(a) || b - a), last])
}
