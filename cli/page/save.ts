import fs from 'node:fs'
import path from 'node:path'
import { MemdError, messageOf } from '../../daemon/support/errors.js'
import { writeAtomically } from '../../daemon/support/files.js'

/** A slip such as `--out CLAUDE.md` must not cost a file. */
export function assertReplaceable(file: string): void {
  const stat = fs.statSync(file, { throwIfNoEntry: false })
  if (stat?.isDirectory()) throw new MemdError(`${file} is a folder; give --out a file in it, such as report.html`)
  if (stat?.isFile() && stat.size > 0 && !/\.html?$/i.test(fs.realpathSync(file)))
    throw new MemdError(`${file} exists and is no .html file; give --out another name`)
}

/** Only its owner can read a new page, since it quotes untracked files too. */
export function savePage(file: string, html: string): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    const stat = fs.statSync(file, { throwIfNoEntry: false })
    if (!stat) writeAtomically(file, html)
    else if (stat.isFile()) writeAtomically(fs.realpathSync(file), html, { mode: stat.mode & 0o777 })
    else fs.writeFileSync(file, html)
  } catch (error) {
    throw new MemdError(`the page cannot be written to ${file}: ${messageOf(error)}`)
  }
}
