import fs from 'node:fs'
import path from 'node:path'
import { applyEdits, modify } from 'jsonc-parser'
import { type Config, REPO_CONFIG } from '../../config/defaults.js'
import type { Finding } from '../model/finding.js'
import { groupBy, isRecord } from '../support/collections.js'
import { errorCode, MemdError, messageOf } from '../support/errors.js'
import { writeAtomically, writeObstacle } from '../support/files.js'
import { FACTS_PREFIX } from '../support/hash.js'
import { parseJson } from '../support/json.js'
import { readStore, type StoreFormat, updateStore } from '../support/store.js'
import { decodeText, withText } from '../support/encoding.js'
import { lineEndOf } from '../support/text.js'

export type Dismissable = Pick<Finding, 'id' | 'fingerprint' | 'coveredBy' | 'file' | 'line'>
type Dismissal = Config['dismissed'][number]

interface Stored {
  dismissed: Dismissal[]
  /** For each dismissal of format 1, own or shared: the fingerprint that its finding had when this memd first met it. */
  adopted: Record<string, string>
}

const FORMAT: StoreFormat<Stored> = {
  version: 2,
  migrations: { 1: ({ dismissed }) => ({ dismissed, adopted: {} }) },
  empty: () => ({ dismissed: [], adopted: {} }),
  isValid: ({ dismissed, adopted }) => Array.isArray(dismissed) && dismissed.every(isDismissal) && isRecord(adopted),
}
const MAX_CONFIG_BYTES = 1 << 20

/** The user's own dismissals, which all worktrees of a repository share, and the team's in `.memd.json`. */
export class Dismissals {
  readonly #ownFile: string
  readonly #teamFile: string | undefined
  #loaded: { byId: Map<string, Dismissal[]>; adopted: Stored['adopted'] } | undefined

  constructor({ root, sharedStateDir }: { root?: string; sharedStateDir: string }) {
    this.#ownFile = path.join(sharedStateDir, 'dismissed.json')
    this.#teamFile = root && path.join(root, REPO_CONFIG)
  }

  has({ id, fingerprint, coveredBy }: Pick<Dismissable, 'id' | 'fingerprint' | 'coveredBy'>): boolean {
    if (coveredBy !== undefined && this.has({ id, fingerprint: coveredBy })) return true
    const { byId, adopted } = this.#load()
    const covers = (dismissal: Dismissal): boolean =>
      dismissal.fingerprint === fingerprint ||
      (isOlderThan(dismissal, fingerprint) && (adopted[keyOf(dismissal)] ?? fingerprint) === fingerprint)
    return byId.get(id)?.some(covers) ?? false
  }

  /** Whether anything with this id was ever dismissed. */
  knows(id: string): boolean {
    return this.#load().byId.has(id)
  }

  async add(findings: Dismissable[]): Promise<void> {
    await updateStore(this.#ownFile, FORMAT, stored => ({ ...stored, dismissed: merged(stored.dismissed, findings) }))
    this.#loaded = undefined
  }

  /** Ties older dismissals to these findings as they are today, so that they end, like any other, when the evidence changes. */
  async adopt(findings: Dismissal[]): Promise<void> {
    const { byId, adopted } = this.#load()
    const added = findings.flatMap(({ id, fingerprint }) =>
      (byId.get(id) ?? [])
        .filter(old => isOlderThan(old, fingerprint) && !(keyOf(old) in adopted))
        .map(old => [keyOf(old), fingerprint] as const),
    )
    if (added.length === 0) return
    await updateStore(this.#ownFile, FORMAT, stored => ({ ...stored, adopted: { ...Object.fromEntries(added), ...stored.adopted } }))
    this.#loaded = undefined
  }

  /** Edits `.memd.json` in place, so its comments, layout and encoding stay. */
  async share(findings: Dismissable[]): Promise<void> {
    const file = this.#teamFile
    if (!file) throw new Error('only a repository has a team')
    const { withLock } = await import('../support/lock.js')
    await withLock(this.#ownFile, lock => {
      const { bytes, mode, dismissed } = readTeamFile(file)
      const obstacle = writeObstacle(file)
      if (obstacle) throw new MemdError(`${REPO_CONFIG} ${obstacle}; make it writable, or dismiss without --shared`)
      const text = decodeText(bytes)
      const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
      const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: lineEndOf(text) }
      const edited = applyEdits(text, modify(text, ['dismissed'], merged(dismissed, findings), { formattingOptions }))
      lock.assertHeld()
      writeAtomically(file, withText(bytes, edited), { mode })
    })
    this.#loaded = undefined
  }

  #load(): { byId: Map<string, Dismissal[]>; adopted: Stored['adopted'] } {
    if (this.#loaded) return this.#loaded
    const { dismissed, adopted } = readStore(this.#ownFile, FORMAT)
    return (this.#loaded = { byId: groupBy([...dismissed, ...this.#teamDismissals()], ({ id }) => id), adopted })
  }

  #teamDismissals(): Dismissal[] {
    try {
      return this.#teamFile ? readTeamFile(this.#teamFile).dismissed : []
    } catch {
      // Loading the config reports what is wrong with the file.
      return []
    }
  }
}

function readTeamFile(file: string): { bytes: Buffer; mode: number; dismissed: Dismissal[] } {
  try {
    const stat = fs.lstatSync(file)
    if (!stat.isFile() || stat.size > MAX_CONFIG_BYTES) throw new Error('not a regular file of at most 1 MB')
    const bytes = fs.readFileSync(file)
    const settings = parseJson(decodeText(bytes))
    if (!isRecord(settings)) throw new Error('not a JSON object')
    const { dismissed = [] } = settings
    if (!Array.isArray(dismissed) || !dismissed.every(isDismissal)) throw new Error('"dismissed" is not a list of ids and fingerprints')
    return { bytes, mode: stat.mode & 0o777, dismissed }
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return { bytes: Buffer.from('{}\n'), mode: 0o644, dismissed: [] }
    throw new MemdError(`${REPO_CONFIG}: ${messageOf(error)}; mend it, then dismiss again`)
  }
}

function merged(dismissed: Dismissal[], findings: Dismissable[]): Dismissal[] {
  const known = new Set(dismissed.map(keyOf))
  const added = findings.filter(finding => !known.has(keyOf(finding)))
  return [...dismissed, ...added.map(({ id, fingerprint, file, line }) => ({ id, fingerprint, note: `${file}:${line}` }))]
}

/** Format 1 hashed the wording of a message, which cannot be made again once that has changed. Only its id can be compared. */
function isOlderThan(dismissal: Dismissal, fingerprint: string): boolean {
  return fingerprint.startsWith(FACTS_PREFIX) && !dismissal.fingerprint.startsWith(FACTS_PREFIX)
}

function keyOf({ id, fingerprint }: Dismissal): string {
  return `${id} ${fingerprint}`
}

function isDismissal(value: unknown): value is Dismissal {
  return isRecord(value) && typeof value.id === 'string' && typeof value.fingerprint === 'string'
}
