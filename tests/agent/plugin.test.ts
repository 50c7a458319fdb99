import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { CLAUDE_EVENTS } from '../../hooks/agent/agents/claude.js'
import { runAsync } from '../helpers/daemon.js'
import { PROJECT, Repo } from '../helpers/sandbox.js'
import { AGENTS, needing } from '../reader/agents/agents.js'
import { conversationWith } from './real-agent.js'

const options = needing(AGENTS.find(({ name }) => name === 'claude')!)
const START = 'found 1 false statement:\n- CLAUDE.md:1 says `src/db.ts`'
const BROKEN = '- CLAUDE.md:2 says `src/api.ts`, but an uncommitted change moved it'
const MOVE = 'git mv src/api.ts lib/api.ts'
const VERIFY = 'mcp__plugin_memd_memd__verify'
const MANIFEST = '.claude-plugin/plugin.json'

/** The plugin is installed from a copy of `dist/` alone, in a folder whose name a shell would mangle. */
async function withPlugin(t) {
  const box = await conversationWith(t, 'claude')
  const folder = path.join(box.base, "Ana's $packages/dist")
  fs.cpSync(path.join(PROJECT, 'dist'), folder, { recursive: true })
  async function plugin(...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await runAsync(new Repo(box.repo.root, box.env), path.join(box.base, 'bin/claude'), [
      'plugin',
      ...args,
    ])
    t.equal(status, 0, `claude plugin ${args[0]}`, { stdout, stderr })
    return stdout
  }
  await plugin('marketplace', 'add', folder)
  await plugin('install', 'memd@memd')
  return { ...box, folder, plugin }
}

t.test('it hooks what the settings hook', async t => {
  const { hooks } = JSON.parse(fs.readFileSync(path.join(PROJECT, 'dist', MANIFEST), 'utf8'))
  t.strictSame(
    Object.entries<any>(hooks).map(([event, [{ matcher }]]) => [event, matcher]),
    Object.entries(CLAUDE_EVENTS),
  )
})

t.test('it validates, speaks to the model once, and is gone when uninstalled', options, async t => {
  const { folder, plugin, driver, memd, run } = await withPlugin(t)
  for (const target of [folder, path.join(folder, MANIFEST)]) t.match(await plugin('validate', '--strict', target), 'Validation passed')

  const told = (request: string) => [START, BROKEN].map(notice => request.split(notice).length - 1)
  const [breaking, mending] = [driver.shell(`${MOVE} && false`), driver.shell('git mv lib/api.ts src/api.ts')]
  t.same(
    (await run([breaking, mending])).heard.map(told),
    [
      [1, 0],
      [1, 1],
      [1, 1],
    ],
    'at the start, and after a command that fails',
  )

  memd('hooks', 'install', '--agent', 'claude')
  t.same(
    (await run([breaking, mending])).heard.map(told),
    [
      [1, 0],
      [1, 1],
      [1, 1],
    ],
    'with the hooks in the settings too',
  )

  memd('hooks', 'uninstall', '--agent', 'claude')
  await plugin('uninstall', 'memd@memd')
  t.same((await run([breaking])).heard.map(told), [
    [0, 0],
    [0, 0],
  ])
})

t.test('its MCP server checks the worktree that the agent has entered', options, async t => {
  const { repo, driver, run } = await withPlugin(t)
  const verify = (input = {}) => ({ name: VERIFY, input })
  const calls = [
    driver.shell('true'),
    verify(),
    { name: 'EnterWorktree', input: { name: 'side' } },
    driver.shell(MOVE),
    verify(),
    verify({ folder: repo.root }),
  ]
  const { heard } = await run(calls, ['--allowedTools', VERIFY])
  const answers = Array.from(heard.at(-1)!.matchAll(/^\{"root":.*\}$/gm), ([json]) => JSON.parse(json))
  t.same(
    answers.map(({ root, items }) => [path.relative(repo.root, root), items.some(item => item.replacement === 'lib/api.ts')]),
    [
      ['', false],
      ['.claude/worktrees/side', true],
      ['', false],
    ],
  )
})
