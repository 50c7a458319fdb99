import { type Document, isMap, isNode, isScalar, parseDocument } from 'yaml'
import type { Block } from '../../../model/document.js'
import { direct } from '../../../model/evidence.js'
import type { Operation } from '../../../model/finding.js'
import { messageOf } from '../../../support/errors.js'
import { fieldAt } from '../../../support/fields.js'
import { plural } from '../../../support/text.js'
import { auto, replacing } from '../fixes.js'
import { holdsSchema, type SchemaFault, schemaFaults } from '../schema.js'
import type { Audited, Hit, Rule } from '../types.js'

const KEY = 'claude_md'

export const invalidSchema: Rule = {
  id: 'E',
  group: 'Schema',
  severity: 'FAIL',
  check(audited) {
    const { document } = audited.file
    const isAtMargin = (block: Block): boolean => document.lineSpan(block.line).start === block.outer.start
    const block = document.blocks.find(each => /^ya?ml$/.test(each.lang ?? '') && isAtMargin(each) && holdsSchema(each))
    if (block) return faultsIn(block, audited)
    return audited.role === 'root' ? [{ line: 1, severity: 'INFO', reason: 'no `claude_md:` block (optional)' }] : []
  },
}

function faultsIn(block: Block, audited: Audited): Hit[] {
  // The block's own readers use YAML 1.1, in which a bare 2026-01-02 is a date and no string.
  const yaml = parseDocument(block.text, { version: '1.1', uniqueKeys: false, prettyErrors: false })
  let faults: SchemaFault[]
  try {
    if (yaml.errors[0]) throw yaml.errors[0]
    faults = schemaFaults(fieldAt(yaml.toJS(), KEY))
  } catch (error) {
    return [{ line: block.line, span: block, reason: `the \`claude_md:\` block is no valid YAML: ${messageOf(error)}` }]
  }
  const rows = faults.map(fault => ({ fault, operations: mend(fault, yaml, block, audited) }))
  return [rows.filter(row => row.operations.length > 0), rows.filter(row => row.operations.length === 0)]
    .filter(group => group.length > 0)
    .map(group => ({
      line: block.line,
      span: block,
      reason: `the \`claude_md:\` block has ${plural(group.length, 'failing row')}`,
      evidence: group.map(({ fault }) => direct(`${[KEY, ...fault.at].join('.')} ${fault.problem}`)),
      fixes: auto(
        'fill in the defaults',
        group.flatMap(row => row.operations),
      ),
    }))
}

/** Only what has one right answer: the file's own folder, and quotes around a date or number. */
function mend({ at, problem }: SchemaFault, yaml: Document, block: Block, audited: Audited): Operation[] {
  const node: unknown = yaml.getIn([KEY, ...(problem === 'is missing' ? at.slice(0, -1) : at)], true)
  if (!isNode(node) || !node.range) return []
  const [start, end] = [block.start + node.range[0], block.start + node.range[1]]
  const { document, scope } = audited.file
  if (problem === 'must be a string' && isScalar(node) && node.value !== null) {
    return [replacing(audited, { start, end }, JSON.stringify(document.text.slice(start, end)))]
  }
  if (problem !== 'is missing' || at.join('.') !== 'scope.directory' || !isMap(node) || node.flow) return []
  const indent = ' '.repeat(start - document.lineSpan(document.lineOf(start)).start)
  return [replacing(audited, { start, end: start }, `directory: ${JSON.stringify(scope || '.')}\n${indent}`)]
}
