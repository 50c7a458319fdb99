import t from 'tap'
import { findSources } from '../../daemon/sources/discover.js'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { linkTo, movedFrom, sandbox } from '../helpers/sandbox.js'

const front = (fields, body = 'Text.') => `---\n${fields}\n---\n${body}\n`
const filled = (names, text = 'Text.\n') => Object.fromEntries(names.map(name => [name, text]))

async function sourcesOf(repo) {
  const workspace = await workspaceOf(repo)
  return findSources(await workspace.snapshot(), (await workspace.config()).config, workspace.paths)
}

function discover(t, tree) {
  const { repo } = sandbox(t)
  repo.commit(tree)
  return sourcesOf(repo)
}

const loadingBy = ({ files }, agent) =>
  Object.fromEntries(files.filter(file => file.loadedBy[agent]).map(file => [file.path, file.loadedBy[agent]]))
const unreachedIn = ({ unreached }) => unreached.map(({ file, line, agent, reason }) => `${file}:${line} ${agent} ${reason}`)

t.test('skills, commands and notes load on demand, for the agents that look there', async t => {
  const readers = {
    '.agents/skills/a/references/b.md': 'codex copilot gemini opencode',
    '.claude/skills/a/b.md': 'claude copilot opencode',
    '.cline/skills/a/SKILL.md': 'cline',
    '.codex/skills/a/SKILL.md': 'codex',
    '.cursor/BUGBOT.md': 'cursor',
    '.cursor/commands/a.md': 'cursor',
    '.cursor/skills/a/SKILL.md': 'cursor',
    '.gemini/skills/a/SKILL.md': 'gemini',
    '.gemini/styleguide.md': 'gemini-code-assist',
    '.github/agents/a.agent.md': 'copilot',
    '.github/prompts/a.prompt.md': 'copilot',
    '.github/skills/a/SKILL.md': 'copilot',
    '.kiro/skills/a/SKILL.md': 'kiro',
    '.opencode/agents/a.md': 'opencode',
    '.opencode/skills/a/SKILL.md': 'opencode',
    '.roo/skills/a/SKILL.md': 'roo',
    '.serena/memories/a.md': 'serena',
    '.specify/memory/constitution.md': 'spec-kit',
    '.windsurf/workflows/a.md': 'windsurf',
    'docs/memory-bank/techContext.md': 'memory-bank',
    'memory-bank/api.md': 'memory-bank',
  }
  const others = [
    '.github/prompts/bot.md',
    '.specify/templates/plan.md',
    'packages/memory-bank/README.md',
    'skills/a/notes.md',
    'pkg/replit.md',
  ]
  const { files } = await discover(t, filled([...Object.keys(readers), ...others]))
  t.strictSame(Object.fromEntries(files.map(file => [file.path, file.agents.join(' ')])), readers)
  t.strictSame([...new Set(files.map(file => file.loaded))], ['on-demand'])
})

t.test('notes that git ignores are found', async t => {
  const names = ['.serena/memories/a.md', 'memory-bank/techContext.md']
  const { files } = await discover(t, { ...filled(names), '.gitignore': '.serena/\nmemory-bank/\n' })
  t.strictSame(
    files.map(file => file.path),
    names,
  )
})

t.test("a generator's sources cost no tokens and are not missed by any agent", async t => {
  const names = ['.ruler/AGENTS.md', '.ruler/web/style.md', '.rulesync/commands/a.md', '.rulesync/rules/a.md']
  const found = await discover(t, filled(names))
  t.strictSame(
    found.files.map(({ path, scope, loaded, agents }) => [path, scope, loaded, agents]),
    names.map(name => [name, '', 'never', []]),
  )
  t.strictSame(found.unreached, [])
})

t.test("Claude's imports: their forms, and from where they load", async t => {
  const found = await discover(t, {
    '.claude/CLAUDE.md': '@../part.md#setup, [@../label.md](../label.md), @../guide.rst and (@../aside.md) (@../part.md)\n',
    '.claude/rules/db.md': front('paths: [db/**]', '@../../db.md'),
    '.claude/rules/all.md': front('paths: "**"'),
    '.claude/skills/a/SKILL.md': '@../../../how.md\n',
    '.claude/plans/a.md': '@../../other.md\n',
    ...filled(['part.md', 'label.md', 'guide.rst', 'aside.md', 'db.md', 'how.md', 'other.md']),
  })
  t.strictSame(loadingBy(found, 'claude'), {
    ...filled(['.claude/CLAUDE.md', '.claude/rules/all.md', 'part.md', 'label.md', 'guide.rst', 'db.md'], 'always'),
    ...filled(['.claude/rules/db.md', '.claude/skills/a/SKILL.md', '.claude/plans/a.md', 'how.md'], 'on-demand'),
    'aside.md': 'never',
  })
  t.strictSame(unreachedIn(found), ['.claude/CLAUDE.md:1 claude @../aside.md is not imported: a bracket stands right before it'])
})

t.test('Gemini adds names to its own and stumbles over a full stop; Copilot imports from two files only', async t => {
  const found = await discover(t, {
    '.gemini/settings.json': '{"context": {"fileName": ["CTX.md"]}}',
    'GEMINI.md': 'Read @a.md and @b.md.\n',
    'AGENTS.md': '@c.md\n',
    '.github/instructions/all.instructions.md': '@../../a.md\n',
    ...filled(['CTX.md', 'a.md', 'b.md', 'c.md', '.claude/CLAUDE.md']),
  })
  t.strictSame(loadingBy(found, 'gemini'), { 'CTX.md': 'always', 'GEMINI.md': 'always', 'a.md': 'always', 'b.md': 'never' })
  t.strictSame(
    loadingBy(found, 'copilot'),
    filled(['.github/instructions/all.instructions.md', 'AGENTS.md', 'GEMINI.md', 'c.md'], 'always'),
  )
  t.strictSame(loadingBy(found, 'codex'), { 'AGENTS.md': 'always' })
})

t.test("an excluded CLAUDE.md hides nothing, and a project can raise Codex's cap", async t => {
  const found = await discover(t, {
    'CLAUDE.md': 'Other.\n',
    'AGENTS.md': `${'x'.repeat(1023)}\n`.repeat(41),
    '.claude/settings.json': '{"claudeMdExcludes": ["**/CLAUDE.md"]}',
    '.codex/config.toml': 'project_doc_max_bytes = 40960\n',
  })
  t.strictSame(loadingBy(found, 'claude'), { 'AGENTS.md': 'always', 'CLAUDE.md': 'never' })
  t.strictSame(unreachedIn(found), ['AGENTS.md:41 codex the text from here on is past the 40 KiB that Codex reads from the root down'])
})

t.test('a link that git checks out as a plain file delivers nothing', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'AGENTS.md': 'Rules.\n', 'CLAUDE.md': linkTo('AGENTS.md') })
  repo.git('config', 'core.symlinks', 'false')
  repo.write({ 'CLAUDE.md': null })
  repo.git('checkout', '--', 'CLAUDE.md')
  const found = await sourcesOf(repo)
  t.strictSame([loadingBy(found, 'claude'), loadingBy(found, 'codex')], [{ 'AGENTS.md': 'never' }, { 'AGENTS.md': 'always' }])
  t.match(unreachedIn(found), [/^AGENTS.md:1 claude CLAUDE.md is a link that git checked out as a plain file/])
  t.equal(found.unreached.length, 1)
})

const DESCRIPTIONS = [
  '.github/prompts/plan.prompt.md',
  '.ruler/a.md',
  '.serena/memories/task_completion_checklist.md',
  'memory-bank/techContext.md',
]
const RECORDS = [
  '.github/prompts/plan-login.prompt.md',
  '.serena/memories/auth_2026_01_05.md',
  '.serena/memories/session_notes.md',
  'memory-bank/activeContext.md',
  'memory-bank/archive/a.md',
  'memory-bank/decisionLog.md',
  'memory-bank/progress.md',
]

claimTable(t, ['PATH'], {
  'a description of the code is contradicted by a move, and a record of past work is not': {
    commits: [
      { ...filled([...DESCRIPTIONS, ...RECORDS], 'The pool is in `src/pool.ts`.\n'), 'src/pool.ts': 'export const pool = []\n' },
      { 'lib/pool.ts': movedFrom('src/pool.ts') },
    ],
    claims: [
      ...DESCRIPTIONS.map(file => `${file}:1 CONTRADICTED src/pool.ts -> lib/pool.ts @1`),
      ...RECORDS.map(file => `${file}:1 UNVERIFIABLE src/pool.ts`),
    ].sort(),
  },
  'the name of a library is not the folder of its licence': {
    commits: [
      { '.github/agents/port.md': 'Port the code from acme/oldkit.\n', 'third-party/host/acme/oldkit/LICENSE': 'Free.\n' },
      { 'third-party/host/acme/newkit': movedFrom('third-party/host/acme/oldkit') },
    ],
    claims: [],
  },
  "a skill's template speaks of the project that it is used on": {
    commits: [
      filled(
        ['.agents/skills/a/SKILL.md', '.agents/skills/a/note_template.md', '.agents/skills/a/templates/page.md'],
        'See [the setup](setup.md).\n',
      ),
    ],
    claims: [
      '.agents/skills/a/SKILL.md:1 CONTRADICTED setup.md',
      '.agents/skills/a/note_template.md:1 UNVERIFIABLE setup.md',
      '.agents/skills/a/templates/page.md:1 UNVERIFIABLE setup.md',
    ],
  },
})
