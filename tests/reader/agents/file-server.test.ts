import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import t from 'tap'
import { BIN, linkTo, sandbox, writeTree } from '../../helpers/sandbox.js'

const KEY = `ghp_${'a1'.repeat(18)}`

t.test('the tools through which an agent reads', async t => {
  const { base, repo, env } = sandbox(t)
  writeTree(base, { 'outside/secret.txt': 'lease outside\n' })
  repo.commit({
    '.gitignore': '.env\n',
    '.env': 'lease ignored\n',
    'src/lease.js': `const lease = 1\r\nconst token = '${KEY}'\r\n`,
    'src/long.txt': 'a line of some length\n'.repeat(1000),
    'logo.png': 'lease\0',
    'link.txt': linkTo('../outside/secret.txt'),
    'moved/secret.txt': 'inside\n',
  })
  repo.write({ moved: null })
  repo.write({ moved: linkTo('../outside'), 'new.js': 'Lease()\n' })

  const client = new Client({ name: 'test', version: '1.0.0' })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, '-C', repo.root, 'reader-tools'], cwd: base, env }),
  )
  t.teardown(() => client.close())
  async function call(name, input) {
    const { content, isError } = (await client.callTool({ name, arguments: input })) as any
    return `${isError ? 'refused: ' : ''}${content[0].text}`
  }

  t.equal(await call('read', { file: './src/lease.js' }), "1| const lease = 1\n2| const token = 'ghp_****'")
  const next = Number(/read on from line (\d+)/.exec(await call('read', { file: 'src/long.txt' }))![1])
  t.match(await call('read', { file: 'src/long.txt', line: next }), new RegExp(`^${next}\\| a line`))
  for (const file of [
    '.env',
    '.git/config',
    'link.txt',
    'moved/secret.txt',
    '../outside/secret.txt',
    `${base}/outside/secret.txt`,
    'logo.png',
  ])
    t.match(await call('read', { file }), /^refused: /, file)

  t.equal(await call('search', { pattern: 'lease', ignore_case: true }), 'new.js:1| Lease()\nsrc/lease.js:1| const lease = 1')
  t.equal(await call('search', { pattern: '= 1$', place: 'src/' }), 'src/lease.js:1| const lease = 1')
  t.equal(await call('search', { pattern: KEY.slice(0, 6) }), '(Nothing.)', 'a key cannot be guessed')
  t.match(await call('search', { pattern: '(' }), /^refused: Invalid regular expression/)

  t.equal(await call('list', { place: '*.js' }), 'new.js\nsrc/lease.js')
  t.equal(await call('list', { place: 'src' }), 'src/lease.js\nsrc/long.txt')
  t.match(await call('list', { place: '.' }), /^\.gitignore\nlink\.txt\n/)
})
