import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import t from 'tap'
import { BIN, linkTo, movedFrom, Repo, sandbox, writeTree } from '../helpers/sandbox.js'

const RETRY = 'Failed jobs are retried three times by `retryJob()` before they are parked.'
const MEMORY = `# Notes\n\n${RETRY}\n\n- The database is opened in \`src/db.ts\`.\n- Never log passwords or other secrets.\n`
const retry = body => `export function retryJob(job) {\n  ${body}\n}\n\nexport function listJobs() {\n  return []\n}\n`
const SOUND = {
  file: 'CLAUDE.md',
  line: 3,
  old_text: 'three times',
  new_text: 'five times',
  reason: 'The limit was raised.',
  quotes: [{ file: 'src/jobs.ts', line: 2, text: 'return job.attempts < 5' }],
}

/** The server starts outside the repository, as Claude Code may start it. */
async function connect(t, { repo, env, home }, client = new Client({ name: 'test', version: '1.0.0' }), flags: string[] = []) {
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, ...flags, 'mcp'],
      cwd: home,
      env: { ...env, CLAUDE_PROJECT_DIR: repo.root },
    }),
  )
  t.teardown(() => client.close())
  async function call(name, input = {}) {
    const { content, isError } = (await client.callTool({ name, arguments: input })) as any
    return isError ? { error: content[0].text } : JSON.parse(content[0].text)
  }
  return { client, call }
}

async function project(t) {
  const box = sandbox(t)
  const { repo } = box
  const files = {
    'src/jobs.ts': retry('return job.attempts < 3'),
    'src/db.ts': 'export const open = () => 1\n',
    'README.md': 'Jobs run three times.\n',
    '.gitignore': '.env\n',
  }
  const written = repo.commit({ ...files, 'CLAUDE.md': MEMORY, 'AGENTS.md': linkTo('CLAUDE.md'), '.env': 'TOKEN=hunter2\n' })
  const raised = repo.commit({ 'src/jobs.ts': retry('return job.attempts < 5') }, 'Retry more often')
  const moved = repo.commit({ 'src/store/db.ts': movedFrom('src/db.ts') })
  return { ...box, ...(await connect(t, box)), written, raised, moved }
}

const proposalsIn = repo => repo.json('queue').fixes.filter(fix => fix.origin === 'agent')

t.test('an agent is told of suspects, renames and coverage', async t => {
  const { repo, call } = await project(t)
  repo.write({ 'CLAUDE.md': `Plans are in \`src/nope.ts\`.\n\n${MEMORY}\nThe database is opened in \`src/db.ts\`.\n` })
  const { items, coverage } = await call('verify')
  const [{ group }] = items
  t.match(group, /^f-/)
  const tiers = [
    [undefined, group],
    [undefined, group],
    [true, undefined],
  ]
  t.strictSame(
    items.map(item => [item.suspect, item.group]),
    tiers,
  )
  t.strictSame(
    (await call('queue')).items.map(item => [item.suspect, item.group]),
    tiers,
  )
  t.strictSame(coverage, { statements: 5, checked: 2, read: 0, unread: 3 })
  t.equal((await call('verify', { stale: true })).total, 3, 'a suspect is listed once')
  t.equal((await call('why', { id: group })).fix.members.length, 2)
})

t.test('an agent reads and proposes, and only the user applies', async t => {
  const { repo, client, call, written, raised, moved } = await project(t)
  const { tools } = await client.listTools()
  t.same(
    tools.map(tool => tool.name),
    ['status', 'verify', 'why', 'queue', 'open_questions', 'next_task', 'answer_task', 'propose_fix', 'close_question'],
  )
  t.ok(
    [client.getInstructions(), ...tools.map(tool => tool.description)].every(text => text && Buffer.byteLength(text) <= 2048),
    'within what Claude Code keeps',
  )

  t.same(await call('status'), { daemon: { running: false, pid: null }, root: repo.root, watched: false })

  const reason = `says \`src/db.ts\`, but ${moved.slice(0, 7)} moved it to src/store/db.ts`
  const verified = await call('verify')
  t.match(verified, {
    health: 50,
    total: 1,
    items: [{ file: 'CLAUDE.md', line: 5, verdict: 'CONTRADICTED', reason, replacement: 'src/store/db.ts' }],
  })
  t.equal((await call('verify', { since: 'HEAD' })).total, 0)
  t.same(await call('verify', { file: '.env' }), { error: '.env is not a memory file of this repository' })
  t.match(await call('why', { id: verified.items[0].id }), { claim: { anchor: 'src/db.ts', evidence: [{ commit: moved }] } })
  t.match(await call('why', { id: 'c-nothing' }), { error: /^nothing has the id c-nothing/ })
  t.match(await call('queue'), {
    total: 1,
    items: [{ id: verified.items[0].fix, origin: 'verify', diff: '+- The database is opened in `src/store/db.ts`.' }],
  })

  const {
    total,
    items: [{ id, ...question }],
  } = await call('open_questions')
  t.equal(total, 1)
  t.same(question, {
    kind: 'changed-code',
    file: 'CLAUDE.md',
    line: 3,
    text: RETRY,
    question: 'The code has changed since this was written. Does it still describe that code?',
    evidence: [
      { text: `${written.slice(0, 7)} last changed this text`, commit: written, direct: true },
      { text: `${raised.slice(0, 7)} edited src/jobs.ts: Retry more often`, commit: raised, direct: true },
    ],
    changes: [
      { file: 'src/jobs.ts', diff: '@@\n export function retryJob(job) {\n-  return job.attempts < 3\n+  return job.attempts < 5' },
    ],
  })

  await call('propose_fix', { ...SOUND, new_text: '5 times' })
  const { queued, diff } = await call('propose_fix', { ...SOUND, file: path.join(repo.root, 'AGENTS.md') })
  t.match(diff, `+${RETRY.replace('three', 'five')}`)
  t.same(await call('open_questions'), { total: 0, items: [] }, 'the question is answered')
  t.same(await call('close_question', { id }), { error: `no open question has the id ${id}` })
  await t.rejects(client.callTool({ name: 'approve', arguments: { ids: [queued] } }), /not found/)
  t.equal(repo.git('status', '--porcelain'), '', 'no tool has changed a file')

  await client.close()
  repo.memd('verify')
  const evidence = [{ text: 'src/jobs.ts:2 has "return job.attempts < 5"', direct: true }]
  t.same(
    proposalsIn(repo).map(fix => [fix.id, fix.reason, fix.evidence]),
    [[queued, 'an agent proposes: The limit was raised.', evidence]],
    'the later proposal outlasts the server',
  )
  repo.memd('approve', '--all', '--no-stamp')
  const corrected = MEMORY.replace('src/db.ts', 'src/store/db.ts')
  t.equal(repo.read('CLAUDE.md'), corrected, '--all leaves it alone')
  t.equal(repo.memd('approve', queued).status, 0)
  t.equal(repo.read('CLAUDE.md'), corrected.replace('three', 'five'))
  repo.memd('undo')
  t.equal(repo.read('CLAUDE.md'), corrected)
})

t.test('proposals that are rejected', async t => {
  const { repo, call, base, home, moved } = await project(t)
  writeTree(base, { 'outside.md': 'Jobs run three times.\n' })
  writeTree(home, { '.claude/CLAUDE.md': 'Jobs run three times.\n' })
  repo.write({ 'GEMINI.md': linkTo('../outside.md') })
  const quoting = (file, line, text) => ({ quotes: [...SOUND.quotes, { file, line, text }] })
  const unquotable = 'cannot be quoted: it is not a file of this repository, or git ignores it'
  const cases: [object, string][] = [
    [quoting('src/jobs.ts', 2, 'const MAX_ATTEMPTS = 5'), 'src/jobs.ts:2 does not have the quoted text, nor does any other line there'],
    [quoting('src/jobs.ts', 1, 'return job.attempts < 5'), 'src/jobs.ts:1 does not have the quoted text, but line 2 does'],
    [quoting('src/jobs.ts', 99, 'return job.attempts < 5'), 'src/jobs.ts:99 does not have the quoted text, but line 2 does'],
    [quoting('src/jobs.ts', 3, '}'), 'the quote of src/jobs.ts:3 is too short to prove anything'],
    [quoting('src/limits.ts', 1, 'five times'), `src/limits.ts ${unquotable}`],
    [quoting('.env', 1, 'TOKEN=hunter2'), `.env ${unquotable}`],
    [quoting('../outside.md', 1, 'Jobs run'), `${base}/outside.md ${unquotable}`],
    [quoting('GEMINI.md', 1, 'Jobs run'), `GEMINI.md ${unquotable}`],
    ...['README.md', 'src/jobs.ts', '.git/config', '../outside.md', 'GEMINI.md', '~/.claude/CLAUDE.md'].map((file): [object, string] => [
      { file, line: 1 },
      `${file} is not a memory file of this repository`,
    ]),
    [{ line: 1 }, 'the old text does not start on CLAUDE.md:1, but on line 3'],
    [{ old_text: 'twice' }, 'the old text does not start on CLAUDE.md:3, or anywhere in that file'],
    [{ old_text: 'are' }, 'the old text is on CLAUDE.md:3 twice; give more of it'],
    [{ new_text: 'three times' }, 'the new text is the same as the old'],
    [{ new_text: 'five\u{e0041} times' }, 'the new text has the invisible character U+E0041'],
    [
      { new_text: 'five times (the limit is in `src/db.ts`)' },
      `the new text says \`src/db.ts\`, but ${moved.slice(0, 7)} moved it to src/store/db.ts`,
    ],
    [
      { line: 6, old_text: '- Never log passwords or other secrets.', new_text: '' },
      'a line about secrets, auth, validation, security or accessibility may be rewritten, but not deleted',
    ],
  ]
  for (const [change, fault] of cases)
    t.same(await call('propose_fix', { ...SOUND, ...change }), { error: `Rejected; nothing was queued:\n- ${fault}` }, fault)
  t.match(await call('propose_fix', { ...SOUND, quotes: [] }), { error: /quotes/ })
  t.same(proposalsIn(repo), [])

  const { queued, evidence } = await call('propose_fix', {
    ...SOUND,
    new_text: 'five times (see `src/limits.ts`)',
    quotes: [{ file: 'CLAUDE.md', line: 3, text: 'Failed jobs' }],
  })
  t.match(
    evidence.slice(1),
    [{ text: 'it quotes only memory files, and no code' }, { text: /^`src\/limits.ts` in the new text is not confirmed/ }],
    'the user is told what is weak',
  )
  repo.memd('dismiss', queued)
  t.match(await call('propose_fix', { ...SOUND, new_text: 'five times (see `src/limits.ts`)' }), {
    error: /the user has dismissed this proposal/,
  })
})

t.test('approval checks the proof again', async t => {
  const { repo, call } = await project(t)
  const memory = MEMORY.replaceAll('\n', '\r\n')
  repo.write({ 'CLAUDE.md': memory })
  const quotes = [{ file: 'src/jobs.ts', line: 1, text: 'function retryJob(job) {\n\treturn job.attempts < 5' }]
  const { queued } = await call('propose_fix', {
    ...SOUND,
    old_text: 'parked.\n\n- The',
    new_text: 'parked.\nThe limit is in `src/jobs.ts`.\n\n- The',
    quotes,
  })

  repo.write({ 'src/jobs.ts': retry('return true') })
  const refused = repo.memd('approve', queued)
  t.same([refused.status, repo.read('CLAUDE.md'), proposalsIn(repo).length], [1, memory, 1])
  t.match(refused.stdout, 'not applied: src/jobs.ts:1 does not have the quoted text')

  repo.write({ 'src/jobs.ts': `// Jobs\n${retry('return job.attempts < 5')}`, 'CLAUDE.md': `Intro.\r\n${memory}` })
  t.equal(repo.memd('approve', queued).status, 0, 'lines that have only moved still count')
  t.equal(repo.read('CLAUDE.md'), `Intro.\r\n${memory.replace('parked.', 'parked.\r\nThe limit is in `src/jobs.ts`.')}`)
})

t.test('prose is asked about when the code that it describes changes, and once for each change', async t => {
  const box = sandbox(t)
  const { repo } = box
  const memory = `${RETRY}\n\n- \`src/jobs.ts\`\n- Read \`docs/jobs.md\` before you change how any job is run.\n`
  repo.commit({ 'CLAUDE.md': memory, 'src/jobs.ts': retry("return job.state === 'failed'"), 'docs/jobs.md': 'One.\n' })
  const { call } = await connect(t, box)
  const asked = async () => (await call('open_questions')).items.filter(question => question.kind === 'changed-code')

  repo.commit({ 'src/jobs.ts': retry('return job.state==="failed";').replace('[]', '[1]'), 'docs/jobs.md': 'Two.\n' })
  t.same(await asked(), [], 'not for layout, another function, a bare name or a document')

  repo.commit({ 'src/jobs.ts': retry('return false') })
  repo.commit({ 'CLAUDE.md': memory.replace('parked.', 'parked. <!-- stale-brain: verified 2026-01-01 -->') })
  const [question] = await asked()
  t.equal(question.line, 1, 'a stamp is no rereading')
  t.same(await call('close_question', { id: question.id }), { closed: question.id })
  t.same(await asked(), [])

  repo.write({ 'src/jobs.ts': retry('return job.attempts < 9') })
  t.match(await asked(), [{ id: question.id, evidence: [{}, { text: 'an uncommitted change edited src/jobs.ts' }] }])
  repo.commit({ 'CLAUDE.md': memory.replace('three', 'nine') })
  t.same(await asked(), [], 'text that was edited with the code is current')
})

t.test("the audits' questions, long-term memory among them", async t => {
  const box = sandbox(t)
  const { repo, home } = box
  const names = ['invoice', 'refund', 'ledger', 'tax']
  const section = names.map(name => `- Rounding of each ${name} must happen in \`billing/${name}.ts\`, never in a caller.\n`).join('')
  const code = Object.fromEntries(
    [...names.map(name => `billing/${name}.ts`), 'web/app.ts', 'web/page.ts', 'jobs/run.ts'].map(file => [
      file,
      `export const name = '${file}'\n`,
    ]),
  )
  repo.commit({ ...code, 'CLAUDE.md': `# Shop\n\nThe site is in \`web/app.ts\`.\n\n## Billing\n\n${section}` })
  repo.commit({ 'jobs/run.ts': 'export const flushesOnExit = true\n' }, 'Fix websocket reconnect timeout race')
  const ltm = path.join(home, '.claude/memory/project-memory/project-long-term-memory.md')
  const entry = '- (2020-01-05) [gotcha] Workaround for the websocket reconnect timeout race: sleep two seconds first'
  writeTree(path.dirname(ltm), { [path.basename(ltm)]: `# project\n\n## Key Learnings\n${entry}\n` })
  const { call } = await connect(t, box)

  const { items } = await call('open_questions')
  const shown = `~/${path.relative(home, ltm)}`
  t.same(
    items.map(({ kind, file, line, text }) => [kind, file, line, text]),
    [
      ['placement/A', 'CLAUDE.md', 5, `## Billing\n\n${section.trimEnd()}`],
      ['ltm/superseded', shown, 4, entry],
    ],
  )
  t.ok(items.every(question => question.evidence.length > 0))
  t.same((await call('open_questions', { file: shown })).items, items.slice(1))

  const before = repo.json('audit').files
  await call('close_question', { id: items[0].id })
  t.same(repo.json('audit').files, before, 'closing a question changes no audit')

  const quotes = [{ file: 'jobs/run.ts', line: 1, text: 'flushesOnExit = true' }]
  const { queued } = await call('propose_fix', {
    file: shown,
    line: 4,
    old_text: entry,
    new_text: '',
    reason: 'The race is fixed.',
    quotes,
  })
  t.equal((await call('open_questions')).total, 0)
  t.equal(repo.memd('approve', queued).status, 0)
  t.equal(fs.readFileSync(ltm, 'utf8'), '# project\n\n## Key Learnings\n')
})

t.test('a long list comes in pages that fit the output cap', async t => {
  const box = sandbox(t)
  const names = Array.from({ length: 150 }, (_, index) => `module-with-a-long-name-${index}.ts`)
  box.repo.commit({
    ...Object.fromEntries(names.map(name => [`src/${name}`, `export default '${name}'\n`])),
    'CLAUDE.md': names.map(name => `- \`src/${name}\`\n`).join(''),
  })
  box.repo.commit({ lib: movedFrom('src') })
  const { call } = await connect(t, box)
  const pages = [await call('verify')]
  while (pages.at(-1).next_offset) pages.push(await call('verify', { offset: pages.at(-1).next_offset }))
  t.same(
    pages.flatMap(page => page.items.map(item => item.replacement)),
    names.map(name => `lib/${name}`),
  )
  t.ok(pages.length > 1 && pages.every(page => JSON.stringify(page).length < 35_000))
})

t.test('every tool works on the checkout that holds its folder', async t => {
  const { repo, base, env, client, call } = await project(t)
  const tree = new Repo(path.join(base, "Ana's tree"), env)
  repo.git('worktree', 'add', '--quiet', '-b', 'work', tree.root)
  tree.commit({
    'lib/db.ts': movedFrom('src/store/db.ts'),
    'src/jobs.ts': retry('return job.attempts < 7'),
    'CLAUDE.md': `${MEMORY}- Parked jobs are listed by \`listJobs()\` in the order of their arrival.\n`,
  })
  const folder = path.join(tree.root, 'src')
  const { tools } = await client.listTools()
  t.same(
    tools.filter(({ inputSchema }) => !inputSchema.properties?.folder || inputSchema.required?.includes('folder')),
    [],
  )

  t.match(await call('status', { folder }), { root: tree.root })
  const verified = await call('verify', { folder })
  t.match(verified, { root: tree.root, items: [{ replacement: 'lib/db.ts' }] })
  for (const own of [{}, { folder: '' }, { folder: 'src' }])
    t.match(await call('verify', own), { root: repo.root, items: [{ replacement: 'src/store/db.ts' }] })
  t.match(await call('why', { id: verified.items[0].id, folder }), { claim: { replacement: 'lib/db.ts' } })
  t.match(await call('queue', { folder }), { items: [{ diff: '`lib/db.ts`' }] })

  const [question] = (await call('open_questions', { folder })).items
  t.match(question.changes[0].diff, 'attempts < 7')
  await call('close_question', { id: question.id, folder })
  t.same([(await call('open_questions', { folder })).total, (await call('open_questions')).total], [0, 1])

  const task = ((await client.callTool({ name: 'next_task', arguments: { folder } })) as any).content[0].text
  t.match(task, 'Parked jobs are listed')
  const stillOpen = async input => (await call('answer_task', { answers: [{ id: 'none' }], ...input })).still_open
  t.equal(await stillOpen({ folder }), (await stillOpen({})) + 1)

  const proposal = { ...SOUND, new_text: 'seven times', quotes: [{ file: 'src/jobs.ts', line: 2, text: 'return job.attempts < 7' }] }
  t.match(await call('propose_fix', proposal), { error: /^Rejected/ })
  const { next } = await call('propose_fix', { ...proposal, folder })
  t.equal(
    repo.run('sh', ['-c', `memd() { "$0" '${BIN}' "$@"; }; ${next.split('with: ')[1]}`, process.execPath]).status,
    0,
    'its command works from the main checkout',
  )
  t.same([tree.read('CLAUDE.md').includes('seven times'), repo.read('CLAUDE.md')], [true, MEMORY])
})

t.test('a folder that is no project is refused', async t => {
  const { repo, base, home, call } = await project(t)
  t.match(await call('verify', { folder: home }), { error: `${home} is not in a git repository, and memd does not watch it` })
  for (const folder of ['gone', 'CLAUDE.md'])
    t.same(await call('verify', { folder }), { error: `${path.join(repo.root, folder)} is not a folder` })
  writeTree(base, { 'plain/AGENTS.md': 'Be brief.\n' })
  repo.memd('watch', '../plain')
  t.match(await call('verify', { folder: '../plain' }), { root: path.join(base, 'plain'), total: 0 })
})

t.test("without a folder, it follows the client's roots into a worktree", async t => {
  const box = sandbox(t)
  const { repo, base, addRepo } = box
  repo.commit({ 'CLAUDE.md': MEMORY })
  const [tree, other] = [path.join(base, 'side tree'), addRepo('other').root]
  repo.git('worktree', 'add', '--quiet', '-b', 'side', tree)
  const uriOf = folder => pathToFileURL(folder).href

  async function checkedWith(mode, flags: string[] = []) {
    const client = new Client({ name: 'test', version: '1.0.0' }, { capabilities: { roots: {} }, versionNegotiation: { mode } })
    let roots: string[] | undefined
    client.setRequestHandler('roots/list', () => (roots ? { roots: roots.map(uri => ({ uri })) } : Promise.reject(new Error('No roots.'))))
    const { call } = await connect(t, box, client, flags)
    return async (uris?: string[], input = {}) => ((roots = uris), (await call('status', input)).root)
  }

  for (const mode of ['legacy', { pin: '2026-07-28' }]) {
    const checked = await checkedWith(mode)
    t.equal(await checked([uriOf(other), uriOf(tree)]), tree)
    t.equal(await checked([uriOf(tree)], { folder: other }), other, 'a folder goes first')
    for (const uris of [
      [uriOf(repo.root)],
      [uriOf(tree), uriOf(repo.root)],
      [uriOf(other)],
      [uriOf(`${base}/gone`), 'file://host/share'],
      [],
    ])
      t.equal(await checked(uris), repo.root, `not with ${uris.join(' and ') || 'none'}`)
  }
  t.equal(await (await checkedWith('legacy'))(), repo.root, 'a client that fails to name them loses nothing')
  t.equal(await (await checkedWith('legacy', ['-C', repo.root]))([uriOf(tree)]), repo.root, '-C goes before them')
})
