import { disproved, isGone } from '../disproof.js'
import type { Detector } from '../types.js'

/** The entry's file, symbol, command or key is gone. */
export const outdated: Detector = ({ checked }) => disproved(checked, 'outdated', isGone)
