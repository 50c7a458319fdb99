import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { parse as parseYaml } from 'yaml'
import { parseDocument } from '../../daemon/markdown/document.js'
import { generatedBlockAt } from '../../daemon/markdown/generated.js'
import { apiOf } from '../helpers/api.js'
import { interruptEnv } from '../helpers/interrupt.js'
import { BIN, movedFrom, sandbox } from '../helpers/sandbox.js'
import { brokenProject, code, contents, NOW, queueFix, STAMP, swapText } from './helpers.js'

const F = '```'
const modeOf = file => fs.statSync(file).mode & 0o777

t.test('a corrected command still runs', async t => {
  const { repo } = sandbox(t)
  const moves = {
    'bin/a.sh': 'app/(shop)/a.sh',
    'bin/b.sh': 'my tools/b.sh',
    'bin/c.sh': "it's/c.sh",
    'bin/d.sh': 'routes/$id/d.sh',
    'bin/e.sh': 'R&D/[x]/e.sh',
  }
  const commands = Object.keys(moves).flatMap(file => [`sh ${file}`, `sh "${file}"`, `sh '${file}'`])
  const scripts = Object.fromEntries(Object.keys(moves).map(file => [file, `echo ran ${file}\n`]))
  repo.commit({
    ...scripts,
    'bin/stays.sh': '',
    'CLAUDE.md': commands.map(one => `- \`${one}\`\n`).join(''),
    'AGENTS.md': `${F}sh\n${commands.join('\n')}\n${F}\n`,
  })
  repo.commit(Object.fromEntries(Object.entries(moves).map(([from, to]) => [to, movedFrom(from)])))
  await apiOf(repo)('approve', { all: true, stamps: false })
  const expected = Object.keys(moves)
    .map(file => `ran ${file}\n`.repeat(3))
    .join('')
  t.equal(repo.run('sh', ['-ec', repo.read('CLAUDE.md').replace(/^- `|`$/gm, '')]).stdout, expected, 'in code spans')
  t.equal(repo.run('sh', ['-ec', repo.read('AGENTS.md').replace(/^`.*/gm, '')]).stdout, expected, 'in a fence')
  t.equal((await apiOf(repo)('verify')).counts.contradicted, 0)
})

t.test('a corrected link, rule or data file keeps its syntax', async t => {
  const { repo } = sandbox(t)
  const names = ['hash', 'percent', 'scoped', 'quote', 'group']
  repo.commit({
    ...Object.fromEntries(names.map(name => [`src/${name}.ts`, code(name)])),
    'src/stays.ts': code('stays'),
    'CLAUDE.md': '- [src/hash.ts](src/hash.ts#L2)\n- [it](src/percent.ts)\n\n@Makefile\n',
    Makefile: 'seed:\n\tnode src/group.ts\n\tnode src/stays.ts\n',
    '.claude/rules/a.md': '---\npaths:\n  - src/scoped.ts\n---\nBe brief.\n',
    '.cursorrules': '{ "rules": ["Start in `src/quote.ts`"] }\n',
    '.windsurfrules': "rules:\n  - 'Start in `src/quote.ts`'\n",
  })
  const moved = { hash: 'C#', percent: '100% (new)', scoped: '@acme', quote: `a"b'c`, group: '(shop)' }
  repo.commit(Object.fromEntries(names.map(name => [`${moved[name]}/${name}.ts`, movedFrom(`src/${name}.ts`)])))
  await apiOf(repo)('approve', { all: true, stamps: false })
  t.equal(repo.read('CLAUDE.md'), '- [C#/hash.ts](C%23/hash.ts#L2)\n- [it](100%25%20%28new%29/percent.ts)\n\n@Makefile\n')
  t.strictSame(parseYaml(repo.read('.claude/rules/a.md').split('---')[1]), { paths: ['@acme/scoped.ts'] })
  for (const data of [JSON.parse(repo.read('.cursorrules')), parseYaml(repo.read('.windsurfrules'))])
    t.strictSame(data, { rules: ['Start in `a"b\'c/quote.ts`'] })
  t.equal(repo.git('status', '--short', 'Makefile'), '', 'nothing special goes into a file whose syntax is not known')
})

t.test('no fix, whoever made it, breaks JSON or frontmatter', async t => {
  const { repo } = brokenProject(t, {
    '.cursorrules': '{\n  "a": "See `src/gone.ts`",\n  "b": 1\n}\n',
    '.claude/rules/r.md': '---\npaths:\n  - src/ok.ts\n---\nBe brief.\n',
  })
  const call = apiOf(repo)
  const [json] = (await call('queue', { check: true })).fixes
  t.strictSame(json.options, [], 'a line of data is not offered for removal')
  t.match((await call('approve', { choices: [{ id: json.id, wording: { text: '  "a": "See nothing"' } }] })).refused, [
    { why: '.cursorrules would no longer be valid JSON' },
  ])
  const id = await queueFix(repo, [swapText(path.join(repo.root, '.claude/rules/r.md'), 'src/ok.ts', '*.ts')])
  t.match((await call('approve', { ids: [id] })).refused, [{ why: /no longer have valid YAML as its frontmatter/ }])
  t.equal(repo.git('status', '--short'), '')
})

t.test('a file that must not be written fails only its own fixes', async t => {
  const line = 'See `src/a.ts`.\n'
  const conflict = '<<<<<<< HEAD\nOne.\n=======\nTwo.\n>>>>>>> topic\n'
  const files = {
    'CLAUDE.md': line,
    'AGENTS.md': line,
    'GEMINI.md': `${line}\n${conflict}`,
    '.claude/rules/shut/a.md': line,
    '.claude/rules/sample.md': `${line}\n${F}\n${conflict}${F}\n`,
  }
  const { repo } = brokenProject(t, files)
  const at = name => path.join(repo.root, name)
  fs.chmodSync(at('AGENTS.md'), 0o444)
  fs.chmodSync(at('.claude/rules/shut'), 0o555)
  const call = apiOf(repo)
  t.match((await call('verify')).problems, [{ file: 'GEMINI.md', line: 3, message: /unresolved merge conflict/ }])
  const { applied, refused } = await call('approve', { all: true })
  fs.chmodSync(at('.claude/rules/shut'), 0o755)
  t.strictSame(
    applied.map(one => one.file),
    ['.claude/rules/sample.md', 'CLAUDE.md'],
  )
  t.strictSame(
    refused.map(one => one.why),
    [
      '.claude/rules/shut/a.md lies in a read-only folder',
      'AGENTS.md is read-only',
      'GEMINI.md has an unresolved merge conflict at line 3; resolve it first',
    ],
  )
  t.equal((await call('queue')).fixes.length, 3, 'the refused stay queued')

  fs.chmodSync(at('CLAUDE.md'), 0o444)
  await t.rejects(call('undo'), /CLAUDE.md is read-only, so nothing was undone/)
})

t.test('so does a file that fails only when it is written', async t => {
  const { repo, env } = brokenProject(t, { 'CLAUDE.md': 'See `src/a.ts`.\n', 'AGENTS.md': 'See `src/b.ts`.\n' })
  const { status, stdout } = repo.run(process.execPath, [BIN, 'approve', '--all', '--no-stamp'], {
    env: { ...env, ...interruptEnv({ at: 2, fail: 'EBUSY' }) },
  })
  t.match({ status, stdout }, { status: 1, stdout: /AGENTS.md cannot be written \(EBUSY\)/ })
  t.equal(repo.git('status', '--short'), 'M CLAUDE.md')
})

t.test('generated text is found by its markers', async t => {
  const table = {
    '<!-- BEGIN:tool-rules -->\nHERE\n<!-- END:tool-rules -->': {},
    '<!-- tool configuration start-->\nHERE\n<!-- tool configuration end-->': {},
    '<!-- BEGIN TOOL v:1 hash:ab -->\n<!-- a note -->\nHERE\n<!-- END TOOL -->': {},
    '<!-- T:project-start source:docs/PROJECT.md -->\nHERE\n<!-- T:project-end -->': { source: 'docs/PROJECT.md' },
    '<!-- INDEX-START -->HERE<!-- INDEX-END -->': {},
    '<!-- rules -->\nHERE\n<!-- /rules -->': {},
    '<laravel-boost-guidelines>\nHERE\n</laravel-boost-guidelines>': {},
    '# Title\n<!-- Generated from src/rules.md. Do not edit. -->\n\nHERE': { source: 'src/rules.md' },
    '<!-- Source: .ruler/a.md -->\nOne\n<!-- Source: .ruler/b.md -->\nHERE': { source: '.ruler/b.md' },
    'HERE\n<!-- BEGIN:tool -->\n<!-- END:tool -->': undefined,
    '<!-- BEGIN:tool -->\n<!-- END:tool -->\nHERE\n<!-- BEGIN:tool -->\n<!-- END:tool -->': undefined,
    '<!-- MANUAL ADDITIONS START -->\nHERE\n<!-- MANUAL ADDITIONS END -->': undefined,
    '<!-- prettier-ignore-start -->\nHERE\n<!-- prettier-ignore-end -->': undefined,
    'Put `<!-- BEGIN x -->` before HERE, and `<!-- END x -->` after.': undefined,
    '<!-- start with the tests -->\nHERE\n<!-- the end -->': undefined,
    'HERE\n\n<!-- The list below is generated; do not edit. -->': undefined,
    '<rules>\nHERE\n</rules>': undefined,
  }
  for (const [text, expected] of Object.entries(table)) {
    const start = text.indexOf('HERE')
    const block = generatedBlockAt(parseDocument(text), { start, end: start + 4 })
    t.strictSame(block && (block.source ? { source: block.source } : {}), expected, JSON.stringify(text))
  }
})

t.test("a generated file's fix goes to its source", async t => {
  const [a, b] = ['Start in `src/a.ts`.\n', 'End in `src/b.ts`.\n']
  const marked = `${a}\n<!-- BEGIN:tool -->\nNever \`src/ok.ts\` before \`src/a.ts\`.\n<!-- END:tool -->\n`
  const generated = { 'AGENTS.md': `<!-- Source: .ruler/main.md -->\n\n${a}`, 'GEMINI.md': `# Shop\n\n${b}` }
  const sources = { '.ruler/main.md': a, '.rulesync/rules/main.md': `---\nroot: true\n---\n${b}` }
  const { repo } = brokenProject(t, {
    ...generated,
    ...sources,
    'CLAUDE.md': marked.replace('Start', 'Begin'),
    '.memd.json': '{ "sources": [".rule*/**/*.md"] }',
  })
  const call = apiOf(repo)
  await call('approve', { all: true, stamps: false })
  t.strictSame(repo.git('diff', '--name-only').split('\n'), ['.ruler/main.md', '.rulesync/rules/main.md', 'CLAUDE.md'])
  t.equal(repo.read('CLAUDE.md'), marked.replace('Start in `src', 'Begin in `lib'))
  const open = (await call('verify')).claims.filter(claim => claim.verdict === 'CONTRADICTED')
  t.match(
    open,
    [
      { file: 'AGENTS.md', fix: undefined, reason: /generated from .ruler\/main.md/ },
      { file: 'CLAUDE.md', fix: undefined, reason: /generated text/ },
      { file: 'GEMINI.md', fix: undefined, reason: /generated from .rulesync\/rules\/main.md/ },
    ],
    'the copies are false until they are generated again',
  )

  const id = await queueFix(repo, [swapText(path.join(repo.root, 'CLAUDE.md'), 'Never', 'Not')])
  t.match(
    (await call('approve', { ids: [id] })).refused,
    [{ why: /CLAUDE.md is generated at that place/ }],
    "nor does an audit's fix go there",
  )
})

t.test('a file made from a private one is private', async t => {
  const { repo } = brokenProject(t, { 'CLAUDE.md': 'Secret plan, see `src/a.ts`.\n', 'AGENTS.md': 'Open plan.\n' })
  const at = name => path.join(repo.root, name)
  fs.chmodSync(at('CLAUDE.md'), 0o600)
  fs.chmodSync(at('AGENTS.md'), 0o644)
  const umask = process.umask(0o022)
  t.teardown(() => void process.umask(umask))
  const move = (from, word, name, executable = false) =>
    queueFix(repo, [swapText(at(from), word, 'The'), { kind: 'create', file: at(name), text: word, executable }], { id: name })
  const ids = [
    await move('CLAUDE.md', 'Secret', 'docs/a.md'),
    await move('CLAUDE.md', 'plan', '.claude/hooks/a.sh', true),
    await move('AGENTS.md', 'Open', 'docs/b.md'),
  ]
  const call = apiOf(repo)
  await call('approve', { ids })
  const { recorded } = await call('verify', { record: true })
  t.strictSame(
    ['docs/a.md', '.claude/hooks/a.sh', recorded, 'docs/b.md'].map(name => modeOf(at(name))),
    [0o600, 0o700, 0o600, 0o644],
  )
})

t.test('equal lines are told apart by undo', async t => {
  const text = '# A\n\n- See `src/a.ts`.\n- See `lib/a.ts`.\n- See `src/a.ts`.\n'
  const { repo } = brokenProject(t, text)
  const call = apiOf(repo)
  const { applied } = await call('approve', { all: true, stamps: false })
  // As long as a line, so that each place now has the offset of the one before it.
  const intro = '- An equal length\n'
  repo.write({ 'CLAUDE.md': intro + repo.read('CLAUDE.md') })
  await call('undo', { id: applied[1].id })
  t.equal(repo.read('CLAUDE.md'), intro + text.replace('src/', 'lib/'))
  await call('undo')
  t.equal(repo.read('CLAUDE.md'), intro + text)
})

t.test('a stamp vouches only for what was checked', async t => {
  const table = {
    'Prices are rounded in `src/a.ts`.': true,
    '1. Then look at `src/a.ts` and `src/ok.ts`.': true,
    '**Rounding**: See [the helper](../../src/a.ts).': true,
    '`src/a.ts` retries 3 times.': false,
    '`src/a.ts` needs `fastMode`.': false,
    '`src/a.ts` talks to Redis.': false,
    '`src/a.ts` reads retry_limit.': false,
    '`src/a.ts` calls https://example.com/pay.': false,
    'Run `node src/a.ts --dry`.': false,
  }
  const fileOf = index => `.claude/rules/case-${index}.md`
  const others = { '.cursorrules': 'See `src/a.ts`.\n', 'notes.txt': 'See `src/a.ts`.\n', 'CLAUDE.md': '@notes.txt\n' }
  const { repo } = brokenProject(t, {
    ...Object.fromEntries(Object.keys(table).map((line, index) => [fileOf(index), `${line}\n`])),
    ...others,
  })
  await apiOf(repo, () => NOW)('approve', { all: true })
  for (const [index, [line, isStamped]] of Object.entries(table).entries())
    t.equal(repo.read(fileOf(index)), `${line.replace('src/a', 'lib/a')}${isStamped ? ` ${STAMP}` : ''}\n`, line)
  t.strictSame(
    [repo.read('.cursorrules'), repo.read('notes.txt')],
    ['See `lib/a.ts`.\n', 'See `lib/a.ts`.\n'],
    'only markdown takes a comment',
  )
})

t.test('a line is not stamped if the code has changed beneath its words', async t => {
  const { repo } = sandbox(t)
  const manifest = scripts => JSON.stringify({ scripts }, null, 2)
  const files = ['same', 'edited', 'moved', 'both', 'dirty', 'inside/one']
  const lines = {
    '- `src/same.ts` rounds down.': true,
    '- `src/edited.ts` rounds down.': false,
    '- See `src/edited.ts`.': true,
    '- `src/moved.ts` rounds down.': true,
    '- `src/both.ts` rounds down.': false,
    '- `src/dirty.ts` rounds down.': false,
    '- `src/inside/` never throws.': false,
    '- `npm run lint` checks the style.': true,
    '- `npm run fmt` mends the style.': true,
    '- `npm run seed` fills the database.': false,
  }
  const body = (name, extra = '') => Array.from({ length: 8 }, (_, n) => code(`${name.replace('/', '')}${'x'.repeat(n)}`)).join('') + extra
  repo.commit({
    ...Object.fromEntries(files.map(name => [`src/${name}.ts`, body(name)])),
    'package.json': manifest({ lint: 'eslint .', fmt: 'prettier -w .', seed: 'node fill.js' }),
    'CLAUDE.md': `${Object.keys(lines).join('\n')}\n`,
  })
  repo.commit({ 'src/edited.ts': body('edited', '// up\n'), 'src/inside/one.ts': body('inside/one', 'throw 1\n') })
  repo.commit({ 'lib/moved.ts': movedFrom('src/moved.ts'), 'src/both.ts': null, 'lib/both.ts': body('both', '// up\n') })
  repo.commit({ 'package.json': manifest({ lint: 'eslint .', format: 'prettier -w .', seed: 'node wipe.js' }) })
  repo.commit({ 'CLAUDE.md': `${repo.read('CLAUDE.md')}- \`src/edited.ts\` rounds up now.\n` })
  repo.write({ 'src/dirty.ts': body('dirty', '// up\n') })
  const call = apiOf(repo, () => NOW)
  // The second round must not take the first one's fixes for new writing.
  for (const round of ['fixes', 'stamps']) {
    await call('verify', { stamp: round === 'stamps' })
    await call('approve', { all: true })
  }
  t.equal((await call('verify')).counts.contradicted, 0)
  t.strictSame(
    contents(repo.root)
      ['CLAUDE.md'].trim()
      .split('\n')
      .map(line => line.includes(STAMP)),
    [...Object.values(lines), true],
  )
})
