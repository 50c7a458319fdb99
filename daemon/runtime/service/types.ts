import type { Paths } from '../../../config/paths.js'

/** A program and its arguments. */
export type CommandLine = [string, ...string[]]

/** Support for one service manager. */
export interface ServiceManager {
  name: string
  /** From the package's root. It has the placeholders `{{command}}` and `{{environment}}`. */
  template: string
  formatCommand(command: CommandLine): string
  formatEnvironment(variables: [name: string, value: string][]): string
  /** Where the filled-in template goes. */
  file(paths: Paths): string
  /** Succeeds when the manager is there for this user. */
  probe: CommandLine
  load(file: string): CommandLine[]
  /** Fails when the service is not loaded, which does no harm. */
  unload: CommandLine
}
