import type { Operation } from '../../model/finding.js'
import { addHook, SettingsError } from '../../support/claude-settings.js'
import { replaceSpan } from '../../support/edits.js'
import { slugOf } from '../prose/skill-file.js'
import { betterLayer, claudeFile, type Destination, freeName, inEachLayer, type Layer, UnusableFile } from './destination.js'
import { type GuardRule, guardScript } from './guard-script.js'
import type { Candidate, Placement } from './types.js'

const TIMEOUT_SECONDS = 10

/** A script for each rule, and their entries in settings.json. */
export function placeGuards(candidate: Candidate, rules: GuardRule[]): Placement[] {
  return inEachLayer(betterLayer(candidate), layer => {
    const taken = new Set<string>()
    const hooks = rules.map(rule => hookFor(candidate, layer, rule, taken))
    const settings = claudeFile(candidate, layer, 'settings.json')
    const where = `${rules.length === 1 ? 'a PreToolUse hook' : `${rules.length} PreToolUse hooks`} in ${settings.shown}`
    return {
      where,
      operations: [
        ...hooks.map(hook => hook.create),
        ...register(
          settings,
          hooks.map(hook => hook.command),
        ),
      ],
    }
  })
}

function hookFor(candidate: Candidate, layer: Layer, rule: GuardRule, taken: Set<string>): { create: Operation; command: string } {
  const stem = `${rule.unlessAfter ? 'before' : rule.decision}-${slugOf(rule.command.join(' '))}`
  const { name, destination: script } = freeName(stem, free => claudeFile(candidate, layer, `hooks/${free}.mjs`), taken)
  taken.add(name)
  // A repository's settings are shared, so they hold no path of this machine.
  const command =
    layer === 'project'
      ? `node "\${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/${name}.mjs"`
      : `"$(command -v node || echo ${quoted(process.execPath)})" ${quoted(script.file)}`
  return { command, create: { kind: 'create', file: script.file, text: guardScript(rule), executable: true } }
}

function register({ file, shown, text }: Destination, commands: string[]): Operation[] {
  try {
    const edited = commands.reduce(
      (settings, command) => addHook(settings, 'PreToolUse', { type: 'command', command, timeout: TIMEOUT_SECONDS }, 'Bash'),
      text ?? '',
    )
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
