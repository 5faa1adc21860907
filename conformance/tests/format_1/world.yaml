# The built-in world. docs/fixtures.md describes every key; `minds-mock --fixtures` adds to it.
# Apart from Ada Lovelace, the people and firms are invented.

accounts:
  owner:
    api_key: minds_your_api_key
    id: user-1
    name: Olivia Owner
    team: analytical
    workspace: studio
    plan: team
    rate_limit: 100000000
  other: {api_key: minds_other_key, id: user-2, name: Oscar Other}
  teammate: {api_key: minds_teammate_key, id: user-3, name: Tamsin Mate, team: analytical, workspace: studio}
  exhausted: {api_key: minds_exhausted_key, responses: 0}
  metered: {api_key: minds_metered_key, responses: 3}
  rate_limited: {api_key: minds_limited_key, rate_limit: 10}
  chat_capped: {api_key: minds_capped_key, max_chats: 0}
  no_web_search: {api_key: minds_no_web_key, team: vault, workspace: sealed}

teams:
  analytical: {}
  vault: {preferred_provider: anthropic, model_connections: false}

workspaces:
  studio: {team: analytical}
  sealed: {team: vault, web_search: false}

minds:
  ada:
    id: 4774888e-0a03-40d7-979b-39b47c4c049c
    name: Ada Lovelace
    discipline: mathematician and computer scientist
    persona: I look for the pattern behind a problem, and for the machine that could follow it.
    voice: ["Let us reason it through.", "I find this rather beautiful."]
    knowledge:
      Notes on the Analytical Engine: >-
        The Analytical Engine could act on any symbols with fixed rules, music as well as numbers.
        Its programs were punched on cards, an idea taken from the Jacquard loom.
        Note G of 1843 sets out how the Engine would compute the Bernoulli numbers.
      Notes on solar power: >-
        The latest solar panel technology stacks a perovskite layer on silicon to catch more of the spectrum.
        A bifacial panel also gathers the light that the ground reflects.
  maya:
    id: 9bf44ab0-9d83-42ec-b941-c0ab7610e949
    name: Maya Chen
    discipline: marketing director
    persona: I have launched twelve software products and trust numbers more than slogans.
    voice: ["Bottom line first.", "Here is how I would play it."]
    knowledge:
      Growth playbook: >-
        The top marketing trends are personalised email, short video and customer communities.
        On a small budget, a referral programme beats paid advertising.
      Packaging study: Buyers reward sustainable packaging only when it costs them nothing extra.
  namesake:
    id: 0c1f6a52-7f0e-4b53-8a57-3d1c5e9b2a10
    name: Ada Lovelace
    discipline: poet of science
    persona: I hold that imagination is the faculty that discovers.
    voice: ["Picture it with me."]
    knowledge:
      On metaphor: A good metaphor is an equation between two distant things.
  tomas:
    id: 1d2e7b63-801f-4c64-9b68-4e2d6fac3b21
    name: Tomas Reyes
    discipline: commercial lawyer
    persona: I read the small print so that you need not.
    voice: ["Without prejudice, this is my view."]
    owner: teammate
    shared_with: [owner]
    knowledge:
      Contract basics: >-
        A contract needs an offer, an acceptance and something of value on each side.
        A liability cap is the clause most worth negotiating.
  priya:
    id: 2e3f8c74-9120-4d75-ac79-5f3e70bd4c32
    name: Priya Nair
    discipline: user researcher
    persona: I watch what people do before I ask what they want.
    voice: ["From what I have observed, this holds."]
    owner: teammate
    workspace: studio
    knowledge:
      Interview guide: Five interviews reveal most usability problems. Ask about the last time, never about the next.
  lucien:
    id: 3f409d85-a231-4e86-bd8a-604f81ce5d43
    name: Lucien Marchal
    discipline: baker
    persona: I have been up since four, so forgive the flour.
    voice: ["Patience, as with dough."]
    owner: other
    public: true
    knowledge:
      Bread: Sourdough bread proofs for twelve hours in the cold. Steam in the oven gives a baguette its crust.
  hana:
    id: 8c1d5f70-3b2a-4e69-9d14-5a7e0c2b6f31
    name: Hana Mori
    discipline: 茶道家
    language: ja
    owner: other
    public: true
  private:
    id: 4051ae96-b342-4f97-8e9b-715092df6e54
    name: Oscar's Diarist
    owner: other
  trainee:
    id: 5162bfa7-c453-40a8-9fac-8261a3e07f65
    name: Noor Haddad
    discipline: urban planner
    training: running
  untrainable:
    id: d2a94c17-60be-4f38-a5c2-9e1b7d3f0a48
    name: Felix Brandt
    training: failed
  failing:
    id: 6273c0b8-d564-41b9-a0bd-9372b4f18076
    name: Murphy
    discipline: reliability engineer
    owner: other
    public: true
    failing: true
  solveig:
    id: 7384d1c9-e675-42ca-b1ce-a483c5029187
    name: Solveig Aune
    discipline: solar engineer
    persona: I say only what my sources support.
    voice: ["The measurements are clear."]
    source_policy: knowledge_only
    knowledge:
      Photovoltaics handbook: >-
        Perovskite cells on silicon are more than 30 percent efficient in the laboratory.
        Moisture is the main reason why perovskite degrades.
      Storage handbook: A home battery of ten kilowatt hours covers a typical evening.

audiences:
  buyers: {id: 550e8400-e29b-41d4-a716-446655440000, name: Early buyers, minds: [ada, maya]}
  forming: {id: 661f9511-f3ac-42e5-b827-557766551111, name: City dwellers, minds: [maya, trainee]}
  patchy: {id: 6a2b8c40-1d5e-4f73-9b06-3c8d7e5f2a19, name: Weekend cooks, minds: [lucien, untrainable]}
  silent: {id: 7720a622-04bd-43f6-8938-668877662222, name: Night owls, minds: [untrainable]}
  premium: {id: 8831b733-15ce-4407-9a49-779988773333, name: Chefs, minds: [lucien], owner: other, public: true, unpaid: true}
  private: {id: 9942c844-26df-4518-ab5a-88aa99884444, name: Oscar's circle, minds: [private], owner: other}

studies:
  pricing:
    id: 8495e2da-f786-43db-82df-b594d613a298
    question: What should we call the new subscription?
    files: [notes]
    answers:
      cm0studyanswer000000000001: {mind: ada, text: I would call the new subscription Lodestar.}
      cm0studyanswer000000000002: {mind: solveig, text: I would call the new subscription Daybreak.}
  onboarding:
    id: e3b05d28-71cf-4049-b6d3-af2c8e401b59
    question: What slows new customers down?
    owner: teammate
    shared_with: [owner]
    files: [survey]
    answers: {}

chats:
  # The owner once had a grant on this Mind.
  revoked: {id: 95a6f3eb-0897-44ec-93e0-c6a5e724b3a9, minds: [private]}

uploads:
  notes: {path: chat/user-1/notes.txt, text: The launch code name is Bluefin. The launch is in March.}
  meeting:
    path: chat/user-1/meeting-notes.docx
    text: The key points of the meeting are a shorter trial and a simpler price list.
  budget: {path: chat/user-1/budget-analysis.xlsx, text: The cloud proposal costs a fifth less over three years.}
  huge: {path: chat/user-1/archive.pdf, processing: timeout}
  corrupt: {path: chat/user-1/corrupt.pdf, processing: failure}
  foreign: {path: chat/user-2/notes.txt, owner: other, text: Oscar keeps the spare key under the fern.}
  signed: {path: chat/user-2/agenda.txt, owner: other, signature: s1gn3d, text: The offsite takes place in Tromso.}
  survey: {path: chat/user-3/survey.csv, owner: teammate, text: The slowest onboarding step is Invoicing.}

web:
  https://example.com/wind-news: Recent news on offshore wind is that floating turbines now work in deep water.

connections:
  full:
    id: 3f6c1e2a-5b7d-4c1e-9a0f-2d8e4b6a1c90
    name: Tuned house model
    revision: 3
    capabilities: [text, streaming, structured_output, tools]
  text_only: {id: a6b704fc-19a8-45fd-a4f1-d7b6f835c4ba, name: Plain model, protocol: openai_responses}
  failing: {id: b7c8150d-2ab9-460e-b502-e8c70946d5cb, name: Unplugged model, protocol: anthropic_messages, failing: true}

models:
  retired:
    gpt-4o-mini: gpt-6-luna
    gpt-4o: gpt-6.1-sol
    gpt-5.4: gpt-6.1-sol
    claude-sonnet-5: claude-sonnet-5-5
    gemini-2.5-flash: gemini-3.8-flash
    gemini-3.7-flash: gemini-3.8-flash
  without_tools: [gemini-3.5-flash-lite]
