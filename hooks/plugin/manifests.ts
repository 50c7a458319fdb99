/* The build writes these into dist/.claude-plugin/, which makes dist/ both a Claude Code plugin and the marketplace that offers it. */
import { BUILD, VERSION } from '../../config/version.js'
import { CLAUDE_EVENTS } from '../agent/agents/claude.js'
import { TIMEOUT_SECONDS } from '../agent/agents/common.js'

const NAME = 'memd'
const AUTHOR = { name: 'the memd authors' }
const DESCRIPTION = 'Tells Claude which lines of its memory files are false, with proof from the code and git history'

/** With `args` no shell is involved, so the plugin's folder may have any name. */
function node(entry: string, ...args: string[]): { command: string; args: string[] } {
  return { command: 'node', args: [`\${CLAUDE_PLUGIN_ROOT}/${entry}`, ...args] }
}

const hook = { type: 'command', ...node('agent-hook.js'), timeout: TIMEOUT_SECONDS }

export const MANIFESTS: Record<string, object> = {
  'plugin.json': {
    name: NAME,
    // Claude Code keeps its copy of a plugin for as long as the version is the same.
    version: `${VERSION}+${BUILD}`,
    description: DESCRIPTION,
    author: AUTHOR,
    license: 'MIT',
    hooks: Object.fromEntries(Object.entries(CLAUDE_EVENTS).map(([event, matcher]) => [event, [{ matcher, hooks: [hook] }]])),
    mcpServers: { [NAME]: node('memd.js', 'mcp') },
  },
  'marketplace.json': {
    name: NAME,
    description: 'The copy of memd that is installed on this machine',
    owner: AUTHOR,
    plugins: [{ name: NAME, source: './', description: DESCRIPTION }],
  },
}
