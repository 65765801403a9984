// One contender, in a process of its own: `node bench/extraction/measure.mjs CONTENDER REQUESTS EXAMPLES`.
// It prints the time, and how many answers were wholly right, as JSON.
import { isDeepStrictEqual } from "node:util";
import { timed } from "../harness.mjs";
import { CONTENDERS } from "./contenders.mjs";
import { makeRequests } from "./requests.mjs";

const [contender, requestCount, exampleCount] = process.argv.slice(2);
const [examples, requests] = [makeRequests(Number(exampleCount)), makeRequests(Number(requestCount))];
const { run } = await CONTENDERS[contender](requests, examples);
const { result, ...times } = await timed(run);
const right = requests.filter(({ output }, index) => isDeepStrictEqual(result[index], output)).length;
console.log(JSON.stringify({ ...times, right }));
