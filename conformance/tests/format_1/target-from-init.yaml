# Only base_url, accounts.owner and minds.default are needed. Each further entry unlocks more rules.
base_url: "http://127.0.0.1:45959"

accounts:
  owner: {api_key_env: MINDS_API_KEY}  # runs most rules
  # owner: {api_key_env: MINDS_API_KEY, name: Olivia Owner}  # with the account holder's name
  # other: {api_key_env: MINDS_OTHER_KEY}  # unrelated to owner; can use minds.public
  # exhausted: {api_key_env: MINDS_EXHAUSTED_KEY}  # can create chats, has no responses left
  # metered: {api_key_env: MINDS_METERED_KEY, allowance: 3}  # this many responses left; none is spent
  # rate_limited: {api_key_env: MINDS_LIMITED_KEY}  # 20 requests a minute or fewer; all are used up
  # chat_capped: {api_key_env: MINDS_CAPPED_KEY}  # at its plan's cap on chats
  # no_web_search: {api_key_env: MINDS_NO_WEB_KEY}  # its workspace has web search off

minds:
  default: 4774888e-0a03-40d7-979b-39b47c4c049c  # owned, ready, source policy auto
  second: 9bf44ab0-9d83-42ec-b941-c0ab7610e949  # like default, with another name
  namesake: 0c1f6a52-7f0e-4b53-8a57-3d1c5e9b2a10  # like default, with the same name
  # shared: 00000000-0000-4000-8000-000000000000  # shared by a teammate
  # team: 00000000-0000-4000-8000-000000000000  # in the team's workspace
  # public: 00000000-0000-4000-8000-000000000000  # someone else's, public; every account can use it
  # forbidden: 00000000-0000-4000-8000-000000000000  # someone else's, private
  not_ready: 5162bfa7-c453-40a8-9fac-8261a3e07f65  # owned, still training
  # failing: 00000000-0000-4000-8000-000000000000  # public; every generation fails unexpectedly
  # knowledge_only: {id: 00000000-0000-4000-8000-000000000000, grounded_question: "...?", ungrounded_question: "...?"}  # owned, with that policy; its knowledge covers the first question only

audiences:
  default: 550e8400-e29b-41d4-a716-446655440000  # owned; every member is ready
  # forbidden: 00000000-0000-4000-8000-000000000000  # someone else's, private
  # training: 00000000-0000-4000-8000-000000000000  # owned; some members are still training
  # not_ready: 00000000-0000-4000-8000-000000000000  # owned; no member can answer or is training
  unpaid: 8831b733-15ce-4407-9a49-779988773333  # from the marketplace, not paid for

# study_response: {study_id: 00000000-0000-4000-8000-000000000000, message_id: cm0answer, mind_id: 00000000-0000-4000-8000-000000000000}  # one Mind's answer in a Study of owner's, with no thread on it yet
# study_response: {study_id: 00000000-0000-4000-8000-000000000000, message_id: cm0answer, mind_id: 00000000-0000-4000-8000-000000000000, question: "...?", answer: Word}  # with a question that only the Study's context answers, and a word of the answer

chats:
  # revoked: 00000000-0000-4000-8000-000000000000  # owner's, on a Mind whose grant has been withdrawn

uploads:
  # own: {path: chat/me/notes.txt, question: "...?", answer: Word}  # owner's; it holds the answer
  # shared: {path: chat/them/data.csv, question: "...?", answer: Word}  # shared through their Study
  # signed: {url: "https://...", question: "...?", answer: Word}  # a validly signed chat-file URL
  # foreign: {path: chat/them/notes.txt}  # exists; owner has no right to it
  # failing: {path: chat/me/corrupt.pdf}  # owner's; processing it fails
  # slow: {path: chat/me/huge.pdf}  # owner's; processing it times out

models:
  # retired: gpt-4o-mini  # an id that this target forwards
  # without_tools: {model: gemini-3.5-flash-lite, provider: google}  # refuses a forced tool call

model_connections:
  full: {id: 3f6c1e2a-5b7d-4c1e-9a0f-2d8e4b6a1c90, revision: 3}  # owner's team's; with structured output and tools
  text_only: {id: a6b704fc-19a8-45fd-a4f1-d7b6f835c4ba, revision: 1}  # verified for text and streaming only
  # failing: {id: 00000000-0000-4000-8000-000000000000, revision: 1}  # its endpoint is down

unsupported: []  # recall: its Minds cannot repeat a fact (a stubbed model); streaming: no streams
