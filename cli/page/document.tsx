import { createHash } from 'node:crypto'
import type { JSX } from 'preact'
import { render } from 'preact-render-to-string'
import { VERSION } from '../../config/version.js'
import type { ReportPage, RepositoryPage } from '../../daemon/api/page/types.js'
import { localDay } from '../../daemon/support/dates.js'
import { plural } from '../../daemon/support/text.js'
import { visible } from '../../daemon/support/visible.js'
import { Files } from './files.js'
import { Findings } from './findings.js'
import { History } from './history.js'
import { Overview } from './overview.js'
import styles from './styles.css'
import { Tokens } from './tokens.js'
import { Watched } from './watched.js'
import { headlineOf } from './wording.js'

type Page = Omit<ReportPage, 'defaultFile'>

/** The page has no script. Its policy lets the browser use this one style sheet and load nothing, should any markup ever slip through. */
export function renderPage(page: Page): string {
  // A browser hashes the text after it has made all line ends LF.
  const css = styles.replaceAll('\r\n', '\n')
  const policy = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(css).digest('base64')}'; base-uri 'none'; form-action 'none'`
  const title = <title>{`${page.repository?.name ?? 'Watched repositories'} · memd report`}</title>
  // Control characters are made visible in all text at once. The markup itself has none.
  return [
    '<!doctype html>',
    '<html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    visible(render(title)),
    `<style>${css}</style></head>`,
    visible(render(<Body {...page} />)),
    '</html>',
  ].join('\n')
}

function Body({ madeAt, repository, watched }: Page): JSX.Element {
  return (
    <body>
      <header>
        <p class="brand">
          <span>
            <b>memd</b> report
          </span>
          <span>
            {localDay(new Date(madeAt))}
            {repository?.head && (
              <>
                {' · work tree at '}
                <code>{repository.head.slice(0, 7)}</code>
              </>
            )}
          </span>
        </p>
        <h1>{repository?.name ?? 'All repositories'}</h1>
        <p class="headline">
          {repository ? headlineOf(repository) : `${plural(watched?.length ?? 0, 'repository', 'repositories')} watched`}.
        </p>
      </header>
      <main>
        {repository && repository.files.length > 0 && <Summary {...repository} />}
        {watched && <Watched repositories={watched} />}
        {repository && <Findings {...repository} />}
        {repository && repository.files.length > 0 && <Files files={repository.files} />}
        {repository?.files.length === 0 && (
          <p class="card empty">memd looks for CLAUDE.md, AGENTS.md, rule files and skills, and has none to show here.</p>
        )}
      </main>
      <footer>Made by memd {VERSION}. This page runs no script and loads nothing. Tokens are estimates: a quarter of the bytes.</footer>
    </body>
  )
}

function Summary(repository: RepositoryPage): JSX.Element {
  return (
    <>
      <Overview {...repository} />
      <div class="columns">
        <History history={repository.history} />
        <Tokens {...repository} />
      </div>
    </>
  )
}
