import fs from 'node:fs'
import path from 'node:path'
import { resolvePaths } from '../../config/paths.js'
import { queueOf, userQueue } from '../../daemon/queue/queue.js'
import { replaceSpan } from '../../daemon/support/edits.js'
import { workspaceOf } from '../helpers/claims.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'

export const NOW = new Date(2031, 2, 4, 12)
export const STAMP = '<!-- stale-brain: verified 2031-03-04 -->'

export const code = name => `export function ${name}(input) {\n  return ['${name}', input, '${name}'].join('${name}')\n}\n`

/** `src/a.ts` and `src/b.ts` have moved to `lib/`, `src/gone.ts` is deleted and `src/ok.ts` stays. */
export function brokenProject(t, memory) {
  const box = sandbox(t)
  const sources = Object.fromEntries(['a', 'b', 'gone', 'ok'].map(name => [`src/${name}.ts`, code(`${name}Helper`)]))
  const written = box.repo.commit({ ...sources, ...(typeof memory === 'string' ? { 'CLAUDE.md': memory } : memory) })
  const broke = box.repo.commit({ 'lib/a.ts': movedFrom('src/a.ts'), 'lib/b.ts': movedFrom('src/b.ts'), 'src/gone.ts': null })
  return { ...box, written, broke, sha: broke.slice(0, 7) }
}

export function swapText(file, old, text) {
  const source = fs.readFileSync(file, 'utf8')
  const start = old === '' ? source.length : source.indexOf(old)
  return replaceSpan(file, source, { start, end: start + old.length }, text)
}

/** Queues one fix as an audit would, and returns its id. */
export async function queueFix(
  repo,
  operations,
  { origin = 'placement', personal = false, id = 'p-1', file = 'CLAUDE.md', proven = false } = {},
) {
  const queue = personal ? userQueue(resolvePaths(repo.env)) : queueOf(await workspaceOf(repo))
  const finding = {
    id,
    origin,
    rule: 'A',
    file,
    line: 1,
    reason: 'belongs elsewhere',
    evidence: [],
    fingerprint: id,
    fixes: [{ title: 'move it', operations, proven }],
  }
  const [entry] = await queue.add([finding as any])
  return entry.id
}

/** Every file under the folder with its text, so that a leftover fails a comparison too. */
export function contents(folder) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(name => !/^\.git(\/|$)/.test(name))
  return Object.fromEntries(
    names
      .sort()
      .filter(name => fs.lstatSync(path.join(folder, name)).isFile())
      .map(name => [name, fs.readFileSync(path.join(folder, name), 'latin1')]),
  )
}
