// A chat and a tool loop with fetch, for Node and for a page.
export async function converse(baseUrl, key, mindId) {
  async function call(method, path, body) {
    const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
    const response = await fetch(`${baseUrl}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok || !response.headers.has("RateLimit-Remaining")) throw new Error(await response.text());
    return response.status === 204 ? null : response.json();
  }

  const chat = `/chats/${(await call("POST", "/chats", { mindId })).data.id}`;
  await call("POST", `${chat}/messages`, { content: "My boat is a ketch." });
  const recalled = await call("POST", `${chat}/messages`, { content: "What is my boat?" });
  await call("DELETE", chat);

  const tools = [{ name: "get_weather", description: "The forecast", parameters: { type: "object" } }];
  const messages = [{ role: "user", content: "How is the weather?" }];
  for (;;) {
    const { content, tool_calls } = await call("POST", `/minds/${mindId}/completion`, { messages, tools });
    if (!tool_calls) return `${recalled.content}\n${content}`;
    messages.push({ role: "assistant", content, tool_calls });
    messages.push(...tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "sleet" })));
  }
}
