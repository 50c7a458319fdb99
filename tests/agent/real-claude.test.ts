import path from 'node:path'
import t from 'tap'
import { AGENTS, needing } from '../reader/agents/agents.js'
import { conversationWith, PROMPT } from './real-agent.js'

const options = needing(AGENTS.find(({ name }) => name === 'claude')!)
const START = 'found 1 false statement:\n- CLAUDE.md:1 says `src/db.ts`'
const BROKEN = '- CLAUDE.md:2 says `src/api.ts`, but an uncommitted change moved it'
const MOVE = 'git mv src/api.ts lib/api.ts'

async function installed(t) {
  const box = await conversationWith(t, 'claude')
  box.memd('hooks', 'install', '--agent', 'claude')
  return box
}

t.test('a subagent is told for itself, and its parent hears what it broke', options, async t => {
  const { driver, run } = await installed(t)
  const input = { description: 'Move', prompt: 'MARK_TASK', subagent_type: 'general-purpose', run_in_background: false }
  const { heard } = await run([{ name: 'Agent', input }, driver.shell(MOVE)])
  t.same(
    heard.map(request => [request.includes(PROMPT) ? 'parent' : 'subagent', request.includes(START), request.includes(BROKEN)]),
    [
      ['parent', true, false],
      ['subagent', true, false],
      ['subagent', true, true],
      ['parent', true, true],
    ],
  )
})

t.test('a rule and a skill are told of in the request that first holds them', options, async t => {
  const { repo, driver, run } = await installed(t)
  repo.commit({
    '.claude/rules/pages.md': '---\npaths: ["web/*.ts"]\n---\nMARK_RULE: leases are in `src/lease.js`.\n',
    '.claude/skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships\n---\nMARK_SKILL: read [the leases](../../../src/lease.js).\n',
  })
  repo.git('mv', 'src/lease.js', 'lib/lease.js')
  repo.commit()
  const read = file => driver.read!(path.join(repo.root, file))
  const { heard } = await run([read('src/api.ts'), read('web/page.ts'), { name: 'Skill', input: { skill: 'ship' } }])
  const firstWith = (text: string) => heard.findIndex(request => request.includes(text))
  t.same(['Mail is sent by', '- web/CLAUDE.md:1 says', 'MARK_RULE', '- .claude/rules/pages.md:4 says'].map(firstWith), [2, 2, 2, 2])
  t.same(['MARK_SKILL', '- .claude/skills/ship/SKILL.md:5 says'].map(firstWith), [3, 3])
})

t.test('a worktree that it enters is checked, and not the first checkout', options, async t => {
  const { repo, driver, run } = await installed(t)
  repo.write({ 'CLAUDE.md': repo.read('CLAUDE.md').replace('src/db.ts', 'lib/db.ts') })
  const { heard } = await run([{ name: 'EnterWorktree', input: { name: 'side' } }, driver.shell(MOVE)])
  t.same(
    heard.map(request => [request.includes(START), request.includes(BROKEN)]),
    [
      [false, false],
      [true, false],
      [true, true],
    ],
  )
  t.match(repo.read('src/api.ts'), 'api', 'the move was made in the worktree')
})

t.test('started in a worktree', options, async t => {
  const { repo, driver, run } = await installed(t)
  repo.write({ 'CLAUDE.md': repo.read('CLAUDE.md').replace('src/db.ts', 'lib/db.ts') })
  const { heard } = await run([driver.shell(MOVE)], ['--worktree', 'side'])
  t.same(
    heard.map(request => [request.includes(START), request.includes(BROKEN)]),
    [
      [true, false],
      [true, true],
    ],
  )
})

t.test('a subagent in a worktree of its own', options, async t => {
  const { repo, driver, run } = await installed(t)
  const input = {
    description: 'Move',
    prompt: 'MARK_TASK',
    subagent_type: 'general-purpose',
    run_in_background: false,
    isolation: 'worktree',
  }
  const { heard } = await run([{ name: 'Agent', input }, driver.shell(MOVE)])
  t.same(
    heard.map(request => [request.includes(START), request.includes(BROKEN)]),
    [
      [true, false],
      [true, false],
      [true, true],
      [true, false],
    ],
  )
  t.match(repo.read('src/api.ts'), 'api', "the parent's checkout is as it was")
})

t.test("with the user's hooks and the project's, everything is said once", options, async t => {
  const { driver, memd, run, putMemdOnPath } = await installed(t)
  memd('hooks', 'install', '--agent', 'claude', '--project')
  putMemdOnPath()
  const { heard } = await run([driver.shell(MOVE)])
  t.same(
    [START, BROKEN].map(notice => heard[1].split(notice).length - 1),
    [1, 1],
  )
})
