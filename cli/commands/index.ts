import type { CommandSpec } from '../command.js'

/** In the order that `memd --help` shows. */
export const COMMANDS: CommandSpec[] = [
]
