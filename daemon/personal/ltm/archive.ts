import path from 'node:path'
import type { Paths } from '../../../config/paths.js'
import type { Operation } from '../../model/finding.js'
import { appendAt } from '../../audits/prose/append.js'
import { oneLine } from '../../support/text.js'
import { readText } from '../shared/files.js'
import { ltmFolders } from './locate.js'
import type { Entry } from './types.js'

const TITLE = '# Audit Archive'
const MAX_BYTES = 64 << 20

export function archiveFile(paths: Paths): string {
  // Not `.decay-archive.md`, which its own tool purges after a year.
  return path.join(ltmFolders(paths).global, '.audit-archive.md')
}

/** The archive as it is now, and the place in it where today's entries go. */
export class Archive {
  readonly #source: string | undefined
  readonly #heading: string
  /** The end of today's section, if there is one. */
  readonly #todayEnd: number | undefined

  /** Throws if the archive is there but cannot be read. */
  constructor(
    private readonly file: string,
    today: string,
  ) {
    this.#source = readText(file, MAX_BYTES)
    this.#heading = `## Audited ${today}`
    const section = new RegExp(`^${this.#heading}[ \\t]*$[^]*?(?=^## |(?![^]))`, 'm').exec(this.#source ?? '')
    this.#todayEnd = section ? section.index + section[0].length : undefined
  }

  record(entries: Entry[], category: string, reason: string): Operation {
    const source = this.#source
    const tag = `[audit:${category} - ${oneLine(reason)}]`
    const record = entries.map(entry => `${entry.source} ${tag}\n  - *Source: ${entry.file.name}*`).join('\n')
    const section = `${this.#heading}\n${record}`
    if (source === undefined) return { kind: 'create', file: this.file, text: `${TITLE}\n\n${section.replace(/\r\n?/g, '\n')}\n` }
    if (this.#todayEnd !== undefined) return appendAt(this.file, source, this.#todayEnd, record, false)
    return appendAt(this.file, source, source.length, /\S/.test(source) ? section : `${TITLE}\n\n${section}`, true)
  }
}
