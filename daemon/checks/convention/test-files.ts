import { nameOf } from '../../support/repo-path.js'

const TEST_NAME = /[._-](test|spec)s?\.\w+$|^test_.*\.py$|[a-z]Tests?\.(java|kt|cs|php|swift)$/
const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|e2e|fixtures?|testdata)\//

export function isNamedAsTest(path: string): boolean {
  return TEST_NAME.test(nameOf(path))
}

export function isTestFile(path: string): boolean {
  return isNamedAsTest(path) || TEST_FOLDER.test(path)
}
