import path from 'node:path'
import { pathToFileURL } from 'node:url'
import t from 'tap'
import { workspaceOf } from '../helpers/claims.js'
import { movedFrom, Repo, sandbox } from '../helpers/sandbox.js'

const code = name => `export function ${name}(amount) {\n  return compute('${name}', amount)\n}\n`
const START = { 'CLAUDE.md': '# Shop\n', 'src/keep.ts': code('keep') }
const says = (...lines) => ({ 'CLAUDE.md': ['# Shop', ...lines].join('\n\n') + '\n' })
const POOL = 'The pool is in `src/pool.ts`.'

/** Runs `work` on a new branch, and merges that into the present one. `meanwhile` runs on the present one before the merge. */
function merged(repo, name, work, meanwhile = () => {}) {
  const into = repo.git('branch', '--show-current')
  repo.git('switch', '-qc', name)
  const result = work()
  repo.git('switch', '-q', into)
  meanwhile()
  repo.git('merge', '-q', '--no-ff', '--no-edit', name)
  return result
}

/** Writes of a file, and then renames it. Returns the commit that renames it. */
function writeThenRename(repo) {
  repo.commit({ ...says(POOL), 'src/pool.ts': code('pool') })
  return repo.commit({ 'lib/pool.ts': movedFrom('src/pool.ts') })
}

const contradictions = ({ claims }) =>
  claims
    .filter(claim => claim.verdict === 'CONTRADICTED')
    .map(claim => [claim.anchor, claim.correction?.replacement, claim.evidence[0].commit])
const found = async repo => contradictions(await (await workspaceOf(repo)).verify())
const renamedBy = commit => [['src/pool.ts', 'lib/pool.ts', commit]]

/** Each builds a history after `START`, and returns all the contradictions that it has. */
const HISTORIES = {
  'a file that came and moved on the branch': repo => renamedBy(merged(repo, 'topic', () => writeThenRename(repo))),
  'a file that came and went on the branch, while main moved on': repo => {
    const work = () => (repo.commit({ ...says(POOL), 'src/pool.ts': code('pool') }), repo.commit({ 'src/pool.ts': null }))
    const deleted = merged(repo, 'topic', work, () => repo.commit({ 'src/other.ts': code('other') }))
    repo.commit({ 'src/later.ts': code('later') })
    return [['src/pool.ts', undefined, deleted]]
  },
  'a file that moved again after the merge': repo => {
    const first = merged(repo, 'topic', () => writeThenRename(repo))
    repo.commit({ 'db/pool.ts': movedFrom('lib/pool.ts') })
    return [['src/pool.ts', 'db/pool.ts', first]]
  },
  'a name that came and was renamed on the branch': repo => {
    const renamed = merged(repo, 'topic', () => {
      repo.commit({ ...says('Call `roundCents()` for money.'), 'src/money.ts': 'export function roundCents(x) { return x }\n' })
      return repo.commit({ 'src/money.ts': 'export function toCents(x) { return x }\n' })
    })
    return [['roundCents()', 'toCents()', renamed]]
  },
  'a name that main renamed while the branch wrote of it': repo => {
    repo.commit({ 'src/money.ts': 'export function roundCents(x) { return x }\n' })
    let renamed
    const rename = () => {
      renamed = repo.commit({ 'src/money.ts': 'export function toCents(x) { return x }\n' })
      repo.commit({ 'src/other.ts': code('other') })
    }
    merged(repo, 'topic', () => repo.commit(says('Call `roundCents()` for money.')), rename)
    return [['roundCents()', 'toCents()', renamed]]
  },
  'a back-merge and a fast-forward': repo => {
    repo.git('branch', 'old')
    const moved = writeThenRename(repo)
    repo.git('switch', '-q', 'old')
    repo.commit({ 'src/other.ts': code('other') })
    repo.git('merge', '-q', '--no-edit', 'main')
    return renamedBy(moved)
  },
  'three merges deep': repo => renamedBy(merged(repo, 'a', () => merged(repo, 'b', () => merged(repo, 'c', () => writeThenRename(repo))))),
  'a branch that was merged once before': repo => {
    merged(repo, 'next', () => repo.commit({ 'src/one.ts': code('one') }))
    repo.git('switch', '-q', 'next')
    const moved = writeThenRename(repo)
    repo.git('switch', '-q', 'main')
    repo.git('merge', '-q', '--no-ff', '--no-edit', 'next')
    return renamedBy(moved)
  },
  'a name that the branch wrote of only after removing it': repo => {
    merged(repo, 'topic', () => {
      repo.commit({ 'src/money.ts': code('roundCents') })
      repo.commit({ 'src/money.ts': null })
      repo.commit(says('Call `roundCents()` for money.'))
      repo.commit({ 'src/other.ts': code('other') })
    })
    return []
  },
  'text that the merge itself wrote': repo => {
    merged(repo, 'topic', () => (repo.commit({ 'src/pool.ts': code('pool') }), repo.commit({ 'src/pool.ts': null })))
    repo.write(says(POOL))
    repo.git('commit', '-qa', '--amend', '--no-edit')
    return []
  },
  'a branch with no commit in common': repo => {
    repo.git('switch', '-q', '--orphan', 'other')
    repo.commit({ 'AGENTS.md': `${POOL}\n` })
    repo.commit({ 'b.ts': code('b') })
    repo.git('switch', '-q', 'main')
    repo.git('merge', '-q', '--no-edit', '--allow-unrelated-histories', 'other')
    return []
  },
}

for (const [name, build] of Object.entries(HISTORIES)) {
  t.test(name, async t => {
    const { repo } = sandbox(t)
    repo.commit(START)
    const expected = build(repo)
    t.strictSame(await found(repo), expected)
  })
}

t.test('a stored verdict lasts until the branch or the file changes', async t => {
  const { repo } = sandbox(t)
  const start = repo.commit(START)
  const moved = merged(repo, 'topic', () => {
    for (const name of ['a', 'b', 'c']) repo.commit({ [`src/${name}.ts`]: code(name) })
    return writeThenRename(repo)
  })
  const workspace = await workspaceOf(repo)
  await workspace.verify()
  for (const name of ['d', 'e', 'f', 'g', 'h', 'i']) repo.commit({ [`other/${name}.ts`]: code(name) })
  const later = await workspace.verify()
  t.strictSame([later.rechecked, contradictions(later)], [0, renamedBy(moved)])

  repo.commit({ 'db/pool.ts': movedFrom('lib/pool.ts') })
  t.strictSame(contradictions(await workspace.verify()), [['src/pool.ts', 'db/pool.ts', moved]])

  repo.git('reset', '-q', '--hard', start)
  repo.git('merge', '-q', '--squash', 'topic')
  repo.commit()
  t.strictSame(contradictions(await workspace.verify()), [], 'a squash keeps no trace of the file')

  repo.git('reset', '-q', '--hard', start)
  repo.git('merge', '-q', '--no-ff', '--no-edit', 'topic')
  t.strictSame(contradictions(await workspace.verify()), renamedBy(moved))
})

t.test('clones that lack part of the branch', async t => {
  const { repo, base, env } = sandbox(t)
  repo.commit(START)
  repo.commit({ 'src/one.ts': code('one') })
  const moved = merged(repo, 'topic', () => writeThenRename(repo))
  repo.git('config', 'uploadpack.allowFilter', 'true')
  const clones = { '--depth=1': [], '--depth=2': [], '--depth=3': [], '--filter=blob:none': renamedBy(moved), '--filter=tree:0': [] }
  for (const [at, [option, expected]] of Object.entries(clones).entries()) {
    const clone = new Repo(path.join(base, `clone${at}`), env)
    repo.git('clone', '-q', option, pathToFileURL(repo.root).href, clone.root)
    t.strictSame(await found(clone), expected, option)
  }
})
