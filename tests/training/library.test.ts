import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { PROJECT, sandbox, writeTree } from '../helpers/sandbox.js'
import { batch, COMMANDS, FALSE, RULE, shop, SOUND, stateOf } from './shop.js'

/** A project outside the checkout, with nothing installed but the packed build. */
const app = path.join(sandbox(t).base, 'app')
const npm = (...args: string[]) =>
  execFileSync('npm', [...args, '--ignore-scripts', '--offline', '--silent'], {
    cwd: app,
    env: { PATH: process.env.PATH, HOME: app },
    encoding: 'utf8',
  })
writeTree(app, { 'package.json': '{ "type": "module" }' })
// Packing the checkout itself would run `prepare`, which builds again under the other tests.
const manifest = JSON.parse(fs.readFileSync(path.join(PROJECT, 'package.json'), 'utf8'))
for (const name of manifest.files) fs.cpSync(path.join(PROJECT, name), path.join(app, '../source', name), { recursive: true })
writeTree(app, { '../source/package.json': JSON.stringify({ ...manifest, scripts: {} }) })
npm('install', `./${npm('pack', '../source').trim()}`)
fs.rmSync(path.join(app, '../source'), { recursive: true })

/** Runs a module in that project, and gives what its last line, an expression, comes to. It must print nothing and end by itself. */
function evaluate(repo, source: string) {
  const body = source.trim().replace(/[^\n]*$/, last => `fs.writeFileSync('result.json', JSON.stringify(${last}))`)
  writeTree(app, {
    'main.js': `import fs from 'node:fs'\nimport { verify, score } from 'agent-memd'\nconst cwd = process.argv[2]\n${body}`,
  })
  const { status, stdout, stderr } = repo.run(process.execPath, ['main.js', repo.root], { cwd: app })
  if (status !== 0 || stdout || stderr) throw new Error(`it ended with ${status}: ${stdout}${stderr}`)
  return JSON.parse(fs.readFileSync(path.join(app, 'result.json'), 'utf8'))
}

t.test('it gives what the commands give, and writes nothing', async t => {
  const { repo, base } = shop(t, { 'CLAUDE.md': SOUND + FALSE, 'src/billing/AGENTS.md': RULE })
  const gist = ({ claims }) =>
    claims.map(({ id, verdict, evidence, replacement, dismissed }) => ({ id, verdict, evidence, replacement, dismissed }))
  for (const state of ['no state yet', 'the state of earlier runs']) {
    const before = stateOf(base)
    const [verified, narrowed, since, scored, candidate] = evaluate(
      repo,
      `await Promise.all([verify({ cwd }), verify({ cwd, files: ['src'] }), verify({ cwd, since: 'HEAD~' }), score({ cwd }), score({ cwd, text: ${JSON.stringify(SOUND)} })])`,
    )
    t.strictSame(stateOf(base), before, state)
    const report = repo.json('verify')
    t.strictSame([gist(verified), verified.health, verified.coverage], [gist(report), report.health, report.coverage])
    t.strictSame(
      narrowed.files.map(file => file.path),
      ['src/billing/AGENTS.md'],
    )
    t.strictSame(
      since.claims.map(claim => claim.verdict),
      ['CONTRADICTED', 'CONTRADICTED'],
    )
    const { summary } = repo.json('score')
    t.strictSame([scored.summary, scored.reward, scored.commit], [summary, summary.reward, repo.git('rev-parse', 'HEAD')])
    t.strictSame({ id: null, ...candidate }, batch(repo, { text: SOUND })[0])
    repo.memd('dismiss', '--all')
  }
})

t.test('each call sees the work tree as it is then', async t => {
  const { repo } = shop(t)
  const rewards = evaluate(
    repo,
    `
    import { execFileSync } from 'node:child_process'
    const git = (...args) => execFileSync('git', args, { stdio: 'pipe' })
    const text = fs.readFileSync(cwd + '/CLAUDE.md', 'utf8')
    const steps = [
      () => {},
      () => fs.writeFileSync(cwd + '/CLAUDE.local.md', ''),
      () => fs.writeFileSync(cwd + '/CLAUDE.local.md', ${JSON.stringify(RULE)}),
      () => fs.rmSync(cwd + '/src/queue', { recursive: true }),
      () => {
        git('clone', '--quiet', cwd, cwd + '-new')
        git('-C', cwd + '-new', 'rm', '-r', 'src/api')
        git('-C', cwd + '-new', 'commit', '-m', 'Remove the routes')
        fs.rmSync(cwd, { recursive: true })
        fs.renameSync(cwd + '-new', cwd)
      },
    ]
    const rewards = []
    for (const step of steps) {
      step()
      const fresh = execFileSync('node_modules/.bin/memd', ['-C', cwd, 'score', 'CLAUDE.md', '--format', 'json'])
      rewards.push([JSON.parse(fresh).reward, (await score({ cwd, text })).reward, (await score({ cwd })).reward])
    }
    rewards`,
  )
  t.strictSame(
    rewards,
    rewards.map(([fresh]) => [fresh, fresh, fresh]),
  )
  t.ok(new Set(rewards.flat()).size >= 4, 'the steps changed the reward')
})

t.test("it leaves the caller's process alone, and rejects what it cannot do", async t => {
  const { repo } = shop(t)
  const [signals, isUnchanged, messages] = evaluate(
    repo,
    `
    const first = await verify({ cwd })
    const expected = JSON.stringify(first.claims)
    for (const claim of first.claims) claim.evidence.length = 0
    const calls = [verify({ cwd: cwd + '/none' }), verify({ cwd, since: 'none' }), score(cwd), score({ cwd, text: undefined }), score({ cwd, text: '', path: 'README.md' })]
    const messages = (await Promise.allSettled(calls)).map(({ reason }) => reason?.message)
    const signals = process.eventNames().filter(name => /^SIG/.test(String(name)));
    [signals, JSON.stringify((await verify({ cwd })).claims) === expected, messages]`,
  )
  t.strictSame([signals, isUnchanged], [[], true])
  t.match(messages, [/is not a folder/, /none is no commit/, /must be an object/, /"text" is missing/, /no agent loads README.md/])
})

t.test('its declarations type-check with no other package, and the files of the package stay reachable', async t => {
  writeTree(app, {
    'typed.ts': `
      import { type CandidateScore, score, type Verdict, verify } from 'agent-memd'
      export async function use(): Promise<[Verdict | undefined, CandidateScore, number | null]> {
        // @ts-expect-error
        const grade: number = (await score({ text: '' })).grade
        // @ts-expect-error
        await verify({ files: 'CLAUDE.md' })
        return [(await verify()).claims[0]?.verdict, await score({ text: '', path: 'AGENTS.md' }), (await score({ cwd: '.' })).summary.avgScore]
      }`,
    'required.cjs': `
      for (const file of ['package.json', 'config/memd.schema.json', 'dist/memd.js']) require.resolve('agent-memd/' + file)
      console.log(Object.keys(require('agent-memd')).join())`,
  })
  const run = (...args: string[]) => spawnSync(process.execPath, args, { cwd: app, env: {}, encoding: 'utf8' })
  for (const module of ['nodenext', 'preserve']) {
    const { status, stdout } = run(
      path.join(PROJECT, 'node_modules/typescript/bin/tsc'),
      '--noEmit',
      '--strict',
      '--lib',
      'es2022',
      '--module',
      module,
      'typed.ts',
    )
    t.strictSame([status, stdout], [0, ''], module)
  }
  t.equal(run('required.cjs').stdout, 'score,verify\n')
})

const PAGE = fs.readFileSync(path.join(PROJECT, 'docs/training.md'), 'utf8')
const exampleIn = (language: string) => PAGE.split(`\`\`\`${language}\n`)[1].split('```')[0]
const GROUP = [SOUND + RULE, COMMANDS, 'not\0text', `${COMMANDS}- Café \u2028 menus.\n`]
const expectedIn = repo => batch(repo, ...GROUP.map(text => ({ text }))).map(({ reward = 0 }) => reward)

t.test('the documented reward function in JavaScript', async t => {
  const { repo } = shop(t)
  writeTree(app, { 'reward.js': exampleIn('js') })
  const [rewards, refusal] = evaluate(
    repo,
    `import { rewards } from './reward.js';
    [await rewards(cwd, ${JSON.stringify(GROUP)}), await rewards(cwd, [''], 'README.md').catch(error => error.message)]`,
  )
  t.strictSame(rewards, expectedIn(repo))
  t.ok(rewards[0] > rewards[1] && rewards[1] > rewards[2])
  t.match(refusal, 'no agent loads README.md')
})

t.test(
  'the documented reward function in Python',
  { skip: Boolean(spawnSync('python3', ['--version']).error) && 'needs python3' },
  async t => {
    const { repo, env } = shop(t)
    const driver =
      'import sys\nreward = MemoryReward(sys.argv[1])\nprint(json.dumps([reward(group) for group in json.load(sys.stdin)]))\nreward.close()\n'
    const options = {
      cwd: app,
      env: { ...env, PATH: `${app}/node_modules/.bin${path.delimiter}${env.PATH}` },
      input: JSON.stringify([GROUP, GROUP.toReversed()]),
    }
    const { status, stdout, stderr } = repo.run('python3', ['-c', exampleIn('python') + driver, repo.root], options)
    const expected = expectedIn(repo)
    t.strictSame([status, stderr], [0, ''])
    t.strictSame(JSON.parse(stdout), [expected, expected.toReversed()])
  },
)
