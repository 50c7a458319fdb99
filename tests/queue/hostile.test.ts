import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { apiOf } from '../helpers/api.js'
import { BIN, linkTo, movedFrom, sandbox, writeTree } from '../helpers/sandbox.js'
import { brokenProject, code, contents, queueFix, swapText } from './helpers.js'

const SECRET = 'hush-hush'
const COMMANDS = [
  ['verify', '--full'],
  ['verify', '--format', 'json'],
  ['verify', '--record'],
  ['inventory'],
  ['score'],
  ['audit', '--yes'],
  ['queue'],
  ['approve', '--all'],
  ['dismiss', '--all', '--shared'],
  ['undo'],
]

/** A folder beside the repository, which memd must neither show nor change. A program that memd ran would add `ran` to it. */
function outsideOf({ base }) {
  const outside = path.join(base, 'outside')
  writeTree(outside, {
    'notes.md': `Use \`src/a.ts\` for \`${SECRET}/x.ts\`.\n`,
    'rules/rule.md': `Use \`src/a.ts\`, ${SECRET}.\n`,
    'package.json': `{ "scripts": { "${SECRET}": "x" } }`,
    'config.json': `{ "${SECRET}": 1 }`,
    'audit-2031-01-01.md': 'health: 13\n',
  })
  return { outside, touch: `touch ${outside}/ran`, before: contents(outside) }
}

/** Each must end by itself, without a crash, and print nothing of the outside and nothing that steers a terminal. */
function runAll(t, repo, commands = COMMANDS) {
  return commands.map(args => {
    const { status, stdout, stderr } = repo.run(process.execPath, [BIN, ...args], { killSignal: 'SIGKILL' })
    t.match(`${status} ${stderr}`, /^([01] |2 memd: .*\n)$/, `${args.join(' ')} ends in order`)
    t.notMatch(stdout + stderr, new RegExp(`${SECRET}|[^\\P{Cc}\\n\\t]|\\u202e`, 'u'))
    return stdout + stderr
  })
}

t.test('links, imports and config that lead outside', async t => {
  const box = sandbox(t)
  const { repo } = box
  const { outside, before } = outsideOf(box)
  repo.commit({
    'AGENTS.md': `Use \`src/a.ts\`.\n\n@../outside/notes.md\n\n@${outside}/notes.md\n\n@out/notes.md\n\nSee [notes](out/notes.md#top) and run \`npm run deploy\`.\n`,
    'CLAUDE.md': linkTo('../outside/notes.md'),
    'GEMINI.md': linkTo('.git/config'),
    'pkg/CLAUDE.md': linkTo('/dev/zero'),
    '.claude/rules': linkTo(`${outside}/rules`),
    '.claude/settings.json': linkTo(`${outside}/config.json`),
    '.stale-brain': linkTo(outside),
    '.memd.json': linkTo(`${outside}/config.json`),
    'package.json': linkTo(`${outside}/package.json`),
    out: linkTo(outside),
    'src/a.ts': code('a'),
  })
  repo.commit({ 'lib/a.ts': movedFrom('src/a.ts') })
  const [full, json, record] = runAll(t, repo, [...COMMANDS, ['verify', 'CLAUDE.md']])
  t.match(full, /AGENTS.md:1 says `src\/a.ts`/, 'the honest file is still checked')
  t.strictSame([JSON.parse(json).trend, JSON.parse(json).files.map(file => file.path)], [[], ['AGENTS.md']])
  t.equal(record, 'memd: .stale-brain is a link or a file, so no record was written; make it a folder\n')

  repo.write({ '.memd.json': null })
  repo.write({
    '.memd.json': JSON.stringify({
      cachePath: `${outside}/cache.json`,
      sources: ['../outside/*.md', `${outside}/*.md`, 'out/**'],
      command: 'true',
    }),
  })
  const [report] = runAll(t, repo, [['verify', '--full'], ['score'], ['approve', '--all']])
  t.match(report, /"cachePath" is allowed only in the user's config.json/)
  t.strictSame(contents(outside), before)
})

t.test('the write guard refuses what a fix should never have named', async t => {
  const box = brokenProject(t, { 'CLAUDE.md': 'Hello.\n', 'README.md': 'Hello.\n' })
  const { repo, home } = box
  const { outside, before } = outsideOf(box)
  repo.commit({
    out: linkTo(outside),
    'code.md': linkTo('src/ok.ts'),
    'dangling.md': linkTo(`${outside}/new.md`),
    '.claude/hooks': linkTo('../.git/hooks'),
  })
  writeTree(home, { '.claude/CLAUDE.md': 'Hello.\n' })
  const at = name => path.resolve(repo.root, name)
  const create = name => ({ kind: 'create', file: at(name), text: 'x\n' })
  const table = [
    [{}, create('out/new.md'), 'leads out of the repository'],
    [{ personal: true, origin: 'promote' }, create('out/deep/new.md'), 'leads out of the repository'],
    [{}, create('../outside/new.md'), 'leads out of the repository'],
    [{}, create('dangling.md'), 'is a link that leads nowhere'],
    [{}, create('.claude/hooks/pre-commit'), "leads into git's own folder"],
    [{}, swapText(at('code.md'), 'export', 'x'), 'is not a memory file'],
    [{ personal: true, origin: 'ltm' }, create(path.join(home, '.claude/run.sh')), 'is not a memory file'],
    [{ origin: 'agent' }, swapText(at('README.md'), 'Hello', 'x'), 'is not a memory file'],
    [{ origin: 'agent' }, swapText(path.join(home, '.claude/CLAUDE.md'), 'Hello', 'x'), 'leads out of the repository'],
  ] as const
  const ids = []
  for (const [index, [options, operation]] of table.entries())
    ids.push(await queueFix(repo, [swapText(at('CLAUDE.md'), 'Hello', 'Bye'), operation], { ...options, id: `p-${index}` }))
  const { refused } = await apiOf(repo)('approve', { ids })
  t.strictSame(
    ids.map(id => refused.find(one => one.id === id)?.why.replace(/^\S+ /, '')),
    table.map(row => row[2]),
  )
  t.strictSame(
    [repo.git('status', '--short'), contents(outside), contents(path.join(home, '.claude'))],
    ['', before, { 'CLAUDE.md': 'Hello.\n' }],
  )
})

t.test('options, shell syntax, escape sequences and programs in git config', async t => {
  const box = sandbox(t)
  const { repo } = box
  const { outside, touch, before } = outsideOf(box)
  const names = ['--output=x/a.ts', '-rf/b.ts', 'src/$(touch ran).ts', 'src/;touch ran;.ts', ':(top)c.ts', 'src/\x1b[2Jd.ts', 'src/e.ts']
  const lines = [
    ...names.map(name => `- See \`${name}\` and [it](<${name}>). \x1b]0;title\x07 \x9b2J \u202e`),
    `- Run \`make $(${touch})\`, \`npm run x; ${touch}\` and \`make all\`.`,
    `- \`--output=${outside}/ran\` is not merged, and @--exec=x owns \`src/\`.`,
  ]
  repo.commit({
    'CLAUDE.md': `${lines.join('\n')}\n`,
    '.claude/rules/\x1b[31m.md': 'See `src/e.ts`.\n',
    '.gitattributes': '* filter=trap diff=trap\n',
    Makefile: `X := $(shell ${touch})\nall:\n\t${touch}\n`,
    'package.json': JSON.stringify({ scripts: { x: touch } }),
    ...Object.fromEntries(names.map((name, index) => [name, code(`f${index}`)])),
  })
  repo.commit(Object.fromEntries(names.map((name, index) => [`lib/\x1b[1m${index}.ts`, movedFrom(name)])), 'Move \x1b[2J them')
  const programs = [
    'core.fsmonitor',
    'core.pager',
    'filter.trap.clean',
    'filter.trap.smudge',
    'filter.trap.process',
    'diff.trap.textconv',
    'diff.trap.command',
    'diff.external',
    'gpg.program',
  ]
  for (const key of programs) repo.git('config', key, `${touch}; cat`)
  // The same size and a new time: only its content tells git whether the file has changed.
  repo.write({ Makefile: repo.read('Makefile').replace('X', 'Y') })

  const [full] = runAll(t, repo, [...COMMANDS, ['verify', '--since', 'HEAD~']])
  t.match(full, 'says `src/e.ts`, but')
  t.match(full, '.claude/rules/\\x1b[31m.md:1')
  t.strictSame([contents(outside), fs.existsSync(path.join(repo.root, 'ran'))], [before, false])
  repo.run('git', ['-c', 'filter.trap.process=', 'diff'], { input: '' })
  t.ok(fs.existsSync(path.join(outside, 'ran')), 'plain git falls into the trap')
})

t.test('manifests and globs that are made to be slow', async t => {
  const stars = `${'*a'.repeat(30)}*b`
  const globs = [stars, `${'**/a*/'.repeat(25)}b`, `src/${'{a,b}'.repeat(40)}`, 'src/{1..99999999}.ts', '+(+(a|aa))b', '(a+)+b']
  const laughs = ['a0: &a0 [x, x]', ...Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)].join('\n')
  const doubling = ['A0 = x', ...Array.from({ length: 60 }, (_, n) => `A${n + 1} = $(A${n})$(A${n})`)].join('\n')
  const { repo } = brokenProject(t, {
    'CLAUDE.md': `Use \`src/a.ts\`.\n\n${globs.map(glob => `- See \`src/${glob}\` and \`${glob}.ts\`.\n`).join('')}\nRun \`make ${'a'.repeat(60)}\`, \`task lint\` and \`pnpm --filter '${stars}' lint\`.\n\n@ana owns \`${'a'.repeat(80)}/\`.\n`,
    '.claude/rules/slow.md': `---\npaths: ${JSON.stringify(globs)}\n---\nBe brief.\n`,
    '.claude/rules/laughs.md': `---\n${laughs}\n---\nBe brief.\n`,
    '.claude/settings.json': JSON.stringify({ claudeMdExcludes: globs.map(glob => `**/${glob}`) }),
    '.memd.json': JSON.stringify({ ignore: globs, sources: globs }),
    'package.json': JSON.stringify({ name: 'a'.repeat(80), workspaces: globs }),
    'pnpm-workspace.yaml': `packages: ${JSON.stringify(globs)}\n`,
    'Taskfile.yml': `version: '3'\nincludes:\n  self: ./Taskfile.yml\n${laughs}\n`,
    Makefile: `include Makefile ${stars}\n${doubling}\n$(A60):\n\ttrue\n${'%a'.repeat(30)}%b:\n\ttrue\n`,
    CODEOWNERS: globs.map(glob => `${glob} @bo\n`).join(''),
    [`${'a'.repeat(80)}/CLAUDE.md`]: 'Be brief.\n',
    [`${'a'.repeat(80)}/package.json`]: '{}',
    [`src/${'a'.repeat(80)}.ts`]: '',
    [`${'a/'.repeat(60)}x.ts`]: '',
  })
  const [report] = runAll(t, repo, [['verify', '--brief'], ['score'], ['audit']])
  t.match(report, 'CLAUDE.md:1 says `src/a.ts`')

  repo.write({ '.git': null, '.gitignore': globs.join('\n') })
  t.match(runAll(t, repo, [['verify']])[0], 'There is no git history here')
})

t.test('a file past the size limit, an import cycle and extreme nesting cost only that file', async t => {
  const { repo } = brokenProject(t, {
    'CLAUDE.md': '@one.md\n\nUse `src/a.ts`.\n',
    'one.md': '@two.md\n',
    'two.md': '@one.md\n',
    'big/CLAUDE.md': 'Use `src/b.ts`.\n'.repeat(140_000),
    'brackets/CLAUDE.md': `${'['.repeat(200_000)}x\n`,
    'lists/CLAUDE.md': Array.from({ length: 1000 }, (_, depth) => `${'  '.repeat(depth)}- x\n`).join(''),
    'marks/CLAUDE.md': '*a _b\n'.repeat(100_000) + 'b_ a*\n'.repeat(100_000),
    'marks/heading/CLAUDE.md': `${'*a _b\n'.repeat(100_000)}${'b_ a*\n'.repeat(100_000)}===\n`,
    'marks/table/CLAUDE.md': `| a | b |\n|---|---|\n${'| *a* | _b_ |\n'.repeat(1000)}`,
    'quotes/CLAUDE.md': `${'>'.repeat(200_000)} x\n`,
  })
  const { claims, problems } = repo.json('verify')
  t.strictSame(
    claims.filter(claim => claim.verdict === 'CONTRADICTED').map(claim => `${claim.file} ${claim.anchor}`),
    ['CLAUDE.md src/a.ts'],
  )
  const causes = problems.map(({ file, message }) => `${file} ${/2 MB|nested too deeply|cycle/.exec(message)?.[0]}`)
  t.strictSame(causes, [
    'big/CLAUDE.md 2 MB',
    'brackets/CLAUDE.md nested too deeply',
    'lists/CLAUDE.md nested too deeply',
    'marks/CLAUDE.md nested too deeply',
    'marks/heading/CLAUDE.md nested too deeply',
    'quotes/CLAUDE.md nested too deeply',
    'two.md cycle',
  ])
  t.match(repo.memd('approve', '--all'), { status: 0, stdout: /APPROVED: 1 / })
})

t.test('a broken link for ~/.claude does not make the current folder personal', async t => {
  const box = brokenProject(t, { 'CLAUDE.md': 'Be brief.\n', 'notes.md': linkTo('../outside/notes.md') })
  const { outside, before } = outsideOf(box)
  writeTree(box.home, { '.claude': linkTo('nowhere') })
  const id = await queueFix(box.repo, [swapText(path.join(box.repo.root, 'notes.md'), '', 'More.\n')])
  t.not(box.repo.memd('approve', id).status, 0)
  t.strictSame(contents(outside), before)
})
