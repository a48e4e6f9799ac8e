/** What the model is told of its tools. The host's thread loads this, so it imports no code. */

import type { View } from './answers.ts'

export const VIEWS: View[] = ['summary', 'diff', 'raw']
const STRING = { type: 'string' }

/** Both definitions together stay within 1,000 characters, since every request carries them. */
export const TOOLS = [
  {
    name: 'tmem_search',
    description:
      'Search past work in this repository: what earlier tasks did and concluded, proven repairs, and output that compaction dropped. Give a question or an error line, a file (or file:line) to learn why it changed, or nothing for open work and the latest tasks.',
    parameters: { type: 'object', properties: { query: STRING, file: STRING }, required: [] },
  },
  {
    name: 'tmem_expand',
    description: 'Open one id, or a session’s id, from tmem_search or a tmem hint, a page at a time.',
    parameters: {
      type: 'object',
      properties: { id: STRING, view: { type: 'string', enum: VIEWS }, page: { type: 'integer' } },
      required: ['id'],
    },
  },
]
