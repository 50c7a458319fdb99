import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { credentialsIn } from '../../daemon/support/credentials.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'

// Put together here, so that no scanner takes this file for a leak.
const TOKEN = ['ghp', 'Zq81LmT4vXc09RbN2sKd7HyPw3EjUa6FgO5i'].join('_')
const guide = extra => `# Guide\n\n${Array.from({ length: 12 }, (_, at) => `- Rule number ${at} is about care.\n`).join('')}${extra}`
const hooks = command => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } }, null, 2)

t.test('what is a credential', async t => {
  const rulesOf = text => credentialsIn(text).map(({ rule }) => rule)
  t.strictSame([TOKEN, 'postgres://app:Xk29fjq0aa@db.shop.io/app', `key ${'AKIA'}J4Q7ZP2LM9X3TR8B`].map(rulesOf), [
    ['github'],
    ['database-connection-string'],
    ['aws'],
  ])
  const harmless = [
    'postgres://app:Xk29fjq0aa@localhost:5432/app',
    'mysql://root:Xk29fjq0aa@db/app',
    `ghp_${'x'.repeat(36)}`,
    'AKIAIOSFODNN7EXAMPLE',
    'Set `GITHUB_TOKEN`.',
  ]
  t.strictSame(harmless.flatMap(rulesOf), [])
})

t.test('a credential is noted, and is in no report or record', async t => {
  const { repo } = sandbox(t)
  repo.commit({
    'CLAUDE.md': `Run \`src/a.ts\` with \`${TOKEN}\`.\n\nSee \`src/b.ts\`: ${TOKEN}\n`,
    'src/a.ts': guide('a'),
    'src/b.ts': 'b\n',
    'src/k.ts': 'k\n',
  })
  t.equal(repo.memd('verify').status, 0)
  repo.commit({ 'lib/a.ts': movedFrom('src/a.ts'), 'src/b.ts': null })

  const report = repo.json('verify', '--record')
  t.match(report.notes, [{ kind: 'credential', file: 'CLAUDE.md', line: 1, message: /github: ghp_\*\*\*\*\)/ }, { line: 3 }])
  const outputs = [
    ...['text', 'json', 'sarif', 'github', 'markdown'].map(format => repo.memd('verify', '--full', '--format', format).stdout),
    ...report.claims.map(({ id }) => repo.memd('why', id).stdout),
    repo.memd('queue', '--format', 'json').stdout,
    ...fs.readdirSync(path.join(repo.root, '.stale-brain')).map(name => repo.read(`.stale-brain/${name}`)),
  ]
  t.strictSame(
    outputs.filter(text => text === '' || text.includes(TOKEN.slice(4, 20))),
    [],
  )
  repo.memd('approve', '--all', '--no-stamp')
  t.match(repo.read('CLAUDE.md'), `Run \`lib/a.ts\` with \`${TOKEN}\`.`, 'a fix leaves it as it is')
})

t.test('copies that drifted apart', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'CLAUDE.md': guide(''), 'AGENTS.md': guide(''), 'GEMINI.md': guide(''), 'a/AGENTS.md': guide('') })
  t.strictSame(repo.json('verify').notes, [])
  const sha = repo.commit({ 'AGENTS.md': guide('- Be brief.\n'), 'GEMINI.md': '@AGENTS.md\n', 'a/AGENTS.md': guide('- Only here.\n') })
  t.strictSame(repo.json('verify').notes, [
    {
      kind: 'drift',
      file: 'CLAUDE.md',
      line: 1,
      message: `was once the same as AGENTS.md, until ${sha.slice(0, 7)} made them differ; 1 line now stands in only one`,
    },
  ])
  t.match(repo.memd('verify'), { status: 0, stdout: /CLAUDE.md:1: was once the same/ })
  repo.write({ 'CLAUDE.md': guide('- Be brief.\n') })
  t.strictSame(repo.json('verify').notes, [])
})

t.test("the scripts in an agent's settings", async t => {
  const { repo } = sandbox(t)
  const servers = JSON.stringify({
    mcpServers: { a: { command: 'uv', args: ['run', 'tools/mcp.py'] }, b: { command: 'npx', args: ['-y', '@acme/mcp'] } },
  })
  const command = 'node "${CLAUDE_PROJECT_DIR}/scripts/gate.js" >> out/log.txt'
  repo.commit({
    'CLAUDE.md': 'Be brief.\n',
    '.claude/settings.json': hooks(command),
    '.cursor/hooks.json': hooks('test -x bin/a.sh && bin/a.sh'),
    '.mcp.json': servers,
    'scripts/gate.js': guide('gate'),
    'tools/mcp.py': 'x\n',
    'tools/k.py': 'k\n',
  })
  repo.commit({ 'hooks/gate.js': movedFrom('scripts/gate.js'), 'tools/mcp.py': null })

  const { claims, files } = repo.json('verify')
  t.strictSame(
    claims.map(({ file, anchor, verdict, replacement }) => [file, anchor, verdict, replacement]),
    [
      ['.claude/settings.json', 'scripts/gate.js', 'CONTRADICTED', 'hooks/gate.js'],
      ['.mcp.json', 'tools/mcp.py', 'CONTRADICTED', undefined],
    ],
  )
  t.strictSame(
    files.map(file => file.path),
    ['CLAUDE.md'],
    'they are no memory files',
  )
  repo.memd('approve', '--all')
  t.strictSame([repo.read('.claude/settings.json'), repo.read('.mcp.json')], [hooks(command.replace('scripts/', 'hooks/')), servers])
  repo.memd('undo')
  t.equal(repo.read('.claude/settings.json'), hooks(command))
})
