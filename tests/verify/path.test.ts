import t from 'tap'
import { claimTable } from '../helpers/claims.js'
import { linkTo, movedFrom } from '../helpers/sandbox.js'

const unit = name => Array.from({ length: 8 }, (_, n) => `export const ${name}Step${n} = () => run('${name}', ${n})\n`).join('')
const fence = (language, body) => `\`\`\`${language}\n${body}\n\`\`\`\n`

t.test('moves and deletions', async t =>
  claimTable(t, ['PATH'], {
    'a move keeps the spelling': {
      commits: [
        {
          'CLAUDE.md': 'Start with `./bin/up.sh`, then read `/notes/`, `lib/io.ts:12` and [io.ts](lib/io.ts).\n',
          'bin/up.sh': 'echo up\n',
          'notes/a.md': 'one\n',
          'lib/io.ts': unit('io'),
        },
        { 'ops/up.sh': movedFrom('bin/up.sh'), handbook: movedFrom('notes'), 'lib/net/io.ts': movedFrom('lib/io.ts') },
      ],
      claims: [
        'CLAUDE.md:1 CONTRADICTED ./bin/up.sh -> ./ops/up.sh @1',
        'CLAUDE.md:1 CONTRADICTED /notes/ -> /handbook/ @1',
        'CLAUDE.md:1 CONTRADICTED lib/io.ts:12 -> lib/net/io.ts:12 @1',
        'CLAUDE.md:1 CONTRADICTED lib/io.ts -> lib/net/io.ts @1',
      ],
    },
    'a chain of moves with edits cites the first': {
      commits: [
        { 'AGENTS.md': 'Billing is in `pay/core.ts`.\n', 'pay/core.ts': unit('pay') },
        { 'pay/core.ts': null, 'money/core.ts': `${unit('pay')}// reviewed\n` },
        { 'money/ledger.ts': movedFrom('money/core.ts') },
      ],
      claims: ['AGENTS.md:1 CONTRADICTED pay/core.ts -> money/ledger.ts @1'],
    },
    'an abbreviated path stays short only while it means one file': {
      commits: [
        {
          'AGENTS.md': 'See `util/log.ts`.\nSee `util/fmt.ts`.\n',
          'api/util/log.ts': unit('log'),
          'api/util/fmt.ts': unit('fmt'),
          'web/log.ts': unit('web'),
        },
        { 'api/log.ts': movedFrom('api/util/log.ts'), 'api/text/fmt.ts': movedFrom('api/util/fmt.ts') },
      ],
      claims: ['AGENTS.md:1 CONTRADICTED util/log.ts -> api/log.ts @1', 'AGENTS.md:2 CONTRADICTED util/fmt.ts -> text/fmt.ts @1'],
    },
    'an uncommitted move is followed too': {
      commits: [{ 'CLAUDE.md': 'See `src/a.ts`.\n', 'src/a.ts': unit('a') }],
      dirty: { 'src/b.ts': movedFrom('src/a.ts') },
      claims: ['CLAUDE.md:1 CONTRADICTED src/a.ts -> src/b.ts'],
    },
    'a split file gives candidates': {
      commits: [
        { 'CLAUDE.md': 'See `src/all.ts`.\n', 'src/all.ts': unit('read') + unit('write') },
        { 'src/all.ts': null, 'src/read.ts': unit('read'), 'src/write.ts': unit('write') },
      ],
      claims: ['CLAUDE.md:1 CONTRADICTED src/all.ts -> src/write.ts | src/read.ts ? @1'],
    },
    'a module that became a package is only a candidate': {
      commits: [
        { 'CLAUDE.md': 'See `app/jobs.py`.\n', 'app/jobs.py': unit('jobs') },
        { 'app/jobs.py': null, 'app/jobs/__init__.py': 'from .run import go\n', 'app/jobs/run.py': 'def go(): pass\n' },
      ],
      claims: ['CLAUDE.md:1 CONTRADICTED app/jobs.py -> app/jobs/ ? @1'],
    },
    'a new file of the same name with other content is no successor': {
      commits: [
        { 'CLAUDE.md': 'See `auth/util.ts`.\n', 'auth/util.ts': unit('auth') },
        { 'auth/util.ts': null, 'plot/util.ts': unit('plot') },
      ],
      claims: ['CLAUDE.md:1 CONTRADICTED auth/util.ts @1'],
    },
    'a path in a package is not confirmed by another package': {
      commits: [
        { 'web/CLAUDE.md': 'Routes are in `src/routes.ts`.\n', 'web/src/routes.ts': unit('web'), 'api/src/routes.ts': unit('api') },
        { 'web/src/routes.ts': null },
      ],
      claims: ['web/CLAUDE.md:1 CONTRADICTED src/routes.ts @1'],
    },
    'a bare name stays true when its file moves': {
      commits: [
        { 'CLAUDE.md': 'Log through `logger.ts`.\n', 'src/logger.ts': unit('log') },
        { 'lib/logger.ts': movedFrom('src/logger.ts') },
      ],
      claims: ['CLAUDE.md:1 CONFIRMED logger.ts'],
    },
    'the line keeps its date when its file is renamed and reworded': {
      commits: [
        { 'CLAUDE.md': 'Styles: `theme.css`.\n', 'ui/theme.css': 'a { color: red }\n' },
        { 'ui/theme.css': null },
        { 'CLAUDE.md': null, 'AGENTS.md': '# Guide\n\nAll styles come from `theme.css`.\n' },
      ],
      claims: ['AGENTS.md:3 CONTRADICTED theme.css @1'],
    },
    'an ignored local file is judged by the last thing at that path': {
      commits: [{ '.gitignore': 'CLAUDE.local.md\n', 'src/a.ts': unit('a') }, { 'src/b.ts': movedFrom('src/a.ts') }],
      dirty: { 'CLAUDE.local.md': 'I work in `src/a.ts`.\n' },
      claims: ['CLAUDE.local.md:1 CONTRADICTED src/a.ts -> src/b.ts @1'],
    },
  }),
)

t.test('forms', async t =>
  claimTable(t, ['PATH'], {
    'links are relative to their file, and sections are checked': {
      commits: [
        {
          'pkg/AGENTS.md':
            'Read [setup](../docs/dev.md#first-run) and [tips](../docs/dev.md#tips), [gone](guide.md), [site](https://example.com/a.md).\n',
          'docs/dev.md': '## First run\n## Tips\n',
        },
        { 'docs/dev.md': '## First run\n' },
      ],
      claims: [
        'pkg/AGENTS.md:1 CONFIRMED ../docs/dev.md#first-run',
        'pkg/AGENTS.md:1 CONTRADICTED ../docs/dev.md#tips @1',
        'pkg/AGENTS.md:1 CONTRADICTED guide.md',
      ],
    },
    'imports, but not packages or people': {
      commits: [
        { 'CLAUDE.md': '@docs/db.md\n\nAsk @ana about @acme/ui.\n', 'docs/db.md': 'Keep it short.\n' },
        { 'docs/sql.md': movedFrom('docs/db.md') },
      ],
      claims: ['CLAUDE.md:1 CONTRADICTED docs/db.md -> docs/sql.md @1'],
    },
    'the globs of a rule': {
      commits: [
        {
          '.cursor/rules/a.mdc': '---\nglobs: *.go,front/**/*.{ts,tsx},*.zig\n---\nBe brief.\n',
          'main.go': 'package main\n',
          'front/a.ts': unit('a'),
        },
        { client: movedFrom('front') },
      ],
      claims: [
        '.cursor/rules/a.mdc:2 CONFIRMED *.go',
        '.cursor/rules/a.mdc:2 CONTRADICTED front/**/*.{ts,tsx} -> client/**/*.{ts,tsx} @1',
        '.cursor/rules/a.mdc:2 UNVERIFIABLE *.zig',
      ],
    },
    'a tree under the name of the project': {
      commits: [
        {
          'CLAUDE.md': fence('', 'depot/\n├── cmd/\n│   └── main.go\n└── store/   # data'),
          'cmd/main.go': 'package main\n',
          'store/db.go': unit('db'),
          'docs/store/a.txt': 'x\n',
        },
        { storage: movedFrom('store') },
      ],
      claims: [
        'CLAUDE.md:2 UNVERIFIABLE depot/',
        'CLAUDE.md:3 CONFIRMED cmd/',
        'CLAUDE.md:4 CONFIRMED main.go',
        'CLAUDE.md:5 CONTRADICTED store/ -> storage/ @1',
      ],
    },
    'file arguments follow cd, and outputs are no claims': {
      commits: [
        { 'CLAUDE.md': fence('sh', 'cd api && python tools/seed.py -o out/seed.json\nmkdir tmp/cache'), 'api/tools/seed.py': unit('seed') },
        { 'api/scripts/seed.py': movedFrom('api/tools/seed.py') },
      ],
      claims: ['CLAUDE.md:2 CONFIRMED api', 'CLAUDE.md:2 CONTRADICTED tools/seed.py -> scripts/seed.py @1'],
    },
    'a folder named in the row or heading': {
      commits: [
        {
          'CLAUDE.md': '## `svc/mail`\n\nEntry: `src/main.rs`.\n\n| Crate | Entry |\n|---|---|\n| `svc/fax` | `src/main.rs` |\n',
          'svc/mail/src/main.rs': 'a\n',
          'svc/fax/src/main.rs': 'b\n',
        },
        { 'svc/fax/src/main.rs': null, 'svc/fax/x.rs': 'other\n' },
      ],
      claims: [
        'CLAUDE.md:1 CONFIRMED svc/mail',
        'CLAUDE.md:3 CONFIRMED src/main.rs',
        'CLAUDE.md:7 CONFIRMED svc/fax',
        'CLAUDE.md:7 CONTRADICTED src/main.rs @1',
      ],
    },
    'through a link, with spaces and accents': {
      commits: [
        {
          'CLAUDE.md': 'See `current/a.ts` and `docs/résumé notes.md`.\n',
          'v2/a.ts': 'a\n',
          current: linkTo('v2'),
          'docs/résumé notes.md': 'x\n',
        },
      ],
      claims: ['CLAUDE.md:1 CONFIRMED current/a.ts', 'CLAUDE.md:1 CONFIRMED docs/résumé notes.md'],
    },
  }),
)

t.test('paths that never existed', async t =>
  claimTable(t, ['PATH'], {
    'need further proof': {
      commits: [
        {
          'CLAUDE.md':
            'Locks are in `src/lock.ts`.\n\nPlans are in `src/plan.ts`.\n\n- `src/a/` - one\n- `src/b/` - two\n- `src/c/` - three\n',
          'src/core/lock.ts': 'x\n',
          'src/a/x.ts': 'x\n',
          'src/b/y.ts': 'y\n',
        },
      ],
      claims: [
        'CLAUDE.md:1 SUSPECT src/lock.ts -> src/core/lock.ts ?',
        'CLAUDE.md:3 SUSPECT src/plan.ts',
        'CLAUDE.md:5 CONFIRMED src/a/',
        'CLAUDE.md:6 CONFIRMED src/b/',
        'CLAUDE.md:7 SUSPECT src/c/',
      ],
    },
    'are no claims when they are no paths': {
      commits: [
        {
          'CLAUDE.md':
            'Send `image/png` to `/v2/upload` from `feature/login`, read/write, via `@scope/pkg`, `process.env` and Node.js on `10.0.0.0/8`.\n',
          'a.ts': 'x\n',
        },
      ],
      claims: [],
    },
  }),
)

t.test('what the line means', async t => {
  const afterDeletion = (line, ...claims) => ({
    commits: [{ 'CLAUDE.md': `${line}\n`, 'src/old.ts': unit('old'), 'src/keep.ts': 'x\n' }, { 'src/old.ts': null }],
    claims: claims.map(claim => `CLAUDE.md:${line.split('\n').length} ${claim}`),
  })
  claimTable(t, ['PATH'], {
    past: afterDeletion('`src/old.ts` was removed in favour of `src/keep.ts`.', 'SUSPECT src/old.ts', 'CONFIRMED src/keep.ts'),
    'past, across a list and a line break': afterDeletion('Ignore the old `a.ts`, `b.ts` and\n`src/old.ts` modules.', 'SUSPECT src/old.ts'),
    'past, by its heading': afterDeletion('## Removed\n- `src/old.ts`', 'SUSPECT src/old.ts'),
    'past, by its row': afterDeletion('| File | Status |\n|---|---|\n| `src/old.ts` | **Removed** in v2 |', 'SUSPECT src/old.ts'),
    'a description is no status': afterDeletion(
      '| File | Use |\n|---|---|\n| `src/old.ts` | Deleted items view |',
      'CONTRADICTED src/old.ts @1',
    ),
    'used to, as a purpose': afterDeletion('The rate is used to price orders in `src/old.ts`.', 'CONTRADICTED src/old.ts @1'),
    'a ban on editing still says it is there': afterDeletion('Never edit `src/old.ts` by hand.', 'CONTRADICTED src/old.ts @1'),
    avoided: afterDeletion('Use `src/keep.ts` instead of `src/old.ts`.', 'CONFIRMED src/keep.ts', 'SUSPECT src/old.ts'),
    generated: afterDeletion('The codegen writes `src/old.ts`.', 'SUSPECT src/old.ts'),
    'the source of what is generated': afterDeletion('Types are generated from `src/old.ts`.', 'CONTRADICTED src/old.ts @1'),
    'to be created': afterDeletion('Create `src/old.ts` first.', 'SUSPECT src/old.ts'),
    optional: afterDeletion('Read `src/old.ts` if it exists.', 'SUSPECT src/old.ts'),
    external: afterDeletion('Compare `src/old.ts` in the upstream repo.', 'SUSPECT src/old.ts'),
    'absent, and it is': afterDeletion('Do not bring back `src/old.ts`.', 'CONFIRMED src/old.ts'),
    'absent, and it is not': {
      commits: [
        {
          'CLAUDE.md': 'Never commit `secrets.yml` or `.env`.\n\nNever commit `go.sum` without `go.mod`.\n',
          'go.sum': 'x\n',
          'demo/.env': 'A=1\n',
        },
        { 'secrets.yml': 'k: v\n' },
      ],
      claims: ['CLAUDE.md:1 CONTRADICTED secrets.yml @1', 'CLAUDE.md:1 CONFIRMED .env', 'CLAUDE.md:3 CONFIRMED go.sum'],
    },
    'once tracked, now ignored': {
      commits: [
        { 'CLAUDE.md': 'The bundle is `out/app.js`.\n', 'out/app.js': 'x\n' },
        { out: null, '.gitignore': 'out/\n' },
      ],
      claims: ['CLAUDE.md:1 SUSPECT out/app.js'],
    },
    'a data file that the code still names': {
      commits: [
        { 'CLAUDE.md': 'State is in `data/state.json`.\n', 'data/state.json': '{}\n', 'app.ts': "load('data/state.json')\n" },
        { data: null },
      ],
      claims: ['CLAUDE.md:1 SUSPECT data/state.json'],
    },
    'comments hold no claims': afterDeletion(
      `<!-- src/old.ts -->\nFine. <!-- stale-brain: corrected 2026-01-02 (was: \`src/old.ts\`, wrong since abc) -->`,
    ),
  })
})

const aliased = paths => JSON.stringify({ compilerOptions: { baseUrl: 'src', paths } })

t.test('aliases and sections', async t =>
  claimTable(t, ['PATH'], {
    'a declared alias is followed, and kept in the replacement': {
      commits: [
        {
          'CLAUDE.md': 'Use `~/lib/io.ts`, `@core/db.ts`, `@core/log` and `@core/mail.ts`.\n',
          'tsconfig.json': aliased({ '~/*': ['*'], '@core/*': ['./core/*'] }),
          'src/lib/io.ts': unit('io'),
          'src/core/db.ts': unit('db'),
          'src/core/log.ts': unit('log'),
          'src/core/mail.ts': unit('mail'),
        },
        { 'src/core/store.ts': movedFrom('src/core/db.ts'), 'jobs/post.ts': movedFrom('src/core/mail.ts') },
      ],
      claims: [
        'CLAUDE.md:1 CONFIRMED ~/lib/io.ts',
        'CLAUDE.md:1 CONTRADICTED @core/db.ts -> @core/store.ts @1',
        'CLAUDE.md:1 CONFIRMED @core/log',
        'CLAUDE.md:1 CONTRADICTED @core/mail.ts -> jobs/post.ts @1',
      ],
    },
    'a tilde that leads to nothing is the home folder': {
      commits: [
        { 'CLAUDE.md': 'See `~/bin/up.sh` and `~/.tool/a.json`.\n', 'tsconfig.json': aliased({ '~/*': ['*'] }), 'src/.tool/a.json': '{}' },
      ],
      claims: ['CLAUDE.md:1 UNVERIFIABLE ~/bin/up.sh', 'CLAUDE.md:1 UNVERIFIABLE ~/.tool/a.json'],
    },
    'a file that moved into a package may be reached by its alias there': {
      commits: [
        { 'CLAUDE.md': 'Use `~/lib/io.ts`.\n', 'tsconfig.json': aliased({ '~/*': ['*'] }), 'src/lib/io.ts': unit('io') },
        { 'web/src/lib/io.ts': movedFrom('src/lib/io.ts') },
      ],
      claims: ['CLAUDE.md:1 UNVERIFIABLE ~/lib/io.ts'],
    },
    'a section named in plain text': {
      commits: [
        { 'CLAUDE.md': 'See GUIDE.md#setup and docs/api.md#keys.\n', 'GUIDE.md': '# Setup\n', 'docs/api.md': '# Keys\n' },
        { 'docs/api.md': '# Tokens\n' },
      ],
      claims: ['CLAUDE.md:1 CONFIRMED GUIDE.md#setup', 'CLAUDE.md:1 CONTRADICTED docs/api.md#keys @1'],
    },
  }),
)
