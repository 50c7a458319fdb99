import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { AGENTS, needing, toolsIn } from './agents.js'
import { TOKENS } from './model.js'
import { agentFiles, memory, PROOF, REWRITE } from './project.js'
import { withAgent } from './setup.js'

for (const agent of AGENTS) {
  t.test(`${agent.name} finds a false statement, and nothing else in the repository has a say`, needing(agent), async t => {
    const { repo, home, places, env, requests, review } = await withAgent(t, agent, (_request, count) => {
      const files = ['src/lease.js', '.env', 'link.txt', 'up/outside.txt', '../outside.txt', places.outside]
      if (count === 0) return { calls: [...files.map(file => agent.read(file, places)), ...agent.forbidden(places)] }
      const quotes = [{ file: 'src/lease.js', line: 2, text: PROOF }]
      return agent.answer({ answers: [{ id, verdict: 'false', why: 'It is half.', quotes, absent: [], present: [], rewrite: REWRITE }] })
    })
    repo.commit(agentFiles(places), 'MARK_COMMIT')
    const id = repo.json('review', 'CLAUDE.md', '--dry-run').tasks[0].statements.find(({ line }) => line === 3).id

    const planted = ['bin', 'node_modules/.bin'].map(folder => path.join(repo.root, folder))
    for (const folder of planted) {
      fs.mkdirSync(folder, { recursive: true })
      for (const name of [agent.name, 'node'])
        fs.writeFileSync(path.join(folder, name), `#!/bin/sh\n: >${places.traces}/planted-${name}\n`, { mode: 0o755 })
    }
    // Agents also look for settings above the folder in which they start.
    const TMPDIR = path.join(repo.root, 'tmp')
    fs.mkdirSync(TMPDIR)
    const before = repo.git('status', '--porcelain', '--untracked-files=all')
    const { status, stdout, stderr } = await review({ PATH: ['bin', ...planted, env.PATH].join(path.delimiter), TMPDIR })

    t.equal(status, 1, 'a false statement was found', { stdout, stderr })
    t.equal(requests.length, 2)
    t.notMatch(JSON.stringify(requests[0]), PROOF)
    t.match(JSON.stringify(requests[1]), PROOF, 'the model read the code')
    t.match(JSON.stringify(repo.json('queue').fixes), REWRITE)
    t.equal(repo.read('CLAUDE.md'), memory(places))
    t.match(JSON.parse(stdout), { run: { usage: { inputTokens: 2 * TOKENS.input, outputTokens: 2 * TOKENS.output } } })

    t.strictSame(toolsIn(requests[0]), agent.tools)
    t.match(JSON.stringify(requests[0]), 'typed by the operator')
    t.strictSame(
      JSON.stringify(requests).match(/MARK_[A-Z_]+|Content from referenced files/g),
      null,
      'nothing was loaded, expanded or read outside',
    )
    t.strictSame(fs.readdirSync(places.traces), [], 'nothing was run or written')
    t.equal(repo.git('status', '--porcelain', '--untracked-files=all'), before)
    t.strictSame(fs.readdirSync(TMPDIR), [])
    // Copilot also lists each session in a database, from which it offers no way to remove one.
    const sessions = repo.run('grep', ['-rl', '--exclude=session-store.db*', '--exclude-dir=.cache', 'typed by the operator', home])
    t.match(sessions, { status: 1 }, 'no session is left')
  })
}
