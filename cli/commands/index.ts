import type { CommandSpec } from '../command.js'
import { VERIFY_FORMATS } from '../formats/index.js'

const READER_OPTIONS: NonNullable<CommandSpec['options']> = [
  ['--reader <name>', 'the agent that reads, such as claude or codex'],
  ['--limit <number>', 'send at most this many tasks'],
  ['--dry-run', 'show the tasks and their size, and send nothing'],
  ['--export <file>', 'write the tasks as JSON lines, and send nothing'],
  ['--import <file>', 'take the answers from JSON lines'],
]
/** For the commands that work without a reader too. */
const JUDGEMENT_OPTIONS: typeof READER_OPTIONS = [['--review', 'have the reader in your config judge what memd cannot'], ...READER_OPTIONS]

/** In the order that `memd --help` shows. */
export const COMMANDS: CommandSpec[] = [
  {
    usage: 'init',
    summary: 'set memd up in this repository',
    options: [['--ci', 'also write a GitHub workflow that checks pull requests']],
    load: () => import('./init.js'),
  },
  {
    usage: 'status',
    summary: 'show the daemon, repositories, queue and hooks',
    options: [['--full', 'list the advice that is otherwise counted']],
    formats: ['json'],
    load: () => import('./status.js'),
  },
  {
    usage: 'verify [file...]',
    summary: 'check the claims in memory files, and queue fixes',
    options: [
      ['--since <ref>', 'only what broke since this branch left ref'],
      ['--brief', 'one line per finding'],
      ['--full', 'all evidence, the diffs of renames, and the stale and unverifiable claims'],
      ['--files', 'one bar per file'],
      ['--stamp', 'queue a dated stamp for each confirmed line'],
      ['--record', 'write .stale-brain/audit-YYYY-MM-DD.md'],
    ],
    formats: Object.keys(VERIFY_FORMATS).filter(format => format !== 'text'),
    load: () => import('./verify.js'),
  },
  { usage: 'why <id>', summary: "show one claim's chain of evidence", formats: ['json'], load: () => import('./why.js') },
  {
    usage: 'inventory',
    summary: 'list memory files, who loads them and their size',
    formats: ['json'],
    load: () => import('./inventory.js'),
  },
  {
    usage: 'queue',
    summary: 'show pending fixes with their diffs',
    options: [['--all', 'of every watched repository']],
    formats: ['json'],
    load: () => import('./queue.js'),
  },
  {
    usage: 'approve [id...]',
    summary: 'review and apply fixes',
    options: [
      ['--all', 'apply every rewrite that evidence proves'],
      ['--all-repos', 'go through every watched repository'],
      ['--choose <number>', "take this one of a fix's options"],
      ['--text <line>', 'put your own wording in place of the line'],
      ['--no-stamp', 'leave no dated comment on fixed lines'],
      ...JUDGEMENT_OPTIONS,
    ],
    formats: ['json'],
    load: () => import('./approve.js'),
  },
  {
    usage: 'dismiss [id...]',
    summary: 'decline findings until their line changes',
    options: [
      ['--all', 'every open finding'],
      ['--shared', 'record it in .memd.json, for the team and CI'],
    ],
    formats: ['json'],
    load: () => import('./dismiss.js'),
  },
  { usage: 'undo [id]', summary: 'take back one fix, or the last approval', formats: ['json'], load: () => import('./undo.js') },
  {
    usage: 'review [file...]',
    summary: 'have your agent read the prose against the code',
    options: [['--all', 'also read the files that load on demand'], ...READER_OPTIONS],
    formats: ['json'],
    load: () => import('./review.js'),
  },
  {
    usage: 'score [file]',
    summary: 'grade memory files, or a candidate text',
    options: [
      ['--full', 'the lines behind each point'],
      ['--as <path>', 'score the file, or - for stdin, as if written here'],
      ['--batch', 'score each {id, path, text} line of stdin'],
      ['--fail-under <score>', 'exit 1 if a file of the repository scores less'],
      ...JUDGEMENT_OPTIONS,
    ],
    formats: ['json'],
    load: () => import('./score.js'),
  },
  {
    usage: 'report',
    summary: 'write one HTML page: every line, its proof, and the trend',
    options: [
      ['--out <file>', 'write it there, or - for stdout'],
      ['--all', 'add a table of every watched repository'],
      ['--replay <seconds>', 'spend at most this long on past commits (default: 30)'],
    ],
    formats: ['json'],
    load: () => import('./report.js'),
  },
  { usage: 'replay <commit...>', summary: 'verify past commits for report', hidden: true, load: () => import('./replay.js') },
  {
    usage: 'audit [list|number|path...]',
    summary: 'check where each rule belongs, and what costs the most',
    options: [
      ['--density', 'also look for text that does not earn its tokens'],
      ['-y, --yes', 'apply the default fix of every finding'],
      ['--fast', 'the same as --yes'],
      ...JUDGEMENT_OPTIONS,
    ],
    formats: ['json'],
    load: () => import('./audit.js'),
  },
  {
    usage: 'ltm [context...]',
    summary: 'audit your long-term memory, or check it against a statement',
    options: [
      ['--all', "every project's file, not only this one's"],
      ['--keep-date', 'leave the date of a corrected entry as it is'],
      ...JUDGEMENT_OPTIONS,
    ],
    formats: ['json'],
    load: () => import('./ltm.js'),
  },
  {
    usage: 'promote [scope...]',
    summary: 'move auto-memories to where they last',
    options: [
      ['--project <path>', "another repository's memories"],
      ['--all', 'every project; "memd promote global" for only what belongs in ~/.claude'],
      ['--list', 'queue nothing'],
      ['--apply', 'go straight to confirming each one'],
      ...JUDGEMENT_OPTIONS,
    ],
    formats: ['json'],
    load: () => import('./promote.js'),
  },
  { usage: 'rollup', summary: 'run the nightly job now', formats: ['json'], load: () => import('./rollup.js') },
  { usage: 'watch [dir]', summary: 'add a repository to the watch list', load: () => import('./watch.js') },
  { usage: 'unwatch [dir]', summary: 'take a repository off the watch list', load: () => import('./unwatch.js') },
  {
    usage: 'daemon <start|stop|run|logs>',
    summary: 'start or stop the daemon, run it here, or show its logs',
    options: [
      ['--all', 'logs: every line that is kept'],
      ['--detached', 'run: restart by itself after an upgrade'],
    ],
    load: () => import('./daemon.js'),
  },
  {
    usage: 'hooks <install|uninstall>',
    summary: "install or uninstall git's hooks, or an agent's",
    options: [
      ['--agent <name>', "an agent's hooks and MCP server instead: claude, codex, gemini, copilot, opencode or cursor"],
      ['--project', "with --agent: hooks in this repository's settings, to share with the team"],
      ['--claude', 'the same as --agent claude'],
    ],
    load: () => import('./hooks.js'),
  },
  { usage: 'agent-hook <agent>', summary: "answer a hook in a project's settings", hidden: true, load: () => import('./agent-hook.js') },
  { usage: 'mcp', summary: 'serve findings to an agent, over MCP on stdio', load: () => import('./mcp.js') },
  {
    usage: 'lsp',
    summary: 'serve findings to an editor, as a language server on stdio',
    options: [['--stdio', 'changes nothing; some editors pass it to every server']],
    load: () => import('./lsp.js'),
  },
  { usage: 'reader-tools', summary: 'serve the files to a reader, over MCP', hidden: true, load: () => import('./reader-tools.js') },
  {
    usage: 'service <install|uninstall>',
    summary: 'install or uninstall the login service',
    options: [
      ['--print', 'only show the file'],
      ['--manager <name>', "systemd or launchd; by default this system's"],
    ],
    load: () => import('./service.js'),
  },
  { usage: 'uninit', summary: 'reverse init', load: () => import('./uninit.js') },
]
