openapi: 3.1.0
info:
  title: Minds Chat API (unofficial)
  version: "2027-01-04"
  description: |
    Written by hand from the vendor's Chat API guide and never checked against the live service. The Chat API is the
    operations tagged `chats` and `completions`. Any others rest on the vendor's OpenAPI document alone.

    The guide is the basis of everything here unless `x-basis` says otherwise: `vendor` (only the vendor's
    OpenAPI document says so), `conflict` (the two disagree and the guide is followed) or `inferred` (no source
    says). As a string it covers a whole schema, as a map single keywords, where `presence` stands for a field's
    being required. `x-expected`, `x-hint` and `x-message` word the mock's 400s. Requests and responses may carry
    unknown fields.
servers:
  - url: /
    description: The server that this document came from.
security:
  - apiKey: []
tags:
  - {name: chats, description: Conversations whose history the server keeps.}
  - {name: completions, description: Single requests that carry their own history.}

paths:
  /api/v1/minds/{mindId}/completion:
    post:
      operationId: createCompletion
      tags: [completions]
      summary: Ask a Mind, keeping no state
      x-max-bytes: 1048576
      parameters:
        - $ref: "#/components/parameters/MindId"
        - name: x-locale
          in: header
          description: The reply's language when the body names none.
          schema: {type: string, examples: [fr]}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CompletionRequest"}
      responses:
        "200":
          description: |
            The reply. With `responseMode: stream` it is an event stream: a comment of about 2 KB, a `start` event,
            a `: heartbeat` comment every 15 seconds, one `result` (a Completion) or `error` event, then `done`.
            In a stream, only faults of the body's size or shape keep their HTTP status.
          headers: &rateHeaders
            RateLimit-Limit: {$ref: "#/components/headers/RateLimitLimit"}
            RateLimit-Remaining: {$ref: "#/components/headers/RateLimitRemaining"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Completion"}
            text/event-stream:
              schema: {$ref: "#/components/schemas/CompletionEvent"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "500": {$ref: "#/components/responses/GenerationFailed"}
        "502": {$ref: "#/components/responses/ConnectionFailed"}
        "503": {$ref: "#/components/responses/MeteringDown"}

  /api/v1/chats/{chatId}/messages:
    post:
      operationId: sendMessage
      tags: [chats]
      summary: Send a message, or store a note
      x-max-bytes: 1048576
      parameters:
        - $ref: "#/components/parameters/ChatId"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MessageRequest"}
      responses:
        "200":
          description: The shape depends on the kind of chat, and on whether the message is a note.
          headers: &chatHeaders
            <<: *rateHeaders
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MessageReply"}
        "202":
          description: |
            Members of the Study are still training. The answer will be among the Study's messages.
            The same `clientRequestId` gets the same receipt.
          headers: *chatHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueuedQuestion"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "402": {$ref: "#/components/responses/PaymentRequired"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "500": {$ref: "#/components/responses/GenerationFailed"}
        "503": {$ref: "#/components/responses/MeteringDown"}

  /api/v1/chats:
    post:
      operationId: createChat
      tags: [chats]
      summary: Create a chat
      x-max-bytes: 1048576
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ChatRequest"}
      responses:
        "201":
          description: A new chat.
          headers: *chatHeaders
          content: &chatContent
            application/json:
              schema: {$ref: "#/components/schemas/ChatEnvelope"}
          links: &chatLinks
            sendMessage:
              operationId: sendMessage
              parameters: {chatId: "$response.body#/data/id"}
            deleteChat:
              operationId: deleteChat
              parameters: {chatId: "$response.body#/data/id"}
        "200":
          description: The thread that already exists on this Study answer.
          headers: *chatHeaders
          content: *chatContent
          links: *chatLinks
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "402": {$ref: "#/components/responses/PaymentRequired"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "500": {$ref: "#/components/responses/ServerError"}

  /api/v1/chats/{chatId}:
    delete:
      operationId: deleteChat
      tags: [chats]
      summary: Delete a chat and its messages
      parameters:
        - $ref: "#/components/parameters/ChatId"
      responses:
        "204":
          description: Deleted. There is no body. The chat's Minds and Audiences remain.
          headers: *chatHeaders
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "500": {$ref: "#/components/responses/ServerError"}

  /api/v1/model-connections:
    get:
      operationId: listModelConnections
      tags: [completions]
      summary: List the team's model connections
      parameters:
        - name: cursor
          in: query
          description: The previous page's `nextCursor`.
          schema: {$ref: "#/components/schemas/Uuid"}
      responses:
        "200":
          description: One page of connections, without their credentials.
          headers: *rateHeaders
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ConnectionPage"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyRequests"}
        "500": {$ref: "#/components/responses/ServerError"}

components:
  securitySchemes:
    apiKey: {type: http, scheme: bearer}

  parameters:
    MindId:
      name: mindId
      in: path
      required: true
      example: 4774888e-0a03-40d7-979b-39b47c4c049c
      schema:
        $ref: "#/components/schemas/Uuid"
        x-message: Mind ID is required
    ChatId:
      name: chatId
      in: path
      required: true
      schema: {$ref: "#/components/schemas/Uuid"}

  headers:
    RateLimitLimit:
      description: Requests that the account may make in each one-minute window; 300 unless configured.
      schema: {type: integer, minimum: 1}
    RateLimitRemaining:
      description: Requests left in this window.
      schema: {type: integer, minimum: 0}
    RetryAfter:
      description: Seconds until the window ends, or an HTTP date.
      required: true
      schema: {type: string}
    CacheControl:
      description: Errors of this operation carry it too.
      schema: {type: string, default: "private, no-store"}

  responses:
    BadRequest:
      description: |
        The request breaks a rule. `data.errorType` is `unsupported_model_capability` when the model refused;
        `data.code` is `MODEL_CONNECTION_MEDIA_UNVERIFIED` for media sent to a model connection.
      content: &errorContent
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: The key is missing, malformed or unknown.
      content: *errorContent
    PaymentRequired:
      description: A marketplace Audience is unpaid (`MARKETPLACE_ADDON_REQUIRED`).
      content: *errorContent
    Forbidden:
      description: The Mind, chat, upload or team is not the caller's, or a plan cap is reached (`PLAN_LIMIT`).
      content: *errorContent
    NotFound:
      description: It does not exist, or the caller may not know that it does.
      content: *errorContent
    Conflict:
      description: |
        A Mind is untrained (`SPARK_NOT_READY`), no member of a Study can answer (`PANEL_MINDS_NOT_READY`),
        or a connection's revision is out of date.
      content: *errorContent
    TooLarge:
      description: The body, as sent, has more bytes than the operation's `x-max-bytes`. Checked before any look-up.
      content: *errorContent
    TooManyRequests:
      description: The account has used up its window.
      headers:
        <<: *rateHeaders
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content: *errorContent
    GenerationFailed:
      description: Generating failed. The provider is not named and the reserved responses are refunded.
      content: *errorContent
    ServerError:
      description: The service failed unexpectedly.
      content: *errorContent
    ConnectionFailed:
      description: The model connection's endpoint failed. No other model is tried.
      content: *errorContent
    MeteringDown:
      description: Usage cannot be recorded (`USAGE_METERING_UNAVAILABLE`).
      content: *errorContent

  schemas:
    Uuid:
      type: string
      description: Compared without regard to case.
      pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"
      x-expected: a UUID
    Text:
      type: string
      pattern: "\\S"
      x-expected: a string with more than white space
    Provider:
      type: string
      enum: [openai, anthropic, google]
      x-message: "Unsupported provider: '{value}'. Supported providers: openai, anthropic, google."
    Model:
      type: string
      minLength: 1
      description: One of `x-models`, or a retired id, which is forwarded. Anything else is refused.
      examples: [gpt-6-luna]
      x-models:
        openai: [gpt-6-astra, gpt-6.1-sol, gpt-6-luna]
        anthropic: [claude-fable-5-1, claude-opus-5-5, claude-sonnet-5-5, claude-haiku-4-5-20251001]
        google: [gemini-3.8-flash, gemini-3.5-flash-lite]
      x-prefixes:
        openai: [gpt-, o1, o3, o4, chatgpt-]
        anthropic: [claude-]
        google: [gemini-]
    EndUserName:
      type: [string, "null"]
      description: Whom to address. Absent, null or empty, the Mind uses no name at all.
    ShortEndUserName:
      type: [string, "null"]
      description: The same as EndUserName, in a chat.
      maxLength: 120
      x-basis: {maxLength: vendor}

    ChatRequest:
      type: object
      description: Exactly one of `mindId`, `mindIds` and `audienceIds` must be non-empty. Duplicates are dropped.
      x-retired-fields: {sparkId: mindId, sparkIds: mindIds, groupIds: audienceIds}
      properties:
        name: {type: string, description: "Defaults to `API Chat`, or `API Study` for a Study."}
        description: {type: [string, "null"]}
        mindId: {$ref: "#/components/schemas/Uuid"}
        mindIds: {type: array, items: {$ref: "#/components/schemas/Uuid"}}
        audienceIds: {type: array, items: {$ref: "#/components/schemas/Uuid"}}
        responseThread: {$ref: "#/components/schemas/ResponseThread"}
      examples:
        - {name: Engines, mindId: 4774888e-0a03-40d7-979b-39b47c4c049c}
        - {audienceIds: [550e8400-e29b-41d4-a716-446655440000]}
    ResponseThread:
      type: object
      description: Follows up the selected Mind's answer in a Study, with that Study's context and files.
      required: [studyId, messageId]
      additionalProperties: false
      x-basis: {additionalProperties: vendor}
      properties:
        studyId: {$ref: "#/components/schemas/Uuid"}
        messageId: {type: string, minLength: 1}
    ChatEnvelope:
      type: object
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Chat"}
      examples:
        - data:
            id: 0b9d2c1e-6a55-4f0e-9c3b-7e1f4a2d8c60
            name: Engines
            description: null
            createdAt: "2026-01-01T09:00:00.000Z"
            minds: [{id: 4774888e-0a03-40d7-979b-39b47c4c049c, name: Ada Lovelace, discipline: mathematician}]
    Chat:
      type: object
      description: "A Study chat has `type: study` and `audiences`; any other has `minds`."
      required: [id, name, createdAt]
      if: {required: [type], properties: {type: {const: study}}}
      then:
        required: [audiences, description]
        properties:
          description: {x-basis: {presence: conflict}}
      else: {required: [minds, description]}
      properties:
        id: {type: string, minLength: 1}
        name: {type: string}
        description: {type: [string, "null"]}
        createdAt: {type: string, format: date-time}
        type: {type: string, examples: [study]}
        minds: {type: array, items: {$ref: "#/components/schemas/ChatMind"}}
        audiences: {type: array, items: {$ref: "#/components/schemas/ChatAudience"}}
    ChatMind:
      type: object
      required: [id, name, discipline]
      properties:
        id: {type: string}
        name: {type: string}
        discipline: {type: [string, "null"], x-basis: {presence: conflict}}
    ChatAudience:
      type: object
      x-basis: vendor
      required: [id, name, mindCount]
      properties:
        id: {type: string}
        name: {type: string}
        mindCount: {type: integer, minimum: 0}

    MessageRequest:
      type: object
      description: |
        Needs `content` or `message`. `response_format`, `tools` and `tool_choice` are checked on every chat and
        applied on those with one Mind.
      dependentRequired: {model: [provider], provider: [model]}
      if: {not: {required: [message]}}
      then:
        required: [content]
        properties:
          content: {$ref: "#/components/schemas/Text"}
      dependentSchemas:
        modelConnection: {not: {}, x-expected: "absent: a model connection works on completions only"}
      properties:
        content: {type: string}
        message: {$ref: "#/components/schemas/Text", description: Alias of `content`; wins when both are sent.}
        role:
          type: string
          enum: [user, system]
          description: "`system` stores a note for later turns. Nothing is generated or charged."
          x-basis: {enum: vendor}
        model: {$ref: "#/components/schemas/Model"}
        provider: {$ref: "#/components/schemas/Provider"}
        endUserName: {$ref: "#/components/schemas/ShortEndUserName"}
        userDisplayName: {$ref: "#/components/schemas/ShortEndUserName"}
        userName: {$ref: "#/components/schemas/ShortEndUserName"}
        response_format: {$ref: "#/components/schemas/MessageResponseFormat"}
        tools: {$ref: "#/components/schemas/Tools", x-basis: vendor}
        tool_choice: {$ref: "#/components/schemas/ToolChoice", x-basis: vendor}
        clientRequestId: {$ref: "#/components/schemas/Uuid", x-basis: vendor}
      examples:
        - {content: "What could the Analytical Engine do?"}
        - {content: Keep answers short., role: system}
    MessageReply:
      type: object
      description: |
        One Mind's reply has `content`, that of several `messages`, a Study's `outputData`, and a note's receipt `role`.
      # Client generators choose badly among alternatives. They read `properties`, and validators read `then` too.
      if: {type: object}
      then:
        anyOf:
          - $ref: "#/components/schemas/SingleReply"
          - $ref: "#/components/schemas/MultiReply"
          - $ref: "#/components/schemas/StudyReply"
          - $ref: "#/components/schemas/NoteReceipt"
      x-basis: {properties: inferred}
      properties:
        content: {type: string}
        messageId: {type: string}
        parsed: {}
        tool_calls: {$ref: "#/components/schemas/ToolCalls"}
        metadata: {$ref: "#/components/schemas/Metadata"}
        messages: {type: array, items: {$ref: "#/components/schemas/MindMessage"}}
        outputData: {$ref: "#/components/schemas/StudyOutput"}
        leftOutMinds: {type: array, items: {$ref: "#/components/schemas/LeftOutMind"}}
        role: {type: string}
    SingleReply:
      type: object
      required: [content, messageId]
      properties:
        content: {type: string}
        messageId: {type: string, minLength: 1}
        parsed: {x-basis: vendor}
        tool_calls: {$ref: "#/components/schemas/ToolCalls", x-basis: vendor}
        metadata: {$ref: "#/components/schemas/Metadata"}
      examples:
        - {content: It could weave algebra., messageId: c7k2m9x4q1w8e5r3t6y0u2i4o}
    MultiReply:
      type: object
      required: [messages]
      properties:
        messages:
          type: array
          minItems: 1
          maxItems: 5
          x-basis: {minItems: vendor, maxItems: vendor}
          items: {$ref: "#/components/schemas/MindMessage"}
      examples:
        - messages:
            - content: Start with the numbers.
              messageId: c1a2b3c4d5e6f7a8b9c0d1e2f
              mind: {id: 4774888e-0a03-40d7-979b-39b47c4c049c, name: Ada Lovelace}
    MindMessage:
      type: object
      required: [content, messageId, mind]
      x-basis: {required: vendor}
      properties:
        content: {type: string}
        messageId: {type: string, minLength: 1}
        mind: {$ref: "#/components/schemas/Speaker"}
        metadata: {$ref: "#/components/schemas/Metadata"}
    Speaker:
      type: object
      x-basis: vendor
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: string}
    StudyReply:
      type: object
      required: [outputData]
      properties:
        outputData: {$ref: "#/components/schemas/StudyOutput"}
        leftOutMinds: {type: array, x-basis: vendor, items: {$ref: "#/components/schemas/LeftOutMind"}}
      examples:
        - outputData:
            title: Would you switch?
            type: categorical
            audiences:
              - {audience: Buyers, value: "Yes", answers: [{value: "Yes", persona: Maya Chen, message: Gladly.}]}
    StudyOutput:
      type: object
      required: [title, type, audiences]
      x-basis: {required: vendor, properties: vendor}
      properties:
        title: {type: string}
        type: {type: string, enum: [scale, categorical, multiselect, qualitative]}
        audiences: {type: array, items: {$ref: "#/components/schemas/AudienceResult"}}
    AudienceResult:
      type: object
      required: [audience, value, answers]
      properties:
        audience: {type: string}
        value: {type: string}
        answers: {type: array, items: {$ref: "#/components/schemas/StudyAnswer"}}
    StudyAnswer:
      type: object
      required: [value, persona, message]
      properties:
        value: {type: string}
        persona: {type: string}
        message: {type: string}
    LeftOutMind:
      type: object
      required: [mindId, name, audienceId]
      properties:
        mindId: {type: string}
        name: {type: string}
        audienceId: {type: string}
    NoteReceipt:
      type: object
      required: [messageId, role]
      properties:
        messageId: {type: string, minLength: 1}
        role: {type: string, const: system}
      examples:
        - {messageId: c9z8y7x6w5v4u3t2s1r0q9p8o, role: system}
    QueuedQuestion:
      type: object
      x-basis: vendor
      required: [status, questionBlockId, clientRequestId]
      properties:
        status: {type: string, enum: [queued, preparing]}
        questionBlockId: {type: string}
        clientRequestId: {type: string}
        waitingFor: {type: integer, minimum: 1, description: How many members are still training.}
        leftOutMinds: {type: array, items: {$ref: "#/components/schemas/LeftOutMind"}}

    CompletionRequest:
      type: object
      properties:
        messages:
          type: array
          description: |
            The whole conversation, oldest first. It must not end with the assistant. Absent or empty, the Mind greets.
          maxItems: 100
          x-max-attachments: 100
          x-basis: {maxItems: vendor}
          items: {$ref: "#/components/schemas/Message"}
        model: {$ref: "#/components/schemas/Model"}
        provider: {$ref: "#/components/schemas/Provider"}
        modelConnection: {$ref: "#/components/schemas/ConnectionChoice"}
        endUserName: {$ref: "#/components/schemas/EndUserName"}
        userDisplayName: {$ref: "#/components/schemas/EndUserName"}
        userName: {$ref: "#/components/schemas/EndUserName"}
        language:
          type: string
          description: A hint; a Mind with a language of its own may keep it.
          enum: [en, de, es, fr, zh, tr, ar, ja, ko]
          x-basis: {enum: vendor}
        generateImage: {type: boolean}
        response_format: {$ref: "#/components/schemas/ResponseFormat"}
        tools: {$ref: "#/components/schemas/Tools"}
        tool_choice: {$ref: "#/components/schemas/ToolChoice"}
        parallel_tool_calls: {type: boolean, description: True unless sent.}
        responseMode: {type: string, enum: [sync, stream], x-basis: vendor}
        sourcePolicy:
          type: string
          enum: [auto, request_only, knowledge_only]
          description: Can tighten the Mind's saved policy, never loosen it.
          x-basis: vendor
        citationMarkers:
          type: string
          enum: [inline, none]
          description: "`none` keeps `[[CITE:n]]` markers out of the content."
          x-basis: vendor
        participants: {type: array, maxItems: 100, items: {type: string, maxLength: 200}, x-basis: vendor}
      examples:
        - messages: [{role: user, content: "How efficient are perovskite cells?"}]
    Message:
      type: object
      required: [role, content]
      properties:
        role: {type: string, enum: [system, user, assistant, tool]}
        content:
          type: [string, array]
          maxItems: 128
          items: {$ref: "#/components/schemas/ContentPart"}
          x-basis: {maxItems: vendor}
          x-hint: 'A turn with only tool calls is {"role": "assistant", "content": "", "tool_calls": [...]}'
        name: {type: string, description: "On a tool result, the name of the tool that was called."}
        tool_call_id: {type: string, minLength: 1}
        tool_calls: {type: array, items: {$ref: "#/components/schemas/ToolCall"}}
        metadata: {$ref: "#/components/schemas/MessageMetadata"}
      dependentSchemas: &providerFields
        providerOptions: {not: {}, x-expected: "absent: the service sets a provider's options itself", x-basis: vendor}
      if: {required: [role], properties: {role: {const: user}}}
      then:
        properties:
          content:
            pattern: "\\S"
            minItems: 1
            x-basis: {minItems: inferred}
            x-expected: more than white space in a user message
      else:
        if: {required: [role], properties: {role: {const: system}}}
        then:
          properties:
            content: {type: string, x-expected: a string in a system message}
        else:
          if: {required: [role], properties: {role: {const: tool}}}
          then:
            if: {properties: {content: {type: string}}}
            then: {required: [tool_call_id]}
    ContentPart:
      type: object
      description: No source gives the shapes. These are the Vercel AI SDK's, whose terms the vendor's document uses.
      required: [type]
      x-basis: inferred
      x-hint: &parts 'Parts are {"type": "text", "text"}, {"type": "image", "image"} or {"type": "file", "data", "mediaType"}'
      properties:
        type: {type: string, enum: [text, reasoning, image, file, tool-call, tool-result], x-hint: *parts}
        text: {type: string}
        image: {type: string}
        data: {type: string}
        mediaType: {type: string}
        toolCallId: {type: string, minLength: 1}
        toolName: {type: string, minLength: 1}
        input: {type: object, additionalProperties: true}
        output: {description: 'A tool''s result, as in `{"type": "json", "value": ...}`.'}
      dependentSchemas: *providerFields
      if: {properties: {type: {enum: [text, reasoning]}}}
      then: {required: [text]}
      else:
        if: {properties: {type: {const: image}}}
        then: {required: [image]}
        else:
          if: {properties: {type: {const: file}}}
          then: {required: [data, mediaType]}
          else:
            if: {properties: {type: {const: tool-call}}}
            then: {required: [toolCallId, toolName, input]}
            else:
              if: {properties: {type: {const: tool-result}}}
              then: {required: [toolCallId, toolName, output]}
    MessageMetadata:
      type: object
      properties:
        attachedFiles: {type: array, items: {$ref: "#/components/schemas/Attachment"}}
    Attachment:
      type: object
      description: |
        Has `url` or `path`, never both; with neither it is skipped. A file that cannot be processed fails no request.
      if: {required: [url]}
      then: {not: {required: [path]}, x-expected: "either url or path, not both"}
      properties:
        url: {$ref: "#/components/schemas/FileUrl"}
        path: {type: string, minLength: 1}
        name: {type: string}
        type: {type: string}
        description: {type: string}
        transcription: {type: string}
    FileUrl:
      type: string
      pattern: "^([hH][tT][tT][pP][sS]?://|/api/uploads/)\\S"
      x-expected: an HTTP or HTTPS URL, or the URL of an imported file
    ConnectionChoice:
      type: object
      description: Replaces `model` and `provider`. The revision must be the current one.
      required: [id, revision]
      additionalProperties: false
      x-basis: {additionalProperties: vendor}
      properties:
        id: {$ref: "#/components/schemas/Uuid"}
        revision: {type: integer, minimum: 1, x-basis: {minimum: vendor}}
    ResponseFormat: &responseFormat
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [text, json_object, json_schema]}
        json_schema: {$ref: "#/components/schemas/NamedSchema"}
      if: {required: [type], properties: {type: {const: json_schema}}}
      then: {required: [json_schema]}
    # With `x-basis` beside a reference to this object, generated clients lose its type and send null for it.
    MessageResponseFormat: {<<: *responseFormat, x-basis: vendor}
    NamedSchema:
      type: object
      required: [name, schema]
      properties:
        name: {type: string, minLength: 1}
        description: {type: string}
        schema: {type: object, additionalProperties: true}
        strict: {type: boolean, description: True unless sent.}
    Tools:
      type: array
      description: Names are unique.
      maxItems: 128
      items: {$ref: "#/components/schemas/Tool"}
    Tool:
      type: object
      required: [name, description, parameters]
      x-hint: 'A Minds tool is flat: {"name": "...", "description": "...", "parameters": {...}}'
      properties:
        name:
          type: string
          minLength: 1
          x-expected: a name that no internal tool has
          not: {$ref: "#/components/schemas/InternalTool"}
        description: {type: string, x-basis: conflict}
        parameters: {type: object, additionalProperties: true, x-basis: conflict}
        strict: {type: boolean, description: True unless sent.}
    InternalTool:
      anyOf:
        - enum: [GET_SPARK_RAG, WEB_SEARCH, GENERATE_IMAGE, DISPLAY_IMAGE, DOCUMENT_PROCESSING, ANALYZE_LINK]
        - {enum: [GET_IMAGE_DETAILS], x-basis: vendor}
    ToolChoice:
      description: "`auto` unless sent. Ignored when there are no tools."
      x-expected: '"auto", "required", "none" or {"name": "..."}'
      anyOf:
        - $ref: "#/components/schemas/ToolMode"
        - $ref: "#/components/schemas/NamedTool"
    ToolMode: {type: string, enum: [auto, required, none]}
    NamedTool:
      type: object
      required: [name]
      properties:
        name: {type: string, minLength: 1}
    ToolCalls: {type: array, minItems: 1, items: {$ref: "#/components/schemas/ToolCall"}}
    ToolCall:
      type: object
      required: [id, name, arguments]
      x-hint: &flatCall 'A Minds tool call is flat, with decoded arguments: {"id": "...", "name": "...", "arguments": {...}}'
      properties:
        id: {type: string, minLength: 1}
        name: {type: string, minLength: 1}
        arguments: {type: object, additionalProperties: true, x-hint: *flatCall}
    Completion:
      type: object
      required: [content]
      properties:
        messageId: {type: string, minLength: 1}
        content: {type: string, description: May be empty beside tool calls or images.}
        parsed: {description: The value of `content`; only with a JSON `response_format`.}
        tool_calls: {$ref: "#/components/schemas/ToolCalls"}
        metadata: {$ref: "#/components/schemas/Metadata"}
      examples:
        - messageId: msg_0f1e2d3c4b5a69788796a5b4c3d2e1f0
          content: Tandem cells pass 30 percent. [[CITE:0]]
          metadata: {ragCitations: [{id: solar-1, displaySource: Mind knowledge, similarity: 0.8}]}
        - content: ""
          tool_calls: [{id: call_1, name: get_tide, arguments: {port: Brest}}]
    Metadata:
      type: object
      properties:
        ragCitations: {type: array, items: {$ref: "#/components/schemas/Citation"}}
        images: {type: array, items: {$ref: "#/components/schemas/Image"}}
        knowledgeRetrieval: {$ref: "#/components/schemas/KnowledgeRetrieval"}
        sourcePolicy: {type: string, x-basis: vendor}
    Citation:
      type: object
      required: [id, displaySource, similarity]
      properties:
        id: {type: string}
        displaySource: {type: string}
        similarity: {type: number, minimum: 0, maximum: 1, x-basis: {presence: conflict}}
    Image:
      type: object
      required: [id, url, filename, description, source]
      properties:
        id: {type: string}
        url: {type: string}
        filename: {type: string}
        description: {type: string}
        source: {type: string, examples: [generated]}
    KnowledgeRetrieval:
      type: object
      required: [status, retrievalAttempted, chunksFound, sourceCount, sources]
      properties:
        status: {type: string, enum: [grounded, fallback]}
        retrievalAttempted: {type: boolean, x-basis: vendor}
        chunksFound: {type: integer, minimum: 0, x-basis: vendor}
        sourceCount: {type: integer, minimum: 0, x-basis: vendor}
        sources: {type: array, items: {$ref: "#/components/schemas/KnowledgeSource"}, x-basis: vendor}
    KnowledgeSource:
      type: object
      required: [title, sourceType]
      properties:
        title: {type: string}
        sourceType: {type: string, enum: [mind_knowledge]}
    CompletionEvent:
      type: object
      description: One event of a completion's stream.
      required: [event, data]
      properties:
        event: {type: string, enum: [start, result, error, done]}
        data:
          type: string
          contentMediaType: application/json
          contentSchema:
            anyOf:
              - $ref: "#/components/schemas/StartEvent"
              - $ref: "#/components/schemas/Completion"
              - $ref: "#/components/schemas/ErrorEvent"
              - $ref: "#/components/schemas/DoneEvent"
    StartEvent:
      type: object
      required: [type, timestamp]
      properties:
        type: {type: string, const: start}
        timestamp: {type: integer, minimum: 100000000000, description: Milliseconds since 1970.}
    ErrorEvent:
      type: object
      required: [type, status, message]
      properties:
        type: {type: string, const: error}
        status: {type: integer, minimum: 400, maximum: 599}
        message: {type: string}
        errorType: {type: string}
    DoneEvent:
      type: object
      required: [type]
      properties:
        type: {type: string, const: done}

    ConnectionPage:
      type: object
      required: [data, pagination]
      x-basis: {type: inferred}
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Connection"}, x-basis: inferred}
        pagination: {$ref: "#/components/schemas/Cursor"}
    Connection:
      type: object
      required: [id, name, protocol, revision, capabilities]
      properties:
        id: {type: string}
        name: {type: string}
        protocol: {type: string, enum: [openai_chat_completions, openai_responses, anthropic_messages]}
        revision: {type: integer}
        capabilities: {type: array, items: {type: string, enum: [text, streaming, structured_output, tools]}}
    Cursor:
      type: object
      x-basis: vendor
      properties:
        nextCursor: {type: [string, "null"]}

    Error:
      type: object
      required: [statusCode, statusMessage, message, url, error]
      properties:
        statusCode: {type: integer, description: Equal to the HTTP status.}
        statusMessage: {type: string, minLength: 1}
        message: {type: string, x-basis: vendor}
        url: {type: string, description: The request's path., x-basis: vendor}
        error: {type: boolean, const: true, x-basis: vendor}
        data: {$ref: "#/components/schemas/ErrorData"}
      examples:
        - {statusCode: 404, statusMessage: Chat not found, message: Chat not found, url: /api/v1/chats, error: true}
    ErrorData:
      type: object
      x-basis: inferred
      additionalProperties: true
      properties:
        errorType: {type: string, examples: [unsupported_model_capability, ai_generation_error]}
        code: {type: string, examples: [PLAN_LIMIT, SPARK_NOT_READY]}
        limitType: {type: string, description: "With `PLAN_LIMIT`, as are the next three.", examples: [responses]}
        currentPlan: {type: string}
        limit: {type: number}
        current: {type: number}
        mindId: {type: string, description: "With `SPARK_NOT_READY`, as is the next one."}
        trainingStatus: {type: string}
        cause: {type: string, description: "With `PANEL_MINDS_NOT_READY`, as are the next five."}
        studyId: {type: string}
        notReadyCount: {type: integer}
        failedCount: {type: integer}
        trainingCount: {type: integer}
        notReady: {type: array, items: {$ref: "#/components/schemas/UnreadyMind"}}
    UnreadyMind:
      type: object
      required: [mindId, name, audienceId, trainingStatus]
      properties:
        mindId: {type: string}
        name: {type: string}
        audienceId: {type: string}
        trainingStatus: {type: string, enum: [queued, running, failed]}
    PlanLimit:
      type: object
      description: The `data` of a 403 at a plan cap.
      required: [code, limitType, currentPlan, limit]
      properties:
        code: {type: string, const: PLAN_LIMIT}
        limitType: {type: string, enum: [flows, messages, responses, audienceMembers, minds]}
        currentPlan: {type: string}
        limit: {type: number}
        current: {type: number}
        periodEnd: {type: [string, "null"]}
    MindNotReady:
      type: object
      description: The `data` of a 409 for an untrained Mind.
      required: [code, mindId, trainingStatus]
      properties:
        code: {type: string, const: SPARK_NOT_READY}
        mindId: {type: string}
        trainingStatus: {type: string}
