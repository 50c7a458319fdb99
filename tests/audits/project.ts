import path from 'node:path'
import { resolvePaths } from '../../config/paths.js'
import { Host } from '../../daemon/api/host.js'
import { methods } from '../../daemon/api/methods.js'
import { sandbox } from '../helpers/sandbox.js'

export const lines = (...text) => `${text.join('\n')}\n`
export const numbered = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1))
export const daysAgo = days => new Date(Date.now() - days * 86_400_000).toISOString()

export const CODE = {
  'package.json': JSON.stringify({ name: 'shop', scripts: { build: 'tsc', test: 'vitest', lint: 'eslint .', migrate: 'node db.js' } }),
  'package-lock.json': '{}',
  'src/api/routes.ts': lines(
    '// HTTP handlers for the storefront. Each endpoint is registered here, and reaches the database through the store.',
    'export function listOrders() {}',
  ),
  'src/billing/invoice.ts': lines(
    '// Invoices are numbered per calendar year. Amounts are rounded once, or totals drift by a cent.',
    'export function roundCents() {}',
  ),
  'src/billing/tax.ts': lines('// The table of VAT rates by country.', 'export function vatOf() {}'),
  'src/queue/worker.ts': lines(
    '// Background jobs. One can run twice, so the worker skips finished invoices. An await here would block the heartbeat.',
    'export function drain() {}',
  ),
  'src/store/db.ts': lines(
    '// Postgres access over pooled connections. Retries of a write outside a transaction duplicate orders.',
    'export function withTransaction() {}',
  ),
  'src/ui/page.ts': lines('// Server-rendered pages, without scripts.', 'export function render() {}'),
}

/** Makes small repositories in one sandbox, and calls memd on them in this process. */
export function projects(t) {
  const box = sandbox(t)
  const host = new Host(resolvePaths(box.env))
  let count = 0
  return (entries, age = 0) => {
    const repo = box.addRepo(`project-${++count}`)
    const commit = (changes, days = 0) => {
      repo.write(changes)
      repo.git('add', '--all')
      repo.git('commit', '--quiet', '--allow-empty', '-m', 'Work', `--date=${daysAgo(days)}`)
      return repo.git('rev-parse', 'HEAD')
    }
    commit({ ...CODE, ...entries }, age)
    const call = (name, params = {}, folder = '') => methods[name](host, { cwd: path.join(repo.root, folder), ...params })
    return {
      repo,
      commit,
      call,
      score: async (file = 'CLAUDE.md') => (await call('score')).files.find(each => each.path === file),
      audit: async (file = 'CLAUDE.md') => (await call('audit', { targets: [file], density: true })).files[0],
      approve: (...ids) => call('approve', { ids }),
    }
  }
}
