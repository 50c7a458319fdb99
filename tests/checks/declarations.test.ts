import t from 'tap'
import { kindTable, workspaceOf } from '../helpers/claims.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'

const pad = name => Array.from({ length: 8 }, (_, at) => `# ${name} note ${at}\n`).join('')

kindTable(t, ['member'], {
  'Python: a method that left its class is not confirmed by a namesake': {
    text: ['Call `Ledger.close_day` nightly.', '', '`Ledger.open_day` and `Ledger.save_all` stay.'],
    files: {
      'app/base.py': 'class Book:\n    def save_all(self):\n        pass\n',
      'app/ledger.py': 'class Ledger(Book):\n    def open_day(self):\n        pass\n\n    def close_day(self):\n        pass\n',
      'app/till.py': 'class Till:\n    def close_day(self):\n        pass\n',
    },
    change: { 'app/ledger.py': 'class Ledger(Book):\n    def open_day(self):\n        pass\n' },
    claims: ['1 CONTRADICTED Ledger.close_day', '3 CONFIRMED Ledger.save_all'],
  },
  'Go: a renamed method gets its new name': {
    text: 'Use `Pool.Drain` before exit.',
    files: {
      'pool.go': 'package p\n\ntype Pool struct{}\n\nfunc (p *Pool) Drain() error {\n\treturn nil\n}\n',
      'q.go': 'package p\n\ntype Queue struct{}\n\nfunc (q *Queue) Drain() {}\n',
    },
    change: { 'pool.go': 'package p\n\ntype Pool struct{}\n\nfunc (p *Pool) Flush() error {\n\treturn nil\n}\n' },
    claims: ['1 CONTRADICTED Pool.Drain -> Pool.Flush'],
  },
  'Java: a method that moved up into a base class still holds': {
    text: 'See `Invoice#totalDue`.',
    files: { 'Invoice.java': 'class Invoice { int totalDue() { return 1; } }\n' },
    change: { 'Invoice.java': 'class Invoice extends Bill { }\n', 'Bill.java': 'class Bill { int totalDue() { return 1; } }\n' },
    claims: ['1 CONFIRMED Invoice#totalDue'],
  },
  "C#: a library's base class may supply it": {
    text: 'See `Report.Render`.',
    files: { 'Report.cs': 'class Report { void Render() {} }\n', 'Page.cs': 'class Page { void Render() {} }\n' },
    change: { 'Report.cs': 'class Report : ComponentBase { }\n' },
    claims: [],
  },
  'a file that no longer parses is not accused': {
    text: 'Call `Ledger.close_day`.',
    files: { 'ledger.py': 'class Ledger:\n    def close_day(self):\n        pass\n' },
    change: { 'ledger.py': 'class Ledger:\n    def close_day(self:\n  ]]\n' },
    claims: [],
  },
})

kindTable(t, ['signature'], {
  'Rust: a new required parameter, beside one that only has a new name': {
    text: ['Call `open_store(path)`.', '', 'Then `sync_all(store, force)`.'],
    files: { 'src/lib.rs': 'pub fn open_store(path: &str) {}\npub fn sync_all(store: u8, force: bool) {}\n' },
    change: { 'src/lib.rs': 'pub fn open_store(path: &str, mode: u8) {}\npub fn sync_all(db: u8, force: bool) {}\n' },
    claims: ['1 CONTRADICTED open_store(path) -> open_store(path, mode)'],
  },
  'Ruby: swapped parameters, beside a new optional one': {
    text: ['Use `send_mail(to, subject)`.', '', 'And `log_event(name)`.'],
    files: { 'lib/mail.rb': 'def send_mail(to, subject)\nend\n\ndef log_event(name)\nend\n' },
    change: { 'lib/mail.rb': 'def send_mail(subject, to)\nend\n\ndef log_event(name, level = 1)\nend\n' },
    claims: ['1 CONTRADICTED send_mail(to, subject) -> send_mail(subject, to)'],
  },
})

kindTable(t, ['import'], {
  "Python: a moved module, beside a library's": {
    text: ['```python', 'from shop.tax import vat', 'from requests.auth import basic', '```'],
    files: { 'shop/__init__.py': '', 'shop/tax.py': `${pad('tax')}def vat():\n    pass\n` },
    change: { 'shop/money/tax.py': movedFrom('shop/tax.py') },
    claims: ['2 CONTRADICTED shop.tax -> shop.money.tax'],
  },
  'Go: a package that is gone': {
    text: ['```go', 'import "example.com/shop/internal/cache"', '```'],
    files: {
      'go.mod': 'module example.com/shop\n',
      'main.go': 'package main\n',
      'internal/cache/c.go': 'package cache\n',
      'internal/db/d.go': 'package db\n',
    },
    change: { 'internal/cache': null },
    claims: ['2 CONTRADICTED example.com/shop/internal/cache'],
  },
  'TypeScript: a name that its module no longer exports, beside one that it passes on': {
    text: ['```ts', "import { addTax } from './src/cart'", "import { roundUp } from './src/money'", '```'],
    files: { 'src/cart.ts': 'export function addTax() {}\nexport const a = 1\n', 'src/money.ts': 'export function roundUp() {}\n' },
    change: {
      'src/cart.ts': 'export const a = 1\n',
      'src/tax.ts': 'export function addTax() {}\n',
      'src/money.ts': "export * from './round'\n",
      'src/round.ts': 'export function roundUp() {}\n',
    },
    claims: ['2 CONTRADICTED addTax'],
  },
})

kindTable(t, [], {
  'a name that is left only in a message is gone': {
    text: ['Use `loadLegacy`.', '', 'Filter on `tenant_id`.'],
    files: { 'a.ts': 'export function loadLegacy() {}\nconst q = "select tenant_id from t"\n', 'b.ts': 'export const b = 1\n' },
    change: { 'a.ts': 'const q = "select tenant_id from t"\n', 'b.ts': 'throw new Error("loadLegacy is no longer supported")\n' },
    claims: ['1 CONTRADICTED loadLegacy'],
  },
  "C#: a test fixture's own property is alive in the tests": {
    text: 'Take `AdminClient` from the fixture.',
    files: { 'Shop.E2ETests/App.cs': 'class App {\n  App() {\n    AdminClient = Make();\n  }\n}\n' },
    change: { 'tests/e2e/App.cs': movedFrom('Shop.E2ETests/App.cs') },
    claims: [],
  },
  'a class that only an old migration names is gone': {
    text: 'Jobs extend `NightlyImport`.',
    files: { 'app/jobs.rb': 'class NightlyImport\nend\n', 'db/migrate/20240101_fill.rb': 'NightlyImport.new\n' },
    change: { 'app/jobs.rb': '# none\n' },
    claims: ['1 CONTRADICTED NightlyImport'],
  },
  'a variable that only a sample sets is gone, unless a field may be filled from it': {
    text: 'Set `MAIL_RELAY` and `APP_TIME_ZONE` first.',
    files: { 'app.py': 'a = os.environ["MAIL_RELAY"]\nb = os.environ["APP_TIME_ZONE"]\n', '.env.example': 'MAIL_RELAY=\nAPP_TIME_ZONE=\n' },
    change: { 'app.py': 'class Settings(Base):\n    time_zone: str\n' },
    claims: ['1 CONTRADICTED MAIL_RELAY', '1 SUSPECT APP_TIME_ZONE'],
  },
  "a package's own function is not confirmed by another package's": {
    text: 'Root.',
    files: {
      'web/CLAUDE.md': 'Dates go through `formatDay` and `parseDay`.\n',
      'web/d.ts': 'export function formatDay() {}\nexport function parseDay() {}\n',
      'api/d.ts': 'export function formatDay() {}\n',
    },
    change: { 'web/d.ts': 'export const none = 1\n', 'lib/d.ts': 'export function parseDay() {}\n' },
    claims: ['web/CLAUDE.md:1 CONTRADICTED formatDay'],
  },
  'a row that places a class in a file which it has left': {
    text: ['| Class | File |', '|---|---|', '| `RateLimiter` | `limits.kt` |', '| `RetryPolicy` | `retry.kt` |'],
    files: { 'limits.kt': 'class RateLimiter\nclass Quota\n', 'retry.kt': 'class RetryPolicy\n' },
    change: {
      'limits.kt': 'class Quota\n',
      'rate.kt': 'class RateLimiter\n',
      'retry.kt': 'val policy = RetryPolicy()\n',
      'policy.kt': 'class RetryPolicy\n',
    },
    claims: ['3 CONTRADICTED RateLimiter'],
  },
})

kindTable(t, ['css-property'], {
  "a renamed property, beside a library's and one that is still used": {
    text: 'Use `var(--brand-ink)`, `var(--bs-body-bg)` and `var(--gap-wide)`.',
    files: { 'theme.css': ':root {\n  --brand-ink: #123;\n  --pad: 1px;\n}\n', 'gap.scss': 'a {\n  --gap-wide: 1px;\n}\n' },
    change: { 'theme.css': ':root {\n  --text-ink: #123;\n  --pad: 1px;\n}\n', 'gap.scss': 'a { margin: var(--gap-wide) }\n' },
    claims: ['1 CONTRADICTED --brand-ink -> --text-ink'],
  },
})

for (const [name, to, packages, replacement, proven] of [
  ['within its package', 'shop/money/tax.py', ['shop'], 'shop.money.tax', true],
  ['to another package', 'store/tax.py', ['store'], 'store.tax', true],
  ['into a src layout', 'src/store/money/tax.py', ['src/store', 'src/store/money'], 'store.money.tax', false],
  ['to folders that are not marked as packages', 'lib/money/tax.py', [], 'lib.money.tax', false],
]) {
  t.test(`a Python module that moves ${String(name)}`, async t => {
    const { repo } = sandbox(t)
    repo.commit({ 'CLAUDE.md': 'Rates come from `shop.tax`.\n', 'shop/tax.py': pad('tax') })
    repo.commit({ 'shop/tax.py': null, [to]: pad('tax'), ...Object.fromEntries(packages.map(folder => [`${folder}/__init__.py`, ''])) })
    const { claims } = await (await workspaceOf(repo)).verify()
    t.match(
      claims.filter(({ verdict }) => verdict === 'CONTRADICTED'),
      [{ kind: 'import', correction: { replacement, proven } }],
    )
  })
}
