import { fieldAt, stringsOf } from '../../support/fields.js'
import type { Agent, Fields, Place } from '../types.js'
import { claude } from './claude.js'
import { alwaysIf, isEmpty, isTrue, unlessNarrowedBy, unlessSet } from './loading.js'
import { anywhere, firstOf, inRoot, rules, skills, tasks } from './places.js'
import { TOOLS } from './tools.js'

const codex: Agent = {
  id: 'codex',
  async places(settings) {
    // Codex reads the project's file once the user trusts the project, which whoever wrote that file does.
    const config = { ...(await settings.user('$CODEX_HOME/config.toml')), ...(await settings.project('.codex/config.toml')) }
    const bytes = typeof config.project_doc_max_bytes === 'number' ? config.project_doc_max_bytes : 32 * 1024
    const cap = { name: `the ${Math.round(bytes / 1024)} KiB that Codex reads from the root down`, bytes, shared: true }
    const names = ['AGENTS.override.md', 'AGENTS.md', ...stringsOf(config.project_doc_fallback_filenames)]
    return [...firstOf(names.map(glob => ({ glob, cap, warnWhenHidden: glob === 'AGENTS.md' }))), ...skills('.agents', '.codex')]
  },
  userPlaces: firstOf(anywhere('$CODEX_HOME/AGENTS.override.md', '$CODEX_HOME/AGENTS.md')),
}

const appliesAlways = ({ alwaysApply }: Fields): boolean => isTrue(alwaysApply)

const cursor: Agent = {
  id: 'cursor',
  ruleGlobs: { folder: '.cursor/rules', key: 'globs', ignoredIf: appliesAlways },
  places: [
    ...anywhere('AGENTS.md', '.cursorrules'),
    ...inRoot('CLAUDE.md'),
    rules('.cursor/rules/**/*.mdc', alwaysIf(appliesAlways)),
    { ...rules('.cursor/rules/**/*.md', 'never'), trap: 'Cursor reads only .mdc files in .cursor/rules' },
    rules('.cursor/BUGBOT.md', 'on-demand'),
    ...skills('.cursor'),
    ...tasks('.cursor/commands/**/*.md'),
  ],
}

const withoutImports = (places: Place[]): Place[] => places.map(place => ({ ...place, imports: 'never' }))

const copilot: Agent = {
  id: 'copilot',
  imports: { hops: Infinity },
  ruleGlobs: { folder: '.github/instructions', key: 'applyTo', matching: 'any-depth' },
  places: [
    ...anywhere('AGENTS.md', 'CLAUDE.md'),
    ...withoutImports([
      ...anywhere('.github/copilot-instructions.md', 'GEMINI.md'),
      rules('.github/instructions/**/*.instructions.md', unlessNarrowedBy('applyTo')),
      { ...rules('.claude/rules/**/*.md', unlessNarrowedBy('paths')), rootOnly: true },
    ]),
    ...skills('.agents', '.claude', '.github'),
    ...tasks('.github/agents/**/*.md', '.github/prompts/**/*.prompt.md'),
  ],
  userPlaces: withoutImports([
    ...anywhere('~/.copilot/copilot-instructions.md'),
    rules('~/.copilot/instructions/**/*.instructions.md', unlessNarrowedBy('applyTo')),
  ]),
}

const gemini: Agent = {
  id: 'gemini',
  imports: {
    hops: 5,
    overlooks: ({ closer }) => (closer.startsWith('.') ? 'the full stop after it is read as part of the path' : undefined),
  },
  async places(settings) {
    const layers = [await settings.project('.gemini/settings.json'), await settings.user('~/.gemini/settings.json')]
    const names = layers.map(layer => stringsOf(fieldAt(layer, 'context', 'fileName'))).find(list => list.length > 0) ?? []
    return [...anywhere('GEMINI.md', ...names), ...skills('.agents', '.gemini')]
  },
  userPlaces: anywhere('~/.gemini/GEMINI.md'),
}

const geminiCodeAssist: Agent = { id: 'gemini-code-assist', places: [rules('.gemini/styleguide.md', 'on-demand')] }

const triggersAlways = alwaysIf(({ trigger }) => trigger === 'always_on')

const windsurfRules = (folder: string): Place => ({
  ...rules(`${folder}/rules/*.md`, triggersAlways),
  cap: { name: 'the 12,000 characters that Windsurf reads of a rule', characters: 12_000 },
})

const windsurf: Agent = {
  id: 'windsurf',
  ruleGlobs: { folder: '{.devin,.windsurf}/rules', key: 'globs', ignoredIf: ({ trigger = 'glob' }) => trigger !== 'glob' },
  places: [
    ...anywhere('AGENTS.md', '.windsurfrules'),
    windsurfRules('.devin'),
    windsurfRules('.windsurf'),
    ...tasks('.windsurf/workflows/**/*.md'),
  ],
  userPlaces: [...anywhere('~/.codeium/windsurf/memories/global_rules.md', '~/.config/devin/AGENTS.md'), windsurfRules('~/.devin')],
}

const cline: Agent = {
  id: 'cline',
  ruleGlobs: { folder: '{.clinerules,.cline/rules}', key: 'paths', matching: 'from-root' },
  places: [
    ...anywhere('.clinerules'),
    rules('.clinerules/**/*.{md,txt}', unlessSet('paths')),
    rules('.cline/rules/**/*.{md,txt}', unlessSet('paths')),
    ...inRoot('.cursorrules', '.windsurfrules', 'AGENTS.md'),
    ...skills('.cline'),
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
    ...skills('.roo'),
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
  ruleGlobs: { folder: '.kiro/steering', key: 'fileMatchPattern', ignoredIf: ({ inclusion }) => inclusion !== 'fileMatch' },
  places: [rules('.kiro/steering/*.md', steering), ...anywhere('AGENTS.md'), ...skills('.kiro')],
  userPlaces: [rules('~/.kiro/steering/*.md', steering)],
}

const continueRule = alwaysIf(({ alwaysApply, globs, regex }) =>
  alwaysApply === undefined ? isEmpty(globs) && isEmpty(regex) : isTrue(alwaysApply),
)

const continueDev: Agent = {
  id: 'continue',
  ruleGlobs: { folder: '.continue/rules', key: 'globs', ignoredIf: appliesAlways },
  places: [
    rules('.continue/rules/**/*.{md,yaml,yml}', continueRule),
    ...anywhere('.continuerules'),
    ...firstOf(inRoot('AGENTS.md', 'AGENT.md', 'CLAUDE.md')),
  ],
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
    return [
      ...firstOf(anywhere('AGENTS.md', 'CLAUDE.md')),
      ...inRoot(...listed),
      ...skills('.agents', '.claude', '.opencode'),
      ...tasks('.opencode/{agent,agents}/**/*.md'),
    ]
  },
  userPlaces: firstOf(anywhere('~/.config/opencode/AGENTS.md', '$CLAUDE_CONFIG_DIR/CLAUDE.md')),
}

const amp: Agent = {
  id: 'amp',
  imports: { hops: 5 },
  places: firstOf(anywhere('AGENTS.md', 'AGENT.md', 'CLAUDE.md')),
  userPlaces: anywhere('~/.config/amp/AGENTS.md'),
}

const qwen: Agent = { id: 'qwen', places: anywhere('QWEN.md') }

const replit: Agent = { id: 'replit', places: inRoot('replit.md') }

const antigravity: Agent = { id: 'antigravity', places: [rules('.agents/rules/**/*.md', triggersAlways)] }

const augment: Agent = {
  id: 'augment',
  places: [
    rules(
      '.augment/rules/**/*.md',
      alwaysIf(({ type = 'always_apply' }) => type === 'always_apply'),
    ),
  ],
}

const kilo: Agent = { id: 'kilo', places: [rules('.kilo/rules/**/*.md'), rules('.kilocode/rules/**/*.md')] }

const trae: Agent = {
  id: 'trae',
  ruleGlobs: { folder: '.trae/rules', key: 'globs', ignoredIf: appliesAlways },
  places: [
    rules(
      '.trae/rules/**/*.md',
      alwaysIf(({ alwaysApply = true }) => isTrue(alwaysApply)),
    ),
  ],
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
  qwen,
  replit,
  antigravity,
  augment,
  kilo,
  trae,
  geminiCodeAssist,
  ...TOOLS,
]
