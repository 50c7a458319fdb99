import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import processOnSpawn from 'process-on-spawn'

// tap would put its loaders into every child process, which makes memd start slowly and unlike it does for a user.
processOnSpawn.removeAllListeners()

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))
export const BIN = path.join(PROJECT, 'dist/memd.js')

export const movedFrom = source => ({ movedFrom: source })
export const linkTo = target => ({ linkTo: target })

/** Each value is the content, null to delete, `movedFrom(path)` or `linkTo(target)`. */
export function writeTree(folder, entries) {
  for (const [name, entry] of Object.entries<any>(entries)) {
    const file = path.join(folder, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    if (entry === null) fs.rmSync(file, { recursive: true })
    else if (entry.movedFrom) fs.renameSync(path.join(folder, entry.movedFrom), file)
    else if (entry.linkTo) fs.symlinkSync(entry.linkTo, file)
    else fs.writeFileSync(file, entry)
  }
}

/** A real repository, with the built memd to run in it. */
export class Repo {
  constructor(
    readonly root: string,
    readonly env: Record<string, string>,
  ) {}

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim()
  }

  run(command, args, options = {}) {
    return spawnSync(command, args, { cwd: this.root, env: this.env, encoding: 'utf8', timeout: 60_000, ...options })
  }

  write(entries) {
    writeTree(this.root, entries)
  }

  read(file) {
    return fs.readFileSync(path.resolve(this.root, file), 'utf8')
  }

  /** Returns the new commit's sha. */
  commit(entries = {}, message = 'Work') {
    this.write(entries)
    // One process, since a large one such as this is slow to start others.
    const script = 'git add --all >&2 && git commit --quiet --allow-empty -m "$1" >&2 && exec git rev-parse HEAD'
    return execFileSync('/bin/sh', ['-c', script, 'sh', message], { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim()
  }

  memd(...args) {
    return this.run(process.execPath, [BIN, ...args])
  }

  json(...args) {
    const { stdout, stderr } = this.memd(...args, '--format', 'json')
    if (!stdout) throw new Error(`memd ${args.join(' ')} printed no JSON: ${stderr}`)
    return JSON.parse(stdout)
  }
}

/** A scratch HOME and MEMD_HOME with one empty repository, removed when the test ends. */
export function sandbox(t) {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'memd-test-')))
  const home = path.join(base, 'home')
  const env = {
    PATH: process.env.PATH!,
    HOME: home,
    MEMD_HOME: path.join(base, 'state'),
    LANG: 'C.UTF-8',
    NO_COLOR: '1',
    GIT_CONFIG_NOSYSTEM: '1',
  }
  writeTree(home, {
    '.gitconfig':
      '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n',
  })
  t.teardown(() => remove(base))

  function addRepo(name) {
    const repo = new Repo(path.join(base, name), env)
    fs.mkdirSync(repo.root, { recursive: true })
    repo.git('init', '--quiet')
    return repo
  }
  return { base, home, env, addRepo, repo: addRepo('project') }
}

/** A hook's worker may still be writing its caches, and Node's own retries do not remove what came meanwhile. */
async function remove(folder: string, tries = 20) {
  try {
    fs.rmSync(folder, { recursive: true, force: true })
  } catch (error) {
    if (tries === 0) throw error
    await sleep(250)
    await remove(folder, tries - 1)
  }
}
