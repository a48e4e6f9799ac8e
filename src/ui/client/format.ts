const NUMBER = new Intl.NumberFormat('en')
const DAY = new Intl.DateTimeFormat('en', { dateStyle: 'medium' })

export const number = (value: number): string => NUMBER.format(value)

export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`

export const percent = (share: number): string => `${Math.round(100 * share)}%`

/** A log without a clock gives time 0. */
export const isDated = (time: number): boolean => time > 0 && !Number.isNaN(new Date(time).getTime())

export const day = (time: number): string => (isDated(time) ? DAY.format(time) : 'undated')

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)
