// From zod to JSON Schema. A schema that no reply could satisfy, or that would change a good one, is refused here,
// before any call is paid for.

import { type Path, sameJson } from "@loopwright/base";
import * as zod from "zod/v4/core";
import { showPlace } from "../place.ts";
import { COERCED, LENIENT, TIME_OF_DAY } from "../reader/shape.ts";

/** Types that no JSON value has, and what to use instead. */
const NOT_JSON: Readonly<Record<string, string>> = {
  date: "z.iso.datetime() or z.coerce.date()",
  bigint: "z.int() or z.coerce.bigint()",
  map: "z.record()",
  set: "z.array()",
  symbol: "z.string()",
  function: "z.string()",
  file: "z.string()",
  nan: "z.null()",
};

const GREEDY_UNION =
  "is a union whose z.coerce branch would take values meant for later branches, such as null for 0. Put it last.";
const HIDDEN_BRANCH =
  "is a union in which an object would take the values meant for a later one, and drop or coerce their keys. Put the narrower one first, or give each a literal tag.";

/**
 * The JSON Schema of the schema's input, with our own keywords where zod does more than JSON Schema can say.
 * `mayDropKeys` is true if a value may fit two objects of a union, so that each output must be compared with its input.
 */
export function zodJson(type: zod.$ZodType, where: string): { json: object; mayDropKeys: boolean } {
  let [hasUntaggedObjects, hasTransforms] = [false, false];
  const faults: { path: Path; fault: string }[] = [];
  const converted: Path[] = [];
  const { $schema, ...json } = zod.toJSONSchema(type, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema, path }) {
      const { def } = zodSchema._zod;
      const coerced = coerces(zodSchema);
      hasTransforms ||= ["pipe", "transform", "catch"].includes(def.type);
      hasUntaggedObjects ||= def.type === "union" && !("discriminator" in def) && objectsIn(def.options).length > 1;
      if ("format" in def && def.format === "time") jsonSchema[TIME_OF_DAY] = true;
      if ((def.type === "catch" && !coerced) || (def.type === "pipe" && def.in._zod.def.type === "transform")) {
        jsonSchema[LENIENT] = true;
        converted.push(path);
      } else if (def.type === "date" && coerced) {
        // `new Date` rolls 30 February over, and guesses at 01/02/2024 and at a missing time zone.
        const pattern = `${zod.regexes.date.source}|${zod.regexes.datetime({ offset: true }).source}`;
        Object.assign(jsonSchema, { type: "string", pattern, [COERCED]: "an ISO 8601 date, or a time with its zone" });
      } else if (def.type === "bigint" && coerced) {
        Object.assign(jsonSchema, { type: "string", pattern: "^-?\\d+$", [COERCED]: "a string of digits" });
      } else if (def.type === "union" && def.options.slice(0, -1).some(coerces)) {
        faults.push({ path, fault: GREEDY_UNION });
      } else if (def.type === "union" && !("discriminator" in def) && hidesABranch(def.options)) {
        faults.push({ path, fault: HIDDEN_BRANCH });
      } else if (Object.hasOwn(NOT_JSON, def.type)) {
        faults.push({ path, fault: `is a z.${def.type}(), which JSON cannot hold. Use ${NOT_JSON[def.type]}.` });
      }
    },
  });
  const first = faults.find(({ path }) => !converted.some((above) => above.every((step, i) => path[i] === step)));
  if (!first) return { json, mayDropKeys: hasUntaggedObjects && !hasTransforms };
  const at = showPlace(first.path.filter((_, i) => first.path[i - 1] === "properties"));
  throw new TypeError(`${where}: ${at} ${first.fault}`);
}

function coerces(schema: zod.$ZodType): boolean {
  const { def } = (schema as zod.$ZodTypes)._zod;
  if ("innerType" in def) return coerces(def.innerType);
  return def.type === "pipe" ? coerces(def.in) : "coerce" in def && def.coerce === true;
}

const objectsIn = (branches: readonly zod.$ZodType[]) => branches.filter((branch) => branch instanceof zod.$ZodObject);

/** zod gives a value to the first branch that takes it, while the model is told that any branch will do. */
function hidesABranch(branches: readonly zod.$ZodType[]): boolean {
  const objects = objectsIn(branches);
  return objects.some((early, i) => objects.slice(i + 1).some((late) => hides(early, late)));
}

/** Whether `early` takes the values of `late`, and changes them. */
function hides(early: zod.$ZodObject, late: zod.$ZodObject): boolean {
  const { shape: own, catchall, checks = [] } = early._zod.def;
  const { shape: theirs } = late._zod.def;
  if (catchall || checks.length > 0) return false;
  let changes = Object.keys(theirs).some((key) => !Object.hasOwn(own, key));
  for (const [key, field] of Object.entries(own)) {
    const other = Object.hasOwn(theirs, key) ? theirs[key] : undefined;
    if (other ? takesTheSame(field, other) : field._zod.optin !== undefined) continue;
    if (!other || !coerces(field)) return false;
    changes = true;
  }
  return changes;
}

function takesTheSame(a: zod.$ZodType, b: zod.$ZodType): boolean {
  if (a === b) return true;
  // A tag settles it quickly, and a refinement does not show in JSON Schema.
  if (a._zod.values && b._zod.values) return [...b._zod.values].every((value) => a._zod.values?.has(value));
  let refined = false;
  const [first, second] = [a, b].map((field) =>
    zod.toJSONSchema(field, {
      io: "input",
      unrepresentable: "any",
      override({ zodSchema, jsonSchema }) {
        const { type, checks = [] } = zodSchema._zod.def;
        refined ||= ["custom", "pipe"].includes(type) || checks.some(({ _zod }) => _zod.def.check === "custom");
        delete jsonSchema.description;
      },
    }),
  );
  return !refined && sameJson(first, second);
}
