import { createRequire } from 'node:module'
import path from 'node:path'
import type * as TreeSitter from 'web-tree-sitter'
import { cached } from '../../support/collections.js'
import { GRAMMARS_FOLDER } from '../../support/installation.js'
import { sharedCache } from '../../support/recent.js'
import { outlineOfTree } from './declarations.js'
import { type Language, languageOf } from './languages.js'
import type { Outline } from './outline.js'

const parsers = sharedCache(new Map<string, Promise<TreeSitter.Parser>>())
const runtimes = sharedCache(new Map<string, Promise<typeof TreeSitter>>())

export interface SourceText {
  extension: string
  text: string
  /** Set where the text is a skeleton. */
  gaps?: number[]
}

/**
 * Undefined where the text does not parse, since what the parser skipped may be the very declaration.
 * The same holds for a gap that lies outside all functions.
 */
export function outlineOfSource({ extension, text, gaps = [] }: SourceText): Promise<Outline | undefined> {
  const language = languageOf(extension) as Language
  return withTree(language, text, root => {
    if (root.hasError) return undefined
    let confirmed = 0
    const outline = outlineOfTree(language, root, ({ startIndex, endIndex }) => {
      while (startIndex < (gaps[confirmed] ?? -1) && (gaps[confirmed] as number) < endIndex) confirmed++
    })
    return confirmed === gaps.length ? outline : undefined
  })
}

/** The tree lives outside JavaScript's heap and is freed afterwards, so `use` must return none of its nodes. */
export async function withTree<T>(language: Language, text: string, use: (root: TreeSitter.Node) => T): Promise<T | undefined> {
  const tree = (await cached(parsers, language.grammar, () => parserOf(language.grammar))).parse(text)
  try {
    return tree ? use(tree.rootNode) : undefined
  } finally {
    tree?.delete()
  }
}

async function parserOf(grammar: string): Promise<TreeSitter.Parser> {
  const file = path.join(GRAMMARS_FOLDER, 'web-tree-sitter.cjs')
  const treeSitter = await cached(runtimes, file, () => start(file))
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(path.join(GRAMMARS_FOLDER, `tree-sitter-${grammar}.wasm`)))
}

/** The library finds its WebAssembly beside itself, so it is shipped as a file and not bundled. */
async function start(file: string): Promise<typeof TreeSitter> {
  const load = createRequire(file)
  const treeSitter = load(file) as typeof TreeSitter
  // WebAssembly never gives memory back, so the daemon must be able to let go of the whole library.
  delete load.cache[load.resolve(file)]
  await treeSitter.Parser.init()
  return treeSitter
}
