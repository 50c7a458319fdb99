import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { cellsFor } from '../../cli/render/bar.js'
import { parseNumbers } from '../../cli/render/prompt.js'
import { splice } from '../../daemon/queue/drafts.js'
import { relocate } from '../../daemon/queue/relocate.js'
import { replaceSpan } from '../../daemon/support/edits.js'
import { findingsOf } from '../../daemon/verify/findings.js'
import { healthOf } from '../../daemon/verify/health.js'
import { apiOf } from '../helpers/api.js'
import { workspaceOf } from '../helpers/claims.js'
import { brokenProject, NOW, STAMP } from './helpers.js'

const F = '```'

/** Each case is a memory file of its own in one repository, so a table costs one approval. */
async function fixedTexts(t, table, approve, extra = {}) {
  const fileOf = index => `.claude/rules/case-${index}.md`
  const cases = Object.entries<any>(table)
  const { repo, sha } = brokenProject(t, { ...Object.fromEntries(cases.map(([, [before]], index) => [fileOf(index), before])), ...extra })
  const call = apiOf(repo, () => NOW)
  await approve(call)
  for (const [index, [name, [before, after = before]]] of cases.entries())
    t.equal(repo.read(fileOf(index)), after.replaceAll('SHA', sha), name)
  await call('undo')
  t.equal(repo.git('status', '--short'), '', 'undo restores them all')
}

t.test('corrections and their stamps', t =>
  fixedTexts(
    t,
    {
      'one stamp for two fixes on a line': ['Use `src/a.ts` with `src/b.ts`.\n', `Use \`lib/a.ts\` with \`lib/b.ts\`. ${STAMP}\n`],
      'no stamp while another claim on the line is false': ['Use `src/a.ts` with `src/gone.ts`.\n', 'Use `lib/a.ts` with `src/gone.ts`.\n'],
      'on the last line of a wrapped sentence': [
        'Start in `src/a.ts` and\nwork outwards.\nThen rest.\n',
        `Start in \`lib/a.ts\` and\nwork outwards. ${STAMP}\nThen rest.\n`,
      ],
      'an old stamp is updated in place': [
        'See `src/a.ts`. <!-- stale-brain: verified 2020-01-01 --> Mind it.\n',
        `See \`lib/a.ts\`. ${STAMP} Mind it.\n`,
      ],
      'inside the last cell': [
        '| File | Use |\n|---|---|\n| `src/a.ts` | first |\n',
        `| File | Use |\n|---|---|\n| \`lib/a.ts\` | first ${STAMP} |\n`,
      ],
      'before a hard break of spaces': ['See `src/a.ts`.  \nNext line.\n', `See \`lib/a.ts\`. ${STAMP}  \nNext line.\n`],
      'not inside a code span that wraps': ['See `src/a.ts`. Say `one\ntwo` aloud.\n', 'See `lib/a.ts`. Say `one\ntwo` aloud.\n'],
      'not in a fence': [`${F}sh\nnode src/a.ts\n${F}\n`, `${F}sh\nnode lib/a.ts\n${F}\n`],
      'not in frontmatter': ['---\npaths:\n  - src/a.ts\n---\nBe brief.\n', '---\npaths:\n  - lib/a.ts\n---\nBe brief.\n'],
      'not on an import line': ['@../../notes.md covers `src/a.ts`.\n', '@../../notes.md covers `lib/a.ts`.\n'],
      'a label that repeats the path': ['See [src/a.ts](../../src/a.ts).\n', `See [lib/a.ts](../../lib/a.ts). ${STAMP}\n`],
      'a label in code': ['See [`src/a.ts`](../../src/a.ts).\n', `See [\`lib/a.ts\`](../../lib/a.ts). ${STAMP}\n`],
      'a label of other words': ['See [the helper](../../src/a.ts).\n', `See [the helper](../../lib/a.ts). ${STAMP}\n`],
      'a removal needs its own decision': ['- `src/gone.ts`\n'],
    },
    call => call('approve', { all: true }),
    { 'notes.md': 'Be kind.\n' },
  ),
)

t.test('the corrected form of the stamp', t =>
  fixedTexts(
    t,
    {
      'names the old text and the commit': [
        'See `src/a.ts`.\n',
        'See `lib/a.ts`. <!-- stale-brain: corrected 2031-03-04 (was: src/a.ts, wrong since SHA) -->\n',
      ],
    },
    async call => {
      await call('approve', { all: true })
      t.strictSame(
        (await call('verify')).claims.map(claim => claim.anchor),
        ['lib/a.ts'],
        'the old text is no claim',
      )
    },
    { '.memd.json': '{ "stamps": "corrected" }' },
  ),
)

t.test('stamps can be switched off', async t => {
  const table = { plain: ['See `src/a.ts`.\n', 'See `lib/a.ts`.\n'] }
  await fixedTexts(t, table, call => call('approve', { all: true }), { '.memd.json': '{ "stamps": false }' })
  await fixedTexts(t, table, call => call('approve', { all: true, stamps: false }))
})

t.test('confirmations are stamped on request', t =>
  fixedTexts(
    t,
    {
      'once for two sentences': ['See `src/ok.ts`. It is in `src/`.\n', `See \`src/ok.ts\`. It is in \`src/\`. ${STAMP}\n`],
      'not beside a false claim': ['See `src/ok.ts` and `src/gone.ts`.\n'],
      'an old date is renewed': ['See `src/ok.ts`. <!-- stale-brain: verified 2020-01-01 -->\n', `See \`src/ok.ts\`. ${STAMP}\n`],
      "today's stays": [`See \`src/ok.ts\`. ${STAMP}\n`],
    },
    async call => {
      t.equal((await call('verify')).queued.proven, 0)
      t.equal((await call('verify', { stamp: true })).queued.proven, 2)
      await call('approve', { all: true })
    },
  ),
)

t.test('an item is offered for removal only if it says nothing else', t =>
  fixedTexts(
    t,
    {
      'a bare item': ['- one\n- `src/gone.ts`\n- two\n', '- one\n- two\n'],
      'with its caption': ['- `src/gone.ts`: small helpers, and more\n- two\n', '- two\n'],
      'a short sentence, with its blank line': ['One.\n\nHelpers live in `src/gone.ts`.\n\nTwo.\n', 'One.\n\nTwo.\n'],
      'the last paragraph': ['One.\n\nHelpers live in `src/gone.ts`.\n', 'One.\n'],
      'the last line, which has no line end': ['- one\r\n- `src/gone.ts`', '- one'],
      'a table row': ['| File | Use |\n|---|---|\n| `src/gone.ts` | helpers |\n| x | y |\n', '| File | Use |\n|---|---|\n| x | y |\n'],
      'a tree entry': [`${F}\nsrc/\n├── gone.ts  # helpers\n└── ok.ts\n${F}\n`, `${F}\nsrc/\n└── ok.ts\n${F}\n`],
      'not with a second sentence': ['- Helpers live in `src/gone.ts`. Keep them small.\n'],
      'not with a second clause': ['Follow `src/gone.ts` and tell the team.\n'],
      'not with another claim': ['- `src/gone.ts`, `src/ok.ts`\n'],
      'not with items beneath it': ['- `src/gone.ts`\n  - keep helpers pure\n'],
      'never a line about security': ['- `src/gone.ts`: input validation\n'],
      'nor one under such a heading': ['## Security\n\n- `src/gone.ts`\n'],
    },
    async call => {
      const { fixes } = await call('queue', { check: true })
      t.strictSame(
        fixes.filter(fix => fix.reason.endsWith('(safety: rewrite only)')).map(fix => [fix.lineText, fix.diff]),
        [
          ['- `src/gone.ts`: input validation', ''],
          ['- `src/gone.ts`', ''],
        ],
      )
      await call('approve', { ids: fixes.filter(fix => fix.diff).map(fix => fix.id) })
    },
  ),
)

t.test('a stale claim is downgraded only if it was confirmed before', async t => {
  const before = { confirmedAt: new Date(2030, 1, 10).toISOString() }
  const table = [
    ['The entry is `src/ok.ts`.', before, 'As of 2030-02, the entry is `src/ok.ts`.'],
    ['- [ ] `src/ok.ts` is the entry', { ...before, heldUntil: '2030-07' }, '- [ ] As of 2030-07, `src/ok.ts` is the entry'],
    ['Be calm. API calls go through `src/ok.ts`.', before, 'Be calm. As of 2030-02, API calls go through `src/ok.ts`.'],
    [
      'See `src/ok.ts`. <!-- stale-brain: verified 2029-11-30 -->',
      {},
      'As of 2029-11, see `src/ok.ts`. <!-- stale-brain: verified 2029-11-30 -->',
    ],
    ['The entry is `src/ok.ts`.', {}, undefined],
    ['As of 2030-02, the entry is `src/ok.ts`.', before, undefined],
  ] as const
  const { repo } = brokenProject(t, '')
  const workspace = await workspaceOf(repo)
  for (const [text, facts, expected] of table) {
    repo.write({ 'CLAUDE.md': text })
    const verification = await workspace.verify()
    const claims = verification.claims.map(claim => ({ ...claim, verdict: 'STALE' as const, confirmedAt: undefined, ...facts }))
    const context = {
      root: repo.root,
      paths: resolvePaths(repo.env),
      stamps: 'verified' as const,
      now: NOW,
      snapshot: await workspace.snapshot(),
    }
    const fixes = (await findingsOf({ ...verification, claims }, context)).flatMap(finding => finding.fixes)
    const results = fixes.map(({ operations, proven }) => [
      proven,
      splice(
        text,
        operations.map((one: any) => ({ ...one, end: one.start + one.expected.length })),
      ).text,
    ])
    t.strictSame([claims.length, ...results], expected ? [1, [false, expected]] : [1], text)
  }
})

t.test('a place is found again only where that is certain', async t => {
  // The brackets mark the span before, and the bar where it must be found after.
  const table = [
    ['one\nuse [x] here\n', 'zero\none\nuse |x here\n'],
    ['one\nuse [x] here\n', 'one\nuse x there\n'],
    ['one\nuse [x] here\n', 'one\nuse x here too\n'],
    ['one\nuse [x] here\n', 'use x here\n\nuse x here\n'],
    ['a\n[b\n]c\n', 'z\na\n|b\nd\n'],
    ['a\n[b\n]c\n', 'z\nb\nq\n|b\nc\n'],
    ['a\n[b\n]c\n', 'ab\nc\n'],
    ['a\n\nb\n[]', 'z\n\na\n\nb\n|'],
    ['a\nb\n[]', 'a\nb\n|appended\n'],
    ['a\n[]c\n', 'changed\n|c\n'],
    ['a\n[]c\n', 'x\ny\n'],
  ]
  for (const [marked, moved] of table) {
    const [start, end] = [marked.indexOf('['), marked.indexOf(']') - 1]
    const operation = replaceSpan('', marked.replace(/[[\]]/g, ''), { start, end }, 'new')
    t.equal(relocate(moved.replace('|', ''), operation) ?? -1, moved.indexOf('|'), JSON.stringify([marked, moved]))
  }
})

t.test('health, bars and numbered answers', async t => {
  const none = { confirmed: 0, fresh: 0, stale: 0, contradicted: 0, unverifiable: 4 }
  t.strictSame([healthOf(none), healthOf({ ...none, confirmed: 28, fresh: 9, stale: 3, contradicted: 5 })], [null, 86])
  t.strictSame(
    [
      [997, 1, 1, 1],
      [1, 0, 1, 0],
      [0, 0, 0, 0],
      [2, 0, 7, 0],
    ].map(cellsFor),
    [
      [7, 1, 1, 1],
      [5, 0, 5, 0],
      [0, 0, 0, 0],
      [2, 0, 8, 0],
    ],
  )
  const answers = ['select 1,3', 'apply 1, 3', '2-4 2', '0', '11', 'select', '3-1', '1 and 2']
  t.strictSame(
    answers.map(answer => parseNumbers(answer, 1, 10)),
    [[1, 3], [1, 3], [2, 3, 4], undefined, undefined, undefined, undefined, undefined],
  )
})

t.test('"most files do" is offered only while most do', async t => {
  const tests = (folder, ...names) => Object.fromEntries(names.map(name => [`${folder}/${name}.test.ts`, '']))
  const { repo } = brokenProject(t, { 'CLAUDE.md': 'Tests sit beside sources.\n', ...tests('src', 'a', 'b') })
  const offers = () =>
    repo
      .json('verify')
      .claims.flatMap(claim => claim.fix?.titles ?? [])
      .map(title => title.replace(/\d{4}-\d\d/, 'MONTH'))
  t.strictSame(offers(), [])
  repo.commit(tests('tests', 'c'))
  t.strictSame(offers(), ['add "(most files do)"'])
  repo.commit(tests('tests', 'd', 'e'))
  t.strictSame(offers(), ['date it "as of MONTH"'])
})
