import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver-protocol/node'
import { eventually, SMALL_PROJECT } from '../helpers/daemon.js'
import { linkTo, movedFrom, sandbox, writeTree } from '../helpers/sandbox.js'
import { CLEARS, DELETES, FALSE, LEASE, MEMORY, RENEWS, scriptReader, TRUE } from '../reader/helpers.js'
import { startEditor } from './client.js'

const MOVE = { 'src/store/db.ts': movedFrom('src/db.ts') }
const titles = actions => actions.map(action => action.title)

function movedProject(t, more = {}) {
  const box = sandbox(t)
  box.repo.commit({ ...SMALL_PROJECT, ...more })
  return { ...box, sha: box.repo.commit(MOVE, 'Move the queries') }
}

/** A git that runs a line of shell first. */
function gitThat({ base, repo }, line: string) {
  const real = repo.run('sh', ['-c', 'command -v git']).stdout.trim()
  writeTree(base, { 'bin/git': `#!/bin/sh\n${line}\nexec '${real}' "$@"\n` })
  fs.chmodSync(path.join(base, 'bin/git'), 0o755)
  return { PATH: `${path.join(base, 'bin')}${path.delimiter}${repo.env.PATH}` }
}

for (const [name, bom] of [
  ['CRLF and non-ASCII text', ''],
  ['the same after a byte-order mark', '\uFEFF'],
]) {
  t.test(`an unsaved edit, a rename on disk and a quick fix, in ${name}`, async t => {
    const { addRepo, env } = sandbox(t)
    const repo = addRepo('café #1')
    const memory = `${bom}🛒 Größen: \`src/größe.ts\`.\r\n\r\n- 数据 👩‍💻 queries live in \`src/db.ts\`.\r\n- Routes live in \`src/api.ts\`.\r\n`
    repo.commit({ ...SMALL_PROJECT, 'CLAUDE.md': memory, 'src/größe.ts': 'export const sizes = ["S", "M"]\n' })
    const editor = await startEditor(t, repo)
    const file = await editor.open('CLAUDE.md')
    await file.shows([])

    await file.replace('Routes live', 'Über 🧭 [the guide](docs/führer.md). Routes live')
    await file.shows(['error docs/führer.md'], 'a dead link is marked before it is saved')
    await file.replace('[the guide](docs/führer.md). ', '')
    await file.shows([])

    repo.write({ 'src/maße.ts': movedFrom('src/größe.ts'), ...MOVE })
    await file.shows(['error src/größe.ts', 'error src/db.ts'], 'the editor need not tell of a rename')
    t.equal(file.diagnostics()![1].message, 'says `src/db.ts`, but an uncommitted change moved it to src/store/db.ts')
    const sha = repo.commit()
    const cited = `says \`src/db.ts\`, but ${sha.slice(0, 7)} moved it to src/store/db.ts`
    t.equal(await eventually(() => file.diagnostics()![1].message, cited), cited, 'nor of a commit')

    const actions = await file.actions('src/größe.ts')
    t.strictSame(titles(actions), ['Replace with `src/maße.ts`', 'Apply all 2 proven fixes in this file'])
    t.match(actions[0], {
      kind: 'quickfix',
      isPreferred: true,
      diagnostics: [file.diagnostics()![0]],
      edit: { documentChanges: [{ textDocument: { version: 3 } }] },
    })
    await file.apply(actions[0])
    await file.shows(['error src/db.ts'])
    await file.apply((await file.actions('queries'))[0])
    await file.shows([])
    t.equal(file.text(), memory.replace('größe', 'maße').replace('src/db', 'src/store/db').replace('Routes', 'Über 🧭 Routes'))

    t.equal(await editor.quit(), 0)
    t.equal(repo.read('CLAUDE.md'), memory, 'saving is left to the editor')
    t.notOk(fs.existsSync(env.MEMD_HOME), 'no queue or other state was written')
    t.strictSame(editor.complaints, [])
  })
}

t.test('a request that waits for a check can be cancelled, or be outrun by an edit', async t => {
  const box = movedProject(t)
  const [gate, waiting] = [path.join(box.base, 'gate'), path.join(box.base, 'waiting')]
  fs.writeFileSync(gate, '')
  const editor = await startEditor(t, box.repo, { env: gitThat(box, `while [ -e '${gate}' ]; do touch '${waiting}'; sleep 0.05; done`) })
  const file = await editor.open('CLAUDE.md')
  const source = new CancellationTokenSource()
  const outrun = file.actions('src/db.ts').catch(error => error.code)
  const cancelled = file.hover('src/db.ts', source.token)
  await eventually(() => fs.existsSync(waiting))
  source.cancel()
  await t.rejects(cancelled, { code: LSPErrorCodes.RequestCancelled }, 'it is answered while git still hangs')

  await file.replace('# Shop', '# Shop\n\nTwo more lines.')
  // Messages are handled in order, so this answer shows that the edit has arrived.
  await (await editor.open('untitled:1', 'text')).hover('text')
  fs.rmSync(gate)
  t.equal(await outrun, LSPErrorCodes.ContentModified)
  t.match(await file.hover('src/db.ts'), { range: { start: { line: 4 } } })
  await file.shows(['error src/db.ts'])
})

t.test('unsaved text gets the verdicts that verify gives once it is saved, and the queue stays as it was', async t => {
  const { repo } = movedProject(t)
  repo.commit({ 'notes.txt': null, 'src/api.ts': null })
  repo.memd('verify')
  const queue = repo.json('queue').fixes
  const file = await (await startEditor(t, repo)).open('CLAUDE.md')
  await file.replace('- Routes live in `src/api.ts`.\n', '\n## Plans\n\nKeep each plan in `./notes.txt`.\n')
  await file.shows(['error src/db.ts', 'hint ./notes.txt'], 'a suspect is a hint')
  t.strictSame(repo.json('queue').fixes, queue)

  const shown = file.diagnostics()!.map(({ code }) => code)
  await file.save()
  t.strictSame(
    shown,
    repo
      .json('verify')
      .claims.filter(claim => claim.verdict === 'CONTRADICTED' || claim.suspect)
      .map(claim => claim.id),
  )
})

t.test('a hover gives the evidence, and text from a commit stays text', async t => {
  const { repo } = sandbox(t)
  repo.commit(SMALL_PROJECT)
  const subject = '``` ![x](https://example.invalid/x.png) <b>bold</b> \x1b[2J\u202e'
  const sha = repo.commit(MOVE, subject).slice(0, 7)
  const day = repo.git('log', '-1', '--format=%as')
  const body = `${sha} moved it to src/store/db.ts\n${sha} ${day} Test: ${subject.replace('\x1b', '\\x1b').replace('\u202e', '\\u202e')}\nnow: src/store/db.ts`
  const [moved, there] = repo.json('verify').claims.map(claim => claim.id)

  const file = await (await startEditor(t, repo)).open('CLAUDE.md')
  t.strictSame(await file.hover('db.ts'), {
    contents: { kind: 'markdown', value: `**CONTRADICTED · PATH · ${moved}**\n\`\`\`\`text\n${body}\n\`\`\`\`` },
    range: { start: { line: 2, character: 19 }, end: { line: 2, character: 28 } },
  })
  t.equal((await file.hover('api.ts')).contents.value, `**CONFIRMED · PATH · ${there}**\n\`\`\`text\nsrc/api.ts exists\n\`\`\``)
  t.equal(await file.hover('Shop'), null)

  const plain = await (await startEditor(t, repo, { capabilities: {} })).open('CLAUDE.md')
  t.strictSame((await plain.hover('db.ts')).contents, { kind: 'plaintext', value: `CONTRADICTED · PATH · ${moved}\n${body}` })
  t.strictSame(Object.keys((await plain.actions('db.ts'))[0].edit), ['changes'], 'an editor that takes no versions gets none')
})

t.test('a mention leads to its definition', async t => {
  const { repo } = sandbox(t)
  const orders =
    '// placeOrder is below.\r\nexport class OrderBook {\r\n  /* 🛒 */ cancelOrder() {}\r\n}\r\nexport function cancelOrder() {}\r\nexport function placeOrder() {}\r\n'
  const lines = [
    'Queries live in `src/db.ts`.',
    'Call `placeOrder()` to buy.',
    'Then `OrderBook.cancelOrder` takes it back.',
    'Refunds use `refundOrder()`.',
    'Run `npm run build` first.',
    'We use Express 4.',
    'See [the set-up](docs/guide.md#set-up).',
    'The book starts at `src/orders.ts:2`.',
    'Guides are in `docs/`.',
    'Routes live in `src/api.ts`.',
  ]
  repo.commit({
    ...SMALL_PROJECT,
    'CLAUDE.md': `# Shop\n\n${lines.map(line => `- ${line}\n`).join('')}`,
    'src/orders.ts': orders,
    'src/refund.ts': '\nexport function refundOrder(order) {\n  return order.total\n}\n',
    'package.json': JSON.stringify(
      { scripts: { 'build:docs': 'x', all: 'npm run build', build: 'tsc' }, dependencies: { express: '^4.19.0' } },
      null,
      2,
    ),
    'docs/guide.md': '# Guide\n\nText.\n\n## Set-up\n',
    'docs/faq.md': '# Questions\n',
  })
  repo.commit({ ...MOVE, 'src/api.ts': null, 'src/refund.ts': repo.read('src/refund.ts').replace('refundOrder', 'repayOrder') })
  const file = await (await startEditor(t, repo)).open('CLAUDE.md')
  for (const [part, ...wanted] of [
    ['src/db.ts', 'src/store/db.ts:1:1'],
    ['placeOrder', 'src/orders.ts:6:17'],
    ['cancelOrder', 'src/orders.ts:3:12'],
    ['refundOrder', 'src/refund.ts:2:17'],
    ['build', 'package.json:5:6'],
    ['Express', 'package.json:8:6'],
    ['docs/guide.md', 'docs/guide.md:5:1'],
    ['src/orders.ts', 'src/orders.ts:2:1'],
    ['docs/`', 'docs/faq.md:1:1', 'docs/guide.md:1:1'],
    ['src/api.ts'],
    ['Shop'],
  ])
    t.strictSame(await file.definitions(part), wanted, part)
})

t.test('all proven fixes of a file are one action, which leaves a removal to its own', async t => {
  const memory = '# Shop\n\n- Queries live in `src/db.ts`.\n- See [src/db.ts](src/db.ts).\n- `src/api.ts`\n'
  const { repo } = movedProject(t, { 'CLAUDE.md': memory })
  repo.commit({ 'src/api.ts': null })
  const file = await (await startEditor(t, repo)).open('CLAUDE.md')
  t.strictSame(await file.actions('Queries', ['source.fixAll']), [], 'fixing on save applies nothing')
  await file.apply((await file.actions('Queries', ['quickfix'])).at(-1))
  t.equal(file.text(), memory.replaceAll('src/db', 'src/store/db'))
  const actions = await file.actions('src/api.ts')
  t.match(actions, { length: 1, 0: { title: 'Remove the item', isPreferred: false } })
  await file.apply(actions[0])
  t.equal(file.text(), '# Shop\n\n- Queries live in `src/store/db.ts`.\n- See [src/store/db.ts](src/store/db.ts).\n')
})

t.test('a file with a merge conflict gets no fix', async t => {
  const file = await (await startEditor(t, movedProject(t).repo)).open('CLAUDE.md')
  await file.replace('# Shop', '# Shop\n\n<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> other')
  await file.shows(['error src/db.ts', 'warning <<<<<<< HEAD'])
  t.strictSame(await file.actions('src/db.ts'), [])
})

t.test('a conflict with another file and a credential are warnings', async t => {
  const { repo } = sandbox(t)
  const manifest = JSON.stringify({ dependencies: { express: '^4.19.0' } })
  repo.commit({ 'CLAUDE.md': '@AGENTS.md\n\nWe use Express 4.\n', 'AGENTS.md': 'We use Express 4.\n', 'package.json': manifest })
  const file = await (await startEditor(t, repo)).open('CLAUDE.md')
  const [key, secret] = ['Deploy with ghp_', 'a1'.repeat(18)]
  await file.replace('Express 4.', `Express 5.\n\n${key}${secret}`)
  await file.shows(['warning Express 5', `warning ${key}${secret}`])
  t.equal(file.diagnostics()![0].message, 'says `Express 5`, but AGENTS.md:1 says `Express 4`; the repository supports the latter')
  t.notMatch(JSON.stringify(file.diagnostics()), secret)
})

t.test('a dismissed finding goes, by an unsaved comment or from the command line', async t => {
  const { repo } = movedProject(t)
  repo.memd('verify')
  const file = await (await startEditor(t, repo)).open('CLAUDE.md')
  await file.replace('db.ts`.', 'db.ts`. <!-- memd-ignore -->')
  await file.shows([])
  await file.replace(' <!-- memd-ignore -->', '')
  await file.shows(['error src/db.ts'])
  t.equal(repo.memd('dismiss', file.diagnostics()![0].code).status, 0)
  await file.shows([])
  t.strictSame(await file.actions('src/db.ts'), [])
  t.match((await file.hover('src/db.ts')).contents.value, '· dismissed')
})

t.test("a reader's answers show with their proof and rewrite", async t => {
  const box = sandbox(t)
  box.repo.commit({ 'CLAUDE.md': MEMORY, 'src/lease.js': LEASE })
  scriptReader(box, { [RENEWS]: TRUE, [DELETES]: FALSE })
  box.repo.memd('review')
  const file = await (await startEditor(t, box.repo)).open('CLAUDE.md')
  await file.shows([`warning ${DELETES}`])
  t.equal(file.diagnostics()![0].message, 'the reader finds this false: It only clears the holder.')
  t.match((await file.hover('renews')).contents.value, /^\*\*The reader finds this true\*\*.*src\/lease\.js:5 has "return used >= 0\.75"/s)
  t.strictSame(await file.definitions('renews'), ['src/lease.js:5:1'])
  await file.apply((await file.actions('deletes'))[0])
  t.equal(file.text(), MEMORY.replace(DELETES, CLEARS))
  await file.shows([])
})

t.test('only what an agent would load is checked, by the unsaved text of every open file', async t => {
  const dead = 'See [the plan](plan.md).\n'
  const { repo, home } = movedProject(t, { 'README.md': dead, 'docs/style.md': '# Style\n', '.gitignore': 'CLAUDE.local.md\n' })
  writeTree(home, { '.claude/CLAUDE.md': dead, 'notes.md': dead })
  const editor = await startEditor(t, repo)
  const others = [await editor.open('README.md'), await editor.open('untitled:1', dead)]
  for (const name of ['.claude/CLAUDE.md', 'notes.md']) others.push(await editor.open(path.join(home, name)))
  for (const other of others) t.strictSame([await other.hover('plan.md'), other.diagnostics()], [null, undefined], other.uri)

  await (await editor.open('.claude/rules/new.md', dead)).shows(['error plan.md'], 'a file whose folder is not there yet')
  await (await editor.open('CLAUDE.local.md', dead)).shows(['error plan.md'], 'an ignored file')
  const [style, memory] = [await editor.open('docs/style.md', dead), await editor.open('CLAUDE.md')]
  await memory.replace('# Shop', '# Shop\n\n@docs/style.md')
  await style.shows(['error plan.md'], 'a file that is imported in unsaved text')
  await memory.close()
  await style.shows([], 'and is no longer')
  t.strictSame(editor.published.get(memory.uri)!.diagnostics, [], 'a closed file keeps no marks')
  t.strictSame(editor.complaints, [])
})

t.test('a file that is open under two names is checked by the text of each', async t => {
  const { repo } = movedProject(t, { 'AGENTS.md': linkTo('CLAUDE.md') })
  const editor = await startEditor(t, repo)
  const [link, target] = [await editor.open('AGENTS.md'), await editor.open('CLAUDE.md')]
  await link.shows(['error src/db.ts'])
  await link.apply((await link.actions('src/db.ts'))[0])
  await link.shows([])
  t.match((await target.hover('src/db.ts')).contents.value, 'CONTRADICTED')
})

t.test('one server checks several repositories, and a folder without git', async t => {
  const { repo, addRepo, base } = movedProject(t)
  const other = addRepo('other')
  other.commit(SMALL_PROJECT)
  writeTree(base, { 'plain/AGENTS.md': 'Start at `src/main.ts`.\n', 'plain/src/main.ts': '' })
  const editor = await startEditor(t, repo)
  await (await editor.open('CLAUDE.md')).shows(['error src/db.ts'])
  await (await editor.open('../other/CLAUDE.md')).shows([])
  t.strictSame(await (await editor.open('../plain/AGENTS.md')).definitions('src/main.ts'), ['../plain/src/main.ts:1:1'])
})

t.test('a text that cannot be checked says so, and is checked again once it can be', async t => {
  const box = movedProject(t)
  const broken = path.join(box.base, 'broken')
  fs.writeFileSync(broken, '')
  const env = gitThat(box, `if [ -e '${broken}' ] && [ "$*" != --version ]; then echo 'fatal: out of order' >&2; exit 128; fi`)
  const editor = await startEditor(t, box.repo, { env })
  const file = await editor.open('CLAUDE.md')
  await file.shows(['warning # Shop'])
  t.match(file.diagnostics()![0].message, /^not checked: .*out of order/)
  fs.rmSync(broken)
  await file.replace('Queries', 'All queries')
  await file.save()
  await file.shows(['error src/db.ts'])

  await file.replace('Routes', 'x'.repeat(3 << 20))
  await file.shows(['warning # Shop'])
  t.equal(file.diagnostics()![0].message, 'not checked: the text is larger than 2 MB')
  editor.server.stdin.end()
  t.equal(await editor.exited, 1, 'it ends with its editor')
})
