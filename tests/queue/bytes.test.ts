import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import t from 'tap'
import { apiOf } from '../helpers/api.js'
import { sandbox } from '../helpers/sandbox.js'
import { brokenProject, NOW, STAMP } from './helpers.js'

const SEED = 20_310_304

// Written apart from memd's own encoder, so that the two cannot be wrong together.
const ENCODERS = {
  'utf-8': text => Buffer.from(text),
  'utf-8 with BOM': text => Buffer.from(`\uFEFF${text}`),
  'utf-16le': text => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'utf-16be': text => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  // Not valid UTF-8: memd reads none of these characters, and must still keep them.
  'cut-off characters': text => Buffer.from(Buffer.from(text).filter(byte => ![0xa9, 0xac, 0x82].includes(byte))),
  'windows-1252': text => Buffer.from(text.replace('€', '\x80').replace(/日本語|🙂/gu, 'ñ'), 'latin1'),
}
const LINE_ENDS = [['\n'], ['\r\n'], ['\r'], ['\n', '\r\n'], ['\r\n', '\n', '\r']]

const item = fc.record({
  words: fc.constantFrom('Plain', 'Café au lait', 'Costs five €', '日本語', 'Smile 🙂', 'Tab\tinside'),
  anchors: fc.uniqueArray(fc.record({ name: fc.constantFrom('a', 'b', 'ok'), approved: fc.boolean() }), {
    maxLength: 3,
    selector: anchor => anchor.name,
  }),
  padding: fc.constantFrom('', ' ', '  '),
  end: fc.nat(),
})
const memory = fc.record({ items: fc.array(item, { minLength: 1, maxLength: 6 }), finalNewline: fc.boolean() })

function render({ items, finalNewline }, lineEnds, isFixed) {
  const lines = items.map(({ words, anchors, padding, end }, index) => {
    const paths = anchors.map(anchor => ` see \`${anchor.name !== 'ok' && isFixed(anchor) ? 'lib' : 'src'}/${anchor.name}.ts\``)
    const broken = anchors.filter(anchor => anchor.name !== 'ok')
    const stamp = broken.length > 0 && broken.every(isFixed) ? ` ${STAMP}` : ''
    return `- ${words}${paths.join(',')}.${stamp}${padding}${finalNewline || index < items.length - 1 ? lineEnds[end % lineEnds.length] : ''}`
  })
  return lines.join('')
}

t.test('approve changes only the approved spans, and undo restores every byte', async t => {
  // Every encoding meets every kind of line end in each run.
  const forms = Object.values(ENCODERS).flatMap(encode => LINE_ENDS.map(lineEnds => ({ encode, lineEnds })))
  const fileOf = index => `.claude/rules/form-${String(index).padStart(2, '0')}.md`
  const { repo } = brokenProject(t, Object.fromEntries(forms.map((_, index) => [fileOf(index), '- see `src/a.ts`, `src/b.ts`\n'])))
  const call = apiOf(repo, () => NOW)
  let applied = 0

  const property = fc.asyncProperty(
    fc.array(memory, { minLength: forms.length, maxLength: forms.length }),
    fc.nat(),
    async (memories, pick) => {
      const bytesWith = isFixed =>
        forms.map(({ encode, lineEnds }, index) => encode(render(memories[index], lineEnds, isFixed)).toString('hex'))
      const onDisk = () => forms.map((_, index) => fs.readFileSync(path.join(repo.root, fileOf(index)), 'hex'))
      const original = bytesWith(() => false)
      repo.write(Object.fromEntries(original.map((hex, index) => [fileOf(index), Buffer.from(hex, 'hex')])))

      const anchorOf = claim =>
        memories[Number(/\d+/.exec(claim.file))].items[claim.line - 1].anchors.find(anchor => claim.anchor === `src/${anchor.name}.ts`)
      const chosen = (await call('verify')).claims.filter(claim => claim.fix && anchorOf(claim).approved)
      await call('approve', { ids: chosen.map(claim => claim.fix.id) })
      t.strictSame(
        onDisk(),
        bytesWith(anchor => anchor.approved),
        'approved',
      )

      const first = chosen[pick % chosen.length]
      await call('undo', { id: first.fix.id })
      t.strictSame(
        onDisk(),
        bytesWith(anchor => anchor.approved && anchor !== anchorOf(first)),
        'one undone',
      )
      await call('undo')
      t.strictSame(onDisk(), original, 'all undone')
      applied += chosen.length
    },
  )
  await fc.assert(property, { seed: SEED, numRuns: 5, endOnFailure: true })
  t.ok(applied > 150, `${applied} fixes were applied`)
})

t.test('neighbouring removals are undone in any order', async t => {
  const text = '- keep\r\n- `src/gone.ts`: one\r\n- `src/gone.ts`: two\n- `src/gone.ts`: three\r\n- keep too'
  const { repo } = brokenProject(t, text)
  const call = apiOf(repo)
  for (const order of [
    [0, 1, 2],
    [2, 0, 1],
    [1, 2, 0],
  ]) {
    const ids = (await call('queue', { check: true })).fixes.map(fix => fix.id)
    await call('approve', { ids })
    t.equal(repo.read('CLAUDE.md'), '- keep\r\n- keep too')
    for (const index of order) await call('undo', { id: ids[index] })
    t.equal(repo.read('CLAUDE.md'), text)
  }
})

t.test('a file with bytes that are not valid', async t => {
  const menu = ENCODERS['windows-1252']('- See [the menu](docs/café.md).\n')
  const bytes = Buffer.concat([
    Buffer.from('- See [naïve](docs/naïve.md).\n'),
    menu,
    Buffer.from('- `src/gone.ts`: it\x92s old\n- `src/a.ts` it\x92s\n', 'latin1'),
  ])
  const { repo } = brokenProject(t, { 'CLAUDE.md': bytes, 'docs/café.md': 'x', 'docs/naïve.md': 'y' })
  const call = apiOf(repo)
  const onDisk = () => fs.readFileSync(path.join(repo.root, 'CLAUDE.md'))
  const { claims, problems } = await call('verify')
  t.strictSame(
    claims.map(claim => claim.verdict),
    ['CONFIRMED', 'UNVERIFIABLE', 'CONTRADICTED', 'CONTRADICTED'],
    'is checked, and no garbled name is accused',
  )
  t.match(problems, [{ file: 'CLAUDE.md', line: 2, message: /not valid UTF-8/ }])
  t.equal(problems.length, 1)

  const [removal, correction] = claims.slice(2).map(claim => claim.fix.id)
  const { refused } = await call('approve', { choices: [{ id: correction, wording: { text: '- `lib/a.ts` it\uFFFDs' } }] })
  t.match(refused, [{ why: /could not be read/ }], 'the stand-in character is never written')
  await call('approve', { ids: [removal, correction], stamps: false })
  t.equal(onDisk().toString('latin1').split('\n').slice(1).join('\n'), `${menu.toString('latin1')}- \`lib/a.ts\` it\x92s\n`)
  await call('undo')
  t.strictSame(onDisk(), bytes, 'a removed line comes back with its own bytes')
})

t.test('source files are read as memory files are', async t => {
  const source = 'public class Till { public int RoundCents(int amount) => amount; }\n'
  for (const name of ['utf-16le', 'utf-16be', 'utf-8 with BOM']) {
    const { repo } = sandbox(t)
    repo.commit({ 'CLAUDE.md': 'Money goes through `RoundCents()`.\n', 'Till.cs': source })
    repo.commit({ 'Till.cs': ENCODERS[name](source) })
    t.strictSame(
      (await apiOf(repo)('verify')).claims.map(claim => claim.verdict),
      ['CONFIRMED'],
      name,
    )
  }
})

const otherGroup = process.getuid?.() === 0 ? 4321 : process.getgroups?.().find(group => group !== process.getegid?.())

t.test('the group of a file stays', { skip: otherGroup === undefined && 'needs a second group' }, async t => {
  const { repo } = brokenProject(t, 'See `src/a.ts`.\n')
  const file = path.join(repo.root, 'CLAUDE.md')
  fs.chownSync(file, -1, otherGroup!)
  await apiOf(repo)('approve', { all: true, stamps: false })
  t.strictSame([repo.read('CLAUDE.md'), fs.statSync(file).gid], ['See `lib/a.ts`.\n', otherGroup])
})
