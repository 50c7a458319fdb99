import { setImmediate } from 'node:timers/promises'
import { REPO_CONFIG } from '../../config/defaults.js'
import { searchTermsOf, termsOfToken, TOKEN } from '../markdown/search-terms.js'
import { cached, compareText } from '../support/collections.js'
import { asUtf8 } from '../support/encoding.js'
import type { CodeSource } from '../repo/code/identifiers.js'
import { kindOf } from '../repo/git/blob-id.js'
import { type Role, roleOf } from '../repo/role.js'
import type { Tree } from '../repo/tree.js'
import { TERMS_PER_PASSAGE, WordIndex } from '../repo/word-index.js'

const MOST_FILES = 4000
const MOST_BYTES_OF_FILE = 48 << 10
/** The daemon has saved files to answer meanwhile. */
const FILES_PER_TURN = 50
/** Where there are too many files, those with a lower number go first. The other roles are never read. */
const PRIORITY: Partial<Record<Role, number>> = { source: 0, document: 0, test: 1, example: 1 }
/** Memory files cannot vouch for each other, and that holds too for one that the config leaves out. */
const FOR_AGENTS =
  /(?:^|\/)(?:(?:claude|agents?|gemini|skill|[\w-]*instructions)(?:\.\w+)?\.md|\.\w*(?:rules|hints))$|\.mdc$|(?:^|\/)\.(?!github\/)[\w-]+\/.*\.md$/i

export function isForAgents(path: string): boolean {
  return FOR_AGENTS.test(path) || path === REPO_CONFIG
}

function chosenIn(tree: Tree): string[] {
  const readable = [...tree.blobIds.entries()].flatMap(([path, blobId]) => {
    const priority = PRIORITY[roleOf(path)]
    return priority === undefined || kindOf(blobId) !== 'file' || isForAgents(path) ? [] : { path, priority }
  })
  // By a hash of the path, so that every folder gets its share and one more file changes the choice of one other at most.
  const ranked = readable.map(({ path, priority }) => ({ path, rank: readable.length > MOST_FILES ? priority + hashOf(path) : 0 }))
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_FILES)
    .map(({ path }) => path)
    .sort(compareText)
}

/** From 0 to 1. */
function hashOf(path: string): number {
  let hash = 0
  for (let at = 0; at < path.length; at++) hash = Math.imul(hash ^ path.charCodeAt(at), 0x5bd1e995) ^ (hash >>> 15)
  return (hash >>> 0) / 2 ** 32
}

export async function buildWordIndex(source: CodeSource): Promise<WordIndex> {
  const paths = chosenIn(source.tree)
  const termIds = new Map<string, number>()
  const idOf = (term: string): number => cached(termIds, term, () => termIds.size)
  const idsByToken = new Map<string, number[]>()
  const passages: Uint32Array[] = []
  const starts = [0]

  function add(path: string, text: string): void {
    let ids = new Set(searchTermsOf(path.slice(path.lastIndexOf('/') + 1).replace(/\.\w+$/, '')).map(idOf))
    for (const token of text.match(TOKEN) ?? []) {
      let own = idsByToken.get(token)
      // A token is a slice that would keep its whole file in memory, hence the copy.
      if (!own) idsByToken.set(Buffer.from(token).toString(), (own = termsOfToken(token).map(idOf)))
      if (ids.size >= TERMS_PER_PASSAGE) {
        passages.push(Uint32Array.from(ids))
        ids = new Set()
      }
      for (const id of own) ids.add(id)
    }
    starts.push(passages.push(Uint32Array.from(ids)))
  }

  for (let at = 0; at < paths.length; at += FILES_PER_TURN) {
    const some = paths.slice(at, at + FILES_PER_TURN)
    const texts = new Map<string, string>()
    await source.eachFile(some, (path, content) => {
      const bytes = asUtf8(content)
      if (!bytes.subarray(0, 1024).includes(0)) texts.set(path, bytes.toString('utf8', 0, MOST_BYTES_OF_FILE))
    })
    for (const path of some) add(path, texts.get(path) ?? '')
    await setImmediate()
  }
  return new WordIndex({ paths, starts, termIds, ...inverted(passages, termIds.size) })
}

function inverted(passages: Uint32Array[], termCount: number): { offsets: Uint32Array; postings: Uint32Array } {
  const offsets = new Uint32Array(termCount + 1)
  for (const ids of passages) for (const id of ids) offsets[id + 1] = (offsets[id + 1] as number) + 1
  for (let id = 1; id <= termCount; id++) offsets[id] = (offsets[id] as number) + (offsets[id - 1] as number)
  const [postings, next] = [new Uint32Array(offsets[termCount] as number), offsets.slice()]
  for (const [passage, ids] of passages.entries()) for (const id of ids) postings[(next[id] = (next[id] as number) + 1) - 1] = passage
  return { offsets, postings }
}
