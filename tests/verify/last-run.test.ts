import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import t from 'tap'
import { workspaceOf } from '../helpers/claims.js'
import { Repo, sandbox } from '../helpers/sandbox.js'

const essence = ({ files, claims }) => [
  files.map(file => [file.path, file.agents]),
  claims.map(claim => [claim.file, claim.anchor, claim.verdict]),
]

function writeUserFile(repo, file, value) {
  fs.mkdirSync(path.dirname(path.join(repo.env.HOME, file)), { recursive: true })
  fs.writeFileSync(path.join(repo.env.HOME, file), JSON.stringify(value))
}

const UNTOLD_CHANGES = {
  'an ignored memory file is edited': repo => repo.write({ 'CLAUDE.local.md': 'See `src/b.ts`.\n' }),
  'a file arrives in an ignored rules folder': repo => repo.write({ '.claude/rules/two.md': 'See `src/b.ts`.\n' }),
  'a file that git assumes unchanged is edited': repo => repo.write({ 'AGENTS.md': 'See `src/b.ts`.\n' }),
  'an ignored config is edited': repo => repo.write({ '.memd.json': '{ "ignore": ["AGENTS.md"] }' }),
  "the user's settings exclude a file": repo => writeUserFile(repo, '.claude/settings.json', { claudeMdExcludes: ['**/CLAUDE.md'] }),
  'a branch becomes merged': repo => repo.git('branch', '-f', 'feat/open', 'main~1'),
}

for (const [name, change] of Object.entries(UNTOLD_CHANGES)) {
  t.test(`git status stays the same, and ${name}`, async t => {
    const { repo, base } = sandbox(t)
    repo.commit({
      '.gitignore': 'CLAUDE.local.md\n.claude/\n.memd.json\n',
      'CLAUDE.md': '`feat/open` is not merged.\n',
      'AGENTS.md': 'See `src/a.ts`.\n',
      'src/a.ts': 'a\n',
    })
    repo.git('switch', '-qc', 'feat/open')
    repo.commit({ 'open.txt': 'x\n' })
    repo.git('switch', '-q', 'main')
    repo.commit({ 'src/b.ts': 'b\n' })
    repo.git('update-index', '--assume-unchanged', 'AGENTS.md')
    repo.write({ 'CLAUDE.local.md': 'See `src/a.ts`.\n', '.claude/rules/one.md': 'See `src/a.ts`.\n', '.memd.json': '{}' })
    writeUserFile(repo, '.claude/settings.json', {})
    // A file that has only just changed is not trusted to stay as it is.
    await sleep(100)
    const workspace = await workspaceOf(repo)
    await workspace.verify()
    const before = await workspace.verify()
    t.equal(await workspace.verify(), before, 'the same result is given again')

    const status = repo.git('status', '--porcelain', '--ignored=matching')
    change(repo)
    t.equal(repo.git('status', '--porcelain', '--ignored=matching'), status)
    const fromNothing = await (await workspaceOf(new Repo(repo.root, { ...repo.env, MEMD_HOME: path.join(base, 'fresh') }))).verify()
    t.notSame(essence(fromNothing), essence(before))
    t.strictSame(essence(await workspace.verify()), essence(fromNothing))
  })
}
