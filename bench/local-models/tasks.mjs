// Inputs for the blog and fix-code examples. The expected values are model-labelled.
export const topics = ["lighthouses", "sourdough bread", "learning to ride a bicycle", "chess openings"];

const task = (functionName, task, ...cases) => ({
  functionName,
  task,
  cases: cases.map(([args, expected]) => ({ args, expected })),
});

export const functions = [
  task("sum", "It takes a list of numbers and returns their sum.", [[[1, 2, 4]], 7], [[[]], 0]),
  task("reverseWords", "It takes a sentence and returns its words in reverse order.", [["a big cat"], "cat big a"]),
  task(
    "isLeapYear",
    "It takes a year and returns whether it is a leap year.",
    [[2024], true],
    [[1900], false],
    [[2000], true],
  ),
  task("unique", "It takes a list and returns it without repeats, in the same order.", [[[3, 1, 3, 2, 1]], [3, 1, 2]]),
  task(
    "countVowels",
    "It takes a text and returns how many vowels it has, in either case.",
    [["Europe"], 4],
    [["dry"], 0],
  ),
  task(
    "clamp",
    "It takes a number, a minimum and a maximum, and returns the number kept in that range.",
    [[5, 0, 3], 3],
    [[-1, 0, 3], 0],
    [[2, 0, 3], 2],
  ),
  task("chunk", "It takes a list and a size, and returns the list cut into lists of that size.", [
    [[1, 2, 3], 2],
    [[1, 2], [3]],
  ]),
  task(
    "median",
    "It takes a list of numbers and returns their median, or null when the list is empty.",
    [[[10, 9, 100]], 10],
    [[[4, 1, 3, 2]], 2.5],
    [[[]], null],
  ),
];
