import t from 'tap'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'

const code = name => `export function ${name}() {\n  return '${name}'\n}\n`
const fence = (...lines) => `\`\`\`\n${lines.join('\n')}\n\`\`\`\n`
const list = (...lines) => lines.map(line => `- ${line}\n`).join('')
const goMod = version => `module shop\n\ngo ${version}\n`

/** Each row is the commits, and every claim that they contradict. */
function accusations(t, table) {
  for (const [name, [commits, accused]] of Object.entries<any>(table)) {
    t.test(name, async t => {
      const { repo } = sandbox(t)
      for (const files of commits) repo.commit(files)
      const { claims } = await (await workspaceOf(repo)).verify()
      t.strictSame(
        claims.filter(claim => claim.verdict === 'CONTRADICTED').map(claim => `${claim.file} ${claim.anchor}`),
        accused,
      )
    })
  }
}

t.test('a sentence that was written after the removal', async t => {
  const before = { 'CLAUDE.md': 'Exports go through `src/csv.ts`.\n', 'src/csv.ts': code('toCsv'), 'src/pdf.ts': code('toPdf') }
  const denial = 'Looking for `src/csv.ts` will not help with exports.\n'
  claimTable(t, ['PATH', 'SYMBOL', 'SCRIPT'], {
    'with the deletion': { commits: [before, { 'src/csv.ts': null, 'CLAUDE.md': denial }], claims: ['CLAUDE.md:1 SUSPECT src/csv.ts'] },
    'after it': { commits: [before, { 'src/csv.ts': null }, { 'CLAUDE.md': denial }], claims: ['CLAUDE.md:1 SUSPECT src/csv.ts'] },
    'but not before it': {
      commits: [{ ...before, 'CLAUDE.md': denial }, { 'src/csv.ts': null }],
      claims: ['CLAUDE.md:1 CONTRADICTED src/csv.ts @1'],
    },
    'nor plainly reworded later': {
      commits: [before, { 'src/csv.ts': null }, { 'CLAUDE.md': 'All exports pass `src/csv.ts`.\n' }],
      claims: ['CLAUDE.md:1 CONTRADICTED src/csv.ts @1'],
    },
    'nor when a neighbour is corrected': {
      commits: [
        { ...before, 'CLAUDE.md': 'Exports in `src/pdf.ts` are not cached, and pass `src/csv.ts`.\n' },
        { 'src/csv.ts': null, 'lib/pdf.ts': movedFrom('src/pdf.ts') },
        { 'CLAUDE.md': 'Exports in `lib/pdf.ts` are not cached, and pass `src/csv.ts`.\n' },
      ],
      claims: ['CLAUDE.md:1 CONFIRMED lib/pdf.ts', 'CLAUDE.md:1 CONTRADICTED src/csv.ts @1'],
    },
    'of a symbol and a script': {
      commits: [
        { ...before, 'CLAUDE.md': 'Call `toCsv()` after `npm run seed`.\n', 'package.json': '{"scripts":{"seed":"node s.js"}}' },
        { 'src/csv.ts': null, 'package.json': '{}', 'CLAUDE.md': 'Nothing needs `toCsv()` or `npm run seed` today.\n' },
      ],
      claims: ['CLAUDE.md:1 SUSPECT toCsv()', 'CLAUDE.md:1 SUSPECT npm run seed'],
    },
  })
})

t.test('what the words say', async t => {
  const afterDeletion = (line, ...accused) => [
    [
      { 'CLAUDE.md': `${line}\n`, 'src/csv.ts': code('toCsv'), 'src/pdf.ts': code('toPdf'), 'tmp/a.txt': 'a\n' },
      { 'src/csv.ts': null, tmp: null },
    ],
    accused,
  ]
  accusations(t, {
    'an example of what not to do': afterDeletion('Do not add more one-off exporters like `src/csv.ts`.'),
    'an example of what to do': afterDeletion('Keep exporters small, like `src/csv.ts`.', 'CLAUDE.md src/csv.ts'),
    'something to ignore': afterDeletion('In searches, ignore scratch folders: `out/`, `tmp/`.'),
    'work for later': afterDeletion('Spreadsheets (`src/csv.ts`) are future work.'),
    'the place of a ban is not what is banned': afterDeletion('Those names are listed in `src/pdf.ts`; do not reintroduce them.'),
    'the label of a link to the web': afterDeletion('See [`other/repo tmp/`](https://example.com/other/repo).'),
  })
})

t.test('a path that meets an old one by chance', async t =>
  accusations(t, {
    'a git ref, and the same in a fixture': [
      [{ 'CLAUDE.md': 'Rebase on `origin/main`.\n', 'tests/repo/refs/origin/main': 'abc\n' }, { tests: null }],
      [],
    ],
    'a route': [
      [
        { 'web/CLAUDE.md': 'Under `app/`, the page is `/orders/open`.\n', 'web/app/orders/open/page.tsx': code('a'), 'web/app/x.ts': '' },
        { 'web/app/orders': null },
      ],
      [],
    ],
    'a link to a page of the site': [
      [{ 'CLAUDE.md': 'See [the post](/blog/hello).\n', 'blog/hello/index.md': 'Hello there\n' }, { 'blog/2026': movedFrom('blog/hello') }],
      [],
    ],
    'a range of names': [[{ 'CLAUDE.md': list('`ch/a.md`', '`ch/b.md`', '`ch/01-07`'), 'ch/a.md': '', 'ch/b.md': '' }], []],
    'a command that looks whether it is there': [
      [{ 'CLAUDE.md': fence('ls src/csv.ts 2>/dev/null', 'test -f src/csv.ts'), 'src/csv.ts': code('a') }, { src: null }],
      [],
    ],
    'a path below the folder that opens a long item': [
      [
        {
          'CLAUDE.md': '- `kit/`: `a/`, `b/`, `c/`, `d/`, `forms/tax/`\n',
          'forms/tax/x.ts': code('a'),
          ...Object.fromEntries(['a', 'b', 'c', 'd'].map(name => [`kit/${name}/x.ts`, ''])),
        },
        { 'kit/forms': movedFrom('forms') },
      ],
      [],
    ],
    'a tree with a very long remark': [
      [
        {
          'CLAUDE.md': fence('src/', `├── a.ts  # ${'words/more '.repeat(60)}`, '├── b.ts', '└── c.ts'),
          'src/a.ts': '',
          'src/b.ts': '',
          'src/c.ts': '',
        },
      ],
      [],
    ],
    'what a package exports': [[{ 'CLAUDE.md': 'Import `@shop/ui/select`.\n', 'demo/ui/select/page.tsx': code('a') }, { demo: null }], []],
    'a list of folders that were never here': [
      [{ 'CLAUDE.md': list('`notes/`', '`meetings/`', '`people/`', '`ideas/`'), 'notes/a.md': 'a\n' }, { notes: null }],
      [],
    ],
    'a list of folders that were': [
      [
        { 'CLAUDE.md': list('`notes/`', '`meetings/`', '`people/`', '`ideas/`'), 'notes/a.md': 'a\n', 'people/a.md': 'b\n' },
        { notes: null },
      ],
      ['CLAUDE.md notes/'],
    ],
    "the project's name at the top of a tree": [
      [
        { 'pkg/CLAUDE.md': fence('shop/', '├── pkg/', '└── go.mod'), 'pkg/shop/a.go': 'package shop\n', 'go.mod': goMod('1.22') },
        { 'pkg/shop': null },
      ],
      [],
    ],
    'a file of any package': [
      [
        {
          'CLAUDE.md': 'In `crates/<name>/`, start with `src/lib.rs`.\n',
          'src/lib.rs': 'pub fn a() {}\n',
          'crates/b/src/lib.rs': 'pub struct B;\n',
        },
        { src: null },
      ],
      [],
    ],
    'a memory file that moved with its folder': [
      [
        { 'auth/CLAUDE.md': 'Errors: `src/`, `error.rs`.\n', 'auth/src/error.rs': 'pub struct A;\n', 'src/error.rs': 'pub enum Root {}\n' },
        { 'core/auth': movedFrom('auth') },
        { src: null },
      ],
      [],
    ],
    'a name that starts with @': [
      [{ 'CLAUDE.md': fence('mocks/', '├── a.ts', '├── b.ts', '└── @shop.ts'), 'mocks/a.ts': '', 'mocks/b.ts': '', 'mocks/@shop.ts': '' }],
      [],
    ],
    'a folder that a build makes': [
      [
        {
          'CLAUDE.md': list('`api/routes/`', '`api/models/`', '`api/plugins/`'),
          'api/routes/a.py': '',
          'api/models/b.py': '',
          Dockerfile: 'COPY api/plugins /plugins\n',
        },
      ],
      [],
    ],
  }),
)

t.test('text that is not about this project as it is', async t => {
  const unresolved = ['Carousel', 'Drawer', 'Tooltip', 'Popover', 'Stepper'].map(name => `\`${name}Panel\``)
  const skill = (...lines) => [
    { '.claude/skills/kit/SKILL.md': list('`SelectPanel`', '`ui/select.tsx`', ...lines), 'ui/select.tsx': code('SelectPanel') },
    { ui: null },
  ]
  const note = file => [{ [file]: 'Change `src/csv.ts`.\n', 'src/csv.ts': code('toCsv') }, { src: null }]
  const layout = (...names) => [
    {
      'CLAUDE.md': fence('parts/', '├── Menu.tsx', ...names.map(name => `├── ${name}.tsx`)),
      'web/parts/Menu.tsx': code('Menu'),
      'web/parts/x.ts': '',
    },
    { 'web/parts/Menu.tsx': null },
  ]
  accusations(t, {
    "a library's skill keeps only its whole paths": [skill(...unresolved), ['.claude/skills/kit/SKILL.md ui/select.tsx']],
    "this project's skill": [skill(), ['.claude/skills/kit/SKILL.md SelectPanel', '.claude/skills/kit/SKILL.md ui/select.tsx']],
    "an agent's tool that the code once quoted": [
      [{ '.claude/commands/ask.md': 'Call `ask_human` first.\n', 'chat.ts': "if (tool === 'ask_human') wait()\n" }, { 'chat.ts': '' }],
      [],
    ],
    'a tree that shows a layout': [layout('Header', 'Footer', 'Hero', 'Aside', 'Card'), []],
    'a tree of the project': [layout(), ['CLAUDE.md Menu.tsx']],
    'a finished plan': [note('.claude/plans/export.md'), []],
    'a dated note': [note('.claude/2026-01-05-export.md'), []],
    'an archive': [note('docs/archive/export/CLAUDE.md'), []],
    'what a test left behind': [note('tests/generated-app/CLAUDE.md'), []],
    'a command in a folder called tasks': [note('.claude/commands/tasks/export.md'), ['.claude/commands/tasks/export.md src/csv.ts']],
    'a guide': [note('.claude/docs/export.md'), ['.claude/docs/export.md src/csv.ts']],
  })
})

t.test('versions, tools and conventions', async t => {
  const upgrade = (...lines) => [{ 'CLAUDE.md': list(...lines), 'go.mod': goMod('1.22') }, { 'go.mod': goMod('1.25') }]
  const snakes = { 'a_b.py': '', 'c_d.py': '', 'e_f.py': '' }
  accusations(t, {
    'a version that dates a feature': [
      upgrade(
        'Range over integers in loops (Go 1.22)',
        'Use cmp.Or (Go 1.22) for defaults',
        'Lint with Go 1.22+ analyzers',
        'Go 1.22 Release Notes',
      ),
      [],
    ],
    "the project's version": [upgrade('Backend (Go 1.22)', 'Requires Go 1.22+ and make'), ['CLAUDE.md Go 1.22', 'CLAUDE.md Go 1.22+']],
    'a tool that is only supposed': [
      [{ 'CLAUDE.md': 'Try just before using `npm` by hand.\n', 'package.json': '{"packageManager":"pnpm@9.0.0"}' }],
      [],
    ],
    'a module that was once a dependency': [
      [
        {
          'CLAUDE.md': 'The stack uses `shop-core` and Shop Cart.\n',
          'build.gradle': "implementation 'com.shop:shop-core:1.0'\n",
          'shop-core/build.gradle': '',
          'Cargo.toml': '[dependencies]\nshop_cart = { path = "cart" }\n',
        },
        { 'build.gradle': '', 'Cargo.toml': '' },
      ],
      [],
    ],
    'a Makefile that hands every goal on': [
      [{ 'CLAUDE.md': 'Run `make lint`.\n', Makefile: 'all:\n\t$(MAKE) -f mk/main.mk\n$(if $(MAKECMDGOALS),$(MAKECMDGOALS): all)\n' }],
      [],
    ],
    'a Makefile that runs none of the list': [[{ 'CLAUDE.md': list('`make lint`', '`make docs`'), Makefile: 'all:\n\ttrue\n' }], []],
    'a Makefile that lacks one of the list': [
      [{ 'CLAUDE.md': list('`make lint`', '`make all`'), Makefile: 'all:\n\ttrue\n' }],
      ['CLAUDE.md make lint'],
    ],
    'a convention for the files of the sentence before': [
      [{ 'CLAUDE.md': 'Proposals go in the wiki. Use kebab-case file names.\n', ...snakes }],
      [],
    ],
    'a convention for all files': [[{ 'CLAUDE.md': 'Use kebab-case file names.\n', ...snakes }], ['CLAUDE.md kebab-case']],
  })
})

claimTable(t, ['PATH'], {
  'a file that was shelved is only a candidate': {
    commits: [{ 'CLAUDE.md': 'See `src/csv.ts`.\n', 'src/csv.ts': code('toCsv') }, { 'attic/csv.ts': movedFrom('src/csv.ts') }],
    claims: ['CLAUDE.md:1 CONTRADICTED src/csv.ts -> attic/csv.ts ? @1'],
  },
})

t.test('two versions conflict only where they differ at a precision that both have', async t => {
  const { repo } = sandbox(t)
  const needing = version => JSON.stringify({ dependencies: { express: version } })
  repo.commit({ 'package.json': needing('4.1.0'), 'AGENTS.md': 'We use Express 4.1.\n' })
  repo.commit({ 'package.json': needing('4.9.0'), 'CLAUDE.md': 'We use Express 4.\n', 'GEMINI.md': 'We use Express 4.9.\n' })
  const { claims, conflicts } = await (await workspaceOf(repo)).verify()
  t.strictSame(
    conflicts.map(conflict => conflict.claims.map(id => claims.find(claim => claim.id === id)?.anchor)),
    [['Express 4.1', 'Express 4.9']],
  )
})

t.test('what any project may say', async t => {
  const skill = '.claude/skills/tips/SKILL.md'
  const node = scripts => JSON.stringify({ scripts, engines: { node: '22' } })
  accusations(t, {
    'a well-known file, in a skill': [[{ [skill]: 'Serve a `sitemap.xml`.\n', 'public/sitemap.xml': '<a/>\n' }, { public: null }], []],
    'a path in its sample code': [[{ [skill]: `\`\`\`js\n// lib/setup.js\n\`\`\`\n`, 'lib/setup.js': code('a') }, { lib: null }], []],
    'but not a whole path that it marks': [
      [{ [skill]: 'Read `lib/setup.js`.\n', 'lib/setup.js': code('a') }, { lib: null }],
      [`${skill} lib/setup.js`],
    ],
    'a sample report that comes with it': [
      [{ [skill]: 'Write a report.\n', '.claude/skills/tips/examples/may.md': 'See [the plot](../plots/a.png).\n' }],
      [],
    ],
    'an entry of a log, in any language': [
      [{ 'CLAUDE.md': '## 2026-03-01\n- 新增 `lib/setup.js`\n', 'lib/setup.js': code('a') }, { lib: null }],
      [],
    ],
    'but not a section that was updated on some day': [
      [{ 'CLAUDE.md': '## Layout (2026-03-01)\n- `lib/setup.js`\n', 'lib/setup.js': code('a') }, { lib: null }],
      ['CLAUDE.md lib/setup.js'],
    ],
    'a command under plans for later': [[{ 'CLAUDE.md': '## Future work\n- `npm run deploy`\n', 'package.json': node({}) }], []],
    'a variable in an expression': [
      [{ 'CLAUDE.md': 'Use `cents = lineTotal * 100`.\n', 'a.js': 'function f() {\n  const lineTotal = 1\n}\n' }, { 'a.js': '' }],
      [],
    ],
    "a tree that starts at the file's own folder": [
      [{ 'src/CLAUDE.md': fence('src/', '├── ui/', '└── db/'), 'src/src/a.js': code('a'), 'src/b.js': '' }, { 'src/src': null }],
      [],
    ],
    'targets with slashes between them': [
      [{ 'CLAUDE.md': fence('make test / make lint'), Makefile: 'test:\n\ttrue\nlint:\n\ttrue\n' }],
      [],
    ],
    'a value that gave way to a plain word': [
      [
        { 'CLAUDE.md': 'No separate `slow_jobs` queue.\n', 'a.js': "start()\nqueue('slow_jobs')\n" },
        { 'a.js': "start()\nqueue('main')\n" },
      ],
      [],
    ],
    'a script that a package still has': [
      [
        { [skill]: 'Run `npm run lint`.\n', 'package.json': node({ lint: 'a' }), 'web/package.json': node({ lint: 'b' }) },
        { 'package.json': node({}) },
      ],
      [],
    ],
    'a folder that each page may have': [
      [{ 'CLAUDE.md': 'Helpers go in `_own/utils/`.\n', 'a/_own/utils/x.js': code('a'), 'b/_own/y.js': code('b') }, { a: null }],
      [],
    ],
    'commands of several tools in a row': [[{ 'CLAUDE.md': 'Allowed: `npm test`, `pytest`, `go test`.\n', 'package.json': node({}) }], []],
    'an older version beside the right one': [
      [{ 'CLAUDE.md': '## Stack\n- Node 22. The SDK has Node 18 as its floor.\n', 'package.json': node({}) }],
      [],
    ],
  })
})
