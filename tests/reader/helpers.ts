import fs from 'node:fs'
import path from 'node:path'
import { PROJECT, writeTree } from '../helpers/sandbox.js'

export const LEASE = `export const MAX_HOLDERS = 4

export function shouldRenew(lease, now) {
  const used = (now - lease.start) / lease.length
  return used >= 0.75
}

export function release(lease) {
  lease.holder = undefined
}
`
export const RENEWS = 'The worker renews a lease after 75% of its time has passed, never sooner.'
export const DELETES = 'Releasing a lease deletes it from the table.'
export const CLEARS = 'Releasing a lease clears its holder.'
export const MEMORY = `# Leases\n\n- ${RENEWS}\n- ${DELETES}\n`

export const TRUE = { verdict: 'true', quotes: [{ file: 'src/lease.js', line: 5, text: 'return used >= 0.75' }] }
export const FALSE = {
  verdict: 'false',
  why: 'It only clears the holder.',
  quotes: [{ file: 'src/lease.js', line: 9, text: 'lease.holder = undefined' }],
  rewrite: CLEARS,
}

/**
 * Makes `scripted-reader.mjs` the user's reader. Each key of `script` is a part of a statement's text; its value is the answer, or
 * `{ act }` for what the program does on reaching that statement.
 */
export function scriptReader({ base, env }, script, settings = {}) {
  const [file, log] = [path.join(base, 'script.json'), path.join(base, 'tasks.log')]
  const command = [process.execPath, path.join(PROJECT, 'tests/reader/scripted-reader.mjs'), file, log]
  fs.writeFileSync(file, JSON.stringify(script))
  fs.writeFileSync(log, '')
  fs.mkdirSync(env.MEMD_HOME, { recursive: true, mode: 0o700 })
  writeTree(env.MEMD_HOME, { 'config.json': JSON.stringify({ reader: { command, ...settings } }) })
  const tasks = () =>
    fs
      .readFileSync(log, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map(line => JSON.parse(line))
  return { tasks, asked: () => tasks().flatMap(task => task.statements.map(statement => statement.text)) }
}

export const linesOf = text => text.split('\n').filter(Boolean)
export const proposals = repo => repo.json('queue').fixes.filter(fix => fix.origin === 'reader')
