import { isTestPath, nameOf } from '../../support/repo-path.js'

const TEST_NAME = /[._-](test|spec)s?\.\w+$|^test_.*\.py$|[a-z]Tests?\.(java|kt|cs|php|swift)$/

export function isNamedAsTest(path: string): boolean {
  return TEST_NAME.test(nameOf(path))
}

export function isTestFile(path: string): boolean {
  return isNamedAsTest(path) || isTestPath(path)
}
