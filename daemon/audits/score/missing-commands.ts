import { type DefinedCommand, definedCommands } from '../../claims/script/runners/index.js'
import type { MemoryFile } from '../../model/source.js'
import type { Files } from '../../repo/types.js'

export interface MissingCommand extends DefinedCommand {
  purpose: string
}

/** The everyday tasks, by the names that say what they do. Anything else, such as a deploy script, is not for memd to advertise. */
const PURPOSES: [name: RegExp, purpose: string][] = [
  [/^build$/, 'build the project'],
  [/^tests?$/, 'run the tests'],
  [/^lint$/, 'run the linter'],
  [/^(?:type-?check|check[:-]types?)$/, 'check the types'],
  [/^(?:format|fmt)$/, 'format the code'],
]
/** What `npm init` writes where there are no tests. */
const STUB = /no test specified/

/** The everyday commands that the folder's manifests define and the texts do not mention. */
export async function missingCommands(folder: string, texts: MemoryFile[], files: Files): Promise<MissingCommand[]> {
  const defined = (await definedCommands(files, folder)).filter(({ body }) => !STUB.test(body))
  const lines = texts.flatMap(({ document }) => document.text.split(/[\r\n`]/)).map(line => line.trim().split(/\s+/))
  const isMentioned = ({ command, name }: DefinedCommand): boolean =>
    lines.some(words => words.includes(name) && words.includes(command.split(' ', 1).join()))
  return PURPOSES.flatMap(([pattern, purpose]) => {
    const candidates = defined.filter(({ name }) => pattern.test(name))
    return candidates.some(isMentioned) ? [] : candidates.slice(0, 1).map(command => ({ ...command, purpose }))
  })
}

export function commandsSection(commands: MissingCommand[]): string {
  return ['## Commands', '', ...commands.map(({ command, purpose }) => `- \`${command}\`: ${purpose}`)].join('\n')
}
