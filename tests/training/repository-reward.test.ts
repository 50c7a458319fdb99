import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { RUBRIC_VERSION } from '../../daemon/audits/score/grades.js'
import { apiOf } from '../helpers/api.js'
import { linkTo, PROJECT, Repo, writeTree } from '../helpers/sandbox.js'
import { batch, COMMANDS, FALSE, lines, RULE, shop, SOUND } from './shop.js'

const CACHE = '.claude/artibot/audit-cache.json'
const HUGE = RULE.repeat(20_000)
const rewardOf = async repo => (await apiOf(repo)('score')).summary.reward

/** The reward with these changes, which are then taken back. */
async function rewardWith(repo, changes) {
  repo.write(changes)
  const reward = await rewardOf(repo)
  repo.git('checkout', '--', '.')
  repo.git('clean', '-fdxq')
  return reward
}

t.test('nothing that silences a finding changes the reward', async t => {
  const wrong = lines(FALSE, '```sh', 'npm run deploy', '```')
  const { repo, env } = shop(t, { 'CLAUDE.md': SOUND + RULE, '.claude/rules/old.md': wrong, 'notes.txt': FALSE })
  const reward = await rewardOf(repo)
  t.ok(reward < (await rewardWith(repo, { '.claude/rules/old.md': null })), 'the false lines cost')
  for (const config of [
    { ignore: ['.claude/**'] },
    { ignore: ['CLAUDE.md'] },
    { rules: { PATH: false, SCRIPT: false } },
    { fences: false },
    { sources: ['*.txt'] },
  ]) {
    repo.write({ '.memd.json': JSON.stringify(config) })
    t.strictSame((await apiOf(repo)('verify')).problems, [], 'the config is valid')
    t.equal(await rewardWith(repo, {}), reward, JSON.stringify(config))
  }
  t.equal(
    await rewardWith(repo, { '.claude/rules/old.md': `---\naudit-skip: true\n---\n${wrong}` }),
    await rewardWith(repo, { '.claude/rules/old.md': `---\naudit-keep: true\n---\n${wrong}` }),
  )
  t.ok((await rewardWith(repo, { '.claude/rules/old.md': wrong.replace(/\.$/gm, '. <!-- memd-ignore -->') })) <= reward)
  t.equal(repo.memd('verify').status, 1)
  repo.memd('dismiss', '--all', '--shared')
  t.equal(repo.memd('verify').status, 0)
  t.equal(await rewardOf(repo), reward, 'dismissals')
  writeTree(env.MEMD_HOME, { 'config.json': JSON.stringify({ ignore: ['.claude/**'] }) })
  t.equal(await rewardOf(repo), reward, "the user's config")
})

t.test('it covers what an agent loads in the repository, and nothing else', async t => {
  const fixture = { 'tests/fixtures/blog/package.json': '{}' }
  const { repo, home } = shop(t, { 'CLAUDE.md': `${SOUND}@docs/more.md\n`, 'docs/more.md': '', ...fixture })
  const reward = await rewardOf(repo)
  for (const file of [
    'docs/more.md',
    '.claude/rules/money.md',
    '.github/copilot-instructions.md',
    'CLAUDE.local.md',
    'src/billing/AGENTS.md',
  ])
    t.ok((await rewardWith(repo, { [file]: RULE })) > reward, file)
  for (const file of ['.cursor/rules/plain.md', 'tests/fixtures/blog/CLAUDE.md']) {
    t.equal(await rewardWith(repo, { [file]: RULE + FALSE }), reward, file)
    t.equal(await rewardWith(repo, { [file]: HUGE }), reward, `${file}, too large`)
  }
  writeTree(home, { '.claude/CLAUDE.md': RULE + FALSE })
  t.equal(await rewardOf(repo), reward, 'the global file')
})

t.test('a loaded file that cannot be checked makes it 0', async t => {
  const { repo, base } = shop(t, { 'CLAUDE.md': `${SOUND}@tests/fixtures/blog/more.md\n`, 'tests/fixtures/blog/package.json': '{}' })
  writeTree(base, { 'outside.md': FALSE })
  const reward = await rewardOf(repo)
  t.ok(reward > 0)
  t.equal(await rewardWith(repo, { 'AGENTS.md': HUGE }), 0, 'too large')
  t.equal(await rewardWith(repo, { 'tests/fixtures/blog/more.md': HUGE }), 0, 'imported from a fixture')
  t.equal(await rewardWith(repo, { '.claude/rules/a.md': `\0${FALSE}` }), 0, 'binary')
  t.equal(await rewardWith(repo, { 'AGENTS.md': linkTo('../outside.md') }), 0, 'a link out')
  t.equal(await rewardWith(repo, { 'AGENTS.md': linkTo('nowhere.md') }), reward, 'a broken link hides nothing')
  repo.write({ 'AGENTS.md': HUGE, '.memd.json': JSON.stringify({ ignore: ['AGENTS.md'] }) })
  t.match(repo.memd('score').stdout, /Reward: 0\.0000\n[^]*AGENTS.md.*so the reward is 0/)
  const [beside, instead] = batch(repo, { path: 'CLAUDE.md', text: SOUND }, { path: 'AGENTS.md', text: RULE })
  t.match(beside, { reward: 0, problems: [{ file: 'AGENTS.md' }] })
  t.ok(instead.reward > reward)
})

t.test('the cache has the reward, the commit and the rubric, from the main worktree only', async t => {
  const { repo, base, home, env, addRepo } = shop(t)
  const cache = () => JSON.parse(repo.read(path.join(home, CACHE)))
  const origin = () => ({ repo: repo.root, commit: repo.git('rev-parse', 'HEAD'), rubric: RUBRIC_VERSION })
  repo.memd('watch')
  const { reward } = repo.json('score').summary
  t.has(cache(), { files: [origin()], repos: [{ ...origin(), reward }], summary: { reward } })

  const before = cache()
  const linked = new Repo(path.join(base, 'linked'), env)
  repo.git('worktree', 'add', '--quiet', linked.root)
  linked.commit({ 'CLAUDE.md': COMMANDS })
  t.ok(linked.json('score').summary.reward < reward)
  t.strictSame(cache(), before)

  repo.commit({ 'CLAUDE.md': SOUND + RULE })
  const empty = addRepo('empty')
  empty.memd('watch')
  t.equal(linked.memd('rollup').status, 0)
  const better = batch(repo, { text: SOUND + RULE })[0].reward
  t.strictSame(cache().repos, [
    { repo: empty.root, reward: 0.05, commit: null, rubric: RUBRIC_VERSION },
    { ...origin(), reward: better },
  ])
  t.ok(Math.abs(cache().summary.reward - (better + 0.05) / 2) < 1e-6, 'a repository without memory files counts too')
  empty.memd('unwatch')
  t.equal(cache().summary.reward, better)
})

t.test("the first release's cache keeps its entries", async t => {
  const { repo, home, addRepo } = shop(t)
  const other = addRepo('other')
  other.memd('watch')
  const { files } = JSON.parse(fs.readFileSync(path.join(PROJECT, 'tests/upgrade/release-0.1.0.json'), 'utf8'))
  const old = JSON.parse(files[`home/${CACHE}`].latin1)
  const [entry] = old.files.filter(file => file.repo).map(file => ({ ...file, repo: other.root }))
  writeTree(home, { [CACHE]: JSON.stringify({ ...old, files: [entry] }) })
  const { summary } = repo.json('score')
  const cache = JSON.parse(repo.read(path.join(home, CACHE)))
  t.strictSame(cache.files[0], { ...entry, commit: null, rubric: 1 })
  t.has(cache.summary, { count: 2, avgScore: (entry.score + summary.avgScore) / 2, reward: summary.reward })
})
