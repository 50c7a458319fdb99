import path from 'node:path'
import axe from 'axe-core'
import t from 'tap'
import { SMALL_PROJECT } from '../helpers/daemon.js'
import { movedFrom, sandbox } from '../helpers/sandbox.js'
import { LEASE, RENEWS, scriptReader, TRUE } from '../reader/helpers.js'
import { needsBrowser, openPage, PATIENT, TOKEN } from './helpers.js'

const SUBJECT = '</q></svg><script>alert("subject")</script><img src=subject.png onerror=alert(1)>'
const HOSTILE = [
  '<script>alert("file")</script>',
  '</span></details></style><img src="file.png" onerror="alert(2)"><iframe src="frame.html"></iframe>',
  '[click](javascript:alert(3)) ![picture](picture.png) &lt;b&gt; <meta http-equiv="refresh" content="0;url=away.html">',
  '- Queries live in `src/db.ts`. <svg onload=alert(4)>',
]
const RULE_FILE = '.claude/rules/"><img src=name.png onerror=alert(5)>.md'

/** A page with a line of each mark. */
function shop(t) {
  const box = sandbox(t)
  const { repo } = box
  const more = `- ${RENEWS}\n- Prices live in \`src/prices.ts\`.\n- Receipts are sent once an hour.\n`
  repo.commit({ ...SMALL_PROJECT, 'src/lease.js': LEASE, 'CLAUDE.md': SMALL_PROJECT['CLAUDE.md'] + more })
  repo.commit({ 'src/store/db.ts': movedFrom('src/db.ts') }, 'Add a store')
  scriptReader(box, { '75%': TRUE })
  repo.memd('review')
  repo.memd('watch')
  const file = path.join(box.base, 'page.html')
  repo.memd('report', '--all', '--out', file, ...PATIENT)
  return file
}

t.test('hostile text in a file, a name and a commit subject stays text', needsBrowser, async t => {
  const { base, addRepo } = sandbox(t)
  const repo = addRepo('<img src=repo.png onerror=alert(6)>')
  const text = `${[...HOSTILE, 'Red \x1b[31m and \u202egnirts.', `Log in with ${TOKEN} first.`].join('\n\n')}\n`
  repo.commit({ ...SMALL_PROJECT, 'CLAUDE.md': text, [RULE_FILE]: 'Routes live in `src/api.ts`.\n' }, `Use ${TOKEN}`)
  repo.commit({ 'src/store/db.ts': movedFrom('src/db.ts') }, SUBJECT)
  repo.memd('watch')
  const file = path.join(base, 'page.html')
  t.equal(repo.memd('report', '--all', '--out', file, ...PATIENT).status, 0)
  t.notMatch(repo.read(file), TOKEN.slice(4), 'the credential is nowhere in the source')

  // With the policy off too, since escaping must be enough by itself.
  for (const bypassCSP of [false, true]) {
    const { page, events } = await openPage(t, file, { bypassCSP })
    const lines = await page.locator('.file').first().locator('div.line > span, .line > summary > span').allTextContents()
    t.strictSame(lines.filter(Boolean), [...HOSTILE, 'Red \\x1b[31m and \\u202egnirts.', 'Log in with ghp_**** first.'])
    t.strictSame(await page.locator('.name b').allTextContents(), ['CLAUDE.md', RULE_FILE])
    t.equal(await page.title(), `${path.basename(repo.root)} · memd report`)

    const moved = page.locator('.line.false', { hasText: 'Queries live in' })
    await moved.locator('summary').click()
    t.equal(await moved.locator('q').innerText(), SUBJECT, 'in the proof')
    await page.locator('.point').nth(1).locator('.reach').hover()
    t.ok((await page.locator('.readout:visible p').last().innerText()).endsWith(SUBJECT), 'in the chart')
    await page.getByText('The same as a table').click()
    t.match(await page.locator('#history tbody').innerText(), SUBJECT, 'in its table')

    t.equal(await page.locator('script, img, iframe, link, [onload], [onerror], [src], a:not([href^="#"]), body meta').count(), 0)
    t.strictSame(events, [], 'no request, dialog or complaint')
  }
})

t.test('the keyboard reaches the proof and the filter', needsBrowser, async t => {
  const { page } = await openPage(t, shop(t))
  const tabTo = async (selector: string) => {
    for (let presses = 0; presses < 40 && (await page.locator(`${selector}:focus`).count()) === 0; presses++)
      await page.keyboard.press('Tab')
  }
  const shownMarks = () => page.locator('.line:visible em').allInnerTexts()
  t.strictSame(await shownMarks(), ['✗ false', '✓ confirmed', '◆ read', '! suspect', '○ unread'], 'each mark is a sign and a word')
  t.equal(await page.locator('.proofs:visible').count(), 0)

  await tabTo('#findings a')
  await page.keyboard.press('Enter')
  await page.locator('.line.false[open]').waitFor()
  t.match(await page.locator('.proofs:visible').innerText(), /moved it to src\/store\/db\.ts.*Add a store.*memd approve c-/s)

  await tabTo('.line.read > summary')
  await page.keyboard.press('Enter')
  t.match(await page.locator('.line.read .proofs:visible').innerText(), 'src/lease.js:5 has "return used >= 0.75"')

  await page.goto(page.url().replace(/#.*/, ''))
  await tabTo('#show-all')
  await page.keyboard.press('ArrowRight')
  t.strictSame(await shownMarks(), ['✓ confirmed'])
})

t.test('it is legible in light and dark, wide and narrow', needsBrowser, async t => {
  const { page } = await openPage(t, shop(t))
  await page.locator('details').evaluateAll(all => all.forEach(one => one.setAttribute('open', '')))
  await page.evaluate(axe.source)
  const backgrounds = new Set()
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 1280],
    ['light', 320],
    ['dark', 320],
  ] as const) {
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize({ width, height: 800 })
    const { violations } = await page.evaluate<axe.AxeResults>('axe.run()')
    t.strictSame(
      violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html}`)),
      [],
      `${colorScheme}, ${width}: contrast, names and structure`,
    )
    t.ok((await page.evaluate<number>('document.documentElement.scrollWidth')) <= width, 'nothing sticks out')
    backgrounds.add(await page.evaluate('getComputedStyle(document.body).backgroundColor'))
  }
  t.equal(backgrounds.size, 2)
})
