import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { movedFrom, sandbox } from '../helpers/sandbox.js'
import { needsTerminal, onTerminal } from '../helpers/terminal.js'
import { scriptReader } from '../reader/helpers.js'
import { brokenProject, code } from './helpers.js'

const review = (repo, answers, env = {}) =>
  onTerminal(
    repo,
    'approve --no-stamp',
    answers.map(answer => (typeof answer === 'string' ? `${answer}\r` : answer)),
    env,
  )

/** An editor that makes one replacement at each call, and notes its arguments. */
function scriptEditor({ base }, ...replacements) {
  const [program, log] = [path.join(base, 'my editor.cjs'), path.join(base, 'editor.log')]
  fs.writeFileSync(log, '')
  fs.writeFileSync(
    program,
    `const fs = require('fs'), [line, file] = process.argv.slice(2), log = ${JSON.stringify(log)}
     const [old, text] = ${JSON.stringify(replacements)}[fs.readFileSync(log, 'utf8').split('\\n').length - 1]
     fs.appendFileSync(log, line + ' ' + file + '\\n')
     fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(old, text).replaceAll('\\r', ''))`,
  )
  return {
    env: { EDITOR: `"${process.execPath}" "${program}"` },
    calls: () =>
      fs
        .readFileSync(log, 'utf8')
        .trim()
        .split('\n')
        .map(call => call.split(' ')),
  }
}

t.test('one commit is one question, and one undo', needsTerminal, async t => {
  const { repo } = sandbox(t)
  const before = '- Start in `src/a.ts`\n- Pay with `chargeCard`, and wait\n- Test `chargeCard`, and wait\n- End in `src/b.ts`\n'
  repo.commit({
    'CLAUDE.md': before,
    'src/a.ts': code('a'),
    'src/b.ts': code('b'),
    'src/pay.ts': `${code('refund')}export const chargeCard = '\x1b[2J'\n`,
  })
  repo.commit(
    { 'lib/a.ts': movedFrom('src/a.ts'), 'lib/b.ts': movedFrom('src/b.ts'), 'src/pay.ts': code('refund') },
    'Tidy \x1b]0;owned\x07up',
  )
  const output = await review(repo, ['a', 'b', 'r #2', 'a', 's'])
  t.match(output, /4 findings in CLAUDE.md\r\n {2}\w{7} [\d-]{10} Tidy \\x1b]0;owned\\x07up/)
  t.match(output, "| - export const chargeCard = '\\x1b[2J'")
  t.notOk(output.includes('\x1b]') || output.includes('\x1b[2J'), 'no escape of the repository reaches the terminal')
  t.strictSame(
    output.split('\r\n').filter(line => !line.includes('\x1b') && line.length > 80),
    [],
  )
  t.match(output, /APPROVED: 3 {2}SKIPPED: 1\r\n$/)
  t.equal(repo.read('CLAUDE.md'), '- Start in `lib/a.ts`\n- Test `chargeCard`, and wait\n- End in `lib/b.ts`\n')
  repo.memd('undo')
  t.equal(repo.read('CLAUDE.md'), before)
})

t.test('a number takes that successor on every line', needsTerminal, async t => {
  const { repo } = sandbox(t)
  const parts = ['red', 'green', 'blue'].map(name => [`src/${name}.ts`, code(`${name}One`) + code(`${name}Two`)])
  repo.commit({ 'CLAUDE.md': 'Paint in `src/all.ts`.\n\nTest `src/all.ts`.\n', 'src/all.ts': parts.map(([, text]) => text).join('') })
  repo.commit({ 'src/all.ts': null, ...Object.fromEntries(parts) })
  const output = await review(repo, ['a', '4', '2'])
  t.match(output, /no single fix to apply[^]*That is no answer/)
  t.equal(output.match(/\d\) replace with/g)?.length, 3)
  const [, second] = /2\) replace with (`.*`)/.exec(output)!
  t.equal(repo.read('CLAUDE.md'), `Paint in ${second}.\n\nTest ${second}.\n`)
})

t.test('an edited line is shown, and not asked about again', needsTerminal, async t => {
  const { repo } = brokenProject(t, 'Copy `src/a.ts` over `src/gone.ts` for `src/plan.ts`.\n')
  repo.commit({ 'src/kept.ts': code('kept') })
  const text = 'Copy `lib/a.ts` over `src/ok.ts` for `src/plan.ts`.'
  const output = await review(repo, ['a', 'e', `\x15${text}`])
  t.match(output, '> \x1b[3GCopy `lib/a.ts` over `src/gone.ts`', 'the draft has the fix that was taken before')
  t.match(output, `CLAUDE.md:1 will read:\r\n    + ${text}`)
  t.notMatch(output, '[2/2]')
  t.match(output, /APPROVED: 3 {2}SKIPPED: 0/)
  t.equal(repo.read('CLAUDE.md'), `${text}\n`)
  t.match(await review(repo, []), 'Nothing is queued.', 'nor the next time, though the suspect is still in it')
})

t.test('the editor works on a copy, whose changes are checked and can be undone', needsTerminal, async t => {
  const before = '# Shöp\r\n\r\nStart in `src/a.ts`.\r\n\r\nUse `src/gone.ts`, and wait.\r\n\r\nEnd in `src/b.ts`.\r\n'
  const box = brokenProject(t, before)
  const { repo } = box
  const editor = scriptEditor(
    box,
    ['Use `src/gone.ts`', 'Think.\nUse `src/a.ts`'],
    ['Use `src/a.ts`', 'Use `src/ok.ts`'],
    ['End in `src/b.ts`.', 'End.'],
  )
  const unwritten = () => (t.equal(repo.read('CLAUDE.md'), before, 'nothing is written before the end'), 'a\r')
  const output = await review(repo, ['o 2', 'y', 'o 3', unwritten], editor.env)
  t.match(output, /the new text says `src\/a.ts`[^]*Open it again\?[^]*\+ Use `src\/ok.ts`, and wait\./)
  t.strictSame(
    editor.calls().map(([line, file]) => [line, path.basename(file), fs.existsSync(file)]),
    [5, 5, 8].map(line => [`+${line}`, 'CLAUDE.md', false]),
  )
  t.match(output, /APPROVED: 3 {2}SKIPPED: 0/)
  t.equal(repo.read('CLAUDE.md'), '# Shöp\r\n\r\nStart in `lib/a.ts`.\r\n\r\nThink.\r\nUse `src/ok.ts`, and wait.\r\n\r\nEnd.\r\n')
  repo.memd('undo')
  t.equal(repo.read('CLAUDE.md'), before)
})

t.test('a failure on the way costs no other answer', needsTerminal, async t => {
  const { repo } = brokenProject(t, 'Start in `src/a.ts`.\n\nUse `src/gone.ts`, and wait.\n\nEnd in `src/b.ts`.\n')
  const meddle = () => (repo.write({ 'CLAUDE.md': repo.read('CLAUDE.md').replace('End in', 'Stop in') }), 's\r')
  const output = await review(repo, ['a', 'o', 'w', 'nobody', meddle], { EDITOR: 'false' })
  t.match(output, /false failed, so nothing is taken[^]*"nobody" is no reader[^]*CLAUDE.md:5 not applied[^]*APPROVED: 1 {2}SKIPPED: 2/)
  t.equal(repo.read('CLAUDE.md'), 'Start in `lib/a.ts`.\n\nUse `src/gone.ts`, and wait.\n\nStop in `src/b.ts`.\n')
})

t.test('the reader is asked about these lines only, and its text is offered', needsTerminal, async t => {
  const box = brokenProject(t, 'Use `src/gone.ts`, and wait.\n\nPlans are in `src/plan.ts`.\n')
  const { repo } = box
  const quotes = [{ file: 'src/ok.ts', line: 1, text: 'export function okHelper(input) {' }]
  const reader = scriptReader(box, { 'and wait': { verdict: 'false', why: 'It is gone.', quotes, rewrite: 'Use `src/ok.ts`, and wait.' } })
  const output = await review(repo, ['w', 'a', 'q'])
  t.strictSame(reader.asked(), ['Use `src/gone.ts`, and wait.'])
  t.match(output, /use the reader's text[^]*APPROVED: 2 {2}SKIPPED: 1/)
  t.equal(repo.read('CLAUDE.md'), 'Use `src/ok.ts`, and wait.\n\nPlans are in `src/plan.ts`.\n')
})

t.test('all watched repositories', async t => {
  const { repo, addRepo } = brokenProject(t, 'Start in `src/a.ts`.\n')
  t.match(repo.memd('queue', '--all').stdout, 'Nothing is watched yet')
  const [second, third] = ['second', 'third'].map(addRepo)
  for (const other of [second, third]) {
    other.commit({ 'CLAUDE.md': 'Start in `src/a.ts`.\n', 'src/a.ts': code('a') })
    other.commit({ 'lib/a.ts': movedFrom('src/a.ts') })
  }
  const repos = [repo, second, third]
  const fixed = () => repos.map(one => one.read('CLAUDE.md').includes('lib/a.ts'))
  for (const one of repos) for (const command of ['watch', 'verify']) one.memd(command)

  t.strictSame(
    repo.json('queue', '--all').repos.map(({ root, fixes }) => [root, fixes.length]),
    repos.map(({ root }) => [root, 1]),
  )
  t.match(repo.memd('queue', '--all').stdout, '3 fixes queued in 3 of 3 repositories.')
  t.match(repo.memd('status').stdout, 'memd approve --all-repos for 2 fixes in other repositories')
  t.match(repo.memd('approve', '--all-repos', 'f-1234'), { status: 2, stderr: /belongs to one repository/ })
  repo.memd('approve', '--all-repos')
  t.strictSame(fixed(), [false, false, false], 'without a terminal nothing is approved')

  await t.test('are reviewed in turn, until the user quits', needsTerminal, async t => {
    t.notMatch(await onTerminal(repo, 'approve --all-repos', ['a\r', 'q\r']), 'third')
    t.strictSame(fixed(), [true, false, false])
  })

  fs.renameSync(second.root, `${second.root}-moved`)
  t.match(repo.memd('queue', '--all'), { status: 0, stdout: /deleted or moved/ })
  const { status, stdout } = repo.memd('approve', '--all-repos', '--all', '--format', 'json')
  t.match([status, JSON.parse(stdout).repos], [2, [{ problem: null }, { problem: /deleted or moved/ }, { applied: { length: 1 } }]])
})
