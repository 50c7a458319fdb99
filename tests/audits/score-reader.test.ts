import t from 'tap'
import { writeTree } from '../helpers/sandbox.js'
import { CODE, lines, numbered } from './project.js'
import { diff, truth, use, withReader } from './reader.js'

const WORKER = '- `src/queue/worker.ts` retries a failed job five times.'
const LINT = '- `npm run lint` is wonderful stuff.'
const WEAK = lines(
  '# Shop',
  '',
  '- `npm test` checks the order flow.',
  LINT,
  '- `src/api/routes.ts` lists orders for customers.',
  WORKER,
  '- Write clean code.',
)
const PLAUSIBLE = lines(
  '- `npm run build`: compile the sources',
  '- `npm test`: unit tests',
  '- `npm run lint`: style checks',
  '- `npm run migrate`: update the schema',
  '- `src/api/`: HTTP handlers for the storefront',
  '- `src/billing/`: invoices and VAT',
  '- `src/store/`: Postgres access',
  '- `src/ui/`: server-rendered pages',
  '- `src/queue/worker.ts`: the heartbeat of background jobs',
)
const quotes = [{ file: 'src/queue/worker.ts', line: 2, text: 'export function drain() {}' }]
const own = report => report.files.find(({ path }) => path === 'CLAUDE.md')
const global = report => report.files.find(({ kind }) => kind === 'global')

t.test('without a flag no reader starts, and one line says what is left', async t => {
  const { repo, sent } = withReader(t, { 'CLAUDE.md': WEAK })
  t.match(repo.memd('score').stdout, 'Not judged for truth and use: 5 statements. Add --review to ask your agent.')
  t.same(Object.keys(repo.json('score')), ['repo', 'files', 'problems', 'summary', 'cache', 'cacheWritten'])
  t.same(sent(), [])
})

t.test('a false statement costs what a contradicted claim does, while its proof stands', async t => {
  const { repo, script } = withReader(t, { 'CLAUDE.md': PLAUSIBLE })
  const before = own(repo.json('score'))
  script(truth('heartbeat', { verdict: 'false', why: 'it sends none', quotes }))
  const after = own(repo.json('score', '--review'))
  t.same([before.criteria.currency, after.criteria.currency], [15, 5])
  t.same([before.criteria.architecture, after.criteria.architecture], [15, 10])
  t.equal(after.topIssue, '1 statement that the reader found false')
  t.equal(repo.json('score', '--review').run.sent, 0)
  t.equal(own(repo.json('score')).score, after.score)
  repo.commit({ 'src/queue/worker.ts': CODE['src/queue/worker.ts'].replace('drain()', 'drain(beat)') })
  t.equal(own(repo.json('score')).score, before.score)
})

t.test('a useless statement earns nothing, and an edit reopens only its own statement', async t => {
  const text = WEAK.replace(/- `npm test`.*\n/, '')
  const { repo, script, exported } = withReader(t, { 'CLAUDE.md': text })
  t.equal(own(repo.json('score')).criteria.commands, 5)
  script(use('wonderful', { verdict: 'useless' }))
  t.equal(own(repo.json('score', '--review')).criteria.commands, 0)
  t.notMatch(repo.memd('score').stdout, 'Not judged')
  repo.write({ 'CLAUDE.md': text.replace('for customers', 'for staff') })
  t.equal(own(repo.json('score')).criteria.commands, 0)
  t.same(
    exported('score')
      .flatMap(task => task.statements)
      .filter(({ id }) => id.startsWith('u-'))
      .map(({ line }) => line),
    [4],
  )
})

t.test('a statement that shares no words with the code earns once the reader finds it true and of use', async t => {
  const { repo, script } = withReader(t, {
    'CLAUDE.md': lines(
      '- `src/billing/tax.ts`: what the treasury levies on each sale',
      '- `src/ui/page.ts`: all that a buyer sees while shopping',
    ),
  })
  const figures = (...args) => (report => [own(report).criteria.architecture, report.summary.reward])(repo.json('score', ...args))
  const [unread, reward] = figures()
  const quote = file => ({ verdict: 'true', why: 'its comment says so', quotes: [{ file, line: 1, text: CODE[file].split('\n')[0] }] })
  script(truth('treasury', quote('src/billing/tax.ts')), truth('buyer', quote('src/ui/page.ts')))
  const [read, rewardAfter] = figures('--review')
  t.same([unread, read], [0, 5])
  t.ok(rewardAfter > reward)
})

t.test("the reader's diff takes the place of memd's own, and needs its own approval", async t => {
  const { repo, script } = withReader(t, { 'CLAUDE.md': WEAK })
  t.match(own(repo.json('score')).fix.title, /^add 1 command/)
  const edits = [
    { text: 'Write clean code.' },
    { text: 'is wonderful stuff.', rewrite: 'finds unused imports.' },
    { rewrite: '`npm run build` compiles.' },
  ]
  script(diff('', { verdict: 'improve', why: 'says what the commands do', edits }))
  const { fix } = own(repo.json('score', '--review'))
  t.equal(fix.title, "use the reader's diff")
  t.same(
    repo.json('queue').fixes.map(({ id }) => id),
    [fix.id],
  )
  repo.memd('approve', '--all')
  t.equal(repo.read('CLAUDE.md'), WEAK)
  repo.memd('approve', fix.id)
  t.equal(
    repo.read('CLAUDE.md'),
    WEAK.replace('is wonderful stuff', 'finds unused imports').replace('- Write clean code.\n', '\n`npm run build` compiles.\n'),
  )
  repo.memd('undo')
  t.equal(repo.read('CLAUDE.md'), WEAK)
})

t.test('a diff that fails its checks is dropped', async t => {
  const { repo, exported, answersFile } = withReader(t, { 'CLAUDE.md': WEAK })
  const { id } = exported('score').at(-1).statements[0]
  const answer = (...edits) => ({ id, verdict: 'improve', edits })
  const faulty = answersFile([
    answer({ rewrite: 'Run `npm run reseed` first.' }),
    answer({ rewrite: numbered(41, at => `- Rule ${at}.`).join('\n') }),
    answer({ text: WORKER }),
    answer({ text: 'Write dirty code.' }),
    answer({ text: 'Write clean code.' }, { text: 'clean code.', rewrite: 'tests.' }),
    answer(),
  ])
  const report = repo.json('score', '--import', faulty)
  t.match(
    report.run.dropped.map(({ why }) => why),
    [/says `.*reseed`/, /changes 42 lines/, /loses `src\/queue\/worker.ts`/, /does not have/, /overlap/, /no edits/],
  )
  t.match(own(report).fix.title, /^add 1 command/)
  repo.write({ 'CLAUDE.md': `${WEAK}- Orders are kept for a year.\n` })
  t.match(repo.json('score', '--import', answersFile([answer({ text: 'Write clean code.' })])).run.dropped, [
    { why: /its text has changed/ },
  ])
})

t.test('the global file is judged on the criteria that can apply to it', async t => {
  const { repo, home, script, sent } = withReader(t, {})
  const graded = (text, ...args) => {
    writeTree(home, { '.claude/CLAUDE.md': text })
    return global(repo.json('score', ...args))
  }
  const sound = lines(
    '- Before deleting a branch, ask me first, because some hold unpushed experiments.',
    '- When a test is flaky, never add a retry, since that hides real races.',
    '- Keep replies under one screen.',
    '- Call me Kim, and skip the pleasantries.',
  )
  t.match(graded(sound), { score: 65, grade: 'C' })
  t.match(graded(sound, '--review'), {
    score: 80,
    grade: 'B',
    criteria: { commands: 0, architecture: 0, patterns: 10, conciseness: 15, currency: 0, actionability: 10 },
  })
  t.ok(sent().length > 0 && sent().every(task => task.root === undefined))
  t.equal(repo.json('score', '--review').run.sent, 0)
  script(use('', { verdict: 'useless' }))
  t.equal(graded(lines('- When you program, always produce correct programs, because wrong programs disappoint.'), '--review').score, 0)
  t.equal(graded('', '--review').score, 0)
})
