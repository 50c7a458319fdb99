import path from 'node:path'
import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { folderNameOf } from '../../daemon/personal/promote/folder-name.js'
import { userQueue } from '../../daemon/queue/queue.js'
import { daemonSandbox, eventually, SMALL_PROJECT } from '../helpers/daemon.js'
import { movedFrom, writeTree } from '../helpers/sandbox.js'
import { GLOBAL, learnings, memory } from './fixtures.js'

const TWICE = learnings('- (2024-01-01) [tip] Vacuum the ledger weekly', '- (2024-01-02) [tip] The ledger is vacuumed weekly')

function watchedHome(t) {
  const box = daemonSandbox(t)
  const folder = `.claude/projects/${folderNameOf(box.repo.root)}/memory`
  box.repo.commit(SMALL_PROJECT)
  writeTree(box.home, { '.claude/settings.json': '{}\n' })
  return {
    ...box,
    saved: {
      [`${folder}/MEMORY.md`]: '- [Queries](db.md)\n',
      [`${folder}/db.md`]: memory('project', 'Queries', 'Queries live in `src/db.ts`.'),
    },
    // Read from the disk, since asking would itself cause a check.
    findings: () =>
      userQueue(resolvePaths(box.env))
        .pending()
        .map(({ finding }) => `${path.basename(finding.file)} ${finding.rule}`),
  }
}

t.test('the daemon notices new personal memory, and commits that make it false', async t => {
  const { repo, home, init, idle, saved, findings } = watchedHome(t)
  const becomes = async (...wanted) => t.strictSame(await eventually(findings, wanted), wanted)
  await init()
  await idle()
  writeTree(home, { [GLOBAL]: TWICE, ...saved })
  await becomes('global-long-term-memory.md duplicate', 'db.md repository')
  repo.commit({ 'lib/db.ts': movedFrom('src/db.ts') })
  await becomes('global-long-term-memory.md duplicate', 'db.md contradicted')
  t.match(repo.memd('status').stdout, '2 findings on your own memory')
  writeTree(home, { [GLOBAL]: learnings() })
  await becomes('db.md contradicted')
})

t.test('the rollup queues what it finds in personal memory, and changes nothing', async t => {
  const { repo, home, saved, findings } = watchedHome(t)
  writeTree(home, { [GLOBAL]: TWICE, ...saved })
  repo.memd('watch')
  t.match(repo.memd('rollup').stdout, '2 findings on your own memory')
  t.strictSame(findings(), ['global-long-term-memory.md duplicate', 'db.md repository'])
  t.equal(repo.json('status').personal.queued, 2)
  t.equal(repo.read(path.join(home, GLOBAL)), TWICE)
})
