import t from 'tap'
import { claimTable, workspaceOf } from '../helpers/claims.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'

const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('')
const code = name => lines(4, at => `export const ${name}Part${at} = ${at}`)
const terms = prefix => lines(12, at => `${prefix} Term ${at} of the licence, which nobody may change.`)
const IMPORTS = lines(12, at => `import { helper${at} } from '../shared/helper${at}.js'`)
const CACHE = { 'CLAUDE.md': 'Caching is in `src/cache.ts`.\n' }
const DELETED = ['CLAUDE.md:1 CONTRADICTED src/cache.ts @1']
const replaced = (before, after) => [
  { ...CACHE, 'src/cache.ts': before },
  { 'src/cache.ts': null, 'src/email.ts': after },
]

claimTable(t, ['PATH'], {
  'a licence in line comments is no similarity': {
    commits: replaced(terms('//') + code('cache'), terms('//') + code('email')),
    claims: DELETED,
  },
  'nor is one in a block comment': {
    commits: replaced(`/*\n${terms(' *')} */\n${code('cache')}`, `/*\n${terms(' *')} */\n${code('email')}`),
    claims: DELETED,
  },
  'nor a file that is only a licence': { commits: replaced(terms('//'), terms('//')), claims: DELETED },
  'nor are lines that the files beside it have too': {
    commits: [
      { ...CACHE, 'src/cache.ts': IMPORTS + code('cache'), 'src/cart.ts': IMPORTS + code('cart') },
      { 'src/cache.ts': null, 'src/email.ts': IMPORTS + code('email') },
    ],
    claims: DELETED,
  },
  'a new licence does not hide a rename': {
    commits: replaced(code('cache'), terms('//') + code('cache')),
    claims: ['CLAUDE.md:1 CONTRADICTED src/cache.ts -> src/email.ts @1'],
  },
  'a file that is all boilerplate is known by its name': {
    commits: [
      { ...CACHE, 'src/cache.ts': IMPORTS, 'src/cart.ts': IMPORTS + code('cart') },
      { 'src/cache.ts': null, 'lib/cache.ts': `${IMPORTS}export {}\n` },
    ],
    claims: ['CLAUDE.md:1 CONTRADICTED src/cache.ts -> lib/cache.ts ? @1'],
  },
  'an uncommitted rename of a file with only short lines': {
    commits: [{ ...CACHE, 'src/cache.ts': 'a()\n' }],
    dirty: { 'src/email.ts': movedFrom('src/cache.ts') },
    claims: ['CLAUDE.md:1 CONTRADICTED src/cache.ts -> src/email.ts'],
  },
})

// More files than any look-up considers, so that only the index can find the right one.
const PARTS = Array.from({ length: 250 }, (_, at) => at)
const edited = at => `${code(`unit${at}`)}start()\n`
const MOVES = {
  'under their names': { from: at => `src/file${at}.ts`, to: at => `lib/file${at}.ts`, text: edited },
  'under new names': { from: at => `src/file${at}.ts`, to: at => `lib/unit${999 - at}.ts`, text: edited },
  'to a new extension': { from: at => `src/file${at}.js`, to: at => `lib/file${at}.ts`, text: edited },
  'with one name': { from: at => `src/part${at}/index.ts`, to: at => `lib/part${at}/index.ts`, text: edited },
  'with one name, to new folders': { from: at => `src/part${at}/index.ts`, to: at => `lib/unit${999 - at}/index.ts`, text: edited },
  'with one name and one content': { from: at => `src/part${at}/index.ts`, to: at => `lib/part${at}/index.ts`, text: undefined },
}

for (const [name, { from, to, text }] of Object.entries(MOVES)) {
  t.test(`many files move ${name}`, async t => {
    const { repo } = sandbox(t)
    repo.commit({
      'CLAUDE.md': lines(PARTS.length, at => `- Part ${at} lives in \`${from(at)}\`.`),
      ...Object.fromEntries(PARTS.map(at => [from(at), code(text ? `unit${at}` : 'same')])),
    })
    repo.write({ src: null, ...Object.fromEntries(PARTS.map(at => [to(at), text?.(at) ?? code('same')])) })
    const workspace = await workspaceOf(repo)
    const replacements = async () => (await workspace.verify()).claims.map(claim => claim.correction?.replacement)
    t.strictSame(await replacements(), PARTS.map(to), 'uncommitted')
    repo.commit()
    t.strictSame(await replacements(), PARTS.map(to), 'committed')
  })
}

t.test('an uncommitted rename is checked again when the new file changes', async t => {
  const { repo } = sandbox(t)
  repo.commit({ ...CACHE, 'src/cache.ts': code('cache') })
  const workspace = await workspaceOf(repo)
  const replacement = async () => (await workspace.verify()).claims[0].correction?.replacement
  repo.write({ 'src/cache.ts': null, 'src/store.ts': code('store') })
  t.equal(await replacement(), undefined)
  repo.write({ 'src/store.ts': `${code('cache')}start()\n` })
  t.equal(await replacement(), 'src/store.ts')
})
