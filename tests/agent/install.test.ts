import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { parse as parseToml } from 'smol-toml'
import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { decodeText } from '../../daemon/support/encoding.js'
import { emptyContainerOn, itemsAt, withItem, without } from '../../daemon/support/json-edit.js'
import { parseJson } from '../../daemon/support/json.js'
import { hookedAgent } from '../../hooks/agent/agents/index.js'
import { installAgent, uninstallAgent } from '../../hooks/agent/setup/install.js'
import { userTarget } from '../../hooks/agent/setup/target.js'
import { daemonSandbox, SMALL_PROJECT } from '../helpers/daemon.js'
import { linkTo, sandbox, writeTree } from '../helpers/sandbox.js'

// Some installs run in this process, and must not follow the developer's settings out of the sandbox.
for (const name of ['CLAUDE_CONFIG_DIR', 'GEMINI_CLI_HOME', 'COPILOT_HOME', 'XDG_CONFIG_HOME']) delete process.env[name]

const theirs = { type: 'command', command: 'prettier --write' }
const groups = { hooks: { SessionStart: [{ hooks: [theirs] }] }, theme: 'Café' }
const servers = { mcpServers: { own: { command: 'own', args: [] } } }
const TOML = '# Mine\nmodel = "o5"\n\n[mcp_servers.own]\ncommand = "own" # Café\n'

/** The files that each agent shares with memd, as a user has them. */
const SETTINGS: Record<string, Record<string, object | string>> = {
  claude: { '.claude/settings.json': groups, '.claude.json': servers },
  codex: { '.codex/hooks.json': groups, '.codex/config.toml': TOML },
  gemini: { '.gemini/settings.json': { ...groups, ...servers } },
  copilot: { '.copilot/mcp-config.json': servers },
  opencode: { '.config/opencode/opencode.jsonc': { mcp: servers.mcpServers } },
  cursor: { '.cursor/hooks.json': { version: 1, hooks: { sessionStart: [{ command: 'own' }] } }, '.cursor/mcp.json': servers },
}

const pretty = (value, indent: string | number = 2) => (typeof value === 'string' ? value : `${JSON.stringify(value, null, indent)}\n`)
const jsonOnly = change => value => (typeof value === 'string' ? value : change(value))
const FORMS: Record<string, (value) => string | Buffer> = {
  plain: pretty,
  tabs: value => pretty(value, '\t'),
  'BOM and CRLF': value => `\uFEFF${pretty(value).replaceAll('\n', '\r\n')}`,
  'UTF-16': value => Buffer.from(`\uFEFF${pretty(value)}`, 'utf16le'),
  'Latin-1': value => Buffer.from(pretty(value), 'latin1'),
  'no final newline': value => pretty(value).trimEnd(),
  'blank lines at the end': value => `${pretty(value)}\n\n`,
  'one line': jsonOnly(JSON.stringify),
  comments: jsonOnly(value => `/* mine */\n${pretty(value).replaceAll('\n', ' // note\n')}`),
  'trailing commas': jsonOnly(value => pretty(value).replace(/(?<=["\]}])\n(?=.)/g, ',\n')),
  'empty containers': jsonOnly(
    () => '{\n  "hooks": { "SessionStart": [\n], "sessionStart": [ ] },\n  "mcpServers": {},\n  "mcp": { /* none */ }\n}\n',
  ),
  'empty object': jsonOnly(() => '{\n}'),
  empty: () => '',
  blank: () => ' \n\n',
}

/** Every name below the folder, with its mode and bytes. */
function contents(folder: string) {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map(name => {
      const stat = fs.lstatSync(path.join(folder, name))
      return [name, stat.mode, stat.isFile() ? fs.readFileSync(path.join(folder, name), 'latin1') : '']
    })
}

for (const [name, files] of Object.entries(SETTINGS)) {
  t.test(`${name}: uninstalling restores every byte`, async t => {
    const { home, env } = sandbox(t)
    const paths = resolvePaths(env)
    const target = userTarget(hookedAgent(name), paths)
    function roundTrip(form: string) {
      const before = contents(home)
      const outcomes = () => installAgent(target, paths).changes.map(({ outcome }) => outcome)
      t.same(
        [outcomes(), outcomes()],
        [
          ['changed', 'changed'],
          ['unchanged', 'unchanged'],
        ],
        `${form}: installed once`,
      )
      for (const file of Object.keys(files).filter(file => fs.existsSync(path.join(home, file)))) {
        const data = (file.endsWith('.toml') ? parseToml : parseJson)(decodeText(fs.readFileSync(path.join(home, file))))
        t.match(JSON.stringify(data), `${env.MEMD_HOME}/${name}-`, `${form}: ${file} is valid`)
      }
      uninstallAgent(target, paths)
      t.strictSame([contents(home), contents(env.MEMD_HOME)], [before, []], form)
    }
    roundTrip('no settings')
    for (const [form, write] of Object.entries(FORMS)) {
      writeTree(home, Object.fromEntries(Object.entries(files).map(([file, value]) => [file, write(value)])))
      roundTrip(form)
    }
    for (const [file, value] of Object.entries(files)) {
      writeTree(home, { [`dotfiles/${file}`]: pretty(value), [file]: null })
      writeTree(home, { [file]: linkTo(path.join(home, 'dotfiles', file)) })
    }
    roundTrip('links')
  })

  t.test(`${name}: a broken file is refused by name and line, and nothing is changed`, async t => {
    for (const file of Object.keys(files)) {
      const { repo, home } = sandbox(t)
      const isToml = file.endsWith('.toml')
      writeTree(home, { [file]: isToml ? 'a = 1\n\nmodel = \n' : '{\n  "a": 1\n  "b": 2\n}\n' })
      const before = contents(home)
      for (const action of ['install', 'uninstall']) {
        const { status, stderr } = repo.memd('hooks', action, '--agent', name)
        t.match(stderr, `memd: ~/${file}: invalid ${isToml ? 'TOML' : 'JSON'} at line 3: `)
        t.strictSame([status, stderr.split('\n').length, contents(home)], [2, 2, before])
      }
    }
  })

  t.test(`${name}: a project's hooks hold nothing of this machine, and go again`, async t => {
    const { repo, home, base } = sandbox(t)
    repo.commit(SMALL_PROJECT)
    const [inHome, inRepo, claims] = [contents(home), fs.readdirSync(repo.root), repo.json('verify').claims.length]
    const file = hookedAgent(name).hooks.project
    t.match(repo.memd('hooks', 'install', '--agent', name, '--project').stdout, file)
    t.notMatch(repo.read(file), base)
    t.same([contents(home), repo.json('verify').claims.length], [inHome, claims], 'memd finds nothing to check in its own hooks')

    const command = JSON.parse(/"memd agent-hook [^"]+"/.exec(repo.read(file))![0])
    const { status, stdout, stderr } = repo.run('/bin/sh', ['-c', command], { input: '{}', env: { PATH: base } })
    t.same([status, stdout, stderr], [0, '', ''], 'without memd')

    repo.memd('hooks', 'uninstall', '--agent', name, '--project')
    t.same(fs.readdirSync(repo.root), inRepo)
  })
}

t.test('what was added since the install stays', async t => {
  const { repo, home } = sandbox(t)
  const [toml, json] = [path.join(home, '.codex/config.toml'), path.join(home, '.codex/hooks.json')]
  writeTree(home, { '.codex/config.toml': TOML })
  repo.memd('hooks', 'install', '--agent', 'codex')
  const later = '\n# Trusted\n[projects."/work"]\ntrust_level = "trusted"\n'
  fs.appendFileSync(toml, `startup_timeout_sec = 30\n\n[mcp_servers.memd.tools.verify]\napproval_mode = "approve"\n${later}`)
  const settings = JSON.parse(repo.read(json))
  settings.hooks.SessionStart.push({ hooks: [theirs] })
  fs.writeFileSync(json, pretty(settings))
  t.notMatch(repo.memd('hooks', 'install', '--agent', 'codex').stdout, 'Added')

  repo.memd('hooks', 'uninstall', '--agent', 'codex')
  t.same([repo.read(toml), repo.read(json)], [TOML + later, pretty({ hooks: groups.hooks })])
})

t.test("hooks of an earlier release or another state folder are replaced, and the user's own server is kept", async t => {
  const { repo, home, env, base } = sandbox(t)
  const old = {
    matcher: 'Edit|Bash',
    hooks: [{ type: 'command', command: `'${env.MEMD_HOME}/claude-hook' 2>/dev/null || true # added by memd` }],
  }
  const own = pretty({ mcpServers: { memd: { command: 'memd', args: ['mcp'] } } })
  writeTree(home, { '.claude/settings.json': pretty({ hooks: { PostToolUse: [old] } }), '.claude.json': own })
  t.match(repo.memd('hooks', 'install', '--agent', 'claude-code').stdout, 'MCP server of your own')
  t.match(JSON.parse(repo.read(path.join(home, '.claude/settings.json'))).hooks.PostToolUse, { length: 1, 0: { matcher: /\|Read\|/ } })
  repo.memd('hooks', 'uninstall', '--claude')
  t.equal(repo.read(path.join(home, '.claude.json')), own)

  repo.memd('hooks', 'install', '--agent', 'cursor')
  env.MEMD_HOME = path.join(base, 'moved')
  repo.memd('hooks', 'install', '--agent', 'cursor')
  const folders = ['hooks', 'mcp'].flatMap(file => repo.read(path.join(home, `.cursor/${file}.json`)).match(/\w+(?=\/cursor-)/g))
  t.same(folders, ['moved', 'moved', 'moved'])
})

t.test("it follows the variables that move an agent's folder", async t => {
  const { repo, base, home, env } = sandbox(t)
  const moved = path.join(base, 'moved')
  Object.assign(env, {
    CLAUDE_CONFIG_DIR: `${moved}/a`,
    CODEX_HOME: `${moved}/b`,
    GEMINI_CLI_HOME: `${moved}/c`,
    COPILOT_HOME: `${moved}/d`,
    XDG_CONFIG_HOME: `${moved}/e`,
  })
  for (const name of ['claude', 'codex', 'gemini', 'copilot', 'opencode']) repo.memd('hooks', 'install', '--agent', name)
  t.same(fs.readdirSync(home), ['.gitconfig'])
  t.same(
    contents(moved)
      .filter(([, , text]) => text)
      .map(([file]) => file),
    [
      'a/.claude.json',
      'a/settings.json',
      'b/config.toml',
      'b/hooks.json',
      'c/.gemini/settings.json',
      'd/hooks/memd.json',
      'd/mcp-config.json',
      'e/opencode/opencode.json',
      'e/opencode/plugins/memd.js',
    ],
  )
})

t.test('what cannot be done is refused with the cause', async t => {
  const { repo, home } = sandbox(t)
  writeTree(home, {
    '.codex/config.toml': '\nmcp_servers = { own = { command = "own" } }\n',
    '.copilot/hooks/memd.json': '{}',
    '.cursor/mcp.json': '{\n"mcpServers": []}',
    '.claude.json': linkTo('gone'),
  })
  repo.write({ '.gemini': linkTo(home) })
  const before = contents(home)
  const cases = {
    '--agent emacs': 'unknown agent "emacs"; use one of claude, codex, gemini, copilot, opencode, cursor',
    '--project': '--project needs --agent NAME',
    '--claude --agent codex': 'name two agents',
    '--agent codex': '~/.codex/config.toml: "mcp_servers" at line 2 is not a [mcp_servers] table',
    '--agent copilot': '~/.copilot/hooks/memd.json: memd did not write it',
    '--agent cursor': '~/.cursor/mcp.json: "mcpServers" is not an object at line 2',
    '--agent claude': '~/.claude.json: it lies behind a broken link',
    '--agent gemini --project': '.gemini/settings.json: it lies behind a link that leads out of the repository',
  }
  for (const [args, cause] of Object.entries(cases)) {
    const { status, stderr } = repo.memd('hooks', 'install', ...args.split(' '))
    t.same([status, stderr.includes(cause)], [2, true], args, { stderr })
  }
  t.strictSame(contents(home), before)
})

t.test('it says what the user has to know', async t => {
  const { repo, home } = sandbox(t)
  const said = name => repo.memd('hooks', 'install', '--agent', name).stdout.replace(/\s+/g, ' ')
  writeTree(home, { '.gemini/settings.json': '{ "hooksConfig": { "enabled": false } }' })
  t.match(said('codex'), 'until you trust them')
  t.match(said('gemini'), '~/.gemini/settings.json sets hooksConfig.enabled to false, so the hooks will not run')
  t.match(said('cursor'), 'has not been run against Cursor')
})

t.test('init names the agents that it finds, and installs none', async t => {
  const { repo, home, base, env } = daemonSandbox(t)
  writeTree(base, { 'bin/git': linkTo(repo.run('sh', ['-c', 'command -v git']).stdout.trim()), 'bin/opencode': '' })
  env.PATH = path.join(base, 'bin')
  writeTree(home, { '.codex/config.toml': TOML })
  repo.commit(SMALL_PROJECT)
  repo.memd('hooks', 'install', '--agent', 'gemini')
  const before = contents(home)
  t.same(
    repo
      .memd('init')
      .stdout.split('\n')
      .filter(line => /Found|--agent|installed in/.test(line))
      .map(line => line.slice(2).trim()),
    [
      "memd's hooks are installed in Gemini CLI.",
      'Found Codex and OpenCode. To tell them which lines are false, run:',
      'memd hooks install --agent codex',
      'memd hooks install --agent opencode',
    ],
  )
  t.strictSame(contents(home), before)
})

t.test('in any layout, removing an item undoes adding it', async t => {
  const layouts = [
    '{ }',
    '{ "a" : 1 }',
    '{ "a" : 1 , }',
    '{ "h" : { } }',
    '{ "h" : { "e" : [ ] } , "z" : [ ] }',
    '{ "h" : { "e" : [ 1 , 2 ] } }',
    '{ "h" : { "e" : [ 1 , ] , } }',
  ]
  const gaps = fc.array(fc.constantFrom('', ' ', '\n', '\r\n\t', ' // a, "b" \n', '/* , // */'), { minLength: 20, maxLength: 20 })
  fc.assert(
    fc.property(fc.constantFrom(...layouts), gaps, (layout, gap) => {
      const text = layout
        .split(' ')
        .map((token, at) => token + gap[at])
        .join('')
      const added = withItem(text, ['h', 'e'], { new: [true] })
      const items = itemsAt(added, ['h', 'e'])
      return (
        JSON.stringify(items.at(-1)) === '{"new":[true]}' &&
        without(added, ['h', 'e', items.length - 1], emptyContainerOn(text, ['h', 'e'])) === text
      )
    }),
    { seed: 3, numRuns: 3000 },
  )
  t.pass('holds for generated layouts')
})
