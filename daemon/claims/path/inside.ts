import GithubSlugger from 'github-slugger'
import { parseDocument } from '../../markdown/document.js'
import { inferred } from '../../model/evidence.js'
import { type Facts, factsOf, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'
import type { PathDetail } from './find.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { escapeRegExp, matchesIn } from '../../support/text.js'
import { ownershipIn } from '../symbol/ownership.js'

const MAX_DRIFT = 30

/** For `file#section`. */
export async function sectionFacts(input: CheckInput<unknown>, path: string, section: string, snapshot: Snapshot): Promise<Facts> {
  const wanted = comparable(section)
  const hasSection = async (files: Files): Promise<boolean> =>
    (await files.memo(`sections ${path}`, inner => sectionsOf(inner, path))).includes(wanted)
  if (await hasSection(snapshot)) return upheld(`${path} has that section`, [path])
  const history = await snapshot.history()
  const commit = await history.whenBroken([path], hasSection)
  if (commit === undefined) return { ...factsOf('partial', inferred(`${path} has no heading for #${section}`)), targets: [path] }
  const evidence = [await history.cite(commit, `removed that section from ${path}`, path)]
  return { ...(await lost(input, snapshot, { commit, evidence, failsAnyway: true })), spelledOut: true, targets: [path] }
}

async function sectionsOf(files: Files, path: string): Promise<string[]> {
  return linkTargetsIn((await files.read(path)) ?? '').map(({ slug }) => slug)
}

/** The line that a link to `#section` leads to. */
export function sectionLineIn(text: string, section: string): number | undefined {
  const wanted = comparable(section)
  return linkTargetsIn(text).find(({ slug }) => slug === wanted)?.line
}

function linkTargetsIn(text: string): { slug: string; line: number }[] {
  const slugger = new GithubSlugger()
  try {
    const document = parseDocument(text)
    const headings = document.sections.map(({ title, line }) => ({
      slug: comparable(slugger.slug(title.replace(/\]\([^)]*\)|<[^>]*>|\{\s?#.*\}/g, ''))),
      line,
    }))
    const named = matchesIn(text, /\b(?:id|name)=["']([^"'\n]+)|\{\s?#([\w-]+)/g).map(match => ({
      slug: comparable(match[1] ?? match[2] ?? ''),
      line: document.lineOf(match.index),
    }))
    return [...headings, ...named]
  } catch {
    return []
  }
}

// Renderers differ in how they turn punctuation into dashes.
function comparable(slug: string): string {
  return slug.toLowerCase().replace(/%[\da-f]{2}|[^a-z\d]/g, '')
}

export async function driftOf(path: string, cited: PathDetail['cited'], snapshot: Snapshot): Promise<Facts['drift']> {
  if (!cited) return undefined
  const word = new RegExp(String.raw`\b${escapeRegExp(cited.symbol)}\b`)
  const text = (await snapshot.read(path)) ?? ''
  // A name that the file only uses may be near the cited line by chance, and the number may belong to another.
  if (ownershipIn(text, cited.symbol) !== 'declared') return undefined
  const lines = text.split('\n').flatMap((line, index) => (word.test(line) ? [index + 1] : []))
  const [actual] = lines.sort((a, b) => Math.abs(a - cited.line) - Math.abs(b - cited.line))
  return actual !== undefined && Math.abs(actual - cited.line) > MAX_DRIFT ? { cited: cited.line, actual, symbol: cited.symbol } : undefined
}
