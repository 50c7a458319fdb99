import { once } from 'node:events'
import { startGit } from './run.js'
import { FULL_SHA } from './titles.js'

/** Lines that were taken out at one place, and those that were put there. */
export interface Hunk {
  removed: string[]
  added: string[]
}

/** `from` is unset for a new file, and `to` for a deleted one. */
export interface FilePatch {
  from?: string
  to?: string
  hunks: Hunk[]
}

const MAX_BYTES = 16 << 20
const PATIENCE_MS = 10_000
const LONGEST_LINE = 400

/** A commit against its first parent. It is for showing, never for a verdict: a huge commit or a missing object cuts it short. */
export async function patchOf(root: string, sha: string): Promise<FilePatch[]> {
  if (!FULL_SHA.test(sha)) return []
  // Finding renames reads every file first, so one missing object would leave nothing at all.
  return parsePatch((await patchText(root, sha, '--find-renames')) || (await patchText(root, sha, '--no-renames')))
}

async function patchText(root: string, sha: string, renames: string): Promise<string> {
  const options = ['-r', '--patch', '--unified=0', '--no-ext-diff', '--no-textconv', '--no-color', renames]
  const child = startGit(root, ['-c', 'core.quotePath=false', 'diff-tree', ...options, `${sha}^`, sha, '--'])
  const timer = setTimeout(() => child.kill(), PATIENCE_MS)
  const chunks: Buffer[] = []
  let size = 0
  child.stdin.end()
  child.stderr.resume()
  child.stdout.on('data', (chunk: Buffer) => {
    if ((size += chunk.length) > MAX_BYTES) child.kill()
    else chunks.push(chunk)
  })
  await once(child, 'close').finally(() => clearTimeout(timer))
  return Buffer.concat(chunks).toString()
}

function parsePatch(text: string): FilePatch[] {
  const files: FilePatch[] = []
  for (const line of text.split('\n')) {
    const file = files.at(-1)
    const hunk = file?.hunks.at(-1)
    if (line.startsWith('diff --git ')) {
      // Both names are the same here unless `rename` lines follow, so the second half is the path.
      const path = line.slice(Math.ceil((line.length + 'diff --git '.length) / 2) + 'b/'.length)
      files.push({ from: path, to: path, hunks: [] })
    } else if (line.startsWith('@@')) file?.hunks.push({ removed: [], added: [] })
    else if (hunk) (line[0] === '-' ? hunk.removed : line[0] === '+' ? hunk.added : []).push(line.slice(1, LONGEST_LINE).trimEnd())
    else if (file) readHeader(file, line)
  }
  return files
}

function readHeader(file: FilePatch, line: string): void {
  if (line.startsWith('new file mode')) file.from = undefined
  else if (line.startsWith('deleted file mode')) file.to = undefined
  else if (line.startsWith('rename from ')) file.from = line.slice('rename from '.length)
  else if (line.startsWith('rename to ')) file.to = line.slice('rename to '.length)
}
