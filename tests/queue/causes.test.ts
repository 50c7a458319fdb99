import t from 'tap'
import { apiOf } from '../helpers/api.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'
import { brokenProject, code } from './helpers.js'

async function explained(repo) {
  const api = apiOf(repo)
  const ids = (await api('queue', { check: true })).fixes.map(fix => fix.id)
  return { api, ids, explanations: await api('explain', { ids }) }
}

const titlesOf = ({ offers }) => offers.map(offer => offer.title)

t.test('findings go together by the change that caused them', async t => {
  const memory = [
    'Plans are in `src/plan-a.ts`.',
    'Use `src/ok.ts`.',
    'Use `src/a.ts`.',
    'Use `src/b.ts`.',
    'Use `src/gone.ts`.',
    'Ideas are in `src/plan-b.ts`.',
    'Use `src/late.ts`.',
  ]
  const { repo, broke } = brokenProject(t, { 'CLAUDE.md': memory.join('\n\n'), 'src/late.ts': code('late') })
  const second = repo.commit({ 'lib/ok.ts': movedFrom('src/ok.ts'), 'src/kept.ts': code('kept') }, 'Move the last helper')
  repo.write({ 'src/late.ts': null })
  const api = apiOf(repo)
  const { fixes } = await api('queue', { check: true })
  const causes = await api('causes', { ids: [...fixes.map(fix => fix.id), 'f-00000000'] })
  t.strictSame(
    causes.map(({ commit, title, ids }) => [commit?.sha ?? title, commit?.subject, ids.map(id => fixes.find(fix => fix.id === id).line)]),
    [
      [broke, 'Work', [5, 7, 9]],
      [second, 'Move the last helper', [3]],
      ['an uncommitted change', undefined, [13]],
      ['paths that no commit ever had', undefined, [1, 11]],
    ],
  )
})

const part = (name, count) => Array.from({ length: count }, (_, n) => `export const ${name}Setting${n} = '${name} number ${n}'\n`).join('')
const parts = ['red', 'green', 'blue', 'cyan', 'pink', 'grey']

const SUCCESSORS = {
  'a new format of the same file': {
    memory: 'Build `Shop.sln` before you push, and wait.',
    before: { 'Shop.sln': 'Microsoft Visual Studio Solution File\n', 'Shop.md': 'About\n' },
    after: { 'Shop.sln': null, 'Shop.slnx': '<Solution />\n' },
    offered: ['Shop.slnx'],
  },
  'a file that was split into small parts': {
    memory: 'Settings are in [all](./src/all.ts), and nowhere else.',
    before: { 'src/all.ts': parts.map(name => part(name, 5)).join('') },
    after: {
      'src/all.ts': null,
      'src/red.ts': part('red', 5),
      'src/green.ts': part('green', 4),
      'src/blue.ts': part('blue', 3),
      'src/new.ts': part('new', 9),
    },
    offered: ['./src/red.ts', './src/green.ts', './src/blue.ts'],
  },
  'the name that took its place in the calls': {
    memory: 'Draw with `ButtonComponent`, and never by hand.',
    before: {
      'ui/button.rb': 'class ButtonComponent < Base\nend\n',
      'app/a.rb': 'render ButtonComponent.new(1)\n',
      'app/b.rb': 'render ButtonComponent.new(2)\n',
    },
    after: {
      'ui/button.rb': null,
      'ds/kit.rb': 'module DS\n  Button = Struct.new(:size)\nend\n',
      'app/a.rb': 'render DS::Button.new(1)\n',
      'app/b.rb': 'render DS::Button.new(2)\n',
    },
    offered: ['DS::Button'],
  },
  'no namesake with other content': {
    memory: 'Totals come from `src/cart/total.ts`, and are exact.',
    before: { 'src/cart/total.ts': part('cart', 6), 'src/cart/keep.ts': code('keep') },
    after: { 'src/cart/total.ts': null, 'src/tax/total.ts': part('tax', 6) },
    offered: [],
  },
}

for (const [name, { memory, before, after, offered }] of Object.entries(SUCCESSORS))
  t.test(`likely successors: ${name}`, async t => {
    const { repo } = sandbox(t)
    repo.commit({ ...before, 'CLAUDE.md': `${memory}\n` })
    repo.commit(after)
    const { api, ids, explanations } = await explained(repo)
    t.strictSame(explanations.map(titlesOf), [offered.map(text => `replace with \`${text}\``)])
    const [{ anchor, offers }] = explanations
    if (offered.length === 0) return
    t.match(await api('approve', { choices: [{ id: ids[0], ...offers.at(-1).choice }] }), { refused: { length: 0 }, remaining: 0 })
    t.equal(repo.read('CLAUDE.md'), `${memory.replace(anchor, offered.at(-1)!)}\n`)
  })

t.test('a successor that has gone since it was shown is refused', async t => {
  const { memory, before, after } = SUCCESSORS['a new format of the same file']
  const { repo } = sandbox(t)
  repo.commit({ ...before, 'CLAUDE.md': memory })
  repo.commit(after)
  const { api, ids, explanations } = await explained(repo)
  repo.commit({ 'Shop.slnx': null })
  const { refused } = await api('approve', { choices: [{ id: ids[0], ...explanations[0].offers[0].choice }] })
  t.match(refused, [{ why: /Shop.slnx/ }])
  t.equal(repo.read('CLAUDE.md'), memory)
})

t.test('the lines of the diff are those with the name, and show no credential', async t => {
  const { repo } = sandbox(t)
  const token = `ghp_${'a1B2c3D4e5'.repeat(3)}f6G7h8`
  repo.commit({
    'src/pay.ts': `${code('refund')}export const chargeCard = () => call('${token}')\n`,
    'CLAUDE.md': 'Pay with `chargeCard`.\n',
  })
  repo.commit({ 'src/pay.ts': code('refund'), 'README.md': 'Other news\n' })
  const [{ excerpts }] = (await explained(repo)).explanations
  t.match(excerpts, [{ heading: 'src/pay.ts', lines: [/^- export const chargeCard = /] }])
  t.notMatch(JSON.stringify(excerpts), token)
})

const GONE = '`src/gone.ts`'
/** The text before, and after taking every such offer. Undefined where there is none. */
const TAKEN_OUT: Record<string, [name: string, before: string, after?: string][]> = {
  removal: [
    ['an item that says more', `- Keep\n- Use ${GONE}, and be quick\n- Stay\n`, '- Keep\n- Stay\n'],
    ['a whole list', `Top\n\n- Use ${GONE}, or not\n- Test ${GONE}, or not\n\nEnd\n`, 'Top\n\nEnd\n'],
    ['a middle sentence', `Be brief. Use ${GONE} for it. Be kind.\n`, 'Be brief. Be kind.\n'],
    ['the last two sentences', `Be brief. Use ${GONE} for it. Test ${GONE} too.\n`, 'Be brief.\n'],
    ['all sentences of an item', `- Keep\n- Use ${GONE} for it. Test ${GONE} too.\n`, '- Keep\n'],
    ['a sentence over two lines of a quotation', `> Be brief.\n> Use ${GONE}\n> for it.\n`, '> Be brief.\n'],
    ['one line with two findings', `- Keep\n- Copy ${GONE} to \`src/a.ts\`\n`, '- Keep\n'],
    [
      'a table row',
      `| File | Use |\n|---|---|\n| ${GONE} | Old. Odd. |\n| \`src/ok.ts\` | New |\n`,
      '| File | Use |\n|---|---|\n| `src/ok.ts` | New |\n',
    ],
    ['a command', '```sh\nnode src/gone.ts --fast\nls\n```\n', '```sh\nls\n```\n'],
    ['CRLF and no final line end', `- Kéép\r\n- Use ${GONE}, and be quick`, '- Kéép'],
    ['a command that goes on', '```sh\nnode src/gone.ts \\\n  --fast\nls\n```\n'],
    ['an item with others beneath it', `- Use ${GONE}\n  - Quickly\n`],
    ['a line about safety', `- Never log secrets in ${GONE}\n`],
  ],
  drop: [
    ['the first of a list', `Read ${GONE}, \`src/ok.ts\` and \`lib/b.ts\`.\n`, 'Read `src/ok.ts` and `lib/b.ts`.\n'],
    ['the last of a list', `Read \`src/ok.ts\` and ${GONE} first.\n`, 'Read `src/ok.ts` first.\n'],
    ['two that lead a list', `Read ${GONE}, \`./src/gone.ts\`, \`src/ok.ts\` first.\n`, 'Read `src/ok.ts` first.\n'],
    ['an aside', `Keep helpers small (see ${GONE}), and pure.\n`, 'Keep helpers small, and pure.\n'],
    ['a name with a remark of its own', `Read \`src/ok.ts\` and ${GONE} (the big one) first.\n`],
    ['a list with nothing else', `Read ${GONE} and \`./src/gone.ts\` first.\n`],
  ],
}

for (const [kind, cases] of Object.entries(TAKEN_OUT))
  for (const [name, before, after] of cases)
    t.test(`${kind}: ${name}`, async t => {
      const { repo } = brokenProject(t, before)
      const { api, explanations } = await explained(repo)
      t.ok(explanations.length > 0)
      const choices = explanations.flatMap(({ id, offers, removal }) =>
        [...offers, removal].filter(offer => offer?.choice.change?.kind === kind).map(offer => ({ id, ...offer.choice })),
      )
      if (after === undefined) return t.strictSame(choices, [])
      const { applied, refused, remaining } = await api('approve', { choices })
      t.strictSame([repo.read('CLAUDE.md'), applied.length, refused, remaining], [after, explanations.length, [], 0])
      await api('undo')
      t.equal(repo.read('CLAUDE.md'), before)
    })

t.test('an item that describes what is gone is offered for removal, and one that only starts with it is not', async t => {
  const { repo } = brokenProject(t, `- **${GONE}** (since \`v2\`): small helpers, and more\n- ${GONE} is slow, so prefer \`src/ok.ts\`\n`)
  t.strictSame((await explained(repo)).explanations.map(titlesOf), [['remove the text'], []])
})

t.test('a removal takes only the text that was shown', async t => {
  const twin = `- Use ${GONE}, and be quick\n`
  const { repo } = brokenProject(t, `${twin}- Keep\n${twin}\nUse ${GONE} for\nsmall jobs.\n`)
  const { api, explanations } = await explained(repo)
  repo.write({ 'CLAUDE.md': repo.read('CLAUDE.md').replace('small jobs', 'the jobs that Ana names') })
  const { refused } = await api('approve', {
    choices: [explanations[1], explanations[2]].map(({ id, removal }) => ({ id, ...removal.choice })),
  })
  t.match(refused, { length: 1, 0: { line: 5, why: /has changed/ } })
  t.equal(repo.read('CLAUDE.md'), `${twin}- Keep\n\nUse ${GONE} for\nthe jobs that Ana names.\n`)
})
