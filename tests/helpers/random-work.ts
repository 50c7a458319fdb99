import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { movedFrom } from './sandbox.js'

export const body = name => `export function ${name}(input) {\n  return transform(input, '${name}')\n}\n`

const FILES = ['src/a.ts', 'src/b.ts', 'lib/a.ts', 'lib/deep/c.ts', 'pkg/src/a.ts', 'data/seed.json']
const NAMES = ['makeOrder', 'dropOrder', 'MAX_ITEMS']
export const LINES = [
  ...FILES.map(file => `See \`${file}\`.`),
  ...NAMES.map(name => `Use \`${name}\`.`),
  'Look in `lib/`.',
  'All of `src/*.ts`.',
  'Try `c.ts`.',
  'Use `makeOrder` in `src/a.ts`.',
  'Run `npm run lint`.',
  'Never commit `data/seed.json`.',
  'We use Express 4.',
  'Call `Cart.clear` and `addItem(item, count)`.',
  '`MAX_LINES` is 20.',
  'Run `shop --dry-run`.',
  'Send `GET /api/cart`.',
  'Tune `cache.lifetime`.',
  'A `Stage` is one of `draft`, `sent`, `paid`.',
  'The modules are `a.ts`, `b.ts`, `cart.ts`.',
  'The `old_carts` table is large.',
  'Start `docker compose up db`.',
  '`src/` has no tests.',
]
/** Files that the claims about structure read, each as it is at first and then in versions that break some of those. */
const cart = (method, parameters, limit, stages) =>
  `export class Cart {\n  ${method}() {}\n}\nexport function addItem(${parameters}) {}\nexport const MAX_LINES = ${limit}\nexport type Stage = ${stages}\n`
const STRUCTURES = {
  'src/cart.ts': [
    cart('clear', 'item, count', 20, "'draft' | 'sent' | 'paid'"),
    cart('empty', 'count, item', 20, "'draft' | 'sent'"),
    cart('clear', 'item, count', 50, "'draft' | 'sent' | 'paid' | 'void'"),
    'class {{',
  ],
  'bin/shop': [
    "program.option('--dry-run')\napp.get('/api/cart', show)\n",
    "program.option('--preview')\napp.get('/api/cart', show)\n",
    'exit\n',
  ],
  'compose.yml': ['services:\n  db: { image: pg }\ncache:\n  lifetime: 5\n', 'services:\n  pg: { image: pg }\ncache:\n  expiry: 5\n'],
  'migrations/1_a.sql': ['CREATE TABLE old_carts (id int);\n', 'CREATE TABLE old_carts (id int);\nDROP TABLE old_carts;\n'],
  'src/a.test.ts': [null, 'test()\n'],
}
const file = fc.constantFrom(...FILES)
export const action = fc.oneof(
  fc.record({ write: file, name: fc.constantFrom(...NAMES, 'other') }),
  { weight: 2, arbitrary: fc.record({ structures: fc.subarray(Object.keys(STRUCTURES), { minLength: 1 }), version: fc.nat(11) }) },
  fc.record({ remove: file }),
  fc.record({ move: file, to: file }),
  fc.record({ memory: fc.constantFrom('CLAUDE.md', 'pkg/AGENTS.md'), lines: fc.subarray(LINES) }),
  fc.record({ script: fc.constantFrom('lint', 'check'), express: fc.constantFrom('^4.1.0', '^5.0.0') }),
  fc.record({ ignore: fc.constantFrom('', 'lib/', '*.json') }),
  { weight: 3, arbitrary: fc.record({ git: fc.constantFrom('commit', 'commit', 'amend', 'back', 'stage') }) },
)

export function perform(repo, step) {
  const has = name => fs.existsSync(path.join(repo.root, name))
  if (step.write) repo.write({ [step.write]: body(step.name) })
  else if (step.structures) {
    for (const name of step.structures) {
      const text = STRUCTURES[name][step.version % STRUCTURES[name].length]
      if (text !== null || has(name)) repo.write({ [name]: text })
    }
  } else if (step.remove && has(step.remove)) repo.write({ [step.remove]: null })
  else if (step.move && has(step.move)) repo.write({ [step.to]: movedFrom(step.move) })
  else if (step.memory) repo.write({ [step.memory]: step.lines.join('\n\n') })
  else if (step.script)
    repo.write({ 'package.json': JSON.stringify({ scripts: { [step.script]: 'x .' }, dependencies: { express: step.express } }) })
  else if (step.ignore !== undefined) repo.write({ '.gitignore': step.ignore })
  else if (step.git === 'commit') repo.commit()
  else if (step.git === 'stage') repo.git('add', '--all')
  else if (step.git === 'amend') repo.git('commit', '-qa', '--amend', '--allow-empty', '-m', 'Again')
  else if (step.git === 'back') repo.run('git', ['reset', '-q', '--hard', 'HEAD~1'])
}

export const OPENING = [
  { script: 'lint', express: '^4.1.0' },
  { memory: 'CLAUDE.md', lines: LINES },
  ...NAMES.map((name, at) => ({ write: FILES[at], name })),
  { structures: Object.keys(STRUCTURES), version: 0 },
  { git: 'commit' },
]
