import { fieldAt, stringsOf } from '../../support/fields.js'
import type { Agent, Place } from '../types.js'
import { claude } from './claude.js'
import { alwaysIf, isEmpty, isTrue, unlessSet } from './loading.js'

const inRoot = (...globs: string[]): Place[] => globs.map(glob => ({ glob, rootOnly: true }))
const anywhere = (...globs: string[]): Place[] => globs.map(glob => ({ glob }))
const rules = (glob: string, loading?: Place['loading']): Place => ({ glob, kind: 'rule', loading })

function firstOf(places: Place[]): Place[] {
  return places.map((place, rank) => ({ ...place, hiddenBy: places.slice(0, rank).map(({ glob }) => glob) }))
}

const codex: Agent = {
  id: 'codex',
  async places(settings) {
    const config = await settings.user('$CODEX_HOME/config.toml')
    const bytes = typeof config.project_doc_max_bytes === 'number' ? config.project_doc_max_bytes : 32 * 1024
    const cap = { name: `the ${Math.round(bytes / 1024)} KiB that Codex reads from the root down`, bytes, shared: true }
    const names = ['AGENTS.override.md', 'AGENTS.md', ...stringsOf(config.project_doc_fallback_filenames)]
    return firstOf(names.map(glob => ({ glob, cap, warnWhenHidden: glob === 'AGENTS.md' })))
  },
  userPlaces: firstOf(anywhere('$CODEX_HOME/AGENTS.override.md', '$CODEX_HOME/AGENTS.md')),
}

const cursor: Agent = {
  id: 'cursor',
  places: [
    ...anywhere('AGENTS.md', '.cursorrules'),
    rules(
      '.cursor/rules/**/*.mdc',
      alwaysIf(({ alwaysApply }) => isTrue(alwaysApply)),
    ),
    { ...rules('.cursor/rules/**/*.md', 'never'), trap: 'Cursor reads only .mdc files in .cursor/rules' },
  ],
}

const appliesToAll = alwaysIf(({ applyTo }) =>
  stringsOf(applyTo).some(globs => globs.split(',').some(glob => /^\*\*(\/\*)?$/.test(glob.trim()))),
)

const copilot: Agent = {
  id: 'copilot',
  places: [
    ...anywhere('.github/copilot-instructions.md'),
    ...inRoot('AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md'),
    rules('.github/instructions/**/*.instructions.md', appliesToAll),
    { ...rules('.claude/rules/**/*.md', unlessSet('paths')), rootOnly: true },
  ],
  userPlaces: [rules('~/.copilot/instructions/**/*.instructions.md', appliesToAll)],
}

const gemini: Agent = {
  id: 'gemini',
  importDepth: 5,
  async places(settings) {
    const layers = [await settings.project('.gemini/settings.json'), await settings.user('~/.gemini/settings.json')]
    const names = layers.map(layer => stringsOf(fieldAt(layer, 'context', 'fileName'))).find(list => list.length > 0) ?? ['GEMINI.md']
    return [...anywhere(...names), { glob: 'GEMINI.md', loading: 'never', trap: 'the setting context.fileName names other files' }]
  },
  userPlaces: anywhere('~/.gemini/GEMINI.md'),
}

const windsurfRules = (folder: string): Place => ({
  ...rules(
    `${folder}/rules/*.md`,
    alwaysIf(({ trigger }) => trigger === 'always_on'),
  ),
  cap: { name: 'the 12,000 characters that Windsurf reads of a rule', characters: 12_000 },
})

const windsurf: Agent = {
  id: 'windsurf',
  places: [...anywhere('AGENTS.md', '.windsurfrules'), windsurfRules('.devin'), windsurfRules('.windsurf')],
  userPlaces: [...anywhere('~/.codeium/windsurf/memories/global_rules.md', '~/.config/devin/AGENTS.md'), windsurfRules('~/.devin')],
}

const cline: Agent = {
  id: 'cline',
  places: [
    ...anywhere('.clinerules'),
    rules('.clinerules/**/*.{md,txt}', unlessSet('paths')),
    ...inRoot('.cursorrules', '.windsurfrules', 'AGENTS.md'),
  ],
  userPlaces: [rules('~/Documents/Cline/Rules/**/*.{md,txt}', unlessSet('paths')), ...anywhere('~/.agents/AGENTS.md')],
}

const roo: Agent = {
  id: 'roo',
  places: [
    ...firstOf([rules('.roo/rules/**'), ...anywhere('.roorules'), ...inRoot('.clinerules')]),
    ...firstOf(inRoot('AGENTS.md', 'AGENT.md')),
    rules('.roo/rules-*/**', 'on-demand'),
    rules('.roorules-*', 'on-demand'),
  ],
  userPlaces: [rules('~/.roo/rules/**')],
}

const aider: Agent = {
  id: 'aider',
  places: async settings => inRoot(...stringsOf((await settings.project('.aider.conf.yml')).read)),
}

const zed: Agent = {
  id: 'zed',
  places: firstOf(
    inRoot(
      '.rules',
      '.cursorrules',
      '.windsurfrules',
      '.clinerules',
      '.github/copilot-instructions.md',
      'AGENT.md',
      'AGENTS.md',
      'CLAUDE.md',
      'GEMINI.md',
    ),
  ),
  userPlaces: anywhere('~/.config/zed/AGENTS.md'),
}

// Its CLI also reads README.md, which is written for people and so is left out.
const amazonQ: Agent = { id: 'amazon-q', places: [rules('.amazonq/rules/**/*.md'), ...anywhere('AmazonQ.md')] }

const junie: Agent = {
  id: 'junie',
  places: [
    ...firstOf([
      ...anywhere('.junie/AGENTS.md'),
      ...inRoot('AGENTS.md'),
      ...anywhere('.junie/guidelines.md'),
      rules('.junie/guidelines/**/*.md'),
    ]),
    ...anywhere('.junie/playbook.md'),
    rules('.junie/rules/*.md'),
  ],
  userPlaces: anywhere('~/.junie/AGENTS.md'),
}

const openHandsSkills = (base: string): Place[] =>
  ['.agents/skills', '.openhands/skills', '.openhands/microagents'].flatMap(folder => [
    { glob: `${base}${folder}/**/SKILL.md`, kind: 'skill', loading: 'on-demand' },
    rules(`${base}${folder}/*.md`, unlessSet('triggers', 'paths')),
  ])

const openHands: Agent = {
  id: 'openhands',
  places: [...anywhere('AGENTS.md'), ...inRoot('AGENT.md', 'CLAUDE.md', 'GEMINI.md', '.cursorrules'), ...openHandsSkills('')],
  userPlaces: openHandsSkills('~/').filter(place => place.kind === 'rule'),
}

const steering = alwaysIf(({ inclusion = 'always' }) => inclusion === 'always')

const kiro: Agent = {
  id: 'kiro',
  places: [rules('.kiro/steering/*.md', steering), ...inRoot('AGENTS.md')],
  userPlaces: [rules('~/.kiro/steering/*.md', steering)],
}

const continueRule = alwaysIf(({ alwaysApply, globs, regex }) =>
  alwaysApply === undefined ? isEmpty(globs) && isEmpty(regex) : isTrue(alwaysApply),
)

const continueDev: Agent = {
  id: 'continue',
  places: [rules('.continue/rules/**/*.{md,yaml,yml}', continueRule), ...anywhere('.continuerules')],
}

const goose: Agent = {
  id: 'goose',
  places: anywhere('.goosehints', 'AGENTS.md'),
  userPlaces: anywhere('~/.config/goose/.goosehints', '~/.agents/AGENTS.md'),
}

const warp: Agent = {
  id: 'warp',
  places: firstOf([{ glob: 'WARP.md' }, { glob: 'AGENTS.md', warnWhenHidden: true }]),
  userPlaces: anywhere('~/.agents/AGENTS.md'),
}

const opencode: Agent = {
  id: 'opencode',
  async places(settings) {
    const layers = [await settings.project('opencode.json'), await settings.project('opencode.jsonc')]
    const listed = layers.flatMap(layer => stringsOf(layer.instructions)).filter(entry => !entry.includes('://'))
    return [...firstOf(anywhere('AGENTS.md', 'CLAUDE.md')), ...inRoot(...listed)]
  },
  userPlaces: firstOf(anywhere('~/.config/opencode/AGENTS.md', '$CLAUDE_CONFIG_DIR/CLAUDE.md')),
}

const amp: Agent = {
  id: 'amp',
  importDepth: 5,
  places: firstOf(anywhere('AGENTS.md', 'CLAUDE.md')),
  userPlaces: anywhere('~/.config/amp/AGENTS.md'),
}

export const AGENTS: Agent[] = [
  claude,
  codex,
  cursor,
  copilot,
  gemini,
  windsurf,
  cline,
  roo,
  aider,
  zed,
  amazonQ,
  junie,
  openHands,
  kiro,
  continueDev,
  goose,
  warp,
  opencode,
  amp,
]
