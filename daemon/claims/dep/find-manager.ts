import type { Span } from '../../model/document.js'
import { PACKAGE_MANAGER } from '../../markdown/cues.js'
import type { Draft, ParsedFile, Sentence, ShellCommand } from '../../markdown/types.js'
import { layersOf } from '../../markdown/wrappers.js'
import { groupBy, unique } from '../../support/collections.js'
import { matchesIn } from '../../support/text.js'
import { type Mention, mentionsIn, rejects, textBefore } from './names.js'
import { draftAt } from '../surroundings.js'

export interface ManagerDetail {
  form: 'manager'
  manager: string
  /** For a command: its subcommand, and the packages and options that follow. */
  verb?: string
  rest?: string[]
  cwd?: string
  /** The other managers for which its fence gives the same command. */
  alternatives?: string[]
  /** For prose: the managers that the file's commands use. */
  beside?: string[]
  near: string[]
  /** It tells the reader what to use, rather than what some program does. */
  instructs: boolean
}

export const MANAGER = /^(npm|pnpm|yarn|bun|uv|poetry|pdm|pipenv|maven|gradle)$/i

const LONGEST_SENTENCE = 600
const INSTALLS = /^(install|i|ci|add|remove|uninstall|sync|lock)$/
const ACTS_ELSEWHERE = /^(-g|--global|--prefix|--cwd|-C|--dir)/

/** "Use pnpm", and commands that install. A command that runs a script is a SCRIPT claim, manager and all. */
export function extractManagers(parsed: ParsedFile): Draft<ManagerDetail>[] {
  const inProse = parsed.sentences.flatMap(sentence =>
    mentionsIn(sentence)
      .filter(mention => MANAGER.test(mention.name) && isPrescribed(mention, sentence))
      .map(mention => {
        const near = parsed.foldersNear(mention, sentence.block)
        return draftAt<ManagerDetail>(parsed, mention, sentence.block, sentence, {
          form: 'manager',
          manager: mention.name.toLowerCase(),
          instructs: true,
          near,
        })
      }),
  )
  const inCommands = parsed.commands.flatMap(command => [...inCommand(parsed, command), ...asWrapper(parsed, command)])
  noteAlternatives(inCommands)
  const beside = unique(inCommands.map(({ detail }) => detail.manager))
  for (const { detail } of inProse) detail.beside = beside
  const unmarked = parsed.sentences.flatMap(sentence => inPlainCommand(parsed, sentence))
  return [...inCommands, ...inProse, ...unmarked.filter(draft => !inProse.some(other => other.start === draft.start))]
}

/** `poetry run pytest`. Node's managers are left to the SCRIPT claim. */
function asWrapper(parsed: ParsedFile, { words: [program, verb], block, sentence, cwd }: ShellCommand): Draft<ManagerDetail>[] {
  if (!program || verb?.value !== 'run' || cwd === undefined || !/^(uv|poetry|pdm|pipenv)$/.test(program.value)) return []
  const span = { start: program.start, end: verb.end }
  const near = parsed.foldersNear(span, block)
  const detail: ManagerDetail = { form: 'manager', manager: program.value, verb: 'run', cwd, instructs: false, near }
  return [{ ...draftAt(parsed, span, block, sentence, detail), incidental: true }]
}

/** "Run yarn install first", with no code span. */
function inPlainCommand(parsed: ParsedFile, sentence: Sentence): Draft<ManagerDetail>[] {
  return matchesIn(sentence.words, /\b(npm|pnpm|yarn|bun|poetry|pdm|pipenv) install\b(?! -)/g).flatMap(match => {
    const span = { start: sentence.start + match.index, end: sentence.start + match.index + match[0].length }
    if (rejects(textBefore(sentence, span.start)) || offersChoice(sentence)) return []
    const near = parsed.foldersNear(span, sentence.block)
    const detail: ManagerDetail = { form: 'manager', manager: match[1] ?? '', verb: 'install', instructs: false, near }
    return [{ ...draftAt(parsed, span, sentence.block, sentence, detail), incidental: true }]
  })
}

function noteAlternatives(drafts: Draft<ManagerDetail>[]): void {
  const fenced = drafts.filter(({ block }) => block?.kind === 'fence')
  const commandOf = ({ block, detail }: Draft<ManagerDetail>): string =>
    `${block?.start} ${detail.cwd} ${detail.verb} ${detail.rest?.join()}`
  for (const same of groupBy(fenced, commandOf).values()) {
    const managers = unique(same.map(({ detail }) => detail.manager))
    if (managers.length > 1) for (const { detail } of same) detail.alternatives = managers.filter(other => other !== detail.manager)
  }
}

function inCommand(parsed: ParsedFile, { words, block, sentence, cwd }: ShellCommand): Draft<ManagerDetail>[] {
  const [program, verb, ...args] = layersOf(words).at(-1) ?? []
  const manager = program?.value === 'mvn' ? 'maven' : (program?.value ?? '')
  if (!program || !verb || cwd === undefined || !MANAGER.test(manager)) return []
  const isBuildTool = manager === 'maven' || manager === 'gradle'
  const rest = args.map(word => word.value)
  if (!(isBuildTool || INSTALLS.test(verb.value)) || rest.some(word => ACTS_ELSEWHERE.test(word))) return []
  const before = sentence ? textBefore(sentence, program.start) : ''
  if (rejects(before) || (sentence && offersChoice(sentence))) return []

  const span: Span = { start: program.start, end: isBuildTool ? program.end : verb.end }
  const near = parsed.foldersNear(span, block)
  return [
    draftAt(parsed, span, block, sentence, {
      form: 'manager',
      manager,
      verb: verb.value,
      rest,
      cwd,
      instructs: PACKAGE_MANAGER.instructed.pattern.test(before),
      near,
    }),
  ]
}

function isPrescribed({ before, after }: Mention, sentence: Sentence): boolean {
  if (
    rejects(before) ||
    PACKAGE_MANAGER.supposed.pattern.test(before) ||
    PACKAGE_MANAGER.meansTheRegistry.pattern.test(after) ||
    offersChoice(sentence)
  )
    return false
  return PACKAGE_MANAGER.prescribed.pattern.test(before) || PACKAGE_MANAGER.hasWorkspaces.pattern.test(after)
}

/** "npm, pnpm or yarn" prescribes none of them; "pnpm, not npm" does. */
function offersChoice(sentence: Sentence): boolean {
  const named = Array.from(sentence.text.slice(0, LONGEST_SENTENCE).matchAll(/\b(npm|pnpm|yarn|bun)\b/gi))
  const offered = named.filter(({ index }) => !rejects(textBefore(sentence, sentence.start + index)))
  return new Set(offered.map(([name]) => name.toLowerCase())).size > 1
}
