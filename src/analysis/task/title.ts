import { oneLine } from '../../base/clip.ts'
import { subjectOf } from './subject.ts'
import type { Task } from './tasks.ts'

const BOILERPLATE =
  /^(?:(?:please )?(?:implement|consider|execute|follow|here is|here's|read)\b.{0,40}:|(?:plan|context|description|summary|overview|task|goal|problem|issue|background)[:：]?|(?:请)?(?:实现|执行)(?:以下|下面的?|如下)计划[:：]?|you are (?:an? |\w+ing ).{0,80}|hi|hello|hey)[!,.]?$/i
/** How a closing message opens before it says anything. */
const PREAMBLE =
  /^(?:(?:all )?done|short answer|summary|understood|exactly|good idea|fixed|perfect|great|good|yes|no|ok|okay|sure|right|you're (?:absolutely )?right|good (?:catch|point|question|call))\s?[.!,:—–-]+ /i
const ANNOUNCES =
  /\bhere(?:'s| is| are) (?:an?|the|what|my)\b|^(?:let me|now I|I now have|(?:based on|looking at).*:$|all .{0,40}pass)/i
/** How a person opens a remark, before its subject. */
const FILLER =
  /^(?:(?:ok(?:ay)?|h+m+|a+h+|oh|u+m+|y|yes|yeah|yep|no|nope|nice|great|cool|perfect|thanks|well|alright|actually|also|and|but|so|now|then|btw|please|pls)(?:[,.:!…]+ ?| )|(?:好的?|嗯|那么?|另外|对了)[，,。] ?)+/i
const ASKS_TO =
  /^(?:(?:can|could|would|will) (?:you|we)|let'?s|I(?:'d| would) like (?:you |us )?to|I (?:want|need) (?:you |us )?to) (?:(?:please|also|just|maybe|now) )*/i
/** Words of a conversation, which a title has no use for. */
const CHATS =
  /\b(?:I|me|my|we|our|us|you|your|let'?s)\b|^(?:this|that|it|there|these|those|\d+)\b|^\/|https?:\/\/|[?:]$/i
/** A sentence that reports a change, after the words that only say who made it. */
const REPORTS =
  /^(?:I(?:'ve| have)? )?(?:also |now |successfully )?((?:[a-z]{2,}ed|made|wrote|rewrote|built|split|set) .*)/i
const TELLS_OF_NOW = /^(?!It\b|You\b|This\b|Both\b|All\b|They\b)(?:\S+ ){1,5}(?:now|no longer) /
const LONGEST_TITLE = 100
const MOST_LINES = 200
const MOST_TRIED = 8
const SHORTEST_SENTENCE = 20

/**
 * From the prompt, or else from the commit or the conclusion. Those also name a change better than a remark that led
 * to it. It is not cut, as secrets must be found in it first.
 */
export function titleOf(
  { prompt, commits }: Pick<Task, 'prompt' | 'commits'>,
  conclusion: string,
  hasChanges = false,
): string {
  const sentence = intentOf(prompt)
  const asked = withoutOpening(sentence, hasChanges)
  const isRemark = asked.length > LONGEST_TITLE || CHATS.test(asked.replace(/`[^`]*`|"[^"]*"/g, '_'))
  const saysEnough = !!prompt.trim() && !isVague(sentence)
  if (saysEnough && !(hasChanges && isRemark)) return asked
  const gist = gistOf(conclusion).map(said => said.replace(/[:：]$/, ''))
  const reported = gist
    .slice(0, 3)
    .map(said => REPORTS.exec(said)?.[1] ?? (TELLS_OF_NOW.test(said) ? said : undefined))
    .find(said => said && weightOf(said) >= 3 && said.length <= 2 * LONGEST_TITLE)
  return commits[0]?.subject || capitalised((saysEnough ? reported : gist[0]) ?? asked)
}

/** "ok, can you add a dark theme?" is "Add a dark theme". Where nothing changed, "can we" only asked. */
function withoutOpening(sentence: string, hasChanges: boolean): string {
  const rest = sentence.replace(FILLER, '')
  const isRequest = ASKS_TO.test(rest) && (hasChanges || !/^\w+ we /.test(rest))
  const request = isRequest ? rest.replace(ASKS_TO, '').replace(/,? (?:please|pls)\W*$| ?\?$/i, '') : rest
  return request === sentence || weightOf(request) === 0 ? sentence : capitalised(request)
}

function capitalised(text: string): string {
  return text.replace(/^[a-z](?=[a-z']* )/, first => first.toUpperCase())
}

/** The prompt's heading, or its first sentence that says something. */
export function intentOf(prompt: string): string {
  const sentences = linesOf(prompt)
    .filter(line => !BOILERPLATE.test(line))
    .take(MOST_TRIED)
    .toArray()
    .flatMap(line => sentencesOf(line.replace(/^(?:plan|task|计划|任务) ?[:：] ?/i, '')))
  return sentences.find(sentence => !isVague(sentence)) ?? sentences[0] ?? (oneLine(prompt) || '(no prompt)')
}

/** A closing message's first sentences, from the first that says something, without those that only lead in. */
function gistOf(conclusion: string): string[] {
  const sentences = linesOf(conclusion)
    .take(MOST_TRIED)
    .toArray()
    .flatMap(line => sentencesOf(plain(line).replace(PREAMBLE, '')))
    .filter(sentence => !ANNOUNCES.test(sentence) && !/[?？]$/.test(sentence))
  const first = sentences.findIndex(
    sentence => weightOf(sentence) >= 3 || (weightOf(sentence) === 2 && /^\w+ed /.test(sentence)),
  )
  return first < 0 ? [] : sentences.slice(first)
}

/** A closing message on one line, for a list. "All tests pass. Here's a summary:" would fill that with nothing. */
export function gistLineOf(conclusion: string): string {
  const sentences = gistOf(conclusion).map(sentence => sentence.replace(/(?<![.:!。：！])$/, '.'))
  return sentences.join(' ') || oneLine(conclusion)
}

/** On one line and without Markdown's bold marks. A code span or a glob keeps its stars. */
export function plain(text: string): string {
  return oneLine(
    text.replace(/(`[^`\n]+`)|(?<![\w/*])\*\*(?![\s/])((?:`[^`\n]+`|[^*`\n])+)(?<![\s/])\*\*(?![/*])/g, '$1$2'),
  )
}

function isVague(sentence: string): boolean {
  const leansOnOtherText = subjectOf(sentence).pointsBack || /^\/|[:：]$|^\w+\W*$/.test(sentence)
  return weightOf(sentence) <= (leansOnOtherText ? (sentence.length < 30 ? 2 : 1) : 0)
}

/** How many words of a subject it has. A Chinese word has about two characters, and a link says nothing. */
function weightOf(text: string): number {
  return subjectOf(text.replace(/\bhttps?:\/\/\S+|#\d+/g, '')).words.reduce(
    (sum, word) => sum + (/\p{Script=Han}/u.test(word) ? Math.ceil(word.length / 2) : 1),
    0,
  )
}

/** The lines of prose, without their Markdown marks. */
function linesOf(text: string): IteratorObject<string> {
  let inFence = false
  return text
    .split('\n', MOST_LINES)
    .values()
    .flatMap(raw => {
      const isFence = raw.trimStart().startsWith('```')
      if (isFence) inFence = !inFence
      const line = oneLine(raw)
        .replace(/^(?:#+|[-*>]|\d\.) /, '')
        .replace(/^\*\*(.*)\*\*$/, '$1')
      return isFence || inFence || !/[\p{L}\d]/u.test(line) || /^<[^<>]*>$|^\|/.test(line) ? [] : [line]
    })
}

function sentencesOf(line: string): string[] {
  const end = line.slice(SHORTEST_SENTENCE).search(/(?<!\be\.g|\bi\.e|\bvs|\.)[.?!] (?=[A-Z])|[。！？]/)
  if (end < 0) return [line]
  const cut = SHORTEST_SENTENCE + end + 1
  const rest = line.slice(cut).trim()
  return [line.slice(0, cut), ...(rest ? [rest] : [])]
}
