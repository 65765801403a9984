/** The longest delay that a timer takes, in milliseconds. Given more, it fires at once. */
export const LONGEST_TIMER = 2 ** 31 - 1;
