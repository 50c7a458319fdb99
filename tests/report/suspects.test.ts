import t from 'tap'
import { queueOf } from '../../daemon/queue/queue.js'
import { findingsOf } from '../../daemon/verify/findings.js'
import { apiOf } from '../helpers/api.js'
import { workspaceOf } from '../helpers/claims.js'
import { sandbox } from '../helpers/sandbox.js'
import { brokenProject, code, NOW } from '../queue/helpers.js'

const MEMORY = 'Plans are in `src/nope.ts`.\n\nStart in `src/a.ts`.\n'

t.test('every format lists a suspect after the contradictions, as a weaker finding', async t => {
  const { repo } = brokenProject(t, MEMORY)
  const output = (...args) => repo.memd(...args).stdout
  repo.memd('watch')
  const { claims, queued } = repo.json('verify')
  t.strictSame(
    claims.map(claim => [claim.verdict, claim.suspect]),
    [
      ['STALE', true],
      ['CONTRADICTED', undefined],
    ],
  )
  t.strictSame(queued, { total: 2, proven: 1, suspects: 1, decisions: 2 })

  t.match(
    output('verify'),
    /^✗ 1 claim contradicted in 1 memory file · 1 suspect · [^]*✗ CLAUDE.md:3 [^]*\nSuspects \(probably wrong, not proven\):\n! CLAUDE.md:1 says `src\/nope.ts`, but .* \(c-\w+\)\n\n/,
  )
  t.match(output('verify', '--brief'), /\n✗ CLAUDE.md:3 .*\n! CLAUDE.md:1 says `src\/nope.ts`, but .* \(suspect\)\n$/)
  t.strictSame(output('verify', '--full').match(/PATH STALE.*? ·/g), ['PATH STALE, suspect ·'])
  t.match(output('verify', '--format', 'markdown'), /\| error \|.*\n\| note \|.*Suspect/)
  t.match(output('verify', '--format', 'github', '--full'), /^::error .*\n::notice .*::Suspect .*\nmemd: .*; 1 suspect; /)
  const { results } = JSON.parse(output('verify', '--format', 'sarif')).runs[0]
  t.strictSame(
    results.map(result => [result.level, result.properties]),
    [
      ['error', undefined],
      ['note', { suspect: true }],
    ],
  )
  t.match(repo.read(repo.json('verify', '--record').recorded), /\| CONTRADICTED \|.*\n.*\| STALE \| src\/nope.ts \| suspect: /)
  t.match(repo.memd('why', claims[0].id), { status: 0, stdout: /PATH STALE, suspect\n/ })
  t.match(output('status'), '1 suspect in the queue')
  t.match(output('queue'), /^CLAUDE.md:3 [^]*\nSuspects .*\n\nCLAUDE.md:1 .* suspect\n[^]*2 fixes queued \(1 for a suspect\)/)
  t.strictSame(
    repo.json('queue').fixes.map(fix => [fix.line, fix.suspect]),
    [
      [3, undefined],
      [1, true],
    ],
  )
})

t.test('a suspect fails nothing, and waits for its own decision', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'src/ok.ts': code('ok'), 'CLAUDE.md': 'Start in `src/ok.ts`.\n' })
  const call = apiOf(repo)
  await call('verify')
  repo.commit({ 'CLAUDE.md': 'Start in `src/nope.ts`.\n' })
  t.strictSame(await call('tripwire', { hook: 'post-commit', args: [] }), [])
  t.match(repo.memd('verify'), { status: 0, stdout: /^! Nothing contradicted in 1 memory file · 1 suspect/ })
  t.hasStrict(await call('approve', { all: true }), { remaining: 1, gain: undefined })

  const [{ id }] = (await call('queue')).fixes
  await call('approve', { choices: [{ id, wording: { text: 'Start in `src/ok.ts`.' } }] })
  t.equal(repo.read('CLAUDE.md'), 'Start in `src/ok.ts`.\n')
  await call('undo')
  await call('dismiss', { ids: [id] })
  t.match(repo.memd('verify', '--brief').stdout, /^✓ Nothing contradicted.* 1 dismissed\n$/)
  t.strictSame((await call('queue')).fixes, [])
})

t.test('one in generated text is not queued, but can be dismissed', async t => {
  const { repo } = brokenProject(t, '<!-- BEGIN:tool -->\n\nPlans are in `src/nope.ts`.\n\n<!-- END:tool -->\n')
  const call = apiOf(repo)
  const {
    claims: [claim],
    queued,
  } = await call('verify')
  t.strictSame([claim.suspect, queued.total], [true, 0])
  await call('dismiss', { ids: [claim.id] })
  t.equal((await call('verify')).claims[0].dismissed, true)
})

/** The findings of one verification, as it is and with each contradiction lowered to a suspect. */
async function inBothTiers(t, change = {}) {
  const { repo } = brokenProject(t, 'Start in `src/a.ts`.\n\nThen `src/a.ts`.\n\n- `src/gone.ts`\n')
  const workspace = await workspaceOf(repo)
  const verification = await workspace.verify()
  const context = { root: repo.root, paths: workspace.paths, stamps: false as const, now: NOW, snapshot: await workspace.snapshot() }
  const lowered = verification.claims.map((claim): any => ({
    ...claim,
    verdict: 'STALE',
    suspect: true,
    confirmedAt: NOW.toISOString(),
    ...change,
  }))
  const [contradictions, suspects] = await Promise.all([
    findingsOf(verification, context),
    findingsOf({ ...verification, claims: lowered }, context),
  ])
  return { queue: queueOf(workspace), contradictions, suspects }
}

t.test('it gets the fixes of a contradiction, and none is proven', async t => {
  const { suspects } = await inBothTiers(t)
  const swap = [undefined, [['replace with `lib/a.ts`', false]]]
  t.strictSame(
    suspects.map(({ rename, fixes }) => [rename, fixes.map(fix => [fix.title, fix.proven])]),
    [swap, swap, [undefined, [['remove the item', false]]]],
  )
  t.strictSame((await inBothTiers(t, { modality: 'requires-absent' })).suspects, [])
})

t.test('dismissing a contradiction covers it as a suspect, but not the reverse', async t => {
  const { queue, contradictions, suspects } = await inBothTiers(t)
  await queue.dismissals.add([contradictions[0], suspects[1]])
  await queue.dismissals.share([contradictions[2]])
  t.strictSame(
    suspects.map(finding => queue.isDismissed(finding)),
    [true, true, true],
  )
  t.strictSame(
    contradictions.map(finding => queue.isDismissed(finding)),
    [true, false, true],
  )
})
