import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { parse } from 'yaml'
import { findCredential } from '../../daemon/personal/promote/credentials.js'
import { folderNameOf, folderNamesOf } from '../../daemon/personal/promote/folder-name.js'
import { linkTo, movedFrom } from '../helpers/sandbox.js'
import { idsOf, itemsOf, lines, memory, personalSandbox } from './fixtures.js'

const FACT = memory('project', 'Amounts are integer cents', 'All amounts are integer cents.')
const ROLE = memory('user', 'Backend engineer', 'Sam is a backend engineer.')
const BAN = memory('feedback', 'Never run npm publish', 'Never run `npm publish`.\n\n**Why:** a release needs two people.')

t.test('each target gets its real edit, and one undo restores every file', async t => {
  const { repo, home, write, read, remember, folder, everything } = personalSandbox(t)
  const theirs = {
    model: 'x',
    hooks: { PreToolUse: [{ matcher: 'Edit', hooks: [{ type: 'command', command: 'theirs' }] }] },
    later: { a: 1 },
  }
  repo.commit({
    'CLAUDE.md': lines('# Shop', '', '## Logging', '', '- Log as JSON.', '', '## Architecture', '', 'One server.'),
    'package.json': '{"scripts":{"lint":"x"}}',
  })
  write({
    '.claude/settings.json': `${JSON.stringify(theirs, null, 2)}\n`,
    '.claude/plugins/cache/market/kit/1.0/skills/changelog/SKILL.md': 'Group changelog entries by audience, newest release first.\n',
  })
  const runbook = Array.from({ length: 16 }, (_, at) => `- Panel ${at}: https://example.com/${at}`).join('\n')
  const steps = lines('The release procedure:', '', '1. Bump the version.', '2. Tag it.', '3. Announce it.').trimEnd()
  remember({
    'a-skill.md': memory(
      'feedback',
      'Group changelog entries',
      'Group changelog entries by audience, newest release first.\n\n**Why:** support asked.',
    ),
    'b-ban.md': BAN,
    'c-freeze.md': memory('project', 'No merges', 'No merges until 2031-03-05.'),
    'd-role.md': ROLE,
    'e-lint.md': memory('feedback', 'Run lint before git push', 'Always run `npm run lint` before `git push`.'),
    'release.md': memory('feedback', 'The release procedure', steps),
    'g-quirk.md': memory('project', 'The tests need TZ=UTC', 'The tests need `TZ=UTC`, or they fail.'),
    'h-link.md': memory('reference', 'Latency dashboard', 'The latency dashboard is https://example.com/latency.'),
    'panels.md': memory('reference', 'Panel list', runbook),
    'j-log.md': memory('feedback', 'Log levels', 'Log levels are lower case.'),
    'k-fact.md': FACT,
  })
  const before = everything()

  const report = repo.json('promote')
  t.strictSame(
    itemsOf(report).map(({ target, where, section }) => [target, where, section].filter(Boolean)),
    [
      ['existing-skill', 'a pointer to the "changelog" skill in ~/.claude/CLAUDE.md', 'Skills'],
      ['deny-hook', 'a PreToolUse hook in ~/.claude/settings.json'],
      ['stay'],
      ['user', '~/.claude/CLAUDE.md', 'About Me'],
      ['order-hook', 'a PreToolUse hook in .claude/settings.json'],
      ['workflow', 'CLAUDE.md', 'Development Workflow'],
      ['references', 'CLAUDE.md', 'References'],
      ['repository', 'CLAUDE.md', 'Logging'],
      ['repository', 'CLAUDE.md', 'Architecture'],
      ['references', 'docs/panels.md, with a pointer in CLAUDE.md', 'References'],
      ['new-skill', 'a new skill, ~/.claude/skills/release/SKILL.md'],
    ],
  )
  const { stdout } = repo.memd('promote', '--apply')
  t.match(
    stdout,
    lines(
      `7. j-log.md (feedback)  ${idsOf(report)[6]}`,
      '   Log levels',
      '   Target: CLAUDE.md, under "Logging"',
      '   Or:     ~/.claude/CLAUDE.md (option 2)',
      '   Why:    it is a stable preference in this repository',
      '   @ CLAUDE.md:6',
      '     - Log as JSON.',
      '   + - Log levels are lower case.',
    ),
  )
  t.match(stdout, 'Stays in memory\n  - c-freeze.md (project): it is bound to a date ("until 2031-03-05")\n')
  t.match(stdout, /SKIPPED \(no explicit approval\): 10\n$/)
  t.match(repo.memd('approve', '--all').stdout, 'APPROVED: 0')
  t.strictSame(everything(), before)

  t.match(repo.memd('approve', ...idsOf(report)).stdout, /APPROVED: 10 {2}SKIPPED: 0\n$/)
  t.strictSame(fs.readdirSync(path.join(home, folder)), ['MEMORY.md', 'c-freeze.md'])
  t.equal(read(`${folder}/MEMORY.md`), '- [c-freeze.md](c-freeze.md)\n')
  t.equal(
    read('.claude/CLAUDE.md'),
    lines(
      '## Skills',
      '',
      '- A skill: follow the "changelog" skill.',
      '',
      '  **Why:** support asked.',
      '',
      '## About Me',
      '',
      '- Sam is a backend engineer.',
    ),
  )
  t.equal(
    repo.read('CLAUDE.md'),
    lines(
      '# Shop',
      '',
      '## Logging',
      '',
      '- Log as JSON.',
      '- Log levels are lower case.',
      '',
      '## Architecture',
      '',
      'One server.',
      '',
      '- All amounts are integer cents.',
      '',
      '## Development Workflow',
      '',
      '- The tests need `TZ=UTC`, or they fail.',
      '',
      '## References',
      '',
      '- The latency dashboard is https://example.com/latency.',
      '- [Panels](docs/panels.md): Panel list',
    ),
  )
  t.equal(repo.read('docs/panels.md'), lines('# Panels', '', 'Panel list', '', runbook))
  t.equal(
    read('.claude/skills/release/SKILL.md'),
    lines('---', 'name: release', 'description: The release procedure', '---', '', '# Release', '', steps),
  )

  const settings = JSON.parse(read('.claude/settings.json'))
  const {
    matcher,
    hooks: [ban],
  } = settings.hooks.PreToolUse.pop()
  t.strictSame([settings, matcher], [theirs, 'Bash'])
  const [order] = JSON.parse(repo.read('.claude/settings.json')).hooks.PreToolUse[0].hooks
  const decide = ({ command: hook }, command, env) => {
    const input = JSON.stringify({
      session_id: 's',
      transcript_path: '/t',
      cwd: repo.root,
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_use_id: 'u',
      tool_input: { command },
    })
    const { status, stdout: answer } = spawnSync('/bin/sh', ['-c', hook], { input, env, cwd: home, encoding: 'utf8' })
    return [status, answer && JSON.parse(answer)]
  }
  const denial = permissionDecisionReason => [
    0,
    { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason } },
  ]
  t.strictSame(
    decide(ban, 'npm test && CI=1 npm publish', { PATH: '/nowhere' }),
    denial('Never run `npm publish`.\n\n**Why:** a release needs two people.'),
  )
  t.strictSame(decide(ban, 'npm pack', { PATH: '/nowhere' }), [0, ''])
  const shared = { PATH: path.dirname(process.execPath), CLAUDE_PROJECT_DIR: repo.root }
  t.strictSame(
    decide(order, 'git push', shared),
    denial('Always run `npm run lint` before `git push`.\n\nThis passes as one command line: npm run lint && git push'),
  )
  t.strictSame(decide(order, 'npm run lint && git push', shared), [0, ''])

  t.equal(repo.memd('undo').status, 0)
  t.strictSame(everything(), before)
})

t.test('a memory that bans several commands gets a hook for each', async t => {
  const { call, remember, read, repo, everything } = personalSandbox(t)
  const bans =
    'Never run `git reset --hard`, `make db:drop` or `make db-drop`. They lose work. Nobody likes that.\n\nDo not run `git push` without asking.'
  remember({ 'ban.md': memory('feedback', 'Careful with history', bans) })
  const before = everything()
  await call('approve', { ids: idsOf(await call('promote')) })
  const hooks = JSON.parse(read('.claude/settings.json')).hooks.PreToolUse.flatMap(group => group.hooks)
  const decisionsOn = command =>
    hooks.flatMap(hook => {
      const input = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } })
      const { stdout } = repo.run('env', ['NODE_OPTIONS=', '/bin/sh', '-c', hook.command], { input })
      return stdout ? [JSON.parse(stdout).hookSpecificOutput.permissionDecision] : []
    })
  t.strictSame(['git reset --hard', 'make db:drop', 'make db-drop', 'git push', 'git reset'].map(decisionsOn), [
    ['deny'],
    ['deny'],
    ['deny'],
    ['ask'],
    [],
  ])
  await call('undo')
  t.strictSame(everything(), before)
})

t.test('ids are shown only where they are queued, and faults say how to mend them', async t => {
  const { repo, remember, write, folder } = personalSandbox(t)
  remember({ 'fact.md': FACT })
  write({ [`${folder}/lost.md`]: ROLE })
  t.notMatch(repo.memd('promote', 'list').stdout, /f-[\da-f]{8}|memd approve/)
  t.match(repo.memd('promote').stdout, /does not know of it \(f-[\da-f]{8}\)\n\n`memd approve` offers the fixes for these faults/)
})

t.test('the repository file in use is the one that is written', async t => {
  const { call, remember, addRepo, base } = personalSandbox(t)
  fs.writeFileSync(path.join(base, 'outside.md'), 'private\n')
  const cases = [
    [{ 'AGENTS.md': '# A\n' }, { where: 'AGENTS.md' }],
    [{ 'AGENTS.md': '# A\n', 'CLAUDE.md': '@AGENTS.md\n' }, { where: 'AGENTS.md' }],
    [{ 'AGENTS.md': '# A\n', 'CLAUDE.md': linkTo('AGENTS.md') }, { where: 'AGENTS.md' }],
    [{ '.claude/CLAUDE.md': '# C\n' }, { where: '.claude/CLAUDE.md' }],
    [{}, { where: 'CLAUDE.md' }],
    [{ 'CLAUDE.md': linkTo('../outside.md') }, { held: 'CLAUDE.md cannot be edited: a link that leads out of the repository' }],
  ]
  for (const [at, [files, wanted]] of cases.entries()) {
    const repo = addRepo(`r${at}`)
    repo.write(files)
    remember({ 'fact.md': FACT }, repo.root)
    t.has(itemsOf(await call('promote', { project: repo.root }))[0], wanted)
  }
})

t.test('a memory keeps all of its text, whatever its form', async t => {
  const { call, repo, remember, read } = personalSandbox(t)
  repo.write({ 'CLAUDE.md': '## Style\r\n\r\n### Old\r\n\r\nText' })
  remember({
    'a.md': lines(
      '---',
      'description: Rounding follows rule #12 of the ledger',
      'type: feedback',
      '---',
      '# Money',
      '',
      '## Cents',
      '',
      '```js',
      '# no heading',
    ),
    'claude-steps.md': memory('feedback', 'Steps: to add a <locale>', '1. Extract.\n2. Translate.\n3. Compile.'),
  })
  await call('approve', { ids: idsOf(await call('promote')) })
  const added = lines(
    '### A',
    '',
    'Rounding follows rule #12 of the ledger',
    '',
    '#### Money',
    '',
    '##### Cents',
    '',
    '```js',
    '# no heading',
    '```',
  ).trimEnd()
  t.equal(repo.read('CLAUDE.md'), `## Style\n\n### Old\n\nText\n\n${added}`.replaceAll('\n', '\r\n'))
  t.strictSame(parse(read('.claude/skills/steps/SKILL.md').split('---')[1]), { name: 'steps', description: 'Steps: to add a locale' })
})

t.test('false claims, credentials and broken files hold a memory back', async t => {
  const { call, repo, remember, write, folder, commitOn, everything, read } = personalSandbox(t)
  commitOn('2024-01-01', { 'src/db.ts': 'export const pool = 1\n' }, 'Start')
  const sha = commitOn('2024-03-01', { 'lib/db.ts': movedFrom('src/db.ts') }, 'Move')
  write({ '.claude/settings.json': '{\n  "a": 1\n  "b": 2\n}\n' })
  const pool = where =>
    lines(
      '---',
      'metadata:',
      '  type: project',
      '  modified: 2024-02-01T00:00:00Z',
      '---',
      `The pool is in \`${where}\`; see [the ban](ban.md).`,
    )
  remember({
    'ban.md': BAN,
    'broken.md': lines('---', 'type: user', 'name: [unclosed', '---', 'Text.'),
    'key.md': memory('reference', 'Staging login', 'Log in at https://example.com with password: hunter22'),
    'pool.md': pool('src/db.ts'),
  })
  const before = everything()
  const {
    projects: [project],
  } = await call('promote')
  t.strictSame(
    project.memories.map(({ id, held }) => id ?? held),
    [
      '~/.claude/settings.json cannot be edited: invalid JSON at line 3: comma expected',
      'line 7 seems to hold a credential',
      'line 6 is contradicted (`src/db.ts`); correct it first',
    ],
  )
  t.strictSame(
    project.problems.map(({ file, line }) => [file, line]),
    [
      [`~/${folder}/broken.md`, 3],
      ['~/.claude/settings.json', 3],
    ],
  )
  t.strictSame(
    project.falseClaims.map(({ line, reason }) => [line, reason]),
    [[6, `says \`src/db.ts\`, but ${sha} moved it to lib/db.ts`]],
  )
  t.equal(repo.memd('promote').status, 1)
  t.strictSame(everything(), before)

  await call('approve', { all: true })
  t.equal(read(`${folder}/pool.md`), pool('lib/db.ts'))
  const ids = idsOf(await call('promote'))
  write({ [`${folder}/pool.md`]: `${pool('lib/db.ts')}One more fact.\n` })
  t.match(
    await call('approve', { ids }),
    { applied: { length: 0 }, refused: { length: 1 } },
    'text that the user has not seen is not promoted',
  )
})

t.test('credentials are told from talk about them', async t => {
  const secrets = [
    `ghp_${'a1'.repeat(18)}`,
    'postgres://app:s3cr3t@db/app',
    'DB_PASSWORD=swordfish',
    'the password is `swordfish`',
    `API key: ${'9f'.repeat(10)}`,
    `Bearer ${'x7'.repeat(12)}`,
  ]
  const talk = [
    'Set `GITHUB_TOKEN` first',
    'token: $TOKEN',
    'postgres://app:<password>@db',
    'The password is hashed with bcrypt',
    'Token storage: MONDAY_API_TOKEN',
    'the password is in 1Password',
    'tokenizer=unicode61',
  ]
  t.strictSame(
    [...secrets, ...talk].filter(text => findCredential(text) !== undefined),
    secrets,
  )
})

t.test('index faults are reported and mended', async t => {
  const { call, write, read, folder } = personalSandbox(t)
  const note = text => memory('project', 'Status', text)
  const filler = Array.from({ length: 196 }, (_, at) => `Note ${at}.`)
  write({
    [`${folder}/MEMORY.md`]: lines(
      '- [A](a.md) — one',
      '- [Gone](gone.md)',
      '- [A](./a.md) — one',
      '- [Copy](copy.md), [B](team/b%20c.md)',
      ...filler,
      '- [Late](late.md)',
    ),
    [`${folder}/a.md`]: note('Search ranking is paused.'),
    [`${folder}/copy.md`]: note('Search ranking is paused.'),
    [`${folder}/late.md`]: note('Billing is next.'),
    [`${folder}/lost.md`]: note('Nobody lists this.'),
    [`${folder}/team/b c.md`]: note('Exports are half done.'),
  })
  const {
    projects: [{ indexFaults }],
  } = await call('promote')
  t.strictSame(
    indexFaults.map(({ rule, file, line }) => [rule, path.basename(file), line]),
    [
      ['dangling', 'MEMORY.md', 2],
      ['duplicate', 'MEMORY.md', 3],
      ['past-cap', 'MEMORY.md', 201],
      ['orphan', 'lost.md', 1],
      ['duplicate', 'copy.md', 1],
    ],
  )
  await call('approve', { ids: indexFaults.filter(({ rule }) => rule !== 'past-cap').map(({ id }) => id) })
  t.equal(
    read(`${folder}/MEMORY.md`),
    lines('- [A](a.md) — one', '- [B](team/b%20c.md)', ...filler, '- [Late](late.md)', '- [Lost](lost.md) — Status'),
  )
  t.strictSame((await call('promote')).projects[0].indexFaults, [])
})

t.test('scopes, as flags and as bare words', async t => {
  const { repo, remember, addRepo } = personalSandbox(t)
  t.match(repo.memd('promote'), { status: 0, stdout: /^no memories for this repo\n$/ })
  const other = addRepo('my_app.v2')
  remember({ 'fact.md': FACT, 'role.md': ROLE }, other.root)
  remember({ 'ban.md': BAN, 'fact.md': FACT }, '/absent/place')
  const seen = (...args) =>
    repo
      .json('promote', ...args)
      .projects.map(({ repository, memories }) => [repository, ...memories.map(({ name, held }) => held ?? name)])
  const own = [other.root, 'fact.md', 'role.md']
  for (const args of [['--project', other.root], ['../my_app.v2'], ['project', other.root, 'list']]) t.strictSame(seen(...args), [own])
  for (const args of [['--all', '--list'], ['all']])
    t.strictSame(seen(...args), [[null, 'ban.md', 'its repository was not found on this machine'], own])
  t.strictSame(seen('global'), [
    [null, 'ban.md'],
    [other.root, 'role.md'],
  ])
  t.match(repo.memd('promote', 'list', 'apply'), { status: 2, stderr: 'cannot go with --apply' })
  t.match(repo.memd('promote', 'alll'), { status: 2, stderr: 'alll is not a folder' })
})

t.test('on a terminal each promotion needs its own yes', async t => {
  const { remember, typeInto, home, folder, read } = personalSandbox(t)
  remember({ 'ban.md': BAN, 'fact.md': FACT, 'role.md': ROLE })
  const left = () => fs.readdirSync(path.join(home, folder))
  t.match(
    await typeInto(
      ['promote'],
      [
        ['Which to promote?', '1,3'],
        ['Promote 1.', 'n'],
        ['Promote 3.', 'y'],
      ],
    ),
    'APPROVED: 1  SKIPPED: 2',
  )
  t.strictSame(left(), ['MEMORY.md', 'ban.md', 'fact.md'])
  t.match(
    await typeInto(
      ['promote', 'apply'],
      [
        ['Promote 1.', 'y'],
        ['Promote 2.', '2'],
      ],
    ),
    'APPROVED: 2  SKIPPED: 0',
  )
  t.strictSame(left(), ['MEMORY.md'])
  t.match(read('.claude/CLAUDE.md'), '- All amounts are integer cents.')
})

t.test("folder names are Claude Code's", async t => {
  const long = `/${'a'.repeat(250)}`
  const names = {
    '/home/a/my_app.v2': '-home-a-my-app-v2',
    '/home/a/.config/x y': '-home-a--config-x-y',
    'C:\\Users\\a\\repo': 'C--Users-a-repo',
    '/home/a/caf\u00e9': '-home-a-caf-',
    '/a/\u{1F600}': '-a---',
    [long]: `-${'a'.repeat(199)}-feo44x`,
  }
  t.strictSame(Object.keys(names).map(folderNameOf), Object.values(names))
  const otherHash = `-${'a'.repeat(199)}-zzz`
  t.strictSame(folderNamesOf(long, [otherHash]), [otherHash])
  t.notOk(folderNamesOf(long, [otherHash, `${otherHash}y`]).includes(otherHash))
  t.match(folderNamesOf(`/${'a'.repeat(150)}`, []).at(-1), /^-a{125}-[\da-f]{16}$/)

  const { call, repo, remember, write, base, home, addRepo } = personalSandbox(t)
  repo.commit({ 'sub/file': '' })
  const worktree = path.join(base, 'side')
  repo.git('worktree', 'add', '--quiet', worktree)
  remember({ 'shared.md': FACT })
  remember({ 'own.md': ROLE }, worktree)
  const namesFrom = async (cwd, env?) => itemsOf(await call('promote', { cwd, list: true }, env)).map(item => item.name)
  t.strictSame(await namesFrom(path.join(repo.root, 'sub')), ['shared.md'])
  t.strictSame(await namesFrom(worktree), ['shared.md', 'own.md'])

  const deep = addRepo(`my_app.v2/${'x'.repeat(120)}/${'y'.repeat(120)}`)
  remember({ 'deep.md': FACT }, deep.root)
  t.strictSame(await namesFrom(deep.root), ['deep.md'])

  write({ 'cfg/projects/named/memory/named.md': FACT, 'notes/moved.md': FACT })
  t.strictSame(await namesFrom(repo.root, { CLAUDE_CONFIG_DIR: path.join(home, 'cfg'), CLAUDE_CODE_PROJECT_DIR_NAME: 'named' }), [
    'named.md',
  ])
  t.strictSame(await namesFrom(repo.root, { CLAUDE_CODE_PROJECT_DIR_NAME: 'named' }), ['shared.md'])
  repo.write({ '.claude/settings.local.json': '{"autoMemoryDirectory": "~/notes"}' })
  t.strictSame(await namesFrom(repo.root), ['moved.md'])
  repo.commit()
  t.strictSame(await namesFrom(repo.root), ['shared.md'], 'a checked-in setting cannot name the folder')
})
