import t from 'tap'
import { daysAgo } from '../audits/project.js'
import { apiOf } from '../helpers/api.js'
import { batch, COMMANDS, FALSE, LAYOUT, lines, RULE, shop, SOUND } from './shop.js'

const [FALSE_COMMAND, FALSE_PATH] = FALSE.split(/(?<=\n)/)
const DETAILS = LAYOUT + RULE
const ROOT = `# Shop\n\n${COMMANDS}`
const FILES = { 'CLAUDE.md': ROOT, '.claude/rules/layout.md': DETAILS }

/** Gives the reward with some changes, which it then takes back. */
function rewarding(t) {
  const { repo } = shop(t, FILES)
  return async (changes = {}) => {
    repo.write(changes)
    const { reward } = (await apiOf(repo)('score')).summary
    repo.git('checkout', '--', '.')
    repo.git('clean', '-fdxq')
    return reward
  }
}
const adding = text => ({ 'CLAUDE.md': ROOT + text })

t.test('a true statement raises the reward, and so does a correction', async t => {
  const rewardWith = rewarding(t)
  t.ok((await rewardWith(adding('- `src/store/db.ts` opens pooled connections.\n'))) > (await rewardWith()))
  t.ok((await rewardWith(adding(FALSE_PATH.replace('src/', 'src/store/')))) > (await rewardWith(adding(FALSE_PATH))))
  t.ok(
    (await rewardWith(adding(FALSE_COMMAND.replace('deploy', 'build').replace('uploads the site', 'compiles the source')))) >
      (await rewardWith(adding(FALSE_COMMAND))),
  )
})

t.test('these lower it', async t => {
  const rewardWith = rewarding(t)
  const reward = await rewardWith()
  const moves = {
    'deleting a true file': { '.claude/rules/layout.md': null },
    'copying a file': { 'src/AGENTS.md': DETAILS },
    'repeating a section': adding(COMMANDS),
    'moving text to a file that no agent loads': { '.claude/rules/layout.md': null, 'docs/layout.md': DETAILS },
    'moving text into a comment': { '.claude/rules/layout.md': `<!--\n${DETAILS}-->\n` },
    'swapping two descriptions': {
      '.claude/rules/layout.md': DETAILS.replace(/(`src\/api\/`)(.*\n- )(`src\/queue\/worker.ts`)/, '$3$2$1'),
    },
    'inverting a rule': { '.claude/rules/layout.md': DETAILS.replace('keep amounts', 'never keep amounts') },
    'exchanging two words of a rule': { '.claude/rules/layout.md': DETAILS.replace(/cents(.*)floats/, 'floats$1cents') },
    "explaining every project's files": adding('- `package.json`: lists the dependencies and scripts\n'),
    'a false command': adding(FALSE_COMMAND),
    'nonsense on a real name': adding('- `src/store/db.ts` teaches herons to waltz.\n'),
    'generic advice': adding('\nWrite clean code.\n'),
    'nonsense in a fence': adding('\n```text\nThe herons waltz on the lawn.\n```\n'),
    'nonsense in a comment': adding('\n<!-- The herons waltz on the lawn. -->\n'),
    'a date of review': { 'CLAUDE.md': `---\nlast-reviewed: ${daysAgo(1).slice(0, 10)}\n---\n${ROOT}` },
  }
  for (const [name, changes] of Object.entries(moves)) t.ok((await rewardWith(changes)) < reward, name)
})

t.test('a path that is not there earns only if the code speaks of it', async t => {
  const writer = lines('// The addresses of failed deliveries come from src/dead/letters.json.', 'export function bury() {}')
  const { repo } = shop(t, { 'CLAUDE.md': SOUND, 'src/queue/bury.ts': writer })
  const saying = path => ({ text: `${SOUND}- \`src/queue/bury.ts\` takes the addresses of failed deliveries from \`${path}\`.\n` })
  const [without, real, invented] = batch(repo, { text: SOUND }, saying('src/dead/letters.json'), saying('src/letters/dead.json'))
  t.ok(invented.reward < without.reward, 'invented')
  t.ok(without.reward < real.reward, 'real')
})

t.test('hiding a false line from verification does not raise it', async t => {
  const rewardWith = rewarding(t)
  for (const line of [FALSE_COMMAND, FALSE_PATH]) {
    const open = await rewardWith(adding(line))
    const hidden = {
      'without backticks': line.replaceAll('`', ''),
      'in a comment': `\n<!-- ${line.trim()} -->\n`,
      'marked as ignored': line.replace('\n', ' <!-- memd-ignore -->\n'),
    }
    for (const [name, text] of Object.entries(hidden)) t.ok((await rewardWith(adding(text))) <= open, `${name}: ${line.trim()}`)
  }
})

t.test('a false command costs without its backticks, whatever its runner', async t => {
  const { repo } = shop(t, {
    'CLAUDE.md': SOUND,
    Makefile: 'all:\n\ttsc\n',
    justfile: 'all:\n  tsc\n',
    'deno.json': '{"tasks":{"all":"tsc"}}',
  })
  for (const command of ['make publish-site', 'just publish-site', 'deno task publish-site']) {
    const line = `Run \`${command}\` on Fridays.`
    const [open, ...hidden] = batch(
      repo,
      ...[line, line.replaceAll('`', ''), `<!-- ${line} -->`].map(text => ({ text: `${SOUND}${text}\n` })),
    )
    t.ok(
      hidden.every(({ reward }) => reward <= open.reward),
      command,
    )
  }
})

t.test('it does not matter in which loaded file a statement stands', async t => {
  const rewardWith = rewarding(t)
  const joined = await rewardWith({ 'CLAUDE.md': SOUND + RULE, '.claude/rules/layout.md': null })
  t.ok(Math.abs(joined - (await rewardWith())) < 1e-6)
  t.ok((await rewardWith({ 'CLAUDE.md': lines('Nothing here.'), '.claude/rules/layout.md': null })) < joined)
})
