// Made-up requests for a table at a restaurant, each with the values that it holds. They are the same on every run.
import { z } from "zod";

const VALUES = {
  restaurant: "The Blue Heron,Casa Lupe,Golden Lotus,Mill Street Grill,Olive and Thyme,Harbour Lights,Red Fern",
  city: "Lisbon,Glasgow,Denver,Osaka,Nairobi,Toronto,Adelaide,Hamburg,Santiago,Cork,Bergen",
  people: "two,three,four,five,six,eight,ten",
  time: "tomorrow at noon,next Friday,tonight,Saturday evening,Monday at seven,this weekend",
  cuisine: "Italian,Thai,Mexican,Lebanese,Korean,Greek",
};

const PHRASINGS = [
  "Book a table for {people} at {restaurant} {time}",
  "I would like to eat {cuisine} food in {city}",
  "Can you get us into {restaurant} in {city}?",
  "We are {people} and want something {cuisine} {time}",
  "Find a {cuisine} place in {city} with room for {people}",
  "Please reserve {restaurant} for {time}",
  "Is there a free table in {city} {time}? We are {people}.",
  "I need a reservation at {restaurant} for {people} people",
];

export const schema = z.object(Object.fromEntries(Object.keys(VALUES).map((key) => [key, z.string().optional()])));

let seed = 1;
function oneOf(list) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return list[Math.floor((seed / 2 ** 32) * list.length)];
}

const made = new Set();

/** Each is `{ input, output }`, and no input comes twice. */
export function makeRequests(count) {
  const requests = [];
  while (requests.length < count) {
    const output = {};
    const input = PHRASINGS[requests.length % PHRASINGS.length].replace(/\{(\w+)\}/g, (_, key) => {
      output[key] = oneOf(VALUES[key].split(","));
      return output[key];
    });
    if (!made.has(input)) requests.push({ input, output });
    made.add(input);
  }
  return requests;
}
