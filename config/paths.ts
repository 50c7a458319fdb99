import os from 'node:os'
import path from 'node:path'

/** Every place outside a repository that memd uses. Nothing else reads HOME or its relatives. */
export interface Paths {
  home: string
  /** Claude Code's own folder: `CLAUDE_CONFIG_DIR` or `~/.claude`. */
  claudeDir: string
  /** Replaces the name of every project's folder in `claudeDir`. */
  claudeProjectName?: string
  /** Codex's own folder: `CODEX_HOME` or `~/.codex`. */
  codexDir: string
  userConfig: string
  stateDir: string
}

export function resolvePaths(env: NodeJS.ProcessEnv = process.env): Paths {
  const home = env.HOME || os.homedir()
  const own = env.MEMD_HOME && path.resolve(env.MEMD_HOME)
  const xdg = (value: string | undefined, fallback: string): string =>
    path.join(value && path.isAbsolute(value) ? value : path.join(home, fallback), 'memd')
  return {
    home,
    claudeDir: path.resolve(env.CLAUDE_CONFIG_DIR || path.join(home, '.claude')),
    claudeProjectName: env.CLAUDE_CONFIG_DIR ? /^[\w-]{1,64}$/.exec(env.CLAUDE_CODE_PROJECT_DIR_NAME ?? '')?.[0] : undefined,
    codexDir: path.resolve(env.CODEX_HOME || path.join(home, '.codex')),
    userConfig: path.join(own || xdg(env.XDG_CONFIG_HOME, '.config'), 'config.json'),
    stateDir: own || xdg(env.XDG_STATE_HOME, '.local/state'),
  }
}

/** Where agents keep their settings. Not part of `Paths`, since the daemon does not depend on them. */
export interface AgentFolders {
  claude: string
  /** Claude Code's file of accounts, projects and MCP servers. */
  claudeState: string
  codex: string
  gemini: string
  copilot: string
  opencode: string
  cursor: string
}

export function agentFolders({ home, claudeDir, codexDir }: Paths, env: NodeJS.ProcessEnv = process.env): AgentFolders {
  return {
    claude: claudeDir,
    claudeState: path.join(env.CLAUDE_CONFIG_DIR ? claudeDir : home, '.claude.json'),
    codex: codexDir,
    gemini: path.resolve(env.GEMINI_CLI_HOME || home, '.gemini'),
    copilot: path.resolve(env.COPILOT_HOME || path.join(home, '.copilot')),
    opencode: path.resolve(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'opencode'),
    cursor: path.join(home, '.cursor'),
  }
}

export function expandHome(file: string, { home }: Paths): string {
  return file.startsWith('~/') ? path.join(home, file.slice(2)) : file
}

/** How a file is named in reports: relative with `/` inside the repository, `~/…` in the home folder. */
export function displayPath(file: string, root: string | undefined, { home }: Paths): string {
  const inRoot = root === undefined ? undefined : relativeInside(root, file)
  if (inRoot !== undefined) return inRoot
  const inHome = relativeInside(home, file)
  return inHome === undefined ? file : `~/${inHome}`
}

/** For a file as `displayPath` names it. */
export function isInRepository(file: string): boolean {
  return !file.startsWith('~/') && !path.isAbsolute(file)
}

/** The `/`-separated path from `folder` down to `file`, or undefined when the file lies elsewhere. */
export function relativeInside(folder: string, file: string): string | undefined {
  const parts = path.relative(folder, file).split(path.sep)
  return parts[0] === '..' || path.isAbsolute(parts.join(path.sep)) ? undefined : parts.join('/')
}

const LOCATION_VARIABLES = ['MEMD_HOME', 'XDG_CONFIG_HOME', 'XDG_STATE_HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME']

/** The variables that moved these paths, for processes that will not inherit them: a service, or a hook under a GUI client. */
export function locationVariables(env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  const absolute = (name: string, value: string): string => (name.startsWith('XDG_') ? value : path.resolve(value))
  return Object.fromEntries(LOCATION_VARIABLES.flatMap(name => (env[name] ? [[name, absolute(name, env[name])]] : [])))
}
