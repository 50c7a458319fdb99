import type { Draft, ParsedFile } from '../../markdown/types.js'
import type { Block, Span } from '../../model/document.js'
import { matchesIn } from '../../support/text.js'

export type Syntax = 'python' | 'jvm' | 'rust' | 'go' | 'php' | 'javascript'

export interface ImportDetail {
  syntax: Syntax
  module: string
  /** The anchor is a name that is taken from the module, not the module itself. */
  isName?: true
}

const STATEMENTS: [Syntax, RegExp][] = [
  ['python', /^[ \t>]*from (?<module>[a-z_]\w*(?:\.\w+)*) import (?<names>\([^)]*\)|[\w, ]+)/dgm],
  ['python', /^[ \t>]*import (?<module>[a-z_]\w*(?:\.[a-z_]\w*)+)(?: as \w+)?[ \t\r]*$|\bpython3? -m (?<run>[a-z_]\w*(?:\.\w+)+)/dgm],
  ['jvm', /^[ \t]*import (?:static )?(?<module>(?:[a-z]\w*\.){2,}[A-Z]\w*)/dgm],
  ['rust', /^[ \t]*use (?<module>[a-z_]\w*(?:::[a-z_]\w*)+)::(?<names>\{[^}]*\}|\w+)/dgm],
  ['go', /^[ \t]*(?:import )?(?:\w+ )?"(?<module>[\w-]+\.[a-z]+(?:\/[\w.-]+){2,})"[ \t\r]*$/dgm],
  ['php', /^[ \t]*use (?<module>[A-Z]\w*(?:\\\w+)+);/dgm],
  ['javascript', /\bimport (?:type )?(?:\w+,? )?(?:(?<names>\{[^}]*\}) |\* as \w+ )?from ["'](?<module>[^"'\s]+)["']/dgm],
]
/** Names that a code span holds alone. */
const SPANS: [Syntax, RegExp][] = [
  ['python', /^(?<module>[a-z_]\w*(?:\.[a-z_]\w*)+)$/dg],
  ['javascript', /^(?<module>@[\w-]+\/[\w.-]+)$/dg],
]
const MAX_NAMES = 20

export function extractImports(parsed: ParsedFile): Draft<ImportDetail>[] {
  const inSpans = parsed.sentences.flatMap(sentence =>
    sentence.inlines
      .filter(({ kind }) => kind === 'code')
      .flatMap(({ value, valueStart }) => importsIn(value, valueStart, [...STATEMENTS, ...SPANS]))
      .map(found => ({ ...found, block: sentence.block, sentence })),
  )
  const inFences = parsed.fences.flatMap(block => importsIn(block.text, block.start, STATEMENTS).map(found => ({ ...found, block })))
  return [...inSpans, ...inFences].map((found: Found & { block: Block; sentence?: Draft<unknown>['sentence'] }) => ({
    ...found,
    modality: parsed.modalityOf(found, found.block, found.sentence),
    incidental: true,
  }))
}

type Found = Span & { detail: ImportDetail }

function importsIn(text: string, offset: number, patterns: [Syntax, RegExp][]): Found[] {
  return patterns.flatMap(([syntax, pattern]) =>
    matchesIn(text, pattern).flatMap(({ groups = {}, indices }) => {
      const [module = '', [start = 0] = []] = [groups.module ?? groups.run, indices?.groups?.module ?? indices?.groups?.run]
      const namesAt = offset + (indices?.groups?.names?.[0] ?? 0)
      const list = (groups.names ?? '').replace(/(?:#|\/\/).*|\bas \w+|\b(?:type|self) /g, skipped => ' '.repeat(skipped.length))
      const names = Array.from(list.matchAll(/\w{3,}/g), ({ 0: name, index }): Found => ({
        start: namesAt + index,
        end: namesAt + index + name.length,
        detail: { syntax, module, isName: true },
      }))
      // A path of JavaScript is checked as any other path is.
      const isPath = syntax === 'javascript' && /^(?:\.|[@~]\/)/.test(module)
      const own = { start: offset + start, end: offset + start + module.length, detail: { syntax, module } }
      return [...(isPath ? [] : [own]), ...names.slice(0, MAX_NAMES)]
    }),
  )
}
