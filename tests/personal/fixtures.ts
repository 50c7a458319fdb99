import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { resolvePaths } from '../../config/paths.js'
import { Host } from '../../daemon/api/host.js'
import { methods } from '../../daemon/api/methods.js'
import { folderNameOf } from '../../daemon/personal/promote/folder-name.js'
import { localDay } from '../../daemon/support/dates.js'
import { BIN, sandbox, writeTree } from '../helpers/sandbox.js'

export const TODAY = localDay(new Date())
export const GLOBAL = '.claude/memory/global-long-term-memory.md'
export const PROJECT_LTM = '.claude/memory/project-memory/project-long-term-memory.md'
export const ARCHIVE = '.claude/memory/.audit-archive.md'

export const lines = (...texts) => `${texts.join('\n')}\n`
export const learnings = (...entries) => lines('# Memory', '', '## Key Learnings', ...entries)
export const memory = (type, description, body) =>
  lines('---', `description: ${JSON.stringify(description)}`, 'metadata:', `  type: ${type}`, '---', '', body)
export const itemsOf = ({ projects }) => projects.flatMap(project => project.memories)
export const askedIn = tasks => tasks.flatMap(task => task.statements)
export const idsOf = report => itemsOf(report).flatMap(item => item.id ?? [])

/** A sandbox whose API is called in this process, and whose home is read and written by relative path. */
export function personalSandbox(t) {
  const box = sandbox(t)
  const { home, repo } = box
  const folderOf = root => `.claude/projects/${folderNameOf(root)}/memory`
  const write = entries => writeTree(home, entries)
  const call = (name, params = {}, env = {}) => methods[name](new Host(resolvePaths({ ...box.env, ...env })), { cwd: repo.root, ...params })
  return {
    ...box,
    write,
    folder: folderOf(repo.root),
    read: file => fs.readFileSync(path.join(home, file), 'utf8'),
    call,
    /** Approves every promotion on offer, and returns the items as they were offered. */
    promoteAll: async () => {
      const report = await call('promote')
      const { refused } = await call('approve', { ids: idsOf(report) })
      t.strictSame(refused, [])
      return itemsOf(report)
    },
    /** Runs memd on a terminal, and types each answer once its prompt has appeared. Resolves with all that was shown. */
    typeInto: (args, answers) => {
      const child = spawn('python3', ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, BIN, ...args], {
        cwd: repo.root,
        env: box.env,
        timeout: 120_000,
      })
      let [screen, answered] = ['', 0]
      child.stdout.on('data', chunk => {
        screen += chunk
        const [prompt, answer] = answers[0] ?? []
        if (prompt === undefined || !screen.includes(prompt, answered) || !/[>\]] /.test(screen.slice(screen.lastIndexOf('\n')))) return
        answers.shift()
        answered = screen.length
        child.stdin.write(`${answer}\r`)
      })
      return new Promise<string>(resolve => child.on('close', () => resolve(screen)))
    },
    /** The tasks that the command would send. */
    tasksOf: (...args) => repo.json(...args, '--dry-run', '--limit', '1000').tasks,
    /** Runs the command with these answers imported, and returns its report. */
    answer: (answers, ...args) => {
      const file = path.join(box.base, 'answers.jsonl')
      fs.writeFileSync(file, lines(...answers.map(one => JSON.stringify(one))))
      return repo.json(...args, '--import', file)
    },
    /** Names a reader in the config that gives these answers, each by its id. Returns how to count its calls. */
    scriptReader: answers => {
      const [script, log] = [path.join(box.base, 'reader.cjs'), path.join(box.base, 'reader.log')]
      fs.writeFileSync(log, '')
      fs.writeFileSync(
        script,
        lines(
          `const fs = require('node:fs'), ids = JSON.parse(fs.readFileSync(0, 'utf8')).statements.map(one => one.id)`,
          `fs.appendFileSync(${JSON.stringify(log)}, '.')`,
          `console.log(JSON.stringify({ answers: ${JSON.stringify(answers)}.filter(one => ids.includes(one.id)) }))`,
        ),
      )
      writeTree(box.env.MEMD_HOME, { 'config.json': JSON.stringify({ reader: { command: [process.execPath, script] } }) })
      return () => fs.readFileSync(log, 'utf8').length
    },
    commitOn: (day, entries, message) => {
      repo.write(entries)
      repo.git('add', '--all')
      repo.git('commit', '--quiet', '--allow-empty', '--date', `${day}T12:00:00`, '-m', message)
      return repo.git('rev-parse', '--short=7', 'HEAD')
    },
    /** Saves the memories with an index that lists them. */
    remember: (memories, root = repo.root) => {
      const index = lines(...Object.keys(memories).map(name => `- [${name}](${name})`))
      writeTree(path.join(home, folderOf(root)), { 'MEMORY.md': index, ...memories })
    },
    /** Every file of the home folder and the repository, and its bytes. */
    everything: () => {
      const filesIn = folder =>
        fs
          .readdirSync(folder, { recursive: true, encoding: 'utf8' })
          .filter(name => !name.startsWith('.git/'))
          .sort()
          .map(name => path.join(folder, name))
      return Object.fromEntries(
        [home, repo.root].flatMap(filesIn).map(file => [file, fs.statSync(file).isFile() ? fs.readFileSync(file, 'latin1') : 'folder']),
      )
    },
  }
}
