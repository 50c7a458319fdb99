import t from 'tap'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'

const front = fields => `---\n${fields}\n---\nBe brief.\n`
const paths = (...globs) => front(`paths: ${JSON.stringify(globs)}`)
const rulesIn = (folder, ...texts) => Object.fromEntries(texts.map((text, at) => [`${folder}/${at}.md`, text]))
const TREE = { 'src/main.ts': 'main()\n', 'apps/web/lib/u.ts': 'u()\n', 'apps/web/db/m.sql': 'select 1;\n' }

claimTable(t, ['PATH'], {
  'Claude: a name, an ending or one folder matches at any depth': {
    commits: [
      { ...TREE, ...rulesIn('.claude/rules', paths('*.sql', 'u.ts', 'db/**', 'lib/', '/src/*.ts', '{src,none}/*.{ts,js}', 'apps/web')) },
    ],
    claims: ['*.sql', 'u.ts', 'db/**', 'lib/', '/src/*.ts', '{src,none}/*.{ts,js}', 'apps/web'].map(
      glob => `.claude/rules/0.md:2 CONFIRMED ${glob}`,
    ),
  },
  'Claude: a rule that can never load': {
    commits: [{ ...TREE, ...rulesIn('.claude/rules', paths('lib/**/*.ts'), paths('./src/**'), paths('web/db/**')) }],
    claims: [
      '.claude/rules/0.md:2 CONTRADICTED lib/**/*.ts -> apps/web/lib/**/*.ts',
      '.claude/rules/1.md:2 CONTRADICTED ./src/** -> src/**',
      '.claude/rules/2.md:2 CONTRADICTED web/db/** -> apps/web/db/**',
    ],
  },
  'Claude: a glob that matches nothing is no proof if the rule loads by another, or its files may be elsewhere or yet to come': {
    commits: [
      {
        ...TREE,
        ...rulesIn(
          '.claude/rules',
          paths('lib/*.ts', 'src/**'),
          paths('db/*.sql'),
          paths('out/*.js'),
          paths('cmd/*.go'),
          paths('none/*.rs'),
        ),
        'db/README': '',
        '.gitignore': '/out\n',
        'apps/web/out/a.js': '',
        'tests/fixtures/app/cmd/a.go': '',
      },
    ],
    claims: [
      '.claude/rules/0.md:2 STALE lib/*.ts',
      '.claude/rules/0.md:2 CONFIRMED src/**',
      '.claude/rules/1.md:2 STALE db/*.sql',
      '.claude/rules/2.md:2 UNVERIFIABLE out/*.js',
      '.claude/rules/3.md:2 STALE cmd/*.go',
      '.claude/rules/4.md:2 STALE none/*.rs',
    ],
  },
  'Claude: a nested rule matches from its own folder': {
    commits: [{ ...TREE, ...rulesIn('apps/web/.claude/rules', paths('lib/*.ts')) }],
    claims: ['apps/web/.claude/rules/0.md:2 CONFIRMED lib/*.ts'],
  },
  'when a folder moves down, only the globs that start at the root break': {
    commits: [
      {
        'db/m.sql': 'select 1;\n',
        ...rulesIn('.claude/rules', paths('db/**'), paths('db/*.sql')),
        ...rulesIn('.clinerules', paths('db/**')),
        '.github/instructions/a.instructions.md': front('applyTo: "db/*.sql"'),
      },
      { 'server/db': movedFrom('db') },
    ],
    claims: [
      '.claude/rules/0.md:2 CONFIRMED db/**',
      '.claude/rules/1.md:2 CONTRADICTED db/*.sql -> server/db/*.sql @1',
      '.clinerules/0.md:2 CONTRADICTED db/** -> server/db/** @1',
      '.github/instructions/a.instructions.md:2 CONFIRMED db/*.sql',
    ],
  },
  'Cline: an ending matches only in the root': {
    commits: [{ ...TREE, ...rulesIn('.clinerules', paths('*.sql'), paths('./src/**')) }],
    claims: ['.clinerules/0.md:2 CONTRADICTED *.sql -> **/*.sql', '.clinerules/1.md:2 CONFIRMED ./src/**'],
  },
  'where the matching is not known, a match below the root is neither proof nor disproof': {
    commits: [
      {
        ...TREE,
        '.cursor/rules/a.mdc': front('globs: lib/*.ts,*.sql'),
        '.kiro/steering/a.md': front('inclusion: fileMatch\nfileMatchPattern: "lib/*.ts"'),
      },
    ],
    claims: [
      '.cursor/rules/a.mdc:2 UNVERIFIABLE lib/*.ts',
      '.cursor/rules/a.mdc:2 CONFIRMED *.sql',
      '.kiro/steering/a.md:3 UNVERIFIABLE lib/*.ts',
    ],
  },
  'a rule that loads whatever its globs say outlives them': {
    commits: [
      {
        ...TREE,
        '.cursor/rules/a.mdc': front('globs: src/*.ts\nalwaysApply: true'),
        ...rulesIn('.windsurf/rules', front('globs: src/*.ts\ntrigger: always_on'), front('globs: src/*.ts\ntrigger: glob')),
      },
      { core: movedFrom('src') },
    ],
    claims: [
      '.cursor/rules/a.mdc:2 SUSPECT src/*.ts -> core/*.ts',
      '.windsurf/rules/0.md:2 SUSPECT src/*.ts -> core/*.ts',
      '.windsurf/rules/1.md:2 CONTRADICTED src/*.ts -> core/*.ts @1',
    ],
  },
})

t.test('a corrected glob is offered, but is not proven', async t => {
  const { repo } = sandbox(t)
  repo.commit({ ...TREE, 'apps/api/lib/v.ts': '', ...rulesIn('.claude/rules', paths('lib/*.ts')) })
  const { claims } = await (await workspaceOf(repo)).verify()
  t.strictSame(
    claims.map(claim => claim.correction),
    [{ replacement: '**/lib/*.ts', proven: false }],
  )
})
