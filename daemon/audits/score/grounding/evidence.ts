import { identifierTermOf, searchTermsOf, TOKEN } from '../../../markdown/search-terms.js'
import type { Files } from '../../../repo/types.js'
import { isForAgents } from '../../../engine/words.js'
import { includes, TERMS_PER_PASSAGE, type WordIndex, within } from '../../../repo/word-index.js'
import { cached, unique } from '../../../support/collections.js'
import { nameOf } from '../../../support/repo-path.js'

/** Text that can bear a statement out. */
export interface Evidence {
  /** In passages. */
  size: number
  /** How many of them have the term. */
  count(term: string): number
}

export interface Library {
  files: Files
  index: WordIndex
  memoryPaths: ReadonlySet<string>
}

/** A name that stands in more passages than this points at no text in particular. */
const MOST_MENTIONS = 400
const MOST_READ = 10

export function textEvidence(text: string): Evidence {
  const counts = new Map<string, number>()
  for (const term of searchTermsOf(text)) counts.set(term, (counts.get(term) ?? 0) + 1)
  const size = Math.max(1, counts.size / TERMS_PER_PASSAGE)
  return { size, count: term => Math.min(size, counts.get(term) ?? 0) }
}

/** What a file or folder holds, and what the repository says where it mentions that name. */
export async function pathEvidence(path: string, library: Library): Promise<Evidence[]> {
  const { files, index, memoryPaths } = library
  const range = index.rangeOf(path)
  const held: Evidence = { size: range.to - range.from, count: term => within(index.passagesWith(term), range).length }
  const mentioned = nameEvidence(path.split('/').slice(-2).join(' '), index)
  if (files.kind(path) === 'dir')
    return [
      held,
      textEvidence(
        files
          .list(path)
          .filter(name => !isForAgents(name))
          .map(withoutExtension)
          .join(' '),
      ),
      ...mentioned,
    ]
  if (memoryPaths.has(path) || isForAgents(path)) return mentioned
  // The index of a large repository has only a sample of its files.
  const own = held.size > 0 ? held : await files.memo(`words of ${path}`, async same => textEvidence((await same.read(path)) ?? ''))
  return [own, ...mentioned]
}

/** The passages that have all the words and identifiers of a name. None if the repository lacks it. */
export function nameEvidence(name: string, index: WordIndex): Evidence[] {
  const passages = passagesNaming(name, index)
  if (passages.length === 0 || passages.length > MOST_MENTIONS) return []
  const counts = new Map<string, number>()
  const count = (term: string): number => {
    const holders = index.passagesWith(term)
    // The comment on a declaration may end the passage before it.
    return passages.filter(passage => includes(holders, passage, 1)).length
  }
  return [{ size: 2 * passages.length, count: term => cached(counts, term, () => count(term)) }]
}

/** To the letter. */
export function isMentioned(name: string, { files, index }: Library): Promise<boolean> {
  return files.memo(`mention of ${name}`, async same => {
    const holders = unique(Array.from(passagesNaming(name, index), passage => index.fileOf(passage) ?? []).flat())
    for (const file of holders.slice(0, MOST_READ)) if ((await same.read(file))?.includes(name)) return true
    return false
  })
}

function passagesNaming(name: string, index: WordIndex): Uint32Array {
  const terms = unique((name.match(TOKEN) ?? []).flatMap(token => identifierTermOf(token) ?? searchTermsOf(token)))
  const [rarest = new Uint32Array(), ...others] = terms.map(term => index.passagesWith(term)).sort((a, b) => a.length - b.length)
  return others.length === 0 ? rarest : rarest.filter(passage => others.every(holders => includes(holders, passage)))
}

function withoutExtension(path: string): string {
  return nameOf(path).replace(/(?<=.)\.\w+$/, '')
}
