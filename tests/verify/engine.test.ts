import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import t from 'tap'
import { workspaceOf } from '../helpers/claims.js'
import { action, body, OPENING, perform } from '../helpers/random-work.js'
import { BIN, movedFrom, Repo, sandbox } from '../helpers/sandbox.js'

const DAY = 86_400_000
const verdicts = ({ claims }) => claims.map(claim => `${claim.verdict} ${claim.anchor}`)

t.test('only claims whose reads changed are checked again', async t => {
  const { repo } = sandbox(t)
  repo.commit({
    'CLAUDE.md': 'Use `makeOrder` and `src/a.ts`, `src/b.ts`, `src/never.ts`.\n',
    'src/a.ts': body('makeOrder'),
    'src/b.ts': body('b'),
    'other.ts': 'x\n',
  })
  const workspace = await workspaceOf(repo)
  const first = await workspace.verify()
  repo.write({ 'other.ts': 'y\n' })
  t.equal((await workspace.verify()).rechecked, 0)
  t.equal((await (await workspaceOf(repo)).verify()).rechecked, 0, 'also in a new process')

  repo.write({ 'CLAUDE.md': `# Title\n\n${repo.read('CLAUDE.md')}` })
  t.strictSame(
    (await workspace.verify()).claims.map(claim => claim.id),
    first.claims.map(claim => claim.id),
    'ids outlast other lines',
  )

  repo.write({ 'src/b.ts': null })
  const { claims } = await workspace.verify()
  t.strictSame(
    claims.map(claim => [claim.verdict, claim.fresh]),
    [
      ['CONFIRMED', true],
      ['CONFIRMED', true],
      ['CONTRADICTED', false],
      ['STALE', false],
    ],
  )
})

t.test('half-lives', async t => {
  const { repo } = sandbox(t)
  repo.commit({
    'CLAUDE.md': 'See `src/a.ts`.\n\n## stale-brain config\nhalf-life PATH: 14d\nhalf-life PATH: 20d\nhalf-life PATH soon `src/x.ts`\n',
    'src/a.ts': 'x\n',
  })
  let days = 0
  const start = Date.now()
  const workspace = await workspaceOf(repo, () => new Date(start + days * DAY))
  const first = await workspace.verify()
  t.strictSame(
    first.problems.map(problem => problem.line),
    [6],
  )
  const stateAfter = async elapsed => {
    days = elapsed
    return (await workspace.verify()).claims.map(({ verdict, fresh, halfLife }) => ({ verdict, fresh, halfLife }))
  }
  t.strictSame(await stateAfter(13), [{ verdict: 'CONFIRMED', fresh: true, halfLife: 14 }])
  t.strictSame(await stateAfter(15), [{ verdict: 'CONFIRMED', fresh: false, halfLife: 14 }], 'age brings a new check, not a verdict')
})

t.test('a merged branch is cited by its own commit', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'CLAUDE.md': 'See `src/a.ts`.\n', 'src/a.ts': body('a') })
  repo.git('switch', '-qc', 'topic')
  const moved = repo.commit({ 'lib/a.ts': movedFrom('src/a.ts') })
  repo.git('switch', '-q', 'main')
  repo.commit({ 'x.txt': 'x\n' })
  repo.git('merge', '-q', '--no-edit', 'topic')
  const { claims } = await (await workspaceOf(repo)).verify()
  t.strictSame(
    claims.map(claim => claim.evidence),
    [[{ text: `${moved.slice(0, 7)} moved it to lib/a.ts`, commit: moved, direct: true }]],
  )
})

t.test('less history makes memd less sure', async t => {
  const { repo, base, env } = sandbox(t)
  repo.commit({ 'CLAUDE.md': 'See `src/a.ts` and `src/k.ts`.\n', 'src/a.ts': body('a'), 'src/k.ts': 'k\n' })
  repo.commit({ 'src/b.ts': movedFrom('src/a.ts') })
  repo.git('clone', '-q', '--depth', '1', `file://${repo.root}`, path.join(base, 'shallow'))
  const clone = new Repo(path.join(base, 'shallow'), env)
  const workspace = await workspaceOf(clone)
  const shallow = await workspace.verify()
  t.strictSame([shallow.history, verdicts(shallow)], ['shallow', ['STALE src/a.ts', 'CONFIRMED src/k.ts']])

  clone.git('fetch', '-q', '--unshallow')
  const deepened = await workspace.verify()
  t.strictSame([deepened.history, verdicts(deepened)], ['full', ['CONTRADICTED src/a.ts', 'CONFIRMED src/k.ts']])

  fs.rmSync(path.join(clone.root, '.git'), { recursive: true })
  const plain = await (await workspaceOf(clone)).verify()
  t.strictSame([plain.history, verdicts(plain)], ['none', ['STALE src/a.ts', 'CONFIRMED src/k.ts']])
})

t.test('a partial clone fetches nothing', async t => {
  const { repo, base, env } = sandbox(t)
  repo.commit({ 'CLAUDE.md': 'See `src/a.ts` and `makeOrder`.\n', 'src/a.ts': body('makeOrder') })
  repo.commit({ 'src/a.ts': null, 'src/b.ts': 'other\n' })
  repo.git('config', 'uploadpack.allowFilter', 'true')
  repo.git('clone', '-q', '--filter=blob:none', `file://${repo.root}`, path.join(base, 'partial'))
  const clone = new Repo(path.join(base, 'partial'), env)
  const packs = () => fs.readdirSync(path.join(clone.root, '.git/objects/pack'))
  const before = packs()
  const result = await (await workspaceOf(clone)).verify()
  t.strictSame([result.history, verdicts(result), packs()], ['shallow', ['CONTRADICTED src/a.ts', 'UNVERIFIABLE makeOrder'], before])
})

t.test('a cited line that drifted from its symbol', async t => {
  const { repo } = sandbox(t)
  repo.commit({
    'CLAUDE.md': '`makeOrder` is at `a.ts:2`.\n\n`makeOrder` is at `a.ts:50`.\n\nSearch for `makeOrder` near `a.ts:2`.\n',
    'a.ts': '\n'.repeat(60) + body('makeOrder'),
  })
  const { claims } = await (await workspaceOf(repo)).verify()
  t.strictSame(
    claims.filter(claim => claim.drift).map(claim => [claim.line, claim.drift]),
    [[1, { cited: 2, actual: 61, symbol: 'makeOrder' }]],
  )
})

t.test('after any edits, moves and commits the incremental result equals a run from nothing', async t => {
  const essence = ({ claims, conflicts, problems }) =>
    JSON.parse(
      JSON.stringify({ conflicts, problems, claims }, (key, value) =>
        ['fresh', 'checkedAt', 'confirmedAt'].includes(key) ? undefined : value,
      ),
    )

  const { addRepo, base } = sandbox(t)
  let runs = 0
  let contradictions = 0
  const kindsBroken = new Set()
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 12, maxLength: 16 }), async steps => {
      const repo = addRepo(`run${runs++}`)
      for (const step of OPENING) perform(repo, step)
      const longLived = await workspaceOf(repo)
      for (const [index, step] of steps.entries()) {
        perform(repo, step)
        const incremental = essence(await (index % 3 === 2 ? await workspaceOf(repo) : longLived).verify())
        const fromNothing = await workspaceOf(new Repo(repo.root, { ...repo.env, MEMD_HOME: path.join(base, `fresh-${runs}-${index}`) }))
        if (!t.strictSame(incremental, essence(await fromNothing.verify()))) return false
        contradictions += incremental.claims.filter(claim => claim.verdict === 'CONTRADICTED').length
        for (const { kind, verdict } of incremental.claims) if (kind && verdict === 'CONTRADICTED') kindsBroken.add(kind)
      }
      return true
    }),
    { seed: 20_260_731, numRuns: Number(process.env.PROPERTY_RUNS ?? 8), endOnFailure: true },
  )
  t.ok(contradictions > 50, 'the sequences do break claims')
  t.ok(kindsBroken.size >= 7, `also those about structure: ${[...kindsBroken].join()}`)
})

t.test('a grammar is loaded only when a claim needs a file parsed again', async t => {
  const { repo, base, env } = sandbox(t)
  const [log, spy] = [path.join(base, 'loaded.txt'), path.join(base, 'spy.cjs')]
  fs.writeFileSync(
    spy,
    `for (const name of ['instantiate', 'compile']) {
    const real = WebAssembly[name]
    WebAssembly[name] = (bytes, ...rest) => (bytes.byteLength > 100000 && require('fs').appendFileSync(${JSON.stringify(log)}, '.'), real(bytes, ...rest))
  }`,
  )
  const loadsGrammar = (...args) => {
    fs.writeFileSync(log, '')
    repo.run(process.execPath, ['--require', spy, BIN, ...args], { env })
    return fs.readFileSync(log, 'utf8') !== ''
  }
  repo.commit({
    'CLAUDE.md': 'Call `Cart.clear`. `MAX_LINES` is 20.\n',
    'cart.ts': 'export class Cart { clear() {} }\nconst MAX_LINES = 20\n',
    'other.ts': body('a'),
  })
  t.ok(loadsGrammar('verify'))
  repo.commit({ 'other.ts': body('b'), 'new.py': 'def run(): pass\n' })
  t.notOk(loadsGrammar('verify', '--since', 'HEAD~1'))
  repo.commit({ 'cart.ts': 'export class Cart { empty() {} }\nconst MAX_LINES = 20\n' })
  t.ok(loadsGrammar('verify', '--since', 'HEAD~1'))
})
