import fs from 'node:fs'
import path from 'node:path'
import { sandbox, writeTree } from '../helpers/sandbox.js'
import { CODE } from './project.js'

/** Answers by the first key of `script.json` that a statement's text has; `otherwise` has the verdict for the rest, by the id's first letter. */
const SCRIPTED = `
import fs from 'node:fs'
const folder = process.argv[2]
const task = JSON.parse(fs.readFileSync(0, 'utf8'))
fs.appendFileSync(folder + '/sent.jsonl', JSON.stringify(task) + '\\n')
const script = JSON.parse(fs.readFileSync(folder + '/script.json', 'utf8'))
const otherwise = { a: 'fine', d: 'fine', s: 'opinion', u: 'useful', e: 'keep' }
const answers = task.statements.flatMap(({ id, file, text }) => {
  const own = script.filter(line => line.kind === id[0] && text.includes(line.on) && (line.in ?? file) === file)
  return own.length > 0 ? own.map(({ answer }) => ({ id, ...answer })) : [{ id, verdict: otherwise[id[0]] }]
})
console.log(JSON.stringify({ answers }))
`

/** A repository whose user has a scripted reader. */
export function withReader(t, files) {
  const { base, home, env, repo } = sandbox(t)
  repo.commit({ ...CODE, ...files })
  writeTree(base, { 'reader.mjs': SCRIPTED, 'script.json': '[]', 'sent.jsonl': '' })
  writeTree(env.MEMD_HOME, {
    'config.json': JSON.stringify({ reader: { command: [process.execPath, path.join(base, 'reader.mjs'), base] } }),
  })
  const tasksIn = text =>
    text
      .split('\n')
      .filter(Boolean)
      .map(line => JSON.parse(line))
  return {
    repo,
    home,
    script: (...entries) => writeTree(base, { 'script.json': JSON.stringify(entries) }),
    sent: () => tasksIn(fs.readFileSync(path.join(base, 'sent.jsonl'), 'utf8')),
    exported: (...args) => tasksIn(repo.memd(...args, '--export', '-').stdout),
    answersFile: answers => {
      writeTree(base, { 'answers.jsonl': answers.map(answer => JSON.stringify(answer)).join('\n') })
      return path.join(base, 'answers.jsonl')
    },
  }
}

const entry = kind => (on, answer, file?) => ({ kind, on, answer, in: file })
export const [placement, density, truth, use, diff] = ['a', 'd', 's', 'u', 'e'].map(entry) as any[]
