import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import t from 'tap'
import { missing } from '../helpers/daemon.js'
import { BIN, movedFrom, PROJECT, sandbox } from '../helpers/sandbox.js'

const NAMES = ['a', 'b', 'c', 'd', 'e', 'f', 'g']
const ERASE_LINE = '\x15'
const CTRL_C = '\x03'

/** A repository in which every file that CLAUDE.md names has moved from `src/` to `lib/`. */
function afterMove(t) {
  const { repo } = sandbox(t)
  repo.commit({
    'CLAUDE.md': NAMES.map(name => `- Use \`src/${name}.ts\`.\n`).join(''),
    ...Object.fromEntries(NAMES.map(name => [`src/${name}.ts`, `export const ${name} = '${name}'\n`])),
  })
  repo.commit({ lib: movedFrom('src') })
  return {
    repo,
    corrected: () => NAMES.filter(name => repo.read('CLAUDE.md').includes(`lib/${name}.ts`)).join(''),
    typing: (answers, ...args) => {
      const keys = JSON.stringify(answers.map(answer => (answer === CTRL_C ? answer : `${answer}\r`)))
      return stripVTControlCharacters(repo.run('python3', [path.join(PROJECT, 'tests/helpers/terminal.py'), keys, process.execPath, BIN, ...args]).stdout)
    },
  }
}

const needs = { skip: missing('python3') }

t.test('apply, skip, edit, dismiss and quit', needs, async t => {
  const { repo, corrected, typing } = afterMove(t)
  const screen = typing(['a', 's', 'e', `${ERASE_LINE}- Ask first.`, 'd', 'what?', 'yes', 'q'], 'approve', '--no-stamp')
  t.equal(repo.read('CLAUDE.md'), '- Use `lib/a.ts`.\n- Use `src/b.ts`.\n- Ask first.\n- Use `src/d.ts`.\n- Use `lib/e.ts`.\n- Use `src/f.ts`.\n- Use `src/g.ts`.\n')
  t.match(screen, 'APPROVED: 3  SKIPPED: 3')
  t.strictSame(screen.split(/[\r\n]+/).filter(line => line.length > 80), [])
  t.strictSame(repo.json('queue').fixes.map(fix => fix.line), [2, 6, 7])
  repo.memd('undo')
  t.equal(corrected(), '', 'one undo takes back the whole review')
})

for (const [answers, applied] of [[['select 2,4'], 'bd'], [['apply 1, 7'], 'ag'], [['no', 'all'], 'bcdefg'], [['a', CTRL_C], '']] as const) {
  t.test(`answering ${JSON.stringify(answers)}`, needs, async t => {
    const { corrected, typing } = afterMove(t)
    typing(answers, 'approve')
    t.equal(corrected(), applied)
  })
}

t.test('verify shows five findings, and asks before the rest', needs, async t => {
  const { typing } = afterMove(t)
  const shown = answer => typing([answer], 'verify').match(/CLAUDE\.md:\d says/g)?.length
  t.strictSame([shown('n'), shown('y')], [5, 7])
})

t.test('a long diff is cut short until it is asked for', needs, async t => {
  const { repo, typing } = afterMove(t)
  repo.commit({ 'CLAUDE.md': '# Shop\n\nA shop that sells tea.\n\n@lib/CLAUDE.md\n', 'lib/CLAUDE.md': Array.from({ length: 60 }, (_, n) => `- Remark ${n}\n`).join('') })
  repo.memd('audit')
  t.match(typing(['q'], 'approve'), /\d+ more lines; v shows them/)
  t.notMatch(typing(['q'], 'approve'), 'Remark 59')
  t.match(typing(['v', 'q'], 'approve'), 'Remark 59')
})
