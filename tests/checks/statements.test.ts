import t from 'tap'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { sandbox } from '../helpers/sandbox.js'

const list = (...lines) => lines.map(line => `- ${line}\n`).join('')
const files = (...paths) => Object.fromEntries(paths.map(path => [path, `// ${path}\n`]))

async function verdicts(repo, type) {
  const { claims } = await (await workspaceOf(repo)).verify()
  return claims.filter(claim => claim.type === type).map(claim => `${claim.line} ${claim.verdict} ${claim.anchor}`)
}

claimTable(t, ['FACT'], {
  'values: constants and fallbacks, in several languages': {
    commits: [
      {
        'AGENTS.md': list(
          '`PORT` defaults to 3000.',
          '`LOG_LEVEL` (default: `info`)',
          '`PAGE_SIZE` is 1,000.',
          '`MAX_DEPTH = 4`',
          'When `PAGE_SIZE` is 0, nothing is paged.',
        ),
        'server.ts': 'const port = process.env.PORT ?? 3000\n',
        'conf.py': 'level = os.getenv("LOG_LEVEL", "info")\nPAGE_SIZE: int = 1_000\n',
        'lib.rs': 'const MAX_DEPTH: usize = 4;\n',
        'conf_test.py': 'PAGE_SIZE = 2\n',
      },
      {
        'server.ts': 'const port = process.env.PORT ?? 8080\n',
        'conf.py': 'level = os.getenv("LOG_LEVEL", "warn")\nPAGE_SIZE: int = 2_500\n',
      },
    ],
    claims: [
      'AGENTS.md:1 CONTRADICTED 3000 -> 8080 @1',
      'AGENTS.md:2 CONTRADICTED info -> warn @1',
      'AGENTS.md:3 CONTRADICTED 1,000 -> 2,500 @1',
      'AGENTS.md:4 CONFIRMED 4',
    ],
  },
  'values: another unit, a computed value or two definitions prove nothing': {
    commits: [
      {
        'AGENTS.md': list('`WAIT_MS` defaults to 30 seconds.', '`MAX_AGE` defaults to 60.', '`POOL_SIZE` defaults to 5.'),
        'a.ts': 'const WAIT_MS = 30000\nconst MAX_AGE = 60 * 1000\nconst POOL_SIZE = 5\n',
        'b.ts': 'const POOL_SIZE = 9\n',
      },
    ],
    claims: ['AGENTS.md:1 UNVERIFIABLE 30', 'AGENTS.md:2 UNVERIFIABLE 60', 'AGENTS.md:3 UNVERIFIABLE 5'],
  },
  'services: only a move to a rival disproves one': {
    commits: [
      {
        'AGENTS.md': list(
          'The app is deployed on Vercel.',
          'CI runs on CircleCI.',
          'Docs are hosted on Netlify.',
          'The API is deployed to Render.',
        ),
        'vercel.json': '{}',
        '.circleci/config.yml': 'a: 1',
        'render.yaml': 'b: 1',
      },
      { 'vercel.json': null, 'fly.toml': 'app = "x"', '.circleci': null },
    ],
    claims: [
      'AGENTS.md:1 CONTRADICTED Vercel -> Fly.io @1',
      'AGENTS.md:2 STALE CircleCI',
      'AGENTS.md:3 UNVERIFIABLE Netlify',
      'AGENTS.md:4 CONFIRMED Render',
    ],
  },
  'counts are never contradicted': {
    commits: [
      {
        'AGENTS.md': list('There are 2 drivers in `db/`.', 'The 1 views in `ui/`.', 'All 40 routes in `ui/`.'),
        ...files('db/a.ts', 'db/b.ts', 'ui/a.ts'),
      },
      files('db/c.ts'),
    ],
    claims: ['AGENTS.md:1 STALE 2', 'AGENTS.md:2 CONFIRMED 1', 'AGENTS.md:3 UNVERIFIABLE 40'],
  },
})

t.test('branches: merged or not', async t => {
  const { repo } = sandbox(t)
  repo.commit({
    'AGENTS.md': list(
      '`feat/done` is not merged yet.',
      '`feat/open` is not merged.',
      '`feat/open` was merged.',
      '`feat/lost` is not merged.',
    ),
  })
  repo.git('branch', 'feat/done')
  repo.commit(files('later.ts'))
  repo.git('checkout', '-qb', 'feat/open')
  repo.commit(files('open.ts'))
  repo.git('checkout', '-q', 'main')
  t.strictSame(await verdicts(repo, 'FACT'), [
    '1 CONTRADICTED is not merged',
    '2 CONFIRMED is not merged',
    '3 STALE was merged',
    '4 UNVERIFIABLE is not merged',
  ])
})

claimTable(t, ['OWNER'], {
  'the last rule of CODEOWNERS decides': {
    commits: [
      {
        'AGENTS.md': list('@ana owns `pay/`.', '`pay/tax/` is maintained by @Bo.', '@cy owns `web/`.', 'Ask @ana about it.'),
        CODEOWNERS: '* @acme/all\n/pay/ @ana\n/pay/tax/ @bo\n',
        ...files('pay/a.ts', 'pay/tax/b.ts', 'web/c.ts'),
      },
      { CODEOWNERS: '* @acme/all\n/pay/ @dee # new\n/pay/tax/ @bo\n' },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED @ana -> @dee @1', 'AGENTS.md:2 CONFIRMED @Bo', 'AGENTS.md:3 UNVERIFIABLE @cy'],
  },
})

t.test('without CODEOWNERS, nine months of commits decide', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'AGENTS.md': list('@ana owns `pay/`.', '@bo owns `web/`.', '@ana owns `web/`.') })
  for (const [file, author, daysAgo] of [
    ['web/a.ts', 'Bo <bo@example.com>', 300],
    ['pay/a.ts', 'Ana L <7+ana@users.example.com>', 250],
  ] as const) {
    repo.write(files(file))
    repo.git('add', '--all')
    repo.git('commit', '-qm', 'Work', `--author=${author}`, `--date=${new Date(Date.now() - daysAgo * 86_400_000).toISOString()}`)
  }
  t.strictSame(
    await verdicts(repo, 'OWNER'),
    ['1 CONFIRMED @ana', '2 CONFIRMED @bo', '3 UNVERIFIABLE @ana'],
    'time without commits changes no verdict',
  )
  repo.write(files('docs/a.ts'))
  t.match(await verdicts(repo, 'OWNER'), { 1: '2 CONFIRMED @bo' }, 'nor does uncommitted work')
  repo.git('add', '--all')
  repo.git('commit', '-qm', 'Work', `--date=${new Date().toISOString()}`)
  t.strictSame(await verdicts(repo, 'OWNER'), ['1 CONFIRMED @ana', '2 STALE @bo', '3 UNVERIFIABLE @ana'])
})

claimTable(t, ['CONVENTION'], {
  'naming: all, most, a minority, and a rule for only some files': {
    commits: [
      {
        'AGENTS.md': list(
          'Files in `a/` are snake_case.',
          'File names in `b/` use kebab-case.',
          'Files in `b/` are PascalCase.',
          'Component files in `b/` are PascalCase.',
          'Most files in `b/` are kebab-case.',
          'Variables are camelCase.',
          'Use PascalCase for component files and camelCase for the rest.',
        ),
        ...files(
          'a/tax_rate.py',
          'a/__init__.py',
          'a/README.md',
          'b/date-picker.tsx',
          'b/nav-bar.test.tsx',
          'b/index.ts',
          'b/UserCard.tsx',
        ),
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED snake_case',
      'AGENTS.md:2 STALE kebab-case',
      'AGENTS.md:3 CONTRADICTED PascalCase',
      'AGENTS.md:4 UNVERIFIABLE PascalCase',
      'AGENTS.md:5 CONFIRMED kebab-case',
    ],
  },
  'tests beside sources': {
    commits: [
      {
        'near/AGENTS.md': list('Tests sit beside sources.', 'Update tests alongside code changes.'),
        'far/AGENTS.md': list('Tests live next to the code.'),
        ...files(
          'near/a.go',
          'near/a_test.go',
          'near/e2e/b_test.go',
          'far/src/a.ts',
          'far/test/a.test.ts',
          'far/test/b.test.ts',
          'far/test/c.test.ts',
        ),
      },
    ],
    claims: ['far/AGENTS.md:1 CONTRADICTED next to the code', 'near/AGENTS.md:1 CONFIRMED beside sources'],
  },
})

t.test('opinions are counted and never judged', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'AGENTS.md': list('Prefer small functions. Keep it simple.', 'Releases go out on Mondays.', 'Prefer `a + b` here.') })
  const { opinions, claims } = await (await workspaceOf(repo)).verify()
  t.strictSame({ opinions, claims }, { opinions: { 'AGENTS.md': 2 }, claims: [] })
})
