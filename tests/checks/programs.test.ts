import t from 'tap'
import { kindTable } from '../helpers/claims.js'
import { movedFrom } from '../helpers/sandbox.js'

const cobra = (name, flag) =>
  `package main\n\nvar cmd = &cobra.Command{\n\tUse: "${name}",\n}\n\nfunc init() {\n\tcmd.Flags().Bool("${flag}", false, "")\n\trun()\n}\n`
const goProgram = { 'go.mod': 'module example.com/depot\n', 'main.go': 'package main\n' }
const argparse = line => `parser = make()\n${line}\nparser.parse_args()\n`
const pyProgram = { 'pyproject.toml': '[project]\nname = "depot"\n[project.scripts]\ndepot = "depot.cli:main"\n' }

kindTable(t, ['flag'], {
  "cobra: a renamed flag, beside another program's": {
    text: 'Run `depot sync --dry-run`, then `rsync --dry-run a b`.',
    files: { ...goProgram, 'cmd/sync.go': cobra('sync', 'dry-run') },
    change: { 'cmd/sync.go': cobra('sync', 'preview') },
    claims: ['1 CONTRADICTED --dry-run -> --preview'],
  },
  'a flag without its program, which the code still hands to another': {
    text: ['Workers start with `--pool-size`.', '', 'Debug with `--trace-io`.'],
    files: {
      ...pyProgram,
      'depot/cli.py': argparse(
        'parser.add_argument("--pool-size")\nparser.add_argument("--trace-io")\nspawn(["worker", "--pool-size", "4"])',
      ),
    },
    change: { 'depot/cli.py': argparse('spawn(["worker", "--pool-size", "4"])') },
    claims: ['3 SUSPECT --trace-io'],
  },
  'argparse: the old name stays as an alias': {
    text: 'Run `depot --skip-cache`.',
    files: { ...pyProgram, 'depot/cli.py': argparse('parser.add_argument("--skip-cache")') },
    change: { 'depot/cli.py': argparse('parser.add_argument("--fresh", "--skip-cache")') },
    claims: ['1 CONFIRMED --skip-cache'],
  },
  'a shell script that no longer takes it': {
    text: 'Run `./scripts/ship.sh --no-tag`.',
    files: { 'scripts/ship.sh': 'case $1 in\n  --no-tag) tag= ;;\n  --loud) set -x ;;\nesac\n' },
    change: { 'scripts/ship.sh': 'case $1 in\n  --loud) set -x ;;\nesac\n' },
    claims: ['1 CONTRADICTED --no-tag'],
  },
  'a script whose parser lives in a module': {
    text: 'Run `python check.py --only-cpp`.',
    files: { 'check.py': 'if arg == "--only-cpp":\n    go()\n', 'ci/args.py': argparse('parser.add_argument("--only-cpp")') },
    change: { 'check.py': 'from ci import args\n' },
    claims: [],
  },
})

const clap = (...variants) => `#[derive(Subcommand)]\nenum Command {\n${variants.map(one => `    ${one},\n`).join('')}}\n`
const commands = Object.fromEntries(['push', 'pull', 'prune'].map(name => [`cmd/${name}.go`, cobra(name, 'x')]))

kindTable(t, ['subcommand'], {
  'clap: a removed subcommand': {
    text: 'Run `depot gc-all` weekly and `depot status` daily.',
    files: { 'Cargo.toml': '[package]\nname = "depot"\n', 'src/main.rs': clap('GcAll', 'Status') },
    change: { 'src/main.rs': clap('Status') },
    claims: ['1 CONTRADICTED gc-all', '1 CONFIRMED status'],
  },
  'one that never was, among those that are': {
    text: ['```sh', 'depot push', 'depot pull', 'depot prune', 'depot borrow', '```', '', 'Try `depot somefile`.'],
    files: { ...goProgram, ...commands },
    claims: ['2 CONFIRMED push', '3 CONFIRMED pull', '4 CONFIRMED prune', '5 SUSPECT borrow'],
  },
})

kindTable(t, ['route'], {
  'FastAPI: a removed route, which a client still calls': {
    text: ['- `DELETE /orders/{id}`', '- `GET /orders/:id`'],
    files: {
      'api.py': '@app.get("/orders/{id}")\ndef a(): pass\n\n@app.delete("/orders/{id}")\ndef b(): pass\n',
      'web.js': 'axios.delete("/orders/:id")\n',
    },
    change: { 'api.py': '@app.get("/orders/{id}")\ndef a(): pass\n' },
    claims: ['1 CONTRADICTED /orders/{id}', '2 CONFIRMED /orders/:id'],
  },
  'a route that moved from a file of its own into a handler, beside one that only its old client names': {
    text: 'Poll `/api/status` and `/api/stock`.',
    files: { 'pages/api/status.ts': 'export default a\n', 'pages/api/stock.ts': 'export default b\n', 'web.ts': 'fetch("/api/stock")\n' },
    change: { pages: null, 'edge.ts': 'if (url.pathname === "/api/status") reply()\n' },
    claims: ['1 CONTRADICTED /api/stock'],
  },
  "Next.js: a route's folder is gone, beside another service's route": {
    text: ['Call `POST /api/refunds`.', '', 'Stripe has `POST /v1/charges`.'],
    files: { 'app/api/refunds/route.ts': 'export function POST() {}\n', 'app/api/cart/route.ts': 'export function GET() {}\n' },
    change: { 'app/api/refunds': null },
    claims: ['1 CONTRADICTED /api/refunds'],
  },
})

kindTable(t, ['table'], {
  'Rails: a renamed table and a removed column': {
    text: ['The `gift_cards` table holds credit.', '', 'Never trust `old_total`.'],
    files: { 'db/migrate/001_a.rb': 'create_table :gift_cards\nadd_column :orders, :old_total, :integer\n' },
    change: { 'db/migrate/002_b.rb': 'rename_table :gift_cards, :vouchers\nremove_column :orders, :old_total\n' },
    claims: ['1 CONTRADICTED gift_cards -> vouchers', '3 CONTRADICTED old_total'],
  },
  'SQL: the way back does not count, nor does a table that is built anew': {
    text: 'Tables: `carts` and `users`.',
    files: { 'migrations/1_a.sql': 'CREATE TABLE carts (id int);\nCREATE TABLE users (id int);\n-- +goose Down\nDROP TABLE carts;\n' },
    change: { 'migrations/2_b.sql': 'DROP TABLE users;\nCREATE TABLE users (id text);\n' },
    claims: ['1 CONFIRMED carts', '1 CONFIRMED users'],
  },
})

kindTable(t, ['target'], {
  "Gradle: a renamed task, beside a plugin's": {
    text: 'Run `./gradlew smokeTest` and `./gradlew assemble`.',
    files: { 'build.gradle.kts': 'tasks.register("smokeTest") {\n  exec("smoke.sh")\n}\n' },
    change: { 'build.gradle.kts': 'tasks.register("quickTest") {\n  exec("smoke.sh")\n}\n' },
    claims: ['1 CONTRADICTED smokeTest -> quickTest'],
  },
  'Compose: a service that moved to another file, and one that is gone': {
    text: 'Start `docker compose up -d redis mailhog`.',
    files: { 'compose.yml': 'services:\n  redis: { image: redis }\n  mailhog: { image: mailhog }\n  web: { build: . }\n' },
    change: { 'compose.yml': 'services:\n  web: { build: . }\n', 'compose.dev.yml': 'services:\n  redis: { image: redis }\n' },
    claims: ['1 CONFIRMED redis', '1 CONTRADICTED mailhog'],
  },
  'Cargo: a removed feature': {
    text: 'Run `cargo build --features simd,tls`.',
    files: { 'Cargo.toml': '[package]\nname = "a"\n[features]\nsimd = []\ntls = ["rustls"]\n' },
    change: { 'Cargo.toml': '[package]\nname = "a"\n[features]\ntls = ["rustls"]\n' },
    claims: ['1 CONTRADICTED simd', '1 CONFIRMED tls'],
  },
})

const steps = name => `# ${name}\n\nRead the diff.\nRun the checks.\nWrite a summary.\n`
const servers = name => JSON.stringify({ servers: { [name]: { url: 'https://docs.example.com/mcp' } } })

kindTable(t, ['agent'], {
  'Gemini: a renamed command, beside a built-in one': {
    text: 'Finish with `/wrap-up`, then `/compact`.',
    files: { '.gemini/commands/wrap-up.toml': steps('a'), '.gemini/commands/compact.toml': 'prompt = "x"\n' },
    change: { '.gemini/commands/hand-over.toml': movedFrom('.gemini/commands/wrap-up.toml'), '.gemini/commands/compact.toml': null },
    claims: ['1 CONTRADICTED wrap-up -> hand-over'],
  },
  'a command that became a skill of the same name': {
    text: 'Finish with `/wrap-up`.',
    files: { '.claude/commands/wrap-up.md': steps('a') },
    change: { '.agents/skills/wrap-up/SKILL.md': movedFrom('.claude/commands/wrap-up.md') },
    claims: ['1 CONFIRMED wrap-up'],
  },
  "VS Code: a renamed server, beside one that is each user's own": {
    text: 'Use `mcp__manual__search` and `mcp__mail__send`.',
    files: { '.vscode/mcp.json': servers('manual') },
    change: { '.vscode/mcp.json': servers('handbook') },
    claims: ['1 CONTRADICTED mcp__manual__search -> mcp__handbook__search'],
  },
})
