import t from 'tap'
import { folderNameOf } from '../../daemon/personal/promote/folder-name.js'
import { linkTo, movedFrom } from '../helpers/sandbox.js'
import { GLOBAL, learnings, lines, memory, personalSandbox, PROJECT_LTM } from './fixtures.js'

const entry = text => `- (2024-01-10) [design] ${text}`

t.test('a directed audit vouches only for what the code or the statement bears out', async t => {
  const { call, write, commitOn, repo } = personalSandbox(t)
  commitOn('2024-01-01', { 'src/mail.ts': 'export const MAX_RETRIES = 3\n' }, 'Start')
  const rows = [
    ['mail', 'The mail client is in `src/mail.ts`', true],
    ['MAX_RETRIES', '`MAX_RETRIES` is 3', true],
    ['mail goes through Postmark', 'Mail goes through Postmark', false],
    ['we send mail through Postmark now', 'We send mail through Postmark', true],
    ['we moved from Mailgun to Postmark', 'We use Postmark', true],
    ['we moved from Mailgun to Postmark', 'Postmark drops big attachments', false],
    ['we send mail through Postmark now', 'We send mail through Mailgun', false],
    ['we send mail through Postmark now', 'The mail client is in `src/mail.ts`', false],
    ['mail', 'Mail uses Mailgun in `src/mail.ts`', false],
    ['mail', '`src/mail.ts` signs each mail', false],
    ['mail', 'The mail client is in `src/mail.ts`, and never retries', false],
    ['mail', 'Prefers short mail', false],
  ] as const
  for (const [context, text, isVerified] of rows) {
    write({ [PROJECT_LTM]: learnings(entry(text)) })
    const { verified, unjudged } = await call('ltm', { context })
    t.strictSame([verified, unjudged.map(one => one.text)], isVerified ? [1, []] : [0, [text]], `${context}: ${text}`)
  }
  write({ [PROJECT_LTM]: learnings(entry(rows[0][1])) })
  t.match(repo.memd('ltm', 'mail').stdout, /^Not judged by meaning: .*\n1 entries checked related to mail -- all verified correct\.\n$/)
  write({ [GLOBAL]: learnings('- (2024-01-10) Mail is down') })
  t.match(repo.memd('ltm', 'mail').stdout, /1 confirmed, 0 could not be judged; 1 problem above kept the audit from being complete\.\n$/)
})

t.test('a dismissed finding does not make its entry correct', async t => {
  const { call, write } = personalSandbox(t)
  write({ [GLOBAL]: learnings(entry('We use Mailgun')) })
  const context = 'we moved from Mailgun to Postmark'
  await call('dismiss', { ids: [(await call('ltm', { context })).findings[0].id] })
  t.match(await call('ltm', { context }), {
    verified: 0,
    findings: { length: 0 },
    unjudged: [{ line: 4, why: /^you dismissed its finding/ }],
  })
})

t.test('whatever ltm could not read or check is named, and its last line says so', async t => {
  const { call, write, repo } = personalSandbox(t)
  const rows = [
    [lines('# Memory', '- Likes tea'), [2]],
    [learnings('2024-01-10 [tip] No bullet'), [4]],
    [learnings('```', entry('Hidden')), [4]],
    [learnings('<!-- oops', entry('Hidden')), [4]],
    [learnings('<!-- like this:', entry('Sample'), '-->', '```', entry('Sample'), '```', 'Some prose.'), []],
  ] as const
  for (const [text, wanted] of rows) {
    write({ [GLOBAL]: text })
    t.strictSame(
      (await call('ltm')).problems.map(({ line }) => line),
      wanted,
      text,
    )
  }
  write({ [PROJECT_LTM]: linkTo('nowhere.md'), '.claude/memory/project-memory/lost-long-term-memory.md': learnings(entry('Tea')) })
  const { stdout } = repo.memd('ltm', '--all')
  t.match(
    stdout,
    /lost-long-term-memory.md: its repository was not found[^]*project-long-term-memory.md: a link that leads nowhere[^]*\nIncomplete -- /,
  )
  t.notMatch(stdout, 'No findings')
})

t.test('and so it is with promote', async t => {
  const { remember, write, repo, call } = personalSandbox(t)
  const paused = memory('project', 'Status', 'Search is paused until 2031-01-01.')
  remember({ 'paused.md': paused })
  t.match(repo.memd('promote').stdout, /\nNothing to promote\.\n$/)
  remember({ 'paused.md': paused, 'broken.md': '---\ntype: user\n', 'a/b/c/deep.md': paused })
  t.match(repo.memd('promote').stdout, /broken.md[^]*memory\/a\/b\/c: not read[^]*\nNo promotion is offered: 2 problems above/)
  write({ [`.claude/projects/${folderNameOf('/absent/place')}/memory/paused.md`]: paused })
  t.match((await call('promote', { scope: 'all' })).projects[0].problems, [{ message: 'its repository was not found' }])
})

t.test('on a terminal ltm takes "Apply all" in any case', async t => {
  const { write, read, typeInto } = personalSandbox(t)
  const [tea, rum] = [entry('Brew the tea twice'), entry('Age the rum longer')]
  write({ [GLOBAL]: learnings(tea, tea, tea, rum, rum) })
  t.match(
    await typeInto(
      ['ltm'],
      [
        ['1-3 of 3>', 'apply 1'],
        ['1-3 of 3>', 'Apply ALL'],
      ],
    ),
    'APPROVED: 3  SKIPPED: 0',
  )
  t.equal(read(GLOBAL), learnings(tea, rum))
})

t.test('a dismissal outlasts new words for the same evidence, and ends with new evidence', async t => {
  const { call, write, remember, commitOn, repo, env } = personalSandbox(t)
  commitOn('2024-01-01', { 'src/db.ts': 'export const pool = 1\n' }, 'Start')
  commitOn('2024-03-01', { 'lib/db.ts': movedFrom('src/db.ts') }, 'Move')
  write({ [PROJECT_LTM]: learnings(entry('See `src/db.ts`')) })
  remember({ 'pool.md': lines('---', 'type: project', 'modified: 2024-02-01T00:00:00Z', '---', 'The pool is in `src/db.ts`.') })
  const open = async () => [...(await call('ltm')).findings, ...(await call('promote')).projects[0].falseClaims].map(({ id }) => id)
  t.equal((await call('dismiss', { ids: await open() })).dismissed.length, 2)
  t.match(JSON.parse(repo.read(`${env.MEMD_HOME}/user/dismissed.json`)).dismissed, [{ fingerprint: /^2:/ }, { fingerprint: /^2:/ }])

  // The messages quote the commit, which now has another name.
  repo.git('commit', '--quiet', '--amend', '-m', 'Move it')
  t.strictSame(await open(), [])
  commitOn('2024-04-01', { 'app/db.ts': movedFrom('lib/db.ts') }, 'Move again')
  t.equal((await open()).length, 2)
})

t.test('wording that the repository contradicts is handed back', async t => {
  const { write, read, commitOn, typeInto } = personalSandbox(t)
  commitOn('2024-01-01', { 'src/mail.ts': 'export const send = 1\n', 'src/app.ts': '' }, 'Start')
  commitOn('2024-02-01', { 'src/mail.ts': null }, 'Drop mail')
  write({ [PROJECT_LTM]: learnings(entry('The mail client is in `src/mail.ts`')) })
  const clear = '\x15'
  const screen = await typeInto(
    ['ltm'],
    [
      ['1 of 1>', 'edit 1'],
      ['edit 1', ' today'],
      ['the new text says', `${clear}The mail client is in \`src/app.ts\``],
    ],
  )
  t.match(screen, 'the new text says `src/mail.ts`')
  t.match(read(PROJECT_LTM), /The mail client is in `src\/app\.ts`\n/)
})

t.test('a byte that is not valid gets one line, in a file that no repository answers for too', async t => {
  const { call, write } = personalSandbox(t)
  write({ [GLOBAL]: Buffer.from(learnings(entry('The caf\xe9 closes early')), 'latin1') })
  const { problems, checked } = await call('ltm')
  t.equal(checked, 1)
  t.strictSame(
    problems.map(({ message }) => /not valid UTF-8/.test(message)),
    [true],
  )
})
