import type { CheckedClaim } from '../model/claim.js'
import type { FilePatch } from '../repo/git/patch.js'
import { removalOf } from '../repo/history/renames.js'
import { type Swap, swapsOf, wordPattern } from '../repo/history/swaps.js'
import { isForeign } from '../repo/role.js'
import type { Files, Snapshot } from '../repo/types.js'
import { unique } from '../support/collections.js'
import { childOf, extensionOf, nameOf, parentOf } from '../support/repo-path.js'
import { namesOf } from './excerpt.js'

/* Guesses for a person to pick from, where verification found no successor. No verdict, id or dismissal depends on them. */

const MOST_SUCCESSORS = 5
const MOST_FILES_READ = 20
const MOST_NAMESAKES = 10
const NAMESAKE_SHARE = 0.25
/** A part of a split file has at least this many of its lines, and this share of its own lines comes from there. */
const PART = { lines: 3, share: 0.3 }
/** Shorter lines, such as a closing bracket, stand in every file. */
const TELLING_LENGTH = 12
/** Anything else would need escaping that depends on where the path stands. */
const PLAIN_PATH = /^[\p{L}\d_@.+/-]+$/u

/** Replacements for the whole anchor, the likeliest first. `patch` is that of the commit which broke the claim. */
export async function likelySuccessors(claim: CheckedClaim, patch: FilePatch[], snapshot: Snapshot): Promise<string[]> {
  const find = claim.type === 'PATH' ? pathSuccessors : claim.type === 'SYMBOL' ? nameSuccessors : undefined
  return unique((await find?.(claim, patch, snapshot)) ?? []).slice(0, MOST_SUCCESSORS)
}

async function nameSuccessors(claim: CheckedClaim, patch: FilePatch[], snapshot: Snapshot): Promise<string[]> {
  const found: string[] = []
  for (const old of namesOf(claim)) {
    const swaps = swapsOf(old, patch)
    const most = swaps[0]?.length ?? 0
    for (const same of swaps.slice(0, MOST_SUCCESSORS)) {
      const name = same[0]?.name ?? ''
      // One changed line may be a call of something unrelated.
      if (same.length < most / 4 || (same.length === 1 && !sharesWord(old, name))) continue
      if (await isStillUsed(name, same, snapshot)) found.push(claim.anchor.replace(old, () => name))
    }
    if (found.length > 0) break
  }
  return found
}

/** Each part of a qualified name may have outlived the whole, so the whole is looked for. */
async function isStillUsed(name: string, swaps: Swap[], snapshot: Snapshot): Promise<boolean> {
  const users = await snapshot.mentions(name.split(/[^\w$]+/).findLast(Boolean) ?? name)
  if (users.length === 0) return false
  const files = unique([...users, ...swaps.slice(0, MOST_FILES_READ).map(swap => swap.file)])
  return (await Promise.all(files.map(file => snapshot.read(file)))).some(text => wordPattern(name).test(text ?? ''))
}

function sharesWord(a: string, b: string): boolean {
  const wordsOf = (name: string): string[] => (name.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g) ?? []).map(word => word.toLowerCase())
  return wordsOf(a).some(word => wordsOf(b).includes(word))
}

async function pathSuccessors({ anchor, targets = [] }: CheckedClaim, patch: FilePatch[], snapshot: Snapshot): Promise<string[]> {
  const [old] = targets
  if (old === undefined || snapshot.kind(old)) return []
  const history = await snapshot.history()
  const removal = removalOf(history, old)
  if (removal === undefined) return []
  const then = history.at(removal - 1)

  const ending = extensionOf(old)
  const stemWithDot = nameOf(old).slice(0, -ending.length)
  const isNewFormat = (path: string): boolean =>
    nameOf(path) === stemWithDot + extensionOf(path) && (!then.kind(path) || extensionOf(path).includes(ending))
  const siblings = ending === '' ? [] : snapshot.list(parentOf(old)).map(name => childOf(parentOf(old), name))
  const paths = [
    ...siblings.filter(isNewFormat),
    ...partsOf(old, patch),
    ...swappedIn(anchor, patch, snapshot),
    ...(await namesakesOf(old, then, snapshot)),
  ]
  return paths.filter(path => snapshot.kind(path) && PLAIN_PATH.test(path)).flatMap(path => spelledLike(anchor, old, path) ?? [])
}

/** The new files of the commit that took over lines of the old one, those with the most first. */
function partsOf(old: string, patch: FilePatch[]): string[] {
  const lines = new Set(telling(patch.find(file => file.from === old)?.hunks.flatMap(hunk => hunk.removed) ?? []))
  return patch
    .flatMap(({ from, to, hunks }) => {
      if (to === undefined || (from !== undefined && from !== old)) return []
      const own = telling(hunks.flatMap(hunk => hunk.added))
      const taken = from === old ? Infinity : own.filter(line => lines.has(line)).length
      return taken >= PART.lines && taken >= own.length * PART.share ? [{ to, taken }] : []
    })
    .sort((a, b) => b.taken - a.taken)
    .map(({ to }) => to)
}

/** What the commit wrote in its own code where that named the path, as in an include. */
function swappedIn(anchor: string, patch: FilePatch[], files: Files): string[] {
  const [usual] = swapsOf(anchor, patch)
  const written = usual?.[0]?.name ?? ''
  const paths = files.named(nameOf(written)).filter(path => `/${path}`.endsWith(`/${written}`))
  return paths.length === 1 ? paths : []
}

/** Files of the same name that have some of its text: too little to prove a move, or they came in another commit. */
async function namesakesOf(old: string, then: Files, now: Files): Promise<string[]> {
  const namesakes = now.named(nameOf(old)).filter(path => !isForeign(path))
  if (namesakes.length === 0 || namesakes.length > MOST_NAMESAKES) return []
  const linesIn = async (files: Files, path: string): Promise<string[]> => telling((await files.read(path))?.split('\n') ?? [])
  const lines = new Set(await linesIn(then, old))
  const shared = await Promise.all(namesakes.map(async path => (await linesIn(now, path)).filter(line => lines.has(line)).length))
  return namesakes.filter((_, at) => (shared[at] ?? 0) >= Math.max(PART.lines, lines.size * NAMESAKE_SHARE))
}

function telling(lines: string[]): string[] {
  return unique(lines.map(line => line.trim())).filter(line => line.length >= TELLING_LENGTH)
}

/** From the same folder as the anchor starts at, and with its leading dots and its closing slash. */
function spelledLike(anchor: string, old: string, path: string): string | undefined {
  const [, lead = '', written = '', slash = ''] = /^((?:\.{0,2}\/)*)(.*?)(\/?)$/s.exec(anchor) ?? []
  if (!`/${old}`.endsWith(`/${written}`)) return undefined
  const base = old.slice(0, -written.length)
  return path.startsWith(base) ? lead + path.slice(base.length) + slash : lead === '' ? path + slash : undefined
}
