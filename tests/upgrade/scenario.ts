import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { digest } from '../../daemon/support/hash.js'
import { daemonSandbox } from '../helpers/daemon.js'
import { movedFrom, writeTree } from '../helpers/sandbox.js'
import { code } from '../queue/helpers.js'

/* The repositories and memory that a release was used on. `record.ts` uses them, and the test opens what that left. */

const PARTS = ['cart', 'tax', 'stock', 'mail', 'user']
export const MEMORY = [
  '# Shop',
  '',
  ...PARTS.map(name => `- The ${name} part is in \`src/${name}.ts\`.`),
  '- The cart part is in `src/cart.ts`.',
  '',
  'Failed jobs are retried three times by `retryJob()` before they are parked.',
  '',
  'Idle workers are stopped after a minute by `stopIdle()` to save memory.',
  '',
].join('\n')
export const OLD_ENCODING = Buffer.from('- Café prices are in `src/cart.ts`, naïvely.\n', 'latin1')
export const SAVED_MEMORY =
  '\uFEFF---\nname: short\ndescription: The user likes short answers\ntype: user\n---\nThe user likes short answers.\n'
export const LONG_TERM = '.claude/memory/project-memory/project-long-term-memory.md'
export const MEMORY_SETTING = '  "autoMemoryDirectory": "~/.claude/saved",\n'

const jobs = (attempts, idle) => ({
  'src/jobs.ts': `export function retryJob(job) {\n  return job.attempts < ${attempts}\n}\n`,
  'src/idle.ts': `export function stopIdle(worker) {\n  return worker.idleSeconds > ${idle}\n}\n`,
})

export function scenario(t) {
  const box = daemonSandbox(t)
  const { repo, home, env } = box
  // Fixed dates give fixed commit ids, which stored evidence names.
  Object.assign(env, { GIT_AUTHOR_DATE: '2026-03-01T12:00:00Z', GIT_COMMITTER_DATE: '2026-03-01T12:00:00Z' })
  const moves = Object.fromEntries(PARTS.slice(0, 4).map(name => [`lib/${name}.ts`, movedFrom(`src/${name}.ts`)]))
  repo.commit({
    'CLAUDE.md': MEMORY,
    'GEMINI.md': OLD_ENCODING,
    ...jobs(3, 60),
    ...Object.fromEntries(PARTS.map(name => [`src/${name}.ts`, code(name)])),
  })
  repo.commit({ ...moves, ...jobs(5, 90) })

  const blog = box.addRepo('blog')
  blog.commit({ 'CLAUDE.md': 'Posts are in `src/posts.ts`.\n', 'src/posts.ts': code('posts'), 'src/feed.ts': code('feed') })
  blog.commit({ 'lib/posts.ts': movedFrom('src/posts.ts') })
  writeTree(home, {
    '.claude/settings.json': '{}\n',
    '.claude/saved/short.md': SAVED_MEMORY,
    '.claude/saved/MEMORY.md': '- [short](short.md)\n',
    [LONG_TERM]:
      '# project\n\n## Key Learnings\n- (2026-03-02) [tip] Rates are read from `src/tax.ts`\n- (2026-03-02) [tip] Shelves are counted in `src/stock.ts`\n',
  })
  return { ...box, blog }
}

/** What differs between two sandboxes and installations, with the names that stand for it in a recording. */
export function variablesOf({ base, repo, blog }, bin) {
  const ids = Object.entries({ PROJECT: repo, BLOG: blog }).flatMap(([name, { root }]) => [
    [`{{${name}_WORKTREE}}`, digest(root)],
    [`{{${name}_REPO}}`, digest(path.join(root, '.git'))],
  ])
  return [['{{DIST}}', path.dirname(fs.realpathSync(bin))], ['{{NODE}}', process.execPath], ['{{BASE}}', base], ...ids]
}

export async function mcpOf(t, { repo, env }, bin) {
  const client = new Client({ name: 'test', version: '1.0.0' })
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], cwd: repo.root, env }))
  t.teardown(() => client.close())
  return async (name, input = {}) => JSON.parse(((await client.callTool({ name, arguments: input })) as any).content[0].text)
}
