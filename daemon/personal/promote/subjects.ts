import type { Files } from '../../repo/types.js'
import { compareText } from '../../support/collections.js'
import { termOf } from '../../markdown/terms.js'

// A large repository has a file named after nearly every word.
const MAX_SUBJECTS = 1000
const NOT_THE_PRODUCT = /(?:^|\/)\./
const WORD = /\p{Lu}?\p{Ll}{2,}|\p{Lu}{3,}(?!\p{Ll})/gu

/** What a repository is about, going by the words that its files are most often named with. */
export function subjectsOf(files: Files): Set<string> {
  const counts = new Map<string, number>()
  for (const file of files.filesUnder('')) {
    // The titles of documents are prose, and hold any word.
    const named = NOT_THE_PRODUCT.test(file) ? '' : file.replace(/[^/]*\.mdx?$/, '')
    for (const [word] of named.matchAll(WORD)) counts.set(word, (counts.get(word) ?? 0) + 1)
  }
  const commonest = [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || compareText(a, b)).slice(0, MAX_SUBJECTS)
  return new Set(commonest.flatMap(([word]) => termOf(word.toLowerCase()) || []))
}
