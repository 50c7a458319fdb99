import t from 'tap'
import { apiOf } from '../helpers/api.js'
import { movedFrom } from '../helpers/sandbox.js'
import { needsTerminal, onTerminal } from '../helpers/terminal.js'
import { brokenProject, code } from './helpers.js'

t.test('review on a terminal', needsTerminal, async t => {
  const words = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten', 'eleven']
  const lines = [...words.map(word => `- ${word} \`src/${word}.ts\``), '- `src/gone.ts`', '- last `src/ok.ts`']
  const { repo } = brokenProject(t, {
    'CLAUDE.md': lines.join('\n'),
    ...Object.fromEntries(words.map(word => [`src/${word}.ts`, code(word)])),
  })
  for (const word of words) repo.commit({ [`lib/${word}.ts`]: movedFrom(`src/${word}.ts`) })
  repo.commit({ 'lib/ok.ts': movedFrom('src/ok.ts') })
  t.equal((await onTerminal(repo, 'verify', ['\r', 'n\r'])).match(/c-[0-9a-f]{8}/g)?.length, 10, 'five findings at a time')

  t.notMatch(await onTerminal(repo, 'approve', ['a\r', '\x03']), 'APPROVED')
  t.equal(repo.git('status', '--short'), '', 'Ctrl-C applies nothing')

  const output = await onTerminal(repo, 'approve --no-stamp', [
    'yes\r',
    'what\r',
    'no\r',
    'd\r',
    'e\r',
    ' (ask Ana)\r',
    '\x15- four `lib/four.ts` (ask Ana)\r',
    'apply 5, 7\r',
    'all\r',
    'q\r',
  ])
  t.match(
    output,
    /the new text says `src\/four.ts`, but \w+ moved it to lib\/four.ts/,
    'wording that is still false is objected to at once',
  )
  t.match(output, /APPROVED: 6 {2}SKIPPED: 6\r\n$/)
  const expected = lines
    .map((line, index) => ([0, 4, 6, 10, 12].includes(index) ? line.replace('src', 'lib') : line))
    .with(3, '- four `lib/four.ts` (ask Ana)')
  t.strictSame(repo.read('CLAUDE.md').split('\n'), expected)
  t.strictSame(
    (await apiOf(repo)('queue')).fixes.map(fix => fix.line),
    [2, 6, 8, 9, 10, 12],
  )
})

t.test('a rename is one question, and suspects come last', needsTerminal, async t => {
  const doubts = 'abcdefg'
    .split('')
    .map(letter => `Plan ${letter} is in \`src/plan-${letter}.ts\`.\n\n`)
    .join('')
  const { repo } = brokenProject(t, `${doubts}Start in \`src/a.ts\`.\n\nEnd in \`src/a.ts\`.\n`)
  t.match(await onTerminal(repo, 'verify', []), /plan-e.ts[^!]*2 more; --brief or --full lists them all/)
  const output = await onTerminal(repo, 'approve --no-stamp', ['all\r', 'd 1\r', 'q\r'])
  t.match(output, /\[1\/2\] 2 findings in CLAUDE.md[^]*\[2\/2\] 7 suspects in CLAUDE.md[^]*6 suspects left[^]*APPROVED: 2 {2}SKIPPED: 6/)
  t.equal(repo.read('CLAUDE.md'), `${doubts}Start in \`lib/a.ts\`.\n\nEnd in \`lib/a.ts\`.\n`)
})

t.test('a long diff is cut short until it is asked for', needsTerminal, async t => {
  const remarks = Array.from({ length: 60 }, (_, n) => `- Remark ${n}\n`).join('')
  const { repo } = brokenProject(t, { 'CLAUDE.md': '# Shop\n\nA shop that sells tea.\n\n@lib/CLAUDE.md\n', 'lib/CLAUDE.md': remarks })
  repo.memd('audit')
  const short = await onTerminal(repo, 'approve', ['q\r'])
  t.match(short, /\d+ more lines; v shows them/)
  t.notMatch(short, 'Remark 59')
  t.match(await onTerminal(repo, 'approve', ['v\r', 'q\r']), 'Remark 59')
})
