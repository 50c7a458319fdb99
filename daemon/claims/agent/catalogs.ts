import { readFrontmatter } from '../../markdown/frontmatter.js'
import { readData } from '../../repo/manifests/data.js'
import { isForeign } from '../../repo/role.js'
import type { Files } from '../../repo/types.js'
import { entriesAt, textAt } from '../../support/fields.js'
import { nameOf, parentOf } from '../../support/repo-path.js'
import type { Catalog, Definition } from '../definitions.js'

const AGENT_FOLDER = /(?:^|\/)\.[\w-]+\/(?:commands?|prompts|agents?)$/
export const DEFINITION_ENDINGS = ['.md', '.toml', '.prompt.md', '.agent.md']
const MCP_CONFIGS = ['.mcp.json', '.cursor/mcp.json', '.vscode/mcp.json', '.gemini/settings.json', '.codex/config.toml', 'opencode.json']
/** Agents bring these along, so they work without the project's own. */
const BUILT_IN = /^(?:review|code-review|security-review|init|plan|explore|debug|simplify|compact|clear|help|status|doctor|memory|resume)$/i

/** Skills, slash commands and subagents are one catalog, since projects convert one into another. */
export const AGENT_FILES: Catalog = {
  noun: 'skill, command or subagent',
  list: files => files.memo('agent-files', agentFilesIn),
  async mayHide(files, name) {
    if (BUILT_IN.test(name)) return true
    const texts = await Promise.all(files.named('SKILL.md').map(path => files.read(path)))
    const plugins = entriesAt(await readData(files, '.claude/settings.json'), 'enabledPlugins')
    return texts.some(text => ownNameIn(text) === name) || plugins.some(([plugin]) => plugin.startsWith(`${name}@`))
  },
}

export const MCP_SERVERS: Catalog = {
  noun: 'MCP server',
  async list(files) {
    const configs = await Promise.all(MCP_CONFIGS.map(async path => ({ path, data: await readData(files, path) })))
    return configs.flatMap(({ path, data }) =>
      ['mcpServers', 'servers', 'mcp_servers', 'mcp']
        .flatMap(table => entriesAt(data, table))
        .map(([name, settings]) => ({ name, path, body: JSON.stringify(settings) })),
    )
  },
}

async function agentFilesIn(files: Files): Promise<Definition[]> {
  const skills = files.named('SKILL.md').map(path => ({ name: nameOf(parentOf(path)), path }))
  const folders = ['commands', 'command', 'prompts', 'agents', 'agent']
    .flatMap(name => files.named(name))
    .filter(path => AGENT_FOLDER.test(path))
  const others = folders
    .flatMap(folder => files.filesUnder(folder))
    .filter(path => /\.(?:md|toml)$/.test(path))
    .map(async path => {
      // A subagent goes by the name in its frontmatter.
      const own = /\/agents?\//.test(path) ? ownNameIn(await files.read(path)) : undefined
      return { name: own && /^[\w-]+$/.test(own) ? own : nameOf(path).replace(/\..*/, ''), path }
    })
  return [...skills, ...(await Promise.all(others))]
    .filter(({ path }) => !isForeign(path))
    .map(one => ({ ...one, body: one.path, isFile: true }))
}

function ownNameIn(text: string | undefined): string | undefined {
  return textAt(readFrontmatter(text ?? '')?.data, 'name')
}
