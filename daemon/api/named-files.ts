import fs from 'node:fs'
import path from 'node:path'
import { displayPath, expandHome, relativeInside } from '../../config/paths.js'
import { withoutGeneralAdvice } from '../personal/shared/instructions.js'
import type { MemoryFile } from '../model/source.js'
import { claimingFiles, type Verification } from '../model/verification.js'
import { looseMemoryFile } from '../sources/memory-file.js'
import { findUserSources } from '../sources/user.js'
import { MemdError, messageOf } from '../support/errors.js'
import { isWithin, parentOf } from '../support/repo-path.js'
import { decodeText } from '../support/encoding.js'
import { MAX_FILE_BYTES } from '../support/text.js'
import type { Workspace } from '../verify/workspace.js'

/** The files and folders that were named on the command line. */
export class NamedFiles {
  readonly #names: string[]

  constructor(
    private readonly workspace: Workspace,
    cwd: string,
    names: string[],
  ) {
    const { root, paths } = workspace
    this.#names = names.map(name => {
      const file = path.resolve(fs.realpathSync(cwd), name)
      if (!fs.existsSync(file)) throw new MemdError(`${name} does not exist; run memd inventory to list the memory files`)
      const real = fs.realpathSync(file)
      const isLinkOut = relativeInside(root, file) !== undefined && relativeInside(root, real) === undefined
      if (isLinkOut) throw new MemdError(`${name} is a link that leads out of the repository; name its target to check that`)
      return displayPath(real, root, paths)
    })
  }

  covers(file: string): boolean {
    return this.#names.length === 0 || this.#names.some(name => isWithin(name, file))
  }

  /** The part of a verification that concerns these files. */
  narrow(verification: Verification): Verification {
    const claims = verification.claims.filter(claim => this.covers(claim.file))
    const ids = new Set(claims.map(claim => claim.id))
    const isMemory = (file: string): boolean => !/\.(json|toml|ya?ml)$/.test(file)
    return {
      ...verification,
      files: verification.files.filter(file => this.covers(file.path)),
      claims,
      conflicts: verification.conflicts.filter(conflict => conflict.claims.every(id => ids.has(id))),
      unreached: verification.unreached.filter(({ file }) => this.covers(file)),
      problems: verification.problems.filter(({ file }) => this.covers(file) || !isMemory(file)),
    }
  }

  /** Adds the named files that no agent loads here. They are checked, but nothing is queued for them. */
  async withOthers(verification: Verification): Promise<Verification> {
    const known = new Set([...claimingFiles(verification).map(file => file.path), ...verification.problems.map(problem => problem.file)])
    const files = this.#names.filter(name => !known.has(name)).flatMap(name => this.#read(name))
    if (files.length === 0) return verification
    const { location, paths } = this.workspace
    const [more, user] = await Promise.all([this.workspace.verify({ files }), findUserSources(paths)])
    return {
      ...verification,
      files: [...verification.files, ...more.files],
      claims: [...verification.claims, ...withoutGeneralAdvice(user.files, more.claims, location)],
      opinions: { ...verification.opinions, ...more.opinions },
      problems: [...verification.problems, ...more.problems.filter(problem => !known.has(problem.file))],
    }
  }

  #read(name: string): MemoryFile[] {
    const { root, paths } = this.workspace
    const absolute = path.resolve(root, expandHome(name, paths))
    const stat = fs.statSync(absolute)
    if (stat.isDirectory()) return []
    try {
      if (!stat.isFile() || stat.size > MAX_FILE_BYTES) throw new Error('not a regular file of at most 2 MB')
      const place = relativeInside(root, absolute) === undefined ? {} : { kind: 'instructions' as const, scope: parentOf(name) }
      const file = looseMemoryFile(name, decodeText(fs.readFileSync(absolute)), {
        ...place,
        agents: [],
        loadedBy: {},
        loaded: 'never',
      })
      return file.document.frontmatter?.data['audit-skip'] === true ? [] : [file]
    } catch (error) {
      throw new MemdError(`${name}: ${messageOf(error)}; it cannot be checked`)
    }
  }
}
