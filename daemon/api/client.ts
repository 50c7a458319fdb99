import type { Paths } from '../../config/paths.js'
import type { Host } from './host.js'
import type { Methods } from './methods.js'
import { askDaemon } from './remote.js'

export type MethodName = keyof Methods
export type ParamsOf<Name extends MethodName> = Parameters<Methods[Name]>[1]
export type ResultOf<Name extends MethodName> = Awaited<ReturnType<Methods[Name]>>

export interface Api {
  call<Name extends MethodName>(name: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>>
}

/** Asks the daemon where that is safe and it answers; otherwise does the same work in this process. */
export function connect(paths: Paths): Api {
  let host: Host | undefined
  return {
    async call(name, params) {
      const reply = await askDaemon(paths, name, params)
      if (reply) return reply.result as never
      const [{ Host }, { methods }] = await Promise.all([import('./host.js'), import('./methods.js')])
      host ??= new Host(paths)
      return (methods[name] as (host: Host, params: unknown) => Promise<never>)(host, params)
    },
  }
}
