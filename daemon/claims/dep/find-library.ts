import { groupBy, unique } from '../../support/collections.js'
import { LIBRARY } from '../../markdown/cues.js'
import type { Draft, ParsedFile, Sentence, ShellCommand } from '../../markdown/types.js'
import { layersOf } from '../../markdown/wrappers.js'
import { MANAGER } from './find-manager.js'
import { listsStack, type Mention, mentionsIn, PACKAGE_NAME, rejects } from './names.js'
import { draftAt } from '../surroundings.js'
import { statesOwnUse, versionAfter, type WrittenVersion } from './version-text.js'
import { statedVersions } from './find-versions.js'

export interface Naming {
  name: string
  /** Set as code, or run as a program, so it is no ordinary word. */
  literal: boolean
  /** It stands in a list of what the project uses or needs. */
  listed: boolean
  /** The sentence says that it is used, or opens with it. */
  cued: boolean
  /** A command runs it from the project's own environment. */
  isRun?: true
  /** The names in the other items of its list that open with the same words. */
  parallels?: string[]
}

export interface LibraryDetail extends Naming {
  form: 'library'
}

export interface VersionDetail extends Naming {
  form: 'version'
  /** Numbers and dots only. */
  version: string
  orLater: boolean
  /** The sentence says that this project uses it. */
  own: boolean
  /** The other versions of it that its paragraph or item gives. */
  beside?: string[]
}

type Drafts = Draft<LibraryDetail | VersionDetail>[]

const OPENS_SENTENCE = /^[*_`[]*$/
const FOLLOWS_LABEL = /^[^:]{1,40}:[*_]* [*_`[]*$/
const MAX_PARALLELS = 12

/** Every word that the sentence's structure offers as a tool or library. The manifests decide which are. */
export function extractLibraries(parsed: ParsedFile): Drafts {
  const inProse = parsed.sentences.flatMap(sentence => inSentence(parsed, sentence))
  noteParallels(inProse)
  noteOtherVersions(inProse)
  return [...parsed.commands.flatMap(command => inCommand(parsed, command)), ...inProse]
}

/** `uv run mypy` needs mypy to be installed; npx and uvx fetch what is not. */
function inCommand(parsed: ParsedFile, { words, block, sentence, cwd }: ShellCommand): Drafts {
  const layers = layersOf(words)
  const program = layers.at(-1)?.[0]
  const isInstalled = /^(run|exec)$/.test(layers.at(-2)?.[1]?.value ?? '') && !words.some(word => word.value.startsWith('--with'))
  if (!program || !isInstalled || cwd === undefined || !PACKAGE_NAME.test(program.value)) return []
  const detail: LibraryDetail = { form: 'library', name: program.value, literal: true, listed: false, cued: true, isRun: true }
  return [draftAt(parsed, program, block, sentence, detail)]
}

function inSentence(parsed: ParsedFile, sentence: Sentence): Drafts {
  const inStack = listsStack(sentence)
  const drafts: Drafts = []
  const stated = statedVersions(sentence)
  let last: VersionDetail | undefined
  let endOfCued: number | undefined
  for (const mention of mentionsIn(sentence)) {
    const { name, literal, before } = mention
    const opens = OPENS_SENTENCE.test(before)
    const leads = opens || FOLLOWS_LABEL.test(before)
    const continues =
      endOfCued !== undefined &&
      LIBRARY.nextInList.pattern.test(sentence.text.slice(endOfCued - sentence.start, mention.start - sentence.start))
    const cued = continues || (inStack && leads) || LIBRARY.introduced.pattern.test(before.slice(-20))
    const version = versionAfter(mention)
    if (cued) endOfCued = version?.end ?? mention.end

    if (version) {
      const role = stated.get(mention)
      if (!role) continue
      const lead = role.isJoined ? last : undefined
      const isPlain = !role.needsCompany
      last = {
        form: 'version',
        name,
        literal,
        cued: (isPlain && cued) || Boolean(lead?.cued),
        listed: (isPlain && (inStack || isRequirement(mention, version, leads))) || Boolean(lead?.listed),
        version: version.digits,
        orLater: version.orLater,
        own: statesOwnUse(mention) || Boolean(lead?.own),
      }
      drafts.push(draftAt(parsed, version, sentence.block, sentence, last))
    } else if ((cued || (literal && /[-/]/.test(name))) && !MANAGER.test(name) && !rejects(before)) {
      drafts.push(
        draftAt(parsed, mention, sentence.block, sentence, {
          form: 'library',
          name,
          literal,
          listed: inStack && leads,
          cued: cued || opens,
        }),
      )
    }
  }
  return drafts
}

/** "Requires Node 20", or a line that says nothing else. */
function isRequirement({ before }: Mention, { rest }: WrittenVersion, leads: boolean): boolean {
  return (leads && /^\W*$|^\W*\(/.test(rest)) || LIBRARY.required.pattern.test(before)
}

function noteParallels(drafts: Drafts): void {
  const openers = drafts.flatMap(({ detail, block, start }) => {
    if (block?.kind !== 'item' || !detail.literal) return []
    const opening = block.text.slice(0, start - block.start)
    return LIBRARY.itemOfUses.pattern.test(opening) || (detail.listed && /^\**`$/.test(opening))
      ? [{ detail, list: `${block.group} ${opening}` }]
      : []
  })
  for (const items of groupBy(openers, ({ list }) => list).values()) {
    const names = items.slice(0, MAX_PARALLELS).map(({ detail }) => detail.name)
    for (const { detail } of items) detail.parallels = names.filter(name => name !== detail.name)
  }
}

function noteOtherVersions(drafts: Drafts): void {
  const versions = drafts.flatMap(({ detail, block }) =>
    detail.form === 'version' ? [{ detail, place: `${block?.start} ${detail.name}` }] : [],
  )
  for (const together of groupBy(versions, ({ place }) => place).values()) {
    const all = unique(together.map(({ detail }) => detail.version)).slice(0, MAX_PARALLELS)
    if (all.length > 1) for (const { detail } of together) detail.beside = all.filter(other => other !== detail.version)
  }
}
