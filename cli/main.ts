#!/usr/bin/env node
import path from 'node:path'
import { Command, CommanderError, Option } from 'commander'
import { resolvePaths } from '../config/paths.js'
import { VERSION } from '../config/version.js'
import { connect } from '../daemon/api/client.js'
import { errorCode, messageOf } from '../daemon/support/errors.js'
import type { CommandSpec } from './command.js'
import { COMMANDS } from './commands/index.js'
import { visible } from './render/terminal.js'

const program = new Command('memd')
  .description('Keeps the memory files of AI coding agents true.')
  .version(VERSION)
  .option('-C <dir>', 'work on the repository that holds this folder')
  // Names alone leave room for the summaries on an 80-column terminal.
  .configureHelp({ subcommandTerm: command => command.name() })
  .exitOverride()
  .configureOutput({ outputError: () => {} })

function register(spec: CommandSpec): void {
  const command = program.command(spec.usage, { hidden: spec.hidden }).description(spec.summary)
  for (const [flags, description] of spec.options ?? []) command.option(flags, description)
  if (spec.formats) command.addOption(new Option('--format <format>', 'output format').choices(['text', ...spec.formats]).default('text'))
  command.action(async () => {
    const paths = resolvePaths()
    const cwd = path.resolve(program.opts<{ C?: string }>().C ?? '.')
    const { run } = await spec.load()
    process.exitCode = await run({ cwd, paths, api: connect(paths) }, command.args, command.opts())
  })
}

/** With no command named, memd shows its status. */
function withDefaultCommand(args: string[]): string[] {
  const [first] = args[0] === '-C' ? args.slice(2) : args
  return first === undefined || first.startsWith('--format') ? ['status', ...args] : args
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return
  const message =
    error instanceof CommanderError ? `${error.message.replace(/^error: |\.$/g, '').replace('\n', ' ')}; see memd --help` : messageOf(error)
  process.stderr.write(`memd: ${visible(message)}\n`)
  if (process.env.MEMD_DEBUG) console.error(error)
  process.exitCode = 2
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', error => (errorCode(error) === 'EPIPE' ? process.exit() : fail(error)))
COMMANDS.forEach(register)
program.parseAsync(withDefaultCommand(process.argv.slice(2)), { from: 'user' }).catch(fail)
