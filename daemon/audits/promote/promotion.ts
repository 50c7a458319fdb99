import { isContradicted } from '../../model/claim.js'
import type { Finding, Fix, Operation } from '../../model/finding.js'
import type { Problem } from '../../model/problem.js'
import { MemdError } from '../../support/errors.js'
import { digest } from '../../support/hash.js'
import { findCredential } from './credentials.js'
import { UnusableFile } from './destination.js'
import { findingIn } from './findings.js'
import { unlink } from './memory-index.js'
import { targetOf } from './targets/index.js'
import type { Candidate, Memory, Placement, Shelf, TargetId } from './types.js'

export interface Promotion {
  memory: Memory
  target: TargetId
  why: string
  /** With `finding`: where each of its fixes puts it. */
  placements?: Placement[]
  finding?: Finding
  /** Why it cannot go to its target now. */
  held?: string
}

export function promotionOf(candidate: Candidate, shelf: Shelf, problems: Problem[]): Promotion {
  const { memory } = candidate
  const { place, ...fit } = targetOf(candidate)
  const held = place && obstacleTo(candidate)
  if (!place || held) return { memory, ...fit, held }
  try {
    const placements = place()
    const fixes = placements.map(({ where, operations }): Fix => ({
      title: `promote to ${where}`,
      operations: [...operations, ...removalOf(memory, shelf)],
      proven: false,
    }))
    // The id follows the text, so an approval never promotes words that the user has not seen.
    const fingerprint = digest(memory.file.document.text)
    const finding = findingIn(memory.file, fit.target, fingerprint, { reason: `can be promoted: ${fit.why}`, fingerprint, fixes })
    return { memory, ...fit, placements, finding }
  } catch (error) {
    if (!(error instanceof MemdError)) throw error
    if (error instanceof UnusableFile) problems.push({ ...error.problem, message: `${error.problem.message}; left as it is` })
    return { memory, ...fit, held: error.message }
  }
}

/** The operations that delete a memory and its lines in the index. */
export function removalOf({ file, name }: Memory, { index, links }: Shelf): Operation[] {
  const unlinked = links.flatMap(link => (index && link.name === name ? [unlink(index, link)] : []))
  return [...unlinked, { kind: 'delete', file: file.absolute, expected: file.document.text }]
}

function obstacleTo({ memory, claims }: Candidate): string | undefined {
  const { document } = memory.file
  const broken = claims.find(isContradicted)
  if (broken) return `line ${broken.line} is contradicted (\`${broken.anchor}\`); correct it first`
  // The user's own files are often tracked too, in a dotfiles repository.
  const credential = findCredential(document.text)
  return credential === undefined ? undefined : `line ${document.lineOf(credential)} seems to hold a credential`
}
