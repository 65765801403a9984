/** Legal JSON Schemas that few tools have, each with arguments that fit it. */
export const ODD_SCHEMAS: [name: string, schema: object, args: object][] = [
  ["type_list", { type: ["object", "null"], properties: { a: { type: ["integer", "string"] } } }, { a: "x" }],
  ["booleans", { properties: { a: true, b: false, c: { items: true } } }, { a: [1], c: [null] }],
  ["root_union", { oneOf: [{ required: ["a"] }, { required: ["b"] }] }, { b: 1 }],
  ["root_parts", { allOf: [{ properties: { a: {} } }, { properties: { b: {} } }] }, { a: 1, b: 2 }],
  ["undeclared", { type: "object", properties: { a: {} }, required: ["b"] }, { b: 1 }],
  [
    "recursive",
    { type: "object", properties: { kids: { type: "array", items: { $ref: "#" } } } },
    { kids: [{ kids: [] }] },
  ],
  ["anchor", { properties: { a: { $ref: "#n" } }, $defs: { n: { $anchor: "n", type: "number" } } }, { a: 1 }],
  [
    "own_id",
    { $id: "https://example.invalid/t", properties: { a: { $ref: "n" } }, $defs: { n: { $id: "n" } } },
    { a: 1 },
  ],
  ["other_document", { properties: { a: { $ref: "https://example.invalid/geo.json" } } }, { a: { lat: 1 } }],
  ["dynamic", { $dynamicAnchor: "t", properties: { a: { $dynamicRef: "#t" } } }, { a: {} }],
  ["escaped", { properties: { a: { $ref: "#/$defs/x~1y%20z" } }, $defs: { "x/y z": { type: "number" } } }, { a: 1 }],
  ["tuple", { properties: { a: { type: "array", items: [{ type: "number" }, { type: "string" }] } } }, { a: [1, "x"] }],
  ["draft4", { properties: { a: { type: "number", minimum: 0, exclusiveMinimum: true } } }, { a: 0.5 }],
  ["cents", { properties: { a: { type: "number", multipleOf: 0.01 } } }, { a: 19.99 }],
  ["patterns", { patternProperties: { "^x-": { type: "string" } }, additionalProperties: false }, { "x-a": "b" }],
  ["unevaluated", { allOf: [{ properties: { a: {} } }], unevaluatedProperties: false }, { a: 1 }],
  ["mixed_enum", { properties: { a: { enum: [null, 1, "1", { b: 2 }] } } }, { a: { b: 2 } }],
  [
    "odd_keys",
    { properties: { "a.b": {}, "": {}, constructor: { type: "string" }, 名前: {} } },
    { "a.b": 1, "": 2, 名前: 3 },
  ],
  ["same_ids", { properties: { a: { $id: "x", type: "number" }, b: { id: "x", type: "number" } } }, { a: 1 }],
];
