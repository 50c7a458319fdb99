import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { tripLines } from '../../hooks/git/trip-lines.js'
import { apiOf } from '../helpers/api.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'
import { brokenProject, code, contents } from '../queue/helpers.js'

/** `src/a.ts` and `src/b.ts` have moved in one commit, and are two renames. */
const MEMORY = {
  'CLAUDE.md': 'Start in `src/a.ts`.\n\nThen `src/b.ts`.\n\nSee [`src/a.ts`](src/a.ts), or `./src/a.ts`.\n',
  'api/CLAUDE.md': 'Call `../src/a.ts`.\n',
}

async function project(t) {
  const box = brokenProject(t, MEMORY)
  const call = apiOf(box.repo)
  const { fixes, groups } = await call('queue', { check: true })
  return { ...box, call, fixes, groups, group: groups[0] }
}

t.test('one rename is listed once, and JSON still has each claim', async t => {
  const { repo, call, sha, fixes, groups, group } = await project(t)
  const output = (...args) => repo.memd(...args).stdout
  const members = group.members.map(member => member.id)
  t.strictSame([groups.length, group.rename], [1, { from: 'src/a.ts', to: 'lib/a.ts' }])
  t.match(group.id, /^f-[0-9a-f]{8}$/)
  t.strictSame(
    fixes.filter(fix => fix.group === group.id).map(fix => fix.id),
    members,
  )
  t.strictSame(
    fixes.filter(fix => !fix.group).map(fix => fix.line),
    [3],
  )
  const report = repo.json('verify')
  t.strictSame([report.claims.length, report.queued.decisions], [fixes.length, 2])
  t.strictSame(
    report.groups[0].claims,
    report.claims.filter(claim => claim.group === group.id).map(claim => claim.id),
  )

  const lines = [
    `CLAUDE.md:1 says \`src/a.ts\`, but ${sha} moved it to lib/a.ts (also at CLAUDE.md:5, api/CLAUDE.md:1)`,
    `CLAUDE.md:3 says \`src/b.ts\`, but ${sha} moved it to lib/b.ts`,
  ]
  t.strictSame(
    output('verify', '--brief').split('\n').slice(1, -1),
    lines.map(line => `✗ ${line}`),
  )
  const [trip] = await call('tripwire', { hook: 'post-commit', args: [] })
  t.strictSame(
    tripLines(trip.broken).map(line => line.replace(/^.*?memd: /, '')),
    lines.map(line => `${line}. Run \`memd approve\`.`),
  )
  t.match(output('verify'), `✗ ${lines[0]}\n  → replace \`src/a.ts\` with \`lib/a.ts\` on each line (${group.id})\n`)
  t.match(output('verify', '--full'), '+ Call `../lib/a.ts`.')
  t.match(output('verify', 'api'), `${members.length - 1} of them outside this report (${group.id})`)
  const markdown = output('verify', '--format', 'markdown')
  t.equal(markdown.match(/^\| error/gm).length, 2)
  t.match(markdown, /CLAUDE.md:1<\/code><br><code>CLAUDE.md:5<\/code><br><code>api\/CLAUDE.md:1[^]*\n\+Call `..\/lib\/a.ts`/)
  t.equal(output('verify', '--format', 'github').match(/^::error/gm).length, fixes.length, 'each place keeps its annotation')
  t.strictSame(output('queue').match(/^\S+:\d.*?(?= {2}f-)/gm), ['CLAUDE.md:1 and 2 more lines', 'CLAUDE.md:3'])
  t.match(repo.memd('why', group.id.slice(0, 8)), { status: 1, stdout: /\nLines +CLAUDE.md:1, CLAUDE.md:5, api\/CLAUDE.md:1\n/ })
  t.match(output('why', members[1]), new RegExp(`^CLAUDE.md:5 [^]*\nRename +${group.id}`))
})

t.test('approving a group writes its diff, and undoing it takes back only that', async t => {
  const { repo, call, fixes, group } = await project(t)
  t.equal(repo.run('git', ['apply'], { input: group.diff }).status, 0)
  const previewed = contents(repo.root)
  repo.git('checkout', '.')
  t.hasStrict(await call('approve', { ids: [group.id] }), { remaining: 1 })
  t.strictSame(contents(repo.root), previewed)

  await call('approve', { ids: [fixes.find(fix => !fix.group).id], stamps: false })
  await call('undo', { id: group.id })
  t.strictSame(
    [repo.read('CLAUDE.md'), repo.read('api/CLAUDE.md')],
    [MEMORY['CLAUDE.md'].replace('src/b', 'lib/b'), MEMORY['api/CLAUDE.md']],
  )
  t.strictSame(
    (await call('queue')).groups.map(one => one.id),
    [group.id],
  )
})

t.test('a member can be decided alone, and the group keeps its id', async t => {
  const { repo, call, group } = await project(t)
  await t.rejects(call('approve', { choices: [{ id: group.id, wording: { text: 'Start here.' } }] }), /give --text the id of one line/)
  t.equal((await call('approve', { ids: [group.members[0].id], stamps: false })).applied.length, 1)
  t.strictSame(
    (await call('queue')).groups.map(one => one.id),
    [group.id],
  )
  await call('dismiss', { ids: group.members.slice(1, -1).map(member => member.id) })
  t.strictSame((await call('queue')).groups, [], 'one line is no group')
  await call('approve', { ids: [group.id], stamps: false })
  t.equal(repo.read('api/CLAUDE.md'), 'Call `../lib/a.ts`.\n')
  await call('undo', { id: group.id })
  t.equal(repo.git('status', '--short'), '')
})

t.test('dismissing a group dismisses each member', async t => {
  const { call, group } = await project(t)
  t.strictSame((await call('dismiss', { ids: [group.id] })).dismissed, group.members)
  t.strictSame(
    (await call('verify')).claims.filter(claim => !claim.dismissed).map(claim => claim.anchor),
    ['src/b.ts'],
  )
})

t.test('a member that cannot be written holds up no other', async t => {
  const { repo, call, group } = await project(t)
  fs.chmodSync(path.join(repo.root, 'api/CLAUDE.md'), 0o444)
  t.match(repo.memd('queue').stdout, /cannot be applied everywhere: api\/CLAUDE.md .*\n +@ CLAUDE.md:1/)
  t.strictSame(
    (await call('approve', { ids: [group.id] })).refused.map(one => one.file),
    ['api/CLAUDE.md'],
  )
  t.match(repo.read('CLAUDE.md'), 'Start in `lib/a.ts`.')
})

t.test('a renamed name is one decision too, without the generated lines', async t => {
  const { repo } = sandbox(t)
  const memory =
    'Call `roundCents()`.\n\nTotals use `roundCents`.\n\n<!-- BEGIN:tool -->\n\nTaxes use `roundCents()`.\n\n<!-- END:tool -->\n'
  repo.commit({ 'src/money.ts': code('roundCents').replaceAll("'roundCents'", "'x'"), 'CLAUDE.md': memory })
  repo.commit({ 'src/money.ts': repo.read('src/money.ts').replace('roundCents', 'roundMinor') })
  const { claims, groups } = await apiOf(repo)('verify')
  t.strictSame(
    claims.map(claim => [claim.line, claim.group]),
    [
      [1, groups[0].id],
      [3, groups[0].id],
      [7, undefined],
    ],
  )
})

t.test('a rename on thousands of lines has a diff that applies', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'src/a.ts': code('a'), 'CLAUDE.md': Array.from({ length: 3000 }, (_, n) => `- Step ${n} is in \`src/a.ts\`.\n`).join('') })
  repo.commit({ 'lib/a.ts': movedFrom('src/a.ts') })
  const {
    groups: [group],
  } = await apiOf(repo)('queue', { check: true })
  t.equal(repo.run('git', ['apply'], { input: group.diff }).status, 0)
  t.notMatch(repo.read('CLAUDE.md'), 'src/a.ts')
})
