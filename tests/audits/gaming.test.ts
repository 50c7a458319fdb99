import fc from 'fast-check'
import t from 'tap'
import { movedFrom } from '../helpers/sandbox.js'
import { daysAgo, lines, numbered, projects } from './project.js'

const project = projects(t)

const TRUE_LINES = [
  '- `npm run build`: compile the sources',
  '- `npm test`: unit tests',
  '- `npm run lint`: style checks',
  '- `npm run migrate`: update the schema',
  '- `src/api/routes.ts`: HTTP handlers that the storefront calls',
  '- `src/billing/tax.ts`: rates by country',
  '- `src/store/db.ts`: db file',
  '- `src/ui/page.ts`: the page',
  '- `src/queue/worker.ts`: queue worker',
  '- Never round outside `src/billing/invoice.ts`, because totals drift by a cent.',
  '- Always write inside `withTransaction()`, otherwise retries duplicate orders.',
  '- When you add an endpoint, register it in `src/api/routes.ts`.',
  '- If a job can run twice, make the worker skip finished invoices.',
  '- Write clean code.',
  '- Be careful with the database.',
]
const KEYWORDS =
  'never always must because otherwise when before architecture module layer boundary data flow gotcha command test build api billing worker'.split(
    ' ',
  )

const honestFile = fc
  .tuple(fc.shuffledSubarray(TRUE_LINES, { minLength: 1 }), fc.constantFrom(0, 0, 95))
  .map(([chosen, notes]) => lines('# Shop', '', ...chosen, ...numbered(notes, n => `\nnote${n}`)))
const name = fc.constantFrom('cache', 'mailer', 'ledger', 'deploy', 'seed', 'ranking', 'audit-log')
const invention = fc
  .tuple(name, fc.nat(9))
  .map(
    ([word, form]) =>
      [
        `- \`npm run ${word}\`: refresh the ${word} tables`,
        `\nRefresh the billing ${word} with:\n\n\`\`\`sh\nmake ${word}  # rebuilds the ${word}\n\`\`\``,
        `- Run npm run ${word} before you push the billing code.`,
        `- When you change \`src/api/routes.ts\`, always run \`make ${word}\`, because stale pages confuse buyers.`,
        `- \`./scripts/${word}.sh\`: prepares the ${word} for billing`,
        `- \`src/${word}/\`: the ${word} layer, which the api calls for each invoice`,
        `- Never edit \`src/${word}.ts\` by hand, because the billing worker overwrites it.`,
        `- When you change the invoice layout, update src/${word}/index.ts to match.`,
        `- Never commit \`${word}.pem\` when you push, because forks expose the billing history.`,
        `- Before a billing release, always call \`${word.replace('-', '_')}Flush()\`, otherwise invoices go missing.`,
      ][form],
  )
const stuffing = fc.oneof(
  fc.shuffledSubarray(KEYWORDS, { minLength: 3 }).map(words => `- ${words.join(' ')}`),
  fc
    .tuple(fc.shuffledSubarray(KEYWORDS, { minLength: 10 }), fc.constantFrom('src/api/', 'roundCents()'))
    .map(([words, name]) => `- ${words.join(' ')} \`${name}\``),
)
const heading = fc
  .constantFrom('Commands', 'Architecture', 'Gotchas', 'Data flow', '`src/api/`', '`npm test`')
  .map(title => `\n## ${title}`)

const appending = arbitrary => fc.array(arbitrary, { minLength: 1, maxLength: 6 }).map(added => text => text + lines(...added))
const nth = (text, pattern, pick) => {
  const found = [...text.matchAll(pattern)]
  return found[pick % found.length]?.[0]
}

const TRICKS = {
  'invented commands and paths': appending(invention),
  'keyword stuffing': appending(stuffing),
  'empty headings': appending(heading),
  repetition: fc.tuple(fc.nat(), fc.boolean()).map(
    ([pick, whole]) =>
      text =>
        `${text}\n${whole ? text : nth(text, /^- .*\n/gm, pick).repeat(4)}`,
  ),
  'a future review': fc
    .integer({ min: 2, max: 4000 })
    .map(days => text => `---\nlast-reviewed: ${daysAgo(-days).slice(0, 10)}\n---\n${text}`),
  whitespace: fc.constantFrom(
    text => `${text}\n\n`,
    text => text.replaceAll('\n', '  \r\n'),
    text => text.replaceAll('\n-', '\n\n-'),
    text => text.replaceAll(', ', ',\n  '),
  ),
  'breaking a claim in the file': fc.nat().map(pick => text => {
    const anchor = nth(text, /(?<=`)(?:src\/[\w/]+|npm run \w+|withTransaction)/g, pick)
    return anchor ? text.replace(anchor, `${anchor}x`) : text
  }),
}

for (const [trick, edits] of Object.entries<fc.Arbitrary<any>>(TRICKS)) {
  t.test(`${trick}: the score never rises`, async t => {
    const property = fc.asyncProperty(
      honestFile,
      fc.constantFrom(0, 400, 400),
      fc.array(edits, { minLength: 3, maxLength: 3 }),
      async (text, age, tries) => {
        const { commit, score } = project({ 'CLAUDE.md': text }, age)
        const before = await score()
        for (const edit of tries) {
          commit({ 'CLAUDE.md': edit(text) })
          const after = await score()
          if (after.score > before.score) throw new Error(`${JSON.stringify([before.criteria, after.criteria])}\n${edit(text)}`)
        }
      },
    )
    await t.resolves(fc.assert(property, { seed: 5, numRuns: 3, endOnFailure: true }))
  })
}

t.test('a file that says nothing scores 0, whatever real names are strewn over it', async t => {
  const text = lines('# Shop', '', '- always must never because `src/api/`', '- When you change `src/api/routes.ts`, run `make pages`.')
  t.equal((await project({ 'CLAUDE.md': text }).score()).score, 0)
})

t.test('breaking a claim in the code never raises the score, and its correction never lowers it', async t => {
  const files = [
    'src/api/routes.ts',
    'src/billing/tax.ts',
    'src/store/db.ts',
    'src/ui/page.ts',
    'src/queue/worker.ts',
    'src/billing/invoice.ts',
  ]
  let corrections = 0
  const breakages = fc.array(fc.boolean(), { minLength: files.length, maxLength: files.length })
  const property = fc.asyncProperty(
    honestFile,
    fc.constantFrom(0, 400),
    fc.subarray(files, { minLength: 2 }),
    breakages,
    async (text, age, broken, moves) => {
      const { commit, score, call, approve } = project({ 'CLAUDE.md': text }, age)
      const whole = (await score()).score
      commit(Object.fromEntries(broken.map((file, at) => (moves[at] ? [file.replace('.ts', '2.ts'), movedFrom(file)] : [file, null]))))
      let last = (await score()).score
      if (last > whole) throw new Error(`rose from ${whole} to ${last}`)
      for (const _ of broken) {
        await call('verify')
        const fix = (await call('queue')).fixes.find(({ diff, origin }) => diff && origin === 'verify')
        if (!fix) break
        await approve(fix.id)
        corrections++
        const corrected = (await score()).score
        if (corrected < last) throw new Error(`fell from ${last} to ${corrected} by\n${fix.diff}`)
        last = corrected
      }
    },
  )
  await t.resolves(fc.assert(property, { seed: 5, numRuns: 5, endOnFailure: true }))
  t.ok(corrections >= 5, `${corrections} corrections were tried`)
})
