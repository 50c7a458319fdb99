import t from 'tap'
import { AGENTS, needing } from '../reader/agents/agents.js'
import { conversationWith } from './real-agent.js'

const count = (text: string | undefined, part: string) => (text ?? '').split(part).length - 1

for (const agent of AGENTS) {
  const { name } = agent

  t.test(`${name} with a project's hooks`, needing(agent), async t => {
    const { driver, memd, run, trustCodexHooks, putMemdOnPath } = await conversationWith(t, name)
    const trust = async () => name === 'codex' && (await trustCodexHooks())
    t.equal(memd('hooks', 'install', '--agent', name, '--project').status, 0)
    await trust()
    const teammate = await run([driver.shell('git status')])
    t.same([teammate.status, teammate.heard.length], [0, 2], 'a teammate without memd works as before')
    t.notMatch(teammate.heard.join(), /memd checked|memd: |memd agent-hook/)
    t.notMatch(teammate.stderr, /memd: |not found|hook.*(fail|error)/i)

    putMemdOnPath()
    const { heard } = await run([driver.shell('git mv src/api.ts lib/api.ts')])
    t.same([count(heard[0], 'memd checked the loaded'), count(heard[1], 'says `src/api.ts`')], [1, 1], 'one with memd is told')
  })
}
