import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { COMMANDS } from '../cli/commands/index.js'
import { parseDocument } from '../daemon/markdown/document.js'
import { commandsIn } from '../daemon/markdown/shell.js'
import { daemonSandbox, SMALL_PROJECT } from './helpers/daemon.js'
import { movedFrom, PROJECT } from './helpers/sandbox.js'

const pagesIn = folder => fs.readdirSync(path.join(PROJECT, folder)).filter(name => name.endsWith('.md')).map(name => `${folder}/${name}`)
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
  t.strictSame(shown.map(({ usage }) => usage.split(' ')[0]).filter(name => !reference.includes(`\`${name}`)), [])
  t.strictSame(shown.flatMap(({ options = [] }) => options.map(([flags]) => /--[\w-]+/.exec(flags)![0])).filter(flag => !manual.includes(flag)), [])
})

t.test('links between the pages lead somewhere', async t => {
  const slugsOf = page => parseDocument(textOf(page)).sections.map(({ title }) => title.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-'))
  const broken = PAGES.flatMap(page =>
    parseDocument(textOf(page)).blocks.flatMap(block => block.inlines).filter(({ kind, value }) => {
      if (kind !== 'link' || value.startsWith('http')) return false
      const [file, section] = value.split('#')
      const target = file ? path.join(path.dirname(page), file) : page
      return !fs.existsSync(path.join(PROJECT, target)) || (section !== undefined && !slugsOf(target).includes(section))
    }).map(link => `${page}: ${link.value}`),
  )
  t.strictSame(broken, [])
})
