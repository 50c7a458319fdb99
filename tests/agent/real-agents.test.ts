import path from 'node:path'
import t from 'tap'
import { AGENTS, needing } from '../reader/agents/agents.js'
import { conversationWith } from './real-agent.js'

for (const agent of AGENTS) {
  const { name } = agent

  t.test(`${name} hears at the start, on opening a folder, after an edit and after a failed command`, needing(agent), async t => {
    const { repo, driver, sha, memd, run, trustCodexHooks } = await conversationWith(t, name)
    const { memory } = driver
    t.equal(memd('hooks', 'install', '--agent', name).status, 0)
    if (name === 'codex') {
      t.notMatch((await run([])).heard.join(), 'memd checked', 'the install has not granted trust')
      await trustCodexHooks()
    }
    const inRepo = file => path.join(repo.root, file)
    const reads = driver.read ? [driver.read(inRepo('src/jobs.ts')), driver.read(inRepo('web/page.ts'))] : []
    const { heard, status, stderr } = await run([
      ...reads,
      driver.write(inRepo('src/jobs.ts'), 'export const none = 1\n'),
      driver.shell('git mv src/api.ts lib/api.ts && exit 3'),
      driver.verify,
    ])
    t.equal(status, 0, 'the agent ends well', { stderr })
    const firstWith = (notice: string) => heard.findIndex(request => request.includes(notice))
    t.equal(firstWith(`found 1 false statement:\n- ${memory}:1 says \`src/db.ts\`, but ${sha} moved it to lib/db.ts.`), 0, 'at the start')
    t.equal(
      firstWith(`- web/${memory}:1 says \`src/mail.ts\``),
      firstWith('Mail is sent by'),
      'a nested file, if and when the agent loads it',
    )
    t.equal(firstWith(`- ${memory}:3 says \`jobsSetup()\`, but an uncommitted change removed it`), reads.length + 1, 'after the edit')
    t.equal(
      firstWith(`- ${memory}:2 says \`src/api.ts\`, but an uncommitted change moved it`),
      reads.length + 2,
      'after the failed command',
    )
    t.equal(firstWith('CONTRADICTED'), reads.length + 3, 'the MCP server answers')
  })
}
