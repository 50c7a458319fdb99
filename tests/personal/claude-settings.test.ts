import t from 'tap'
import { addHook, hookCommands, removeHook } from '../../daemon/support/claude-settings.js'

const hook = { type: 'command', command: 'guard' } as const
const add = text => addHook(text, 'PreToolUse', hook, 'Bash')
const remove = text => removeHook(text, 'PreToolUse', command => command === 'guard')
const theirs = { matcher: 'Edit', hooks: [{ type: 'command', command: 'theirs' }] }
const ours = { matcher: 'Bash', hooks: [hook] }
const pretty = (value, indent: string | number = 2) => `${JSON.stringify(value, null, indent)}\n`

t.test('a hook is added in the style of the file, and removing it restores every byte', async t => {
  const cases = [
    [{}, { hooks: { PreToolUse: [ours] } }],
    [
      { model: 'x', later: { a: [1] } },
      { model: 'x', later: { a: [1] }, hooks: { PreToolUse: [ours] } },
    ],
    [
      { hooks: { Stop: [theirs] }, z: 1 },
      { hooks: { Stop: [theirs], PreToolUse: [ours] }, z: 1 },
    ],
    [{ hooks: { PreToolUse: [theirs] } }, { hooks: { PreToolUse: [theirs, ours] } }],
  ]
  const styles = [
    value => pretty(value),
    value => pretty(value, 4),
    value => pretty(value, '\t'),
    value => pretty(value).replaceAll('\n', '\r\n'),
  ]
  for (const [index, [before, after]] of cases.entries()) {
    for (const style of index === 0 ? styles.slice(0, 1) : styles) {
      t.equal(add(style(before)), style(after))
      t.equal(add(style(after)), style(after))
      t.equal(remove(style(after)), style(before))
    }
  }
  t.equal(add(''), pretty({ hooks: { PreToolUse: [ours] } }))
})

t.test('compact lines and comments keep their form', async t => {
  for (const text of ['{\n  // mine\n  "permissions": {"allow": ["a",  "b"]}\n}\n', JSON.stringify({ hooks: { PreToolUse: [theirs] } })]) {
    t.equal(hookCommands(add(text), 'PreToolUse').at(-1), 'guard')
    t.equal(remove(add(text)), text)
  }
})

t.test('a group that others share keeps their hooks', async t => {
  const shared = hooks => pretty({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } })
  t.equal(remove(shared([hook, ...theirs.hooks, hook])), shared(theirs.hooks))
})

t.test('settings that cannot be edited safely are refused by line', async t => {
  t.throws(() => add('{\n  "a": 1\n  "b": 2\n}'), { line: 3, message: 'invalid JSON at line 3: comma expected' })
  t.throws(() => add('[]'), { line: 1, message: 'not a JSON object at line 1' })
  t.throws(() => add('{\n"hooks": []}'), { line: 2, message: '"hooks" is not an object at line 2' })
  t.throws(() => add('{"hooks": {\n"PreToolUse": {}}}'), { line: 2, message: '"PreToolUse" is not an array at line 2' })
  t.throws(() => add('{"hooks": {},\n"hooks": {}}'), { line: 2, message: '"hooks" is given a second time at line 2' })
})
