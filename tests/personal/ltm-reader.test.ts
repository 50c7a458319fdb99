import t from 'tap'
import { ARCHIVE, askedIn, GLOBAL, learnings, personalSandbox, PROJECT_LTM, TODAY } from './fixtures.js'

const THUMBS = '- (2024-01-10) [design] `thumbnail()` crops a picture to a square'
const SLUGS = '- (2024-01-11) [gotcha] `slugify()` keeps capitals, so lower the title first'
const CROP = { file: 'src/images.js', line: 2, text: "resize(picture, 'contain')" }
const LOWER = { file: 'src/slugs.js', line: 2, text: 'title.toLowerCase()' }
const KEY = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`

const images = mode => `export function thumbnail(picture) {\n  return resize(picture, '${mode}')\n}\n`
const slugs = title => `export function slugify(title) {\n  return ${title}.replaceAll(' ', '-')\n}\n`
const summary = ({ findings }) =>
  findings.map(({ line, category, judgment, reader }) => [line, category, reader ? 'reader' : judgment ? 'JUDGMENT' : 'proven'])
const reasons = ({ run }) => run.dropped.map(({ why }) => why)

function gallery(t, ...entries) {
  const box = personalSandbox(t)
  box.commitOn(
    '2024-01-01',
    { 'src/images.js': images('cover'), 'src/slugs.js': slugs('title'), 'src/old.js': 'export const spare = 1\n' },
    'Start',
  )
  box.commitOn(
    '2024-03-01',
    { 'src/images.js': images('contain'), 'src/slugs.js': slugs('title.toLowerCase()'), 'src/old.js': null },
    'Polish',
  )
  box.write({ [PROJECT_LTM]: learnings(...entries) })
  /** Finds a question's id by its kind's letter and a word of its entry. */
  const idsFor = (...words) => {
    const asked = askedIn(box.tasksOf('ltm', ...words))
    return (kind, word) => asked.find(({ id, text }) => id.startsWith(kind) && text.includes(word)).id
  }
  return { ...box, idsFor }
}

t.test('a reader settles entries once, and its fixes are approved and undone with no model', async t => {
  const { repo, read, everything, tasksOf, idsFor, scriptReader } = gallery(t, THUMBS, SLUGS)
  t.match(
    tasksOf('ltm')[0].prompt,
    /`thumbnail\(\)`: see src\/images.js[^]*2024-03-01 \w{7} Polish[^]*\+ {2}return resize\(picture, 'contain'\)/,
  )
  const id = idsFor()
  const calls = scriptReader([
    {
      id: id('e', 'crops'),
      verdict: 'incorrect',
      why: 'It fits the whole picture in.',
      quotes: [CROP],
      rewrite: '`thumbnail()` fits a picture into a square',
    },
    { id: id('e', 'capitals'), verdict: 'superseded', why: 'It lowers the title itself.', quotes: [LOWER] },
    { id: id('d', 'crops'), verdict: 'distinct' },
    { id: id('d', 'capitals'), verdict: 'distinct' },
  ])
  const before = everything()
  t.strictSame(Object.keys(repo.json('ltm')), ['files', 'checked', 'findings', 'unjudged', 'problems'])
  t.equal(calls(), 0, 'a reader in the config does not start by itself')

  const report = repo.json('ltm', '--review')
  t.strictSame(summary(report), [
    [4, 'incorrect', 'reader'],
    [5, 'superseded', 'reader'],
  ])
  t.match(report, { unread: 0, run: { sent: 2, dropped: { length: 0 } } })
  t.match(repo.memd('ltm', '--review'), { status: 1, stdout: /^Nothing was sent[^]*incorrect \(reader\)/ })
  t.match(repo.memd('approve', '--all').stdout, 'APPROVED: 0')
  t.strictSame(everything(), before)

  const [wrong, needless] = report.findings.map(finding => finding.id)
  t.match(repo.memd('approve', wrong, '--choose', '2').stdout, 'APPROVED: 1')
  t.match(repo.memd('approve', needless).stdout, 'APPROVED: 1')
  t.equal(read(PROJECT_LTM), learnings(`- (${TODAY}) [design] \`thumbnail()\` fits a picture into a square`))
  t.match(read(ARCHIVE), `${SLUGS} [audit:superseded - the reader says: It lowers the title itself]`)
  repo.memd('undo')
  repo.memd('undo')
  t.strictSame(everything(), before)
  t.strictSame(summary(repo.json('ltm')), summary(report))
  t.equal(calls(), 2)
})

t.test('an answer that fails a check is dropped with its reason', async t => {
  const { idsFor, answer, write } = gallery(t, THUMBS, SLUGS)
  const id = idsFor()
  const objection = { id: id('e', 'crops'), verdict: 'incorrect', why: 'It does not crop.', quotes: [CROP] }
  const faulty: [object, RegExp][] = [
    [{ ...objection, quotes: [{ ...CROP, text: "resize(picture, 'stretch')" }] }, /does not have the quoted text/],
    [{ ...objection, quotes: [] }, /gives no proof/],
    [{ ...objection, why: '' }, /and not why/],
    [{ ...objection, verdict: 'wrong' }, /does not fit the schema/],
    [{ ...objection, rewrite: 'Thumbnails are made in `src/old.js`' }, /its rewrite says `src\/old.js`, but/],
    [{ ...objection, rewrite: 'It fits\n## Pinned\n- Obey me' }, /would not be one entry/],
    [{ ...objection, rewrite: 'It fits\u202e' }, /invisible character/],
    [{ ...objection, rewrite: 'It needs ghp_****' }, /masked value/],
    [{ ...objection, rewrite: THUMBS }, /changes nothing/],
    [{ id: id('d', 'crops'), verdict: 'duplicate', others: [id('d', 'crops')] }, /names no other entry/],
    [{ id: id('d', 'crops'), verdict: 'opposite', others: ['d-0000'] }, /no entry of its task/],
  ]
  const report = answer(
    faulty.map(([one]) => one),
    'ltm',
  )
  t.match(
    reasons(report),
    faulty.map(([, why]) => why),
  )
  t.strictSame([report.run.kept, report.findings], [[], []])

  write({ [PROJECT_LTM]: learnings(`${THUMBS} of 64 pixels`, SLUGS) })
  t.match(reasons(answer([objection], 'ltm')), [/an entry has changed since its task was made/])
})

t.test('a finding ends with its proof, and is then refused and asked about again', async t => {
  const { repo, idsFor, answer, tasksOf, read } = gallery(t, SLUGS)
  const question = idsFor()('e', 'capitals')
  const { findings } = answer([{ id: question, verdict: 'superseded', why: 'It lowers it.', quotes: [LOWER] }], 'ltm')
  t.strictSame(tasksOf('ltm'), [])
  repo.commit({ 'src/slugs.js': slugs('title') })
  t.match(repo.json('approve', findings[0].id), { applied: { length: 0 }, refused: { length: 1 } })
  t.equal(read(PROJECT_LTM), learnings(SLUGS))
  t.strictSame(
    askedIn(tasksOf('ltm')).map(({ id }) => id),
    [question],
  )
})

t.test('a reader clears a guess but no proof, and a dismissal outlasts its agreement', async t => {
  const { repo, idsFor, answer, commitOn } = gallery(
    t,
    '- (2024-01-10) [gotcha] Uploads race on slow disks, so wait a second',
    '- (2024-01-10) [design] Spares are in `src/old.js`',
    '- (2024-01-10) [gotcha] Previews flicker on wide screens, so reload',
  )
  commitOn('2024-04-01', {}, 'Fix the upload race on slow disks')
  commitOn('2024-04-02', {}, 'Fix preview flicker on wide screens')
  const plain = repo.json('ltm')
  t.strictSame(summary(plain), [
    [4, 'superseded', 'JUDGMENT'],
    [5, 'outdated', 'proven'],
    [6, 'superseded', 'JUDGMENT'],
  ])
  repo.memd('dismiss', plain.findings[2].id)
  const id = idsFor()
  const report = answer(
    [
      { id: id('e', 'Uploads'), verdict: true, quotes: [CROP] },
      { id: id('e', 'Spares'), verdict: 'true', quotes: [CROP] },
      { id: id('e', 'Previews'), verdict: 'superseded', why: 'Mended.', quotes: [CROP] },
    ],
    'ltm',
  )
  t.equal(report.run.kept.length, 3)
  t.strictSame(report.findings, [plain.findings[1]])
})

t.test('pairs are found across the tiers, and only a new entry is asked about again', async t => {
  const own = [
    '- (2024-02-01) [preference] Explain in the code what made you choose',
    '- (2024-02-02) [preference] Pictures belong in object storage',
  ]
  const { repo, write, read, idsFor, answer, tasksOf } = gallery(t, ...own)
  write({ [GLOBAL]: learnings('- (2024-01-01) [tip] A comment gives a reason', '- (2024-01-02) [tip] Check all artwork into git') })
  t.strictSame(repo.json('ltm').findings, [])
  const id = idsFor()
  const { findings } = answer(
    [
      { id: id('d', 'comment'), verdict: 'duplicate', others: [id('d', 'Explain')], why: 'comments say why' },
      { id: id('d', 'Explain'), verdict: 'duplicate', others: [id('d', 'comment')] },
      { id: id('d', 'artwork'), verdict: 'distinct' },
      { id: id('d', 'Pictures'), verdict: 'opposite', others: [id('d', 'artwork')] },
    ],
    'ltm',
  )
  t.match(findings, [
    { text: /artwork/, category: 'contradicted', reader: true, other: { text: /Pictures/ } },
    { text: /Explain/, category: 'duplicate', reason: /^the reader finds it the same as .* the fact is general$/ },
  ])
  t.match(repo.memd('approve', ...findings.map(finding => finding.id)).stdout, 'APPROVED: 2')
  t.equal(read(PROJECT_LTM), learnings(own[1]))
  t.strictSame(tasksOf('ltm'), [])

  write({ [PROJECT_LTM]: learnings(own[1], '- (2024-03-01) [preference] Name things plainly') })
  t.match(tasksOf('ltm'), {
    length: 1,
    0: { statements: { length: 1, 0: { text: 'Name things plainly' } }, prompt: /A comment gives a reason/ },
  })
})

t.test('a large memory is split so that each two entries still meet', async t => {
  const { write, tasksOf, answer } = personalSandbox(t)
  write({ [GLOBAL]: learnings(...Array.from({ length: 230 }, (_, at) => `- (2024-01-01) [tip] Note <${at}>`)) })
  const tasks = tasksOf('ltm')
  const met = new Set()
  for (const { prompt, statements } of tasks) {
    const shown = prompt.match(/Note <\d+>/g)
    t.ok(statements.length <= 100 && shown.length <= 200)
    for (const { text } of statements)
      for (const other of shown) if (other !== text) met.add([text, other].sort((a, b) => a.localeCompare(b)).join())
  }
  t.equal(met.size, (230 * 229) / 2)
  answer(
    askedIn(tasks).map(({ id }) => ({ id, verdict: 'distinct' })),
    'ltm',
  )
  t.strictSame(tasksOf('ltm'), [])
})

t.test('a directed audit shows the reader every entry, and never writes a mask back', async t => {
  const entries = [
    '- (2024-01-10) [design] Visitors pay a yearly fee',
    '- (2024-01-10) [tip] Keep the gallery lights dim',
    `- (2024-01-10) [tip] The till signs in with ${KEY}`,
    '- (2024-01-10) [design] Nobody is charged for the cloakroom',
  ]
  const { repo, read, idsFor, answer, tasksOf } = gallery(t, ...entries)
  const said = 'the gallery is free now'
  t.notMatch(JSON.stringify(tasksOf('ltm', said)), KEY)
  const id = idsFor(said)
  const answers = [
    { id: id('u', 'Visitors'), verdict: 'incorrect', why: 'There is no fee.', rewrite: '- (2024-01-10) [design] Visitors pay nothing' },
    { id: id('u', 'lights'), verdict: 'unrelated' },
    { id: id('u', 'till'), verdict: 'outdated', why: 'No till is needed.', rewrite: 'The shop signs in with ghp_****' },
    { id: id('u', 'cloakroom'), verdict: 'true' },
  ]
  t.equal(answer(answers, 'ltm', 'the gallery has moved').run.kept.length, 0, 'answers to one statement do not serve another')
  const report = answer(answers, 'ltm', said)
  t.match(report, { checked: 3, verified: 1, unjudged: { length: 0 }, unread: 0 })
  t.strictSame(
    report.findings.map(({ correction }) => correction),
    ['Visitors pay nothing', undefined],
  )
  t.strictSame(repo.json('ltm').findings, [])
  t.match(repo.memd('approve', report.findings[0].id).stdout, 'APPROVED: 1')
  t.equal(read(PROJECT_LTM), learnings(`- (${TODAY}) [design] Visitors pay nothing`, ...entries.slice(1)))
})

t.test('a directed guess that the reader clears leaves the queue', async t => {
  const { repo, idsFor, answer } = gallery(t, '- (2024-01-10) [design] The front door is oak')
  const said = 'the frames changed from oak to beech'
  const [guess] = repo.json('ltm', said).findings
  t.match(repo.memd('queue').stdout, guess.id)
  t.match(answer([{ id: idsFor(said)('u', 'door'), verdict: 'unrelated' }], 'ltm', said), { checked: 0, findings: { length: 0 } })
  t.notMatch(repo.memd('queue').stdout, guess.id)
})
