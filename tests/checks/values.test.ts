import t from 'tap'
import { kindTable } from '../helpers/claims.js'
import { linkTo, movedFrom } from '../helpers/sandbox.js'

const json = value => `${JSON.stringify(value, null, 2)}\n`

kindTable(t, ['value'], {
  'Go: a constant, beside a value that the line only supposes': {
    text: ['A batch holds 250 rows (`maxBatchRows`).', '', 'In tests, set `maxBatchRows` to 2.'],
    files: { 'db.go': 'package db\n\nconst maxBatchRows = 250\n' },
    change: { 'db.go': 'package db\n\nconst maxBatchRows = 1000\n' },
    claims: ['1 CONTRADICTED 250 -> 1000'],
  },
  'a number with a unit, a version with a v, and a value at the end of a long name': {
    text: [
      'A request waits 30s (`TIMEOUT_SECONDS`).',
      '',
      '`PROTOCOL_VERSION` is v2.4.',
      '',
      'We run with `UPLOAD_RETRY_ATTEMPTS_PER_FILE=3`.',
    ],
    files: { 'net.py': 'TIMEOUT_SECONDS = 30\nPROTOCOL_VERSION = "2.4"\nUPLOAD_RETRY_ATTEMPTS_PER_FILE = 3\n' },
    change: { 'net.py': 'TIMEOUT_SECONDS = 45\nPROTOCOL_VERSION = "2.6"\nUPLOAD_RETRY_ATTEMPTS_PER_FILE = 7\n' },
    claims: ['1 CONTRADICTED 30 -> 45', '3 CONTRADICTED 2.4 -> 2.6', '5 CONTRADICTED 3 -> 7'],
  },
  'a value that is now filled in from elsewhere': {
    text: ['`signJars` is true.', '', '`worker_count` is 12.', '', '`queue_depth` is 64.'],
    files: { 'pom.xml': '<project><build><signJars>true</signJars></build></project>\n', 'app.yml': 'worker_count: 12\nqueue_depth: 64\n' },
    change: {
      'pom.xml': '<project><build><signJars>${sign}</signJars></build></project>\n',
      'app.yml': 'worker_count: "{{ workers }}"\nqueue_depth: 96\n',
    },
    claims: ['5 CONTRADICTED 64 -> 96'],
  },
  'PHP: a column of constants': {
    text: ['| Limit | Value |', '|---|---|', '| `MAX_ITEMS` | 40 |', '| `MAX_DEPTH` | 6 |'],
    files: { 'Limits.php': '<?php\nclass Limits {\n  const MAX_ITEMS = 40;\n  const MAX_DEPTH = 6;\n}\n' },
    change: { 'Limits.php': '<?php\nclass Limits {\n  const MAX_ITEMS = 80;\n  const MAX_DEPTH = 6;\n}\n' },
    claims: ['3 CONTRADICTED 40 -> 80', '4 CONFIRMED 6'],
  },
  'a setting that the line describes, beside the same number about something else': {
    text: ['The line length is 100.', '', 'Keep functions under 100 lines.'],
    files: { 'ruff.toml': 'line-length = 100\n' },
    change: { 'ruff.toml': 'line-length = 120\n' },
    claims: ['1 CONTRADICTED 100 -> 120'],
  },
  'one word of a key, or a number in a description, confirms nothing': {
    text: 'The scan gives up after 120 seconds, and this description names 15 tools.',
    files: { 'app.yml': 'lease_seconds: 120\ndescription: Offers a set of 15 tools.\n' },
    claims: [],
  },
  'a pinned tool, beside a version that dates a feature': {
    text: ['We pin Terraform 1.5.', '', 'Import blocks came in Terraform 1.5.'],
    files: { 'tools.toml': 'terraform = "1.5.7"\n' },
    change: { 'tools.toml': 'terraform = "1.9.2"\n' },
    claims: ['1 CONTRADICTED 1.5 -> 1.9'],
  },
  'a default that a sample still has': {
    text: '`POOL_SIZE` (5) caps the connections.',
    files: { 'db.py': 'POOL_SIZE = 5\n', '.env.example': 'POOL_SIZE=5\n' },
    change: { 'db.py': 'POOL_SIZE = 8\n' },
    claims: ['1 CONTRADICTED 5 -> 8'],
  },
  'one of two keys that shared a value': {
    text: 'In `app.json`, `entry` and `worker` point at `out/main.js`.',
    files: { 'app.json': json({ entry: './out/main.js', worker: './out/main.js' }) },
    change: { 'app.json': json({ entry: './out/w.js', worker: './out/main.js' }) },
    claims: ['1 CONTRADICTED out/main.js'],
  },
  'a port, whatever holds it': {
    text: 'The API listens on port 7410, and Postgres on port 5432.',
    files: { 'src/main.rs': 'fn main() {\n    listen("0.0.0.0:7410");\n    serve();\n}\n' },
    change: { 'src/main.rs': 'fn main() {\n    listen("0.0.0.0:7420");\n    serve();\n}\n' },
    claims: ['1 CONTRADICTED 7410 -> 7420'],
  },
})

kindTable(t, ['key'], {
  'YAML: a renamed key, beside one that the code still reads': {
    text: 'Tune `cache.lifetime` and `cache.size`.',
    files: { 'config/app.yml': 'cache:\n  lifetime: 600\n  size: 5\n', 'app.py': 'size = config["cache"].get("size", 5)\n' },
    change: { 'config/app.yml': 'cache:\n  expiry: 600\n' },
    claims: ['1 CONTRADICTED cache.lifetime -> cache.expiry'],
  },
  'TOML: one word in a file that the sentence names': {
    text: '`edition` and `resolver` are set in `Cargo.toml`.',
    files: { 'Cargo.toml': '[package]\nedition = "2021"\nresolver = "2"\n' },
    change: { 'Cargo.toml': '[package]\nedition = "2021"\n' },
    claims: ['1 CONFIRMED edition', '1 CONTRADICTED resolver'],
  },
  "a key of the code's own objects, beside a library's member": {
    text: 'Pin `options.snapshots.modes`, and read `window.innerheight`.',
    files: { 'a.ts': 'export const options = {\n  snapshots: { modes: 1 },\n  b: 2,\n}\n' },
    change: { 'a.ts': 'export const options = {\n  b: 2,\n}\n' },
    claims: ['1 CONTRADICTED options.snapshots.modes'],
  },
})

const files = (folder, ...names) => Object.fromEntries(names.map(name => [`${folder}/${name}`, `${name}\n`]))
const javaEnum = (...names) => `enum Stage { ${names.join(', ')} }\n`
const members = (line, ...names) => names.map(name => `${line} CONFIRMED ${name}`)

kindTable(t, ['list'], {
  'Java: an enum grows, and only a list that says it is complete is contradicted': {
    text: ['`Stage` is one of `DRAFT`, `SENT`, `PAID`.', '', 'A `Stage` such as `DRAFT`, `SENT` or `PAID` is stored.'],
    files: { 'Stage.java': javaEnum('DRAFT', 'SENT', 'PAID') },
    change: { 'Stage.java': javaEnum('DRAFT', 'SENT', 'PAID', 'VOID') },
    claims: ['1 CONTRADICTED DRAFT, SENT, PAID', ...members(1, 'DRAFT', 'SENT', 'PAID'), ...members(3, 'DRAFT', 'SENT', 'PAID')],
  },
  'a tree lacks a new module, but need not show tests or other kinds of file': {
    text: ['```', 'lib/', '├── auth.ex', '└── mail.ex', 'web/', '├── page.ex', '└── form.ex', '```'],
    files: { ...files('lib', 'auth.ex', 'mail.ex'), ...files('web', 'page.ex', 'form.ex') },
    change: { ...files('lib', 'pay.ex'), ...files('web', 'page_test.ex', 'logo.png') },
    claims: ['3 SUSPECT auth.ex, mail.ex'],
  },
  'a table in a file with CRLF': {
    text: ['| Job | Does |', '|---|---|', '| `jobs/a.py` | a |', '| `jobs/b.py` | b |', '| `jobs/c.py` | c |'].map(line => `${line}\r`),
    files: files('jobs', 'a.py', 'b.py', 'c.py'),
    change: files('jobs', 'd.py'),
    claims: ['3 SUSPECT jobs/a.py, jobs/b.py, jobs/c.py'],
  },
  'a selection stays one': {
    text: ['- `jobs/a.py`', '- `jobs/b.py`', '- `jobs/c.py`'],
    files: files('jobs', 'a.py', 'b.py', 'c.py', 'd.py', 'e.py'),
    change: files('jobs', 'f.py'),
    claims: [],
  },
  'a family of scripts': {
    text: ['```sh', 'npm run db:up', 'npm run db:down', 'npm run db:seed', '```'],
    files: { 'package.json': json({ scripts: { 'db:up': 'a', 'db:down': 'b', 'db:seed': 'c', dev: 'd', lint: 'e' } }) },
    change: { 'package.json': json({ scripts: { 'db:up': 'a', 'db:down': 'b', 'db:seed': 'c', 'db:wipe': 'f', dev: 'd', lint: 'e' } }) },
    claims: ['2 SUSPECT db:up, db:down, db:seed'],
  },
  'plain words that were the folders of one place': {
    text: 'Each service (billing, search, mailer) deploys alone.',
    files: files('services', 'billing/a.go', 'search/a.go', 'mailer/a.go'),
    change: { 'services/mailer': null },
    claims: [...members(1, 'billing', 'search'), '1 CONTRADICTED mailer'],
  },
})

kindTable(t, ['tool'], {
  'a linter in a comment, beside an everyday word': {
    text: ['```sh', 'just check  # runs Black + Pylint', '```', '', 'Each handler takes a Request as its input.'],
    files: { 'requirements.txt': 'black\npylint\nrequest\n', 'app.py': 'def handle(request): pass\n' },
    change: { 'requirements.txt': 'black\nruff\n' },
    claims: ['2 CONTRADICTED Pylint'],
  },
  'a program that a command runs is not installed by its own config file': {
    text: 'Run `uv run pre-commit run`.',
    files: {
      'pyproject.toml': '[project]\ndependencies = ["pre-commit"]\n',
      'uv.lock': '',
      '.pre-commit-config.yaml': 'repos:\n  - repo: https://github.com/pre-commit/pre-commit-hooks\n',
    },
    change: { 'pyproject.toml': '[project]\ndependencies = ["prek"]\n' },
    claims: ['1 CONTRADICTED pre-commit'],
  },
})

kindTable(t, ['task-step'], {
  'make: the step was replaced, beside one that moved into another target': {
    text: ['- `make deps` - fetches packages (`pip install`)', '- `make check` runs `go vet`'],
    files: { Makefile: 'deps:\n\tpip install .\ncheck:\n\tgo vet ./...\n' },
    change: { Makefile: 'deps:\n\tuv sync\ncheck:\n\tmake vet\nvet:\n\tgo vet ./...\n' },
    claims: ['1 CONTRADICTED pip install', '2 CONFIRMED go vet'],
  },
  'npm: a command that the script never ran is no claim': {
    text: '- `npm run ship` - then `git push`',
    files: { 'package.json': json({ scripts: { ship: 'node ship.js' } }) },
    change: { 'package.json': json({ scripts: { ship: 'node go.js' } }) },
    claims: [],
  },
})

kindTable(t, ['git-hook'], {
  'lefthook: one step is dropped, and one moves into a script': {
    text: 'The pre-push hook runs `cargo clippy` and `cargo deny`.',
    files: { 'lefthook.yml': 'pre-push:\n  commands:\n    a: { run: cargo clippy }\n    b: { run: cargo deny }\n' },
    change: { 'lefthook.yml': 'pre-push:\n  commands:\n    a: { run: ./scripts/lint.sh }\n', 'scripts/lint.sh': 'cargo clippy\n' },
    claims: ['1 CONFIRMED `cargo clippy`', '1 CONTRADICTED `cargo deny`'],
  },
})

kindTable(t, ['no-tests'], {
  'Go: tests came to one folder': {
    text: ['`store/` has no tests yet.', '', '`cmd/` has no tests.'],
    files: { 'store/a.go': 'package a\n', 'cmd/a.go': 'package a\n' },
    change: { 'store/a_test.go': 'package a\n' },
    claims: ['1 CONTRADICTED no tests', '3 CONFIRMED no tests'],
  },
})

kindTable(t, ['copy'], {
  'one schema was edited, and one pair both': {
    text: ['`web/api.json` is an exact copy of `api/api.json`.', '', '`web/ids.ts` mirrors `api/ids.ts`.'],
    files: { 'web/api.json': '{}', 'api/api.json': '{}', 'web/ids.ts': 'a', 'api/ids.ts': 'a' },
    change: { 'api/api.json': '[]', 'web/ids.ts': 'b', 'api/ids.ts': 'b' },
    claims: ['1 CONTRADICTED is an exact copy of', '3 CONFIRMED mirrors'],
  },
  'a link that runs the other way': {
    text: 'Edit `a.toml`, since `b.toml` symlinks to it.',
    files: { 'b.toml': '', 'a.toml': linkTo('b.toml') },
    claims: ['1 CONTRADICTED symlinks to'],
  },
})

kindTable(t, [], {
  "a package's own dot-file is not confirmed by a template's": {
    text: 'Root.',
    files: { 'kit/AGENTS.md': 'It has its own `.editorconfig`.\n', 'kit/.editorconfig': 'a\n', 'kit/presets/js/.editorconfig': 'b\n' },
    change: { 'kit/.editorconfig': null },
    claims: ['kit/AGENTS.md:1 CONTRADICTED .editorconfig'],
  },
  'a folder that never was is a suspect beside source, but not beside data': {
    text: ['- `app/models/` - rows', '- `app/queries/` - reads', '', 'Data:', '', '1. `var/seed/`', '2. `var/uploads/`'],
    files: { 'app/models/a.rb': 'a\n', 'var/seed/a.csv': 'a\n' },
    claims: ['2 SUSPECT app/queries/'],
  },
  'a link whose file moved to another folder': {
    text: 'Root.',
    files: { 'docs/ai/AGENTS.md': 'Read [the guide](../guide.md) before you edit.\n', 'docs/guide.md': '# Guide\n' },
    change: { 'tools/x/AGENTS.md': movedFrom('docs/ai/AGENTS.md') },
    claims: ['tools/x/AGENTS.md:1 CONTRADICTED ../guide.md -> ../../docs/guide.md'],
  },
})
