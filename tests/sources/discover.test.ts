import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { findSources } from '../../daemon/sources/discover.js'
import { findUserSources } from '../../daemon/sources/user.js'
import { workspaceOf } from '../helpers/claims.js'
import { linkTo, sandbox, writeTree } from '../helpers/sandbox.js'

const front = fields => `---\n${fields}\n---\nText.\n`

async function discover(t, tree, home = {}) {
  const box = sandbox(t)
  writeTree(box.home, home)
  box.repo.commit(tree)
  return sourcesOf(box.repo)
}

async function sourcesOf(repo) {
  const workspace = await workspaceOf(repo)
  return findSources(await workspace.snapshot(), (await workspace.config()).config, workspace.paths)
}

const pathsOf = ({ files }) => files.map(file => file.path)
const lines = items =>
  items.map(({ file, line, agent, reason, message }) =>
    [`${file}${line ? `:${line}` : ''}`, agent, reason ?? message].filter(Boolean).join(' '),
  )

/** For each agent: a file, its text, and how that agent loads it. */
const LOADING = {
  claude: [
    ['CLAUDE.md', '', 'always'],
    ['.claude/CLAUDE.md', '', 'always'],
    ['pkg/CLAUDE.local.md', '', 'on-demand'],
    ['.claude/rules/a/all.md', '', 'always'],
    ['.claude/rules/some.md', front('paths: [src/**]'), 'on-demand'],
    ['.claude/skills/ship/SKILL.md', '', 'on-demand'],
    ['AGENTS.md', 'a', 'never'],
  ],
  codex: [
    ['AGENTS.md', '', 'always'],
    ['pkg/AGENTS.override.md', '', 'on-demand'],
    ['pkg/AGENTS.md', 'b', 'never'],
  ],
  cursor: [
    ['.cursorrules', '', 'always'],
    ['.cursor/rules/a.mdc', front('globs: *.ts,*.tsx\nalwaysApply: true'), 'always'],
    ['.cursor/rules/b.mdc', front('alwaysApply: false'), 'on-demand'],
    ['.cursor/rules/c.md', '', 'never'],
  ],
  copilot: [
    ['.github/copilot-instructions.md', '', 'always'],
    ['.github/instructions/a.instructions.md', front('applyTo: "**"'), 'always'],
    ['.github/instructions/b.instructions.md', front('applyTo: "**/*.py"'), 'on-demand'],
  ],
  gemini: [
    ['GEMINI.md', '', 'always'],
    ['pkg/GEMINI.md', '', 'on-demand'],
  ],
  windsurf: [
    ['.windsurfrules', '', 'always'],
    ['.devin/rules/a.md', front('trigger: always_on'), 'always'],
    ['.windsurf/rules/b.md', front('trigger: glob'), 'on-demand'],
  ],
  cline: [
    ['.cline/rules/a.md', '', 'always'],
    ['.clinerules/a.txt', '', 'always'],
    ['.clinerules/b.md', front('paths: [x]'), 'on-demand'],
  ],
  roo: [
    ['.roo/rules/a.md', '', 'always'],
    ['.roorules', '', 'never'],
    ['.roo/rules-ask/b', '', 'on-demand'],
    ['.roorules-code', '', 'on-demand'],
  ],
  aider: [['CONVENTIONS.md', '', 'always']],
  zed: [
    ['.rules', '', 'always'],
    ['AGENTS.md', 'a', 'never'],
  ],
  'amazon-q': [
    ['.amazonq/rules/x/a.md', '', 'always'],
    ['AmazonQ.md', '', 'always'],
  ],
  junie: [
    ['.junie/AGENTS.md', '', 'always'],
    ['.junie/guidelines.md', '', 'never'],
  ],
  openhands: [
    ['.openhands/microagents/repo.md', '', 'always'],
    ['.openhands/skills/a.md', front('triggers: [x]'), 'on-demand'],
    ['.agents/skills/b/SKILL.md', '', 'on-demand'],
  ],
  kiro: [
    ['.kiro/steering/a.md', '', 'always'],
    ['.kiro/steering/b.md', front('inclusion: manual'), 'on-demand'],
  ],
  continue: [
    ['.continue/rules/a.md', '', 'always'],
    ['.continue/rules/b.md', front('globs: x'), 'on-demand'],
    ['.continuerules', '', 'always'],
  ],
  goose: [
    ['.goosehints', '', 'always'],
    ['pkg/.goosehints', '', 'on-demand'],
  ],
  warp: [
    ['WARP.md', '', 'always'],
    ['AGENTS.md', 'a', 'never'],
  ],
  opencode: [
    ['docs/ai/style.md', '', 'always'],
    ['CLAUDE.md', '', 'never'],
  ],
  amp: [
    ['AGENTS.md', 'a', 'always'],
    ['CLAUDE.md', '', 'never'],
  ],
  qwen: [['QWEN.md', '', 'always']],
  replit: [['replit.md', '', 'always']],
  antigravity: [
    ['.agents/rules/a.md', front('trigger: always_on'), 'always'],
    ['.agents/rules/b.md', front('trigger: manual'), 'on-demand'],
  ],
  augment: [
    ['.augment/rules/a.md', '', 'always'],
    ['.augment/rules/b.md', front('type: agent_requested'), 'on-demand'],
  ],
  kilo: [['.kilo/rules/a.md', '', 'always']],
  trae: [
    ['.trae/rules/a.md', '', 'always'],
    ['.trae/rules/b.md', front('alwaysApply: false'), 'on-demand'],
  ],
}

t.test('each agent loads its own files', async t => {
  const tree = Object.fromEntries(
    Object.values(LOADING)
      .flat()
      .map(([file, text]) => [file, text || `About ${file}.\n`]),
  )
  const settings = {
    '.aider.conf.yml': 'read: CONVENTIONS.md\n',
    'opencode.json': '{"instructions": ["docs/ai/*.md", "https://example.com/a.md"]}',
  }
  const found = await discover(t, { ...tree, ...settings, 'README.md': 'Hi.\n', '.github/pull_request_template.md': 'Hi.\n' })
  t.strictSame(pathsOf(found), Object.keys(tree).sort())
  for (const [agent, rows] of Object.entries(LOADING)) {
    t.strictSame(
      rows.map(([name]) => found.files.find(file => file.path === name)?.loadedBy[agent]),
      rows.map(row => row[2]),
      agent,
    )
  }
  t.strictSame(found.problems, [])
})

t.test('a link and its target are one file, which speaks of the folder nearest the root', async t => {
  const found = await discover(t, {
    'docs/AGENTS.md': 'Twelve bytes',
    'CLAUDE.md': linkTo('docs/AGENTS.md'),
    '.agents/skills/a/SKILL.md': 'A.\n',
    '.agents/skills/a/loop': linkTo('..'),
    '.claude/skills': linkTo('../.agents/skills'),
  })
  t.strictSame(
    found.files.map(({ path, aliases, scope, kind, tokens, loadedBy }) => [path, aliases, scope, kind, tokens, loadedBy.claude]),
    [
      ['.agents/skills/a/SKILL.md', ['.claude/skills/a/SKILL.md'], '', 'skill', 1, 'on-demand'],
      ['docs/AGENTS.md', ['CLAUDE.md'], '', 'instructions', 3, 'always'],
    ],
  )
  t.strictSame(found.unreached, [])
})

t.test('nothing outside the repository is read', async t => {
  const found = await discover(
    t,
    {
      'CLAUDE.md': '@../home/notes.md @~/notes.md @out.md\n',
      'out.md': linkTo('../home/notes.md'),
      'GEMINI.md': linkTo('../home/notes.md'),
    },
    { 'notes.md': 'Private.\n' },
  )
  t.strictSame(pathsOf(found), ['CLAUDE.md'])
  t.strictSame(lines(found.problems), ['GEMINI.md not checked: the link is broken or leads out of the repository'])
  t.equal(found.problems[0].skipped, true, 'so the headline does not say that all is well')
})

t.test('imports load with their importer, four hops deep, and a cycle is reported', async t => {
  const found = await discover(t, {
    'CLAUDE.md': '@AGENTS.md and @d/1.md, @package.json, @types/node, `@d/code.md`\n',
    'AGENTS.md': 'Rules.\n',
    'package.json': '{}',
    'd/code.md': 'Quoted.\n',
    'd/1.md': '@2.md\n',
    'd/2.md': '@3.md\n\n@1.md\n',
    'd/3.md': '@4.md\n',
    'd/4.md': '@5.md\n',
    'd/5.md': 'Too far.\n',
  })
  t.strictSame(
    found.files.map(file => [file.path, file.loadedBy.claude, ...file.importedBy]),
    [
      ['AGENTS.md', 'always', 'CLAUDE.md'],
      ['CLAUDE.md', 'always'],
      ['d/1.md', 'always', 'CLAUDE.md'],
      ['d/2.md', 'always', 'd/1.md'],
      ['d/3.md', 'always', 'd/2.md'],
      ['d/4.md', 'always', 'd/3.md'],
      // Copilot goes deeper.
      ['d/5.md', undefined, 'd/4.md'],
    ],
  )
  t.strictSame(lines(found.unreached), ['d/4.md:1 claude @5.md is more than 4 imports deep'])
  t.strictSame(lines(found.problems), ['d/2.md:3 import cycle: @1.md leads back to this file'])
})

t.test('ignored memory is found; dependencies, other repositories and skipped files are not', async t => {
  const { repo, addRepo } = sandbox(t)
  addRepo('project/nested').commit({ 'CLAUDE.md': 'Other.\n' })
  repo.write({
    '.gitignore': 'CLAUDE.local.md\n.claude/\nnode_modules/\n',
    '.memd.json': '{"ignore": ["old"], "sources": ["notes/*.md"]}',
    'CLAUDE.local.md': 'Mine.\n',
    '.claude/rules/mine.md': 'Mine.\n',
    '.claude/worktrees/w/CLAUDE.md': 'A worktree.\n',
    'node_modules/x/AGENTS.md': 'Theirs.\n',
    'vendor/x/AGENTS.md': 'Theirs.\n',
    'old/AGENTS.md': 'Old.\n',
    'GEMINI.md': front('audit-skip: true'),
    'notes/a.md': 'Listed.\n',
  })
  t.strictSame(pathsOf(await sourcesOf(repo)), ['.claude/rules/mine.md', 'CLAUDE.local.md', 'notes/a.md'])
})

t.test('fixtures and templates are marked', async t => {
  const names = ['AGENTS.md', 'template/AGENTS.md', 'tests/fixtures/AGENTS.md', 'tests/fixtures/app/.claude/CLAUDE.md']
  const found = await discover(t, {
    ...Object.fromEntries(names.map(name => [name, name])),
    'template/package.json': '{}',
    'tests/fixtures/app/go.mod': '',
  })
  t.strictSame(
    found.files.map(file => file.foreign),
    [undefined, 'certain', 'possible', 'certain'],
  )
})

t.test('text that never reaches its agent', async t => {
  const kib = count => `${'x'.repeat(1023)}\n`.repeat(count)
  const found = await discover(t, {
    'AGENTS.md': kib(30),
    'pkg/AGENTS.md': kib(5),
    'pkg/CLAUDE.md': 'Other text.\n',
    '.cursor/rules/a.md': 'A.\n',
    '.windsurf/rules/long.md': kib(13),
    '.claude/agent-memory/dev/MEMORY.md': `---\nname: a\n---\n<!-- free -->\n${'- entry\n'.repeat(201)}`,
  })
  t.strictSame(lines(found.unreached), [
    '.claude/agent-memory/dev/MEMORY.md:205 claude the text from here on is past the first 200 lines or 25 KB of MEMORY.md',
    '.cursor/rules/a.md:1 cursor Cursor reads only .mdc files in .cursor/rules',
    '.windsurf/rules/long.md:12 windsurf the text from here on is past the 12,000 characters that Windsurf reads of a rule',
    'pkg/AGENTS.md:1 claude pkg/CLAUDE.md is loaded instead of this file',
    'pkg/AGENTS.md:3 codex the text from here on is past the 32 KiB that Codex reads from the root down',
  ])
})

t.test("the agents' settings change what they load", async t => {
  const found = await discover(
    t,
    {
      'AGENTS.md': 'One.\nTwo.\n',
      'CLAUDE.md': 'C.\n',
      'x/CLAUDE.md': 'X.\n',
      'y/TEAM.md': 'T.\n',
      'CTX.md': 'G.\n',
      '.gemini/settings.json': '{"context": {"fileName": "CTX.md"}}',
    },
    {
      '.claude/settings.json': JSON.stringify({
        claudeMdExcludes: ['**/x/CLAUDE.md'],
        pluginConfigs: { 'agents-md@builtin': { options: { instructionFiles: 'claude-md-and-agents-md' } } },
      }),
      '.codex/config.toml': 'project_doc_max_bytes = 65536\nproject_doc_fallback_filenames = ["TEAM.md"]\n',
    },
  )
  const loading = (name, agent) => found.files.find(file => file.path === name)?.loadedBy[agent]
  t.strictSame(
    [loading('AGENTS.md', 'claude'), loading('x/CLAUDE.md', 'claude'), loading('y/TEAM.md', 'codex'), loading('CTX.md', 'gemini')],
    ['always', 'never', 'on-demand', 'always'],
  )
  t.strictSame(found.unreached, [])
})

t.test('a file that cannot be used gets one line, and the others are still found', async t => {
  const found = await discover(t, {
    'AGENTS.md': 'Fine.\n',
    'a/AGENTS.md': Buffer.from([1, 0, 0, 2, 3]),
    'b/AGENTS.md': 'x'.repeat(2 * 1024 * 1024 + 1),
    'c/AGENTS.md': '---\npaths: [a\n---\nText.\n',
    'd/AGENTS.md': `${'>'.repeat(50_000)} deep\n`,
    'opencode.json': '{',
  })
  t.strictSame(pathsOf(found), ['AGENTS.md', 'c/AGENTS.md'])
  t.match(lines(found.problems), [
    /^opencode.json invalid JSON/,
    /^a\/AGENTS.md not checked: binary/,
    /^b\/AGENTS.md not checked: .*2 MB/,
    /^c\/AGENTS.md:1 broken frontmatter/,
    /^d\/AGENTS.md not checked: .*nest/,
  ])
  t.equal(found.problems.length, 5)
})

t.test("the user's own files, with their imports and links", async t => {
  const { home, env } = sandbox(t)
  writeTree(home, {
    '.claude/CLAUDE.md': '@~/notes/git.md\n',
    'notes/git.md': 'Rebase.\n',
    '.claude/rules/py.md': front('paths: ["*.py"]'),
    '.codex/AGENTS.md': linkTo('../.claude/CLAUDE.md'),
  })
  fs.mkdirSync(path.join(home, '.gemini/GEMINI.md'), { recursive: true })
  const { files, problems } = await findUserSources(resolvePaths(env))
  t.strictSame(
    files.map(file => [file.path, file.loaded, ...file.agents]),
    [
      ['~/.claude/CLAUDE.md', 'always', 'claude', 'codex', 'opencode'],
      ['~/.claude/rules/py.md', 'on-demand', 'claude'],
      ['~/notes/git.md', 'always', 'claude'],
    ],
  )
  t.strictSame(problems, [])
})
