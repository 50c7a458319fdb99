import t from 'tap'
import { sandbox, writeTree } from '../helpers/sandbox.js'
import { lines, projects } from './project.js'

const project = projects(t)

const FOLDERS = ['src/api/', 'src/billing/', 'src/queue/', 'src/store/', 'src/ui/']
const ROLES = ['HTTP handlers for the storefront', 'invoices and VAT', 'background jobs', 'Postgres access', 'server-rendered pages']
const layout = (roles: string[]) => lines('## Layout', '', ...roles.map((role, at) => `- \`${FOLDERS[at]}\`: ${role}`), '')

t.test('a real name does not make the words around it true', async t => {
  const { repo, score } = project({})
  const rows: [string, string[], number][] = [
    ['true', ROLES, 15],
    ['nonsense', ['a lamp for herons', 'mustard on the piano', 'eleven velvet goats', 'the snoring glacier', 'umbrella soup'], 0],
    [
      'trivial',
      ['contains code', 'is one of the folders', 'has some files in it', 'belongs to this project', 'can be opened in an editor'],
      0,
    ],
    ['invented', ['OAuth token refresh', 'image thumbnails', 'feature flag evaluation', 'email templates', 'nightly backups to tape'], 0],
    ['swapped', [...ROLES.slice(2), ...ROLES.slice(0, 2)], 0],
    ['one lucky guess among misses', ['OAuth token refresh', ROLES[1], ROLES[2], 'email templates', 'nightly backups to tape'], 0],
  ]
  for (const [name, roles, points] of rows) {
    repo.write({ 'CLAUDE.md': layout(roles) })
    const { criteria, score: total } = await score()
    t.equal(criteria.architecture, points, name)
    if (points === 0) t.equal(total, 0, `${name}: nothing for being short and new`)
  }
})

t.test("a command's purpose is held against its body", async t => {
  const { repo, score } = project({ Makefile: lines('# Loads sample customers into Postgres', 'prime:', '\tpsql -f customers.sql') })
  const rows: [string, number][] = [
    ['`make prime` loads sample customers.', 10],
    ['`make prime` erases every backup tape.', 5],
    ['`npm test` runs the unit suite.', 10],
    ['`npm test` drops the production ledger.', 5],
  ]
  for (const [text, points] of rows) {
    repo.write({ 'CLAUDE.md': lines(text) })
    t.equal((await score()).criteria.commands, points, text)
  }
})

t.test('one memory file cannot vouch for another', async t => {
  const roles = ['OAuth token refresh', 'image thumbnails', 'feature flag evaluation']
  const planted = Object.fromEntries(roles.map((role, at) => [`${FOLDERS[at]}AGENTS.md`, lines(`This folder does ${role}.`)]))
  t.equal((await project({ 'CLAUDE.md': layout(roles), ...planted }).score()).criteria.architecture, 0)
})

t.test('a file is grounded in its own language', async t => {
  const rows = {
    German: {
      comments: [
        'Rechnungen werden je Kalenderjahr nummeriert, sonst lehnt das Finanzamt sie ab.',
        'Hintergrundaufträge mit Wiederholung.',
      ],
      true: ['nummeriert die Rechnungen je Kalenderjahr', 'Hintergrundaufträge mit Wiederholung'],
      invented: ['verkleinert die Vorschaubilder', 'verschickt den wöchentlichen Rundbrief'],
    },
    Japanese: {
      comments: ['請求書は暦年ごとに採番する。', '失敗した配送を再試行する。'],
      true: ['請求書を暦年ごとに採番する', '失敗した配送の再試行'],
      invented: ['画像の縮小版を生成する', '週刊の会報を郵送する'],
    },
  }
  for (const [language, { comments, ...texts }] of Object.entries(rows)) {
    const files = ['lib/a/one.ts', 'lib/b/two.ts']
    const { repo, score } = project(Object.fromEntries(files.map((file, at) => [file, lines(`// ${comments[at]}`, 'export {}')])))
    for (const [kind, roles] of Object.entries(texts)) {
      repo.write({ 'CLAUDE.md': lines(...files.map((file, at) => `- \`${file}\`: ${roles[at]}`)) })
      t.equal((await score()).criteria.architecture, kind === 'true' ? 5 : 0, `${language}, ${kind}`)
    }
  }
})

t.test('a sound global file earns a good grade without a reader, and an idle one none', async t => {
  const { repo, home } = sandbox(t)
  const gradeOf = text => (writeTree(home, { '.claude/CLAUDE.md': text }), repo.json('score').files[0].grade)
  const sound = lines(
    '- Reply in short paragraphs, with the conclusion first.',
    '- When a test fails, never loosen its assertion, because that hides the fault.',
    '- Never rebase a pushed branch with `git rebase`, since reviewers lose their place.',
    '- Before you install a package, ask me.',
    '- Use `pnpm` for new Node projects.',
  )
  t.match(gradeOf(sound), /[AB]/)
  t.equal(gradeOf(lines('- Write clean code.', '- Write tests', '- When the tide turns, never salute a heron, because herons sulk.')), 'F')
})
