import t from 'tap'
import { askedIn, idsOf, itemsOf, lines, memory, personalSandbox } from './fixtures.js'

const SKILL = '.claude/skills/artwork/SKILL.md'
const RULES = lines('# Gallery', '', '- Captions are written in French.', '- Every upload is scanned for viruses first.')
const targets = report => Object.fromEntries(itemsOf(report).map(({ name, target }) => [name, target]))
const reasons = ({ run }) => run.dropped.map(({ why }) => why)

function gallery(t, memories) {
  const box = personalSandbox(t)
  box.commitOn('2024-01-01', { 'CLAUDE.md': RULES, 'src/old.js': 'export const spare = 1\n' }, 'Start')
  box.commitOn('2024-03-01', { 'src/old.js': null }, 'Tidy')
  box.write({
    [SKILL]: lines('---', 'name: artwork', 'description: Prepare artwork', '---', 'Shrink each picture before it is checked in.'),
  })
  box.remember(memories)
  const asked = askedIn(box.tasksOf('promote'))
  return { ...box, id: name => asked.find(({ file }) => file.endsWith(`/${name}`))?.id }
}

t.test('a reader chooses targets once, and they are approved and undone with no model', async t => {
  const { repo, read, everything, id, scriptReader } = gallery(t, {
    'big.md': memory('feedback', 'Large images', 'Large images get compressed ahead of a commit.'),
    'hall.md': memory('project', 'The east hall', 'The east hall is shut while the roof gets mended.'),
    'units.md': memory('project', 'Metric units', 'Lengths are easier to follow in metres.'),
  })
  const calls = scriptReader([
    { id: id('big.md'), verdict: 'existing-skill', said: [{ file: `~/${SKILL}`, line: 5, text: 'Shrink each picture' }] },
    { id: id('hall.md'), verdict: 'stay', why: 'it ends with the repair' },
    { id: id('units.md'), verdict: 'user', why: 'it is a taste of the user' },
  ])
  const before = everything()
  const plain = repo.json('promote')
  t.strictSame(
    [Object.keys(plain), targets(plain), calls()],
    [['projects'], { 'big.md': 'user', 'hall.md': 'repository', 'units.md': 'repository' }, 0],
  )
  t.match(repo.memd('promote').stdout, /^Not judged by meaning: 3 memories\. Add --review/)

  const report = repo.json('promote', '--review')
  t.strictSame(targets(report), { 'big.md': 'existing-skill', 'hall.md': 'stay', 'units.md': 'user' })
  t.match(itemsOf(report)[2], { reader: true, why: 'the reader says: it is a taste of the user' })
  t.match(repo.json('promote', '--review'), { unread: 0, run: { sent: 0 } })
  t.match(repo.memd('approve', '--all').stdout, 'APPROVED: 0')
  t.match(repo.memd('approve', ...idsOf(report)).stdout, 'APPROVED: 2')
  t.match(read('.claude/CLAUDE.md'), /follow the "artwork" skill[^]*Large images get compressed ahead of a commit/)
  t.match(read('.claude/CLAUDE.md'), 'Lengths are easier to follow in metres.')
  t.strictSame(targets(repo.json('promote')), { 'hall.md': 'stay' })
  repo.memd('undo')
  t.strictSame(everything(), before)
  t.strictSame(targets(repo.json('promote', '--review')), targets(report))
  t.equal(calls(), 1)
})

t.test('what the target says already, or against it, needs a quote that is there', async t => {
  const { repo, id, answer } = gallery(t, {
    'check.md': memory('project', 'Malware', 'No file is stored until the antivirus has passed it.'),
    'label.md': memory('project', 'Labels', 'The text beneath a picture is English.'),
  })
  const said = {
    id: id('check.md'),
    verdict: 'repository',
    said: [{ file: 'CLAUDE.md', line: 4, text: 'Every upload is scanned for viruses first.' }],
  }
  const opposed = {
    id: id('label.md'),
    verdict: 'repository',
    opposed: [{ file: 'CLAUDE.md', line: 3, text: 'Captions are written in French.' }],
  }
  const faulty: [object, RegExp][] = [
    [{ ...said, said: [{ file: 'CLAUDE.md', line: 4, text: 'Antivirus checks all files.' }] }, /nor does any other line/],
    [{ ...said, said: [{ ...said.said[0], line: 1 }] }, /but line 4 does/],
    [{ ...said, said: [{ ...said.said[0], file: 'README.md' }] }, /no skill and no file that agents always load/],
    [{ ...said, verdict: 'existing-skill' }, /quotes none/],
    [{ ...said, verdict: 'deny-hook' }, /can build no deny-hook/],
  ]
  t.match(
    reasons(
      answer(
        faulty.map(([one]) => one),
        'promote',
      ),
    ),
    faulty.map(([, why]) => why),
  )

  t.match(itemsOf(answer([said, opposed], 'promote')), [
    { id: undefined, held: /^the reader finds that CLAUDE.md:4 already says it/ },
    { id: /^f-/, opposedBy: [{ place: 'CLAUDE.md:3' }] },
  ])
  repo.commit({ 'CLAUDE.md': lines('# Gallery', '', 'Welcome.', '', '- Captions are written in French.') })
  t.match(itemsOf(repo.json('promote')), [
    { id: /^f-/, held: undefined, reader: undefined },
    { reader: true, opposedBy: [{ place: 'CLAUDE.md:5' }] },
  ])
  t.match(reasons(answer([opposed], 'promote')), [/has changed since its task was made/])
})

t.test('a reader can clear a warning of the word lists', async t => {
  const { repo, id, answer } = gallery(t, { 'scan.md': memory('project', 'Staff uploads', 'Uploads are never scanned for viruses first.') })
  t.match(itemsOf(repo.json('promote'))[0].opposedBy, [{ place: 'CLAUDE.md:4' }])
  t.strictSame(itemsOf(answer([{ id: id('scan.md'), verdict: 'repository' }], 'promote'))[0].opposedBy, [])
})

t.test('the guards hold whatever a reader says', async t => {
  const { id, answer, tasksOf, remember } = gallery(t, {
    'ban.md': memory('project', 'Pushing', 'Never run `git push --force`.'),
    'edited.md': memory('project', 'Frames', 'Frames are oak.'),
    'false.md': `---\ntype: project\ncreated: 2024-01-10\n---\nSpares are in \`src/old.js\`.\n`,
    'secret.md': memory('project', 'The till', 'Its password: tulip4711x'),
  })
  t.notMatch(JSON.stringify(tasksOf('promote')), 'tulip4711x')
  remember({ 'edited.md': memory('project', 'Frames', 'Frames are beech.') })
  const report = answer(
    [
      { id: id('ban.md'), verdict: 'deny-hook', why: 'it bans `rm`', command: 'rm' },
      { id: id('edited.md'), verdict: 'user' },
      { id: id('false.md'), verdict: 'user' },
    ],
    'promote',
  )
  t.match(reasons(report), { length: 1, 0: /no memory has that id now/ })
  t.match(itemsOf(report), [
    { target: 'deny-hook', why: /^it forbids `git push --force`/, diff: /deny-git-push-force/ },
    { target: 'repository', reader: undefined },
    { id: undefined, held: /is contradicted/ },
    { id: undefined, held: /credential/ },
  ])
})
