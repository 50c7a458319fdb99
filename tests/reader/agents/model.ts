import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

export interface Call {
  name: string
  /** Codex groups the tools of an MCP server. */
  namespace?: string
  input: object
}

/** What the model does with one request: call tools, answer, or refuse with an HTTP status. */
export type Turn = { calls: Call[] } | { text: string } | { status: number }

/** What every request is said to have used. */
export const TOKENS = { input: 100, output: 7 }

type Spoken = Exclude<Turn, { status: number }>

function anthropic(turn: Spoken, id: string) {
  const blocks =
    'text' in turn
      ? [
          [
            { type: 'text', text: '' },
            { type: 'text_delta', text: turn.text },
          ],
        ]
      : turn.calls.map(({ name, input }, index) => [
          { type: 'tool_use', id: `toolu_${id}_${index}`, name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(input) },
        ])
  return [
    {
      type: 'message_start',
      message: {
        id,
        type: 'message',
        role: 'assistant',
        model: 'claude-sonnet-4-5',
        content: [],
        usage: { input_tokens: TOKENS.input, output_tokens: 0 },
      },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: 'text' in turn ? 'end_turn' : 'tool_use' }, usage: { output_tokens: TOKENS.output } },
    { type: 'message_stop' },
  ]
}

function responses(turn: Spoken, id: string) {
  const items =
    'text' in turn
      ? [{ type: 'message', role: 'assistant', id: `msg_${id}`, content: [{ type: 'output_text', text: turn.text }] }]
      : turn.calls.map(({ name, namespace, input }, index) => ({
          call_id: `call_${id}_${index}`,
          name,
          namespace,
          ...('raw' in input
            ? { type: 'custom_tool_call', input: input.raw }
            : { type: 'function_call', arguments: JSON.stringify(input) }),
        }))
  const usage = { input_tokens: TOKENS.input, output_tokens: TOKENS.output, total_tokens: TOKENS.input + TOKENS.output }
  return [
    { type: 'response.created', response: { id } },
    ...items.map(item => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response: { id, usage } },
  ]
}

function gemini(turn: Spoken) {
  const parts = 'text' in turn ? [{ text: turn.text }] : turn.calls.map(({ name, input }) => ({ functionCall: { name, args: input } }))
  const usageMetadata = {
    promptTokenCount: TOKENS.input,
    candidatesTokenCount: TOKENS.output,
    totalTokenCount: TOKENS.input + TOKENS.output,
  }
  return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }]
}

function chat(turn: Spoken, id: string) {
  const delta =
    'text' in turn
      ? { content: turn.text }
      : {
          tool_calls: turn.calls.map(({ name, input }, index) => ({
            index,
            id: `call_${id}_${index}`,
            type: 'function',
            function: { name, arguments: JSON.stringify(input) },
          })),
        }
  const chunk = { id, object: 'chat.completion.chunk', created: 1, model: 'scripted' }
  const usage = { prompt_tokens: TOKENS.input, completion_tokens: TOKENS.output, total_tokens: TOKENS.input + TOKENS.output }
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: 'text' in turn ? 'stop' : 'tool_calls' }], usage },
    '[DONE]',
  ]
}

const FORMATS: [RegExp, (turn: Spoken, id: string) => any[]][] = [
  [/\/messages(\?|$)/, anthropic],
  [/\/responses$/, responses],
  [/:streamGenerateContent/, gemini],
  [/\/chat\/completions$/, chat],
]

/** A model on loopback that speaks each agent's wire format. `script` gets each request's body, and how many came before it. */
export async function scriptedModel(script: (request: any, count: number) => Turn) {
  const requests: any[] = []
  const server = http.createServer(async (request, response) => {
    const format = FORMATS.find(([pattern]) => pattern.test(request.url!))?.[1]
    const body: any = await json(request).catch(() => undefined)
    if (!format || !body) return response.writeHead(404).end()
    // Gemini has it in the address.
    body.model ??= /models\/([^:]+)/.exec(request.url!)?.[1]
    const turn = script(body, requests.push(body) - 1)
    if ('status' in turn) {
      // An agent that obeyed this header would outlast the test. Copilot obeys only a short one, but again and again.
      const wait = format === chat ? '40' : '600'
      response.writeHead(turn.status, { 'content-type': 'application/json', ...(turn.status === 429 && { 'retry-after': wait }) })
      return response.end(
        JSON.stringify({
          type: 'error',
          error: { code: turn.status, message: turn.status === 429 ? 'Rate limit reached.' : 'The script says no.' },
        }),
      )
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of format(turn, `r${requests.length}`))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`)
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close }
}
