// Uses the types that openapi-typescript makes of the two served specs, with no cast.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";
import type { paths as controlPaths } from "./control.js";

const baseUrl = process.argv[2];
const control = createClient<controlPaths>({ baseUrl: `${baseUrl}/_mock` });
const { data: sandbox } = await control.POST("/sandboxes");
assert(sandbox);
const inSandbox = { params: { path: { sandbox: sandbox.id } } };
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${sandbox.apiKey}` } });
const params = { path: { mindId: sandbox.mindId } };

async function complete(body: components["schemas"]["CompletionRequest"]) {
  const { data } = await api.POST("/api/v1/minds/{mindId}/completion", { params, body });
  assert(data && "content" in data); // the other possibility is a stream's event
  return data;
}

// A tool loop.
const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const tools = [{ name: "get_weather", description: "The weather in a city", parameters }];
await control.POST("/sandboxes/{sandbox}/scripts", {
  ...inSandbox,
  body: { replies: [{ tool_calls: [{ name: "get_weather", arguments: { city: "Oslo" } }] }] },
});
const messages: components["schemas"]["Message"][] = [{ role: "user", content: "How is the weather?" }];
const call = (await complete({ messages, tools })).tool_calls?.[0];
assert(call?.arguments.city === "Oslo");
messages.push({ role: "assistant", content: "", tool_calls: [call] });
messages.push({ role: "tool", tool_call_id: call.id, content: "sleet" });
assert.match((await complete({ messages, tools })).content, /sleet/);

// Structured output.
const schema = { type: "object", properties: { score: { type: "integer", minimum: 1 } }, required: ["score"] };
const rated = await complete({
  messages: [{ role: "user", content: "Rate night trains." }],
  response_format: { type: "json_schema", json_schema: { name: "rating", schema } },
});
assert.deepEqual(Object.keys(rated.parsed ?? {}), ["score"]);

// A chat, and a Study that is queued.
const chatId = (await api.POST("/api/v1/chats", { body: { mindId: sandbox.mindId } })).data?.data.id ?? "";
const said = await api.POST("/api/v1/chats/{chatId}/messages", { params: { path: { chatId } }, body: { content: "Hi" } });
assert(said.data && "content" in said.data && said.data.content);
const audienceConfigs = [{ name: "Ada alone", mindIds: [sandbox.mindId] }];
const studyId = (await api.POST("/api/v1/studies", { body: { name: "Trains", audienceConfigs } })).data?.data.id ?? "";
const receipt = await api.POST("/api/v1/studies/{studyId}/ask", {
  params: { path: { studyId } },
  body: { question: "Would you take a night train?", responseMode: "queued" },
});
assert(receipt.data && "status" in receipt.data && receipt.data.status === "queued");

// A fault, and the fields of its error.
await control.POST("/sandboxes/{sandbox}/faults", { ...inSandbox, body: { kind: "plan_limit" } });
const { error } = await api.POST("/api/v1/minds/{mindId}/completion", { params, body: {} });
assert.equal(error?.data?.limitType, "responses");

assert.equal((await control.POST("/sandboxes/{sandbox}/verify", inSandbox)).response.status, 204);
await control.DELETE("/sandboxes/{sandbox}", inSandbox);
console.log("done");
