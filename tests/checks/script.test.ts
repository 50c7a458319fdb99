import t from 'tap'
import { definedCommands } from '../../daemon/claims/script/runners/index.js'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { sandbox } from '../helpers/sandbox.js'

const json = fields => JSON.stringify(fields, null, 2)
const scripts = (entries, more = {}) => json({ scripts: entries, ...more })
const list = (...commands) => commands.map(command => `- \`${command}\`\n`).join('')
const fence = (...lines) => `\`\`\`sh\n${lines.join('\n')}\n\`\`\`\n`
const PNPM = { 'pnpm-lock.yaml': 'lockfileVersion: 9\n' }

claimTable(t, ['SCRIPT'], {
  'package.json: built-ins, installed programs and placeholders are not missing scripts': {
    commits: [
      {
        'AGENTS.md': list(
          'pnpm outdated',
          'pnpm tsc -b',
          'pnpm playwright test',
          'pnpm run <name>',
          'CI=1 pnpm e2e --headed',
          'pnpm db:seed',
          'pnpm knip',
        ),
        'package.json': scripts({ e2e: 'run-e2e' }, { devDependencies: { typescript: '5', '@playwright/test': '1' } }),
        ...PNPM,
      },
    ],
    claims: [
      'AGENTS.md:2 CONFIRMED pnpm tsc',
      'AGENTS.md:3 CONFIRMED pnpm playwright',
      'AGENTS.md:5 CONFIRMED pnpm e2e',
      'AGENTS.md:6 CONTRADICTED pnpm db:seed',
      'AGENTS.md:7 STALE pnpm knip',
    ],
  },
  'a no-break space separates the words of a command': {
    commits: [
      { 'AGENTS.md': list('npm\u00a0run\u00a0types'), 'package.json': scripts({ types: 'tsc' }) },
      { 'package.json': scripts({ check: 'tsc' }) },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED npm\u00a0run\u00a0types -> npm run check @1'],
  },
  'package.json: a rename is followed through a second one, and a look-alike is no successor': {
    commits: [
      { 'AGENTS.md': list('npm run types', 'npm run unit'), 'package.json': scripts({ types: 'tsc', unit: 'ava' }) },
      { 'package.json': scripts({ tsc: 'tsc', units: 'mocha' }) },
      { 'package.json': scripts({ typecheck: 'tsc', units: 'mocha' }) },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED npm run types -> npm run typecheck @1', 'AGENTS.md:2 CONTRADICTED npm run unit @1'],
  },
  'package.json: two scripts take over one body': {
    commits: [
      { 'AGENTS.md': list('yarn go'), 'package.json': scripts({ go: 'vite' }) },
      { 'package.json': scripts({ dev: 'vite', serve: 'vite' }) },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED yarn go -> yarn dev | yarn serve ? @1'],
  },
  'package.json: an uncommitted removal': {
    commits: [{ 'AGENTS.md': list('bun run bench', 'bun test', 'bun src/a.ts'), 'package.json': scripts({ bench: 'x' }) }],
    dirty: { 'package.json': scripts({}) },
    claims: ['AGENTS.md:1 CONTRADICTED bun run bench'],
  },
  'npm needs "run"': {
    commits: [{ 'AGENTS.md': list('npm lint', 'npm test', 'npm t', 'npm package'), 'package.json': scripts({ lint: 'a', test: 'b' }) }],
    claims: ['AGENTS.md:1 CONTRADICTED npm lint -> npm run lint', 'AGENTS.md:2 CONFIRMED npm test', 'AGENTS.md:3 CONFIRMED npm t'],
  },
  'a replacement uses the package manager that the repository has now': {
    commits: [
      { 'AGENTS.md': list('yarn fmt', 'yarn build'), 'package.json': scripts({ fmt: 'dprint', build: 'tsc' }), 'yarn.lock': '' },
      { 'package.json': scripts({ format: 'dprint', build: 'tsc' }), 'yarn.lock': null, 'package-lock.json': '{}' },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED yarn fmt -> npm run format @1', 'AGENTS.md:2 CONTRADICTED yarn build -> npm run build @1'],
  },
  'another package manager is a slip only in a file that knows better': {
    commits: [
      {
        'AGENTS.md': list('pnpm a1', 'pnpm b1', 'npm run a1'),
        'CLAUDE.md': list('npm run a1'),
        'package.json': scripts({ a1: 'x', b1: 'y' }),
        ...PNPM,
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED pnpm a1',
      'AGENTS.md:2 CONFIRMED pnpm b1',
      'AGENTS.md:3 CONTRADICTED npm run a1 -> pnpm run a1',
      'CLAUDE.md:1 STALE npm run a1',
    ],
  },
  'workspaces: filters, folders and cd': {
    commits: [
      {
        'AGENTS.md': fence(
          'pnpm --filter web dev',
          'pnpm -F ./apps/api run db:reset',
          'pnpm -r build',
          'pnpm -C apps/web dev',
          'pnpm --filter ghost dev',
          'cd apps/web && pnpm dev',
          'cd apps/api && pnpm dev',
          'cd ~/elsewhere && pnpm run dev',
        ),
        'package.json': scripts({}),
        'apps/web/package.json': scripts({ dev: 'vite' }, { name: '@acme/web' }),
        'apps/api/package.json': scripts({ build: 'tsc' }, { name: 'api' }),
      },
    ],
    claims: [
      'AGENTS.md:2 CONFIRMED pnpm --filter web dev',
      'AGENTS.md:3 CONTRADICTED pnpm -F ./apps/api run db:reset',
      'AGENTS.md:4 CONFIRMED pnpm -r build',
      'AGENTS.md:5 CONFIRMED pnpm -C apps/web dev',
      'AGENTS.md:6 UNVERIFIABLE pnpm --filter ghost dev',
      'AGENTS.md:7 CONFIRMED pnpm dev',
      'AGENTS.md:8 CONTRADICTED pnpm dev',
      'AGENTS.md:9 UNVERIFIABLE pnpm run dev',
    ],
  },
  'workspaces: a renamed package': {
    commits: [
      { 'AGENTS.md': list('yarn workspace site dev', 'npm run dev -w site'), 'site/package.json': scripts({ dev: 'a' }, { name: 'site' }) },
      { 'site/package.json': null, 'www/package.json': scripts({ dev: 'a' }, { name: 'www' }) },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED yarn workspace site dev @1', 'AGENTS.md:2 CONTRADICTED npm run dev @1'],
  },
  "a package's script counts where the text names the package, and not among the root's commands": {
    commits: [
      {
        'AGENTS.md': `## Mailer\n${list('pnpm preview')}## Anywhere\n${list('pnpm preview')}## Daily\n${list('pnpm build', 'pnpm lint', 'pnpm preview')}`,
        'package.json': scripts({ build: 'a', lint: 'b' }),
        'packages/mailer/package.json': scripts({ preview: 'c' }),
      },
    ],
    claims: [
      'AGENTS.md:2 CONFIRMED pnpm preview',
      'AGENTS.md:4 UNVERIFIABLE pnpm preview',
      'AGENTS.md:6 CONFIRMED pnpm build',
      'AGENTS.md:7 CONFIRMED pnpm lint',
      'AGENTS.md:8 SUSPECT pnpm preview',
    ],
  },
  'a guide that enters a package once may go on there': {
    commits: [
      { 'package.json': scripts({ start: 'a' }), 'api/package.json': scripts({ start: 'a' }) },
      {
        'package.json': scripts({}),
        'AGENTS.md': `# Setup\n${fence('cd api')}# Debugging\n${fence('npm start')}`,
        'GEMINI.md': fence('npm start'),
      },
    ],
    claims: ['AGENTS.md:7 UNVERIFIABLE npm start', 'GEMINI.md:2 CONTRADICTED npm start @1'],
  },
  'a command that formats or creates something is no example': {
    commits: [{ 'AGENTS.md': 'Format: `npm run fmt`.\n\nName it after its job, e.g. `npm run db:wipe`.\n', 'package.json': scripts({}) }],
    claims: ['AGENTS.md:1 CONTRADICTED npm run fmt', 'AGENTS.md:3 SUSPECT npm run db:wipe'],
  },
  'what is past, avoided or in a borrowed skill is not contradicted': {
    commits: [
      {
        'AGENTS.md': 'We removed `npm run old:build`.\n\nNever run `npm run nuke:all`.\n',
        '.claude/skills/ship/SKILL.md': list('npm run ship:it'),
        'package.json': scripts({}),
      },
    ],
    claims: ['.claude/skills/ship/SKILL.md:1 STALE npm run ship:it', 'AGENTS.md:3 UNVERIFIABLE npm run nuke:all'],
  },
  'make: includes, patterns, variables and several targets': {
    commits: [
      {
        'AGENTS.md': list('make -j 4 lint V=1 docs', 'make image-web', 'make arm', 'make -C site html', 'make phantom', 'make CFLAGS'),
        Makefile:
          'ARCH := arm x86\ninclude mk/*.mk\n-include .env\n.PHONY: phantom\nlint: FLAG = 1\nlint:\n\tvet\nimage-%:\n\tdocker\n$(ARCH):\n\tcc\n',
        'mk/docs.mk': 'docs:\n\tsphinx\n',
        'site/Makefile': 'html:\n\tx\n',
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED make -j 4 lint',
      'AGENTS.md:1 CONFIRMED docs',
      'AGENTS.md:2 CONFIRMED make image-web',
      'AGENTS.md:3 CONFIRMED make arm',
      'AGENTS.md:4 CONFIRMED make -C site html',
      'AGENTS.md:5 CONTRADICTED make phantom',
    ],
  },
  'make: a target that may come from a file that is not here': {
    commits: [{ 'AGENTS.md': list('make lint'), Makefile: 'lint:\n\tvet\n' }, { Makefile: 'include $(SHARED)/go.mk\n' }],
    claims: ['AGENTS.md:1 UNVERIFIABLE make lint'],
  },
  'make: renamed in prose and after && in a fence, then the Makefile goes': {
    commits: [
      {
        'AGENTS.md': `Run \`make vet\`.\n\n${fence('make all && make vet  # slow')}`,
        'doc/AGENTS.md': list('make html'),
        Makefile: 'all:\n\tcc\nvet:\n\tgo vet\n',
        'doc/Makefile': 'html:\n\tx\n',
      },
      { Makefile: 'all:\n\tcc\ncheck:\n\tgo vet\n', 'doc/Makefile': null },
    ],
    claims: [
      'AGENTS.md:1 CONTRADICTED make vet -> make check @1',
      'AGENTS.md:4 CONFIRMED make all',
      'AGENTS.md:4 CONTRADICTED make vet -> make check @1',
      'doc/AGENTS.md:1 CONTRADICTED make html @1',
    ],
  },
  'just: parameters, aliases, imports and modules': {
    commits: [
      {
        'AGENTS.md': list('just test unit', 'just t', 'just fmt', 'just db::reset', 'just version', 'just --list'),
        justfile: "version := '1'\nalias t := test\nimport 'more.just'\nmod db\n@test kind='a:b':\n  cargo test\n",
        'more.just': 'fmt:\n  cargo fmt\n',
        'db/mod.just': 'reset:\n  psql\n',
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED just test',
      'AGENTS.md:2 CONFIRMED just t',
      'AGENTS.md:3 CONFIRMED just fmt',
      'AGENTS.md:4 CONFIRMED just db::reset',
      'AGENTS.md:5 CONTRADICTED just version',
    ],
  },
  'Task: includes, aliases and wildcards': {
    commits: [
      {
        'AGENTS.md': list('task b', 'task docs:serve', 'task start:web', 'task deploy'),
        'Taskfile.yml':
          "includes:\n  docs: ./docs\ntasks:\n  build:\n    aliases: [b]\n    cmds: [go build]\n  'start:*':\n    cmds: [run]\n",
        'docs/Taskfile.yml': 'tasks:\n  serve: mkdocs serve\n',
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED task b',
      'AGENTS.md:2 CONFIRMED task docs:serve',
      'AGENTS.md:3 CONFIRMED task start:web',
      'AGENTS.md:4 CONTRADICTED task deploy',
    ],
  },
  'mise: tables and file tasks': {
    commits: [
      {
        'AGENTS.md': list('mise run ci', 'mise r test:e2e', 'mise ci', 'mise install', 'mise run gone'),
        'mise.toml': '[tasks.ci]\nrun = "x"\n',
        'mise-tasks/test/e2e.sh': 'echo\n',
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED mise run ci',
      'AGENTS.md:2 CONFIRMED mise r test:e2e',
      'AGENTS.md:3 CONFIRMED mise ci',
      'AGENTS.md:5 CONTRADICTED mise run gone',
    ],
  },
  'composer and deno': {
    commits: [
      {
        'AGENTS.md': list(
          'composer stan',
          'composer install',
          'composer test:unit',
          'deno task dev',
          'deno task web',
          'deno task gone',
          'deno fmt',
        ),
        'composer.json': scripts({ stan: 'phpstan' }),
        'deno.jsonc': '{ /* tasks */ "tasks": { "dev": "x" } }',
        'package.json': scripts({ web: 'vite' }),
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED composer stan',
      'AGENTS.md:3 CONTRADICTED composer test:unit',
      'AGENTS.md:4 CONFIRMED deno task dev',
      'AGENTS.md:5 CONFIRMED deno task web',
      'AGENTS.md:6 CONTRADICTED deno task gone',
    ],
  },
  'cargo: only an alias that was there can go missing': {
    commits: [
      {
        'AGENTS.md': list('cargo xtask dist', 'cargo ck', 'cargo nextest run'),
        '.cargo/config.toml': '[alias]\nxtask = "run -p xtask"\nck = "check --all"\n',
      },
      { '.cargo/config.toml': '[alias]\nxtask = "run -p xtask"\nchk = "check --all"\n' },
    ],
    claims: ['AGENTS.md:1 CONFIRMED cargo xtask', 'AGENTS.md:2 CONTRADICTED cargo ck -> cargo chk @1'],
  },
  'Python: entry points, poe, tox and nox, also behind wrappers': {
    commits: [
      {
        'AGENTS.md': list(
          'uv run --frozen serve',
          'uv run python x.py',
          'poetry run poe fmt',
          'uv run tox -e docs,py312,gone',
          'tox -e dj42-pg',
          'nox -s unit-3.12 type-check',
          'python -m nox -s lost',
          'hatch run docs:build',
        ),
        'pyproject.toml':
          '[project.scripts]\nserve = "a:b"\n[tool.poe.tasks]\nfmt = "ruff"\n[tool.hatch.envs.docs.scripts]\nbuild = "mkdocs"\n',
        'tox.ini': '[tox]\nenvlist = dj{42,50}-pg\n[testenv:docs]\ncommands = sphinx\n',
        'noxfile.py':
          '@nox.session(python=["3.12"])\ndef unit(s):\n    pass\n@nox.session(\n    name="type-check",\n)\ndef types(s):\n    pass\ndef lost(s):\n    pass\n',
      },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED uv run --frozen serve',
      'AGENTS.md:3 CONFIRMED poe fmt',
      'AGENTS.md:4 CONFIRMED tox -e docs',
      'AGENTS.md:4 CONTRADICTED gone',
      'AGENTS.md:5 CONFIRMED tox -e dj42-pg',
      'AGENTS.md:6 CONFIRMED nox -s unit-3.12',
      'AGENTS.md:6 CONFIRMED type-check',
      'AGENTS.md:7 CONTRADICTED nox -s lost',
      'AGENTS.md:8 CONFIRMED hatch run docs:build',
    ],
  },
  "rake: namespaces, and gems' tasks that cannot be seen": {
    commits: [
      {
        'AGENTS.md': list('bundle exec rake demo:load[3]', 'bin/rails demo:wipe', 'rake db:migrate', 'bin/rails server'),
        Rakefile: 'Rails.application.load_tasks\n',
        'lib/tasks/demo.rake':
          'namespace :demo do\n  task :load, [:n] do\n    seed\n  end\n  task wipe: :environment do\n    wipe\n  end\nend\n',
      },
      { 'lib/tasks/demo.rake': 'namespace :demo do\n  task :load, [:n] do\n    seed\n  end\nend\n' },
    ],
    claims: [
      'AGENTS.md:1 CONFIRMED rake demo:load',
      'AGENTS.md:2 CONTRADICTED bin/rails demo:wipe @1',
      'AGENTS.md:3 UNVERIFIABLE rake db:migrate',
    ],
  },
  'rake: tasks that code makes from a list of names have not gone': {
    commits: [
      {
        'AGENTS.md': list('rake spec:unit', 'rake docs'),
        Rakefile: 'require "x"\nnamespace :spec do\n  task :unit do\n  end\nend\ntask :docs\n',
      },
      { Rakefile: 'require "x"\n# docs is gone\n%w[spec:unit].each do |name|\n  task name\nend\n' },
    ],
    claims: ['AGENTS.md:1 UNVERIFIABLE rake spec:unit', 'AGENTS.md:2 CONTRADICTED rake docs @1'],
  },
  'a CI step confirms the very same command': {
    commits: [
      {
        'AGENTS.md': list('go vet ./...', 'go test -race ./...'),
        '.github/workflows/ci.yml': 'jobs:\n  a:\n    steps:\n      - run: go vet ./... && go test ./...\n',
      },
    ],
    claims: ['AGENTS.md:1 CONFIRMED go vet'],
  },
  'a script named without its runner': {
    commits: [
      {
        'AGENTS.md': 'The `bundle` script packs it, the `docs:gen` script documents it and the `deploy` script ships it.\n',
        'package.json': scripts({ bundle: 'a', 'docs:gen': 'b' }),
      },
      { 'package.json': scripts({ bundle: 'a', docs: 'b' }) },
    ],
    claims: ['AGENTS.md:1 CONFIRMED bundle', 'AGENTS.md:1 CONTRADICTED docs:gen -> docs @1'],
  },
})

t.test('an invalid manifest is one problem and disproves nothing', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'AGENTS.md': list('npm run a:b', 'npm run c:d', 'make all'), 'package.json': scripts({ 'a:b': 'x' }), Makefile: 'all:\n' })
  repo.write({ 'package.json': '{\n"scripts": {' })
  const { claims, problems } = await (await workspaceOf(repo)).verify()
  t.strictSame(
    claims.map(claim => claim.verdict),
    ['UNVERIFIABLE', 'UNVERIFIABLE', 'CONFIRMED'],
  )
  t.strictSame(problems, [{ file: 'package.json', message: 'invalid JSON at line 2: close brace expected', skipped: true }])
})

t.test('a Makefile that expands without end is still read', async t => {
  const { repo } = sandbox(t)
  repo.commit({
    'AGENTS.md': list('make all'),
    Makefile: `all:\n\tcc\nA = ${'$(A) '.repeat(300)}\n$(A): all\ninclude Makefile\n${'define open\n'.repeat(100_000)}`,
  })
  const { claims } = await (await workspaceOf(repo)).verify()
  t.strictSame(
    claims.map(claim => claim.verdict),
    ['CONFIRMED'],
  )
})

t.test('definedCommands lists what a folder can run, as one would type it', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'package.json': scripts({ lint: 'oxlint' }), Makefile: 'all:\n\tcc\n%.o: %.c\n\tcc\n', ...PNPM })
  t.strictSame(await definedCommands(await (await workspaceOf(repo)).snapshot(), ''), [
    { command: 'pnpm run lint', name: 'lint', body: 'oxlint', file: 'package.json' },
    { command: 'make all', name: 'all', body: 'cc', file: 'Makefile' },
  ])
})
