import type { Quote } from '../../model/finding.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import { isCode } from '../../repo/role.js'
import { isAgentsPlace } from '../../sources/agents/is-place.js'
import { resolveFrom } from '../../support/repo-path.js'
import { clip } from '../../support/text.js'
import { quoteFault, type Reach, reportedName } from '../proposal/quotes.js'
import { exists, filesToSearch, hasAbsentText } from './absence.js'
import { watched } from './locate.js'
import type { OfferedProof } from './offered.js'
import type { Absence, Proof, WatchedQuote } from './types.js'

export type ProofReach = Reach & { snapshot: RecordingSnapshot }

export const NO_PROOF: Proof = { quotes: [], absent: [], present: [] }
const MOST_PARTS = 20
const MAX_LENGTH = 2000

/** The proof as it will be watched, or the first thing that is wrong with it. It may be empty. `statement` is what it is proof of. */
export async function checkProof({ quotes, absent, present }: OfferedProof, statement: string, reach: ProofReach): Promise<Proof | string> {
  if (quotes.length + absent.length + present.length > MOST_PARTS) return `its proof has more than ${MOST_PARTS} parts`
  if ([...quotes, ...absent].some(({ text }) => text.length > MAX_LENGTH)) return `it quotes more than ${MAX_LENGTH} characters at once`
  const { snapshot } = reach
  const proof: Proof = { commit: snapshot.head, quotes: [], absent: [], present: [] }
  for (const quote of quotes) {
    const checked = await checkQuote({ ...quote, file: await reportedName(quote.file, reach) }, statement, reach)
    if (typeof checked === 'string') return checked
    proof.quotes.push(checked)
  }
  for (const written of present) {
    const path = pathOf(written)
    if (!path || !exists(snapshot, path)) return `it says that ${written} is there, but the repository has no such path`
    proof.present.push(path)
  }
  for (const { path: written, text } of absent) {
    const path = pathOf(written)
    const fault = path === undefined ? `${written} lies outside the repository` : await absenceFault({ path, text: text.trim() }, reach)
    if (fault !== undefined) return fault
    proof.absent.push({ path: path ?? '', text: text.trim() })
  }
  return proof
}

export function isEmptyProof({ quotes, absent, present }: Proof): boolean {
  return quotes.length + absent.length + present.length === 0
}

/** Also one that the config leaves out. Code stays code, even if a memory file imports it. */
async function isMemory(file: string, { memory }: Reach): Promise<boolean> {
  return (await isAgentsPlace(file)) || memory.some(one => one.path === file && (one.kind !== 'import' || !isCode(file)))
}

async function checkQuote(quote: Quote, statement: string, reach: ProofReach): Promise<WatchedQuote | string> {
  const { snapshot } = reach
  if (await isMemory(quote.file, reach)) return `it quotes ${quote.file}, which is a memory file and so proves nothing`
  const isUntracked = snapshot.head !== undefined && snapshot.kind(quote.file) === 'file' && !snapshot.tracked(quote.file)
  if (isUntracked) return `it quotes ${quote.file}, which git does not track`
  return (
    (await quoteFault(quote, reach)) ??
    (await watched(quote, (await snapshot.read(quote.file)) ?? '', statement)) ??
    `the quote of ${quote.file}:${quote.line} is too common in that file to prove anything`
  )
}

async function absenceFault(absence: Absence, { snapshot }: ProofReach): Promise<string | undefined> {
  const { path, text } = absence
  if (text === '') {
    if (path === '' || exists(snapshot, path)) return `it says that ${path || 'the repository'} is absent, but it is there`
    return (await snapshot.ignored(path)) ? `git ignores ${path}, so its absence proves nothing` : undefined
  }
  if (/[\r\n\0]/.test(text)) return 'text that is said to be absent must be one line'
  if (path !== '' && snapshot.kind(path) === undefined) return `it looked for "${clip(text, 60)}" in ${path}, which is not there`
  for (const file of await filesToSearch(absence, snapshot))
    if (await hasAbsentText(absence, snapshot, file)) return `it says that "${clip(text, 60)}" is absent, but ${file} has it`
  return undefined
}

/** Undefined for a path that leads out of the repository. */
function pathOf(written: string): string | undefined {
  return written.startsWith('/') ? undefined : resolveFrom('', written.replace(/\/+$/, ''))
}
