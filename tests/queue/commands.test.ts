import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { keepDailyRecord, storedSummary } from '../../daemon/api/refresh.js'
import { apiOf } from '../helpers/api.js'
import { workspaceOf } from '../helpers/claims.js'
import { BIN, linkTo, movedFrom, Repo, sandbox, writeTree } from '../helpers/sandbox.js'
import { brokenProject, code, contents, NOW, queueFix, STAMP, swapText } from './helpers.js'

const MEMORY = '- Start in `src/a.ts`.\n- Then `src/b.ts`.\n- `src/gone.ts`: helpers\n- End in `src/ok.ts`.\n'
const general = text => text.replace(/\b([cf])-[0-9a-f]{8}/g, '$1-ID').replace(/\d{4}-\d\d-\d\d/g, 'DAY')
const idsOf = async call => (await call('queue', { check: true })).fixes.map(fix => fix.id)

t.test('from a finding to its fix and back', async t => {
  const { repo, sha, broke } = brokenProject(t, 'Start in `src/a.ts`.\n\n- `src/gone.ts`: helpers\n- End in `src/ok.ts`.\n')
  const run = (...args) => {
    const { status, stdout, stderr } = repo.memd(...args)
    return [
      status,
      ...general(stdout + stderr)
        .replaceAll(sha, 'SHA')
        .split('\n')
        .slice(0, -1),
    ]
  }
  t.strictSame(run('verify', '--files'), [
    1,
    '✗ 2 claims contradicted in 1 memory file · health 33 · 3 of 3 statements checked',
    '',
    '✗ CLAUDE.md:1 says `src/a.ts`, but SHA moved it to lib/a.ts',
    '  → replace with `lib/a.ts` (f-ID)',
    '  c-ID · PATH · direct',
    '',
    '✗ CLAUDE.md:3 says `src/gone.ts`, but SHA deleted it',
    '  → remove the item (f-ID)',
    '  c-ID · PATH · direct',
    '',
    '███▒▒▒▒▒▒▒  33  3/3 checked  CLAUDE.md',
    '',
    'Health  ███▒▒▒▒▒▒▒ 33 · 3 of 3 statements checked',
    'Claims  1 confirmed · 2 contradicted',
    'Tokens  about 18 always loaded · 11 misleading · 6 recoverable · 0 on demand',
    'Expires DAY  CLAUDE.md:4  src/ok.ts',
    '',
    '2 fixes queued. Run `memd approve`; `--all` applies the 1 proven.',
  ])
  const ascii = repo.run(process.execPath, [BIN, 'verify', '--brief'], { env: { ...repo.env, LANG: 'C' } })
  t.match(
    ascii.stdout,
    /^x 2 claims contradicted in 1 memory file \| health 33 \| 3 of 3 statements checked\nx CLAUDE.md:1 [ -~]+\nx CLAUDE.md:3 [ -~]+\n$/,
  )

  const [claim] = repo.json('verify').claims
  const evidence = [{ text: `${sha} moved it to lib/a.ts`, commit: broke, direct: true }]
  t.hasStrict(claim, {
    file: 'CLAUDE.md',
    line: 1,
    column: 11,
    endColumn: 19,
    type: 'PATH',
    anchor: 'src/a.ts',
    verdict: 'CONTRADICTED',
    evidence,
    replacement: 'lib/a.ts',
  })
  t.strictSame(run('why', claim.id.slice(0, 7)), [
    1,
    'CLAUDE.md:1  c-ID  PATH CONTRADICTED',
    'Line      Start in `src/a.ts`.',
    'Claim     `src/a.ts`: the line says that it is there',
    'Evidence  SHA moved it to lib/a.ts (direct)',
    'Fix       f-ID: replace with `lib/a.ts`',
  ])
  const [, removal] = repo.json('queue').fixes
  t.equal(removal.diff, '--- a/CLAUDE.md\n+++ b/CLAUDE.md\n@@ -2,3 +2,2 @@\n \n-- `src/gone.ts`: helpers\n - End in `src/ok.ts`.\n')
  t.equal(repo.run('git', ['apply', '--check'], { input: removal.diff }).status, 0)

  t.strictSame(run('approve'), [
    0,
    'SKIPPED (no explicit approval): 2',
    'APPROVED: 0  SKIPPED: 2',
    'There is no terminal to ask on. Give ids from `memd queue`, or --all for the fixes that are proven.',
  ])
  t.strictSame(run('approve', 'f-nothing', '--all'), [2, 'memd: no queued fix has the id f-nothing; run memd queue to list them'])
  t.equal(repo.git('status', '--short'), '')
  t.strictSame(run('approve', '--all', removal.id.slice(2, 8), '--no-stamp'), [
    0,
    '✓ CLAUDE.md:1 replace with `lib/a.ts` (f-ID)',
    '✓ CLAUDE.md:3 remove the item (f-ID)',
    '`memd undo` takes this back.',
    'GAIN  health 33 → 100 · misleading tokens 11 → 0 · recovered 7 · 2 of 2 statements checked',
    'APPROVED: 2  SKIPPED: 0',
  ])
  t.equal(repo.read('CLAUDE.md'), 'Start in `lib/a.ts`.\n\n- End in `src/ok.ts`.\n')
  t.strictSame(run('undo'), [0, 'Restored CLAUDE.md:1  f-ID', 'Restored CLAUDE.md:3  f-ID', 'UNDONE: 2'])
  t.strictSame([repo.git('status', '--short'), run('undo')], ['', [0, 'Nothing to undo.']])
})

t.test('inventory, and a repository without memory', async t => {
  const { repo, home } = sandbox(t)
  t.match(repo.memd('verify'), { status: 0, stdout: /^No memory files found.\n$/ })
  repo.commit({ 'GEMINI.md': 'Be brief.\n', '.cursor/rules/x.md': 'Be kind.\n' })
  writeTree(home, { '.gemini/GEMINI.md': 'Be quick, always.\n' })
  const { files, userFiles, agents, unreached } = repo.json('inventory')
  t.strictSame(
    [...files, ...userFiles].map(file => [file.path, file.tokens]),
    [
      ['.cursor/rules/x.md', 3],
      ['GEMINI.md', 3],
      ['~/.gemini/GEMINI.md', 5],
    ],
  )
  t.strictSame(
    [agents.find(one => one.agent === 'gemini'), unreached.map(one => one.file)],
    [{ agent: 'gemini', always: 8, onDemand: 0 }, ['.cursor/rules/x.md']],
  )
  t.match(repo.memd('inventory').stdout, /^GEMINI.md +3 +always +.*gemini[^]*! .cursor\/rules\/x.md:1 never reaches cursor/m)
})

t.test('approval checks first', async t => {
  const { repo } = brokenProject(t, { 'AGENTS.md': MEMORY, 'CLAUDE.md': linkTo('AGENTS.md') })
  const call = apiOf(repo, () => NOW)
  const [a, b, gone] = await idsOf(call)
  repo.write({ 'AGENTS.md': `# New\n\n${MEMORY.replace('Then', 'Later')}`, 'src/gone.ts': code('back') })
  fs.chmodSync(path.join(repo.root, 'AGENTS.md'), 0o640)
  const { applied, refused } = await call('approve', { ids: [a, b, gone] })
  t.strictSame([applied.map(one => [one.id, one.line]), refused.map(one => one.id)], [[[a, 3]], [b, gone]])
  t.equal(repo.read('CLAUDE.md'), `# New\n\n${MEMORY.replace('Then', 'Later').replace('src/a.ts`.', `lib/a.ts\`. ${STAMP}`)}`)
  t.strictSame(
    [fs.readlinkSync(path.join(repo.root, 'CLAUDE.md')), fs.statSync(path.join(repo.root, 'AGENTS.md')).mode & 0o777],
    ['AGENTS.md', 0o640],
  )
  t.hasStrict(storedSummary((await workspaceOf(repo)).paths, repo.root), { health: 75, files: 1 })
})

t.test('undo keeps later edits, and refuses to overwrite one', async t => {
  const { repo } = brokenProject(t, MEMORY)
  const call = apiOf(repo)
  await call('approve', { all: true, stamps: false })
  const fixed = repo.read('CLAUDE.md')
  repo.write({ 'CLAUDE.md': fixed.replace('Then', 'Afterwards') })
  await t.rejects(call('undo'), { message: 'CLAUDE.md has been edited since the fix, so nothing was undone; take that edit back first' })
  t.equal(repo.read('CLAUDE.md'), fixed.replace('Then', 'Afterwards'))
  repo.write({ 'CLAUDE.md': `# Title\n${fixed}- More.\n` })
  await call('undo')
  t.equal(repo.read('CLAUDE.md'), `# Title\n${MEMORY}- More.\n`)
})

t.test('own wording, beside a fix on the same line', async t => {
  const { repo } = brokenProject(t, '- one\r\n- Use `src/gone.ts`, then `src/a.ts`.\r\n')
  const call = apiOf(repo)
  const [gone, a] = await idsOf(call)
  t.match(repo.memd('approve', gone), { status: 1, stdout: /not applied: it waits for your own wording; give it with --text/ })
  await call('approve', { choices: [{ id: a }, { id: gone, wording: { text: '- Just use `src/a.ts`.' } }], stamps: false })
  t.equal(repo.read('CLAUDE.md'), '- one\r\n- Just use `lib/a.ts`.\r\n')
  await call('undo')
  t.equal(repo.git('status', '--short'), '')
})

t.test('own wording is verified before it is applied', async t => {
  const before = '- Use `src/gone.ts`, then `src/a.ts`.\n'
  const { repo } = brokenProject(t, before)
  const call = apiOf(repo)
  const [id] = await idsOf(call)
  const reword = text => call('approve', { choices: [{ id, wording: { text } }] })
  const refusals = {
    '- Just use `src/a.ts`.': /says `src\/a.ts`, but \w+ moved it to lib\/a.ts/,
    '- Always use `src/gone.ts`.': /says `src\/gone.ts`, but \w+ deleted it/,
    '- Use `src/b.ts`.': /says `src\/b.ts`, but \w+ moved it to lib\/b.ts/,
    '- Read [the notes](docs/notes.md).': /says `docs\/notes.md`/,
  }
  for (const [text, why] of Object.entries(refusals)) t.match(await reword(text), { applied: { length: 0 }, refused: [{ why }] }, text)
  t.equal(repo.read('CLAUDE.md'), before)
  await reword('- Use `lib/a.ts`, and ask `ops` first.')
  t.equal(repo.read('CLAUDE.md'), '- Use `lib/a.ts`, and ask `ops` first.\n', 'what memd cannot check is for the user to say')
})

t.test('a split file waits for a choice', async t => {
  const { repo } = sandbox(t)
  const [read, write] = ['read', 'write'].map(verb => ['Rows', 'Cells', 'Pages'].map(noun => code(verb + noun)).join(''))
  repo.commit({ 'CLAUDE.md': 'Storage is in `src/io.ts`.\n', 'src/io.ts': read + write, 'src/ok.ts': code('ok') })
  repo.commit({ 'src/io.ts': null, 'src/read.ts': read, 'src/write.ts': write })
  const call = apiOf(repo)
  const [{ id, options }] = (await call('queue', { check: true })).fixes
  t.strictSame((await call('approve', { all: true })).applied, [])
  t.match((await call('approve', { ids: [id] })).refused, [{ why: 'it has 2 candidates; pick one with --choose' }])
  repo.memd('approve', id, '--no-stamp', '--choose', String(options.findIndex(option => option.title.includes('write')) + 1))
  t.equal(repo.read('CLAUDE.md'), 'Storage is in `src/write.ts`.\n')
})

t.test("audits' and agents' fixes share the queue", async t => {
  const { repo, home } = brokenProject(t, { 'CLAUDE.md': 'Use `src/a.ts`.\n\nLong story.\n' })
  const call = apiOf(repo)
  writeTree(home, { '.claude/CLAUDE.md': 'Old habit.\n' })
  const [memory, personal] = [path.join(repo.root, 'CLAUDE.md'), path.join(home, '.claude/CLAUDE.md')]
  const moved = await queueFix(repo, [
    swapText(memory, 'Long story.', 'See the story.'),
    { kind: 'create', file: path.join(repo.root, 'docs/deep/story.md'), text: 'Long story.\n' },
  ])
  const proposed = await queueFix(repo, [swapText(memory, 'Long', 'Short')], { origin: 'agent', proven: true })
  const own = await queueFix(repo, [swapText(personal, 'Old', 'New')], { origin: 'ltm', personal: true, file: '~/.claude/CLAUDE.md' })
  t.equal((await call('approve', { all: true, stamps: false })).remaining, 3, '--all takes only the proven rewrite')

  await call('approve', { ids: [moved, own] })
  t.strictSame(
    [memory, 'docs/deep/story.md', personal].map(file => repo.read(file)),
    ['Use `lib/a.ts`.\n\nSee the story.\n', 'Long story.\n', 'New habit.\n'],
  )
  t.match(
    (await call('queue', { check: true })).fixes,
    [{ id: proposed, options: [{ problem: 'CLAUDE.md has changed at that place' }] }],
    'a proposal is durable',
  )
  await call('undo')
  t.strictSame(
    [repo.read(memory), fs.existsSync(path.join(repo.root, 'docs')), repo.read(personal)],
    ['Use `lib/a.ts`.\n\nLong story.\n', false, 'Old habit.\n'],
  )
  t.strictSame(await idsOf(call), [proposed, moved, own])
  repo.write({ 'CLAUDE.md': 'Nothing.\n' })
  t.strictSame(await idsOf(call), [proposed, own], 'a fix whose text is gone is dropped')
})

t.test('a dismissal lasts until the line or the evidence changes', async t => {
  const { repo, base } = brokenProject(t, 'Start in `src/a.ts`.\n\nEnd in `src/ok.ts`.\n')
  const call = apiOf(repo)
  const open = async (api = call) =>
    (await api('verify')).claims.filter(claim => claim.verdict === 'CONTRADICTED' && !claim.dismissed).map(claim => claim.anchor)
  repo.write({ 'lib/ok.ts': movedFrom('src/ok.ts') })
  t.match(repo.memd('dismiss', '--all').stdout, /Dismissed 2 findings/)
  t.match(repo.memd('verify', '--brief'), {
    status: 0,
    stdout: '✓ Nothing contradicted in 1 memory file · health 0 · 2 of 2 statements checked · 2 dismissed\n',
  })
  repo.commit({ 'CLAUDE.md': `# Title\n\n${repo.read('CLAUDE.md')}` })
  t.strictSame([await open(), await idsOf(call)], [[], []], 'it survives a commit and moved lines')
  repo.git('worktree', 'add', '--quiet', path.join(base, 'second'))
  t.strictSame(await open(apiOf(new Repo(path.join(base, 'second'), repo.env))), [], 'worktrees share it')
  repo.commit({ 'CLAUDE.md': repo.read('CLAUDE.md').replace('Start', 'Begin'), 'app/ok.ts': movedFrom('lib/ok.ts') })
  t.strictSame(await open(), ['src/a.ts', 'src/ok.ts'])
})

t.test('dismissals for the team', async t => {
  const ignored =
    '<!-- memd-ignore -->\n- one `src/a.ts`\n- two `src/a.ts` <!-- memd-ignore: on purpose -->\n- three `src/a.ts`\n- write `<!-- memd-ignore -->` by `src/b.ts`\n'
  const { repo, base } = brokenProject(t, { 'CLAUDE.md': ignored, '.memd.json': '{\n\t// ours\n\t"fences": true\n}\n' })
  const call = apiOf(repo)
  const { fixes } = await call('queue', { check: true })
  t.strictSame(
    fixes.map(fix => fix.line),
    [4, 5],
  )
  await call('dismiss', { ids: [fixes[0].finding], shared: true })
  t.match(repo.read('.memd.json'), /^\{\n\t\/\/ ours\n\t"fences": true,\n\t"dismissed": \[\n\t\t\{\n/)
  const teammate = apiOf(new Repo(repo.root, { ...repo.env, MEMD_HOME: path.join(base, 'other-state') }))
  const { claims, problems } = await teammate('verify')
  t.strictSame([claims.map(claim => claim.dismissed), problems], [[true, true, true, false], []])
})

t.test('an ignore comment outlasts the blank line that a formatter adds', async t => {
  const { repo } = brokenProject(t, '<!-- memd-ignore -->\n\nUse `src/a.ts`.\n\nUse `src/b.ts`.\n')
  const { claims } = await apiOf(repo)('verify')
  t.strictSame(
    claims.map(claim => [claim.dismissed, Boolean(claim.fix)]),
    [
      [true, false],
      [false, true],
    ],
  )
})

t.test('--since blames a branch only for what it broke', async t => {
  const { repo, base } = sandbox(t)
  repo.commit({ 'CLAUDE.md': MEMORY, ...Object.fromEntries(['a', 'b', 'gone', 'ok'].map(name => [`src/${name}.ts`, code(name)])) })
  const fork = repo.commit({ 'src/gone.ts': null })
  repo.commit({ 'CLAUDE.md': MEMORY.replace(/.*gone.*\n/, '') })
  repo.git('checkout', '--quiet', '-b', 'topic', fork)
  t.match(repo.memd('verify', '--since', 'main'), { status: 0, stdout: `✓ Nothing broke since main (${fork.slice(0, 7)})` })
  repo.commit({ 'lib/a.ts': movedFrom('src/a.ts') })
  const { claims, since } = await apiOf(repo)('verify', { since: 'main' })
  t.strictSame([claims.map(claim => claim.anchor), since], [['src/a.ts'], { ref: 'main', base: fork }])
  await t.rejects(apiOf(repo)('verify', { since: '--output=x' }), /--output=x is no commit here/)

  repo.git('clone', '--quiet', '--depth=1', '--no-single-branch', `file://${repo.root}`, path.join(base, 'shallow'))
  const shallow = apiOf(new Repo(path.join(base, 'shallow'), repo.env))
  await t.rejects(
    shallow('verify', { since: 'origin/main' }),
    /no commit in common, since this clone is shallow; run git fetch --unshallow/,
  )

  repo.git('config', 'uploadpack.allowFilter', 'true')
  repo.git('clone', '--quiet', '--filter=blob:none', `file://${repo.root}`, path.join(base, 'partial'))
  const partial = apiOf(new Repo(path.join(base, 'partial'), repo.env))
  await t.rejects(partial('verify', { since: 'mian' }), /mian is no commit here; give --since a branch/, 'a partial clone has every commit')
})

t.test('named files', async t => {
  const { repo } = brokenProject(t, {
    'CLAUDE.md': 'Use `src/a.ts`.\n',
    'src/AGENTS.md': 'Use `src/ok.ts`.\n',
    'notes.md': 'Use `src/b.ts`.\n',
  })
  const call = apiOf(repo)
  const found = async (files, cwd = repo.root) =>
    (await call('verify', { files, cwd })).claims.map(claim => `${claim.file} ${claim.verdict} ${Boolean(claim.fix)}`)
  t.strictSame(await found(['.'], path.join(repo.root, 'src')), ['src/AGENTS.md CONFIRMED false'])
  t.strictSame(await found(['notes.md', 'CLAUDE.md']), ['CLAUDE.md CONTRADICTED true', 'notes.md CONTRADICTED false'])
  await t.rejects(found(['missing.md']), /missing.md does not exist/)
})

t.test("the user's own file is contradicted only in lines that name the repository", async t => {
  const { repo, home } = brokenProject(t, { 'CLAUDE.md': 'Use `src/ok.ts`.\n' })
  const file = path.join(home, '.claude/CLAUDE.md')
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, `Always start from \`src/a.ts\`.\n\n## The ${path.basename(repo.root)} project\n\nUse \`src/b.ts\`.\n`)
  const { claims } = await apiOf(repo)('verify', { files: [file] })
  t.strictSame(
    claims.map(claim => `${claim.anchor} ${claim.verdict}`),
    ['src/a.ts UNVERIFIABLE', 'src/b.ts CONTRADICTED'],
  )
})

t.test('no more tokens mislead than are loaded', async t => {
  const { repo } = brokenProject(t, { 'CLAUDE.md': '- Use `src/a.ts`.\n'.repeat(10) })
  const { meter } = await apiOf(repo)('verify')
  t.strictSame([meter.always, meter.misleading], [45, 45])
})

t.test('records and the trend', async t => {
  const { repo, sha } = brokenProject(t, {
    'CLAUDE.md': 'Use `src/a.ts`.\nUse `src/ok.ts`.\n',
    '.stale-brain/audit-2031-03-01.md': 'date: 2031-03-01\nhealth: 90\n',
  })
  const yesterday = await workspaceOf(repo, () => new Date(2031, 2, 3))
  await keepDailyRecord(yesterday, await yesterday.verify())
  const before = contents(repo.root)
  const call = apiOf(repo, () => NOW)
  await call('verify')
  t.strictSame(contents(repo.root), before, 'nothing is added unasked')
  const { recorded, trend } = await call('verify', { record: true })
  t.strictSame(trend, [
    { date: '2031-03-01', health: 90 },
    { date: '2031-03-03', health: 50 },
    { date: '2031-03-04', health: 50 },
  ])
  t.strictSame(
    repo
      .read(recorded)
      .replace(/\b([cf])-[0-9a-f]{8}/g, '$1-ID')
      .split('\n'),
    [
      '# stale-brain audit',
      'date: 2031-03-04',
      'health: 50',
      'claims: 2 confirmed: 0 stale: 0 contradicted: 1 unverifiable: 0 skipped_fresh: 1 skipped_opinion: 0',
      'session_tax_est: 9',
      'misleading_est: 4',
      'statements: 2 checked: 2 read: 0 unread: 0',
      '',
      '## findings',
      '| id | file:line | type | verdict | claim | evidence |',
      '|---|---|---|---|---|---|',
      `| c-ID | CLAUDE.md:1 | PATH | CONTRADICTED | src/a.ts | ${sha} moved it to lib/a.ts |`,
      '',
      '### f-ID proposed-only',
      '```diff',
      '--- a/CLAUDE.md',
      '+++ b/CLAUDE.md',
      '@@ -1,2 +1,2 @@',
      '-Use `src/a.ts`.',
      `+Use \`lib/a.ts\`. ${STAMP}`,
      ' Use `src/ok.ts`.',
      '```',
      '',
    ],
  )
})

t.test('a personal fix is decided without verifying the repository', async t => {
  const { repo, home } = brokenProject(t, 'Use `src/a.ts`.\n')
  const call = apiOf(repo)
  writeTree(home, { '.claude/CLAUDE.md': 'Old habit.\n' })
  const own = await queueFix(repo, [swapText(path.join(home, '.claude/CLAUDE.md'), 'Old', 'New')], {
    origin: 'ltm',
    personal: true,
    file: '~/.claude/CLAUDE.md',
  })
  t.match(await call('dismiss', { ids: [own.slice(0, 6)] }), { dismissed: [{ id: own }] })
  t.hasStrict(await call('queue'), { checkedAt: null }, 'also by a prefix of its id')
})

t.test('the first line of a finding says how a chain of moves ends', async t => {
  const { repo, sha } = brokenProject(t, 'Use `src/a.ts`.\nUse `src/b.ts`.\n')
  repo.commit({ 'app/a.ts': movedFrom('lib/a.ts'), 'lib/b.ts': null })
  t.strictSame(repo.memd('verify', '--brief').stdout.split('\n').slice(1, -1), [
    `✗ CLAUDE.md:1 says \`src/a.ts\`, but ${sha} moved it to lib/a.ts; it is now \`app/a.ts\``,
    `✗ CLAUDE.md:2 says \`src/b.ts\`, but ${sha} moved it to lib/b.ts; it has since been deleted`,
  ])
})

t.test('a brief report also says that history is missing', async t => {
  const { repo, base } = brokenProject(t, 'Use `src/a.ts`.\n')
  repo.git('clone', '-q', '--depth', '1', `file://${repo.root}`, path.join(base, 'shallow'))
  const { stdout } = new Repo(path.join(base, 'shallow'), repo.env).memd('verify', '--brief')
  t.match(stdout, /^. Nothing contradicted[^]*\nThis clone is shallow or partial/)
})

t.test("the inventory says where the repository's auto-memory index is cut off", async t => {
  const { repo, home } = brokenProject(t, 'Be brief.\n')
  const index = `.claude/projects/${repo.root.replace(/[^a-zA-Z0-9]/g, '-')}/memory/MEMORY.md`
  const cuts = () => repo.json('inventory').unreached.map(({ file, line, agent }) => [file, line, agent])
  writeTree(home, { [index]: '- entry\n'.repeat(200) })
  t.strictSame(cuts(), [])
  writeTree(home, { [index]: '- entry\n'.repeat(201) })
  t.strictSame(cuts(), [[`~/${index}`, 201, 'claude']])
})
