import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { wordsLost } from '../../daemon/personal/promote/loss.js'
import { readMemory } from '../../daemon/personal/promote/memories.js'
import { resolvePaths } from '../../config/paths.js'
import { itemsOf, lines, memory, personalSandbox } from './fixtures.js'

const RULE = 'Invoices are numbered per tenant.'
const NOTES = lines('## Notes', '', '- One.')

t.test('what the frontmatter says goes along, unless the body has it', async t => {
  const { repo, remember, promoteAll } = personalSandbox(t)
  const rows = [
    [['description: Invoices numbered per tenant'], `- ${RULE}`],
    [['description: Invoices are numbered per tenant, bar refunds'], `- Invoices are numbered per tenant, bar refunds. ${RULE}`],
    [['description: Tenant per invoices'], `- Tenant per invoices. ${RULE}`],
    [['name: Gapless sequence'], `- **Gapless sequence.** ${RULE}`],
    [['name: rule', 'metadata:', '  node_type: memory', '  originSessionId: 1f-2e', '  modified: 2024-01-01T10:00:00.000Z'], `- ${RULE}`],
    [
      ['auditor: Ines', '# checked by tax office', 'regions:', '  - Wales'],
      `- ${RULE}\n\n  auditor: Ines\n  checked by tax office\n  regions:\n  - Wales`,
    ],
    [['description: >-', '  Invoices are numbered', '  per tenant'], `- ${RULE}`],
  ] as const
  for (const [fields, added] of rows) {
    repo.write({ 'CLAUDE.md': NOTES })
    remember({ 'rule.md': lines('---', 'type: project', ...fields, '---', RULE) })
    await promoteAll()
    t.equal(repo.read('CLAUDE.md'), NOTES + lines(added), fields[0])
  }
})

t.test('an index line goes only if the memory says all of it', async t => {
  const { remember, promoteAll, read, folder } = personalSandbox(t)
  const rows = [
    ['- [Rule](rule.md) — numbered per tenant\n', ''],
    ['- [Invoices](rule.md)\n- [rule.md](./rule.md)\n', ''],
    ['- [Rule](rule.md) — not numbered per tenant\n', '- Rule — not numbered per tenant\n'],
    ['- [Rule](rule.md) — per tenant; Ines signs them\n', '- Rule — per tenant; Ines signs them\n'],
    ['- [Gapless sequence](rule.md)\n', '- Gapless sequence\n'],
    ['- [Rule](rule.md "since March")\n', '- Rule (since March)\n'],
    ['- [Rule](rule.md)\n  - reset each year\n', '- Rule\n  - reset each year\n'],
    ['- See [rule](rule.md) and [the wiki](https://example.com).\n', '- See rule and [the wiki](https://example.com).\n'],
    ['- [Rule](rule.md), [Wiki](https://example.com)\n', '- [Wiki](https://example.com)\n'],
  ]
  for (const [index, left] of rows) {
    remember({ 'rule.md': memory('project', RULE, RULE), 'MEMORY.md': index })
    const [{ notes }] = await promoteAll()
    t.strictSame([read(`${folder}/MEMORY.md`), notes.some(note => note.startsWith('MEMORY.md:1 '))], [left, left !== ''], index)
  }
})

t.test('mending the index, or deleting a copy, keeps what only that text says', async t => {
  const { call, remember, read, folder } = personalSandbox(t)
  const body = 'Search ranking is paused.'
  remember({
    'a.md': memory('project', 'Status', body),
    'b.md': memory('project', 'Status, but not for Wales', body),
    'MEMORY.md': lines('- [A](a.md)', '- [A](a.md) — ask Ines', '- [B](b.md)', '- [Gone](gone.md) — the key is with Tom'),
  })
  const {
    projects: [{ indexFaults }],
  } = await call('promote')
  const { refused } = await call('approve', { ids: indexFaults.map(({ id }) => id) })
  t.strictSame(
    refused.map(({ file }) => path.basename(file)),
    ['b.md'],
  )
  t.equal(read(`${folder}/MEMORY.md`), lines('- [A](a.md)', '- A — ask Ines', '- [B](b.md)', '- Gone — the key is with Tom'))
})

t.test('what a hook cannot enforce is written down', async t => {
  const { home, remember, promoteAll, read, write } = personalSandbox(t)
  const rows = [
    ['Never run git clean or git gc without asking.', ['ask-git-clean', 'ask-git-gc'], false],
    ['Never run git clean, git gc or git prune.', ['deny-git-clean', 'deny-git-gc', 'deny-git-prune'], false],
    ['Never run `npm publish`.\n\n**Why:** it went out twice.', ['deny-npm-publish'], false],
    ['Never run npm, pnpm is faster.', ['deny-npm'], true],
    ['Never run `npm publish`. Sign each tarball.', ['deny-npm-publish'], true],
    ['Never run `npm publish`. Never run `psql` against the replica.', ['deny-npm-publish'], true],
    ['Never run `npm publish`.\n\n**Why:** it went out twice. Always sign tarballs.', ['deny-npm-publish'], true],
    ['Never run `npm publish`.\n\n```sh\nrelease-it --ci\n```', ['deny-npm-publish'], true],
    ['Always run `npm test` before `git push`. Rebase weekly.', ['before-git-push'], true],
    ['In every repo, never run `git push`, except to a fork.', [], true],
    ['In every repo, never run `git push`. Forks are an exception.', [], true],
  ] as const
  for (const [body, hooks, isWritten] of rows) {
    fs.rmSync(path.join(home, '.claude'), { recursive: true, force: true })
    write({ '.claude/CLAUDE.md': '', '.claude/hooks/theirs': '' })
    remember({ 'ban.md': lines('---', 'type: feedback', '---', body) })
    await promoteAll()
    const written = read('.claude/CLAUDE.md').replace(/^ +/gm, '').includes(body)
    t.strictSame(
      [fs.readdirSync(path.join(home, '.claude/hooks')), written],
      [[...hooks.map(name => `${name}.mjs`), 'theirs'], isWritten],
      body,
    )
  }
})

t.test('a pointer to a skill brings all that the skill lacks', async t => {
  const { write, remember, promoteAll, read } = personalSandbox(t)
  const rule = 'Sort imports alphabetically within groups.'
  write({ '.claude/skills/fmt/SKILL.md': lines(rule) })
  remember({ 'imports.md': memory('feedback', 'Sort imports, polyfills aside', `${rule}\n\n\`\`\`js\nimport 'zone'\n\`\`\``) })
  const [{ alreadySaid }] = await promoteAll()
  t.strictSame(
    alreadySaid.map(({ place }) => place),
    ['~/.claude/skills/fmt/SKILL.md:1'],
  )
  t.equal(
    read('.claude/CLAUDE.md'),
    lines(
      '## Skills',
      '',
      '- Imports: follow the "fmt" skill.',
      '',
      '  Sort imports, polyfills aside.',
      '',
      '  ```js',
      "  import 'zone'",
      '  ```',
    ),
  )
})

t.test('the last check counts only what an agent will read at the target', async t => {
  const { remember, home, folder, env } = personalSandbox(t)
  remember({ 'rule.md': memory('project', 'Limit < 5', RULE) })
  const saved = readMemory(path.join(home, folder), 'rule.md', resolvePaths(env), [])!
  const lostBy = (file, text) => wordsLost(saved, { where: file, operations: [{ kind: 'create', file, text }] })
  t.strictSame(lostBy('CLAUDE.md', `Limit < 5. ${RULE}`), [])
  t.strictSame(lostBy('CLAUDE.md', `Limit > 5. ${RULE}`), ['<'])
  t.match(lostBy('hook.mjs', `Limit < 5. ${RULE}`), { length: 8 })
})

t.test('a memory with bytes that are no text is held back', async t => {
  const { remember, call } = personalSandbox(t)
  remember({ 'rule.md': memory('project', RULE, 'Caf\uFFFD invoices are numbered apart.') })
  t.match(itemsOf(await call('promote')), [{ id: undefined, held: 'line 7 has bytes that are not valid text' }])
})
