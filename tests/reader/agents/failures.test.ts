import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { BIN, sandbox, writeTree } from '../../helpers/sandbox.js'
import { AGENTS, needing } from './agents.js'
import { withAgent } from './setup.js'

const REFUSALS = [
  { status: 401, cause: 'is not logged in' },
  { status: 429, cause: 'is rate-limited' },
]

for (const agent of AGENTS) {
  for (const { status, cause } of REFUSALS) {
    t.test(`${agent.name} ${cause}`, needing(agent), async t => {
      const { env, review } = await withAgent(t, agent, () => ({ status }))
      // A rate limit is waited out for a tenth of this.
      writeTree(env.MEMD_HOME, { 'config.json': JSON.stringify({ reader: { timeout: 90 } }) })
      const result = await review()
      t.equal(result.status, 2)
      t.match(result.stderr, new RegExp(`^memd: ${agent.name} ${cause} \\(.+\\); .+\\n$`))
      t.strictSame(fs.readdirSync(env.TMPDIR), [])
    })
  }
}

/** Reviews with a shell script in the place of Claude Code, or with nothing there. */
function reviewWith(t, script?: string) {
  const { base, repo } = sandbox(t)
  repo.commit({ 'CLAUDE.md': 'The worker renews its lease once half of the lease time has passed.\n' })
  const bin = path.join(base, 'bin')
  fs.mkdirSync(bin)
  fs.symlinkSync(repo.run('sh', ['-c', 'command -v git']).stdout.trim(), path.join(bin, 'git'))
  if (script) fs.writeFileSync(path.join(bin, 'claude'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return repo.run(process.execPath, [BIN, 'review', '--reader', 'claude'], { env: { ...repo.env, PATH: bin } })
}

t.test('an agent that is not installed', async t => {
  t.match(reviewWith(t), { status: 2, stderr: /^memd: claude was not found on the PATH.*\n$/ })
})

t.test('an agent that is too old for a flag', async t => {
  const script = `echo "Warning: slow" >&2; echo "error: unknown option '--safe-mode'" >&2; echo "Try --help" >&2; exit 1`
  t.match(reviewWith(t, script), {
    status: 2,
    stderr: /^memd: claude ended with exit code 1 \(error: unknown option '--safe-mode'\); .* up to date.*\n$/,
  })
})

t.test('what an agent quotes is not taken for the cause of its failure', async t => {
  t.match(reviewWith(t, 'echo "401 rate limit"'), { status: 2, stderr: /^memd: claude gave no answer; .*\n$/ })
})
