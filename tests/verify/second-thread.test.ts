import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import t from 'tap'
import { copyOfMemd } from '../helpers/daemon.js'
import { sandbox } from '../helpers/sandbox.js'

const parts = verb =>
  Object.fromEntries(Array.from({ length: 700 }, (_, n) => [`src/part${n}.ts`, `export function ${verb}Part${n}() {\n  return ${n}\n}\n`]))
const skip = os.availableParallelism() < 2 && 'needs two cores'

t.test('a repository large enough for a second thread gets the same verdicts with one that works, fails or dies', { skip }, async t => {
  const { repo, base, env } = sandbox(t)
  repo.commit({
    ...parts('load'),
    'src/base.ts': 'export class Store {\n  flush() {\n    return 1\n  }\n}\n',
    'src/cart.ts': 'export class Cart extends Store {}\n',
    'CLAUDE.md': '- Call `loadPart3()` first.\n- Call `loadPart690()` last.\n- `Cart.flush` saves.\n',
  })
  const sha = repo.commit(parts('fetch')).slice(0, 7)
  await sleep(50)

  const bin = copyOfMemd(path.join(base, 'memd'))
  const [entry, trace] = [path.join(base, 'memd/dist/thread.js'), path.join(base, 'jobs')]
  const onJob = action => `require('node:worker_threads').parentPort.on('message', ({ job }) => { ${action} });\n`
  const THREADS = {
    works: onJob(`require('node:fs').appendFileSync(${JSON.stringify(trace)}, job + '\\n')`) + fs.readFileSync(entry, 'utf8'),
    fails: 'throw new Error("half removed")',
    'dies with a portion in its hands': `require('node:worker_threads').parentPort.on('message', ({ input }) => { if (input.job) Atomics.add(input.job.next, 0, 150); process.exit() })`,
  }
  for (const [name, script] of Object.entries(THREADS)) {
    fs.writeFileSync(entry, script)
    fs.rmSync(env.MEMD_HOME, { recursive: true, force: true })
    const { claims } = JSON.parse(repo.run(process.execPath, [bin, 'verify', '--format', 'json']).stdout)
    t.strictSame(
      claims.map(claim => [claim.verdict, claim.evidence[0].text]),
      [
        ['CONTRADICTED', `${sha} renamed it to fetchPart3 in src/part3.ts`],
        ['CONTRADICTED', `${sha} renamed it to fetchPart690 in src/part690.ts`],
        ['CONFIRMED', 'src/base.ts:2 declares it in Store'],
      ],
      name,
    )
  }
  t.match(fs.readFileSync(trace, 'utf8'), /^scan$/m, 'the thread was given a search')
})
