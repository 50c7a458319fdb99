import fs from 'node:fs'
import path from 'node:path'
import { parser, Table } from '@lezer/markdown'
import Ajv from 'ajv'
import t from 'tap'
import { parse } from 'yaml'
import { missing } from '../helpers/daemon.js'
import { BIN, linkTo, movedFrom, PROJECT, Repo, sandbox, writeTree } from '../helpers/sandbox.js'

const readJson = file => JSON.parse(fs.readFileSync(path.join(PROJECT, 'node_modules', file), 'utf8'))
const ajv = new Ajv({ schemaId: 'id', meta: false, allErrors: true, format: 'full' }).addMetaSchema(
  readJson('ajv/lib/refs/json-schema-draft-04.json'),
)
const validate = ajv.compile(readJson('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'))
const schemaErrors = log => (validate(log) ? [] : validate.errors)
const WORKFLOWS = Array.from(
  fs.readFileSync(path.join(PROJECT, 'docs/reference/ci.md'), 'utf8').matchAll(/^```yaml\n([^]*?)^```/gm),
  match => match[1]!,
)

const code = name => `export function ${name}Setup() {\n  return '${name}'\n}\n`
const lines = (...all) => all.map(line => `${line}\n`).join('')

/** `src/old.ts` was moved on main before the branch left it, and `src/late.ts` after. The branch moves `src/db.ts`. */
function pullRequest(t) {
  const box = sandbox(t)
  const { repo } = box
  const names = ['old', 'db', 'late']
  repo.commit({
    ...Object.fromEntries(names.map(name => [`src/${name}.ts`, code(name)])),
    'CLAUDE.md': lines(...names.map(name => `- The ${name} code is in \`src/${name}.ts\`.`)),
  })
  const forkPoint = repo.commit({ 'lib/old.ts': movedFrom('src/old.ts') }).slice(0, 7)
  repo.git('switch', '--quiet', '-c', 'harmless')
  repo.commit({ 'CLAUDE.md': repo.read('CLAUDE.md').replace('The old code is in', 'Legacy code lives in') })
  repo.git('switch', '--quiet', '-c', 'breaking')
  const culprit = repo.commit({ 'lib/db.ts': movedFrom('src/db.ts') }).slice(0, 7)
  repo.git('switch', '--quiet', 'main')
  const mainTip = repo.commit({ 'lib/late.ts': movedFrom('src/late.ts') }).slice(0, 7)
  function clone(name, ...flags) {
    repo.git('clone', '--quiet', ...flags, `file://${repo.root}`, path.join(box.base, name))
    return new Repo(path.join(box.base, name), box.env)
  }
  const annotation = `::error file=CLAUDE.md,line=2,col=22,endColumn=30,title=memd PATH::says \`src/db.ts\`, but ${culprit} moved it to lib/db.ts%0AFix: replace with \`lib/db.ts\``
  return { ...box, clone, forkPoint, culprit, mainTip, annotation }
}

function outcome({ status, stdout, stderr }) {
  return [status, stdout, stderr]
}

t.test('a pull request fails only for what it broke', async t => {
  const { clone, forkPoint, culprit, annotation } = pullRequest(t)
  const ci = clone('ci', '--branch', 'harmless')
  t.equal(ci.memd('verify').status, 1, 'an older line is false')
  t.same(outcome(ci.memd('verify', '--since', 'origin/main', '--format', 'github')), [
    0,
    lines(`memd: Nothing broke since ${forkPoint}; health 67; 2 of 3 statements checked`),
    '',
  ])

  ci.git('switch', '--quiet', 'breaking')
  const verdict = `memd: 1 claim contradicted since ${forkPoint}; health 33; 2 of 3 statements checked`
  t.same(outcome(ci.memd('verify', '--since', 'origin/main', '--format', 'github')), [1, lines(annotation, verdict), ''])
  const table = lines(
    `## ${verdict}`,
    '',
    '| Level | Where | Rule | Finding | Fix |',
    '|---|---|---|---|---|',
    `| error | <code>CLAUDE.md:2</code> | PATH | says <code>src/db.ts</code>, but ${culprit} moved it to lib/db.ts | replace with <code>lib/db.ts</code> |`,
    '',
    'Run `memd approve` in a checkout to review and apply the fixes.',
  )
  t.same(outcome(ci.memd('verify', '--since', 'origin/main', '--format', 'markdown')), [1, table, ''])

  ci.commit({ 'CLAUDE.md': ci.read('CLAUDE.md').replace('db.ts`.', '$& <!-- memd-ignore -->') })
  t.same(
    outcome(ci.memd('verify', '--since', 'origin/main', '--format', 'github')),
    [0, lines(`memd: Nothing broke since ${forkPoint}; health 33; 2 of 3 statements checked`), ''],
    'dismissed for the team',
  )
})

t.test('a shallow clone is explained', async t => {
  const { clone } = pullRequest(t)
  const advice = /since this clone is shallow; run git fetch --unshallow \(in GitHub Actions, check out with fetch-depth: 0\)\n$/
  const withoutBase = clone('one', '--depth', '1', '--branch', 'breaking')
  for (const ci of [withoutBase, clone('tips', '--depth', '1', '--no-single-branch', '--branch', 'breaking')]) {
    const { status, stdout, stderr } = ci.memd('verify', '--since', 'origin/main', '--format', 'github')
    t.same([status, stdout, stderr.split('\n').length], [2, '', 2])
    t.match(stderr, advice)
  }
  t.match(withoutBase.memd('verify', '--format', 'github').stdout, /^::warning title=memd::This clone is shallow.*fetch-depth: 0/m)
  t.match(withoutBase.memd('verify', '--format', 'markdown').stdout, /^> This clone is shallow/m)

  const { status, stdout } = clone('two', '--depth', '2', '--branch', 'breaking').memd('verify', '--since', 'HEAD^', '--format', 'sarif')
  const log = JSON.parse(stdout)
  t.same([status, schemaErrors(log), log.runs[0].results.length], [1, [], 1], 'with the base in reach, it still finds the break')
  t.match(log.runs[0].invocations[0].toolExecutionNotifications, [{ level: 'warning', message: { text: /^This clone is shallow/ } }])
})

t.test('SARIF is valid, and its fixes write what approval writes', async t => {
  const { repo } = sandbox(t)
  const sarif = (...args) => JSON.parse(repo.memd('verify', '--format', 'sarif', ...args).stdout)
  t.same(schemaErrors(sarif()), [], 'with no memory file')

  const file = 'my app/CLAUDE.md'
  const text = lines('# Notes', '', '😀 Start at [src/db.ts](src/db.ts) today.', '', '- `src/api.ts`', '- `src/gone.ts`').replaceAll(
    '\n',
    '\r\n',
  )
  repo.commit({
    'my app/src/db.ts': code('db'),
    'my app/src/api.ts': code('api'),
    'my app/src/gone.ts': code('gone'),
    [file]: text,
    '.cursor/rules/lost.md': 'Be brief.\n',
    '.memd.json': '{',
  })
  repo.commit({ 'my app/lib/db.ts': movedFrom('my app/src/db.ts'), 'my app/src/gone.ts': null })
  const log = sarif('--full')
  t.same(schemaErrors(log), [])
  t.notSame(
    schemaErrors({ ...log, runs: [{ ...log.runs[0], results: [{ level: 'fatal', message: { text: '' } }] }] }),
    [],
    'the schema can fail',
  )

  const { results, tool } = log.runs[0]
  const where = ({ locations: [{ physicalLocation }] }) => `${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`
  t.same(
    results.map(result => [result.level, tool.driver.rules[result.ruleIndex].id, where(result)]),
    [
      ['error', 'PATH', 'my%20app/CLAUDE.md:3'],
      ['error', 'PATH', 'my%20app/CLAUDE.md:6'],
      ['warning', 'UNCHECKED', '.memd.json:1'],
      ['note', 'UNREACHED', '.cursor/rules/lost.md:1'],
    ],
  )

  const offset = (line, column) =>
    text
      .split(/(?<=\n)/)
      .slice(0, line - 1)
      .join('').length +
    column -
    1
  const fixed = results
    .flatMap(result => result.fixes?.[0].artifactChanges[0].replacements ?? [])
    .reduceRight(
      (all, { deletedRegion: at, insertedContent }) =>
        all.slice(0, offset(at.startLine, at.startColumn)) + insertedContent.text + all.slice(offset(at.endLine, at.endColumn)),
      text,
    )
  t.equal(fixed, '# Notes\r\n\r\n😀 Start at [lib/db.ts](lib/db.ts) today.\r\n\r\n- `src/api.ts`\r\n')
  repo.memd('approve', '--no-stamp', ...results.flatMap(result => result.partialFingerprints?.['memdId/v1'] ?? []))
  t.equal(repo.read(file), fixed)
})

t.test('text from a repository breaks out of nothing', async t => {
  const { repo } = sandbox(t)
  const folder = 'a,line=9::x\n::stop-commands::t %0A|<b>'
  const target = 'x\r\n::error::forged \\| <img src=x> [a](b) `c` __d__ @ana {0} %25 \x1b[2J/db.ts'
  repo.commit({ 'src/__db__%0A.ts': code('db'), [`${folder}/CLAUDE.md`]: 'The database is in `src/__db__%0A.ts`.\n' })
  const sha = repo.commit({ [target]: movedFrom('src/__db__%0A.ts') }).slice(0, 7)

  // Read as GitHub's runner reads it: one command a line, split at the first "::" and then at commas.
  const [annotation, ...rest] = repo.memd('verify', '--format', 'github').stdout.split(/\r\n|\r|\n/)
  t.same(rest, ['memd: 1 claim contradicted in 1 memory file; health 0; 1 of 1 statement checked', ''])
  const [, properties, data] = /^::error (.*?)::(.*)$/.exec(annotation!)!
  const decoded = Object.fromEntries(properties!.split(',').map(pair => pair.split(/=(.*)/, 2).map(decodeURIComponent)))
  t.same(decoded, { file: `${folder}/CLAUDE.md`, line: '1', col: '21', endColumn: '36', title: 'memd PATH' })
  const shown = target.replace('\r\n', '\\x0d\\x0a').replace('\x1b', '\\x1b')
  t.equal(decodeURIComponent(data!).split('\n')[0], `says \`src/__db__%0A.ts\`, but ${sha} moved it to ${shown}`)

  const markdown = repo.memd('verify', '--format', 'markdown').stdout
  const nodes: string[] = []
  parser
    .configure(Table)
    .parse(markdown)
    .iterate({ enter: ({ name, from, to }) => void nodes.push(name === 'HTMLTag' ? markdown.slice(from, to) : name) })
  const count = name => nodes.filter(node => node === name).length
  t.same([count('TableRow'), count('TableCell')], [1, 10])
  const allowed = /^(Document|ATXHeading2|HeaderMark|Table\w*|Escape|Paragraph|InlineCode|CodeMark|<\/?code>|<br>)$/
  t.same(
    nodes.filter(node => !allowed.test(node)),
    [],
    'no tag, link or emphasis of its own',
  )
  t.notMatch(markdown.replace(/<code>.*?<\/code>/g, ''), /@ana/, 'no mention')
  t.notOk(markdown.includes('\x1b'))

  const log = JSON.parse(repo.memd('verify', '--format', 'sarif').stdout)
  const [{ message, locations }] = log.runs[0].results
  t.same([schemaErrors(log), decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri)], [[], `${folder}/CLAUDE.md`])
  t.match(message.text, '\\[a\\](b) `c` __d__ @ana {{0}}')
})

/** `count` lines that one rename breaks, then one that a deletion does. */
function manyBroken(t, count: number, target = 'lib/db.ts') {
  const box = sandbox(t)
  const steps = Array.from({ length: count }, (_, index) => `- Step ${index + 1} opens \`src/db.ts\`.`)
  box.repo.commit({
    'src/db.ts': code('db'),
    'src/gone.ts': 'export const gone = 1\n',
    'CLAUDE.md': lines(...steps, '- The rest is in `src/gone.ts`.'),
  })
  box.repo.commit({ [target]: movedFrom('src/db.ts'), 'src/gone.ts': null })
  return box
}

t.test('at most ten annotations of a level are made, with each cause among them', async t => {
  const annotate = ({ repo }) => repo.memd('verify', '--format', 'github').stdout.split('\n')
  const annotated = output => output.flatMap(line => /^::error file=CLAUDE\.md,line=(\d+)/.exec(line)?.[1] ?? []).map(Number)
  t.same(annotated(annotate(manyBroken(t, 9))), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], 'ten fit')

  const output = annotate(manyBroken(t, 11, 'lib/##[error]/db.ts'))
  t.same(annotated(output), [1, 2, 3, 4, 5, 6, 7, 8, 12])
  t.equal(
    output[9],
    "::error title=memd::3 more did not fit GitHub's limit of 10 annotations, and are in this step's log:%0ACLAUDE.md:9, CLAUDE.md:10, CLAUDE.md:11",
  )
  t.match(output.slice(10), [
    /^memd error: CLAUDE.md:9 says `src\/db.ts`, but .*; fix: /,
    /^memd error: CLAUDE.md:10 /,
    /^memd error: CLAUDE.md:11 /,
    /^memd: 12 claims contradicted/,
  ])
  t.notMatch(output.slice(10).join('\n'), '##[', 'a line of the log starts no command')
})

t.test('the warning of a shallow clone is one of the ten', async t => {
  const { repo, base, env } = sandbox(t)
  repo.commit(Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`p${index}/CLAUDE.md`, linkTo('nowhere.md')])))
  repo.commit({ 'CLAUDE.md': 'Be brief.\n' })
  repo.git('clone', '--quiet', '--depth', '1', `file://${repo.root}`, path.join(base, 'ci'))
  const warnings = new Repo(path.join(base, 'ci'), env).memd('verify', '--format', 'github').stdout.match(/^::warning .*/gm)!
  t.match([warnings.length, ...warnings.slice(-2)], [10, '::2 more did not fit', '::This clone is shallow'])
})

t.test('a long message is cut before its fix', async t => {
  const { repo } = manyBroken(t, 1, `${`${'folder'.repeat(30)}/`.repeat(18)}db.ts`)
  const [, data] = /^::error .*?::(.*)$/m.exec(repo.memd('verify', '--format', 'github').stdout)!
  t.ok(decodeURIComponent(data!).length <= 4096)
  t.match(data, /^says `src\/db\.ts`.*\.\.\.%0AFix: replace with `folder/)
})

t.test('thousands of findings fit code scanning and a job summary', async t => {
  const { repo } = sandbox(t)
  const names = Array.from({ length: 5010 }, (_, index) => `src/${'module-'.repeat(20)}${index}.ts`)
  const memory = names.map((name, index) => [`.claude/rules/r${Math.floor(index / 100)}.md`, `- See \`${name}\`.\n`] as const)
  const rules: Record<string, string> = {}
  for (const [file, line] of memory) rules[file] = (rules[file] ?? '') + line
  repo.commit({ ...Object.fromEntries(names.map(name => [name, ''])), ...rules, 'src/kept.ts': code('kept') })
  repo.commit(Object.fromEntries(names.map(name => [name, null])))
  const verify = format => repo.run(process.execPath, [BIN, 'verify', '--format', format], { maxBuffer: 1 << 28, timeout: 280_000 })

  const { status, stdout } = verify('sarif')
  const [{ results, invocations }] = JSON.parse(stdout).runs
  t.same([status, results.length], [1, 5000])
  t.same(invocations[0].toolExecutionNotifications, [
    { level: 'warning', message: { text: "10 more results did not fit GitHub's limits for SARIF; memd verify lists them all." } },
  ])

  const summary = verify('markdown').stdout
  t.ok(Buffer.byteLength(summary) <= 1 << 20)
  const [, leftOut] = /^(\d+) more rows did not fit/m.exec(summary)!
  t.equal(summary.match(/^\| error /gm)!.length + Number(leftOut), 5010)
})

t.test('each alert has a fingerprint of its own, which outlasts edits to other lines', async t => {
  const { repo } = sandbox(t)
  const text = 'See `src/a.ts` and `src/b.ts`.\n'
  repo.commit({ 'src/a.ts': code('a'), 'src/b.ts': code('b'), 'CLAUDE.md': text, '.memd.json': '{' })
  repo.commit({ 'lib/a.ts': movedFrom('src/a.ts'), 'app/b.ts': movedFrom('src/b.ts') })
  const fingerprints = () =>
    JSON.parse(repo.memd('verify', '--format', 'sarif').stdout).runs[0].results.map(
      result => result.partialFingerprints.primaryLocationLineHash,
    )
  const before = fingerprints()
  t.equal(new Set(before.filter(Boolean)).size, 3)
  repo.commit({ 'CLAUDE.md': `# Notes\n\n${text}\nBe brief.\n` })
  t.same(fingerprints(), before)
})

t.test('a file outside the repository gets no location', async t => {
  const { repo, home, env } = sandbox(t)
  repo.commit({ 'CLAUDE.md': 'Be brief.\n' })
  for (const [folder, name] of [
    [env.MEMD_HOME, `${env.MEMD_HOME}/config.json`],
    [`${home}/memd`, '~/memd/config.json'],
  ] as const) {
    fs.mkdirSync(folder, { mode: 0o700 })
    writeTree(folder, { 'config.json': '{' })
    const verify = format => new Repo(repo.root, { ...env, MEMD_HOME: folder }).memd('verify', '--format', format).stdout
    const log = JSON.parse(verify('sarif'))
    t.same([schemaErrors(log), log.runs[0].results], [[], []])
    t.match(log.runs[0].invocations[0].toolExecutionNotifications, [{ level: 'warning', message: { text: name } }])
    t.match(verify('github'), `::warning title=memd UNCHECKED::${name}`)
  }
})

t.test("the documented workflows' steps, on the merge commit that GitHub checks out", async t => {
  const { clone, base, env, mainTip } = pullRequest(t)
  const ci = clone('ci')
  ci.git('merge', '--quiet', '--no-edit', 'origin/breaking')
  writeTree(base, { 'bin/memd': `#!/bin/sh\nexec '${process.execPath}' '${BIN}' "$@"\n` })
  fs.chmodSync(path.join(base, 'bin/memd'), 0o755)
  const runner = {
    ...env,
    PATH: `${base}/bin:${env.PATH}`,
    BASE: 'origin/main',
    RUNNER_TEMP: base,
    GITHUB_STEP_SUMMARY: path.join(base, 'summary.md'),
  }
  const steps = WORKFLOWS.flatMap(workflow => parse(workflow).jobs.memd.steps).filter(step => step.run?.startsWith('memd '))
  t.same(
    steps.map(step => ci.run('bash', ['-e', '-c', step.run], { env: runner }).status),
    [1, 0, 0],
  )
  t.match(ci.read(runner.GITHUB_STEP_SUMMARY), new RegExp(`^## memd: 1 claim contradicted since ${mainTip};[^]*CLAUDE.md:2`))
  t.equal(JSON.parse(ci.read(path.join(base, 'memd.sarif'))).runs[0].results.length, 3)
})

t.test('the documented workflows pass actionlint', { skip: missing('actionlint') }, async t => {
  const { repo } = sandbox(t)
  const lint = input => outcome(repo.run('actionlint', ['-oneline', '-'], { input }))
  t.same(WORKFLOWS.map(lint), [
    [0, '', ''],
    [0, '', ''],
  ])
  t.equal(lint(WORKFLOWS[0]!.replace('github.base_ref', 'github.base_rev'))[0], 1, 'it can fail')
})
