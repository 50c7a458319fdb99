import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import readline from 'node:readline'
import t from 'tap'
import { truth, withReader } from '../audits/reader.js'
import { apiOf } from '../helpers/api.js'
import { BIN, linkTo, writeTree } from '../helpers/sandbox.js'
import { batch, COMMANDS, FALSE, LAYOUT, lines, memdWith, RULE, shop, SOUND, stateOf } from './shop.js'

const figuresOf = ({ score, grade, criteria, reward }) => ({ score, grade, criteria, reward })

t.test('in one batch, each candidate gets what the same text gets in the work tree', async t => {
  const committed = {
    'CLAUDE.md': `${SOUND}${FALSE}\n@docs/more.md\n`,
    'docs/more.md': RULE,
    'src/queue/AGENTS.md': LAYOUT,
    'GEMINI.md': linkTo('CLAUDE.md'),
  }
  const { repo } = shop(t, committed)
  const cases = [
    ['CLAUDE.md', SOUND],
    ['CLAUDE.md', SOUND + FALSE],
    ['CLAUDE.md', `${SOUND}- \`drainJobs()\` and \`cancelOrder()\` call \`neverWritten()\` in \`src/none.ts\`.\n`],
    ['CLAUDE.md', `${SOUND}- \`applyMigrations()\` applies pending schema migrations, in \`withTransaction()\`.\n`],
    ['CLAUDE.md', ''],
    ['CLAUDE.md', `${COMMANDS}@docs/more.md\n`.replaceAll('\n', '\r\n')],
    ['GEMINI.md', LAYOUT, 'CLAUDE.md'],
    ['docs/more.md', RULE + FALSE, 'CLAUDE.md'],
    ['src/billing/CLAUDE.md', RULE.replace('When you', 'Whenever you')],
    ['new/folder/AGENTS.md', `${COMMANDS}- This file is in \`new/folder/\`.\n`],
    ['CLAUDE.local.md', COMMANDS + FALSE],
    ['CLAUDE.md', SOUND],
  ]
  const answers = batch(repo, ...cases.map(([path, text]) => ({ path, text })))
  for (const [at, [file, text, scored = file]] of cases.entries()) {
    repo.write({ [file]: text })
    const { files, summary } = await apiOf(repo)('score')
    t.strictSame(
      figuresOf(answers[at]),
      figuresOf({ ...files.find(({ path }) => path === scored), reward: summary.reward }),
      `${at}: ${file}`,
    )
    repo.git('checkout', '--', '.')
    repo.git('clean', '-fdxq')
  }
  t.ok(answers[1].reward < answers[0].reward && answers[1].score < answers[0].score, 'false lines cost')
  t.ok(answers[4].reward < answers[0].reward, 'so does emptying the file')
  t.match([answers[6], answers[7]], [{ path: 'CLAUDE.md' }, { path: 'docs/more.md', scoredAs: 'CLAUDE.md' }])
})

t.test('a file, standard input and a batch agree, and none of them writes anything', async t => {
  const { repo, base } = shop(t)
  const text = SOUND + RULE
  writeTree(base, { 'draft.txt': text, 'wide.txt': Buffer.from(`\uFEFF${text}`, 'utf16le') })
  repo.write({ 'notes/draft.md': text })
  for (const state of ['no state yet', 'the state of earlier runs']) {
    const before = stateOf(base)
    const [answer] = batch(repo, { text })
    const results = [
      repo.json('score', path.join(base, 'draft.txt')),
      repo.json('score', '../wide.txt', '--as', 'CLAUDE.md'),
      repo.json('-C', 'notes', 'score', 'draft.md'),
      JSON.parse(memdWith(repo, text, 'score', '-', '--format', 'json').stdout),
    ]
    t.strictSame(
      results.map(figuresOf),
      results.map(() => figuresOf(answer)),
    )
    t.match(
      memdWith(repo, text, 'score', '-').stdout,
      `Candidate for CLAUDE.md: ${answer.score} (${answer.grade})\nReward: ${answer.reward.toFixed(4)}\n`,
    )
    t.strictSame(stateOf(base), before, state)
    repo.memd('score')
  }
})

t.test('the default path is the file in use, and a memory file is scored in its own place', async t => {
  const { repo } = shop(t, { 'AGENTS.md': SOUND, 'CLAUDE.md': '@AGENTS.md\n', 'src/billing/CLAUDE.md': RULE })
  t.equal(batch(repo, { text: COMMANDS })[0].path, 'AGENTS.md')
  t.match(repo.json('-C', 'src', 'score', 'billing/CLAUDE.md'), { path: 'src/billing/CLAUDE.md', kind: 'subfolder' })
})

t.test('a rule moves the reward, and the global file does not', async t => {
  const { repo, home } = shop(t)
  const personal = 'When a task is unclear, ask one question before you edit.\n'
  const [rule, global] = batch(repo, { path: '.claude/rules/money.md', text: RULE }, { path: '~/.claude/CLAUDE.md', text: personal })
  const { reward } = repo.json('score').summary
  t.ok(rule.reward > reward)
  writeTree(home, { '.claude/CLAUDE.md': personal })
  t.strictSame(figuresOf(global), figuresOf({ ...repo.json('score').files.find(({ kind }) => kind === 'global'), reward }))
})

t.test('a candidate cannot opt out of its own score', async t => {
  const { repo } = shop(t, { 'CLAUDE.md': SOUND + FALSE })
  const [plain, skipped] = batch(
    repo,
    { text: `---\naudit-keep: true\n---\n${SOUND}${FALSE}` },
    { text: `---\naudit-skip: true\n---\n${SOUND}${FALSE}` },
  )
  t.strictSame(skipped, plain)
  repo.write({ '.memd.json': JSON.stringify({ ignore: ['CLAUDE.md'] }) })
  t.strictSame(batch(repo, { text: `---\naudit-keep: true\n---\n${SOUND}${FALSE}` }), [plain])
})

t.test('a bad line gets an error, and the rest go on', async t => {
  const { repo } = shop(t)
  const bad: [unknown, unknown, RegExp][] = [
    ['nonsense', null, /not JSON/],
    ['{"id": "cut", "text": "# Sh', 'cut', /not JSON/],
    ['[1]', null, /not a JSON object/],
    [{ id: 1 }, 1, /"text" is missing/],
    [{ id: 2, text: '', path: 7 }, 2, /"path" is not a string/],
    [{ id: 3, text: '', path: '../CLAUDE.md' }, 3, /outside the repository/],
    [{ id: 4, text: '', path: 'src/api/routes.ts' }, 4, /no agent loads src\/api\/routes.ts/],
    [{ id: 5, text: '', path: 'src' }, 5, /not a file/],
    [{ id: 6, text: 'a\0b' }, 6, /binary/],
    [{ id: 7, text: 'word '.repeat(500_000) }, 7, /larger than 2 MB/],
    [{ id: 8, text: 'word '.repeat(3_200_000) }, 8, /larger than 2 MB/],
  ]
  const good = { id: { group: 'é\u2028', rollout: 0 }, text: SOUND }
  const [first, ...rest] = batch(repo, good, ...bad.map(([line]) => line), '', good)
  t.strictSame(rest.pop(), first)
  t.strictSame(first.id, good.id)
  t.strictSame(
    rest.map(answer => [Object.keys(answer), answer.id]),
    bad.map(([, id]) => [['id', 'error'], id]),
  )
  t.match(
    rest.map(({ error }) => error),
    bad.map(([, , message]) => message),
  )
})

t.test('each line is answered before the next is sent, also after the batch has forgotten its early work', async t => {
  const { repo } = shop(t)
  const child = spawn(process.execPath, [BIN, 'score', '--batch'], { cwd: repo.root, env: repo.env })
  t.teardown(() => void child.kill())
  const answers = readline.createInterface(child.stdout)[Symbol.asyncIterator]()
  const ask = async (text: string) => {
    child.stdin.write(`${JSON.stringify({ text })}\n`)
    return JSON.parse((await answers.next()).value)
  }
  const first = await ask(SOUND + RULE + FALSE)
  for (let round = 0; round < 600; round++) await ask(`- \`loadA${round}()\` and \`loadB${round}()\` read \`src/gone${round}.ts\`.\n`)
  t.strictSame(await ask(SOUND + RULE + FALSE), first)
  child.stdin.end()
  t.strictSame(await once(child, 'exit'), [0, null])
})

t.test('wrong usage is one line that names the way out', async t => {
  const { repo } = shop(t)
  const cases: [string[], RegExp][] = [
    [['CLAUDE.md', '--review'], /a reader cannot judge a candidate/],
    [['-', '--reader', 'claude'], /a reader cannot judge a candidate/],
    [['--batch', '--export', '-'], /a reader cannot judge a candidate/],
    [['--as', 'CLAUDE.md'], /--as needs a candidate/],
    [['--batch', 'CLAUDE.md'], /--batch reads standard input/],
    [['--batch', '--as', 'CLAUDE.md'], /give each line a "path"/],
    [['none.md'], /none.md cannot be scored: it does not exist/],
    [['src'], /it is a folder/],
    [['-', '--as', 'README.md'], /no agent loads README.md/],
  ]
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = memdWith(repo, '', 'score', ...args)
    t.strictSame([status, stdout, stderr.split('\n').length], [2, '', 2], args.join(' '))
    t.match(stderr, message)
  }
})

t.test("a reader's stored answer counts for the same statement in a candidate", async t => {
  const worker = {
    'src/queue/worker.ts': lines('// The worker drains pending jobs, and never retries failed deliveries.', 'export function drain() {}'),
  }
  const statement = '- `src/queue/worker.ts` drains pending jobs, and retries failed deliveries.'
  const { repo, script, sent } = withReader(t, { ...worker, 'CLAUDE.md': lines('# Shop', '', statement) })
  const text = lines('# Shop', '', '- `npm test` runs vitest.', statement)
  const [unread] = batch(repo, { text })
  script(
    truth('retries', {
      verdict: 'false',
      why: 'it never retries',
      quotes: [{ file: 'src/queue/worker.ts', line: 2, text: 'export function drain() {}' }],
    }),
  )
  repo.memd('score', '--review')
  const tasks = sent().length
  const [read] = batch(repo, { text })
  t.ok(read.score < unread.score)
  t.ok(read.reward < unread.reward)
  t.equal(sent().length, tasks, 'no reader was started')
  repo.write({ 'CLAUDE.md': text })
  const { files, summary } = repo.json('score')
  t.strictSame(figuresOf(read), figuresOf({ ...files[0], reward: summary.reward }))
})
