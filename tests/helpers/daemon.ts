import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { digest } from '../../daemon/support/hash.js'
import { processIdentity } from '../../daemon/support/processes.js'
import { BIN, PROJECT, sandbox } from './sandbox.js'

/** A project whose CLAUDE.md mentions `src/db.ts` on line 3 and `src/api.ts` on line 4. */
export const SMALL_PROJECT = {
  'CLAUDE.md': '# Shop\n\n- Queries live in `src/db.ts`.\n- Routes live in `src/api.ts`.\n',
  'src/db.ts': 'export const query = (sql: string) => sql\n',
  'src/api.ts': 'export const routes = ["/orders", "/items"]\n',
  'notes.txt': 'first\n',
}

/** Polls until `read` gives `wanted`, and returns what it gave last, for the test to assert. */
export async function eventually(read, wanted: unknown = true, limitMs = 25_000) {
  const deadline = Date.now() + limitMs
  for (;;) {
    const value = await read()
    if (isDeepStrictEqual(value, wanted) || Date.now() > deadline) return value
    await sleep(25)
  }
}

export const isRunning = pid => processIdentity(pid) !== undefined

/** A reason to skip, where the tool is absent. */
export const missing = command => spawnSync(command, ['--version']).status !== 0 && `${command} is not installed`

const readJson = file => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined)

/** Runs a program without blocking the test. */
export async function runAsync(repo, command, args) {
  const child = spawn(command, args, { cwd: repo.root, env: repo.env })
  const output = { stdout: '', stderr: '' }
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', text => (output[stream] += text))
  const [status] = await once(child, 'close')
  return { status, ...output }
}

/** A second installation of the built memd, which a test may change or delete. Returns its entry file. */
export function copyOfMemd(folder) {
  for (const name of ['dist', 'systemd', 'launchd', 'package.json'])
    fs.cpSync(path.join(PROJECT, name), path.join(folder, name), { recursive: true })
  return path.join(folder, 'dist/memd.js')
}

/** A sandbox whose daemons end with the test. It reads memd's state from the disk, since asking would itself cause a check. */
export function daemonSandbox(t) {
  const box = sandbox(t)
  const inState = (...names) => path.join(box.env.MEMD_HOME, ...names)
  const record = () => readJson(inState('daemon.json'))?.daemon
  const log = (message?) => {
    const lines = fs.existsSync(inState('daemon.log')) ? fs.readFileSync(inState('daemon.log'), 'utf8').split('\n').slice(0, -1) : []
    return lines.map(line => JSON.parse(line)).filter(entry => !message || entry.msg === message)
  }
  t.teardown(async () => {
    const daemon = record()
    if (!daemon || processIdentity(daemon.pid) !== daemon.identity) return
    process.kill(daemon.pid, 'SIGKILL')
    await eventually(() => isRunning(daemon.pid), false)
  })

  /** `file:line` of each stored finding of verification. */
  const queued = (repo = box.repo) =>
    (readJson(inState('worktrees', digest(repo.root), 'queue.json'))?.entries ?? [])
      .filter(({ finding }) => finding.origin === 'verify')
      .map(({ finding }) => `${finding.file}:${finding.line}`)

  /** Waits until the daemon has logged nothing for a while. */
  async function idle() {
    for (let length = -1; length !== log().length; await sleep(600)) length = log().length
  }

  /** `memd init`, then waits until the folders are watched. */
  async function init(repo = box.repo, bin = BIN) {
    const result = repo.run(process.execPath, [bin, 'init'])
    if (result.status === 2) throw new Error(result.stderr)
    await eventually(() => record()?.worktrees[repo.root]?.reconcileSeconds > 0)
    return result
  }
  return { ...box, inState, record, log, queued, idle, init }
}

function extendDeadline(repo) {
  const launcher = path.resolve(repo.root, repo.git('rev-parse', '--git-common-dir'), 'memd/hook')
  const preload = pathToFileURL(path.join(PROJECT, 'tests/helpers/patient-clock.mjs')).href
  fs.writeFileSync(
    launcher,
    repo.read(launcher).replace('"$node" "$entry"', () => `"$node" --import "${preload}" "$entry"`),
  )
}

/** What the tripwire printed during a git command, which must succeed. */
export function tripsOf(repo, ...args) {
  extendDeadline(repo)
  const { status, stdout, stderr } = repo.run('git', args)
  if (status !== 0) throw new Error(`git ${args.join(' ')} failed: ${stderr}`)
  return `${stdout}${stderr}`.match(/⚡ memd: .*/g) ?? []
}

export function commitTrips(repo, entries, ...flags) {
  repo.write(entries)
  repo.git('add', '--all')
  return tripsOf(repo, 'commit', '--quiet', '--allow-empty', '-m', 'Work', ...flags)
}

/** The `file:line` that each line of the tripwire names. */
export const placesOf = lines => lines.map(line => line.split(' ')[2])
