import { generateKeyPairSync } from 'node:crypto'
import t from 'tap'
import { SMALL_PROJECT } from '../helpers/daemon.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'
import { DELETES, FALSE, LEASE, RENEWS, scriptReader, TRUE } from '../reader/helpers.js'
import { marksOf, textOf, TOKEN } from './helpers.js'

const MANIFEST = { 'package.json': '{ "scripts": { "test": "tap", "seed": "node seed.js" } }' }

const LINES: [mark: string | undefined, text: string][] = [
  [undefined, '# Shop'],
  [undefined, ''],
  ['confirmed', '- Routes live in `src/api.ts`.'],
  ['confirmed', '- Größe: `src/api.ts` <!-- stale-brain: verified 2026-01-01 -->'],
  ['false', '- Queries live in `src/db.ts`.'],
  ['false', '- See `src/api.ts` and `src/db.ts`.'],
  ['suspect', '- Prices live in `src/prices.ts`.'],
  ['unread', '- Failed requests are retried three times in `src/api.ts`.'],
  ['unread', '- Every handler imports `src/api.ts`.'],
  ['unread', '- Run `npm test`. Receipts are sent once an hour.'],
  ['unread', '- Run `npm test`. Prefer small functions.'],
  [undefined, '- Prefer small functions.'],
  ['unread', '- Every order is signed and then'],
  ['unread', '  stored by `src/api.ts`.'],
  [undefined, ''],
  [undefined, '```sh'],
  ['confirmed', 'npm test'],
  ['false', 'npm run seed'],
  ['unread', 'shipit --now'],
  [undefined, '```'],
]

for (const [name, end] of [
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])
  t.test(`a line is marked only as far as it was checked, with ${name}`, async t => {
    const { repo } = sandbox(t)
    repo.commit({ ...SMALL_PROJECT, ...MANIFEST, 'CLAUDE.md': LINES.map(([, text]) => text + end).join('') })
    repo.commit({ 'src/store/db.ts': movedFrom('src/db.ts'), 'package.json': '{ "scripts": { "test": "tap" } }' })
    const { files, health, coverage, open } = repo.json('report', '--replay', '0').repository
    t.strictSame(
      files[0].lines.map(line => [line.mark, textOf(line)]),
      LINES,
    )
    t.strictSame(
      files[0].lines[5].parts.filter(part => part.mark),
      [
        { text: 'src/api.ts', mark: 'confirmed' },
        { text: 'src/db.ts', mark: 'false' },
      ],
    )
    t.strictSame(open, { false: 3, suspect: 1 })
    t.has(repo.json('verify'), { health, coverage }, 'the figures are those of verify')
  })

t.test('a dismissed finding is neither false nor confirmed', async t => {
  const { repo } = sandbox(t)
  repo.commit(SMALL_PROJECT)
  repo.commit({ 'src/db.ts': null })
  repo.memd('verify')
  repo.memd('dismiss', '--all')
  t.strictSame(
    marksOf(repo).map(([mark]) => mark),
    ['unread', 'confirmed'],
  )
  t.match(repo.memd('report', '--out', '-', '--replay', '0').stdout, /Nothing proven false.*false, dismissed/)
})

t.test('a reading marks its line for as long as its proof stands', async t => {
  const box = sandbox(t)
  const { repo } = box
  const vague = 'A lease is lost when its worker dies.'
  const withUndecided = 'A lease is written to `/var/run/lease.json` and renewed when 75% is used.'
  repo.commit({ 'src/lease.js': LEASE, 'CLAUDE.md': [RENEWS, DELETES, vague, withUndecided].map(text => `- ${text}\n`).join('') })
  scriptReader(box, { '75%': TRUE, deletes: FALSE })
  repo.memd('review')
  t.strictSame(
    marksOf(repo).map(([mark]) => mark),
    ['read', 'suspect', 'unread', 'read'],
  )

  const [proof] = repo.json('report', '--replay', '0').repository.files[0].lines[1].proofs
  t.has(proof, { by: 'reader', verdict: 'false', replacements: [FALSE.rewrite] })
  repo.write({ 'src/lease.js': LEASE.replace('0.75', '0.5') })
  t.strictSame(
    marksOf(repo).map(([mark]) => mark),
    ['unread', 'suspect', 'unread', 'unread'],
  )
  t.equal(repo.memd('approve', proof.id).status, 0, 'approve takes the id on the page')
  t.match(repo.read('CLAUDE.md'), FALSE.rewrite)
})

t.test('credentials are masked, also over many lines and at the end of a long subject', async t => {
  const { repo } = sandbox(t)
  const key = String(generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' }))
  const text = `- With ${TOKEN}, see \`src/api.ts\`.\n\n${key}\n- Routes live in \`src/api.ts\`.\n`
  repo.commit({ ...SMALL_PROJECT, 'CLAUDE.md': text }, `${'word '.repeat(27)}${TOKEN}`)
  for (const args of [
    ['--out', '-'],
    ['--format', 'json'],
  ]) {
    const { stdout } = repo.memd('report', '--replay', '600', ...args)
    t.match(stdout, 'word ghp_****')
    t.strictSame(
      [TOKEN.slice(4, 14), ...key.split('\n').slice(1, -3)].filter(secret => stdout.includes(secret)),
      [],
    )
  }
  const {
    files: [{ lines }],
    notes,
  } = repo.json('report').repository
  t.strictSame(lines[0].parts, [
    { text: '- With ' },
    { text: 'ghp_****' },
    { text: ', see `' },
    { text: 'src/api.ts', mark: 'confirmed' },
    { text: '`.' },
  ])
  t.equal(lines.length, text.split('\n').length - 1)
  t.strictSame(
    notes.map(note => note.line),
    [1, 3],
  )
})
