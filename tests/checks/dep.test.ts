import t from 'tap'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { sandbox } from '../helpers/sandbox.js'

const json = fields => JSON.stringify(fields, null, 2)
const needs = (dependencies, more = {}) => json({ dependencies, ...more })
const list = (...lines) => lines.map(line => `- ${line}\n`).join('')
const pom = version => `<project><properties><junit>${version}</junit><java.version>17</java.version></properties>
<dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>\${junit}</version></dependency>
<!-- <dependency><groupId>x</groupId><artifactId>lombok</artifactId></dependency> --></project>`

claimTable(t, ['DEP'], {
  'manager: packageManager outranks a lockfile, and what is ruled out or offered as a choice is no claim': {
    commits: [
      {
        'AGENTS.md': list(
          'Use pnpm, not npm.',
          'We use Yarn.',
          'Install with npm, yarn or bun.',
          'It is published to npm.',
          'Never run `npm install`.',
          'Run `npm install -g pnpm`.',
        ),
        'package.json': json({ packageManager: 'pnpm@10.1.0' }),
        'yarn.lock': '',
      },
    ],
    claims: ['AGENTS.md:1 CONFIRMED pnpm', 'AGENTS.md:2 CONTRADICTED Yarn -> pnpm'],
  },
  'manager: a switch, with each command translated': {
    commits: [
      {
        'AGENTS.md': list('`npm install`', '`npm install left-pad`', 'Users run `npm install shop`.'),
        'package.json': json({ name: 'shop' }),
        'package-lock.json': '{}',
      },
      { 'package-lock.json': null, 'bun.lock': '{}' },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED npm install -> bun install @1', 'AGENTS.md:2 CONTRADICTED npm install -> bun add @1'],
  },
  'manager: what the product runs elsewhere is no claim': {
    commits: [{ 'AGENTS.md': 'The plugin is fetched lazily via `npm install` into the cache.\n', 'pnpm-lock.yaml': '' }],
    claims: [],
  },
  'manager: rival lockfiles, a folder with its own, and none at all': {
    commits: [
      {
        'AGENTS.md': list('Use yarn.', 'Use Poetry.'),
        'docs/AGENTS.md': list('Use pnpm.'),
        'yarn.lock': '',
        'package-lock.json': '{}',
        'docs/pnpm-lock.yaml': '',
      },
    ],
    claims: ['AGENTS.md:1 STALE yarn', 'AGENTS.md:2 UNVERIFIABLE Poetry', 'docs/AGENTS.md:1 CONFIRMED pnpm'],
  },
  'manager: Python and the JVM': {
    commits: [
      { 'AGENTS.md': list('`poetry install`', 'We build with Maven.'), 'poetry.lock': '', 'pom.xml': '<project/>' },
      { 'poetry.lock': null, 'uv.lock': '', 'pom.xml': null, 'build.gradle.kts': '' },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED poetry install -> uv sync @1', 'AGENTS.md:2 CONTRADICTED Maven -> Gradle @1'],
  },
  'library: a name counts because a manifest has or had it': {
    commits: [
      {
        'AGENTS.md': list(
          'We test with Jest and Playwright.',
          'Styles use Tailwind CSS.',
          'Dates use `day-parse`.',
          'Written with Love.',
          'Avoid using Moment.',
          'We lint with ESLint.',
        ),
        'package.json': needs(
          { jest: '1', '@playwright/test': '1', tailwindcss: '4', 'day-parse': '1', moment: '2', eslint: '9' },
          { scripts: { lint: 'eslint .' } },
        ),
      },
      { 'package.json': needs({ '@playwright/test': '1', tailwindcss: '4', '@biomejs/biome': '2' }, { scripts: { lint: 'biome check' } }) },
    ],
    claims: [
      'AGENTS.md:1 CONTRADICTED Jest @1',
      'AGENTS.md:1 CONFIRMED Playwright',
      'AGENTS.md:2 CONFIRMED Tailwind CSS',
      'AGENTS.md:3 CONTRADICTED day-parse @1',
      'AGENTS.md:6 CONTRADICTED ESLint -> biome @1',
    ],
  },
  'library: leaving a manifest is not leaving the project': {
    commits: [
      {
        'AGENTS.md': list('We cache with Redis.', 'We test with Vitest.', 'Format with Ruff.', 'Built on `shop-core`.'),
        'package.json': needs({ redis: '4', vitest: '3' }),
        'pyproject.toml': '[project]\ndependencies = ["ruff", "shop-core"]\n',
      },
      {
        'package.json': needs({ ioredis: '5' }),
        'web/package.json': needs({ vitest: '3' }),
        'pyproject.toml': '[project]\nname = "shop-core"\n',
        '.pre-commit-config.yaml': 'repos:\n  - hooks:\n      - id: ruff\n',
      },
    ],
    claims: ['AGENTS.md:2 CONFIRMED Vitest'],
  },
  "library: a package's own list is not borne out by its neighbour or a fixture": {
    commits: [
      {
        'a/AGENTS.md': `## Dependencies\n${list('`globber` - finds files', '`tabler` - prints')}`,
        'a/package.json': needs({ globber: '1', tabler: '1' }),
        'b/package.json': needs({ globber: '1' }),
      },
      { 'a/package.json': needs({}), 'fixtures/app/package.json': needs({ tabler: '1' }) },
    ],
    claims: ['a/AGENTS.md:2 CONTRADICTED globber @1', 'a/AGENTS.md:3 CONTRADICTED tabler @1'],
  },
  'library: a framework that moves into a package is not replaced by the task runner': {
    commits: [
      { 'AGENTS.md': list('Built with Astro.'), 'package.json': needs({ astro: '5' }, { scripts: { dev: 'astro dev' } }) },
      { 'package.json': needs({ turbo: '2' }, { scripts: { dev: 'turbo dev' } }), 'web/package.json': needs({ astro: '5' }) },
    ],
    claims: ['AGENTS.md:1 CONFIRMED Astro'],
  },
  'library: an invented name among real ones, and a language without its package': {
    commits: [
      {
        'AGENTS.md': `${list('Use `zod` to parse.', 'Use `ky` to fetch.', 'Use `zod-glue` to join them.')}\nBuilt with TypeScript.\n`,
        'package.json': needs({ zod: '4', ky: '1', typescript: '5' }),
      },
      {
        'AGENTS.md': `${list('Use `zod` to parse.', 'Use `ky` to fetch.', 'Use `zod-glue` to join them.')}\nBuilt with TypeScript.\n`,
        'package.json': needs({ zod: '4', ky: '1' }),
        'a.ts': '',
      },
    ],
    claims: ['AGENTS.md:1 CONFIRMED zod', 'AGENTS.md:2 CONFIRMED ky', 'AGENTS.md:3 SUSPECT zod-glue'],
  },
  'library: a program run from the environment': {
    commits: [
      {
        'AGENTS.md': list('`uv run mypy src`', '`uv run pytest -q`', '`uvx black .`'),
        'pyproject.toml': '[dependency-groups]\ndev = ["mypy", "pytest>=8", "black"]\n',
      },
      { 'pyproject.toml': '[dependency-groups]\ndev = ["pytest>=8"]\n' },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED mypy @1', 'AGENTS.md:2 CONFIRMED pytest'],
  },
  'version: at the precision written, through a catalog': {
    commits: [
      {
        'AGENTS.md': list('Vite 6.x', 'Next.js 14.1', 'React 18+', 'Zod v3/v4 both work.', 'Added in Vite 5.'),
        'package.json': needs({ vite: 'catalog:', next: '14.1.4', react: '^18.2.0', zod: '^4.0.0' }),
        'pnpm-workspace.yaml': 'catalog:\n  vite: ^6.0.0\n',
      },
      {
        'package.json': needs({ vite: 'catalog:', next: '14.2.0', react: '^19.0.0', zod: '^4.0.0' }),
        'pnpm-workspace.yaml': 'catalog:\n  vite: ^7.1.0\n',
      },
    ],
    claims: [
      'AGENTS.md:1 CONTRADICTED Vite 6.x -> Vite 7.x @1',
      'AGENTS.md:2 CONTRADICTED Next.js 14.1 -> Next.js 14.2 @1',
      'AGENTS.md:3 CONFIRMED React 18+',
    ],
  },
  'version: a range that allows it disproves nothing': {
    commits: [{ 'AGENTS.md': list('Pydantic 2', 'Django 4.2'), 'requirements.txt': 'pydantic>=1.10\nDjango~=4.2.1  # LTS\n' }],
    claims: ['AGENTS.md:1 UNVERIFIABLE Pydantic 2', 'AGENTS.md:2 CONFIRMED Django 4.2'],
  },
  "version: a stack that was wrong from the start, a server's version, and a count": {
    commits: [
      {
        'AGENTS.md': '**Stack**: React 18 + Redis 4 + Vue 9\n\nPyright 0 errors.\n',
        'package.json': needs({ react: '^19.0.0', redis: '^5.0.0', vue: '^3.0.0', pyright: '1.1.0' }),
      },
    ],
    claims: ['AGENTS.md:1 CONTRADICTED React 18 -> React 19', 'AGENTS.md:1 STALE Vue 9'],
  },
  'version: Cargo, Go, Ruby, Maven, Gradle and Composer': {
    commits: [
      {
        'AGENTS.md': list('Axum 0.7', 'CLI with Cobra', 'Rails 7.1', 'JUnit 5', 'Guava 33', 'Laravel 11', 'Uses Lombok', 'Uses Pflag'),
        'Cargo.toml': '[dependencies]\naxum = { version = "0.7" }\n',
        'go.mod': 'module x\nrequire (\n\tgithub.com/spf13/cobra v1.8.0\n\tgithub.com/spf13/pflag v1.0.0 // indirect\n)\n',
        Gemfile: 'gem "rails"\n',
        'Gemfile.lock': 'GEM\n  specs:\n    rails (7.1.3)\n',
        'pom.xml': pom('5.10.0'),
        'build.gradle': "dependencies { implementation 'com.google.guava:guava:33.0.0-jre' }\n",
        'composer.json': json({ require: { 'laravel/framework': '^11.0' } }),
      },
      { 'Cargo.toml': '[dependencies]\naxum = "0.8.1"\n', 'Gemfile.lock': 'GEM\n  specs:\n    rails (8.0.1)\n', 'pom.xml': pom('6.0.0') },
    ],
    claims: [
      'AGENTS.md:1 CONTRADICTED Axum 0.7 -> Axum 0.8 @1',
      'AGENTS.md:2 CONFIRMED Cobra',
      'AGENTS.md:3 CONTRADICTED Rails 7.1 -> Rails 8.0 @1',
      'AGENTS.md:4 CONTRADICTED JUnit 5 -> JUnit 6 @1',
      'AGENTS.md:5 CONFIRMED Guava 33',
      'AGENTS.md:6 CONFIRMED Laravel 11',
    ],
  },
  'runtime: a minimum that rose, a pin that moved, and numbers that are neither': {
    commits: [
      {
        'AGENTS.md': list(
          '**Go version**: 1.21+',
          'Node 20',
          'Python 3.12',
          'Rust 2021',
          'Generics came in Go 1.18.',
          'Requires PHP >= 8.2',
          'Java 17',
          'Ruby 3.3 or later',
          'Use Go 1.21+ syntax.',
          'Sort with `slices` (Go 1.21+).',
        ),
        'go.mod': 'module x\n\ngo 1.21\n',
        '.nvmrc': 'v20.11.0\n',
        'pyproject.toml': '[project]\nrequires-python = ">=3.10"\n',
        'Cargo.toml': '[package]\nrust-version = "1.80"\n',
        'composer.json': json({ require: { php: '^8.2' } }),
        'pom.xml': pom('5'),
        '.tool-versions': 'ruby 3.4.1\n',
      },
      { 'go.mod': 'module x\n\ngo 1.24.2\n', '.nvmrc': '22\n' },
    ],
    claims: [
      'AGENTS.md:1 CONTRADICTED 1.21+ -> 1.24+ @1',
      'AGENTS.md:2 CONTRADICTED Node 20 -> Node 22 @1',
      'AGENTS.md:3 UNVERIFIABLE Python 3.12',
      'AGENTS.md:6 CONFIRMED PHP >= 8.2',
      'AGENTS.md:7 CONFIRMED Java 17',
      'AGENTS.md:8 CONFIRMED Ruby 3.3',
    ],
  },
})

t.test('files that disagree are a conflict, with the side that the repository supports', async t => {
  const { repo } = sandbox(t)
  repo.commit({
    'AGENTS.md': list('Use pnpm.', 'Node 22'),
    'GEMINI.md': list('Use yarn.', 'Node 22.4'),
    'pnpm-lock.yaml': '',
    '.nvmrc': '22.4.0',
  })
  const { claims, conflicts } = await (await workspaceOf(repo)).verify()
  const anchorOf = id => claims.find(claim => claim.id === id)?.anchor
  t.strictSame(
    conflicts.map(one => [one.topic, one.claims.map(anchorOf), anchorOf(one.supported)]),
    [['the node package manager', ['pnpm', 'yarn'], 'pnpm']],
  )
})

t.test('files disagree even where no line can be disproved', async t => {
  const { repo } = sandbox(t)
  repo.commit({
    'AGENTS.md': list('We use React 18.', 'Requires Node 20.', '`PORT` defaults to 3000.', 'The API is on Express 4.'),
    'GEMINI.md': list('We use React 17.', 'Requires Node 22.', '`PORT` defaults to 4000.', 'It works with Express 3.'),
    'WARP.md': list('Requires Node 18+.'),
    'tools/AGENTS.md': list('Requires Node 16.', '`PORT` defaults to 5000.'),
    'package.json': json({ dependencies: { react: '18.2.0', express: '4.1.0' } }),
    'server.ts': 'const PORT = 3000\n',
  })
  const { claims, conflicts } = await (await workspaceOf(repo)).verify()
  const anchorOf = id => claims.find(claim => claim.id === id)?.anchor
  t.strictSame(
    conflicts.map(one => [...one.claims.map(anchorOf), anchorOf(one.supported)]),
    [
      ['React 18', 'React 17', 'React 18'],
      ['Node 20', 'Node 22', undefined],
      ['3000', '4000', '3000'],
    ],
  )
  t.strictSame(
    claims.filter(claim => claim.anchor === 'Express 4' || claim.verdict === 'CONTRADICTED').map(claim => claim.verdict),
    ['CONFIRMED'],
  )
})

t.test('rival lockfiles get one line in the report, until packageManager decides', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'AGENTS.md': list('Use yarn.', 'Run `yarn install`.'), 'yarn.lock': '', 'package-lock.json': '{}' })
  for (const run of ['first', 'from the record']) {
    const { status, stdout } = repo.memd('verify')
    t.strictSame([status, stdout.match(/yarn\.lock: package-lock\.json beside it/g)?.length], [0, 1], run)
  }
  repo.commit({ 'package.json': json({ packageManager: 'yarn@4.0.0' }) })
  t.strictSame(repo.json('verify').problems, [])
})
