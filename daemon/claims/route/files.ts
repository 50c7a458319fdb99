import { segmentsOf } from '../../repo/code/shapes.js'
import { roleOf } from '../../repo/role.js'
import type { Files } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import type { Catalog, Definition } from '../definitions.js'

/** What follows the folder from which a framework turns paths into routes. */
const ROUTED =
  /(?:^|\/)(?:app|pages|routes|server(?=\/api\/)|functions|(?=api\/))\/?(.*?)(?:\/(?:route|index|\+server))?(?:\.(get|post|put|patch|delete))?\.[cm]?[jt]sx?$/
const EXPORTED_METHOD = /\b(?:GET|POST|PUT|PATCH|DELETE)\b/g

/** The files that serve this route by their place, as in Next.js, Nuxt, SvelteKit, Astro and Remix. */
export function routeFiles(method: string, route: string): Catalog {
  const wanted = segmentsOf(route)
  const last = wanted.findLast(segment => segment !== '*') ?? ''
  const serves = async (files: Files, path: string, isWanted: (segments: string[]) => boolean): Promise<Definition[]> => {
    const [, inner, named] = ROUTED.exec(path) ?? []
    if (inner === undefined || roleOf(path) !== 'source' || !isWanted(segmentsOf(inner.replace(/\(\w[\w-]*\)|(?<!\[\.*)\./g, '/'))))
      return []
    const methods = named ? [named.toUpperCase()] : unique((await files.read(path))?.match(EXPORTED_METHOD) ?? [])
    return method === '' || methods.length === 0 || methods.includes(method) ? [{ name: route, path }] : []
  }
  return {
    noun: 'route',
    async list(files) {
      const endings = ['.ts', '.js', `.${method.toLowerCase()}.ts`]
      const paths = [
        ...files.named(last).flatMap(folder => files.filesUnder(folder)),
        ...endings.flatMap(ending => files.named(last + ending)),
      ]
      return (await Promise.all(paths.map(path => serves(files, path, own => own.join('/') === wanted.join('/'))))).flat()
    },
    // A parameter, or a file that catches all below its folder, serves the route too.
    async mayHide(files) {
      const paths = files.named(wanted[0] ?? '').flatMap(folder => files.filesUnder(folder).filter(path => /\[\.\.\./.test(path)))
      const covers = (own: string[]): boolean => own.length > 1 && own.every((segment, at) => segment === '*' || segment === wanted[at])
      return (await Promise.all(paths.map(path => serves(files, path, covers)))).flat().length > 0
    },
  }
}
