import type { Operation } from '../../model/finding.js'
import { addHook, SettingsError } from '../../support/claude-settings.js'
import { replaceSpan } from '../../support/edits.js'
import { slugOf } from './content.js'
import { betterLayer, claudeFile, type Destination, freeName, inEachLayer, UnusableFile } from './destination.js'
import { type GuardRule, guardScript } from './guard-script.js'
import type { Candidate, Placement } from './types.js'

const TIMEOUT_SECONDS = 10

/** A script for the rule, and its entry in settings.json. */
export function placeGuard(candidate: Candidate, rule: GuardRule): Placement[] {
  return inEachLayer(betterLayer(candidate), layer => {
    const stem = `${rule.unlessAfter ? 'before' : rule.decision}-${slugOf(rule.command.join(' '))}`
    const { name, destination: script } = freeName(stem, free => claudeFile(candidate, layer, `hooks/${free}.mjs`))
    const settings = claudeFile(candidate, layer, 'settings.json')
    // A repository's settings are shared, so they hold no path of this machine.
    const command =
      layer === 'project'
        ? `node "\${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/${name}.mjs"`
        : `"$(command -v node || echo ${quoted(process.execPath)})" ${quoted(script.file)}`
    const create: Operation = { kind: 'create', file: script.file, text: guardScript(rule), executable: true }
    return { where: `a PreToolUse hook in ${settings.shown}`, operations: [create, ...register(settings, command)] }
  })
}

function register({ file, shown, text }: Destination, command: string): Operation[] {
  try {
    const edited = addHook(text ?? '', 'PreToolUse', { type: 'command', command, timeout: TIMEOUT_SECONDS }, 'Bash')
    if (text === undefined) return [{ kind: 'create', file, text: edited }]
    return edited === text ? [] : [difference(file, text, edited)]
  } catch (error) {
    throw error instanceof SettingsError ? new UnusableFile({ file: shown, line: error.line, message: error.message }) : error
  }
}

function difference(file: string, before: string, after: string): Operation {
  let [start, tail] = [0, 0]
  while (start < before.length && before[start] === after[start]) start++
  while (tail < before.length - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return replaceSpan(file, before, { start, end: before.length - tail }, after.slice(start, after.length - tail))
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`
}
