import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import fc from 'fast-check'
import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { falseLines } from '../../daemon/api/false-lines.js'
import { Host } from '../../daemon/api/host.js'
import { folderNameOf } from '../../daemon/personal/promote/folder-name.js'
import { claude } from '../../hooks/agent/agents/claude.js'
import { hookedAgent } from '../../hooks/agent/agents/index.js'
import { parseEvent } from '../../hooks/agent/event.js'
import { editNotice, startNotice } from '../../hooks/agent/notices.js'
import { respond } from '../../hooks/agent/respond.js'
import { daemonSandbox, eventually } from '../helpers/daemon.js'
import { linkTo, movedFrom, PROJECT, sandbox, writeTree } from '../helpers/sandbox.js'

const ENTRY = path.join(PROJECT, 'dist/agent-hook.js')
const START = 'memd checked the loaded memory files against the repository and found'
const WAY_OUT = '`memd approve` shows the user the proof and the fix for each.'
const SINCE = "memd: since the last check in this conversation, the repository's memory files and its code have come to disagree:"
const NAMES = ['db', 'api', 'jobs', 'mail', 'cache', 'feed']

const base = (cwd, session_id) => ({ session_id, transcript_path: '/nowhere/transcript.jsonl', cwd, permission_mode: 'default' })
const start = (cwd, session = 'one', source = 'startup') => ({ ...base(cwd, session), hook_event_name: 'SessionStart', source })
const tool = (cwd, tool_name, tool_input, session) => ({
  ...base(cwd, session),
  hook_event_name: 'PostToolUse',
  tool_name,
  tool_use_id: 'toolu_01',
  tool_input,
  tool_response: {},
})
const bash = (cwd, session = 'one') => tool(cwd, 'Bash', { command: 'git mv a b' }, session)
const edit = (cwd, file, session = 'one') =>
  tool(cwd, 'Edit', { file_path: path.join(cwd, file), old_string: 'a', new_string: 'b' }, session)
const read = (cwd, file, session = 'one') => tool(cwd, 'Read', { file_path: path.join(cwd, file) }, session)
const moved = (name, by = 'an uncommitted change') =>
  `- CLAUDE.md:${NAMES.indexOf(name) + 1} says \`src/${name}.ts\`, but ${by} moved it to lib/${name}.ts. It is now \`lib/${name}.ts\`.`
const move = (...names) => Object.fromEntries(names.map(name => [`lib/${name}.ts`, movedFrom(`src/${name}.ts`)]))

/** On a busy machine the hook may reach its deadline, and then speaks the next time. */
function untilItSpeaks(runHook) {
  for (let attempt = 0; attempt < 20; attempt++) {
    const { stdout } = runHook()
    if (stdout) return JSON.parse(stdout)
  }
}

function project(t, more = {}) {
  const box = daemonSandbox(t)
  const code = Object.fromEntries(NAMES.map(name => [`src/${name}.ts`, `export function ${name}Setup() {\n  return '${name}'\n}\n`]))
  box.repo.commit({ ...code, 'CLAUDE.md': NAMES.map(name => `- The ${name} code is in \`src/${name}.ts\`.\n`).join(''), ...more })
  const paths = resolvePaths(box.env)
  const host = new Host(paths)
  const checks: unknown[] = []
  /** The lines of context, without the process and its deadline. */
  async function hear(input) {
    const output = await respond(
      parseEvent(claude, JSON.stringify(input))!,
      paths,
      params => (checks.push(params), falseLines(host, params)),
    )
    return output ? JSON.parse(output).hookSpecificOutput.additionalContext.split('\n') : []
  }
  return { ...box, root: box.repo.root, hear, checks }
}

t.test('SessionStart', async t => {
  const { repo, root, hear } = project(t, {
    'web/CLAUDE.md': 'See @notes.md\n',
    'web/notes.md': 'Mail is sent by `src/mail.ts`.\n',
    'GEMINI.md': 'Mail is sent by `src/mail.ts`.\n',
  })
  t.same(await hear(start(root)), [], 'silent when all is well')

  const sha = repo.commit(move('mail')).slice(0, 7)
  t.same(await hear(start(root, 'two')), [`${START} 1 false statement:`, moved('mail', sha), WAY_OUT], 'only what Claude Code has loaded')
  t.same(await hear(start(root, 'two', 'compact')), [`${START} 1 false statement:`, moved('mail', sha), WAY_OUT], 'again after compaction')
  const nested = moved('mail', sha).replace('CLAUDE.md:4', 'web/notes.md:1')
  t.same(
    await hear(start(path.join(root, 'web'), 'three')),
    [`${START} 2 false statements:`, moved('mail', sha), nested, WAY_OUT],
    "a subfolder's file and its import",
  )

  repo.write({ 'CLAUDE.md': repo.read('CLAUDE.md').replace('mail.ts`.', '$& <!-- memd-ignore -->') })
  t.same(await hear(start(root, 'four')), [], 'a dismissed line stays quiet')
})

t.test("SessionStart tells of the user's own loaded files", async t => {
  const { repo, root, home, hear } = project(t, { 'CLAUDE.md': '# Project\n', 'package.json': '{"scripts":{"test":"tap"}}' })
  const memory = `.claude/projects/${folderNameOf(root)}/memory`
  const says = (name, lead = '') => `- ${lead}The ${name} code is in \`src/${name}.ts\`.\n`
  writeTree(home, {
    '.claude/CLAUDE.md': `- Always run \`npm run check\`.\n${says('db')}\n@more.md\n\n## The project repo\n\n${says('api')}<!-- memd-ignore -->\n${says('feed')}`,
    '.claude/more.md': says('jobs', 'In the project repo: '),
    '.claude/rules/scoped.md': `---\npaths: ["src/**"]\n---\n${says('db', 'project: ')}`,
    [`${memory}/MEMORY.md`]: `${says('mail')}${'- More\n'.repeat(200)}${says('cache')}`,
    [`${memory}/note.md`]: says('db'),
  })
  t.same(await hear(start(root)), [], 'advice for all repositories is not held against this one')

  const sha = repo.commit(move(...NAMES)).slice(0, 7)
  const at = (place, name) => moved(name, sha).replace(/CLAUDE.md:\d/, `~/${place}`)
  const instructions = [at('.claude/CLAUDE.md:8', 'api'), at('.claude/more.md:1', 'jobs')]
  const noFix = "memd queues no fix for the user's own instruction files; the user edits those."
  t.same(await hear(start(root, 'two')), [
    `${START} 3 false statements:`,
    ...instructions,
    at(`${memory}/MEMORY.md:1`, 'mail'),
    noFix,
    '`memd promote` queues the fixes for MEMORY.md.',
  ])

  repo.memd('dismiss', ...repo.json('promote').projects[0].falseClaims.map(({ id }) => id))
  t.same(await hear(start(root, 'three')), [`${START} 2 false statements:`, ...instructions, noFix], 'a dismissed line stays quiet')
})

t.test('PostToolUse tells each break once, and stops at the limit of the conversation', async t => {
  const { repo, root, hear } = project(t)
  repo.commit(move('db'))
  await hear(start(root))
  t.same(await hear(bash(root)), [], 'what was false at the start is not news')

  repo.write(move('api'))
  t.same(await hear(bash(root)), [SINCE, moved('api')])
  t.same(await hear(bash(root)), [])
  await hear(start(root, 'one', 'compact'))

  repo.write(move('jobs', 'mail', 'cache'))
  const rest = 'memd: 1 more suppressed, as any later ones will be in this conversation. `memd verify` lists them all.'
  t.same(await hear(bash(root)), [SINCE, moved('jobs'), moved('mail'), rest])

  await hear(start(root, 'two'))
  repo.write(move('feed'))
  t.same(await hear(bash(root)), [], 'the limit is spent')
  t.same(await hear(bash(root, 'two')), [SINCE, moved('feed')], 'another conversation has its own')
})

t.test('a shell command that changes nothing costs no verification', async t => {
  const { repo, root, env, hear } = project(t)
  let asked = 0
  const afterShell = () =>
    respond(parseEvent(claude, JSON.stringify(bash(root)))!, resolvePaths(env), async () => (asked++, [])).then(() => asked)
  await hear(start(root))
  t.equal(await afterShell(), 0)
  repo.write({ 'src/db.ts': 'one\n' })
  t.same([await afterShell(), await afterShell()], [1, 1])
  repo.write({ 'src/db.ts': 'another\n' })
  t.equal(await afterShell(), 2, 'a second change to the same file counts')
})

t.test('PostToolUse after an edit of one file', async t => {
  const { repo, root, hear, base } = project(t, { 'AGENTS.md': 'Call `jobsSetup()` first.\n' })
  await hear(start(root))
  repo.write({ ...move('db'), 'src/api.ts': 'export const other = 1\n' })
  t.same(await hear(edit(root, 'src/api.ts')), [], "somebody else's move is not laid at this edit's door")

  repo.write({ 'src/jobs.ts': 'export const none = 1\n' })
  const [, told, ...more] = await hear({ ...edit(root, 'src/jobs.ts'), cwd: base })
  t.match(
    told,
    /^- AGENTS\.md:1 says `jobsSetup\(\)`, but an uncommitted change removed it/,
    "the file's repository counts, not the working directory",
  )
  t.same(more, [])
})

t.test('with the start missed, HEAD says what was false before', async t => {
  const { repo, root, hear } = project(t)
  repo.commit(move('db'))
  repo.write(move('api'))
  t.same(
    await Promise.all([hear(bash(root)), hear(bash(root))]).then(both => both.flat()),
    [SINCE, moved('api')],
    'once for two parallel tool calls',
  )
  t.same(await hear(bash(root)), [])
})

t.test('an edit of a manifest or a setting is tied to the lines that it breaks', async t => {
  const manifest = (scripts, express) => JSON.stringify({ scripts, dependencies: { express } })
  const memory = '- Run `npm run check`.\n- The server uses Express 4.\n- `MAX_RETRIES` defaults to 3.\n'
  const { repo, root, hear } = project(t, {
    'CLAUDE.md': memory,
    'package.json': manifest({ check: 'tsc' }, '^4.18.0'),
    'src/limits.ts': 'export const MAX_RETRIES = 3\n',
  })
  const placesIn = notice => notice.slice(1).map(line => line.split(' ')[1])
  await hear(start(root))
  repo.write({ 'package.json': manifest({ types: 'tsc' }, '^5.0.0') })
  t.same(placesIn(await hear(edit(root, 'package.json'))), ['CLAUDE.md:1', 'CLAUDE.md:2'])
  repo.write({ 'src/limits.ts': 'export const MAX_RETRIES = 5\n' })
  t.same(placesIn(await hear(edit(root, 'src/limits.ts'))), ['CLAUDE.md:3'])
})

t.test("a switch of branch and a merge in progress are not the agent's edits", async t => {
  const { repo, root, hear } = project(t)
  for (const [branch, name] of [
    ['left', 'db'],
    ['right', 'api'],
  ]) {
    repo.git('switch', '--quiet', '-c', branch, 'main')
    repo.commit(move(name))
  }
  await hear(start(root))
  repo.git('switch', '--quiet', 'left')
  t.same(await hear(bash(root)), [])
  repo.git('merge', '--quiet', '--no-commit', 'right')
  repo.write(move('jobs'))
  t.same(await hear(bash(root)), [])
  const sha = repo.commit().slice(0, 7)
  t.same(await hear(bash(root)), [SINCE, moved('jobs', sha)], 'once it is concluded')
})

t.test('a file that loads later is told of once, and other reads cost no verification', async t => {
  const says = name => `The ${name} code is in \`src/${name}.ts\`.\n`
  const rule = `---\npaths: "api/*.{ts,js}, *.sql"\n---\n${says('api')}`
  const { repo, root, hear, checks } = project(t, {
    'CLAUDE.md': '# Shop\n',
    'web/CLAUDE.md': 'See @../docs/mail.md\n',
    'docs/mail.md': says('mail'),
    '.claude/rules/api.md': rule,
    'api/a.ts': '',
    'a.sql': '',
    'web/GEMINI.md': says('db'),
  })
  repo.commit(move('db', 'api', 'mail'))
  const placesAfter = async input => (await hear(input)).filter(line => line.startsWith('- ')).map(line => line.split(' ')[1])
  t.same(await hear(start(root)), [])
  for (const file of ['src/jobs.ts', 'website/a.ts', 'api/deep/a.ts', '../elsewhere/web/a.ts'])
    t.same(await hear(read(root, file)), [], file)
  t.equal(checks.length, 1)

  t.same(await placesAfter(read(root, 'web/deep/page.ts')), ['docs/mail.md:1'], "what a folder's file imports")
  t.same(await placesAfter(edit(root, 'api/a.ts')), ['.claude/rules/api.md:4'], 'a rule whose glob matches')
  t.same([await hear(read(root, 'web/other.ts')), await hear(read(root, 'a.sql')), checks.length], [[], [], 3])

  await hear(start(root, 'one', 'compact'))
  t.same(await placesAfter(read(root, 'db/schema.sql')), ['.claude/rules/api.md:4'], 'again after compaction')
  t.same(await placesAfter(read(root, 'docs/mail.md', 'two')), ['docs/mail.md:1'], 'the file itself, and with the start missed')
})

t.test('reads do not keep waiting for a check that gives no answer', async t => {
  const { root, env } = project(t)
  let asked = 0
  for (const name of NAMES)
    await respond(parseEvent(claude, JSON.stringify(read(root, `src/${name}.ts`)))!, resolvePaths(env), async () => (asked++, null))
  t.equal(asked, 1)
})

t.test('a subagent has a limit of its own', async t => {
  const { repo, root, hear } = project(t)
  const inSubagent = input => hear({ ...input, agent_id: 'a1' })
  await hear(start(root))
  repo.write(move('db', 'api', 'jobs', 'mail'))
  await hear(bash(root))
  t.equal((await inSubagent({ ...start(root), hook_event_name: 'SubagentStart' }))[0], `${START} 4 false statements:`)
  repo.write(move('feed'))
  t.same([await hear(bash(root)), await inSubagent({ ...bash(root), hook_event_name: 'PostToolUseFailure' })], [[], [SINCE, moved('feed')]])
})

t.test('a suspect is told only to whoever has just written it', async t => {
  const { repo, root, hear } = project(t, { 'CLAUDE.md': '# Shop\n' })
  repo.commit({ 'src/db.ts': null, 'src/api.ts': null })
  repo.commit({ 'CLAUDE.md': '- Queries are in `src/db.ts`.\n' })
  t.same(await hear(start(root)), [])
  repo.write({ 'CLAUDE.md': `${repo.read('CLAUDE.md')}- Routes are in \`src/api.ts\`.\n` })
  for (const session of ['one', 'start missed']) {
    const [, told, ...more] = await hear(edit(root, 'CLAUDE.md', session))
    t.match(told, /^- CLAUDE\.md:2 now says `src\/api\.ts`, which is probably wrong, though not proven so: \w+ deleted it/, session)
    t.same([more, await hear(edit(root, 'CLAUDE.md', session))], [[], []])
  }
})

t.test('each agent hears of the files that it loads, in its own format', async t => {
  const line = 'The project keeps queries in `src/db.ts`.\n'
  const { repo, root, home, env } = project(t, { 'CLAUDE.md': line, 'AGENTS.md': line, 'GEMINI.md': line, '.cursorrules': line })
  writeTree(home, { '.claude/CLAUDE.md': `# The project repo\n\n${line}`, '.gemini/GEMINI.md': `# The project repo\n\n${line}` })
  repo.commit(move('db'))
  const paths = resolvePaths(env)
  const cases = [
    ['codex', start(root), reply => reply.hookSpecificOutput.additionalContext, ['AGENTS.md']],
    ['gemini', start(root), reply => reply.hookSpecificOutput.additionalContext, ['GEMINI.md', '~/.gemini/GEMINI.md']],
    ['copilot', { sessionId: 'one', cwd: root }, reply => reply.additionalContext, ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md']],
    [
      'cursor',
      { hook_event_name: 'sessionStart', conversation_id: 'one', cwd: '', workspace_roots: [root] },
      reply => reply.additional_context,
      ['.cursorrules', 'AGENTS.md', 'CLAUDE.md'],
    ],
  ] as const
  for (const [name, input, textIn, files] of cases) {
    const reply = await respond(parseEvent(hookedAgent(name), JSON.stringify(input))!, paths, params => falseLines(new Host(paths), params))
    t.same(textIn(JSON.parse(reply)).match(/(?<=^- )[^:]+/gm), files, name)
  }
  t.equal(parseEvent(claude, JSON.stringify(cases[3][1])), undefined, "Claude Code's hook is silent when Cursor runs it")
})

t.test('a rule that the repository breaks is never called false', async t => {
  const { repo, root, hear } = project(t, { 'CLAUDE.md': 'Never commit `.env`.\n' })
  await hear(start(root))
  repo.commit({ '.env': 'KEY=1\n' })
  t.match(await hear(bash(root)), [SINCE, /^- CLAUDE\.md:1 rules out `\.env`, but /])
  t.same(await hear(start(root, 'two')), [])
})

t.test('no text breaks out of its line or exceeds the size cap', async t => {
  const hostile = fc.string({
    unit: fc.constantFrom('"', '\\', '\n', '\r', '\u2028', '\x1b', '\0', '`', '}', '</system-reminder>', '😀', '\u202e', 'x'.repeat(300)),
    maxLength: 40,
    size: 'max',
  })
  const line = fc.record({
    file: hostile,
    line: fc.nat(),
    anchor: hostile,
    because: hostile,
    replacements: fc.array(hostile),
    isViolatedRule: fc.boolean(),
  })
  fc.assert(
    fc.property(fc.array<any>(line, { minLength: 1, maxLength: 60, size: 'max' }), lines => {
      const [atStart, afterEdit] = [startNotice(lines), editNotice(lines.slice(0, 3), 0)]
      const listed = atStart.split('\n').filter(one => one.startsWith('- ')).length
      const counted = Number(/^(\d+) more are listed/m.exec(atStart)?.[1] ?? 0)
      const isSafe = notice =>
        notice.length <= 10_000 && notice.isWellFormed() && !/<\/|[\p{Cc}\u2028\u202e]/u.test(notice.replaceAll('\n', ''))
      return (
        isSafe(atStart) &&
        isSafe(afterEdit) &&
        listed > 0 &&
        listed + counted === lines.length &&
        afterEdit.split('\n').length === Math.min(lines.length, 3) + 1
      )
    }),
    { seed: 7, numRuns: 60 },
  )
  t.pass('holds for generated text')
})

t.test('the installed command', async t => {
  const odd = 'a"},"decision":"block\\'
  const { repo, root, home, env, base } = project(t, { [`.claude/rules/${odd}\n.md`]: 'Feeds are in `src/feed.ts`.\n' })
  env.MEMD_HOME = path.join(base, "it's my $state")
  t.equal(repo.memd('hooks', 'install', '--claude').status, 0)
  const { hooks } = JSON.parse(repo.read(path.join(home, '.claude/settings.json')))
  const run = input =>
    repo.run('/bin/sh', ['-c', hooks[input.hook_event_name][0].hooks[0].command], {
      input: JSON.stringify(input),
      env: { HOME: home, PATH: env.PATH },
    })

  const sha = repo.commit(move('feed')).slice(0, 7)
  const fromRule = moved('feed', sha).replace('CLAUDE.md:6', () => `.claude/rules/${odd} .md:1`)
  t.strictSame(
    untilItSpeaks(() => run(start(root))),
    {
      hookSpecificOutput: {
        hookEventName: 'SessionStart',
        additionalContext: [`${START} 2 false statements:`, fromRule, moved('feed', sha), WAY_OUT].join('\n'),
      },
    },
  )
  repo.write(move('db'))
  t.strictSame(
    untilItSpeaks(() => run(bash(root))),
    { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: `${SINCE}\n${moved('db')}` } },
  )
  t.ok(fs.existsSync(path.join(env.MEMD_HOME, 'conversations')), 'it keeps to the state folder of the install')

  fs.rmSync(env.MEMD_HOME, { recursive: true })
  const { status, stdout, stderr } = run(start(root))
  t.same([status, stdout, stderr], [0, '', ''], 'harmless once memd is gone')
})

t.test('the daemon answers the hook, and a frozen one does not silence it', async t => {
  const { repo, root, log, record } = project(t)
  const heard = input =>
    untilItSpeaks(() => repo.run(process.execPath, [ENTRY], { input: JSON.stringify(input) })).hookSpecificOutput.additionalContext
  const sha = repo.commit(move('db')).slice(0, 7)
  repo.memd('daemon', 'start')
  const expected = [`${START} 1 false statement:`, moved('db', sha), WAY_OUT].join('\n')
  t.ok(await eventually(() => heard(start(root)) === expected && log('answered').some(entry => entry.method === 'falseLines')))
  process.kill(record().pid, 'SIGSTOP')
  t.equal(heard(start(root)), expected)
})

t.test('it never fails the agent', async t => {
  const { repo, root, base, env, home } = project(t)
  repo.commit(move('db'))
  const outcome = (input, more = {}) => {
    const { status, stdout, stderr } = repo.run(process.execPath, [ENTRY], {
      input: typeof input === 'string' ? input : JSON.stringify(input),
      env: { ...env, ...more },
    })
    return [status, stdout, stderr]
  }
  for (const input of [
    '',
    'not json',
    'null',
    { ...start(root), hook_event_name: 'Stop' },
    { ...start(root), cwd: 7 },
    start(home),
    start(path.join(base, 'gone')),
  ]) {
    t.same(outcome(input), [0, '', ''], JSON.stringify(input).slice(0, 40))
  }
  t.same(outcome(start(root), { MEMD_HOME: path.join(root, 'CLAUDE.md/state') }), [0, '', ''], 'no state folder')
  t.same(outcome(start(root), { PATH: '' }).toSpliced(1, 1), [0, ''], 'no git')

  const waiting = spawn(process.execPath, [ENTRY], { env })
  t.same(await Promise.all([text(waiting.stdout), once(waiting, 'exit')]), ['', [0, null]], 'input that never ends')
})

t.test('settings', async t => {
  const { repo, home } = sandbox(t)
  const file = path.join(home, '.claude/settings.json')
  const mine = { matcher: 'Write', hooks: [{ type: 'command', command: 'prettier --write' }] }
  const original =
    `${JSON.stringify({ model: 'opus', hooks: { PostToolUse: [mine] }, permissions: { deny: ['Bash(rm *)'] } }, null, '\t')}\n`.replaceAll(
      '\n',
      '\r\n',
    )

  repo.memd('hooks', 'install', '--claude')
  repo.memd('hooks', 'uninstall', '--claude')
  t.notOk(fs.existsSync(file), 'a file that memd made goes again')

  writeTree(home, { 'dotfiles/claude.json': original, '.claude/settings.json': linkTo('../dotfiles/claude.json') })
  fs.chmodSync(file, 0o640)
  t.equal(repo.memd('hooks', 'install', '--claude').status, 0)
  const installed = repo.read(file)
  const ours = [{ type: 'command', command: `'${repo.env.MEMD_HOME}/claude-hook' 2>/dev/null || true # added by memd`, timeout: 10 }]
  t.strictSame(JSON.parse(installed), {
    ...JSON.parse(original),
    hooks: {
      PostToolUse: [mine, { matcher: 'Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell|Agent|Read|Skill|EnterWorktree', hooks: ours }],
      SessionStart: [{ hooks: ours }],
      SubagentStart: [{ hooks: ours }],
      PostToolUseFailure: [{ matcher: 'Bash|PowerShell', hooks: ours }],
    },
  })
  t.match(repo.memd('hooks', 'install', '--claude').stdout, 'are in place')
  t.equal(repo.read(file), installed, 'installing again changes nothing')
  t.notOk(fs.existsSync(path.join(repo.root, '.git/hooks/post-commit')), "git's hooks are a separate install")

  t.equal(repo.memd('hooks', 'uninstall', '--claude').status, 0)
  t.same(
    [repo.read(file), fs.lstatSync(file).isSymbolicLink(), fs.statSync(file).mode & 0o777],
    [original, true, 0o640],
    'bytes, link and mode are as before',
  )

  fs.writeFileSync(file, '{ "disableAllHooks": true }')
  t.match(repo.memd('hooks', 'install', '--claude').stdout, 'disableAllHooks')

  fs.writeFileSync(file, '{\n  "model": \n}\n')
  const { status, stderr } = repo.memd('hooks', 'install', '--claude')
  const message =
    'memd: ~/.claude/settings.json: invalid JSON at line 3: value expected; it was left as it is, so mend it and run this again\n'
  t.same([status, stderr, repo.read(file)], [2, message, '{\n  "model": \n}\n'])
})
