import fs from 'node:fs'
import path from 'node:path'
import { BIN, movedFrom, sandbox } from '../helpers/sandbox.js'

export const lines = (...text: string[]) => `${text.join('\n')}\n`

const manifest = scripts => JSON.stringify({ name: 'shop', scripts })
const SCRIPTS = { build: 'tsc --project tsconfig.json', test: 'vitest run', migrate: 'node src/store/migrate.js' }
const CODE = {
  '.gitignore': 'CLAUDE.local.md\n',
  'package-lock.json': '{}',
  'src/api/routes.ts': lines(
    '// HTTP routes that list and cancel the orders of a signed-in customer.',
    'export function listOrders() {}',
    'export function cancelOrder() {}',
  ),
  'src/billing/invoice.ts': lines(
    '// Invoices hold amounts in whole cents, because floats drift when rounding tax.',
    'export function roundCents() {}',
  ),
  'src/queue/worker.ts': lines(
    '// The worker drains pending jobs, and retries failed deliveries with backoff.',
    'export function drainJobs() {}',
  ),
  'src/store/migrate.js': lines('// Applies pending schema migrations to the Postgres database.', 'export function applyMigrations() {}'),
}

export const COMMANDS = lines(
  '## Commands',
  '',
  '- `npm test` runs the vitest suite once.',
  '- `npm run migrate` applies pending schema migrations to the Postgres database.',
  '',
)
export const LAYOUT = lines(
  '## Layout',
  '',
  '- `src/api/` has the HTTP routes that list and cancel the orders of a customer.',
  '- `src/queue/worker.ts` drains pending jobs, and retries failed deliveries with backoff.',
  '',
)
export const RULE =
  '- When you compute an invoice, keep amounts in whole cents with `roundCents()`, because floats drift when rounding tax.\n'
export const SOUND = `# Shop\n\n${COMMANDS}${LAYOUT}`
/** Both were true in the first commit. */
export const FALSE = lines('- `npm run deploy` uploads the site.', '- `src/db.ts` opens pooled connections.')

/** A small project, whose second commit removed a script and moved a file. */
export function shop(t, memory = { 'CLAUDE.md': SOUND } as object) {
  const box = sandbox(t)
  const pool = lines('// Opens pooled connections and wraps queries in a transaction.', 'export function withTransaction() {}')
  box.repo.commit({ ...CODE, 'package.json': manifest({ ...SCRIPTS, deploy: 'rsync -a dist site:' }), 'src/db.ts': pool, ...memory })
  box.repo.commit({ 'package.json': manifest(SCRIPTS), 'src/store/db.ts': movedFrom('src/db.ts') })
  return box
}

export const memdWith = (repo, input: string | Buffer, ...args: string[]) => repo.run(process.execPath, [BIN, ...args], { input })

/** A string is sent as it is. */
export function batch(repo, ...candidates): any[] {
  const input = lines(...candidates.map(one => (typeof one === 'string' ? one : JSON.stringify(one))))
  const { stdout, stderr, status } = memdWith(repo, input, 'score', '--batch')
  if (status !== 0 || stderr) throw new Error(`the batch ended with ${status}: ${stderr}`)
  return stdout
    .trimEnd()
    .split('\n')
    .map(line => JSON.parse(line))
}

/** Differs after any write below the folder, even one that was taken back. */
export function stateOf(folder: string) {
  const names = ['.', ...fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })]
  return Object.fromEntries(names.map(name => [name, fs.lstatSync(path.join(folder, name)).ctimeMs]))
}
