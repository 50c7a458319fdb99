import { parseDocument } from '../../markdown/document.js'
import type { MemoryFile } from '../../model/source.js'
import type { History } from '../../repo/types.js'
import { cached } from '../../support/collections.js'
import { isDocument } from './dimension.js'

export interface CoChange {
  commit: number
  /** The other files of that commit, documents aside. */
  paths: string[]
}

const LATEST_CHANGES = 20

/** For each section title, the latest commits that edited that section together with code. */
export async function coChangesOf(file: MemoryFile, history: History): Promise<Map<string, CoChange[]>> {
  const found = new Map<string, CoChange[]>()
  const edits = history.changesTo(file.path).filter(({ kind, commit }) => kind === 'modified' && history.commitAt(commit).sha)
  for (const { commit } of edits.slice(-LATEST_CHANGES)) {
    const paths = history
      .changesIn(commit)
      .map(change => change.path)
      .filter(path => !isDocument(path))
    if (paths.length === 0) continue
    const [before, after] = (await Promise.all([commit - 1, commit].map(at => history.at(at).read(file.path)))).map(sectionTexts)
    for (const [title, text] of after ?? [])
      if (before?.has(title) && before.get(title) !== text) cached(found, title, () => []).push({ commit, paths })
  }
  return found
}

function sectionTexts(text = ''): Map<string, string> {
  try {
    return new Map(parseDocument(text).sections.map(({ title, start, end }) => [title, text.slice(start, end).replace(/\s+/g, '')]))
  } catch {
    // A version that memd would refuse to read says nothing about today's.
    return new Map()
  }
}
