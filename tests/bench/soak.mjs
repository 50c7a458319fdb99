// Random work in three watched repositories while the daemon is killed now and then: node tests/bench/soak.mjs [seconds] [seed]
// Linux only, since it reads /proc. Exits 1 if one of the closing checks fails.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { processesIn } from './processes.mjs'

const BIN = fileURLToPath(new URL('../../dist/memd.js', import.meta.url))
const MAX_SECONDS = 540
const MODULES = 12
const BRANCHES = ['main', 'side']
const seconds = Math.min(Number(process.argv[2] ?? MAX_SECONDS), MAX_SECONDS)
const seed = Number(process.argv[3] ?? 1)

const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'memd-soak-')))
const identity = {
  GIT_AUTHOR_NAME: 'Soak',
  GIT_AUTHOR_EMAIL: 'soak@example.com',
  GIT_COMMITTER_NAME: 'Soak',
  GIT_COMMITTER_EMAIL: 'soak@example.com',
}
const env = {
  PATH: process.env.PATH,
  HOME: path.join(base, 'home'),
  MEMD_HOME: path.join(base, 'state'),
  LANG: 'C.UTF-8',
  GIT_CONFIG_NOSYSTEM: '1',
  ...identity,
}
env.NODE_OPTIONS = `--import=${new URL('heap-probe.mjs', import.meta.url).href}`
const counts = {}
const failures = { git: [], memd: [] }

let state = seed
const random = limit => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit)
const pick = items => items[random(items.length)]
const count = (name, amount = 1) => (counts[name] = (counts[name] ?? 0) + amount)

function git(repo, ...args) {
  const { status, stdout, stderr } = spawnSync('git', args, { cwd: repo.root, env, encoding: 'utf8' })
  count('git commands')
  count('tripwire lines', stderr.match(/⚡/g)?.length ?? 0)
  if (status !== 0) failures.git.push(`git ${args.join(' ')}: ${stderr}`)
  return stdout
}

function memd(repo, args, overrides = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd: repo.root,
    env: { ...env, ...overrides },
    encoding: 'utf8',
  })
  if (status !== 0 && status !== 1) failures.memd.push(`memd ${args.join(' ')}: ${stderr}`)
  return stdout
}

function write(repo, file, text, flag = 'w') {
  fs.mkdirSync(path.dirname(path.join(repo.root, file)), { recursive: true })
  fs.writeFileSync(path.join(repo.root, file), text, { flag })
}

function commit(repo) {
  git(repo, 'add', '--all')
  git(repo, 'commit', '--quiet', '--allow-empty', '-m', 'Work')
}

function makeRepo(name) {
  const repo = { root: path.join(base, name), branch: 'main', notes: { main: [], side: [] } }
  for (let index = 0; index < MODULES; index++) {
    write(
      repo,
      `src/module${index}.ts`,
      Array.from({ length: 30 }, (_, line) => `export const m${index}v${line} = ${random(1e9)}\n`).join(''),
    )
    write(repo, 'CLAUDE.md', `- Part ${index} lives in \`src/module${index}.ts\`.\n`, 'a')
  }
  git(repo, 'init', '--quiet', '--initial-branch=main')
  commit(repo)
  git(repo, 'branch', 'side')
  memd(repo, ['init'])
  return repo
}

const modulesOf = repo =>
  fs
    .readdirSync(path.join(repo.root, 'src'), { recursive: true, encoding: 'utf8' })
    .filter(file => file.endsWith('.ts'))
    .sort()
    .map(file => `src/${file}`)
const daemonPid = () => JSON.parse(fs.readFileSync(path.join(env.MEMD_HOME, 'daemon.json'), 'utf8')).daemon.pid

const WORK = {
  edits: repo => write(repo, pick(modulesOf(repo)), `// ${random(1e6)}\n`, 'a'),
  'memory edits'(repo) {
    const note = `- Note ${counts['memory edits']} must survive.`
    repo.notes[repo.branch].push(note)
    write(repo, 'CLAUDE.md', `${note}\n`, 'a')
  },
  moves(repo) {
    const from = pick(modulesOf(repo))
    const to = path.join(repo.root, 'src', `area${random(5)}`, path.basename(from))
    fs.mkdirSync(path.dirname(to), { recursive: true })
    fs.renameSync(path.join(repo.root, from), to)
  },
  commits: commit,
  checkouts(repo) {
    commit(repo)
    repo.branch = BRANCHES.find(branch => branch !== repo.branch)
    git(repo, 'checkout', '--quiet', repo.branch)
  },
  approvals: repo => count('fixes applied', Number(/APPROVED: (\d+)/.exec(memd(repo, ['approve', '--all']))?.[1] ?? 0)),
}

const KILLS = {
  async 'daemon kills'(repo) {
    process.kill(daemonPid(), 'SIGKILL')
    WORK.moves(repo)
    await sleep(50)
    if (random(2)) commit(repo)
    memd(repo, ['daemon', 'start'])
  },
  async 'approval kills'(repo) {
    const approval = spawn(process.execPath, [BIN, 'approve', '--all'], { cwd: repo.root, env, stdio: 'ignore' })
    setTimeout(() => approval.kill('SIGKILL'), 100 + random(400))
    await once(approval, 'exit')
  },
}

async function work(repos, share, killOneIn) {
  for (const until = Date.now() + seconds * 1000 * share; Date.now() < until; await sleep(random(120))) {
    const [name, action] = pick(Object.entries(killOneIn && random(killOneIn) === 0 ? KILLS : WORK))
    count(name)
    await action(pick(repos))
  }
}

async function footprint() {
  await sleep(8000)
  const proc = `/proc/${daemonPid()}`
  process.kill(daemonPid(), 'SIGUSR2')
  await sleep(3000)
  const live = JSON.parse(fs.readFileSync(path.join(env.MEMD_HOME, 'live-heap'), 'utf8'))
  const [heap, data] = [live.heap, live.data].map(bytes => Number((bytes / 2 ** 20).toFixed(1)))
  const megabytes = Math.round(Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`${proc}/status`, 'utf8'))[1]) / 1024)
  return { heap, data, megabytes, openFiles: fs.readdirSync(`${proc}/fd`).length }
}

/** Read from the disk: asking the daemon would make it check first, and hide a change that it missed. */
function queuesIn(home) {
  return fs
    .readdirSync(path.join(home, 'worktrees'))
    .sort()
    .map(name => {
      const file = path.join(home, 'worktrees', name, 'queue.json')
      const entries = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).entries : []
      return entries.filter(({ finding }) => finding.origin === 'verify').map(({ id, finding }) => ({ id, finding }))
    })
}

function lostLines(repo) {
  commit(repo)
  return BRANCHES.flatMap(branch => {
    const text = git(repo, 'show', `${branch}:CLAUDE.md`)
    const parts = Array.from({ length: MODULES }, (_, index) => `- Part ${index} lives in`)
    return [...parts, ...repo.notes[branch]].filter(line => text.split(line).length !== 2)
  })
}

const repos = ['one', 'two', 'three'].map(makeRepo)
await work(repos, 0.35, 12)
// One daemon lives through the rest. Compiled code grows fastest in its first two hundred commits, so the baseline comes after them.
await work(repos, 0.3)
const warm = await footprint()
await work(repos, 0.35)
for (const repo of repos) WORK.moves(repo)
const last = await footprint()

const kept = queuesIn(env.MEMD_HOME)
const fresh = path.join(base, 'fresh')
for (const repo of repos) memd(repo, ['verify'], { MEMD_HOME: fresh })
const lost = repos.flatMap(lostLines)
memd(repos[0], ['daemon', 'stop'])
await sleep(3000)
const leftovers = processesIn(env.HOME)

const checks = {
  [`the queue equals a fresh run's (${kept.flat().length} fixes)`]: kept.flat().length > 0 && isDeepStrictEqual(kept, queuesIn(fresh)),
  [`no line lost or doubled (${lost.length})`]: lost.length === 0,
  [`no git command failed (${failures.git.length})`]: failures.git.length === 0,
  [`no memd command failed (${failures.memd.length})`]: failures.memd.length === 0,
  [`no process left over (${leftovers.length})`]: leftovers.length === 0,
  [`live heap within 10% (${warm.heap} MB, then ${last.heap} MB)`]: last.heap <= warm.heap * 1.1,
  [`live heap without code within 10% (${warm.data} MB, then ${last.data} MB)`]: last.data <= warm.data * 1.1,
  [`process within 10% (${warm.megabytes} MB, then ${last.megabytes} MB)`]: last.megabytes <= warm.megabytes * 1.1,
  [`no more open files (${warm.openFiles}, then ${last.openFiles})`]: last.openFiles <= warm.openFiles,
}
console.log(`${seconds} s, seed ${seed}:`, counts)
for (const [name, holds] of Object.entries(checks)) console.log(holds ? 'ok    ' : 'FAILED', name)
for (const detail of [...lost, ...failures.git, ...failures.memd].slice(0, 10)) console.log(detail.trim())
if (Object.values(checks).every(Boolean)) fs.rmSync(base, { recursive: true })
else {
  console.log(`Kept for inspection: ${base}`)
  process.exitCode = 1
}
