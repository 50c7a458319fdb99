import fs from 'node:fs'
import path from 'node:path'
import { applyEdits, modify } from 'jsonc-parser'
import { type Config, REPO_CONFIG } from '../../config/defaults.js'
import type { Finding } from '../model/finding.js'
import { isRecord } from '../support/collections.js'
import { errorCode, MemdError, messageOf } from '../support/errors.js'
import { writeAtomically } from '../support/files.js'
import { parseJson } from '../support/json.js'
import { readStore, type StoreFormat, updateStore } from '../support/store.js'
import { type DecodedText, decodeText, encodeText, lineEndOf } from '../support/text.js'

export type Dismissable = Pick<Finding, 'id' | 'fingerprint' | 'file' | 'line'>
type Dismissal = Config['dismissed'][number]

const FORMAT: StoreFormat<{ dismissed: Dismissal[] }> = {
  version: 1,
  empty: () => ({ dismissed: [] }),
  isValid: ({ dismissed }) => Array.isArray(dismissed) && dismissed.every(isDismissal),
}
const MAX_CONFIG_BYTES = 1 << 20

/** The user's own dismissals, which all worktrees of a repository share, and the team's in `.memd.json`. */
export class Dismissals {
  readonly #ownFile: string
  readonly #teamFile: string | undefined
  #keys: Set<string> | undefined

  constructor({ root, sharedStateDir }: { root?: string; sharedStateDir: string }) {
    this.#ownFile = path.join(sharedStateDir, 'dismissed.json')
    this.#teamFile = root && path.join(root, REPO_CONFIG)
  }

  has(finding: Dismissal): boolean {
    this.#keys ??= new Set([...readStore(this.#ownFile, FORMAT).dismissed, ...this.#teamDismissals()].map(keyOf))
    return this.#keys.has(keyOf(finding))
  }

  async add(findings: Dismissable[]): Promise<void> {
    await updateStore(this.#ownFile, FORMAT, ({ dismissed }) => ({ dismissed: merged(dismissed, findings) }))
    this.#keys = undefined
  }

  /** Edits `.memd.json` in place, so its comments, layout and encoding stay. */
  async share(findings: Dismissable[]): Promise<void> {
    const file = this.#teamFile
    if (!file) throw new Error('only a repository has a team')
    const { withLock } = await import('../support/lock.js')
    await withLock(this.#ownFile, lock => {
      const { text, encoding, mode, dismissed } = readTeamFile(file)
      const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
      const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: lineEndOf(text) }
      const edited = applyEdits(text, modify(text, ['dismissed'], merged(dismissed, findings), { formattingOptions }))
      lock.assertHeld()
      writeAtomically(file, encodeText({ text: edited, encoding }), { mode })
    })
    this.#keys = undefined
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

function readTeamFile(file: string): DecodedText & { mode: number; dismissed: Dismissal[] } {
  try {
    const stat = fs.lstatSync(file)
    if (!stat.isFile() || stat.size > MAX_CONFIG_BYTES) throw new Error('not a regular file of at most 1 MB')
    const decoded = decodeText(fs.readFileSync(file))
    const settings = parseJson(decoded.text)
    if (!isRecord(settings)) throw new Error('not a JSON object')
    const { dismissed = [] } = settings
    if (!Array.isArray(dismissed) || !dismissed.every(isDismissal)) throw new Error('"dismissed" is not a list of ids and fingerprints')
    return { ...decoded, mode: stat.mode & 0o777, dismissed }
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return { text: '{}\n', encoding: { name: 'utf-8', bom: false }, mode: 0o644, dismissed: [] }
    throw new MemdError(`${REPO_CONFIG}: ${messageOf(error)}; mend it, then dismiss again`)
  }
}

function merged(dismissed: Dismissal[], findings: Dismissable[]): Dismissal[] {
  const known = new Set(dismissed.map(keyOf))
  const added = findings.filter(finding => !known.has(keyOf(finding)))
  return [...dismissed, ...added.map(({ id, fingerprint, file, line }) => ({ id, fingerprint, note: `${file}:${line}` }))]
}

function keyOf({ id, fingerprint }: Dismissal): string {
  return `${id} ${fingerprint}`
}

function isDismissal(value: unknown): value is Dismissal {
  return isRecord(value) && typeof value.id === 'string' && typeof value.fingerprint === 'string'
}
