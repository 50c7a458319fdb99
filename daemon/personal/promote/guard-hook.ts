import type { Operation, Quote } from '../../model/finding.js'
import { addHook } from '../../support/claude-settings.js'
import { SettingsError } from '../../support/json-edit.js'
import { replaceSpan } from '../../support/edits.js'
import { slugOf } from '../../audits/prose/skill-file.js'
import { fullText } from './content.js'
import {
  betterLayer,
  claudeFile,
  type Destination,
  freeName,
  inEachLayer,
  instructionFile,
  type Layer,
  UnusableFile,
} from './destination.js'
import { isFullyEnforced } from './enforcement.js'
import { type GuardRule, guardScript } from './guard-script.js'
import { permissionsOn } from './permissions.js'
import { addToSection } from './sections.js'
import type { Candidate, Placement } from './types.js'

const TIMEOUT_SECONDS = 10
const REASON = /^ {2}"reason": (".*")$/m
const RULE_LINE = 5
const SECTION = { title: 'Rules', alike: /rules|convention|guideline|preference/i }

interface Hook {
  command: string
  /** What the agent is told. */
  reason: string
  script: Destination
  /** None where the script is there already. */
  create: Operation[]
}

/** A script for each rule, and their entries in settings.json. A memory that says more than they enforce is written down too. */
export function placeGuards(candidate: Candidate, rules: GuardRule[]): Placement[] {
  const { memory } = candidate
  return inEachLayer(betterLayer(candidate), layer => {
    const taken = new Set<string>()
    const hooks = rules.map(rule => hookFor(candidate, layer, rule, taken))
    const settings = claudeFile(candidate, layer, 'settings.json')
    const isEnough = isFullyEnforced(memory, rules) && hooks.some(({ reason }) => reason.includes(fullText(memory)))
    const written = isEnough ? undefined : addToSection(instructionFile(candidate, layer), { ...SECTION, topic: memory.summary }, memory)
    const isAdded = written !== undefined && written.operations.length > 0
    return {
      where: `${rules.length === 1 ? 'a PreToolUse hook' : `${rules.length} PreToolUse hooks`} in ${settings.shown}`,
      operations: [
        ...hooks.flatMap(hook => hook.create),
        ...register(
          settings,
          hooks.map(hook => hook.command),
        ),
        ...(written?.operations ?? []),
      ],
      destination: written?.destination,
      requires: written?.requires,
      holds: written ? written.holds : hooks.map(hook => hook.reason),
      existing: [...hooks.flatMap(quoteOfEarlier), ...permissionsOn(rules, 'deny', settings)],
      opposing: permissionsOn(rules, 'allow', settings),
      enforces: true,
      notes: isAdded ? [`it says more than the hook does, so its text goes into ${written.where} too`, ...(written.notes ?? [])] : [],
    }
  })
}

function hookFor(candidate: Candidate, layer: Layer, rule: GuardRule, taken: Set<string>): Hook {
  const stem = `${rule.unlessAfter ? 'before' : rule.decision}-${slugOf(rule.command.join(' '))}`
  const scriptAt = (name: string): Destination => claudeFile(candidate, layer, `hooks/${name}.mjs`)
  const earlier = reasonOfSameHook(scriptAt(stem).text, rule)
  const { name, destination: script } =
    earlier === undefined ? freeName(stem, scriptAt, taken) : { name: stem, destination: scriptAt(stem) }
  taken.add(name)
  // A repository's settings are shared, so they hold no path of this machine.
  const command =
    layer === 'project'
      ? `node "\${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/${name}.mjs"`
      : `"$(command -v node || echo ${quoted(process.execPath)})" ${quoted(script.file)}`
  const create: Operation[] =
    earlier === undefined ? [{ kind: 'create', file: script.file, text: guardScript(rule), executable: true }] : []
  return { command, reason: earlier ?? rule.reason, script, create }
}

function quoteOfEarlier({ create, script, reason }: Hook): Quote[] {
  return create.length > 0 ? [] : [{ file: script.shown, line: RULE_LINE, text: reason }]
}

/** Undefined unless the script is what memd writes for this rule, apart from its reason. */
function reasonOfSameHook(script: string | undefined, rule: GuardRule): string | undefined {
  try {
    const reason = String(JSON.parse(REASON.exec(script ?? '')?.[1] ?? ''))
    return guardScript({ ...rule, reason }) === script ? reason : undefined
  } catch {
    return undefined
  }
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
