// Each case is a repository with `count` of one thing, and the commands whose cost depends on it.
import fs from 'node:fs'
import path from 'node:path'
import { base, env, measured, report, run } from './rig.mjs'

const MOST_GROWTH = 12
const MOST_BROKEN_MB = 500
const WORDS = `order invoice queue cache token session ledger report export import retry lease worker tenant coupon refund basket
  stock price carrier label parcel review rating search index shard replica backup quota schema column`.split(/\s+/)

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n))
const pathOf = (n, top = 'src') => `${top}/part${Math.floor(n / 50)}/file${n}.ts`
const sourceOf = (n, verb = 'handle') =>
  `export function ${verb}Case${n}(input: string): number {\n  return input.length + ${n} // case ${n}\n}\n`
const sources = (count, top, verb) => Object.fromEntries(times(count, n => [pathOf(n, top), sourceOf(n, verb)]))
const removed = count => Object.fromEntries(times(count, n => [pathOf(n), null]))
const inSections = lines => `# Shop\n${lines.map((line, n) => (n % 25 ? '' : `\n## Part ${n / 25}\n\n`) + `- ${line}\n`).join('')}`
const pathClaims = count => inSections(times(count, n => `Case ${n} is in \`${pathOf(n)}\`.`))

function statementOf(n) {
  const [a, b, c, d] = [n, n / 32 + 7 * n, n / 1024 + 11 * n, n / 5].map(at => WORDS[Math.floor(at) % WORDS.length])
  return `Always check the ${a} ${b} before the ${c} changes, because step ${n} reads the ${d} twice.`
}

/** Each gives the files of its commits, where null removes one. The commands run in order, and share their state. */
const CASES = {
  claims: {
    count: 500,
    commits: count => [
      { ...sources(count), 'CLAUDE.md': inSections(times(count, n => `\`handleCase${n}()\` lives in \`${pathOf(n)}\`.`)) },
    ],
    commands: [['verify'], ['verify', '--format', 'json'], ['score'], ['audit']],
  },
  'moved files': {
    count: 2000,
    commits: count => [
      { ...sources(count), 'CLAUDE.md': pathClaims(count / 10) },
      { ...removed(count), ...sources(count, 'lib', 'treat') },
    ],
    commands: [['verify']],
  },
  'memory files': {
    count: 200,
    commits: count => [
      Object.fromEntries(
        times(count, n => [
          ['CLAUDE.md', '# Shop\n\nEach package is in `packages/`.\n'],
          [
            `packages/p${n}/CLAUDE.md`,
            `# Package ${n}\n\n- \`handleCase${n}()\` lives in \`src/main.ts\`.\n- Run \`npm test\`.\n- ${statementOf(n)}\n`,
          ],
          [`packages/p${n}/package.json`, JSON.stringify({ name: `p${n}`, scripts: { test: 'node --test' } })],
          [`packages/p${n}/src/main.ts`, sourceOf(n)],
        ]).flat(),
      ),
    ],
    commands: [['verify'], ['inventory'], ['score'], ['audit'], ['audit', 'list']],
  },
  statements: {
    count: 500,
    commits: count => [{ ...sources(100), 'CLAUDE.md': inSections(times(count, statementOf)) }],
    commands: [['verify'], ['score'], ['audit'], ['review', '--export', path.join(base, 'tasks.jsonl')]],
  },
  'queued fixes': {
    count: 500,
    isBreaking: true,
    commits: count => [
      { ...sources(count), 'CLAUDE.md': pathClaims(count) },
      { ...removed(count), ...sources(count, 'lib') },
    ],
    commands: [['verify', '--since', 'HEAD^'], ['verify'], ['queue'], ['approve', '--all'], ['undo']],
  },
  'renamed names': {
    count: 500,
    isBreaking: true,
    commits: count => [
      { ...sources(count), 'CLAUDE.md': inSections(times(count, n => `Case ${n} is left to \`handleCase${n}()\`.`)) },
      sources(count, 'src', 'treat'),
    ],
    commands: [['verify'], ['approve', '--all']],
  },
}

function costsOf({ commits, commands }, count) {
  const root = fs.mkdtempSync(path.join(base, 'scale-'))
  run(root, 'git', ['init', '--quiet', '--initial-branch=main'])
  const change = ([file, text]) => (text === null ? `D ${file}\n` : `M 100644 inline ${file}\ndata ${Buffer.byteLength(text)}\n${text}\n`)
  const commit = files =>
    `commit refs/heads/main\ncommitter Bench <bench@example.com> 1700000000 +0000\ndata 4\nWork\n${Object.entries(files).map(change).join('')}\n`
  run(root, 'git', ['fast-import', '--quiet'], { input: commits(count).map(commit).join('') })
  run(root, 'git', ['reset', '--quiet', '--hard'])
  // Files that changed a moment ago are read from git instead.
  run(root, 'sleep', ['2'])
  run(root, 'git', ['status'])
  const own = { ...env, MEMD_HOME: fs.mkdtempSync(path.join(base, 'state-')) }
  return commands.map(args => measured(root, args, { env: own }))
}

/** `only` names some of the cases. */
export function measureScale(only = Object.keys(CASES)) {
  for (const name of only) {
    const { count, commands, isBreaking } = CASES[name]
    const [small, large] = [count, 10 * count].map(size => costsOf(CASES[name], size))
    for (const [at, args] of commands.entries()) {
      const [time, memory] = [large[at].ms / small[at].ms, large[at].megabytes / small[at].megabytes]
      const figures = `${Math.round(large[at].ms)} ms, ${time.toFixed(1)}×; ${Math.round(large[at].megabytes)} MB, ${memory.toFixed(1)}×`
      const fits = !isBreaking || large[at].megabytes <= MOST_BROKEN_MB
      const target = `${MOST_GROWTH}×${isBreaking ? `, ${MOST_BROKEN_MB} MB` : ''}`
      report(
        `${count} to ${10 * count} ${name}, ${args.slice(0, 2).join(' ')}`,
        figures,
        target,
        Math.max(time, memory) <= MOST_GROWTH && fits,
      )
    }
  }
}
