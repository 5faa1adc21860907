openapi: 3.1.0
info:
  title: minds-mock control API
  version: "1"
  description: |
    Arranges and inspects the mock's sandboxes. The sandbox `default` always exists and serves the plain keys.
    No key is needed. Requests from web pages of other origins are refused with 403.
servers:
  - url: /_mock

paths:
  /sandboxes:
    post:
      operationId: createSandbox
      summary: Create a sandbox, and get the API keys that select it
      parameters:
        - {name: seed, in: query, description: The server's unless given., schema: {type: integer}}
      responses:
        "201":
          description: A fresh copy of the world.
          content: &sandbox
            application/json:
              schema: {$ref: "#/components/schemas/Sandbox"}
        default: &error {$ref: "#/components/responses/Error"}
  /sandboxes/{sandbox}:
    get:
      operationId: getSandbox
      summary: Get a sandbox's keys and ids
      parameters: &sandboxOnly
        - &sandboxId {name: sandbox, in: path, required: true, example: default, schema: {type: string}}
      responses:
        "200": {description: The sandbox., content: *sandbox}
        default: *error
    delete:
      operationId: deleteSandbox
      summary: Delete a sandbox; its keys stop working
      parameters: *sandboxOnly
      responses: &done
        "204": {description: Done.}
        default: *error
  /sandboxes/{sandbox}/reset:
    post:
      operationId: resetSandbox
      summary: Make a sandbox as good as new, with the same keys
      parameters: *sandboxOnly
      responses: *done
  /sandboxes/{sandbox}/scripts:
    post:
      operationId: addScript
      summary: Script replies
      parameters: *sandboxOnly
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Script"}
      responses:
        "201":
          description: The id under which the journal names the script.
          content:
            application/json:
              schema: {type: object, required: [id], properties: {id: {type: string}}}
        default: *error
  /sandboxes/{sandbox}/faults:
    post:
      operationId: addFault
      summary: Make the next requests fail
      parameters: *sandboxOnly
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Fault"}
      responses: *done
  /sandboxes/{sandbox}/journal:
    get:
      operationId: readJournal
      summary: Read the requests so far, oldest first
      parameters: *sandboxOnly
      responses:
        "200":
          description: The journal.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Journal"}
        default: *error
  /sandboxes/{sandbox}/clock:
    post:
      operationId: advanceClock
      summary: Move timestamps and rate windows forward
      parameters: *sandboxOnly
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [seconds]
              additionalProperties: false
              properties:
                seconds: {type: number, minimum: 0, maximum: 1000000000}
      responses: *done
  /sandboxes/{sandbox}/revocations:
    post:
      operationId: revokeGrant
      summary: Take a Mind or an Audience away from an account
      parameters: *sandboxOnly
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              additionalProperties: false
              properties:
                id: {type: string}
                account: {type: string, default: owner}
      responses: *done
  /sandboxes/{sandbox}/accounts/{account}:
    patch:
      operationId: changeAccount
      summary: Set an account's limits
      parameters: [*sandboxId, {name: account, in: path, required: true, example: owner, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                responses: {type: integer, minimum: 0, maximum: 1000000000, description: How many are left.}
                rateLimit: {type: integer, minimum: 1, maximum: 1000000000}
                maxChats: {type: integer, minimum: 0, maximum: 1000000000}
      responses: *done
  /sandboxes/{sandbox}/chats/{id}:
    patch:
      operationId: transferChat
      summary: Give a chat to another account
      parameters: &sandboxAndId [*sandboxId, {name: id, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [owner]
              additionalProperties: false
              properties:
                owner: {type: string, examples: [other]}
      responses: *done
  /sandboxes/{sandbox}/minds/{id}:
    patch:
      operationId: setTraining
      summary: Finish a Mind's training, or start it again
      parameters: *sandboxAndId
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [training]
              additionalProperties: false
              properties:
                training: {type: string, enum: [queued, running, completed, failed]}
      responses: *done
  /sandboxes/{sandbox}/workspaces/{workspace}:
    patch:
      operationId: setWebSearch
      summary: Switch a workspace's web search
      parameters: [*sandboxId, {name: workspace, in: path, required: true, example: studio, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [webSearch]
              additionalProperties: false
              properties:
                webSearch: {type: boolean}
      responses: *done
  /sandboxes/{sandbox}/connections/{id}/revisions:
    post:
      operationId: bumpRevision
      summary: Give a model connection a new revision
      parameters: *sandboxAndId
      responses:
        "201":
          description: The new revision.
          content:
            application/json:
              schema: {type: object, required: [revision], properties: {revision: {type: integer}}}
        default: *error

components:
  responses:
    Error:
      description: The same envelope as in the Chat API.
      content:
        application/json:
          schema:
            type: object
            required: [statusCode, statusMessage]
            properties:
              statusCode: {type: integer}
              statusMessage: {type: string}
  schemas:
    Sandbox:
      type: object
      required: [id, apiKey, keys, mindId]
      properties:
        id: {type: string}
        apiKey: {type: string, description: The key of the account `owner`.}
        keys: {type: object, description: Every account's key by its handle., additionalProperties: {type: string}}
        mindId: {type: string, description: The default Mind.}
        mindIds: &ids {type: object, description: Ids by handle; only from a GET., additionalProperties: {type: string}}
        audienceIds: *ids
        connectionIds: *ids
    Script:
      type: object
      description: |
        Each time a Mind is to answer, the first script that matches gives its next reply. A reply that the request
        rules out, such as a call to an undeclared tool, does not match; the journal says why.
      required: [replies]
      additionalProperties: false
      properties:
        replies: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Reply"}}
        mind: {type: string, description: A Mind's id or its handle in the fixtures.}
        operation: {type: string, enum: [sendMessage, createCompletion]}
        contains: {type: string, description: "Text that the question must contain, in any case."}
        always: {type: boolean, default: false, description: The last reply repeats for ever.}
      examples:
        - {contains: refund, replies: [{content: Refunds take five days.}]}
    Reply:
      type: object
      additionalProperties: false
      properties:
        content: {type: string}
        parsed: {description: "For a request with a JSON `response_format`. `content` becomes its text."}
        tool_calls:
          type: array
          items:
            type: object
            required: [name, arguments]
            additionalProperties: false
            properties:
              id: {type: string, description: Generated unless given.}
              name: {type: string}
              arguments: {type: object}
        citations: {type: array, description: Becomes `metadata.ragCitations`., items: {type: object}}
        value: {type: string, description: "In a Study, the member's `value`."}
    Fault:
      type: object
      description: Strikes the next requests in which it could really happen.
      required: [kind]
      additionalProperties: false
      properties:
        kind:
          type: string
          enum: [rate_limit, plan_limit, not_ready, metering_down, generation_error, unsupported_capability,
                 stream_error, stream_cut, summary_failure, summary_delay, delay]
        times: {type: integer, minimum: 1, maximum: 1000000000, default: 1}
        operation: {type: string, description: Only this operation id of the Chat API.}
        seconds:
          type: number
          minimum: 0
          maximum: 86400
          default: 1
          description: The length of a delay, or the `Retry-After` of a rate limit.
      examples:
        - {kind: rate_limit, times: 2, seconds: 0}
    Journal:
      type: object
      required: [entries, dropped]
      properties:
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        dropped: {type: integer, description: Oldest entries that were dropped to stay within the memory limit.}
    Entry:
      type: object
      required: [operation, method, path, account, request, status, response, streamed, faults, generations]
      properties:
        operation: {type: string}
        method: {type: string}
        path: {type: string}
        account: {type: string, description: Its handle; empty when the key was refused.}
        request: {description: "The body as JSON, or as text when it was none. Null when absent or too large."}
        status: {type: integer, description: "In a stream, that of the result or error; 499 if the client left."}
        response: {description: The JSON body.}
        streamed: {type: boolean}
        faults: {type: array, items: {type: string}}
        generations: {type: array, items: {$ref: "#/components/schemas/Generation"}}
    Generation:
      type: object
      description: One Mind's turn.
      required: [mindId, model, question, context, script, whyUnscripted]
      properties:
        mindId: {type: string}
        model: {type: string}
        question: {type: string}
        context:
          type: array
          description: All that the Mind saw besides the question and its persona.
          items:
            type: object
            required: [source, text]
            properties:
              source:
                type: string
                enum: [user, assistant, system, note, tool, file, study, summary, excerpt, participants, knowledge, web]
              text: {type: string}
              title: {type: string}
        script: {type: [string, "null"], description: The id of the script that answered.}
        whyUnscripted: {type: array, description: Why each script did not match., items: {type: string}}
