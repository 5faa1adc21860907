# Every promise of the Minds Chat API, in this project's own words. An id never changes.
#
# basis   guide     the vendor's Chat API guide states it
#         vendor    only the vendor's OpenAPI document states it
#         conflict  the two disagree; a MUST then accepts both readings
#         inferred  no source says; a MUST then asks only what every sensible reading shares
# level   MUST decides the verdict. It is what the guide says the server does; docs/sources.md has the test.
#         SHOULD counts only with --strict.
# harm    what a breach does to users, by which reports rank causes. The worst comes first:
#         access      someone gets what is not theirs
#         loss        data or money is lost
#         function    a valid request fails or gets a wrong answer (the default)
#         validation  bad input is let in
#         detail      a header, a status or a field is off
# A rule has its area's operations and harm unless it names its own. `unobservable` says why no test can see it.

- area: Authentication
  section: Error responses
  operations: [createChat, sendMessage, deleteChat, createCompletion, listModelConnections]
  harm: access
  rules:
    - id: auth.missing
      says: A request without a key is answered with 401, whether or not what it names exists.
      level: MUST
      basis: guide
    - id: auth.unknown
      says: A key that was never issued is answered with 401, however close it is to a real one.
      level: MUST
      basis: guide
    - id: auth.malformed
      says: An Authorization header that holds no key is answered with 401.
      level: MUST
      basis: guide
    - id: auth.scheme
      says: A valid key under another scheme than `Bearer`, or under none, is answered with 401.
      level: SHOULD
      basis: inferred
      harm: validation
    - id: auth.before-body
      says: A request with no key and an invalid body is answered with 401.
      level: SHOULD
      basis: inferred
      harm: detail
      operations: [createChat, sendMessage, createCompletion]
    - id: auth.no-effect
      says: A delete that is refused for its key leaves the chat in place.
      level: MUST
      basis: inferred
      operations: [deleteChat]
      harm: loss

- area: Responses and errors
  section: Error responses
  operations: [createChat, sendMessage, deleteChat, createCompletion, listModelConnections]
  harm: detail
  rules:
    - id: responses.shape
      says: Every successful response has a status, media type and body that the guide describes.
      level: MUST
      basis: guide
      harm: function
    - id: responses.vendor-shape
      says: Every successful response also has the fields that the vendor's document adds.
      level: SHOULD
      basis: vendor
    - id: errors.envelope
      says: Every 400, 403 and 404 is JSON with a `statusMessage` and a `statusCode` equal to the HTTP status.
      level: MUST
      basis: guide
    - id: errors.envelope-everywhere
      says: Every other error, such as a 401, 413 or 429, has that body too.
      level: SHOULD
      basis: inferred
    - id: errors.vendor-fields
      says: >-
        An error also has `message`, `error: true` and the request's path in `url`.
      level: SHOULD
      basis: vendor
    - id: errors.bad-request
      says: An invalid request is answered with 400, and not with 422.
      level: SHOULD
      basis: inferred
      operations: [createChat, sendMessage, createCompletion]
    - id: errors.broken-json
      says: A body that is not JSON is refused with a 4xx, and so is a chat's that is not an object.
      level: MUST
      basis: inferred
      operations: [createChat, sendMessage, createCompletion]
      harm: validation
    - id: errors.not-object
      says: A completion's body that is JSON but no object is refused with a 4xx.
      level: SHOULD
      basis: inferred
      harm: validation
      operations: [createCompletion]
    - id: errors.chat-id
      says: A chat id that is no UUID is answered with 400.
      level: SHOULD
      basis: vendor
      operations: [sendMessage, deleteChat]
    - id: requests.unknown-fields
      says: Fields that the API does not know are ignored.
      level: SHOULD
      basis: inferred
      operations: [createChat, sendMessage, createCompletion]
      harm: function
    - id: requests.charset
      says: A JSON body is accepted with a charset in its Content-Type.
      level: SHOULD
      basis: inferred
      operations: [createChat, sendMessage, createCompletion]
      harm: function

- area: Rate limits
  section: Usage notes
  operations: [createChat, sendMessage, deleteChat, createCompletion, listModelConnections]
  harm: detail
  rules:
    - id: rate.headers
      says: >-
        Every success has `RateLimit-Limit` and `RateLimit-Remaining`: whole numbers, the second no greater.
      level: MUST
      basis: guide
    - id: rate.completion-headers
      says: >-
        Completions have `RateLimit-Limit` under that name, and not only as `X-RateLimit-Limit`.
      level: SHOULD
      basis: conflict
      operations: [createCompletion]
    - id: rate.headers-on-errors
      says: A 403, 404 or 429 for a valid key has the RateLimit headers too.
      level: SHOULD
      basis: inferred
    - id: rate.counts-down
      says: Every request lowers `RateLimit-Remaining` until the window ends.
      level: SHOULD
      basis: inferred
    - id: rate.enforced
      says: An account that has used up its window gets 429 on every operation.
      level: MUST
      basis: guide
      harm: function
    - id: rate.exact
      says: An account gets exactly as many requests as its RateLimit headers announce.
      level: SHOULD
      basis: inferred
    - id: rate.retry-after
      says: A 429 has a `Retry-After` of at most a minute, after which the account is served again.
      level: MUST
      basis: guide
    - id: rate.per-account
      says: One account's requests do not count against another's limit.
      level: MUST
      basis: guide
      harm: function
    - id: rate.default
      says: An account with no limit of its own gets 300 requests a minute.
      level: MUST
      basis: guide
      unobservable: A target may configure any limit, and does not say whether it has.
    - id: rate.completion-limit
      says: Completions have no lower limit than other requests.
      level: SHOULD
      basis: conflict
      unobservable: >-
        The vendor's document adds one of 30 a minute. Reaching it would cost 31 generations in a minute, so
        the gate only waits it out.

- area: Body size
  section: Create a chat; Send a message
  operations: [createChat, sendMessage]
  harm: validation
  rules:
    - id: size.at-limit
      says: A body of exactly 1,048,576 bytes is accepted.
      level: MUST
      basis: guide
      harm: function
    - id: size.over-limit
      says: >-
        A body of 1,048,577 bytes as sent is answered with 413, whatever it holds and with or without `Content-Length`.
      level: MUST
      basis: guide
    - id: size.before-lookup
      says: The 413 comes before the Mind, Audience or chat is looked up.
      level: MUST
      basis: guide
      harm: detail
    - id: size.before-plan
      says: The 413 comes before the plan is checked.
      level: MUST
      basis: guide
      harm: detail
    - id: size.completion
      says: >-
        A completion has the same limit: 1,048,576 bytes are accepted and one more gets 413.
      level: SHOULD
      basis: vendor
      operations: [createCompletion]

- area: Caching
  section: Create a chat; Send a message; Delete a chat
  operations: [createChat, sendMessage]
  harm: detail
  rules:
    - id: cache.private
      says: Successful responses to creating a chat and to messages forbid shared caching and reuse.
      level: MUST
      basis: guide
    - id: cache.exact
      says: >-
        Every response about a chat, errors included, has `Cache-Control: private, no-store`.
      level: SHOULD
      basis: inferred
      operations: [createChat, sendMessage, deleteChat]
    - id: cache.delete
      says: >-
        A delete's 204 has `Cache-Control: private, no-store`, and its 401, 403 and 404 at least forbid reuse.
      level: MUST
      basis: guide
      operations: [deleteChat]

- area: Creating a chat
  section: Create a chat
  operations: [createChat]
  rules:
    - id: chats.create.created
      says: Each valid request is answered with 201 and a chat of its own.
      level: MUST
      basis: guide
    - id: chats.create.minds
      says: The chat lists exactly the selected Minds.
      level: MUST
      basis: guide
    - id: chats.create.name
      says: The chat has the name that was sent.
      level: MUST
      basis: guide
    - id: chats.create.default-name
      says: A chat with Minds and no name is called `API Chat`.
      level: MUST
      basis: guide
      harm: detail
    - id: chats.create.study-name
      says: A Study chat with no name is called `API Study`.
      level: SHOULD
      basis: vendor
      harm: detail
    - id: chats.create.description
      says: A chat with Minds has the description that was sent, and null when none was.
      level: MUST
      basis: guide
      harm: detail
    - id: chats.create.study-description
      says: A Study chat has the description that was sent, and null when none was.
      level: SHOULD
      basis: conflict
      harm: detail
    - id: chats.create.no-selection
      says: A request that selects no Mind and no Audience is answered with 400.
      level: MUST
      basis: guide
      harm: validation
    - id: chats.create.mixed-selection
      says: A request with more than one of `mindId`, `mindIds` and `audienceIds` is answered with 400.
      level: MUST
      basis: guide
      harm: validation
    - id: chats.create.empty-array
      says: An empty array beside another selection is no selection, and the other one stands.
      level: MUST
      basis: guide
    - id: chats.create.uuid-case
      says: The case of a UUID makes no difference.
      level: MUST
      basis: guide
    - id: chats.create.duplicates
      says: An id that is listed twice, in any case, counts once.
      level: MUST
      basis: guide
    - id: chats.create.study
      says: >-
        `audienceIds` gives a chat with `type: "study"` and `audiences` in place of `minds`.
      level: MUST
      basis: guide
    - id: chats.create.study-audiences
      says: A Study chat lists the selected Audiences by id.
      level: SHOULD
      basis: vendor
      harm: detail
    - id: chats.create.malformed-selection
      says: A selection that holds anything but UUIDs is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: chats.create.unknown
      says: A selection of only a Mind or Audience that does not exist is refused with a 4xx.
      level: MUST
      basis: inferred
      harm: validation
    - id: chats.create.unknown-404
      says: A selection with a Mind or Audience that does not exist is answered with 404, also beside known ones.
      level: SHOULD
      basis: vendor
      harm: detail
    - id: chats.create.one-element
      says: >-
        `mindIds` with one Mind gives a single-Mind chat.
      level: SHOULD
      basis: vendor
    - id: chats.create.retired-fields
      says: A retired field name is answered with a 400 that names its replacement.
      level: SHOULD
      basis: vendor
      harm: validation
    - id: chats.create.unpaid-audience
      says: An unpaid marketplace Audience is answered with 402 and `MARKETPLACE_ADDON_REQUIRED`.
      level: SHOULD
      basis: vendor
      harm: validation

- area: Response threads
  section: Create a chat
  operations: [createChat]
  rules:
    - id: threads.new
      says: The first thread on a Study answer is answered with 201 and has that answer's Mind.
      level: MUST
      basis: guide
    - id: threads.resume
      says: >-
        Asking for an existing thread is answered with 200 and the same chat, turns included, until it is deleted.
      level: MUST
      basis: guide
      harm: loss
    - id: threads.study-id-case
      says: >-
        The case of a thread's `studyId` makes no difference, though the guide says so only of selections.
      level: SHOULD
      basis: guide
    - id: threads.separate
      says: A request without `responseThread` never resumes a thread, and its chat knows nothing of the Study.
      level: MUST
      basis: inferred
      harm: access
    - id: threads.context
      says: The Mind in a thread knows the Study answer that it follows up.
      level: MUST
      basis: guide
      operations: [createChat, sendMessage]
    - id: threads.context-kept
      says: The Mind still knows that answer when the thread has outgrown the memory window.
      level: SHOULD
      basis: guide
      operations: [createChat, sendMessage]
    - id: threads.files
      says: The Mind in a thread can read the Study's source files.
      level: SHOULD
      basis: guide
      operations: [createChat, sendMessage]
    - id: threads.invalid
      says: >-
        A thread with a missing or unknown id, or with no Mind, is refused with a 4xx.
      level: MUST
      basis: inferred
      harm: validation
    - id: threads.one-mind
      says: >-
        A thread with several Minds, or with an Audience, is refused with a 4xx.
      level: SHOULD
      basis: inferred
      harm: validation
    - id: threads.private
      says: >-
        A stranger can neither open nor resume a thread on the owner's Study, and a teammate does not get the owner's.
      level: MUST
      basis: inferred
      harm: access
    - id: threads.extra-keys
      says: >-
        A key in `responseThread` besides `studyId` and `messageId` is answered with 400.
      level: SHOULD
      basis: vendor
      harm: validation

- area: Sending a message
  section: Send a message
  operations: [sendMessage]
  rules:
    - id: messages.reply
      says: A single-Mind chat answers 200 with the Mind's `content` and a `messageId`.
      level: MUST
      basis: guide
    - id: messages.unique-ids
      says: No two stored messages have the same id, in one chat or across chats.
      level: MUST
      basis: guide
    - id: messages.alias
      says: >-
        `message` can stand in for `content`.
      level: MUST
      basis: guide
    - id: messages.alias-wins
      says: >-
        When both `content` and `message` are sent, `message` is the one that counts.
      level: SHOULD
      basis: vendor
    - id: messages.no-content
      says: A request with neither `content` nor `message` is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: messages.content-type
      says: A `content` or `message` that is not a string is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: messages.empty
      says: An empty `content` or `message` is refused with a 4xx.
      level: SHOULD
      basis: inferred
      harm: validation
    - id: messages.role
      says: A `role` other than `user` or `system` is answered with 400.
      level: SHOULD
      basis: vendor
      harm: validation
    - id: messages.unknown-chat
      says: A message to a chat that does not exist is refused with a 4xx.
      level: MUST
      basis: inferred
      harm: validation
    - id: messages.unknown-chat-404
      says: A message to a chat that does not exist, or was deleted, is answered with 404.
      level: SHOULD
      basis: vendor
      harm: detail
    - id: messages.owner-only
      says: >-
        Only the chat's owner may post to it: no stranger and no teammate, whoever may use its Mind.
      level: MUST
      basis: guide
      harm: access
    - id: messages.owner-only-404
      says: >-
        A message to someone else's chat is answered with 404.
      level: SHOULD
      basis: vendor
      harm: detail
    - id: messages.revoked
      says: A chat whose workspace grant was withdrawn answers 404 to messages and notes.
      level: MUST
      basis: guide
      harm: access
    - id: messages.refused-not-stored
      says: A message that was refused for its sender or its size is not part of the chat.
      level: MUST
      basis: inferred
      harm: access
    - id: messages.invalid-not-stored
      says: A message that was refused for an invalid option is not part of the chat.
      level: SHOULD
      basis: inferred
    - id: messages.options-validated
      says: >-
        `response_format`, `tools` and `tool_choice` are checked on every kind of chat.
      level: SHOULD
      basis: vendor
      harm: validation
    - id: messages.options-applied
      says: A single-Mind chat applies `response_format` and `tools`.
      level: SHOULD
      basis: vendor
    - id: messages.not-ready
      says: An untrained Mind is answered with 409 and `SPARK_NOT_READY`.
      level: SHOULD
      basis: vendor
      operations: [sendMessage, createCompletion]
      harm: detail
    - id: messages.revoked-free
      says: A message to a chat with a withdrawn grant is neither stored nor charged.
      level: MUST
      basis: guide
      unobservable: Such a chat cannot be read, and no operation shows the owner's usage.
      harm: access

- area: Notes
  section: Send a message
  operations: [sendMessage]
  rules:
    - id: notes.receipt
      says: >-
        A message with `role: "system"` is answered with only its `messageId` and role; nothing is generated.
      level: MUST
      basis: guide
    - id: notes.seen
      says: Later turns see every note.
      level: MUST
      basis: guide
    - id: notes.free
      says: A note needs no allowance and uses none.
      level: MUST
      basis: guide
      harm: loss

- area: Memory
  section: Send a message; Multi-turn example
  operations: [sendMessage]
  rules:
    - id: memory.recall
      says: >-
        A chat remembers its earlier turns, whatever options a message has.
      level: MUST
      basis: guide
    - id: memory.own-replies
      says: The Mind sees its own earlier replies.
      level: SHOULD
      basis: guide
    - id: memory.order
      says: The Mind sees turns and notes in the order in which they were sent.
      level: SHOULD
      basis: guide
    - id: memory.speakers
      says: The Mind can tell the user's messages from its own.
      level: SHOULD
      basis: inferred
    - id: memory.long-messages
      says: A message or note of several pages reaches the Mind whole.
      level: SHOULD
      basis: guide
    - id: memory.verbatim
      says: >-
        Text reaches the Mind, and its reply the caller, whole and unchanged: in any script, with markup and case.
      level: SHOULD
      basis: inferred
    - id: memory.isolated
      says: Nothing of a chat's turns, notes or summary shows in another chat, a completion or another account.
      level: MUST
      basis: inferred
      operations: [sendMessage, createCompletion]
      harm: access
    - id: memory.window
      says: In a long chat, the 8 newest messages are still whole.
      level: MUST
      basis: guide
    - id: memory.older
      says: >-
        What is older than the 8 newest messages still reaches the Mind in a summary or an excerpt, though details may
        be lost.
      level: SHOULD
      basis: guide
    - id: memory.notes-kept
      says: The owner's notes stay available in a long chat.
      level: MUST
      basis: guide
    - id: memory.cursor
      says: The summary resumes after the id of the last message that it covered, not after a position.
      level: MUST
      basis: guide
      unobservable: The summary and its cursor are never returned.
    - id: memory.summary-rows
      says: Generated summaries are not turns of the conversation.
      level: MUST
      basis: guide
      unobservable: No operation returns a chat's turns.
    - id: memory.stale-summary
      says: A background summary is discarded if the stored one changed meanwhile.
      level: MUST
      basis: guide
      unobservable: It takes a race between two background jobs, and the winner is never shown.
    - id: memory.fallback
      says: >-
        When summarising fails, the earlier summary stays and excerpts of at most 30 new messages are added.
      level: MUST
      basis: guide
      unobservable: A caller cannot make the summariser fail.
    - id: memory.background
      says: In a multi-Mind chat, summarising neither delays a stored reply nor turns it into an error.
      level: MUST
      basis: guide
      unobservable: A caller cannot make the summariser slow or failing.

- area: Groups and Studies
  section: Send a message
  operations: [sendMessage]
  rules:
    - id: multi.messages
      says: A chat with several Minds answers with `messages[]`.
      level: MUST
      basis: guide
    - id: multi.speakers
      says: Only the chat's own Minds speak, and none twice running.
      level: MUST
      basis: guide
    - id: multi.once
      says: Each Mind answers a message at most once.
      level: SHOULD
      basis: vendor
    - id: multi.namesakes
      says: Two Minds with the same name stay two participants.
      level: MUST
      basis: guide
      operations: [createChat, sendMessage]
    - id: multi.namesakes-speak
      says: A moderator that lets two Minds answer also lets two namesakes answer, though it may stop early.
      level: SHOULD
      basis: guide
    - id: multi.personas
      says: In a group or a Study, each Mind answers as itself, and its answer is credited to it.
      level: SHOULD
      basis: guide
    - id: multi.everyone-hears
      says: In a group or a Study, the last Mind to answer sees the notes and earlier turns, as the first does.
      level: SHOULD
      basis: guide
    - id: study.output
      says: A Study chat answers with `outputData`.
      level: MUST
      basis: guide
    - id: study.answers
      says: >-
        A Study's `outputData` has answers from the chat's Audience.
      level: SHOULD
      basis: vendor
    - id: study.members
      says: Every member of the Audience answers, or is listed as left out.
      level: SHOULD
      basis: vendor
    - id: study.context
      says: A Study's members see the chat's notes and earlier questions.
      level: SHOULD
      basis: guide
    - id: study.queued
      says: While members train, a question gets 202, and the same receipt for the same `clientRequestId`.
      level: SHOULD
      basis: vendor
      harm: detail
    - id: study.not-ready
      says: When no member can answer, a question gets 409 and `PANEL_MINDS_NOT_READY`.
      level: SHOULD
      basis: vendor
      harm: detail

- area: Source policies
  section: Send a message
  operations: [sendMessage]
  rules:
    - id: knowledge.grounded
      says: >-
        A `knowledge_only` Mind reports `grounded` when its knowledge covers the question, per item among
        several Minds.
      level: MUST
      basis: guide
      harm: detail
    - id: knowledge.fallback
      says: >-
        A `knowledge_only` Mind reports `fallback` when nothing relevant was found.
      level: MUST
      basis: guide
      harm: detail
    - id: knowledge.no-history
      says: A `knowledge_only` Mind sees no earlier turn, and no summary of them.
      level: MUST
      basis: guide
      harm: access
    - id: knowledge.no-notes
      says: A `knowledge_only` Mind sees no note, though the guide also says that notes stay available.
      level: SHOULD
      basis: guide
    - id: knowledge.no-tools
      says: >-
        A `knowledge_only` Mind never calls the caller's tools.
      level: MUST
      basis: guide
    - id: knowledge.policy-reported
      says: >-
        A `knowledge_only` Mind's reply has `metadata.sourcePolicy`, and counts that agree with its status.
      level: SHOULD
      basis: vendor
      harm: detail
    - id: knowledge.request-policy
      says: >-
        A completion with `sourcePolicy: knowledge_only` uses the last user message alone, ignores tools and
        refuses attachments with 400.
      level: SHOULD
      basis: vendor
      operations: [createCompletion]
    - id: knowledge.not-loosened
      says: A request cannot loosen a Mind's saved policy.
      level: SHOULD
      basis: vendor
      operations: [createCompletion]
      harm: access
    - id: knowledge.used
      says: A Mind answers from its knowledge, on every route and at any point of a conversation.
      level: SHOULD
      basis: guide
      operations: [sendMessage, createCompletion]
    - id: knowledge.own
      says: A Mind has no other Mind's knowledge, unless its model happens to know the same.
      level: SHOULD
      basis: guide
      operations: [sendMessage, createCompletion]
      harm: access
    - id: knowledge.citations
      says: >-
        An answer drawn from the Mind's knowledge has `metadata.ragCitations`, though metadata is optional.
      level: SHOULD
      basis: guide
      operations: [createCompletion]
      harm: detail
    - id: knowledge.markers
      says: Each `[[CITE:n]]` in a completion counts from 0 into its `ragCitations`.
      level: SHOULD
      basis: vendor
      operations: [createCompletion]
      harm: detail
    - id: knowledge.markers-off
      says: >-
        With `citationMarkers: "none"` the content has no markers.
      level: SHOULD
      basis: vendor
      operations: [createCompletion]
      harm: detail
    - id: knowledge.web-off
      says: >-
        Where a workspace has web search off, `auto` Minds keep their history.
      level: MUST
      basis: guide
    - id: knowledge.web-off-documents
      says: Where a workspace has web search off, `auto` Minds still read what is attached.
      level: SHOULD
      basis: guide
      operations: [createCompletion]
    - id: knowledge.web-off-citations
      says: >-
        Where a workspace has web search off, no URL is cited, though a Mind's own knowledge may have one.
      level: SHOULD
      basis: guide
    - id: knowledge.no-study-sources
      says: A `knowledge_only` Mind does not see the sources copied from a Study.
      level: MUST
      basis: guide
      unobservable: Its own Study answer may be in its knowledge, so recalling it proves nothing.
      harm: access

- area: Deleting a chat
  section: Delete a chat
  operations: [deleteChat]
  rules:
    - id: chats.delete.no-body
      says: The owner's delete is answered with 204 and no body.
      level: MUST
      basis: guide
      harm: detail
    - id: chats.delete.gone
      says: A deleted chat answers 404 to another delete, and refuses messages and notes.
      level: MUST
      basis: guide
      operations: [deleteChat, sendMessage]
      harm: loss
    - id: chats.delete.unknown
      says: Deleting a chat that never existed is answered with 404.
      level: MUST
      basis: guide
      harm: detail
    - id: chats.delete.foreign
      says: Deleting someone else's chat is answered with 403, for a teammate too.
      level: MUST
      basis: guide
      harm: access
    - id: chats.delete.foreign-survives
      says: A chat survives someone else's attempt to delete it.
      level: MUST
      basis: guide
      harm: loss
    - id: chats.delete.keeps-rest
      says: The chat's Minds and Audiences remain, and so do other chats.
      level: MUST
      basis: guide
      harm: loss
    - id: chats.delete.keeps-messages
      says: A Mind still sees a chat's messages after another chat was deleted, or a delete was refused.
      level: SHOULD
      basis: guide
      harm: loss
      operations: [deleteChat, sendMessage]
    - id: chats.delete.race
      says: Of several deletes at once, exactly one gets 204 and the others 404.
      level: MUST
      basis: guide
      harm: detail
    - id: chats.delete.transferred
      says: A chat that changes owner just before the final write is answered with 404.
      level: MUST
      basis: guide
      unobservable: No operation transfers a chat.
      harm: access

- area: Access
  section: Access control
  operations: [createChat, createCompletion]
  harm: access
  rules:
    - id: access.allowed
      says: One's own, shared, team and public Minds can all be used.
      level: MUST
      basis: guide
      harm: function
    - id: access.denied
      says: A completion for someone else's private Mind is answered with 403.
      level: MUST
      basis: guide
      operations: [createCompletion]
    - id: access.denied-chat
      says: >-
        A chat with someone else's private Mind or Audience is refused with 403 or 404, wherever it is in the
        selection.
      level: MUST
      basis: conflict
      operations: [createChat]
    - id: access.unknown-mind
      says: A completion for a Mind that does not exist is answered with 404.
      level: MUST
      basis: guide
      operations: [createCompletion]
      harm: detail
    - id: access.invalid-mind-id
      says: A completion for an invalid Mind id is answered with 400.
      level: MUST
      basis: guide
      operations: [createCompletion]
      harm: detail
    - id: errors.texts
      says: The errors that the guide prints have its wording.
      level: SHOULD
      basis: guide
      operations: [createCompletion]
      harm: detail

- area: Completions
  section: Stateless completions
  operations: [createCompletion]
  rules:
    - id: completion.reply
      says: A question is answered with 200 and the Mind's `content`.
      level: MUST
      basis: guide
    - id: completion.message-id
      says: >-
        A completion has a `messageId`, which is `msg_` and 32 hex digits.
      level: SHOULD
      basis: conflict
      harm: detail
    - id: completion.unique-ids
      says: >-
        No two replies share a `messageId`, not even those to the same request.
      level: MUST
      basis: guide
    - id: completion.greeting
      says: With `messages` absent or empty, the Mind greets, and not under another Mind's name.
      level: MUST
      basis: guide
    - id: completion.introduction
      says: The greeting has the Mind's name or discipline.
      level: SHOULD
      basis: guide
    - id: completion.history
      says: The Mind sees the user, assistant and system messages that were sent.
      level: MUST
      basis: guide
    - id: completion.order
      says: The Mind sees the messages in their order, and each as its speaker's.
      level: SHOULD
      basis: guide
    - id: completion.long-messages
      says: A message of several pages reaches the Mind whole.
      level: SHOULD
      basis: guide
    - id: completion.many-messages
      says: All of a history of 99 messages reaches the Mind.
      level: SHOULD
      basis: guide
    - id: completion.verbatim
      says: >-
        Text reaches the Mind, and its reply the caller, whole and unchanged: in any script, with markup and case.
      level: SHOULD
      basis: inferred
    - id: completion.stateless
      says: Nothing from one completion reaches another.
      level: MUST
      basis: guide
      harm: access
    - id: completion.any-order
      says: Roles need not alternate and a system message may come anywhere; the Mind sees them all.
      level: SHOULD
      basis: inferred
    - id: completion.parts
      says: >-
        `content` may be an array of `{type: "text", text}` parts, and the Mind sees them all.
      level: SHOULD
      basis: inferred
    - id: completion.role
      says: A message with no role or an unknown one is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: completion.content-required
      says: A message of any role without string or array `content` is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: completion.blank
      says: A user string with nothing but white space is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: completion.system-string
      says: A system message whose content is an array is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: completion.messages-type
      says: >-
        `messages` that is not an array of objects is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: completion.languages
      says: Each of the nine languages is accepted.
      level: MUST
      basis: guide
    - id: completion.images
      says: >-
        `generateImage: true` is accepted.
      level: MUST
      basis: guide
    - id: completion.image-made
      says: >-
        With `generateImage: true`, a wish for a picture gets one in `metadata.images`.
      level: SHOULD
      basis: guide
    - id: completion.images-off
      says: >-
        Without `generateImage: true`, no image is generated.
      level: SHOULD
      basis: inferred
    - id: completion.limits
      says: >-
        100 messages, 128 parts in a message, 100 attachments in all and 100 participants are accepted; one
        more gets 400.
      level: SHOULD
      basis: vendor
      harm: validation
    - id: completion.enums
      says: An unknown `responseMode` or `sourcePolicy` is answered with 400.
      level: SHOULD
      basis: vendor
      harm: validation
    - id: completion.language-hint
      says: The Mind answers in the `language` asked for, though a strong persona may keep its own.
      level: SHOULD
      basis: guide
    - id: completion.locale
      says: Without `language`, the Mind answers in that of the `x-locale` header.
      level: SHOULD
      basis: vendor
    - id: completion.persona
      says: The Mind knows its own name on every route, whatever system message or note it is given.
      level: SHOULD
      basis: guide
      operations: [createCompletion, sendMessage]

- area: The end user's name
  section: Send a message; Parameters
  operations: [sendMessage, createCompletion]
  rules:
    - id: names.accepted
      says: >-
        `endUserName` may be a name, null or empty.
      level: MUST
      basis: guide
    - id: names.neutral
      says: Without an end user's name, the Mind does not use the account holder's.
      level: MUST
      basis: guide
      harm: access
    - id: names.used
      says: The Mind knows the name that it was given.
      level: SHOULD
      basis: inferred
    - id: names.aliases
      says: >-
        `userDisplayName` and `userName` work as `endUserName` does.
      level: SHOULD
      basis: guide
    - id: names.per-request
      says: >-
        An end user's name holds for its own request only.
      level: MUST
      basis: guide
      harm: access
    - id: names.changes
      says: In a chat, a later message's name replaces an earlier one, and a message without one is answered neutrally.
      level: SHOULD
      basis: guide
      operations: [sendMessage]
    - id: names.length
      says: A name of 121 characters gets 400 in a chat and is cut to 120 in a completion.
      level: SHOULD
      basis: vendor
      harm: validation

- area: Models
  section: Model override
  operations: [createCompletion]
  rules:
    - id: models.listed
      says: Each listed model is accepted alone, its provider being known from the prefix.
      level: MUST
      basis: guide
    - id: models.pair
      says: A model is accepted together with its provider, for each of the three.
      level: MUST
      basis: guide
      operations: [createCompletion, sendMessage]
    - id: models.partial-override
      says: In a chat, `model` without `provider` or `provider` without `model` is answered with 400.
      level: MUST
      basis: guide
      operations: [sendMessage]
      harm: validation
    - id: models.unknown-provider
      says: A provider other than `openai`, `anthropic` and `google` is answered with 400.
      level: MUST
      basis: guide
      operations: [createCompletion, sendMessage]
      harm: validation
    - id: models.unknown-model
      says: A model that is neither listed nor retired is answered with 400.
      level: MUST
      basis: guide
      operations: [createCompletion, sendMessage]
      harm: validation
    - id: models.retired
      says: A retired model id is forwarded, not refused.
      level: MUST
      basis: guide
    - id: models.capability
      says: >-
        In a chat, a model's refusal of a capability is a 400 with `data.errorType: "unsupported_model_capability"`.
      level: MUST
      basis: guide
      operations: [sendMessage]
      harm: detail
    - id: models.completion-capability
      says: A completion reports such a refusal in the same way.
      level: SHOULD
      basis: inferred
      harm: detail
    - id: models.applied
      says: A reply does not claim to come from another listed model than the one asked for.
      level: SHOULD
      basis: guide
      operations: [createCompletion, sendMessage]
    - id: models.precedence
      says: The request's model comes first, then the team's preferred provider, then the default.
      level: MUST
      basis: guide
      operations: [sendMessage]
      unobservable: No response names the model that wrote it.

- area: Model connections
  section: Your own model
  operations: [createCompletion]
  rules:
    - id: connections.listed
      says: >-
        The list of model connections has the team's, with their current revisions.
      level: MUST
      basis: guide
      operations: [listModelConnections]
    - id: connections.capabilities-listed
      says: The list shows which connections are verified for tool calling.
      level: SHOULD
      basis: inferred
      operations: [listModelConnections]
      harm: detail
    - id: connections.team-only
      says: >-
        An account outside the team can neither list nor use its model connections.
      level: MUST
      basis: inferred
      operations: [listModelConnections, createCompletion]
      harm: access
    - id: connections.no-credentials
      says: >-
        The list of model connections holds no credentials.
      level: SHOULD
      basis: vendor
      operations: [listModelConnections]
      harm: access
    - id: connections.cursor
      says: A cursor that is no UUID is answered with 400.
      level: SHOULD
      basis: vendor
      operations: [listModelConnections]
      harm: validation
    - id: connections.used
      says: A connection's id and current revision are accepted in place of a model.
      level: MUST
      basis: guide
    - id: connections.history
      says: A connection's model is given the whole history.
      level: SHOULD
      basis: inferred
    - id: connections.exclusive
      says: >-
        `modelConnection` beside `model` or `provider` is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: connections.revision
      says: An unknown connection, or any revision but the current one, is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: connections.capabilities
      says: A connection must be verified for text and streaming, and for structured output and tools to use them.
      level: MUST
      basis: guide
      harm: validation
    - id: connections.no-fallback
      says: When the connection's endpoint fails, the request fails.
      level: MUST
      basis: guide
      harm: access
    - id: connections.media
      says: An attached image is refused with `MODEL_CONNECTION_MEDIA_UNVERIFIED`.
      level: MUST
      basis: guide
      harm: validation
    - id: connections.media-parts
      says: An image among a message's parts is refused with a 4xx.
      level: SHOULD
      basis: inferred
      harm: validation
    - id: connections.not-in-chats
      says: A chat message with `modelConnection` is refused with a 4xx.
      level: SHOULD
      basis: guide
      operations: [sendMessage]
      harm: validation

- area: Failures and plans
  section: Send a message
  operations: [sendMessage, createCompletion]
  rules:
    - id: failures.status
      says: In a chat, an unexpected failure to generate is answered with 500.
      level: MUST
      basis: guide
      harm: detail
      operations: [sendMessage]
    - id: failures.generic
      says: A chat's 500 for a failed generation gives no details of the provider.
      level: MUST
      basis: guide
      harm: access
      operations: [sendMessage]
    - id: failures.keeps-chat
      says: >-
        The chat and its earlier messages are still there after a failure.
      level: MUST
      basis: guide
      operations: [sendMessage]
      harm: loss
    - id: failures.error-type
      says: >-
        A failed completion is a 500 with `data.errorType: "ai_generation_error"`.
      level: SHOULD
      basis: vendor
      operations: [createCompletion]
      harm: detail
    - id: failures.completion-generic
      says: A failed completion gives no details of the provider.
      level: SHOULD
      basis: inferred
      operations: [createCompletion]
      harm: access
    - id: failures.refund
      says: In a chat, the response that was reserved for a failed generation is refunded within seconds.
      level: MUST
      basis: guide
      harm: loss
      operations: [sendMessage]
    - id: failures.completion-refund
      says: The response that was reserved for a failed completion is refunded too.
      level: SHOULD
      basis: inferred
      operations: [createCompletion]
      harm: loss
    - id: failures.refusals-free
      says: A request that is refused before generation uses no allowance.
      level: SHOULD
      basis: inferred
      harm: loss
    - id: plans.responses
      says: An account with no responses left gets 403 and `PLAN_LIMIT`.
      level: SHOULD
      basis: vendor
      harm: detail
    - id: plans.chats
      says: An account at its chat cap gets 403 and `PLAN_LIMIT` for `flows`.
      level: SHOULD
      basis: vendor
      operations: [createChat]
      harm: detail
    - id: plans.cost
      says: Each Mind that replies costs one response.
      level: SHOULD
      basis: vendor
      unobservable: Counting would use up a fixture's allowance, so a second run could not repeat it.
      harm: loss
    - id: plans.metering-down
      says: When usage cannot be recorded, the answer is 503 and `USAGE_METERING_UNAVAILABLE`.
      level: SHOULD
      basis: vendor
      unobservable: A caller cannot take metering down.
      harm: detail

- area: Attachments
  section: Attachments
  operations: [createCompletion]
  rules:
    - id: attachments.read
      says: The Mind sees the text of one's own upload, a signed chat file and a file shared through a Study.
      level: MUST
      basis: guide
    - id: attachments.transcription
      says: The Mind sees the `transcription` of every attached recording, even one that cannot be downloaded.
      level: SHOULD
      basis: inferred
    - id: attachments.whole
      says: A file's text reaches the Mind whole, unchanged and under its own name.
      level: SHOULD
      basis: inferred
    - id: attachments.history
      says: >-
        The Mind still sees a file on later turns that resend its message.
      level: MUST
      basis: guide
    - id: attachments.foreign
      says: Another's workspace file is answered with 403, wherever it is in the request.
      level: MUST
      basis: guide
      harm: access
    - id: attachments.foreign-stream
      says: >-
        In a stream, another's workspace file is refused with an error event.
      level: SHOULD
      basis: guide
      harm: detail
    - id: attachments.made-up-path
      says: A path that only starts in one's own folder does not unlock another's file.
      level: MUST
      basis: guide
      harm: access
    - id: attachments.url-and-path
      says: A file with both `url` and `path` is refused with a 4xx.
      level: SHOULD
      basis: guide
      harm: validation
    - id: attachments.failure-continues
      says: A file that cannot be processed does not fail the request.
      level: MUST
      basis: guide
    - id: attachments.failure-told
      says: The Mind is told of a timeout or a failure in the guide's words.
      level: SHOULD
      basis: guide
    - id: attachments.once
      says: Each file is processed once, files in parallel, for at most 30 seconds each.
      level: MUST
      basis: guide
      unobservable: It would take a public file server that counts downloads; the gate opens no port.
    - id: attachments.formats
      says: PDF, Word, text, spreadsheets, images and web pages are all extracted.
      level: MUST
      basis: guide
      unobservable: The Chat API has no upload operation, so the gate cannot bring files of each kind.

- area: Structured output
  section: Structured output
  operations: [createCompletion]
  rules:
    - id: structured.schema
      says: With `json_schema`, `parsed` fits the schema, in every listed keyword and with every provider.
      level: MUST
      basis: guide
    - id: structured.content
      says: >-
        `content` is the JSON text of `parsed`.
      level: MUST
      basis: guide
    - id: structured.json-object
      says: With `json_object`, `content` is JSON and `parsed` is its value.
      level: MUST
      basis: guide
    - id: structured.text
      says: Without `response_format` there is no `parsed`, even when the text is JSON.
      level: MUST
      basis: guide
      harm: detail
    - id: structured.text-type
      says: The `type` `text` is accepted, and gives no `parsed` either.
      level: SHOULD
      basis: inferred
      harm: detail
    - id: structured.options
      says: >-
        `description` and `strict` are optional, and accepted.
      level: MUST
      basis: guide
    - id: structured.with-tools
      says: Structured output works in a request that also has the caller's tools.
      level: SHOULD
      basis: inferred
    - id: structured.with-knowledge
      says: A Mind still searches its knowledge when it answers in a format.
      level: SHOULD
      basis: guide
    - id: structured.descriptions
      says: A field's `description` guides the model, in a format and in a tool's parameters.
      level: SHOULD
      basis: guide
    - id: structured.invalid
      says: An unknown or missing `type`, or `json_schema` without its `name` or `schema`, is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation

- area: Tool definitions and calls
  section: Tool calling
  operations: [createCompletion]
  rules:
    - id: tools.at-limit
      says: 128 tools are accepted, with names that merely resemble internal ones too.
      level: MUST
      basis: guide
    - id: tools.over-limit
      says: 129 tools are refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: tools.name-required
      says: A tool without a name is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: tools.fields-required
      says: A tool without a description or parameters, or with an empty name, is refused with a 4xx.
      level: SHOULD
      basis: conflict
      harm: validation
    - id: tools.unique-names
      says: Two tools with the same name are refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: tools.reserved-names
      says: A tool named like one of the six internal tools is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: tools.reserved-vendor-name
      says: A tool named `GET_IMAGE_DETAILS` is refused with a 4xx.
      level: SHOULD
      basis: vendor
      harm: validation
    - id: tools.calls
      says: >-
        `tool_calls` only ever holds calls to the caller's tools, each with an id of its own.
      level: MUST
      basis: guide
      operations: [createCompletion, sendMessage]
    - id: tools.arguments
      says: A call's `arguments` is an object that fits the tool's `parameters`, in every listed keyword but `format`.
      level: MUST
      basis: guide
    - id: tools.formats
      says: Arguments also have their `format`, though not every provider takes each one.
      level: SHOULD
      basis: guide
    - id: tools.argument-values
      says: An argument comes back as the model wrote it, in any script.
      level: SHOULD
      basis: inferred
    - id: tools.offered
      says: Under `auto`, the default, a question that plainly needs a tool gets a call to it.
      level: SHOULD
      basis: guide
    - id: tools.descriptions
      says: A tool's `description` guides the Mind's choice.
      level: SHOULD
      basis: guide
    - id: tools.parallel
      says: By default a turn can have several calls, each with its own arguments.
      level: SHOULD
      basis: guide
    - id: tools.choice-auto
      says: >-
        `tool_choice: "auto"` and the other defaults are accepted when spelled out.
      level: MUST
      basis: guide
    - id: tools.choice-required
      says: >-
        With `tool_choice: "required"`, at least one tool is called.
      level: MUST
      basis: guide
    - id: tools.choice-none
      says: >-
        With `tool_choice: "none"`, no tool is called.
      level: MUST
      basis: guide
    - id: tools.choice-named
      says: >-
        With `tool_choice: {name}`, that tool is called.
      level: MUST
      basis: guide
    - id: tools.choice-after-results
      says: >-
        A named tool is also called when the history ends with the results of another.
      level: SHOULD
      basis: inferred
    - id: tools.choice-invalid
      says: A `tool_choice` other than `auto`, `required`, `none` or `{name}` is refused with a 4xx.
      level: MUST
      basis: guide
      harm: validation
    - id: tools.choice-unknown
      says: A `{name}` that is not among the tools is refused with a 4xx.
      level: SHOULD
      basis: inferred
      harm: validation
    - id: tools.choice-without-tools
      says: An empty `tools` is accepted, and without tools `tool_choice` is ignored.
      level: SHOULD
      basis: vendor
    - id: tools.serial
      says: >-
        With `parallel_tool_calls: false`, there is at most one call.
      level: SHOULD
      basis: conflict
    - id: tools.internal-stay-on
      says: >-
        A Mind still draws on its knowledge beside the caller's tools, even under `tool_choice: "none"`.
      level: SHOULD
      basis: guide

- area: Tool results
  section: Tool message format
  operations: [createCompletion]
  harm: validation
  rules:
    - id: results.used
      says: The answer after a round of calls uses each of its results.
      level: MUST
      basis: guide
      harm: function
    - id: results.earlier
      says: The Mind also sees the results of earlier rounds and turns.
      level: SHOULD
      basis: inferred
      harm: function
    - id: results.whole
      says: A result of several pages, or in any script, reaches the Mind whole and unchanged.
      level: SHOULD
      basis: guide
      harm: function
    - id: results.context
      says: The Mind also sees what was said before a call and beside it.
      level: SHOULD
      basis: guide
      harm: function
    - id: results.any-order
      says: The results of parallel calls may come in any order, and each stays with its call.
      level: SHOULD
      basis: inferred
      harm: function
    - id: results.malformed-arguments
      says: A call whose `arguments` is malformed is answered with 400.
      level: MUST
      basis: guide
    - id: results.id-required
      says: A result without `tool_call_id` is answered with 400.
      level: MUST
      basis: guide
    - id: results.unknown-id
      says: A result for a call that was never made is answered with 400.
      level: MUST
      basis: guide
    - id: results.before-call
      says: A result that comes before its call is answered with 400.
      level: MUST
      basis: guide
    - id: results.name-mismatch
      says: A result whose `name` is not that of its call is answered with 400.
      level: SHOULD
      basis: inferred
    - id: results.duplicate
      says: A second result for the same call is answered with 400.
      level: MUST
      basis: guide
    - id: results.missing
      says: A call without a result is answered with 400.
      level: MUST
      basis: guide

- area: Streaming
  section: Not in the guide
  operations: [createCompletion]
  harm: detail
  rules:
    - id: stream.events
      says: >-
        `responseMode: "stream"` gives an event stream of `start`, one `result` and `done`, with a comment while it
        waits long.
      level: SHOULD
      basis: vendor
      harm: function
    - id: stream.padding
      says: The stream opens with a comment of about 2 KB.
      level: SHOULD
      basis: vendor
    - id: stream.result
      says: The `result` event has the body that the request would get without streaming.
      level: SHOULD
      basis: vendor
      harm: function
    - id: stream.plain-errors
      says: A fault of the body's size or shape is a plain 413 or 400.
      level: SHOULD
      basis: vendor
    - id: stream.error-event
      says: >-
        An error that is not about the body keeps its status, in one `error` event or as plain HTTP.
      level: SHOULD
      basis: vendor
    - id: stream.heartbeat
      says: A waiting stream gets a heartbeat comment every 15 seconds.
      level: SHOULD
      basis: vendor
      unobservable: The gate does not time comments. When a stream does wait long, stream.events asks for at least one.
    - id: stream.disconnect
      says: A client that disconnects cancels the generation.
      level: SHOULD
      basis: vendor
      unobservable: A cancelled generation leaves nothing to read.
