import { generatedBlocksOf } from '../../../markdown/generated.js'
import { mergeConflictsOf } from '../../../markdown/merge-conflict.js'
import type { Block } from '../../../model/document.js'
import type { MemoryFile } from '../../../model/source.js'
import { cached, compareText, sum } from '../../../support/collections.js'
import { UNREADABLE } from '../../../support/encoding.js'
import { extensionOf } from '../../../support/repo-path.js'
import type { Site } from '../site.js'
import { type SameTarget, sharedBlocks, shareOf, type Wording, wordingsOf } from './compare.js'
import { hasOwnFrontmatter, loadsWith } from './loading.js'

/** A rule file that mostly repeats a file which is loaded with it. */
export interface Copy {
  file: MemoryFile
  original: MemoryFile
  /** The blocks that the original has too. */
  shared: Set<Block>
  /** Their part of the copy's text, from 0 to 1. */
  share: number
}

const LEAST_SHARE = 0.8
/** Shorter rules are alike by chance, and cost little. */
const LEAST_LENGTH = 200
const PROSE = new Set(['md', 'mdc', 'txt'])

/** No file is both a copy and an original. */
export function findCopies(site: Site): Copy[] {
  const files = site.verification.files.filter(isComparable)
  const known = new Map<MemoryFile, Wording[]>()
  const wordings = (file: MemoryFile): Wording[] => cached(known, file, () => wordingsOf(file, site.snapshot))
  const texts = new Map<MemoryFile, Set<string>>()
  const resembles = (file: MemoryFile, original: MemoryFile): boolean => {
    const said = cached(texts, original, () => new Set(wordings(original).flatMap(({ text, named }) => [text, named])))
    return shareOf(wordings(file), ({ text }) => said.has(text)) >= LEAST_SHARE
  }
  const pairs = files
    .filter(file => canGo(file) && sum(file.document.blocks.map(({ text }) => text.length)) >= LEAST_LENGTH)
    .flatMap(file => files.filter(other => other !== file && resembles(file, other)).map(original => ({ file, original })))
    .filter(({ file, original }) => loadsWith(file, original, site))

  // Rules that were copied together link to each other's copies.
  const isSameTarget: SameTarget = (from, to) => pairs.some(({ file, original }) => file.path === from && original.path === to)
  const candidates = pairs.flatMap(({ file, original }): Copy[] => {
    const shared = sharedBlocks(wordings(file), wordings(original), isSameTarget)
    const share = shareOf(wordings(file), ({ block }) => shared.has(block))
    return share >= LEAST_SHARE ? [{ file, original, shared, share }] : []
  })

  const mentions = (file: MemoryFile): number => site.verification.claims.filter(claim => claim.targets?.includes(file.path)).length
  const counts = new Map<MemoryFile, number>()
  const mentionsOf = (file: MemoryFile): number => cached(counts, file, () => mentions(file))
  // The file that stays is the one that says the most, then the one that others name, then the one with the plainer path.
  const bestFirst = (a: Copy, b: Copy): number =>
    b.share - a.share ||
    Number(hasOwnFrontmatter(a.file, a.original)) - Number(hasOwnFrontmatter(b.file, b.original)) ||
    Number(canGo(a.original)) - Number(canGo(b.original)) ||
    b.original.document.blocks.length - a.original.document.blocks.length ||
    mentionsOf(b.original) - mentionsOf(a.original) ||
    a.original.path.length - b.original.path.length ||
    compareText(a.original.path, b.original.path)
  const copies: Copy[] = []
  for (const copy of candidates.sort(bestFirst)) {
    const isTaken = copies.some(({ file, original }) => file === copy.file || file === copy.original || original === copy.file)
    if (!isTaken) copies.push(copy)
  }
  return copies
}

function isComparable({ kind, loaded, foreign, document }: MemoryFile): boolean {
  if (kind === 'skill' || loaded === 'never' || foreign || document.frontmatter?.error) return false
  // Two characters that could not be read need not be the same one.
  return !document.text.includes(UNREADABLE) && mergeConflictsOf(document).length === 0
}

/** A link or an import has other readers, and a generator would write its file again. */
function canGo({ kind, path, aliases, importedBy, document }: MemoryFile): boolean {
  return kind === 'rule' && PROSE.has(extensionOf(path)) && aliases.length + importedBy.length + generatedBlocksOf(document).length === 0
}
