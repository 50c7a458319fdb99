/** Which of a tree-sitter grammar's node types declare what. Each list is separated by spaces. */
export interface Language {
  /** The name in `tree-sitter-NAME.wasm`. */
  grammar: string
  extensions: string
  /** Classes, modules and the like, whose members belong to them. */
  types: string
  enums: string
  functions: string
  /** Variables, constants, fields, keys and the members of enums. */
  values: string
  /** Inside a type: what names its bases. */
  bases: string
  imports: string
  /** What marks the body of a function, where its text can be left out of the parse. In Kotlin a class may open just like one. */
  bodies?: 'braced' | 'indented'
  /** Finds the bases in text that the grammar takes for an ordinary call or field. */
  mixin?: RegExp
  /** A first parameter that calls do not pass. */
  receiver?: RegExp
}

const JAVASCRIPT = {
  types: 'class_declaration abstract_class_declaration interface_declaration internal_module',
  enums: 'enum_declaration',
  functions: `function_declaration generator_function_declaration function_signature method_definition method_signature
    abstract_method_signature`,
  values: `variable_declarator type_alias_declaration public_field_definition field_definition property_signature enum_assignment pair
    shorthand_property_identifier`,
  bases: 'class_heritage extends_type_clause',
  imports: 'import_statement export_clause',
  receiver: /^this\b/,
  bodies: 'braced' as const,
}

const LANGUAGES: Language[] = [
  { ...JAVASCRIPT, grammar: 'typescript', extensions: 'ts mts cts' },
  { ...JAVASCRIPT, grammar: 'tsx', extensions: 'tsx' },
  { ...JAVASCRIPT, grammar: 'javascript', extensions: 'js jsx mjs cjs' },
  {
    grammar: 'python',
    extensions: 'py pyi',
    types: 'class_definition',
    enums: '',
    functions: 'function_definition',
    values: 'assignment pair',
    bases: 'argument_list',
    imports: 'import_statement import_from_statement',
    bodies: 'indented',
    receiver: /^(?:self|cls)\b/,
  },
  {
    grammar: 'go',
    extensions: 'go',
    types: 'type_spec',
    enums: '',
    functions: 'function_declaration method_declaration method_elem',
    values: 'const_spec var_spec field_declaration type_alias',
    bases: 'type_elem',
    imports: 'import_declaration',
    bodies: 'braced',
    mixin: /^\*?([\w.]+)(?:\[.*\])?(?:\s+`.*`)?$/,
  },
  {
    grammar: 'rust',
    extensions: 'rs',
    types: 'struct_item union_item trait_item impl_item mod_item',
    enums: 'enum_item',
    functions: 'function_item function_signature_item macro_definition',
    values: 'const_item static_item type_item field_declaration enum_variant',
    bases: 'trait_bounds',
    imports: 'use_declaration',
    bodies: 'braced',
    receiver: /^[&'\w ]*\bself\b/,
  },
  {
    grammar: 'java',
    extensions: 'java',
    types: 'class_declaration interface_declaration record_declaration annotation_type_declaration',
    enums: 'enum_declaration',
    functions: 'method_declaration constructor_declaration annotation_type_element_declaration',
    values: 'variable_declarator enum_constant formal_parameter',
    bases: 'superclass super_interfaces extends_interfaces',
    imports: 'import_declaration',
    bodies: 'braced',
  },
  {
    grammar: 'kotlin',
    extensions: 'kt kts',
    types: 'class_declaration object_declaration',
    enums: '',
    functions: 'function_declaration',
    values: 'property_declaration class_parameter enum_entry type_alias',
    bases: 'delegation_specifier',
    imports: 'import',
  },
  {
    grammar: 'c-sharp',
    extensions: 'cs',
    types: 'class_declaration interface_declaration struct_declaration record_declaration',
    enums: 'enum_declaration',
    functions: 'method_declaration constructor_declaration delegate_declaration',
    values: 'variable_declarator property_declaration enum_member_declaration parameter',
    bases: 'base_list',
    imports: 'using_directive',
    bodies: 'braced',
    receiver: /^this\b/,
  },
  {
    grammar: 'ruby',
    extensions: 'rb rake',
    types: 'class module',
    enums: '',
    functions: 'method singleton_method',
    values: 'assignment pair',
    bases: 'superclass',
    imports: '',
    mixin: /^(?:include|extend|prepend)[ (]([\w:, ]+)/,
  },
  {
    grammar: 'php',
    extensions: 'php',
    types: 'class_declaration interface_declaration trait_declaration',
    enums: 'enum_declaration',
    functions: 'function_definition method_declaration',
    values: 'const_element property_element enum_case',
    bases: 'base_clause class_interface_clause use_declaration',
    imports: 'namespace_use_declaration',
    bodies: 'braced',
  },
  {
    grammar: 'cpp',
    extensions: 'cpp cc cxx hpp hh hxx h',
    types: 'class_specifier struct_specifier union_specifier namespace_definition',
    enums: 'enum_specifier',
    functions: 'function_definition function_declarator preproc_function_def',
    values: 'init_declarator field_declaration enumerator preproc_def alias_declaration',
    bases: 'base_class_clause',
    imports: 'using_declaration',
    bodies: 'braced',
  },
]

const BY_EXTENSION = new Map(LANGUAGES.flatMap(language => language.extensions.split(' ').map(extension => [extension, language] as const)))

export function languageOf(extension: string): Language | undefined {
  return BY_EXTENSION.get(extension)
}
