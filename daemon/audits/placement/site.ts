import path from 'node:path'
import type { CheckedClaim } from '../../model/claim.js'
import type { MemoryFile } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import type { Snapshot } from '../../repo/types.js'
import { cached, groupBy, unique } from '../../support/collections.js'
import { foldersUpFrom, isWithin, nameOf, relativeTo } from '../../support/repo-path.js'
import { type Statement, statementsOf } from '../prose/statements.js'
import { isLocal, mainNameOf, outermostFirst, pointedAt, withImports } from '../score/subjects.js'
import type { Role, SideRole } from './types.js'

const DEEPEST = 6
const BY_PRECEDENCE = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md']

/** A repository's CLAUDE.md, AGENTS.md and GEMINI.md files, and how they stand to each other. */
export class Site {
  /** Outermost first. A file that only points at another is left out. */
  readonly files: MemoryFile[]
  /** Every agent's rule files, other instruction files and skills, by path. They are nobody's parent or child. */
  readonly sideFiles: MemoryFile[]
  readonly #targets = new Map<MemoryFile, MemoryFile>()
  readonly #claims: Map<string, CheckedClaim[]>
  readonly #statements = new Map<MemoryFile, Statement[]>()

  constructor(
    readonly snapshot: Snapshot,
    readonly verification: Verification,
  ) {
    this.#claims = groupBy(verification.claims, claim => claim.file)
    const main = verification.files.filter(file => mainNameOf(file) && file.foreign !== 'certain').sort(outermostFirst)
    for (const file of main) {
      const beside = main.filter(other => other.scope === file.scope && !this.#targets.has(other))
      const [target] = isLocal(file) ? [] : pointedAt(file, beside, this.claimsOf(file))
      if (target) this.#targets.set(file, target)
    }
    this.files = main.filter(file => !this.#targets.has(file))
    this.sideFiles = verification.files.filter(file => sideRoleOf(file) && (!file.foreign || file.foreign === 'possible'))
  }

  claimsOf(file: MemoryFile): CheckedClaim[] {
    return this.#claims.get(file.path) ?? []
  }

  statementsOf(file: MemoryFile): Statement[] {
    return cached(this.#statements, file, () => statementsOf(file, this.claimsOf(file)))
  }

  /** The file and all that it imports. */
  partsOf(file: MemoryFile): MemoryFile[] {
    return withImports(file, this.verification.files)
  }

  absolute(file: string): string {
    return path.join(this.snapshot.root, file)
  }

  /** The file at that path, or the one that it links or points to. */
  at(file: string): MemoryFile | undefined {
    let found = [...this.files, ...this.#targets.keys()].find(each => each.path === file || each.aliases.includes(file))
    while (found && this.#targets.has(found)) found = this.#targets.get(found)
    return found
  }

  /** Like `at`, but it also finds a rule file or skill. */
  auditableAt(file: string): MemoryFile | undefined {
    return this.at(file) ?? this.sideFiles.find(each => each.path === file)
  }

  /** The shared file of a folder, by preference one that is loaded together with `like`. */
  inFolder(folder: string, like?: MemoryFile): MemoryFile | undefined {
    const isTucked = (file: MemoryFile): number => Number(file.path.includes('.claude/'))
    const here = this.files.filter(file => file.scope === folder && !isLocal(file)).sort((a, b) => isTucked(a) - isTucked(b))
    const wanted = [...(like ? this.namesOf(like) : []), ...BY_PRECEDENCE]
    return wanted.flatMap(name => here.filter(file => this.namesOf(file).includes(name)))[0]
  }

  /** The names through which agents come to load the file. An agent that reads one name does not read the others. */
  namesOf(file: MemoryFile): string[] {
    const leadHere = [...this.files, ...this.#targets.keys()].filter(
      other => other.scope === file.scope && !isLocal(other) && (this.#targets.get(other) === file || file.importedBy.includes(other.path)),
    )
    const names = [file, ...leadHere].flatMap(each => [each.path, ...each.aliases]).map(each => nameOf(each).replace('.local', ''))
    return unique(names).filter(name => BY_PRECEDENCE.includes(name))
  }

  /** Some agent reads both. */
  loadTogether(a: MemoryFile, b: MemoryFile): boolean {
    return this.namesOf(a).some(name => this.namesOf(b).includes(name))
  }

  parentsOf(file: MemoryFile): MemoryFile[] {
    const isAbove = (other: MemoryFile): boolean =>
      !isLocal(other) && isWithin(other.scope, file.scope) && (isLocal(file) || other.scope !== file.scope)
    return this.files.filter(other => isAbove(other) && this.loadTogether(other, file)).reverse()
  }

  roleOf(file: MemoryFile, cwd: string): Role {
    const side = sideRoleOf(file)
    if (side) return side
    if (isLocal(file)) return 'local'
    if (file.scope === cwd) return this.parentsOf(file).length === 0 ? 'root' : 'child'
    return isWithin(file.scope, cwd) ? 'ancestor' : 'child'
  }

  /** The files above a folder, in it, and a few levels below. */
  visibleFrom(cwd: string): MemoryFile[] {
    const isNearBelow = ({ scope }: MemoryFile): boolean =>
      isWithin(cwd, scope) && foldersUpFrom(relativeTo(cwd, scope)).length <= DEEPEST + 1
    return [...this.files, ...this.sideFiles].filter(file => isWithin(file.scope, cwd) || isNearBelow(file))
  }
}

/** An imported document has none: it is audited as a part of what imports it. */
export function sideRoleOf(file: MemoryFile): SideRole | undefined {
  if (mainNameOf(file)) return undefined
  return file.kind === 'skill' ? 'skill' : file.kind === 'rule' || file.kind === 'instructions' ? 'rule' : undefined
}
