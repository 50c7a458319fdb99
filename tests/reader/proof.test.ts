import path from 'node:path'
import t from 'tap'
import { strictSchema } from '../../daemon/reader/adapters/strict-schema.js'
import { lineOfQuote, watched } from '../../daemon/reader/proof/locate.js'
import { parseReply } from '../../daemon/reader/reply.js'

const steps = Array.from({ length: 200 }, (_, index) => `  runStep(${index}, context)\n`).join('')

/** A file, its text, the quote, and edits as `[old, new]` that the quote must outlast, and that it must not. */
const CASES: [string, string, string, { stands: string[][]; falls: string[][] }, string?][] = [
  [
    'a.ts',
    `class Pool {\n  size = 4\n  take(ms) {\n    log('take')\n    return wait((ms + 1) * 2)\n  }\n  give() {}\n}\n`,
    'wait((ms + 1) * 2)',
    {
      stands: [
        ['size = 4', 'size = 8'],
        ["'take')", '"take"); // why'],
        ['wait((ms + 1) * 2)', 'wait(\n(ms + 1) * 2,\n);'],
        ['give() {}', ''],
      ],
      falls: [
        ['(ms + 1) * 2', 'ms + 1 * 2'],
        ['* 2', '* 20'],
        ["log('take')", 'if (busy) return'],
        ['return wait', '// return wait'],
      ],
    },
  ],
  [
    'b.ts',
    'export class Pool {\n  size = 4\n}\n',
    'export class Pool',
    { stands: [['size = 4', 'other() {}']], falls: [['Pool', 'PoolOfTwo']] },
  ],
  ['c.ts', 'const LIMITS = { tries: 3, wait: 5 }\n', 'tries: 3', { stands: [['wait: 5', 'wait: 9']], falls: [['3', '3 * scale']] }],
  ['d.ts', 'const a = { tries: 3 }\nconst b = { tries: 3 }\n', 'tries: 3', { stands: [['const b', 'const c']], falls: [['3', '4']] }],
  ['e.ts', "import { open } from 'pg'\n", "from 'pg'", { stands: [['open', 'open, close']], falls: [["'pg'", "'pglite'"]] }],
  ['f.ts', 'enum Mode {\n  Fast,\n  Safe,\n}\n', 'enum Mode {', { stands: [['Safe,', 'Safe']], falls: [['Safe,', 'Safe,\n  Slow,']] }],
  [
    'long.js',
    `function main() {\n${steps}  if (late) {\n    retry(3)\n  }\n}\n`,
    'retry(3)',
    { stands: [['runStep(7,', 'skipStep(7,']], falls: [['if (late)', 'if (early)']] },
  ],
  [
    'a.py',
    'def save(row):\n    """Saves."""\n    if row.ok:\n        write(row)\n        flush()\n\n\ndef other():\n    pass\n',
    'write(row)',
    {
      stands: [
        ['Saves.', 'Stores it.'],
        ['pass', 'return 1'],
      ],
      falls: [
        ['        flush()', '    flush()'],
        ['flush()\n', 'flush()\n    undo()\n'],
      ],
    },
  ],
  [
    'package.json',
    '{"scripts":{"test":"vitest run"},"dependencies":{"react":"^18.2.0"}}',
    '"react":"^18.2.0"',
    {
      stands: [
        ['18.2.0', '18.3.1'],
        ['{"react":', '{\n  "a": "1",\n  "react": '],
        ['vitest', 'jest'],
      ],
      falls: [['18.2.0', '19.0.0']],
    },
    'The pages use React 18.',
  ],
  [
    'Cargo.toml',
    '[dependencies]\nserde = "1.0.3"\nlog = "1"\n',
    'serde = "1.0.3"',
    {
      stands: [
        ['1.0.3', '2.1.0'],
        ['log', 'tracing'],
      ],
      falls: [['serde', 'sonic']],
    },
  ],
  [
    'Makefile',
    'test:\n\tlint\n\tpytest -q\n\nbuild:\n\tcc main.c\n',
    'pytest -q',
    {
      stands: [
        ['cc main.c', 'cc -O2 main.c'],
        ['\tlint', '\t# first\n\tlint'],
      ],
      falls: [['\tlint', '\tclean']],
    },
  ],
  [
    'a.swift',
    'struct Store {\n    func save() {\n        check()\n        disk.write()\n    }\n    func load() {}\n}\n',
    'disk.write()',
    {
      stands: [
        ['func load', 'func fetch'],
        ['        check()', '\t\t\t\t\t\tcheck( )'],
      ],
      falls: [['check()', 'return']],
    },
  ],
  ['.tool-versions', 'node 20.19.1\n', 'node 20.', { stands: [['19.1', '20.0']], falls: [['20.', '22.']] }, 'It runs on Node 20.'],
  ['limits.yml', 'share: 0.75\n', 'share: 0.75', { stands: [['\n', '\nwait: 1\n']], falls: [['0.75', '0.5']] }],
  [
    'guide.md',
    'Deploys go out\non Fridays. Ask first.\n',
    'Deploys go out',
    {
      stands: [
        ['Ask first', 'Go on'],
        ['Deploys go', 'Deploys\ngo'],
      ],
      falls: [['go out', 'stay in']],
    },
  ],
]

for (const [file, text, quoted, { stands, falls }, statement = 'It is so.'] of CASES) {
  t.test(`${quoted} in ${file}`, async t => {
    const line = text.slice(0, text.indexOf(quoted)).split('\n').length
    const quote = (await watched({ file, line, text: quoted }, text, statement))!
    t.equal(await lineOfQuote(quote, file, text.replaceAll('\n', '\r\n')), line, 'with other line ends')
    t.equal(await lineOfQuote(quote, path.join('moved', file), `\n${text}`), line + 1, 'in another file')
    for (const [old, next] of stands) t.type(await lineOfQuote(quote, file, text.replace(old, next)), 'number', `stands: ${next}`)
    for (const [old, next] of falls) t.equal(await lineOfQuote(quote, file, text.replace(old, next)), undefined, `falls: ${next}`)
  })
}

t.test('the forms in which readers reply', async t => {
  const [a, b] = [{ id: 'a', rewrite: '```\nx\n```' }, { id: 'b' }]
  const whole = JSON.stringify({ answers: [a, b] }, null, 2)
  const forms = [
    whole,
    JSON.stringify([a, b]),
    `${JSON.stringify(a)}\n\n${JSON.stringify(b)}\n`,
    `Here:\n\`\`\`json\n${whole}\n\`\`\`\nDone.`,
    `I looked. ${whole}`,
  ]
  for (const form of forms) t.strictSame(parseReply(form), { answers: [a, b], brokenLines: [] })
  t.strictSame(parseReply(`${JSON.stringify(b)}\n{"id": "c", "ver`), { answers: [b], brokenLines: [2] })
})

t.test('a strict schema requires every key, at any depth', async t => {
  const item = { type: 'object', properties: { id: { type: 'string' }, why: { type: 'string' } }, required: ['id'] }
  t.strictSame(strictSchema({ type: 'array', items: item }), {
    type: 'array',
    items: { ...item, required: ['id', 'why'], additionalProperties: false },
  })
})
