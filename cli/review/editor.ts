import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { decodeText } from '../../daemon/support/encoding.js'
import { MemdError } from '../../daemon/support/errors.js'

/** How an editor is told the line, where `+LINE FILE` is not its way. */
const PLACE_ARGUMENTS: [names: RegExp, argumentsOf: (file: string, line: number) => string[]][] = [
  [/^(code|code-insiders|codium|cursor|windsurf)$/, (file, line) => ['--wait', '--goto', `${file}:${line}`]],
  [/^(subl|zed)$/, (file, line) => ['--wait', `${file}:${line}`]],
  [/^(hx|helix)$/, (file, line) => [`${file}:${line}`]],
  [/^notepad$/, file => [file]],
]

/** Opens a copy of the text in the user's editor, and gives what they saved. `name` lets the editor tell the syntax. */
export function editCopy(name: string, text: string, line: number): string {
  const { env, platform } = process
  const editor = env.VISUAL?.trim() || env.EDITOR?.trim() || (platform === 'win32' ? 'notepad' : 'vi')
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'memd-edit-'))
  // A repository chooses its files' names, and some editors read meaning into them.
  const file = path.join(folder, path.basename(name).replace(/[^\p{L}\d._-]/gu, '_'))
  // Ctrl-C is meant for the editor, and reaches memd too.
  const ignore = (): void => {}
  process.on('SIGINT', ignore)
  try {
    fs.writeFileSync(file, text, { mode: 0o600 })
    const program = path.parse(/^["']([^"']+)|^\S+/.exec(editor)?.findLast(Boolean) ?? '').name
    const place = PLACE_ARGUMENTS.find(([names]) => names.test(program))?.[1](file, line) ?? [`+${line}`, file]
    // As for git, the variable is a shell command, which may hold arguments.
    const { status } =
      platform === 'win32'
        ? spawnSync([editor, ...place.map(word => `"${word}"`)].join(' '), { stdio: 'inherit', shell: true })
        : spawnSync('/bin/sh', ['-c', `${editor} "$@"`, editor, ...place], { stdio: 'inherit' })
    if (status !== 0) throw new MemdError(`${editor} failed, so nothing is taken from it; set EDITOR to your editor`)
    return decodeText(fs.readFileSync(file))
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
    // A signal that came while this process waited is only delivered now.
    setImmediate(() => process.off('SIGINT', ignore))
  }
}
