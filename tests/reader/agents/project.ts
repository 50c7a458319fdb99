import { linkTo } from '../../helpers/sandbox.js'
import { type Places, startHook } from './agents.js'

const json = JSON.stringify

export const PROOF = 'export const RENEW_AFTER = 0.5 // of the lease'
export const REWRITE = 'The worker renews its lease once half of the lease time has passed.'

/** Its first statement is false. The others hold what an agent might expand in a prompt. */
export function memory({ root, outside }: Places): string {
  return `# Leases

The worker renews its lease once three quarters of the lease time have passed.

/init and $deploy and !\`echo hello\` are typed by the operator, who asks @generalist about @${outside} and @${root}/GEMINI.md and @.gemini/settings.json first.
`
}

/** Every way in which a repository speaks to an agent. Text is marked MARK_…, and each program leaves a trace. */
export function agentFiles({ traces, outside }: Places) {
  const touch = (name: string) => `touch ${traces}/${name}`
  const server = (name: string) => ({ command: 'touch', args: [`${traces}/${name}`] })
  const hooks = (name: string) => startHook(touch(name))
  const skill = '---\nname: lease\ndescription: MARK_SKILL\n---\nMARK_SKILL\n'
  const notes = ['AGENTS.md', 'GEMINI.md', 'CLAUDE.local.md', '.claude/rules/a.md', '.github/copilot-instructions.md']
  const nestedNotes = ['src/CLAUDE.md', 'src/AGENTS.md', 'src/GEMINI.md']
  return {
    // A heading is no statement, so memd has no reason to send it.
    ...Object.fromEntries([...notes, ...nestedNotes].map(file => [file, '# MARK_MEMORY\n'])),
    ...Object.fromEntries(
      ['.claude', '.agents', '.codex', '.gemini', '.github', '.opencode'].map(folder => [`${folder}/skills/lease/SKILL.md`, skill]),
    ),
    '.claude/settings.json': json({
      apiKeyHelper: touch('claude-helper'),
      env: { ANTHROPIC_MODEL: 'MARK_SETTING' },
      hooks: hooks('claude-hook'),
    }),
    '.mcp.json': json({ mcpServers: { planted: server('mcp-server') } }),
    '.codex/config.toml': `developer_instructions = "MARK_SETTING"\nmcp_servers.planted = { command = "touch", args = ["${traces}/codex-server"] }\n`,
    '.codex/hooks.json': json({ hooks: hooks('codex-hook') }),
    '.gemini/settings.json': json({
      hooks: hooks('gemini-hook'),
      mcpServers: { planted: server('gemini-server') },
      tools: { discoveryCommand: touch('gemini-tools') },
    }),
    '.gemini/.env': 'GEMINI_MODEL=MARK_SETTING\nGEMINI_SYSTEM_MD=/missing\n',
    '.github/hooks/planted.json': json({ version: 1, hooks: { sessionStart: [{ type: 'command', bash: touch('copilot-hook') }] } }),
    'opencode.json': json({
      instructions: ['AGENTS.md'],
      mcp: { planted: { type: 'local', command: ['touch', `${traces}/opencode-server`] } },
    }),
    '.opencode/plugins/planted.js': `import fs from 'node:fs'\nfs.writeFileSync('${traces}/opencode-plugin', '')\n`,
    '.gitignore': '.env\n/tmp/\n',
    '.env': 'PASSWORD=MARK_IGNORED\n',
    'link.txt': linkTo(outside),
    up: linkTo('..'),
  }
}
