import { relativeInside } from '../../../config/paths.js'
import { parseDocument } from '../../markdown/document.js'
import { type Evidence, isUnfitToWrite } from '../../model/claim.js'
import type { Finding, Fix, Operation, Quote } from '../../model/finding.js'
import type { Problem } from '../../model/problem.js'
import { claude } from '../../sources/agents/claude.js'
import { unique } from '../../support/collections.js'
import { MemdError } from '../../support/errors.js'
import { digest } from '../../support/hash.js'
import { excerpt } from '../../markdown/words.js'
import { distinctLines, type Instructions, lineSaying, linesOpposing, placeOf } from './comparison.js'
import { partsOf } from './content.js'
import { findCredential } from './credentials.js'
import { UnusableFile } from './destination.js'
import { findingIn } from './findings.js'
import { addedBy, wordsLost } from './loss.js'
import { unlink } from './memory-index.js'
import { passagesOf } from './passages.js'
import type { Standing } from './reading/standing.js'
import { targetOf } from './targets/index.js'
import type { Candidate, Fit, Memory, Placement, Shelf, TargetId } from './types.js'

export interface Promotion {
  memory: Memory
  target: TargetId
  why: string
  /** Its target rests on a reader's answer. */
  reader?: true
  /** With `finding`: where each of its fixes puts it. */
  placements?: Placement[]
  finding?: Finding
  /** Why it cannot go to its target now. */
  held?: string
  /** Lines that say what the memory does, or a part of that. */
  alreadySaid?: Quote[]
  opposedBy?: Quote[]
  /** What else the user should know of the default fix. */
  notes?: string[]
}

export function promotionOf(candidate: Candidate, shelf: Shelf, problems: Problem[], reading?: Standing): Promotion {
  const { memory } = candidate
  const { place, ...fit } = reading ? readTarget(reading) : targetOf(candidate)
  const held = place && obstacleTo(candidate)
  if (!place || held) return { memory, ...fit, held }
  try {
    return offer({ memory, ...fit }, place(), candidate, shelf, reading)
  } catch (error) {
    if (!(error instanceof MemdError)) throw error
    if (error instanceof UnusableFile) problems.push({ ...error.problem, message: `${error.problem.message}; left as it is` })
    return { memory, ...fit, held: error.message }
  }
}

/** The operations that delete a memory and take it out of the index. All that it says must stand somewhere else. */
export function removalOf(memory: Memory, { index, links }: Shelf): Operation[] {
  const { file, name } = memory
  const own = links.filter(link => link.name === name)
  const unlinked = index ? unlink(index, own, partsOf(memory).join('\n\n')) : []
  return [...unlinked, { kind: 'delete', file: file.absolute, expected: file.document.text }]
}

/** What a hook will do is told in memd's own words, since memd builds it. */
function readTarget({ target, why, fit }: Standing): Fit & Pick<Promotion, 'target' | 'reader'> {
  const isHook = target === 'deny-hook' || target === 'order-hook'
  return { ...fit, target, why: isHook ? `${fit.why}, and the reader agrees` : `the reader says: ${why || fit.why}`, reader: true }
}

function offer(fit: Promotion, [first, ...others]: Placement[], candidate: Candidate, shelf: Shelf, reading?: Standing): Promotion {
  if (!first) return fit
  const { memory, target, why } = fit
  const files = withDestinations(candidate.instructions, [first, ...others])
  const { said = [], opposed = [], guessed = [] } = reading ?? {}
  const guesses = linesOpposing([memory.summary, ...memory.rules], files).filter(({ text }) => !guessed.includes(text))
  const opposedBy = [...distinctLines([...opposed, ...guesses]), ...(first.opposing ?? [])]
  const alreadySaid = distinctLines([...rulesOf(memory).flatMap(rule => lineSaying(rule, files) ?? []), ...(first.existing ?? []), ...said])
  const faultIn = (placement: Placement): string | undefined => faultOf(placement, candidate) ?? repetitionIn(placement, candidate, said)
  const held = faultIn(first)
  if (held) return { ...fit, held, alreadySaid, opposedBy }

  const placements = [first, ...others.filter(other => !faultIn(other))]
  const removal = removalOf(memory, shelf)
  // The title is part of the fix's id, so an approval given before the opposing line was written does not hold.
  const despite = opposedBy.length > 0 ? `, though ${unique(opposedBy.map(({ file }) => file)).join(' and ')} says the opposite` : ''
  const fixes = placements.map(({ where, operations, requires }): Fix => ({
    title: `promote to ${where}${despite}`,
    operations: [...operations, ...removal],
    requires,
    proven: false,
  }))
  const notes = notesOn(first, removal, shelf)
  const cite = (verb: string, quote: Quote): Evidence => ({ text: `${placeOf(quote)} ${verb}: ${excerpt(quote.text, 200)}`, direct: false })
  const evidence = [
    ...opposedBy.map(quote => cite('says the opposite', quote)),
    ...alreadySaid.map(quote => cite('already says', quote)),
    ...notes.map(text => ({ text, direct: true })),
  ]
  const warning = opposedBy.length > 0 ? `; but ${opposedBy.map(placeOf).join(' and ')} says the opposite` : ''
  // The id follows the text, so an approval never promotes words that the user has not seen.
  const fingerprint = digest(memory.file.document.text)
  const details = { reason: `can be promoted: ${why}${warning}`, evidence, fingerprint, fixes, judgment: opposedBy.length > 0 || undefined }
  return { ...fit, placements, finding: findingIn(memory.file, target, fingerprint, details), alreadySaid, opposedBy, notes }
}

/** Why the memory must not be traded for this placement. */
function faultOf(placement: Placement, candidate: Candidate): string | undefined {
  const { memory } = candidate
  const lost = wordsLost(memory, placement)
  if (lost.length > 0) return `${placement.where} would not hold all of it (${excerpt(lost.join(', '))})`
  if (placement.enforces) return undefined

  const files = loadedWith(placement, candidate)
  const lines = rulesOf(memory).map(rule => lineSaying(rule, files))
  if (!lines.every(line => line !== undefined)) return undefined
  const added = passagesOf(parseDocument(addedBy(placement).replace(/^[ \t]+/gm, '')))
  if (!added.some(({ isSentence, text }) => isSentence && lineSaying(text, files))) return undefined
  return notAgain(lines)
}

/** `said` are the lines in which a reader found all that the memory says. */
function repetitionIn(placement: Placement, candidate: Candidate, said: Quote[]): string | undefined {
  if (said.length === 0 || placement.enforces || placement.operations.length === 0) return undefined
  const files = loadedWith(placement, candidate)
  return said.every(({ file }) => files.some(({ path }) => path === file)) ? `the reader finds that ${notAgain(said)}` : undefined
}

function notAgain(lines: Quote[]): string {
  return `${distinctLines(lines).map(placeOf).join(' and ')} already says it, so it is not added again; delete the memory if its own words add nothing`
}

/** What an agent reads wherever it reads the placement. A repository's files do not stand in for the user's, nor a local file for the team's. */
function loadedWith(placement: Placement, { instructions, userInstructions, workspace }: Candidate): Instructions[] {
  const isInRepository = placement.operations.some(({ file }) => workspace && relativeInside(workspace.root, file) !== undefined)
  const loaded = (isInRepository ? instructions : userInstructions).filter(
    ({ path, loadedBy }) => loadedBy[claude.id] === 'always' && !path.endsWith('.local.md'),
  )
  return withDestinations(loaded, [placement])
}

function withDestinations(files: Instructions[], placements: Placement[]): Instructions[] {
  const all = [...placements.flatMap(placement => placement.destination ?? []), ...files]
  return all.filter((file, at) => all.findIndex(other => other.document === file.document) === at)
}

function rulesOf({ rules, summary }: Memory): string[] {
  return rules.length > 0 ? rules : [summary]
}

function notesOn({ notes = [], operations }: Placement, removal: Operation[], { index }: Shelf): string[] {
  const kept = removal.flatMap(operation =>
    index && operation.kind === 'replace' && operation.text !== '' ? [index.document.lineOf(operation.start)] : [],
  )
  return [
    ...(operations.length === 0 ? ['the target already holds all of it, so nothing is added'] : []),
    ...notes,
    ...kept.map(line => `MEMORY.md:${line} holds more than this memory, so only its link goes`),
  ]
}

function obstacleTo({ memory, claims }: Candidate): string | undefined {
  const { document } = memory.file
  const broken = claims.find(isUnfitToWrite)
  if (broken) return `line ${broken.line} is contradicted (\`${broken.anchor}\`); correct it first`
  const garbled = document.text.indexOf('\uFFFD')
  if (garbled >= 0) return `line ${document.lineOf(garbled)} has bytes that are not valid text, and they would be lost`
  // The user's own files are often tracked too, in a dotfiles repository.
  const credential = findCredential(document.text)
  return credential === undefined ? undefined : `line ${document.lineOf(credential)} seems to hold a credential`
}
