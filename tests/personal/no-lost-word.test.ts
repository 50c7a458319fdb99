import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import t from 'tap'
import { writeTree } from '../helpers/sandbox.js'
import { ARCHIVE, GLOBAL, idsOf, itemsOf, personalSandbox, PROJECT_LTM } from './fixtures.js'

/* Each § in a shape becomes a word that stands nowhere else, so that no other text can hide its loss. */

const SETTINGS = { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 12) }
const MARKED = /\bzq[a-z]+x\b/g
const oneOf = <T>(...shapes: T[]) => fc.constantFrom(...shapes)
const someOf = (maxLength: number, ...shapes: string[]) => fc.array(oneOf(...shapes), { maxLength })

const KNOWN = 'Ledgers are closed monthly by finance.'
const SKILL = 'Sort imports alphabetically within groups of related modules.'
const OPENINGS = [
  'Carts keep § in §.',
  KNOWN,
  SKILL,
  'Never run `npm publish`.',
  'Never run `git §` or git § without asking.',
  'Always run `npm test` before `git push`.',
  'The build hangs on `§`.',
  'In every repo, answer § first.',
  'The release steps:\n\n1. Do §.\n2. Do §.\n3. Do §.',
  '# §\n\n## §',
  `- ${KNOWN}\n- §`,
  '',
]
const DETAILS = [
  '**Why:** § asked.',
  '**How to apply:** § then §.',
  '```sh\n§ --§\n```',
  '~~~\n§',
  '| § | § |\n|---|---|\n| § | § |',
  '> § said §',
  '<!-- § -->',
  '<!-- §',
  '§\n===',
  '- §\n  - §',
  '    § indented',
  '[§]: https://example.com/§',
  `${KNOWN} But § is not.`,
  `${KNOWN} <!-- § -->`,
  '§ '.repeat(200),
]
const FIELDS = [
  'name: § §',
  'name: §-§',
  'description: §',
  `description: ${KNOWN} Bar §`,
  'description: "§: \\"§\\" <§>"',
  'description: § #§',
  'description: § # §',
  'description: |\n  §\n  §',
  'description: [§, §]',
  '§: §',
  'tags:\n  - §',
  '# §',
  'metadata: { pinned: true, §: § }',
  'metadata:\n  description: §\n  created: § by §',
]
const INDEX_LINES = [
  '- [§](@) — §',
  '- [note](@)',
  '- § and [note](@). §.',
  '- [note](@), [§](@)',
  '- [note](@ "§")',
  '- [note](@) — §\n  §',
  '- [note](@)\n  - §',
  '## [§](@)',
  '[note](@) · [§](https://example.com)',
  '- [§\n  §](@)',
  '[§]: @',
  '| [note](@) | § |\n|---|---|',
  '- [§](gone.md) — § [note](@)',
  '- [note](@) <!-- § -->',
]
const TARGETS = [
  '',
  '# §\n',
  `## Notes\n\n- ${KNOWN}\n- §\n`,
  `${KNOWN} §.\n\n\`\`\`\n§`,
  '## Rules\n\n<!-- kit:start -->\n## §\n<!-- kit:end -->\n',
  '## Notes\r\n\r\n§',
]
const ENTRIES = [
  '- (2024-01-01) [tip] Vacuum the ledger weekly',
  '- (2024-01-02) [§] Vacuum the ledger weekly <!-- § -->',
  '* (2024-01-03) [§] Never vacuum the ledger weekly',
  '- (2024-01-04) [§] Orders of § are in SQLite',
  '- (2024-01-04) [§] SQLite §\n  § §',
  '- (2024-01-04) [gotcha] SQLite §\n§',
  '- (2024-01-05) [§] SQLite §\n  - §\n\n  ```\n  §\n  ```',
  '1. (2024-01-06) [§] SQLite §',
  '> - (2024-01-06) [§] SQLite §\n>   §',
  '- (2024-01-06) [§] SQLite §\n-(2024-01-06) §',
  '- §',
  '\n## §',
  '\n§ §\n',
]

const memories = fc.array(
  fc.record({
    type: oneOf('feedback', 'feedback', 'project', 'user', 'reference'),
    fields: someOf(3, ...FIELDS),
    opening: oneOf(...OPENINGS),
    details: someOf(2, ...DETAILS),
    listings: someOf(2, ...INDEX_LINES),
    eol: oneOf('\n', '\n', '\r\n'),
  }),
  { minLength: 2, maxLength: 4, size: 'max' },
)

function scratch(t) {
  const box = personalSandbox(t)
  const { home, repo, env } = box
  repo.commit({ 'README.md': '# Shop\n' })
  let count = 0
  const marked = (files: Record<string, string>) =>
    Object.fromEntries(
      Object.entries(files).map(([name, shape]) => [
        name,
        shape.replaceAll('§', () => `zq${String(++count).replace(/\d/g, digit => 'bcdfghjklm'[digit])}x`),
      ]),
    )
  const words = () =>
    new Set(Object.values<string>(box.everything()).flatMap(text => text.replaceAll('\\n', ' ').toLowerCase().match(MARKED) ?? []))
  return {
    ...box,
    /** Starts from these files alone, and fails if one of their words is gone after `work`. */
    keepsEveryWord: async (inHome, inRepository, work) => {
      for (const folder of [path.join(home, '.claude'), path.join(env.MEMD_HOME, 'user')])
        fs.rmSync(folder, { recursive: true, force: true })
      repo.git('clean', '-dfq')
      writeTree(home, marked(inHome))
      repo.write(marked(inRepository))
      const before = words()
      await work()
      const after = words()
      const lost = [...before].filter(word => !after.has(word))
      if (lost.length > 0) throw new Error(`lost ${lost.join(', ')}; left: ${JSON.stringify(box.everything(), null, 1)}`)
    },
  }
}

t.test('no promotion, and no mending of the index, loses a word', async t => {
  const { call, folder, keepsEveryWord } = scratch(t)
  const promoted = new Set<string>()
  await fc.assert(
    fc.asyncProperty(memories, oneOf(...TARGETS), oneOf(...TARGETS), (saved, own, shared) => {
      const files = saved.map(({ type, fields, opening, details, eol }, at) => [
        `${folder}/note-${at}.md`,
        ['---', `type: ${type}`, ...fields, '---', [opening, ...details].join('\n\n'), ''].join('\n').replaceAll('\n', eol),
      ])
      const index = saved.flatMap(({ listings }, at) => listings.map(line => `${line.replaceAll('@', `note-${at}.md`)}\n`)).join('\n')
      const inHome = {
        ...Object.fromEntries(files),
        [`${folder}/MEMORY.md`]: index,
        '.claude/CLAUDE.md': own,
        '.claude/skills/fmt/SKILL.md': SKILL,
      }
      return keepsEveryWord(inHome, { 'CLAUDE.md': shared }, async () => {
        const report = await call('promote')
        const { applied } = await call('approve', { ids: [...idsOf(report), ...report.projects[0].indexFaults.map(({ id }) => id)] })
        for (const { id, target, held } of itemsOf(report)) {
          if (applied.some(one => one.id === id)) promoted.add(target)
          // The last check would keep a memory from harm, but no target should need it to.
          if (held?.includes('would not hold')) throw new Error(held)
        }
      })
    }),
    SETTINGS,
  )
  t.ok(promoted.size >= 6, `these targets were reached: ${[...promoted].join(', ')}`)
})

t.test('no archiving or merging loses a word', async t => {
  const { call, keepsEveryWord } = scratch(t)
  const file = fc
    .tuple(fc.array(oneOf(...ENTRIES), { minLength: 3, maxLength: 6 }), oneOf('\n', '\r\n'), oneOf('', '\n'))
    .map(([entries, eol, end]) => `## Key Learnings\n${entries.join('\n')}${end}`.replaceAll('\n', eol))
  const archive = oneOf({}, { [ARCHIVE]: '' }, { [ARCHIVE]: '# Audit Archive\n\n## Audited 2020-01-01\n- §' })
  const titles: string[] = []
  await fc.assert(
    fc.asyncProperty(file, file, archive, oneOf('archive', 'archive-other', 'merge'), (global, project, archived, way) =>
      keepsEveryWord({ [GLOBAL]: global, [PROJECT_LTM]: project, ...archived }, {}, async () => {
        for (const context of [undefined, 'we no longer use SQLite']) {
          const merged = way === 'merge' ? (await call('ltm', { context })).findings.filter(({ category }) => category === 'duplicate') : []
          const { findings } = await call('ltm', {
            context,
            wordings: Object.fromEntries(merged.map(({ finding }) => [finding, 'One for both'])),
          })
          const choices = findings.map(({ id, options }) => ({
            id,
            option: Math.max(
              0,
              options.findIndex(({ action }) => action === way),
            ),
          }))
          if (choices.length > 0) titles.push(...(await call('approve', { choices })).applied.map(({ title }) => title))
        }
      }),
    ),
    SETTINGS,
  )
  t.strictSame(new Set(titles.map(title => title.split(' ')[0])), new Set(['archive', 'keep', 'merge']))
})
