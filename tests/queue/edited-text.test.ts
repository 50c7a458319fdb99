import fc from 'fast-check'
import t from 'tap'
import { editedText, linesOf } from '../../daemon/queue/edited-text.js'
import { relocate } from '../../daemon/queue/relocate.js'

t.test("an edit gives the user's lines, with the file's own line ends", async t => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'é', '- c', ''), { maxLength: 7 }).map(some => [...some, 'z'])
  const last = fc.array(fc.constantFrom('y', 'x'), { maxLength: 2 })
  const property = fc.property(lines, last, lines, last, fc.constantFrom('\n', '\r\n'), fc.boolean(), (a, b, c, d, lineEnd, isClosed) => {
    const [before, after] = [
      ['top', ...a, ...b],
      [...c, ...d],
    ]
    const was = before.join(lineEnd) + (isClosed ? lineEnd : '')
    const { result, fix, newLines, oldLines } = editedText('/file', was, `\uFEFF${after.join('\n')}\n`)
    const kept = (all, changed) => all.filter((_, index) => !changed.includes(index + 1)).join('\n')
    return (
      result === after.join(lineEnd) + (isClosed ? lineEnd : '') &&
      kept(before, oldLines) === kept(linesOf(result), newLines) &&
      fix.operations.every(edit => edit.kind === 'replace' && relocate(was, edit) === edit.start)
    )
  })
  t.doesNotThrow(() => fc.assert(property, { numRuns: 2000 }))
})

t.test('lines that were not edited keep their own line ends', async t => {
  t.equal(editedText('/file', 'a\nb\r\nc\r\n', 'A\nb\nc\n').result, 'A\nb\r\nc\r\n')
})
