import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import t from 'tap'
import { BIN, sandbox } from '../helpers/sandbox.js'
import { CLEARS, DELETES, FALSE, LEASE, linesOf, MEMORY, proposals, RENEWS, scriptReader, TRUE } from './helpers.js'

function project(t, files = {}) {
  const box = sandbox(t)
  box.repo.commit({ 'CLAUDE.md': MEMORY, 'src/lease.js': LEASE, ...files })
  return box
}
const planOf = (repo, ...args) =>
  repo.json('review', '--dry-run', ...args).tasks.map(task => task.statements.map(({ file, line }) => `${file}:${line}`).join(' '))

t.test('the most valuable statements come first', async t => {
  const box = project(t, {
    'CLAUDE.md': `${MEMORY}- Tests: \`src/lease.js\`\n- Prefer small functions.\n- Leases never expire. <!-- memd-ignore -->\n\n## 2. Notes\n\n## Since release 4.1\n`,
    'a/CLAUDE.md': 'The cache is warmed at the start.\n',
    'b/CLAUDE.md': 'A holder is set only once.\n\nNothing else is said here.\n',
    'c/CLAUDE.md': 'Sweeping is done by `src/sweep.js`, and it runs hourly.\n',
    'src/sweep.js': 'export const sweep = () => 1\n',
  })
  const { repo } = box
  scriptReader(box, { holder: { ...FALSE, verdict: 'true' } })
  repo.memd('review', 'b')
  repo.commit({ 'src/sweep.js': null, 'src/lease.js': LEASE.replace('undefined', 'null') })
  repo.commit({ 'd/CLAUDE.md': 'The hourly job is in `src/sweep.js`.\n' })

  const own = 'CLAUDE.md:3 CLAUDE.md:4 CLAUDE.md:11'
  t.strictSame(planOf(repo), ['d/CLAUDE.md:1', 'c/CLAUDE.md:1', 'b/CLAUDE.md:1', own])
  t.strictSame(planOf(repo, '--all').slice(3), [own, 'a/CLAUDE.md:1'])
  t.strictSame(planOf(repo, 'a/CLAUDE.md'), ['a/CLAUDE.md:1'])
  t.match(repo.json('review', '--dry-run', 'c').tasks[0].prompt, /`src\/sweep.js` is contradicted: [0-9a-f]{7} deleted it/)
  t.match(
    repo.memd('review', '--dry-run', '--limit', '1').stdout,
    /^t-\w+ {2}d\/CLAUDE.md · 1 statement · about [\d,]+ tokens\n.*Nothing was sent\.\n3 more tasks wait/,
  )
  t.match(repo.memd('review', 'src/lease.js'), { status: 2, stderr: /is no memory file of this repository/ })

  const reader = scriptReader(box, {}, { limit: 2 })
  t.match(repo.json('review').run, { sent: 2, tasksLeft: 2 })
  t.match(repo.json('review', '--limit', '5').run, { sent: 2, tasksLeft: 0 })
  t.match(repo.json('review'), { run: { sent: 0 }, coverage: { read: 0 } }, '"unknown" is not asked again, and is no reading')
  t.equal(reader.tasks().length, 4)
})

t.test('a task says what has changed since a line was written', async t => {
  const { repo } = project(t, { 'CLAUDE.md': 'A lease is renewed by `shouldRenew()` once three quarters of it are used up.\n' })
  repo.commit({ 'src/lease.js': LEASE.replace('0.75', '0.5') }, 'Renew sooner')
  t.match(
    repo.json('review', '--dry-run').tasks[0].prompt,
    /`shouldRenew\(\)`: see src\/lease.js[^]*edited src\/lease.js: Renew sooner[^]*\n\+ {2}return used >= 0.5\n/,
  )
})

t.test('export and import', async t => {
  const { repo, base } = project(t)
  const [tasks, answers] = [path.join(base, 'tasks.jsonl'), path.join(base, 'answers.jsonl')]
  t.match(repo.memd('review', '--export', tasks), { status: 0, stdout: /1 task, about [\d,]+ tokens .* written to/ })
  const [task, ...others] = linesOf(repo.read(tasks)).map(line => JSON.parse(line))
  t.strictSame(others, [])
  t.match(task, {
    task: /^t-/,
    prompt: RENEWS,
    schema: { type: 'object' },
    statements: [{ id: /^s-/, file: 'CLAUDE.md', line: 3, endLine: 3, text: RENEWS }, { line: 4 }],
  })

  const [first, second] = [
    { ...TRUE, why: null },
    { ...FALSE, quotes: [{ ...FALSE.quotes[0], line: '9' }] },
  ].map((answer, index) => JSON.stringify({ id: task.statements[index].id, ...answer }))
  fs.writeFileSync(answers, '{"id": \n')
  t.match(repo.memd('review', '--import', answers), { status: 2, stderr: /has no answers: line 1 is broken JSON/ })
  t.match(repo.memd('review', '--import', 'nowhere.jsonl'), { status: 2, stderr: /nowhere.jsonl cannot be imported: ENOENT/ })
  fs.writeFileSync(answers, `\ufeff${first}\r\n{"id": \r\n\r\n${second}\r\n`, 'utf16le')
  t.match(repo.memd('review', '--import', answers), {
    status: 1,
    stdout: /line 2 of .* is broken JSON\n2 answers kept · 1 dropped\nReadings: 1 true, 1 false/,
  })
  t.match(proposals(repo), [{ line: 4, proven: false, diff: CLEARS }])
})

t.test('a rewrite changes only its statement', async t => {
  const cases: [string, string, string | null, string][] = [
    ['a sentence among others', 'First. It deletes. Last.\n', 'It clears.', 'First. It clears. Last.\n'],
    ['given with its whole line', '- First. It deletes. Last.\n', '- First. It clears. Last.', '- First. It clears. Last.\n'],
    [
      'a further item, with CRLF',
      '- one\r\n- deletes\r\n\r\nEnd.\r\n',
      'deletes\n- clears',
      '- one\r\n- deletes\r\n- clears\r\n\r\nEnd.\r\n',
    ],
    ['a row', '| a | b |\n|---|---|\n| it | deletes |\n', '| it | clears |', '| a | b |\n|---|---|\n| it | clears |\n'],
    ['a line of a fence', '```\nkeep\ndeletes\nlast\n```\n', 'keep\nclears\nlast', '```\nkeep\nclears\nlast\n```\n'],
    ['removing an item', '- one\n- It deletes.\n- two\n', '', '- one\n- two\n'],
    ['removing a paragraph', 'First.\n\nIt deletes.\n\nLast.\n', '', 'First.\n\nLast.\n'],
    ['removing a sentence', '- First. It deletes.\n', '', '- First.\n'],
    ['removing an item that has others beneath it', '- It deletes.\n  - child\n', '', '- \n  - child\n'],
  ]
  const names = cases.map((_, index) => `p${index}/CLAUDE.md`)
  const box = project(t, Object.fromEntries(cases.map(([, text], index) => [names[index], text])))
  for (const [index, [, , rewrite]] of cases.entries()) {
    scriptReader(box, { deletes: { ...FALSE, rewrite } })
    box.repo.memd('review', names[index])
  }
  t.equal(box.repo.memd('approve', ...proposals(box.repo).map(fix => fix.id)).status, 0)
  for (const [index, [name, , , after]] of cases.entries()) t.equal(box.repo.read(names[index]), after, name)
  t.strictSame(proposals(box.repo), [], 'nothing is proposed a second time')
  box.repo.memd('undo')
  t.equal(box.repo.git('status', '--porcelain'), '')
})

t.test('text that must change with a statement is part of its proposal', async t => {
  const memory =
    '# Leases\n\nA release has two steps:\n\n- It clears the holder.\n- It deletes the lease.\n\n## After the deletion\n\nThe row is purged at night.\n\n## Limits\n'
  const box = project(t, { 'CLAUDE.md': memory })
  const { repo } = box
  const deletes = also => ({ deletes: { ...FALSE, rewrite: '', also }, purged: { ...FALSE, rewrite: null } })
  scriptReader(box, deletes([{ text: 'three steps', rewrite: 'two steps' }]))
  t.match(repo.json('review').run.dropped, { length: 1, 0: { line: 6, why: /"also" must name/ } })

  const section = '## After the deletion\n\nThe row is purged at night.'
  scriptReader(
    box,
    deletes([
      { text: 'two steps', rewrite: 'one step' },
      { text: section, rewrite: '' },
    ]),
  )
  t.match(
    repo.memd('review').stdout.match(/^CLAUDE.md:\d+/gm),
    { length: 1, 0: 'CLAUDE.md:6' },
    'the statement that it covers is not shown apart',
  )
  repo.write({ 'CLAUDE.md': memory.replace('two steps', 'these steps') })
  t.match(repo.json('review', '--dry-run').tasks[0].prompt, /deletes the lease.*it was found false before/, 'it lapses with that text')

  repo.write({ 'CLAUDE.md': memory })
  repo.memd('verify')
  repo.memd('approve', proposals(repo)[0].id)
  t.equal(repo.read('CLAUDE.md'), '# Leases\n\nA release has one step:\n\n- It clears the holder.\n\n## Limits\n')
  t.strictSame(proposals(repo), [])
})

t.test('an answer about one of two equal statements does not pass to the other', async t => {
  const { repo, base } = project(t, { 'CLAUDE.md': `# Leases\n\n${DELETES}\n\n# Locks\n\n${DELETES}\n` })
  const [first] = repo.json('review', '--dry-run').tasks[0].statements
  fs.writeFileSync(path.join(base, 'answers.jsonl'), JSON.stringify({ id: first.id, ...FALSE }))
  repo.memd('review', '--import', path.join(base, 'answers.jsonl'))
  repo.memd('approve', proposals(repo)[0].id)
  t.equal(repo.read('CLAUDE.md'), `# Leases\n\n${CLEARS}\n\n# Locks\n\n${DELETES}\n`)
  t.strictSame(proposals(repo), [])
})

t.test('approve has the reader word a contradiction that has no fix', async t => {
  const line = 'Leases are released by `src/sweep.js`, and nothing else may do that.'
  const box = project(t, { 'CLAUDE.md': `${line}\n\n${RENEWS}\n`, 'src/sweep.js': 'export const sweep = () => 1\n' })
  const { repo } = box
  repo.commit({ 'src/sweep.js': null })
  const reader = scriptReader(box, { released: { ...FALSE, rewrite: line.replace('sweep', 'lease') } })
  t.match(repo.memd('approve', '--review').stdout, /1 answer kept[^]*APPROVED: 0/)
  t.strictSame(reader.asked(), [line])
  const [{ id, settles }] = proposals(repo)
  t.strictSame(
    settles,
    repo.json('queue').fixes.flatMap(fix => (fix.origin === 'verify' ? [fix.finding] : [])),
  )
  repo.memd('approve', id)
  t.equal(repo.memd('verify').status, 0)
})

t.test('a reading changes no verdict', async t => {
  const box = project(t, {
    'CLAUDE.md': 'Leases are released by `src/sweep.js`, and nothing else may do that.\n',
    'src/sweep.js': 'export const sweep = () => 1\n',
  })
  const { repo } = box
  const reader = scriptReader(box, { released: TRUE })
  t.equal(repo.json('review').coverage.read, 1)
  repo.commit({ 'src/sweep.js': null })
  t.equal(repo.json('review').coverage.read, 0)
  t.equal(reader.tasks().length, 2, 'a new contradiction reopens the statement')
  t.equal(repo.memd('verify').status, 1)
  t.match(repo.json('queue').fixes[0].evidence.at(-1), { text: /^the reader found the statement true: src\/lease.js:5/, direct: false })
})

t.test('a line is stamped once its changed code has been read, and not while the reader disputes it', async t => {
  const box = project(t, { 'CLAUDE.md': '- `shouldRenew()` waits for most of the lease.\n- `MAX_HOLDERS` deletes the oldest holder.\n' })
  const { repo } = box
  repo.commit({ 'src/lease.js': `${LEASE}\nexport const later = 1\n` })
  const stamped = () => (repo.memd('verify', '--stamp'), repo.json('queue').fixes.flatMap(fix => (fix.rule === 'STAMP' ? [fix.line] : [])))
  t.strictSame(stamped(), [])
  scriptReader(box, { waits: TRUE, deletes: FALSE })
  repo.memd('review')
  t.strictSame(stamped(), [1])
  repo.memd('approve', '--all')
  t.equal(repo.json('verify').coverage.read, 2, 'the stamp does not void the reading')
})

t.test("the rollup reviews only the repositories that the user's config names", async t => {
  const box = project(t)
  const other = box.addRepo('other')
  other.commit({ 'CLAUDE.md': 'The cache is warmed at the start.\n' })
  const unasked = scriptReader(box, {})
  for (const repo of [box.repo, other]) repo.memd('watch')
  t.strictSame([box.repo.json('rollup').reviews, unasked.tasks()], [[], []])

  const reader = scriptReader(box, { renews: TRUE, deletes: FALSE }, { nightly: [box.repo.root] })
  t.match(box.repo.json('rollup'), { reviews: [{ root: box.repo.root, sent: 1, kept: 2 }], failures: { length: 0 } })
  t.strictSame(reader.asked(), [RENEWS, DELETES])
  t.equal(proposals(box.repo).length, 1)
  t.equal(box.repo.read('CLAUDE.md'), MEMORY)

  scriptReader(box, { cache: { act: { complain: 'logged out', exit: 1 } } }, { nightly: [other.root, box.home] })
  t.match(box.repo.json('rollup'), {
    cache: { summary: { count: 2 } },
    failures: [{ message: /logged out/ }, { message: /not the root of a watched repository/ }],
  })
})

t.test('an agent takes small batches over MCP, under the same checks', async t => {
  const filler = Array.from({ length: 10 }, (_, index) => `- Queue ${index} is drained first.\n`).join('')
  const { repo, env, home } = project(t, { 'CLAUDE.md': MEMORY + filler, 'a/CLAUDE.md': 'The cache is warmed at the start.\n' })
  const client = new Client({ name: 'test', version: '1.0.0' })
  const server = {
    command: process.execPath,
    args: [BIN, 'mcp'],
    cwd: home,
    env: { ...env, CLAUDE_PROJECT_DIR: path.join(repo.root, 'src') },
  }
  await client.connect(new StdioClientTransport(server))
  t.teardown(() => client.close())
  const call = async (name, input = {}) => ((await client.callTool({ name, arguments: input })) as any).content[0].text
  const idsIn = text => text.match(/s-[0-9a-f]{8}/g) ?? []

  const ids = idsIn(await call('next_task'))
  t.equal(ids.length, 8)
  const forged = { ...TRUE, quotes: [{ file: 'src/lease.js', line: 5, text: 'drain(first)' }] }
  const answers = ids.map((id, index) => ({ id, ...([TRUE, FALSE, forged][index] ?? { verdict: 'unknown' }) }))
  t.match(JSON.parse(await call('answer_task', { answers })), {
    kept: 7,
    dropped: [{ id: ids[2], why: /does not have the quoted text/ }],
    queued: 1,
    still_open: 5,
  })
  t.equal(repo.read('CLAUDE.md'), MEMORY + filler)

  const rest = idsIn(await call('next_task'))
  t.strictSame([rest.length, rest[0]], [5, ids[2]])
  await call('answer_task', { answers: rest.map(id => ({ id, verdict: 'opinion' })) })
  t.equal(await call('next_task'), 'No statement is waiting for a reader.')
  t.match(await call('next_task', { file: 'a/CLAUDE.md' }), 'The cache is warmed')
})
