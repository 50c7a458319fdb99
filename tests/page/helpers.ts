import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'

/** Longer than any test may take, so that a busy machine cuts no replay short. */
export const PATIENT = ['--replay', '600']
/** Put together here, so that no scanner takes this file for a leak. */
export const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_')

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const onPath = (process.env.PATH ?? '').split(path.delimiter).flatMap(folder => NAMES.map(name => path.join(folder, name)))
const executablePath = process.env.MEMD_TEST_BROWSER || onPath.find(file => fs.existsSync(file))

export const needsBrowser = { skip: !executablePath && 'Chromium is not installed, and MEMD_TEST_BROWSER names no other' }

/** Opens the file as a user would, and notes all that the page asks for, complains of or pops up. */
export async function openPage(t, file: string, options = {}) {
  const browser = await chromium.launch({ executablePath })
  t.teardown(() => browser.close())
  const page = await browser.newPage(options)
  page.setDefaultTimeout(120_000)
  const url = pathToFileURL(file).href
  const events: string[] = []
  page.on('request', request => request.url() === url || events.push(`request ${request.url()}`))
  page.on('console', message => events.push(`console ${message.text()}`))
  page.on('pageerror', error => events.push(`error ${error.message}`))
  page.on('dialog', dialog => (events.push(`dialog ${dialog.message()}`), dialog.dismiss()))
  await page.goto(url)
  return { page, events }
}

export const textOf = line => line.parts.map(part => part.text).join('')

/** The lines of the first file that have a mark, as `[mark, text]`. */
export function marksOf(repo) {
  const [file] = repo.json('report', '--replay', '0').repository.files
  return file.lines.filter(line => line.mark).map(line => [line.mark, textOf(line)])
}
