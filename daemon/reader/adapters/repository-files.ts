import path from 'node:path'
import { bytesOnDisk, listFolder, statOf } from '../../repo/disk.js'
import { locate } from '../../repo/git/locate.js'
import { git } from '../../repo/git/run.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { decodeText } from '../../support/encoding.js'
import { MemdError, messageOf } from '../../support/errors.js'
import { globMatcher } from '../../support/glob.js'
import { isWithin, nameOf } from '../../support/repo-path.js'
import { clip } from '../../support/text.js'

const MAX_LINE_LENGTH = 1000
const LINE_END = /\r\n|\r|\n/

/** What a reader may see of a repository: the files that are tracked or not ignored, with credentials masked. */
export class RepositoryFiles {
  private constructor(
    private readonly root: string,
    private readonly files: Set<string>,
  ) {}

  static async open(folder: string): Promise<RepositoryFiles> {
    const { root, gitDir } = await locate(folder)
    const files = gitDir
      ? (await git(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])).split('\0')
      : listFolder(root).files
    return new RepositoryFiles(root, new Set(files.filter(file => file !== '').sort()))
  }

  /** `place` is a file, a folder or a glob. A glob without a slash matches names at any depth. */
  list(place = ''): string[] {
    const wanted = normalized(place)
    const matches = globMatcher(wanted)
    return [...this.files].filter(file => isWithin(wanted, file) || matches(wanted.includes('/') ? file : nameOf(file)))
  }

  /** Each line with its number. */
  read(name: string): string[] {
    const file = normalized(name)
    if (!this.files.has(file)) throw new MemdError(`${name} is no file of the repository, or is ignored; name it from the root`)
    try {
      return linesOf(this.textOf(file)).map((line, index) => `${index + 1}| ${clip(line, MAX_LINE_LENGTH)}`)
    } catch (error) {
      throw new MemdError(`${name} cannot be read: ${messageOf(error)}`)
    }
  }

  /** Lazy, so that a search stops once its answer is full. */
  *search(pattern: string, place: string | undefined, ignoreCase: boolean): Generator<string> {
    const expression = new RegExp(pattern, ignoreCase ? 'im' : 'm')
    for (const file of this.list(place)) {
      const text = this.textIfAny(file)
      // Masking is slow, so most files are ruled out first. Only masked lines can be hits, or a key could be guessed letter by letter.
      if (!expression.test(text)) continue
      for (const [index, line] of linesOf(text).entries())
        if (expression.test(line)) yield `${file}:${index + 1}| ${clip(line, MAX_LINE_LENGTH)}`
    }
  }

  private textOf(file: string): string {
    const stat = statOf(this.root, file)
    if (!stat) throw new Error('it was deleted')
    const text = decodeText(bytesOnDisk(this.root, file, stat))
    if (stat.isSymbolicLink()) throw new Error(`it is a link to ${text}`)
    return text
  }

  private textIfAny(file: string): string {
    try {
      return this.textOf(file)
    } catch {
      return ''
    }
  }
}

function normalized(place: string): string {
  return path.posix.normalize(place).replace(/^\.?\/?$|\/$/, '')
}

function linesOf(text: string): string[] {
  const lines = withCredentialsMasked(text).split(LINE_END)
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines
}
