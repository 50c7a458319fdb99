import type { Detector } from '../types.js'
import { contradicted } from './contradicted.js'
import { duplicate } from './duplicate.js'
import { incorrect } from './incorrect.js'
import { outdated } from './outdated.js'
import { superseded } from './superseded.js'

/** An entry gets one finding, from the first of these that suspects it. */
export const DETECTORS: Detector[] = [superseded, outdated, incorrect, duplicate, contradicted]
