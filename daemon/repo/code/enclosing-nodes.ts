import type { Node } from 'web-tree-sitter'
import type { Span } from '../../model/document.js'
import { unique } from '../../support/collections.js'
import { FUNCTION_VALUE, rolesIn } from './declarations.js'
import type { Language } from './languages.js'

/** What formatters add and remove. The shape of the tree keeps what these tokens mean. */
const LAYOUT_TOKEN = /^[;,()]?$/
const BLOCK = /block|compound_statement/
const STRING = /^(?:\w+_)?string(?:_literal)?$/
/** No layout makes a declaration this many times longer. */
const MOST_PADDING = 10

/** The declarations in which the span starts and ends; see `enclosingCode`. */
export function enclosingNodes(language: Language, root: Node, { start, end }: Span, limit: number): string {
  const codeAt = (offset: number): string => {
    const leaf = root.descendantForIndex(offset, offset + 1) ?? root
    const declaration = declarationAround(leaf, language, limit)
    // Code that has been commented out still has its text.
    return (isComment(leaf) ? 'comment ' : '') + (declaration ? shapeOf(declaration) : '')
  }
  return unique([codeAt(start), codeAt(end - 1)]).join('\n')
}

function declarationAround(leaf: Node, language: Language, limit: number): Node | undefined {
  const roles = rolesIn(language)
  const roleOf = (node: Node | null): string | undefined => (node ? roles.get(node.type) : undefined)
  const chain: Node[] = []
  for (let node = leaf; node.parent; node = node.parent) chain.push(node)
  if (chain.some(node => roleOf(node) === 'imports')) return undefined

  const outermostFunction = chain.findLastIndex(node => node.isNamed && (roleOf(node) === 'functions' || FUNCTION_VALUE.test(node.type)))
  const innermostValue = chain.findIndex(node => node.isNamed && roleOf(node) === 'values')
  // The members of a class are declarations of their own, so a change to one says nothing of the class as a whole.
  const isType = (node: Node | null): boolean => Boolean(node?.isNamed) && roleOf(node) === 'types'
  const firstType = chain.findIndex(
    node =>
      isType(node) || node.namedChildren.some(isType) || (isType(node.parent) && node.parent?.childForFieldName('body')?.id === node.id),
  )
  const last = [outermostFunction, innermostValue, firstType - 1].find(index => index >= 0) ?? (firstType < 0 ? chain.length : -1)

  const fits = (node: Node): boolean => node.endIndex - node.startIndex <= limit * MOST_PADDING && shapeOf(node).length <= limit
  let largest: Node | undefined
  for (const node of chain.slice(0, last + 1)) {
    if (!fits(node)) break
    largest = node
  }
  return largest
}

function shapeOf(node: Node): string {
  if (isComment(node)) return ''
  if (node.isNamed && STRING.test(node.type)) return `"${node.text.replace(/\\?["'`]|\s/g, '')}"`
  if (node.childCount === 0) {
    const token = node.text.replace(/\s+/g, '')
    return LAYOUT_TOKEN.test(token) || (/^[{}]$/.test(token) && BLOCK.test(node.parent?.type ?? '')) ? '' : token
  }
  const parts = node.children.map(shapeOf).filter(Boolean)
  return parts.length === 1 ? parts.join() : `(${parts.join(' ')})`
}

/** A docstring is one too. */
function isComment(node: Node): boolean {
  const isBareString = node.type === 'expression_statement' && node.childCount === 1 && /^r?"""/.test(node.text.slice(0, 4))
  return isBareString || node.type.endsWith('comment')
}
