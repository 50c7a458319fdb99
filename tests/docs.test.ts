import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { COMMANDS } from '../cli/commands/index.js'
import { RULES as SARIF_RULES } from '../cli/formats/remarks.js'
import { RULES as PLACEMENT_RULES } from '../daemon/audits/placement/rules/index.js'
import { parseDocument } from '../daemon/markdown/document.js'
import { commandsIn } from '../daemon/markdown/shell.js'
import { CLAIM_TYPES } from '../daemon/model/claim.js'
import { TARGET_IDS } from '../daemon/personal/promote/types.js'
import { STAMP_RULE } from '../daemon/verify/findings.js'
import { daemonSandbox, SMALL_PROJECT } from './helpers/daemon.js'
import { movedFrom, PROJECT } from './helpers/sandbox.js'

const pagesIn = folder =>
  fs
    .readdirSync(path.join(PROJECT, folder))
    .filter(name => name.endsWith('.md'))
    .map(name => `${folder}/${name}`)
const PAGES = ['README.md', ...['docs', 'docs/reference'].flatMap(pagesIn)]
const textOf = page => fs.readFileSync(path.join(PROJECT, page), 'utf8')

for (const page of PAGES) {
  const examples = commandsIn(parseDocument(textOf(page)), [])
    .filter(({ block, words }) => block.lang === 'sh' && words[0]?.value === 'memd')
    .map(({ words }) => words.slice(1).map(word => word.value))
  if (examples.length === 0) continue

  t.test(`the examples in ${page} run, in order`, async t => {
    const { repo } = daemonSandbox(t)
    repo.commit(SMALL_PROJECT)
    repo.commit({ 'src/store/db.ts': movedFrom('src/db.ts') })
    for (const args of examples) {
      const { status, stderr } = repo.memd(...args)
      t.ok(status === 0 || status === 1, `memd ${args.join(' ')}`, { stderr })
    }
  })
}

t.test('every command is in the reference, and every flag on some page', async t => {
  const shown = COMMANDS.filter(spec => !spec.hidden)
  const [reference, manual] = [textOf('docs/reference/commands.md'), PAGES.map(textOf).join('\n')]
  t.strictSame(
    shown.map(({ usage }) => usage.split(' ')[0]).filter(name => !reference.includes(`\`${name}`)),
    [],
  )
  t.strictSame(
    shown.flatMap(({ options = [] }) => options.map(([flags]) => /--[\w-]+/.exec(flags)![0])).filter(flag => !manual.includes(flag)),
    [],
  )
})

/** The quoted words in what `pattern` captures in a folder's source, for the rules that no exported list holds. */
function literalsIn(folder: string, pattern: RegExp): string[] {
  const files = fs.readdirSync(path.join(PROJECT, folder), { recursive: true, encoding: 'utf8' }).filter(name => name.endsWith('.ts'))
  return files
    .flatMap(name => Array.from(textOf(`${folder}/${name}`).matchAll(pattern), match => match[1]!))
    .flatMap(text => Array.from(text.matchAll(/'([\w-]+)'/g), match => match[1]!))
}

t.test('every rule that `why` and SARIF can name has one entry, with a sentence, an example and what to do', async t => {
  const spelledOut = origin => literalsIn('daemon', new RegExp(`origin: '${origin}'(?: as const)?,\\s+rule: ('.+')`, 'g'))
  const listed = {
    verify: [...CLAIM_TYPES, ...Object.keys(SARIF_RULES), STAMP_RULE],
    reader: literalsIn('daemon/reader', /function isObjection.*\n(.*)/g).map(verdict => verdict.toUpperCase()),
    placement: PLACEMENT_RULES.map(({ id }) => id),
    ltm: literalsIn('daemon/personal/ltm', /type Category =([^]*?)\n\n/g),
    promote: [...TARGET_IDS, ...literalsIn('daemon/personal/promote', /findingIn\(\s*[\w.]+,\s*('[\w-]+')/g)],
  }
  const origins = literalsIn('daemon/model', /type Origin =([^]*?)\n\n/g)
  const sections = textOf('docs/reference/rules.md').split(/^## /m).slice(1)
  t.strictSame(sections.map(section => section.split('\n')[0]).toSorted(), origins.toSorted())

  for (const section of sections) {
    const [origin, ...lines] = section.split('\n')
    const rows = lines
      .filter(line => line.startsWith('| `'))
      .map(line =>
        line
          .split('|')
          .slice(1, -1)
          .map(cell => cell.trim()),
      )
    const rules = new Set([...(listed[origin] ?? []), ...spelledOut(origin)])
    t.strictSame(rows.map(([id]) => id).toSorted(), Array.from(rules, id => `\`${id}\``).toSorted(), origin)
    t.strictSame(
      rows.filter(cells => cells.length < 4 || cells.includes('') || !cells.at(-3)!.endsWith('.')),
      [],
      `${origin}: no entry lacks a part`,
    )
  }
})

t.test('links between the pages lead somewhere', async t => {
  const slugsOf = page =>
    parseDocument(textOf(page)).sections.map(({ title }) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = PAGES.flatMap(page =>
    parseDocument(textOf(page))
      .blocks.flatMap(block => block.inlines)
      .filter(({ kind, value }) => {
        if (kind !== 'link' || value.startsWith('http')) return false
        const [file, section] = value.split('#')
        const target = file ? path.join(path.dirname(page), file) : page
        return !fs.existsSync(path.join(PROJECT, target)) || (section !== undefined && !slugsOf(target).includes(section))
      })
      .map(link => `${page}: ${link.value}`),
  )
  t.strictSame(broken, [])
})
