import type { GitHook } from '../../daemon/repo/git/head-move.js'

const LINE_MARK = '# added by memd'
/** Stands only in files that memd made, which may be deleted again while they hold nothing else. */
export const FILE_MARK = '# Created by memd; `memd hooks uninstall` removes it.\n'

/**
 * The same on every machine, since it may be committed: the launcher that it runs lies in the git directory, and without one
 * it does nothing. It cannot fail, and leaves standard input to the rest of the hook.
 */
export function hookCommand(hook: GitHook, args = '"$@"'): string {
  return `"$(git rev-parse --git-common-dir 2>/dev/null)/memd/hook" ${hook} ${args} </dev/null 2>/dev/null || true`
}

function marked(line: string): string {
  return `${line} ${LINE_MARK}`
}

/** Also true for a line that the user copied in without its mark. */
export function callsMemd(text: string, hook: GitHook): boolean {
  return text.split('\n').some(line => !line.trimStart().startsWith('#') && line.includes(`/memd/hook" ${hook} `))
}

/** `offset` is the start of a line, or the end of a text that has no final newline and is to stay without one. */
export function withLineAt(text: string, offset: number, line: string): string {
  const startsLine = offset === 0 || text[offset - 1] === '\n'
  return `${text.slice(0, offset)}${startsLine ? `${marked(line)}\n` : `\n${marked(line)}`}${text.slice(offset)}`
}

/** The exact inverse of `withLineAt`. */
export function withoutMarkedLines(text: string): string {
  return text
    .split('\n')
    .filter(line => !line.trimEnd().endsWith(LINE_MARK))
    .join('\n')
}
