import { STATEMENT } from '../../markdown/cues.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { hasContrast } from '../../markdown/wording.js'
import { hookFiles, hookText } from '../../repo/manifests/git-hooks.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { escapeRegExp } from '../../support/text.js'
import type { Facts } from '../facts.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { statementFacts } from './held.js'

interface HookDetail {
  hook: string
  /** The word of the command that says what it does. */
  step: string
}

const LAUNCHER = /^(?:npm|pnpm|yarn|bun|npx|bunx|uvx?|poetry|bundle|make|just|task|mise|cargo|go|run|exec|-.*)$/

export const gitHookKind: ClaimKind<HookDetail> = { type: 'FACT', name: 'git-hook', extract, check }

function extract(parsed: ParsedFile): Draft<HookDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const match = STATEMENT.runs.pattern.exec(sentence.text)
    if (!match) return []
    const [hook, from] = [match.groups?.hook?.toLowerCase() ?? '', match.index + match[0].length]
    // The claim ends with its clause, where another hook may be spoken of.
    const to = from + (sentence.words.slice(from).search(/[;(—]|\b(?:pre-commit|pre-push|commit-msg|CI|so|but|before)\b/) >>> 0)
    if (hasContrast(sentence.words.slice(0, to))) return []
    return sentence.inlines
      .filter(({ kind, start }) => kind === 'code' && start >= sentence.start + from && start < sentence.start + to)
      .flatMap(({ start, end, value }) => {
        const step = value.split(' ').find(word => !LAUNCHER.test(word))
        if (!step || !/^[\w./:-]+$/.test(step)) return []
        const modality = parsed.modalityOf({ start, end }, sentence.block)
        return { start, end, block: sentence.block, sentence, modality, incidental: true, detail: { hook, step } }
      })
  })
}

async function check(input: CheckInput<HookDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { hook, step } = input.detail
  const word = new RegExp(String.raw`(?<![\w-])${escapeRegExp(step.replace(/^\.\//, ''))}(?![\w-])`)
  const holds = async (files: Files): Promise<boolean> => word.test((await hookText(files, hook)) ?? '')
  // A hook that is nowhere to be found may be set up by a tool that memd does not know.
  if ((await hookText(snapshot, hook)) === undefined) return undefined
  return statementFacts(input, snapshot, {
    paths: hookFiles(hook),
    holds,
    says: `the ${hook} hook runs ${step}`,
    did: `took ${step} out of the ${hook} hook`,
  })
}
