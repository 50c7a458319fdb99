import type { MemoryFile } from '../../model/source.js'
import type { History } from '../../repo/types.js'

/** The file's text at that time, under whatever name it had; '' if it was written later. */
export async function textAsOf({ path }: Pick<MemoryFile, 'path'>, time: number, history: History, before = Infinity): Promise<string> {
  const changes = history.changesTo(path).filter(({ commit, kind }) => commit < before && kind !== 'deleted')
  const last = changes.findLast(({ commit }) => history.commitAt(commit).time <= time)
  const added = changes.find(({ kind }) => kind === 'added')?.commit
  if (last) return (await history.at(last.commit).read(path)) ?? ''
  if (!added) return history.commitAt(0).time <= time ? ((await history.at(0).read(path)) ?? '') : ''
  const sources = history.changesIn(added).filter(other => other.kind !== 'added' && /(?:CLAUDE|AGENTS|GEMINI)\.md$/.test(other.path))
  return (await Promise.all(sources.map(source => textAsOf(source, time, history, added)))).join('\n')
}
