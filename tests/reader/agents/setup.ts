import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { BIN, linkTo, sandbox, writeTree } from '../../helpers/sandbox.js'
import { programOf, type TestAgent } from './agents.js'
import { scriptedModel, type Turn } from './model.js'
import { memory, PROOF } from './project.js'

/** A repository with a false statement, and a user whose only agent talks to the scripted model. */
export async function withAgent(t, agent: TestAgent, script: (request: any, count: number) => Turn) {
  const { base, home, env, repo } = sandbox(t)
  const model = await scriptedModel(script)
  t.teardown(model.close)
  const places = { root: repo.root, outside: path.join(base, 'outside.txt'), traces: path.join(base, 'traces') }
  const user = agent.user(model.url, places)
  writeTree(home, user.home)
  writeTree(base, {
    'outside.txt': 'MARK_OUTSIDE\n',
    [`bin/${agent.name}`]: linkTo(programOf(agent)),
    'bin/node': linkTo(process.execPath),
  })
  writeTree(
    base,
    Object.fromEntries(
      ['git', 'touch', 'sh', 'bash'].map(name => [`bin/${name}`, linkTo(repo.run('sh', ['-c', `command -v ${name}`]).stdout.trim())]),
    ),
  )
  for (const folder of ['traces', 'tmp']) fs.mkdirSync(path.join(base, folder))
  repo.commit({ 'CLAUDE.md': memory(places), 'src/lease.js': `// Leases\n${PROOF}\n` })
  // The scripted model refuses to be a proxy, so nothing that an agent tries by itself leaves the machine.
  const offline = { HTTPS_PROXY: model.url, NO_PROXY: '127.0.0.1' }
  const agentEnv = { ...env, ...user.env, ...offline, PATH: path.join(base, 'bin'), TMPDIR: path.join(base, 'tmp') }

  /** Not `repo.memd`, which would block the model in this process. */
  const review = (changes = {}) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>(resolve => {
      const options = { cwd: repo.root, env: { ...agentEnv, ...changes } }
      execFile(
        process.execPath,
        [BIN, 'review', 'CLAUDE.md', '--reader', agent.name, '--format', 'json'],
        options,
        (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
      )
    })
  return { base, home, repo, places, env: agentEnv, requests: model.requests, review }
}
