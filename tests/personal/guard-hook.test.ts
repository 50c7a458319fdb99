import vm from 'node:vm'
import t from 'tap'
import { guardScript } from '../../daemon/personal/promote/guard-script.js'

/** Runs the generated script with its stdin and stdout stood in for; promote.test.ts runs one as Claude Code does. */
function answerTo(rule, command) {
  let answer
  const script = guardScript({ decision: 'deny', reason: 'No.', ...rule }).replace(/^import .*/m, '')
  vm.runInNewContext(script, {
    readFileSync: () => JSON.stringify({ tool_name: 'Bash', tool_input: { command } }),
    console: { log: text => (answer = JSON.parse(text)) },
  })
  return answer?.hookSpecificOutput
}

const CASES = [
  {
    command: ['npm', 'publish'],
    denied: [
      'npm publish',
      'npm  publish --tag next',
      'npm test && npm publish',
      'a; npm publish',
      'a || npm publish',
      'a | npm publish',
      'a\nnpm publish',
      'a & npm publish',
      'CI=1 npm publish',
      'A="x y" B=2 npm publish',
      'env A=1 npm publish',
      'sudo -u ci npm publish',
      'timeout 30 npm publish',
      '/usr/bin/npm publish',
      '"npm" \'publish\'',
      '(cd pkg && npm publish)',
      'echo $(npm publish)',
      'echo "$(npm publish)"',
      'echo `npm publish`',
      'bash -lc "npm publish"',
      'npm -w pkg publish',
      'npm \\\n publish',
      'npm publish 2>&1 >log',
      'if true; then npm publish; fi',
      'cat <<EOF\ntext\nEOF\nnpm publish',
    ],
    passed: [
      'npm pack',
      'npm run publish-docs',
      'npm publishx',
      'pnpm-audit publish',
      'npm view publish',
      'echo npm publish',
      'echo "a && npm publish"',
      "echo '$(npm publish)'",
      'git commit -m "npm publish"',
      'grep -r "npm publish" .',
      '# npm publish',
      'ls # && npm publish',
      "cat <<'EOF'\nnpm publish\nEOF",
      'npm',
      '',
      undefined,
      "git commit -m \"$(cat <<'EOF'\nDon't npm publish\nnpm publish\nEOF\n)\"",
    ],
  },
  {
    command: ['git', 'push', '--force'],
    denied: ['git push --force', 'git push origin main --force', 'git -C pkg push -f', 'git push -uf origin x'],
    passed: ['git push', 'git push --force-with-lease', 'git fetch --force', 'git push && git checkout --force x', 'git stash push -f'],
  },
  {
    command: ['rm', '-rf'],
    denied: ['rm -rf x', 'rm -fr x', 'rm -r -f x', 'find . | xargs rm -rf'],
    passed: ['rm -r x', 'rm x', 'git rm -rf x'],
  },
  {
    command: ['pnpm', 'run', 'db:reset'],
    denied: ['pnpm run db:reset', 'pnpm db:reset'],
    passed: ['pnpm run db:reset:test', 'pnpm db:seed'],
  },
  { command: ['./ship.sh'], denied: ['./ship.sh', 'bash ship.sh now', 'npx ./ship.sh'], passed: ['cat ./ship.sh', 'command -v ship.sh'] },
  {
    command: ['git', 'push'],
    unlessAfter: ['make', 'lint'],
    denied: ['git push', 'git push && make lint'],
    passed: ['make lint && git push', 'make lint', 'git pull'],
  },
]

t.test('a hook denies its command however it is written, and no neighbour', async t => {
  for (const { denied, passed, ...rule } of CASES)
    t.strictSame(
      [...denied, ...passed].filter(command => answerTo(rule, command)),
      denied,
      rule.command.join(' '),
    )
})

t.test("a memory's text stays text in the script", async t => {
  const reason = '`${process.exit(1)}` "\'\\ \u2028 */ </script>\n$&'
  t.strictSame(answerTo({ command: ['x'], decision: 'ask', reason }, 'x'), {
    hookEventName: 'PreToolUse',
    permissionDecision: 'ask',
    permissionDecisionReason: reason,
  })
})
