import t from 'tap'
import { claimTable } from '../helpers/claims.js'
import { movedFrom } from '../helpers/sandbox.js'

const define = name => `export function ${name}(order) {\n  return order.lines.length\n}\n`

claimTable(t, ['SYMBOL'], {
  'a rename is found in the commit, and a changelog or comment is no proof': {
    commits: [
      { 'CLAUDE.md': 'Count with `countLines()`.\n', 'a.ts': define('countLines') },
      { 'a.ts': define('lineTotal'), 'CHANGELOG.md': 'countLines is gone\n', 'b.ts': '// was countLines\n' },
    ],
    claims: ['CLAUDE.md:1 CONTRADICTED countLines() -> lineTotal() @1'],
  },
  'followed through a move to its removal': {
    commits: [
      { 'CLAUDE.md': 'See `RetryPolicy`.\n', 'a.py': 'class RetryPolicy:\n    limit = 3\n' },
      { 'net/a.py': movedFrom('a.py') },
      { 'net/a.py': 'LIMIT = 3\n' },
    ],
    claims: ['CLAUDE.md:1 CONTRADICTED RetryPolicy @2'],
  },
  'an uncommitted rename': {
    commits: [{ 'CLAUDE.md': 'Limit: `MAX_BATCH`.\n', 'a.go': 'const MAX_BATCH = 5\n' }],
    dirty: { 'a.go': 'const BATCH_LIMIT = 5\n' },
    claims: ['CLAUDE.md:1 CONTRADICTED MAX_BATCH -> BATCH_LIMIT'],
  },
  "a library's name that fell out of use is only stale": {
    commits: [{ 'CLAUDE.md': 'Copy with `structuredClone()`.\n', 'a.ts': 'send(structuredClone(x))\n' }, { 'a.ts': 'send(x)\n' }],
    claims: ['CLAUDE.md:1 STALE structuredClone()'],
  },
  'names that are avoided, invented or never were here': {
    commits: [
      { 'CLAUDE.md': "Don't use `oldFetch()`. Name it `myHandler`. React has `useSyncExternalStore`.\n", 'a.ts': define('oldFetch') },
      { 'a.ts': 'x\n' },
    ],
    claims: ['CLAUDE.md:1 SUSPECT oldFetch()', 'CLAUDE.md:1 UNVERIFIABLE myHandler', 'CLAUDE.md:1 UNVERIFIABLE useSyncExternalStore'],
  },
  'a member must stand with its owner': {
    commits: [
      {
        'CLAUDE.md': 'Call `Cart.addItem` and `Cart.sendMail`.\n',
        'cart.ts': 'class Cart {\n  addItem() {\n  }\n}\n',
        'mail.ts': define('sendMail'),
      },
    ],
    claims: ['CLAUDE.md:1 CONFIRMED Cart.addItem', 'CLAUDE.md:1 UNVERIFIABLE Cart.sendMail'],
  },
  'a symbol that left the file it is said to be in': {
    commits: [
      { 'CLAUDE.md': 'Use `parseOrder` in `src/a.ts`.\n', 'src/a.ts': define('parseOrder') },
      { 'src/a.ts': 'export {}\n', 'src/b.ts': define('parseOrder') },
    ],
    claims: ['CLAUDE.md:1 CONTRADICTED parseOrder @1'],
  },
  'one word is a symbol only where its file declared it': {
    commits: [
      {
        'CLAUDE.md': 'Use `load` in `src/a.ts`.\n\nUse `save` in `src/a.ts`.\n\nWe keep `lines` in `src/a.ts` and `null` in `src/a.ts`.\n',
        'src/a.ts': `${define('load')}export const save = 1\nrun(null)\n`,
      },
      { 'src/a.ts': 'export const save = 1\n', 'src/b.ts': define('load') },
    ],
    claims: ['CLAUDE.md:1 CONTRADICTED load @1', 'CLAUDE.md:3 CONFIRMED save'],
  },
  'a copy of the memory file in a config is no proof': {
    commits: [
      { 'CLAUDE.md': 'Count with `countLines()`, and set `max_lines`.\n', 'a.ts': define('countLines'), 'app.yml': 'max_lines: 3\n' },
      {
        'a.ts': 'export {}\n',
        'agent.json': JSON.stringify({ prompt: '# Rules\nCount with `countLines()`, and set `max_lines`.' }),
        'agent.toml': 'prompt = "Count with `countLines()`."\n',
      },
    ],
    claims: ['CLAUDE.md:1 CONTRADICTED countLines() @1', 'CLAUDE.md:1 CONFIRMED max_lines'],
  },
  'a nested config key': {
    commits: [{ 'CLAUDE.md': 'Set `cache.maxAge`, then `queue.maxAge`.\n', 'app.yml': 'cache:\n  maxAge: 3\n' }],
    claims: ['CLAUDE.md:1 CONFIRMED cache.maxAge', 'CLAUDE.md:1 UNVERIFIABLE queue.maxAge'],
  },
  'a line that was out of date when it landed': {
    commits: [
      { 'tools.ts': define('listJobs') + define('purgeJobs') },
      { 'tools.ts': define('listJobs') },
      { 'CLAUDE.md': '- `listJobs` shows them\n- `purgeJobs` clears them\n' },
    ],
    claims: ['CLAUDE.md:1 CONFIRMED listJobs', 'CLAUDE.md:2 SUSPECT purgeJobs'],
  },
  'a name that came back against the rule': {
    commits: [
      { 'CLAUDE.md': 'Do not reintroduce `globalCache` or `syncRead`.\n', 'a.ts': 'x\n' },
      { 'a.ts': 'export const globalCache = {}\n' },
    ],
    claims: ['CLAUDE.md:1 CONTRADICTED globalCache @1', 'CLAUDE.md:1 CONFIRMED syncRead'],
  },
})
