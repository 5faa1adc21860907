openapi: 3.1.0
info:
  title: minds-mock control API
  version: "1"
  description: |
    Arranges and inspects the mock's sandboxes. The sandbox `default` always exists and serves the plain keys.
    No key is needed. Web pages of other origins get 403, unless `minds-mock --allow-origin` names them.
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
  /sandboxes/{sandbox}/verify:
    post:
      operationId: verifySandbox
      summary: Check that every one-off script and every fault was used
      parameters: *sandboxOnly
      responses:
        "204": {description: All were used.}
        "409":
          $ref: "#/components/responses/Error"
          description: Some were not. `statusMessage` says which, and why.
        default: *error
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
              examples: [{seconds: 60}]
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
                account: {type: string, description: "Its handle; `owner` unless sent."}
              examples: [{id: 1d2e7b63-801f-4c64-9b68-4e2d6fac3b21, account: other}]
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
                maxMinds: {type: integer, minimum: 0, maximum: 1000000000}
              examples: [{responses: 1000000}]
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
      summary: Set the state of a Mind's training, and hold it there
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
                training: {$ref: "#/components/schemas/Status"}
              examples: [{training: completed}]
      responses: *done
  /sandboxes/{sandbox}/knowledge/{id}:
    patch:
      operationId: setIngestion
      summary: Set the state of a knowledge item's ingestion, and hold it there
      parameters: *sandboxAndId
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ingestion]
              additionalProperties: false
              properties:
                ingestion: {$ref: "#/components/schemas/Status"}
              examples: [{ingestion: completed}]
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
    Status: {type: string, enum: [queued, running, completed, failed]}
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
        mindName: {type: string, description: "A Mind's name, for one that the application has yet to create."}
        operation: {type: string, enum: [sendMessage, createCompletion, askStudy]}
        contains: {type: string, description: "Text in the question, whatever its case, spacing, messages and parts."}
        equals: {type: string, description: "The whole question, compared in the same way. A greeting's is empty."}
        system: {type: string, description: "Text in a system message, a chat's note or the Mind's own prompt."}
        always:
          type: boolean
          description: The last reply repeats for ever, each time after the tool calls that lead up to it.
        optional: {type: boolean, description: The script may stay unused.}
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
              arguments: {type: object, additionalProperties: true}
        citations:
          type: array
          description: Becomes `metadata.ragCitations`.
          items: {type: object, additionalProperties: true}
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
                 stream_error, stream_cut, summary_failure, summary_delay, delay, training_failure, training_hold,
                 ingestion_failure, ingestion_hold, bad_gateway, gateway_timeout, connection_drop, response_lost,
                 response_cut, broken_json, raw_response]
        times: {type: integer, minimum: 1, maximum: 1000000000, description: 1 unless sent.}
        seconds:
          type: number
          minimum: 0
          maximum: 86400
          description: The length of a delay, or the `Retry-After` of a rate limit. 1 unless sent.
        operation: {type: string, description: Only this operation id of the API.}
        method: {type: string, description: Only this HTTP method.}
        path: {type: string, maxLength: 1000, description: "Only this path, in which `*` stands for any text."}
        response: {$ref: "#/components/schemas/RawResponse"}
        optional: {type: boolean, description: The fault may stay unused.}
      examples:
        - {kind: delay, seconds: 0.5}
    RawResponse:
      type: object
      description: What the kind `raw_response` sends.
      additionalProperties: false
      properties:
        status: {type: integer, minimum: 200, maximum: 599, description: 200 unless sent.}
        headers: {type: object, additionalProperties: {type: string}}
        body: {type: string}
    Journal:
      type: object
      required: [entries, dropped]
      properties:
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        dropped: {type: integer, description: Oldest entries that were dropped to stay within the memory limit.}
    Entry:
      type: object
      required: [operation, method, path, query, headers, account, request, status, response, streamed, faults, generations]
      properties:
        operation: {type: string, description: Empty when no route matched.}
        method: {type: string}
        path: {type: string}
        query: {type: string}
        headers: {type: object, description: By lower-case name. A key is hidden., additionalProperties: {type: string}}
        account: {type: string, description: Its handle; empty when the key was refused.}
        request: {description: "The body as JSON, or as text when it was none. Null when absent or too large."}
        status:
          type: integer
          description: In a stream, that of the result or error. 499 if the client left; 444 for `connection_drop`.
        response: {description: The JSON body.}
        streamed: {type: boolean}
        faults: {type: array, items: {type: string}}
        generations: {type: array, items: {$ref: "#/components/schemas/Generation"}}
    Generation:
      type: object
      description: One Mind's turn.
      required: [mindId, model, question, context, script, whyUnscripted, error]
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
        error: {type: [string, "null"], description: Why the model failed.}
