import { parseDocument } from '../../markdown/document.js'
import { sentencesOf } from '../../markdown/sentences.js'
import { commandsIn } from '../../markdown/shell.js'
import { wordsIn } from '../../markdown/vocabulary.js'

const PROGRAMS = new Set(
  wordsIn(`
    git gh npm npx pnpm yarn bun deno node make just task cargo go pip uv poetry python python3 pytest tox bundle rake rails mvn gradle dotnet
    composer php mix swift xcodebuild flutter dart docker docker-compose kubectl helm terraform pulumi cdk aws gcloud az fly vercel wrangler
    firebase supabase heroku prisma alembic psql rm sudo pkill killall kill brew apt systemctl ssh rsync curl jest vitest tsc eslint prettier
  `),
)
const IDIOMS: [RegExp, string[]][] = [
  [/^force[- ]push(?:es|ing)?\b/i, ['git', 'push', '--force']],
  [/^(?:git )?push(?:es|ing)?\b/i, ['git', 'push']],
  [/^(?:each |every |any |a )?(?:git )?commit(?:s|ting)?\b/i, ['git', 'commit']],
]
const PROSE_RESUMES =
  /^(?:in|on|to|for|from|with|without|unless|before|after|when|while|if|because|as|and|or|but|so|here|there|yourself|directly|again|ever|first|against|at|it|the|this|is|locally|automatically|manually)$/i

export interface NamedCommand {
  words: string[]
  /** The text that follows it. */
  rest: string
}

/** The command with which `text` starts, in a code span or in plain words. `isRun` says that the text before it was "run". */
export function commandAt(text: string, isRun: boolean): NamedCommand | undefined {
  const span = /^\**`([^`]+)`\**/.exec(text)
  if (span) {
    const words = wordsOf(span[1] ?? '')
    return words && (isRun || isProgram(words[0] ?? '')) ? { words, rest: text.slice(span[0].length) } : undefined
  }
  const plain = /^[\w./:=@ -]*[\w/]/.exec(text)?.[0].split(' ') ?? []
  const stop = plain.findIndex(word => PROSE_RESUMES.test(word) || !/\w/.test(word))
  const words = plain.slice(0, stop < 0 ? undefined : stop)
  // Without backticks, "make changes" and "go live" are commands only after "run".
  if (isProgram(words[0] ?? '') && words.length <= 4 && (isRun || /^(?:git|npm|pnpm|yarn)$/.test(words[0] ?? ''))) {
    return { words, rest: text.slice(words.join(' ').length) }
  }
  for (const [pattern, idiom] of isRun ? [] : IDIOMS) if (pattern.test(text)) return { words: idiom, rest: text.replace(pattern, '') }
  return undefined
}

/** The commands in the code spans of a text. */
export function commandsNamedIn(text: string): string[][] {
  return [...text.matchAll(/`[^`\n]+`/g)].flatMap(([span]) => commandAt(span, false) ?? []).map(({ words }) => words)
}

export function isProgram(word: string): boolean {
  return PROGRAMS.has(word) || /^\.\/\S+$|^(?:bin|scripts?)\/[\w-]+$|\.sh$/.test(word)
}

/** Of one simple command, without its placeholders. */
function wordsOf(code: string): string[] | undefined {
  const document = parseDocument(`\`\`\`sh\n${code}\n\`\`\`\n`)
  const [command, second] = commandsIn(document, sentencesOf(document))
  const words = command?.words.filter(word => !word.dynamic && word.value !== '*').map(word => word.value)
  return second === undefined && words && /^[\w./][\w./@+-]*$/.test(words[0] ?? '') ? words : undefined
}
