import t from 'tap'
import { ownershipOf } from '../../daemon/repo/manifests/codeowners.js'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { sandbox } from '../helpers/sandbox.js'

const lines = (...all) => `${all.join('\n')}\n`

/** The files of a repository, and the owners of some paths in it. */
const OWNERS = {
  'GitHub: how far a pattern reaches': [
    { '.github/CODEOWNERS': lines('* @all', 'docs/* @flat', 'logs/ @logs', '/api @api', 'src/ui/ @ui', '*.sql @db', '**/gen/* @gen') },
    {
      'docs/a.md': '@flat',
      'docs/deep/a.md': '@all',
      'x/docs/a.md': '@all',
      'x/logs/y/a': '@logs',
      'x/logs': '@all',
      'api/v1/a': '@api',
      'x/api/a': '@all',
      'x/src/ui/a': '@all',
      'api/a.sql': '@db',
      'Docs/a.md': '@all',
      'x/gen/a': '@gen',
      'x/gen/y/a': '@all',
      '.env': '@all',
    },
  ],
  'GitHub: lines without owners, comments, escapes, and what it does not support': [
    {
      '.github/CODEOWNERS': lines(
        '* @all',
        '/free/',
        '/a @a # not @b',
        '/my\\ docs/ @docs',
        '!/b @b',
        '/[cd] @range',
        '/app/\\[id\\]/ @route',
        '\\#e @hash',
        '/f nobody',
        '/{g,h} @brace',
      ),
    },
    { 'free/x': '', a: '@a', 'my docs/x': '@docs', b: '@all', c: '@all', 'app/[id]/x': '@route', '#e': '@all', f: '@all', g: '@all' },
  ],
  'GitHub: only the first file counts': [
    { '.github/CODEOWNERS': '/a @hub\n', CODEOWNERS: '* @root\n', 'docs/CODEOWNERS': '* @docs\n' },
    { a: '@hub', b: '' },
  ],
  'with no sign of a host, the root comes first and is read as on GitHub': [
    { CODEOWNERS: 'src/ui/ @ui\n', 'docs/CODEOWNERS': '* @docs\n' },
    { 'src/ui/a': '@ui', 'x/src/ui/a': '' },
  ],
  'GitLab: sections, their defaults and exclusions': [
    {
      CODEOWNERS: lines(
        '* @all',
        '!*.lock',
        '^[Docs Team][2] @writers @org/a/b',
        '*.md',
        '/api.md @api',
        '!/old/',
        '/old/keep.md @keep',
        '[DB]',
        '*.sql @db',
        '[docs team]',
        '/faq.md @faq',
      ),
    },
    {
      'x/a.md': '@all @writers @org/a/b',
      'api.md': '@all @api',
      'old/keep.md': '@all',
      'a.lock': '',
      'a.sql': '@all @db',
      'faq.md': '@all @faq',
    },
  ],
  'GitLab: paths and comments': [
    { '.gitlab/CODEOWNERS': lines('src/ui/ @ui', '/docs/* @flat', '/bin @file', '\\#a @hash', '/[bc] @range # and @too') },
    { 'x/src/ui/y/a': '@ui', 'docs/a': '@flat', 'docs/x/a': '', bin: '@file', 'bin/a': '', '#a': '@hash', c: '@range @too' },
  ],
  "GitLab's CI file shows whose rules a shared name follows": [
    { CODEOWNERS: 'src/ui/ @ui\n', '.gitlab-ci.yml': '' },
    { 'x/src/ui/a': '@ui' },
  ],
  'on both hosts, the owners of both count': [{ '.github/CODEOWNERS': '* @hub\n', '.gitlab/CODEOWNERS': '* @lab\n' }, { a: '@hub @lab' }],
}

for (const [name, [tree, expected]] of Object.entries<any>(OWNERS)) {
  t.test(name, async t => {
    const { repo } = sandbox(t)
    repo.commit(tree)
    const snapshot = await (await workspaceOf(repo)).snapshot()
    const found = await Promise.all(
      Object.keys(expected).map(async path => [path, (await ownershipOf(snapshot, path))?.owners.join(' ') ?? '']),
    )
    t.strictSame(Object.fromEntries(found), expected)
  })
}

claimTable(t, ['OWNER'], {
  'an owner in any section holds, and one in none does not': {
    commits: [
      {
        'AGENTS.md': lines('- @org/web/core owns `web/`.', '- @jo.doe owns `web/`.', '- @org/ops owns `web/`.', '- @kim owns `ops/`.'),
        CODEOWNERS: lines('[Code] @org/web/core', '/web/', '[Review]', '/web/ @jo.doe', '/ops/ @@maintainer'),
        'web/a.ts': '',
        'ops/a.sh': '',
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED @org/web/core',
      'AGENTS.md:2 CONFIRMED @jo.doe',
      'AGENTS.md:3 CONTRADICTED @org/ops -> @org/web/core | @jo.doe ?',
      'AGENTS.md:4 UNVERIFIABLE @kim',
    ],
  },
  'a folder belongs to whoever owns all its files': {
    commits: [
      {
        'AGENTS.md': lines('- @org/db owns `schema/`.', '- @org/db owns `app/`.'),
        CODEOWNERS: lines('* @org/all', '*.sql @org/db'),
        'schema/a.sql': '',
        'app/a.sql': '',
        'app/b.ts': '',
      },
    ],
    claims: ['AGENTS.md:1 CONFIRMED @org/db', 'AGENTS.md:2 CONTRADICTED @org/db -> @org/all'],
  },
})
