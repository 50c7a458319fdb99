import path from 'node:path'
import t from 'tap'
import { CoverageCache } from '../../daemon/verify/coverage-cache.js'
import { apiOf } from '../helpers/api.js'
import { workspaceOf } from '../helpers/claims.js'
import { sandbox } from '../helpers/sandbox.js'
import { brokenProject } from '../queue/helpers.js'

const PACKAGE = { 'package.json': '{ "scripts": { "test": "tap", "build": "tsc" } }\n' }

const CASES: [text: string, checked: number, statements: number][] = [
  ['Run `npm test`.', 1, 1],
  ['Queries are in `src/ok.ts`.', 1, 1],
  ['Queries are in `src/a.ts`.', 1, 1],
  ['- `src/ok.ts`: database queries', 1, 1],
  ['See [src/ok.ts](src/ok.ts).', 1, 1],
  ['Consultas en `src/ok.ts`.', 1, 1],
  ['Run `npm test`. <!-- stale-brain: verified 2026-01-01 -->', 1, 1],
  ['Queries are\r\nin `src/ok.ts`.\r', 1, 1],
  ['`src/ok.ts` retries failed queries with backoff.', 0, 1],
  ['`src/ok.ts` is deprecated.', 0, 1],
  ['Failed queries are retried with backoff in `src/ok.ts`.', 0, 1],
  ['失敗したクエリは `src/ok.ts` で再試行されます。', 0, 1],
  ['Never edit `src/ok.ts`.', 0, 1],
  ['Port 3000 is in `src/ok.ts`.', 0, 1],
  ['Redis and Kafka are in `src/ok.ts`.', 0, 1],
  ['Queries are in `src/nope.ts`.', 0, 1],
  ['Orders ship on Mondays.', 0, 1],
  ['- Orders ship daily. Run `npm test`.\n- Refunds take a week.', 1, 3],
  ['| File | Holds |\n|---|---|\n| `src/ok.ts` | queries |\n| `src/b.ts` | Retries failed jobs. Parks them later. |', 1, 2],
  ['```sh\nnpm run build # compile\nnpm test\n```', 1, 1],
  ['```sh\nnpm test\nshipit\n```', 0, 1],
  ['<important>\nOrders ship daily.\n</important>', 0, 1],
  ['# Shop\n\nPrefer small functions.\n\n---\n\n<!-- a note -->\n\n## stale-brain config\n\nhalf-life PATH: 14d', 0, 0],
]

t.test('a statement is checked only if all of it is', async t => {
  const fileOf = index => `.claude/rules/case-${index}.md`
  const { repo } = brokenProject(t, { ...PACKAGE, ...Object.fromEntries(CASES.map(([text], index) => [fileOf(index), `${text}\n`])) })
  const { files } = await apiOf(repo)('verify')
  for (const [index, [text, checked, statements]] of CASES.entries()) {
    t.strictSame(
      files.find(file => file.path === fileOf(index)).coverage,
      { statements, checked, read: 0, unread: statements - checked },
      JSON.stringify(text),
    )
  }
})

t.test('coverage stands wherever health does', async t => {
  const { repo } = sandbox(t)
  repo.commit({ ...PACKAGE, 'CLAUDE.md': 'Run `npm test`. Orders ship daily.\n', 'api/CLAUDE.md': 'Refunds take a week.\n' })
  repo.memd('watch')
  const coverage = { statements: 3, checked: 1, read: 0, unread: 2 }
  t.strictSame(repo.json('verify').coverage, coverage)
  t.strictSame(repo.json('verify', 'api').coverage, { statements: 1, checked: 0, read: 0, unread: 1 })
  t.equal(repo.memd('verify', '--brief').stdout, '✓ Nothing contradicted in 2 memory files · health 100 · 1 of 3 statements checked\n')
  t.match(repo.memd('verify', '--files').stdout, /100 {2}1\/2 checked {2}CLAUDE.md\n.*n\/a {2}0\/1 checked {2}api\/CLAUDE.md\n/)
  for (const format of ['markdown', 'github'])
    t.match(repo.memd('verify', '--format', format).stdout, 'health 100; 1 of 3 statements checked')
  t.strictSame(JSON.parse(repo.memd('verify', '--format', 'sarif').stdout).runs[0].properties.coverage, coverage)
  t.strictSame(repo.json('status').repos[0].coverage, coverage)
  for (const command of ['status', 'rollup']) t.match(repo.memd(command).stdout, /Health +Coverage.*\n.* 100 +1\/3 /)
})

t.test('a file is parsed again only when its text or a verdict has changed', async t => {
  const { repo, base } = brokenProject(t, 'Queries are in `src/nope.ts`.\n')
  const workspace = await workspaceOf(repo)
  const verification = await workspace.verify()
  const cache = () => new CoverageCache(path.join(base, 'coverage.json'))
  t.equal(cache().keep(verification).checked, 0)

  const unparsed = verification.files.map(file => ({ ...file, document: { text: file.document.text } as any }))
  t.strictSame(cache().total({ ...verification, files: unparsed }), { statements: 1, checked: 0, read: 0, unread: 1 })
  repo.commit({ 'src/nope.ts': 'export {}\n' })
  t.equal(cache().total(await workspace.verify()).checked, 1)
})
