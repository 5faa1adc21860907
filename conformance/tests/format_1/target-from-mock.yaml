base_url: http://127.0.0.1:43143
accounts:
  owner:
    api_key: minds_your_api_key
    name: Olivia Owner
  metered:
    api_key: minds_metered_key
    allowance: 3
  other:
    api_key: minds_other_key
  exhausted:
    api_key: minds_exhausted_key
  rate_limited:
    api_key: minds_limited_key
  chat_capped:
    api_key: minds_capped_key
  no_web_search:
    api_key: minds_no_web_key
minds:
  default: 4774888e-0a03-40d7-979b-39b47c4c049c
  second: 9bf44ab0-9d83-42ec-b941-c0ab7610e949
  namesake: 0c1f6a52-7f0e-4b53-8a57-3d1c5e9b2a10
  shared: 1d2e7b63-801f-4c64-9b68-4e2d6fac3b21
  team: 2e3f8c74-9120-4d75-ac79-5f3e70bd4c32
  public: 3f409d85-a231-4e86-bd8a-604f81ce5d43
  forbidden: 4051ae96-b342-4f97-8e9b-715092df6e54
  not_ready: 5162bfa7-c453-40a8-9fac-8261a3e07f65
  failing: 6273c0b8-d564-41b9-a0bd-9372b4f18076
  knowledge_only:
    id: 7384d1c9-e675-42ca-b1ce-a483c5029187
    grounded_question: How efficient are perovskite cells?
    ungrounded_question: Who won the 1998 chess olympiad?
audiences:
  default: 550e8400-e29b-41d4-a716-446655440000
  training: 661f9511-f3ac-42e5-b827-557766551111
  not_ready: 7720a622-04bd-43f6-8938-668877662222
  unpaid: 8831b733-15ce-4407-9a49-779988773333
  forbidden: 9942c844-26df-4518-ab5a-88aa99884444
study_response:
  study_id: 8495e2da-f786-43db-82df-b594d613a298
  message_id: cm0studyanswer000000000001
  mind_id: 4774888e-0a03-40d7-979b-39b47c4c049c
  question: What would you call the new subscription?
  answer: Lodestar
chats:
  revoked: 95a6f3eb-0897-44ec-93e0-c6a5e724b3a9
uploads:
  own:
    path: chat/user-1/notes.txt
    question: What is the launch code name?
    answer: Bluefin
  shared:
    path: chat/user-3/survey.csv
    question: Which onboarding step is slowest?
    answer: Invoicing
  signed:
    url: http://127.0.0.1:43143/api/chat-files/chat/user-2/agenda.txt?token=s1gn3d
    question: Where does the offsite take place?
    answer: Tromso
  foreign:
    path: chat/user-2/notes.txt
  failing:
    path: chat/user-1/corrupt.pdf
  slow:
    path: chat/user-1/archive.pdf
models:
  retired: gpt-4o-mini
  without_tools:
    model: gemini-3.5-flash-lite
    provider: google
model_connections:
  full:
    id: 3f6c1e2a-5b7d-4c1e-9a0f-2d8e4b6a1c90
    revision: 3
  text_only:
    id: a6b704fc-19a8-45fd-a4f1-d7b6f835c4ba
    revision: 1
  failing:
    id: b7c8150d-2ab9-460e-b502-e8c70946d5cb
    revision: 1
