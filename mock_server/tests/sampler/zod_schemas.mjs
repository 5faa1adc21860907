// Writes zod_schemas.json. Run it from a folder that has these packages:
//   npm install zod@4 zod3@npm:zod@3 zod-to-json-schema @sinclair/typebox
//   node zod_schemas.mjs > zod_schemas.json
import { Type as T } from "@sinclair/typebox";
import { z as z4 } from "zod";
import { zodToJsonSchema } from "zod-to-json-schema";
import { z as z3 } from "zod3";

function shared(z) {
  const s = () => z.string();
  const point = z.object({ x: z.number(), y: z.number() });
  const tree = z.object({ name: s(), children: z.lazy(() => z.array(tree)), next: z.lazy(() => tree.nullable()) });
  const json = z.lazy(() => z.union([z.array(json), z.record(s(), json), s(), z.number(), z.null()]));
  const formats = "email url uuid cuid cuid2 ulid nanoid base64 base64url jwt emoji date time datetime duration";
  return {
    ...Object.fromEntries(formats.split(" ").map((name) => [name, s()[name]()])),
    offset: s().datetime({ offset: true, precision: 3 }),
    local: s().datetime({ local: true }),
    affixes: s().startsWith("sk-").endsWith(".json").includes("live").min(20).max(24),
    workEmail: s().email().endsWith("@corp.io"),
    longEmail: s().email().min(40),
    repoUrl: s().url().startsWith("https://github.com/"),
    password: s().min(12).regex(/[A-Z]/).regex(/[a-z]/).regex(/\d/).regex(/[^A-Za-z0-9]/),
    numbers: z.tuple([z.number().int().negative(), z.number().gt(0).lt(0.001), z.number().multipleOf(0.05).min(1.01)]),
    rest: z.tuple([s(), z.boolean()]).rest(z.number()),
    reused: z.object({ from: point, to: point, via: z.array(point).min(2) }),
    tagged: z.discriminatedUnion("kind", [z.object({ kind: z.literal("a"), n: z.number() }), z.object({ kind: z.literal("b") })]),
    both: z.intersection(z.object({ a: s() }).passthrough(), z.object({ b: z.number() }).passthrough()),
    enumRecord: z.record(z.enum(["low", "high"]), z.number()),
    uuidRecord: z.record(s().uuid(), point),
    catchall: z.object({ a: s().nullish(), b: z.any(), c: z.never().optional() }).catchall(z.number()),
    tree,
    json,
  };
}

const only3 = {
  ip: z3.string().ip(),
  cidr: z3.string().cidr({ version: "v6" }),
  set: z3.set(z3.string().length(2)).min(5),
  map: z3.map(z3.string(), z3.date()),
  bigint: z3.bigint(),
};
const only4 = {
  ...Object.fromEntries(
    "ipv4 ipv6 cidrv4 cidrv6 e164 guid uuidv4 uuidv6 uuidv7 xid ksuid hostname hex mac httpUrl int32 float32 json"
      .split(" ")
      .map((name) => [name, z4[name]()]),
  ),
  sha256: z4.hash("sha256"),
  md5: z4.hash("md5", { enc: "base64" }),
  minutes: z4.iso.time({ precision: -1 }),
  upper: z4.string().uppercase().min(3),
  template: z4.templateLiteral(["v", z4.number().int(), "-", z4.enum(["rc", "beta"])]),
  partial: z4.partialRecord(z4.enum(["a", "b"]), z4.boolean()),
  named: z4.object({ a: z4.string() }).meta({ id: "Named" }).array(),
};
const typebox = {
  recursive: T.Recursive((self) => T.Object({ id: T.String(), nodes: T.Array(self) }), { $id: "Node" }),
  module: T.Module({ A: T.Object({ b: T.Ref("B") }), B: T.Tuple([T.Integer(), T.String()]) }).Import("A"),
  record: T.Record(T.Integer(), T.String(), { minProperties: 3, additionalProperties: false }),
  intersect: T.Intersect([T.Object({ a: T.Number() }), T.Object({ b: T.Null() })], { unevaluatedProperties: false }),
  not: T.Intersect([T.String(), T.Not(T.Literal("sample value"))]),
  template: T.TemplateLiteral("on${open|close}-${number}"),
};

const corpus = {};
for (const [name, value] of Object.entries({ ...shared(z3), ...only3 }))
  corpus[`zod3 ${name}`] = zodToJsonSchema(z3.object({ value }));
for (const [name, value] of Object.entries({ ...shared(z4), ...only4 }))
  corpus[`zod4 ${name}`] = z4.toJSONSchema(z4.object({ value }), { reused: "ref" });
for (const [name, value] of Object.entries(typebox)) corpus[`typebox ${name}`] = T.Object({ value });
for (const name of ["numbers", "reused", "tree", "catchall"]) {
  for (const target of ["openApi3", "jsonSchema2019-09"])
    corpus[`zod3 ${target} ${name}`] = zodToJsonSchema(z3.object({ value: shared(z3)[name] }), { target });
  for (const target of ["draft-4", "draft-7"])
    corpus[`zod4 ${target} ${name}`] = z4.toJSONSchema(z4.object({ value: shared(z4)[name] }), { target });
}
const lines = Object.entries(corpus).map(([name, schema]) => `${JSON.stringify(name)}: ${JSON.stringify(schema)}`);
console.log(`{\n${lines.join(",\n")}\n}`);
