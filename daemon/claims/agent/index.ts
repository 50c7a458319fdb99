import { AGENT } from '../../markdown/cues.js'
import { wordsOutside } from '../../markdown/loose-words.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import type { Snapshot } from '../../repo/types.js'
import { definitionFacts } from '../definitions.js'
import type { Facts } from '../facts.js'
import { draftAt } from '../surroundings.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { AGENT_FILES, DEFINITION_ENDINGS, MCP_SERVERS } from './catalogs.js'

interface AgentDetail {
  /** `unmarked`: a hyphenated word in a code span, which nothing but its history shows to be a skill. */
  sort: 'file' | 'server' | 'unmarked'
}

const NAME = String.raw`[a-z][a-z\d]*(?:[-_][a-z\d]+)*`
const INVOKED = String.raw`(?<=(?:^|[\s(\x60*"])(?:[/$]|@agent-))${NAME}(?![\w/:-]|\.\w)`
const MCP_TOOL = String.raw`\bmcp__[\w-]+?__[\w-]*`
const SET_OFF = String.raw`(?<=\x60|\*\*|subagent_type\W{1,4})${NAME}(?=\x60|\*\*|["'])`
const HYPHENATED = String.raw`(?<![\w/.:@$\x60-])[a-z]+(?:-[a-z\d]+)+(?= [a-z])`
const MENTION = new RegExp([MCP_TOOL, INVOKED, SET_OFF, HYPHENATED].join('|'), 'gm')
const REACH = 40

export const agentKind: ClaimKind<AgentDetail> = { type: 'SYMBOL', name: 'agent', extract, check }

function extract(parsed: ParsedFile): Draft<AgentDetail>[] {
  const { text } = parsed.file.document
  return wordsOutside([], parsed, MENTION).flatMap(({ start, end, text: name, block, sentence }) => {
    const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)]
    const isSetOff = /[`*]$/.test(before)
    const isServer = name.startsWith('mcp__') || AGENT.server.pattern.test(after)
    const isFile =
      /[/$-]$|subagent_type\W+$/.test(before) || AGENT.nounAfter.pattern.test(after) || (isSetOff && AGENT.nounBefore.pattern.test(before))
    const isListed = isSetOff && AGENT.title.pattern.test(block?.section.title ?? '')
    const sort = isServer ? 'server' : isFile ? 'file' : isListed || (isSetOff && name.includes('-')) ? 'unmarked' : undefined
    if (!sort || (block?.kind === 'fence' && before.endsWith('$'))) return []
    const draft: Draft<AgentDetail> = block
      ? draftAt(parsed, { start, end }, block, sentence, { sort })
      : { start, end, modality: 'requires-present', place: 'frontmatter', detail: { sort } }
    return { ...draft, incidental: true }
  })
}

async function check(input: CheckInput<AgentDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor: name, detail } = input
  if (input.mustBeAbsent) return undefined
  if (detail.sort === 'server') return serverFacts(input, snapshot)
  if (!(await AGENT_FILES.list(snapshot)).some(one => one.name === name)) {
    const history = await snapshot.history()
    const paths = ['', ...DEFINITION_ENDINGS].flatMap(ending => history.everNamed(name + ending))
    if (!paths.some(path => /(?:^|\/)(?:skills|commands?|prompts|agents?)\//.test(path))) return undefined
    // A skill is often named after the tool, package or folder that it is about.
    if (detail.sort === 'unmarked' && (snapshot.named(name).length > 0 || (await snapshot.mentions(name)).length > 0)) return undefined
  } else if (detail.sort === 'unmarked' && !name.includes('-')) return undefined
  const facts = await definitionFacts(input, snapshot, AGENT_FILES, { name })
  // A name of several words is this project's own, even in an example.
  return facts?.loss && name.includes('-') ? { ...facts, spelledOut: true } : facts
}

async function serverFacts(input: CheckInput<AgentDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const [, name, tool] = /^mcp__(.+?)__(.*)/.exec(input.anchor) ?? []
  if (name === undefined) return definitionFacts(input, snapshot, MCP_SERVERS, { name: input.anchor })
  const facts = await definitionFacts(input, snapshot, MCP_SERVERS, { name, respell: next => `mcp__${next}__${tool}` })
  // That the server is there says nothing of the tool.
  return facts?.state === 'upheld' && tool ? undefined : facts
}
