import type { Paths } from '../../config/paths.js'
import type { Host } from './host.js'
import type { Methods } from './methods.js'

export type MethodName = keyof Methods
export type ParamsOf<Name extends MethodName> = Parameters<Methods[Name]>[1]
export type ResultOf<Name extends MethodName> = Awaited<ReturnType<Methods[Name]>>

export interface Api {
  call<Name extends MethodName>(name: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>>
}

export function connect(paths: Paths): Api {
  let host: Host | undefined
  return {
    async call(name, params) {
      const [{ Host }, { methods }] = await Promise.all([import('./host.js'), import('./methods.js')])
      host ??= new Host(paths)
      return (methods[name] as (host: Host, params: unknown) => Promise<never>)(host, params)
    },
  }
}
