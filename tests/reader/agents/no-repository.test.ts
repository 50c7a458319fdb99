import t from 'tap'
import * as z from 'zod'
import { agentReader } from '../../../daemon/reader/adapters/index.js'
import { taskOf } from '../../../daemon/reader/task.js'
import { AGENTS, needing, toolsIn } from './agents.js'
import { withAgent } from './setup.js'

const MODELS = {
  claude: 'claude-haiku-4-5',
  codex: 'gpt-6.2-sol',
  gemini: 'gemini-2.5-flash',
  copilot: 'other',
  opencode: 'scripted/other',
}
const TEXT = 'Set $HOME, then ask @alice.'

/** The adapters pass on this process's environment. */
function useEnvironment(t, env: Record<string, string>) {
  const replace = (variables: object) => {
    for (const name of Object.keys(process.env)) delete process.env[name]
    Object.assign(process.env, variables)
  }
  const original = { ...process.env }
  replace(env)
  t.teardown(() => replace(original))
}

for (const agent of AGENTS) {
  t.test(`${agent.name} takes a long task without a repository, and the model that the user names`, needing(agent), async t => {
    // The model copies a line as it got it, with whatever the adapter has escaped.
    const { env, requests } = await withAgent(t, agent, request =>
      agent.answer({ answers: [{ text: JSON.parse(`"${/Set \$.*?alice\./.exec(JSON.stringify(request))![0]}"`) }] }),
    )
    useEnvironment(t, env)
    // Longer than one argument may be.
    const data = { Notes: `${'lease '.repeat(25_000)}\n${TEXT}` }
    const task = taskOf({ instructions: 'Copy the last line.', data, answer: z.object({ text: z.string() }), statements: [] })
    const model = MODELS[agent.name]
    const reply = await agentReader(agent.name).read(task, { signal: new AbortController().signal, timeoutSeconds: 120, model })

    t.strictSame(JSON.parse(reply.text), { answers: [{ text: TEXT }] })
    t.strictSame(toolsIn(requests[0]), agent.toolsWithoutRoot)
    t.match(requests[0].model, model.split('/').at(-1))
  })
}
