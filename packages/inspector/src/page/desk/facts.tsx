// Values and paths in words, for someone who does not read JSON.

import { isObject, type Json } from "@loopwright/base";
import type { Path } from "../../views.ts";
import { plainName, valueLabel } from "../form/fields.ts";
import { Images } from "../values/image.tsx";
import { imageOf } from "../values/images.ts";

/** Such as "Lines 2, amount". Items count from 1. */
export function pathWords(path: Path): string {
  const words = path.map((key, index) => {
    if (typeof key === "number") return ` ${key + 1}`;
    return index === 0 ? plainName(key) : `, ${plainName(key).toLowerCase()}`;
  });
  return words.join("").trim();
}

export function Facts({ value }: { value: Json }) {
  const image = imageOf(value);
  if (image) return <Images urls={[image]} />;
  if (Array.isArray(value) && value.length > 0)
    return (
      <ol class="facts">
        {value.map((inner, index) => (
          <li key={index}>
            <Facts value={inner} />
          </li>
        ))}
      </ol>
    );
  if (!isObject(value) || Object.keys(value).length === 0)
    return <span class="value">{valueLabel(typeof value === "object" ? null : value)}</span>;
  return (
    <dl class="facts">
      {Object.entries(value).map(([key, inner]) => (
        <div key={key}>
          <dt>{plainName(key)}</dt>
          <dd>
            <Facts value={inner} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
