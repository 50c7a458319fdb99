import t from 'tap'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { sandbox } from '../helpers/sandbox.js'

const json = fields => JSON.stringify(fields)
const scripts = (entries, more = {}) => json({ scripts: entries, ...more })
const list = (...commands) => commands.map(command => `- \`${command}\`\n`).join('')

/**
 * Each row is a repository and commands in it: those that `work` are confirmed, those that `fail` are contradicted, those in
 * `doubt` are unverifiable, and `quiet` ones make no claim. Each stands in a paragraph, so that none vouches for another.
 */
const COMMANDS = {
  npm: {
    files: { 'package.json': scripts({ start: 'node .', build: 'tsc' }), 'web/package.json': scripts({ dev: 'vite' }, { name: 'web' }) },
    work: ['npm restart', 'npm run restart', 'npm --include optional run build', 'npm run dev -w web', 'npm --prefix=web run dev'],
    fail: ['npm stop', 'npm --omit dev run bundle', 'npm run test:unit --coverage', 'npm run -s build:all', 'npm --prefix web restart'],
    doubt: ['npm --some-day run test:old', 'NPM_CONFIG_PREFIX=../other npm run test:there'],
    quiet: ['npm run test:maybe --if-present', 'npm undeprecate', 'npm run env', 'npm run'],
  },
  pnpm: {
    files: {
      'package.json': scripts({ build: 'tsc', deploy: 'ship' }, { packageManager: 'pnpm@11.2.0' }),
      'web/package.json': scripts({ dev: 'vite' }),
    },
    work: [
      'pnpm -r --resume-from lint run build',
      'pnpm --reporter silent build',
      'pnpm deploy',
      'cd web && pnpm -w build',
      'pnpm -Cweb dev',
    ],
    fail: ['pnpm run clean', 'pnpm --no-bail run lint', 'pnpm run lint --unheard-of'],
    doubt: ['pnpm --unheard-of test:x run build', 'pnpm --config.dir=other run lint'],
    quiet: ['pnpm clean', 'pnpm purge', 'pnpm setup', 'pnpm set-script a b'],
  },
  'pnpm, before it could clean': {
    files: { 'package.json': scripts({ deploy: 'ship' }, { packageManager: 'pnpm@9.15.0' }) },
    fail: ['pnpm clean'],
    quiet: ['pnpm deploy'],
  },
  yarn: {
    files: {
      'package.json': scripts({ build: 'tsc' }),
      '.yarnrc.yml': '',
      'web/package.json': scripts({ 'g:fmt': 'x', dev: 'vite' }, { name: 'web' }),
    },
    work: ['yarn --mutex network build', 'yarn -s workspace web run dev', 'yarn g:fmt', 'cd web && yarn run -T build'],
    fail: ['yarn workspace web test:unit', 'yarn restart'],
  },
  bun: {
    files: { 'package.json': scripts({ dev: 'x' }) },
    work: ['bun -r test-setup run dev', 'bun --port 80 dev'],
    fail: ['bun run lint'],
    quiet: ['bun lint', 'bun -e test'],
  },
  deno: {
    files: { 'deno.json': json({ tasks: { dev: 'x' } }), 'ci.json': json({ tasks: { gate: 'x' } }), 'web/deno.json': '{}' },
    work: ['deno task -c ci.json gate', 'deno task --cwd web dev', 'deno task -q dev lint'],
    fail: ['deno task -c ci.json dev'],
    quiet: ['deno task --eval ls'],
  },
  make: {
    files: { Makefile: 'all:\n\tcc\n', 'ci.mk': 'gate:\n\tx\n', 'doc/Makefile': 'html:\n\tx\n', 'util.c': '' },
    work: [
      'make -sj4 all',
      'make -l 2.5 all',
      'make --include-dir vendor all',
      'make -kC doc html',
      'make -f./ci.mk gate',
      'make util.o',
      'sudo -E make all',
    ],
    fail: ['make -kj8 gate', 'make --no-print-directory -C doc all', 'timeout --foreground 60 make gate', 'dotenv -e ci.env -- make gate'],
    doubt: [
      'make -f Makefile -f ci.mk gate',
      'make --dire doc',
      'env --chdir=doc make pdf',
      'MAKEFILES=ci.mk make gate',
      'mise exec -C doc -- make pdf',
    ],
    quiet: ['make --version gnu'],
  },
  just: {
    files: {
      JustFile: [
        "import 'shared.just'",
        "mod db 'tools/db'",
        'mod? web',
        "banner := '''",
        'fake:',
        "'''",
        'serve host="a:b" \\',
        '      port="80": (build',
        '  "x")',
        "    echo it's up",
        'build+flags: # why not (',
        '    cc',
        'alias s := serve',
        '',
      ].join('\n'),
      'shared.just': 'fmt:\n  x\n',
      'tools/db/.justfile': "import '../../shared.just'\nreset:\n  x\n",
    },
    work: [
      'just serve example 81',
      'just s',
      'just -nv build',
      'just --set mode fast build',
      'just --dotenv-filename env fmt',
      'just db::fmt',
      'just db reset',
      'just mode=ci build',
    ],
    fail: ['just fake', 'just -E ci.env deploy', 'just --set mode fast deploy', 'just db::drop'],
    doubt: ['just --unheard-of value build', 'JUST_JUSTFILE=other just deploy'],
    quiet: [
      'just --list tools',
      'just --dump --dump-format json',
      'just --evaluate banner',
      'just --allow-missing deploy',
      'just -g deploy',
    ],
  },
  'just, with a file that cannot be read to its end': { files: { justfile: "a := ('x'\nbuild:\n  cc\n" }, doubt: ['just build'] },
  task: {
    files: { 'Taskfile.yml': 'tasks:\n  build: go build\n' },
    work: ['task --output-group-begin start build', 'task -fv build -- extra', 'task -C4 build'],
    fail: ['task --interval 1s deploy'],
    doubt: ['task --unheard-of=other deploy'],
    quiet: ['task -a --sort alphanumeric', 'task --init other'],
  },
  mise: {
    files: {
      '.config/mise.toml': '[tasks.build]\nrun = "x"\n',
      'mise.local.toml': '[tasks.mine]\nrun = "x"\n',
      '.mise/conf.d/a.toml': '[tasks.extra]\nrun = "x"\n',
      'mise/config.ci.toml': '[tasks.gate]\nrun = "x"\n',
      '.mise/tasks/db/seed': '#MISE alias="sow"\n',
      'web/mise.toml': '[tasks.dev]\nrun = "x"\n',
    },
    work: [
      'mise run mine',
      'mise run extra',
      'mise run -E test,ci gate',
      'mise run gate',
      'mise tasks run sow',
      'mise run --timeout 5m db:seed fast',
      'mise -C web run build',
    ],
    fail: ['mise -E prod run gate', 'mise run -j 2 deploy'],
    doubt: ['mise -E $STAGE run gate'],
    quiet: ['mise tasks deps', 'mise fmt'],
  },
  composer: {
    files: {
      'composer.json': scripts(
        { 'test:unit': 'x' },
        { 'scripts-aliases': { 'test:unit': ['tu'] }, config: { 'allow-plugins': { 'symfony/flex': true } } },
      ),
    },
    work: ['composer run --timeout 0 test:unit', 'composer run tu', 'composer test:u'],
    fail: ['composer test:all --filter slow', 'composer run recipes:update'],
    quiet: ['composer recipes:update', 'composer symfony:dump-env prod', 'composer run --list test'],
  },
  rake: {
    files: { Rakefile: 'task :spec\n', 'other.rake': 'task :pack\n' },
    work: ['rake -j 4 spec', 'rake -f other.rake pack'],
    fail: ['rake --trace pack'],
    doubt: ['rake -R more pack'],
    quiet: ['rake --tasks db', 'rake -AT db'],
  },
  python: {
    files: {
      'setup.cfg': '[tox:tox]\nenvlist = unit-pg\n[testenv:e2e-mysql]\n',
      'poe_tasks.yaml': 'tasks:\n  fmt: ruff\n',
      'noxfile.py': '@nox.session\ndef unit(s):\n    pass\n',
      'pixi.toml': '[feature.docs.tasks]\nsite = "x"\n',
      'hatch.toml': '[envs.default.scripts]\ncov = "x"\n[envs.ci]\n',
    },
    work: [
      'tox -eunit-pg',
      'tox run -e unit-mysql',
      'poe -X a=b fmt',
      'nox -s unit -p 3.11 3.12 -t fast slow',
      'pixi run -e docs site',
      'hatch run ci:cov',
      'uv run --no-sync poe fmt',
    ],
    fail: ['tox --workdir tmp -e unit-oracle', 'poe -q lint', 'nox -db uv -s lint', 'uv run --group dev poe lint'],
    doubt: ['tox -x tox.env_list=lint -e lint', 'poetry run --unheard-of poe lint'],
    quiet: ['poe _zsh_completion', 'nox -l -s lint'],
  },
}

const VERDICTS = { work: ['CONFIRMED'], fail: ['CONTRADICTED'], doubt: ['UNVERIFIABLE'], quiet: [] }

for (const [name, { files, ...groups }] of Object.entries<any>(COMMANDS)) {
  t.test(name, async t => {
    const { repo } = sandbox(t)
    const expected = Object.entries<string[]>(groups).flatMap(([group, commands]) => commands.map(command => [command, ...VERDICTS[group]]))
    repo.commit({ ...files, 'AGENTS.md': expected.map(([command]) => `Run \`${command}\`.\n\n`).join('') })
    const claims = (await (await workspaceOf(repo)).verify()).claims.filter(claim => claim.type === 'SCRIPT')
    const verdictsOn = line => claims.filter(claim => claim.line === line).map(claim => claim.verdict)
    t.strictSame(
      expected.map(([command], at) => [command, ...verdictsOn(2 * at + 1)]),
      expected,
    )
  })
}

claimTable(t, ['SCRIPT'], {
  'a script that hid a built-in: its removal leaves a working command, its new name does not': {
    commits: [
      { 'AGENTS.md': list('pnpm clean', 'pnpm purge'), 'package.json': scripts({ clean: 'rm -r dist', purge: 'rm -r cache' }) },
      { 'package.json': scripts({ wipe: 'rm -r cache' }) },
    ],
    claims: ['AGENTS.md:1 SUSPECT pnpm clean', 'AGENTS.md:2 CONTRADICTED pnpm purge -> pnpm wipe @1'],
  },
  'a built-in outlives a task of its name': {
    commits: [
      {
        'AGENTS.md': list('mise install', 'composer audit', 'cargo fmt', 'bin/rails db:seed'),
        'mise.toml': '[tasks.install]\nrun = "x"\n',
        'composer.json': scripts({ audit: 'x' }),
        '.cargo/config.toml': '[alias]\nfmt = "x"\n',
        Rakefile: 'task "db:seed"\n',
        'config/application.rb': '',
      },
      { 'mise.toml': '', 'composer.json': '{}', '.cargo/config.toml': '', Rakefile: '' },
    ],
    claims: ['AGENTS.md:3 SUSPECT cargo fmt', 'AGENTS.md:4 SUSPECT bin/rails db:seed'],
  },
  'a removal behind an unknown option is only a suspect': {
    commits: [{ 'AGENTS.md': list('make --unheard-of lint', 'make -k lint'), Makefile: 'lint:\n\tvet\n' }, { Makefile: 'all:\n\tcc\n' }],
    claims: ['AGENTS.md:1 SUSPECT make --unheard-of lint', 'AGENTS.md:2 CONTRADICTED make -k lint @1'],
  },
  'a task that moves to another config file is still there, and one renamed in such a file is followed': {
    commits: [
      {
        'AGENTS.md': list('mise run a', 'mise run b'),
        'mise.toml': '[tasks.a]\nrun = "x"\n',
        '.config/mise/conf.d/b.toml': '[tasks.b]\nrun = "y"\n',
      },
      { 'mise.toml': null, '.config/mise/conf.d/b.toml': '[tasks.a]\nrun = "x"\n[tasks.c]\nrun = "y"\n' },
    ],
    claims: ['AGENTS.md:1 CONFIRMED mise run a', 'AGENTS.md:2 CONTRADICTED mise run b -> mise run c @1'],
  },
  'a recipe whose header spans lines is followed by its body': {
    commits: [{ 'AGENTS.md': list('just up'), justfile: 'up a \\\n  b:\n  serve\n' }, { justfile: 'start a b:\n  serve\n' }],
    claims: ['AGENTS.md:1 CONTRADICTED just up -> just start @1'],
  },
})
