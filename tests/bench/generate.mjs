import { execFileSync } from 'node:child_process'
import fs from 'node:fs'

const FILES_PER_COMMIT = 10
const FILES_PER_CLAIM = 200

const pathOf = n => `packages/p${Math.floor(n / 1000)}/src/m${Math.floor(n / 10) % 100}/file${n}.ts`
const sourceOf = (n, revision) =>
  `export function handleCase${n}(input: string): number {\n  return input.length + ${revision} // case ${n}\n}\n`
const blob = (path, text) => `M 100644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`

/** A repository whose history and claims grow with its files. One in ten of the files that its memory names has moved. */
export function generateRepo(root, files, env) {
  const commits = files / FILES_PER_COMMIT
  const named = Array.from({ length: files / FILES_PER_CLAIM }, (_, index) => index * FILES_PER_CLAIM)
  const memory = named.map(n => `- \`handleCase${n}()\` lives in \`${pathOf(n)}\`.\n`).join('')
  const stream = []
  const commit = (index, changes) =>
    stream.push(`commit refs/heads/main\ncommitter Bench <bench@example.com> ${1.7e9 + index * 600} +0000\ndata 4\nWork\n${changes}\n`)

  const manifest = JSON.stringify({ name: 'generated', scripts: { test: 'node --test' } })
  const sources = Array.from({ length: files }, (_, n) => blob(pathOf(n), sourceOf(n, 0)))
  commit(0, sources.join('') + blob('package.json', manifest) + blob('CLAUDE.md', `# Generated\n\nRun \`npm test\`.\n\n${memory}`))
  for (let index = 1; index < commits; index++) {
    const edited = [1, 2, 3].map(step => (index * 7919 * step) % files)
    commit(index, edited.map(n => blob(pathOf(n), sourceOf(n, index))).join(''))
  }
  commit(
    commits,
    named
      .filter((_, index) => index % 10 === 9)
      .map(n => `R ${pathOf(n)} ${pathOf(n).replace('/src/', '/lib/')}\n`)
      .join(''),
  )

  fs.mkdirSync(root, { recursive: true })
  const git = (args, input) => execFileSync('git', args, { cwd: root, env, input })
  git(['init', '--quiet', '--initial-branch=main'])
  git(['fast-import', '--quiet'], stream.join(''))
  git(['reset', '--quiet', '--hard'])
}
