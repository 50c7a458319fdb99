import type { Node } from 'web-tree-sitter'
import { cached, unique } from '../../support/collections.js'
import type { Language } from './languages.js'
import type { Declaration, Outline, Parameter } from './outline.js'

type Role = 'types' | 'enums' | 'functions' | 'values' | 'bases' | 'imports'

const ROLES: Role[] = ['types', 'enums', 'functions', 'values', 'bases', 'imports']
const NAME = /identifier$|^(?:name|constant|hash_key_symbol|simple_symbol|string|variable_name|scope_resolution)$/
const PARAMETERS = /^(?:\w+_)?parameters$|^parameter_list$/
export const FUNCTION_VALUE =
  /^(?:arrow_function|function_expression|lambda\w*|func_literal|closure_expression|do_block|anonymous_function)$/
/** What only wraps a value: a cast, brackets, `= `. */
const WRAPPER = /^(?:as|satisfies|parenthesized|reference)_expression$|^(?:expression_list|equals_value_clause|type)$/
const KEYED = /^(?:object|object_type|dictionary|hash)$/
const LISTED = /^(?:array\w*|list|tuple|set|union_type|composite_literal|\w*initializer\w*|collection_expression)$/
const STRING = /^(?:\w+_)?string(?:_literal)?$|^simple_symbol$/
const LITERAL = /^(?:[rbu]?"([^"\n\\]*)"|[rbu]?'([^'\n\\]*)'|:(\w+)|(-?\d[\d_]*(?:\.\d+)?|[Tt]rue|[Ff]alse)(?:[LlFf]|_?[uif]\d+|usize)?)$/
/** Generated code can nest deeper than the stack. */
const MAX_DEPTH = 60
const roles = new Map<Language, Map<string, Role>>()

/** By the type of a node. */
export function rolesIn(language: Language): Map<string, Role> {
  return cached(roles, language, () => new Map(ROLES.flatMap(role => language[role].split(/\s+/).map(type => [type, role] as const))))
}

/** `onFunction` is given each function whose inside is passed over, in the order of the text. */
export function outlineOfTree(language: Language, root: Node, onFunction?: (node: Node) => void): Outline {
  const roleOf = rolesIn(language)
  const declarations: Declaration[] = []
  const imported: string[] = []

  const visit = (node: Node, owner: Declaration | undefined, depth: number): void => {
    const { type } = node
    if (depth > MAX_DEPTH || type.endsWith('comment')) return
    if (FUNCTION_VALUE.test(type)) return onFunction?.(node)
    const role = roleOf.get(type)
    if (role === 'imports') return void imported.push(...(node.text.match(/\w+|\*(?! as )/g) ?? []))
    if (type === 'export_statement' && node.text.startsWith('export * from')) return void imported.push('*')
    const named = role === undefined || role === 'bases' ? undefined : nameOf(node)
    if (!named && owner?.bases) {
      const mixin = /^(?:call|field_declaration)$/.test(type) ? language.mixin?.exec(node.text)?.[1] : undefined
      const isBase = role === 'bases' && (type !== 'argument_list' || depth === 1)
      if (isBase || mixin) return void owner.bases.push(...basesIn(mixin ?? node.text))
    }
    if (!named) {
      const isBareMember = owner?.isSet === true && type === 'property_identifier'
      if (isBareMember) declarations.push({ name: node.text, kind: 'value', owner: owner.name, line: node.startPosition.row + 1 })
      // Keys belong to a value only if they are all of it.
      for (const child of node.namedChildren) visit(child, KEYED.test(type) ? undefined : owner, depth + 1)
      return
    }

    const path = named.text.replace(/<.*>|["'$]|^:/gs, '').split(/::|\./)
    const own: Declaration = {
      name: path.at(-1) ?? '',
      kind: 'value',
      owner: path.slice(0, -1).findLast(part => part !== 'self') ?? receiverOf(node) ?? owner?.name,
      line: named.startPosition.row + 1,
    }
    declarations.push(own)
    const value = role === 'values' ? valueOf(node) : undefined
    const callable = role === 'functions' ? node : value && FUNCTION_VALUE.test(value.type) ? value : prototypeIn(node)
    if (callable) onFunction?.(node)
    if (callable) return void Object.assign(own, { kind: 'function', parameters: parametersOf(callable, language) })
    if (value) Object.assign(own, { value: literalOf(value), strings: stringsOf(value), isSet: KEYED.test(value.type) || undefined })
    if (role === 'values') return value?.namedChildren.forEach(child => visit(child, own.isSet ? own : undefined, depth + 1))

    const trait = node.childForFieldName('trait')
    Object.assign(own, { kind: 'type', bases: basesIn(trait?.text ?? '') })
    own.isSet = role === 'enums' || node.namedChildren.some(child => child.type === 'enum_class_body') || undefined
    for (const child of node.namedChildren) if (child.id !== named.id) visit(child, own, 1)
    own.isSet ??= own.bases?.some(base => /(?:Enum|Flag|Choices)$/.test(base)) || undefined
  }
  visit(root, undefined, 0)
  return { declarations, imported: unique(imported) }
}

function nameOf(node: Node): Node | undefined {
  if (NAME.test(node.type) || (node.type === 'generic_type' && node.parent?.type === 'impl_item')) return node
  const fields = node.type === 'impl_item' ? ['type'] : ['name', 'declarator', 'left', 'key', 'property', 'pattern']
  const inner = fields.map(field => node.childForFieldName(field)).find(Boolean)
  if (inner) return nameOf(inner)
  // These grammars give the name no field.
  const isBare =
    /^(?:property_declaration|variable_declaration|class_parameter|enum_entry|const_element|\w+_declarator|\w*parameter|\w+_pattern)$/
  const first = isBare.test(node.type)
    ? node.namedChildren.find(child => /^(?:identifier|name|\w+_declarator|variable_declaration|\w+_splat_pattern)$/.test(child.type))
    : undefined
  return first && !/^(?:object|array|tuple)_pattern$/.test(node.type) ? nameOf(first) : undefined
}

/** The type that a Go method is declared on. */
function receiverOf(node: Node): string | undefined {
  return /(\w+)(?:\[.*\])?\)$/.exec(node.childForFieldName('receiver')?.text ?? '')?.[1]
}

/** C++ declares a method as a field. */
function prototypeIn(node: Node): Node | undefined {
  const inner = node.childForFieldName('declarator') ?? (node.type === 'reference_declarator' ? node.lastNamedChild : null)
  return !inner || inner.type === 'function_declarator' ? (inner ?? undefined) : prototypeIn(inner)
}

function valueOf(node: Node): Node | undefined {
  const { children } = node
  const equals = children.findIndex(child => child.type === '=')
  let value = node.childForFieldName('value') ?? node.childForFieldName('right') ?? (equals < 0 ? undefined : children[equals + 1])
  while (value && WRAPPER.test(value.type) && value.firstNamedChild) value = value.firstNamedChild
  return value
}

function literalOf(node: Node): string | undefined {
  const [, double, single, symbol, bare] = (node.endIndex - node.startIndex < 300 && LITERAL.exec(node.text.trim())) || []
  return double ?? single ?? symbol ?? bare
}

/** Only where the list or union holds nothing but strings. */
function stringsOf(node: Node): string[] | undefined {
  if (
    !LISTED.test(node.type) &&
    !/^(?:Literal\[|%[wi]|(?:list|set)Of\(|(?:List|Set)\.of\(|(?:new )?[\w.]+\(\s*\[[^\]]*\]\s*\)$)/.test(node.text)
  )
    return undefined
  const leaves = (one: Node): Node[] => (STRING.test(one.type) || one.namedChildCount === 0 ? [one] : one.namedChildren.flatMap(leaves))
  if (node.descendantCount > 2000 || /^[^[{(]*[[{(]+[^\]]*[{[]/s.test(node.text.replace(/^\[\]string|\(\[/, ''))) return undefined
  const strings = leaves(node).flatMap(leaf =>
    /^(?:bare_string|string_content)$/.test(leaf.type) ? leaf.text : STRING.test(leaf.type) ? (literalOf(leaf) ?? []) : [],
  )
  return strings.length > 1 ? strings : undefined
}

function parametersOf(node: Node, language: Language): Parameter[] | undefined {
  const list = node.childForFieldName('parameters') ?? node.namedChildren.find(child => PARAMETERS.test(child.type))
  if (!list) {
    const inner = prototypeIn(node)
    return inner && parametersOf(inner, language)
  }
  const { children } = list
  const parameters = children.flatMap((child, at): Parameter[] => {
    const { text, type } = child
    // Kotlin and C# put a default, and a modifier, beside the parameter.
    if (!child.isNamed || children[at - 1]?.type === '=' || /comment|separator|modifiers|attribute/.test(type) || text === 'void') return []
    const isRest = /^\*|\.\.\./.test(text.slice(0, 60)) || /^(?:vararg|params)$/.test(children[at - 1]?.text ?? '')
    const hasDefault =
      child.children.some(part => part.type === '=') ||
      children[at + 1]?.type === '=' ||
      /: \S/.test(type === 'keyword_parameter' ? text : '')
    const isOptional = isRest || hasDefault || /optional|default|block_parameter/.test(type)
    const names = child.childrenForFieldName('name')
    return (names.length > 1 ? names : [nameOf(child)]).map(name => ({ name: name?.text.replace('$', '') ?? '', isOptional, isRest }))
  })
  return language.receiver?.test(list.firstNamedChild?.text ?? '') ? parameters.slice(1) : parameters
}

function basesIn(text: string): string[] {
  const bare = text.replace(/<.*?>+|\[.*?\]+|\w+=[\w.]+/gs, '')
  const names = bare.match(/\w+(?![\w.\\]|::)/g) ?? []
  return names.filter(name => !/^(?:extends|implements|public|private|protected|virtual|use|by)$/.test(name))
}
