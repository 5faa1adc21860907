openapi: 3.1.0
info:
  title: Minds API, the resources around a chat (unofficial)
  version: "2027-01-04"
  description: |
    Minds, knowledge, Audiences, Studies and uploads, written by hand from the vendor's OpenAPI document. The mock
    serves them together with openapi.yaml as one document. The gate does not judge them.

    A request schema with `x-skips-wrong-types` has its wrongly typed fields ignored, and its values checked only
    after the look-up.
security:
  - apiKey: []
tags:
  - {name: minds, description: Personas that answer questions.}
  - {name: knowledge, description: The files and pages that a Mind can cite.}
  - {name: audiences, description: Groups of Minds.}
  - {name: studies, description: Questions that every member of some Audiences answers.}
  - {name: account, description: The key's account and its uploads.}

paths:
  /api/v1/minds:
    get:
      operationId: listMinds
      tags: [minds]
      summary: List one's own and shared Minds, newest first
      parameters:
        - {name: search, in: query, description: "Part of the name, description or discipline.", schema: {type: string}}
        - {name: searchQuery, in: query, description: Alias of `search`., schema: {type: string}}
        - &limit {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 100}}
        - &offset {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
      responses:
        "200":
          description: One page of Minds.
          content: {application/json: {schema: {$ref: "#/components/schemas/MindPage"}}}
        <<: &refusals
          "400": {$ref: "openapi.yaml#/components/responses/BadRequest"}
          "401": {$ref: "openapi.yaml#/components/responses/Unauthorized"}
          "429": {$ref: "openapi.yaml#/components/responses/TooManyRequests"}
    post:
      operationId: createMind
      tags: [minds]
      summary: Create a Mind
      description: Poll its training until `readyToChat`. A `manual` Mind starts as `failed`, until it has a prompt.
      parameters:
        - name: X-Minds-Idempotency-Key
          in: header
          description: A repeat gets the same Mind, for as long as it exists.
          schema: {type: string, minLength: 1, maxLength: 128}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewMind"}}}
      responses:
        "201":
          description: The new Mind.
          content: &createdMind {application/json: {schema: {$ref: "#/components/schemas/CreatedMind"}}}
        "200": {description: The Mind that this idempotency key created., content: *createdMind}
        <<: *refusals
        "403": &forbidden {$ref: "openapi.yaml#/components/responses/Forbidden"}
        "413": &tooLarge {$ref: "openapi.yaml#/components/responses/TooLarge"}

  /api/v1/minds/{mindId}:
    parameters: &mind
      - &mindId
        name: mindId
        in: path
        required: true
        schema: {$ref: "openapi.yaml#/components/schemas/Uuid", x-message: Invalid Mind ID format}
    get:
      operationId: getMind
      tags: [minds]
      summary: Get a Mind
      responses:
        "200":
          description: The Mind. Only its editors get `systemPrompt` and `sourcePolicy`.
          content: {application/json: {schema: {$ref: "#/components/schemas/MindDetailEnvelope"}}}
        <<: &lookUpRefusals
          <<: *refusals
          "403": *forbidden
          "404": {$ref: "openapi.yaml#/components/responses/NotFound"}
    put:
      operationId: updateMind
      tags: [minds]
      summary: Change a Mind
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/MindChanges"}}}
      responses:
        "200":
          description: The changed Mind.
          content: {application/json: {schema: {$ref: "#/components/schemas/UpdatedMindEnvelope"}}}
        <<: &writeRefusals
          <<: *lookUpRefusals
          "413": *tooLarge
    delete:
      operationId: deleteMind
      tags: [minds]
      summary: Delete one's own Mind, with its knowledge and chats
      responses: &deleted
        "204": {description: Done. There is no body.}
        <<: *lookUpRefusals

  /api/v1/minds/{mindId}/training:
    parameters: *mind
    get:
      operationId: getTraining
      tags: [minds]
      summary: Tell whether a Mind can answer yet
      responses: &training
        "200":
          description: The state of its training.
          content: {application/json: {schema: {$ref: "#/components/schemas/Training"}}}
        <<: *lookUpRefusals

  /api/v1/minds/{mindId}/retrain:
    parameters: *mind
    post:
      operationId: retrainMind
      tags: [minds]
      summary: Train one's own Mind again
      description: A ready Mind stays ready meanwhile.
      responses: *training

  /api/v1/minds/{mindId}/regenerate-prompt:
    parameters: *mind
    post:
      operationId: regeneratePrompt
      tags: [minds]
      summary: Write one's own Mind a new system prompt
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/PromptRequest"}}}
      responses:
        "200":
          description: The new prompt, which replaces any edits.
          content: {application/json: {schema: {$ref: "#/components/schemas/PromptEnvelope"}}}
        <<: *writeRefusals

  /api/v1/minds/{mindId}/knowledge:
    parameters: *mind
    get:
      operationId: listKnowledge
      tags: [knowledge]
      summary: List a Mind's knowledge, newest first
      parameters: [*limit, *offset]
      responses:
        "200":
          description: One page of items.
          content: {application/json: {schema: {$ref: "#/components/schemas/KnowledgePageEnvelope"}}}
        <<: *lookUpRefusals
    post:
      operationId: addKnowledge
      tags: [knowledge]
      summary: Add a file, a link, or what a web search finds
      x-max-bytes: 53477376 # a file of 50 MiB, and 1 MiB for the rest of the form
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/NewKnowledge"}}
          multipart/form-data: {schema: {$ref: "#/components/schemas/KnowledgeForm"}}
      responses:
        "202": &acceptedKnowledge
          description: Poll `statusUrl` until `readyForRetrieval`. For keywords, poll the Mind's training.
          content: {application/json: {schema: {$ref: "#/components/schemas/AcceptedKnowledgeEnvelope"}}}
        <<: *writeRefusals
        "415":
          description: The body is neither JSON nor a multipart form.
          content: {application/json: {schema: {$ref: "openapi.yaml#/components/schemas/Error"}}}

  /api/v1/minds/{mindId}/knowledge/enrich:
    parameters: *mind
    post:
      operationId: enrichKnowledge
      tags: [knowledge]
      summary: Add what a web search finds
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Enrichment"}}}
      responses:
        "202": *acceptedKnowledge
        <<: *writeRefusals

  /api/v1/minds/{mindId}/knowledge/{itemId}:
    parameters: &item
      - *mindId
      - name: itemId
        in: path
        required: true
        schema: {$ref: "openapi.yaml#/components/schemas/Uuid", x-message: Invalid knowledge item ID format}
    put:
      operationId: updateKnowledge
      tags: [knowledge]
      summary: Change an item's description
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/KnowledgeChanges"}}}
      responses:
        "200":
          description: The item, without `processing` and `statusUrl`.
          content: {application/json: {schema: {$ref: "#/components/schemas/KnowledgeItemEnvelope"}}}
        <<: *writeRefusals
    delete:
      operationId: deleteKnowledge
      tags: [knowledge]
      summary: Make the Mind forget an item
      responses: *deleted

  /api/v1/minds/{mindId}/knowledge/{itemId}/status:
    parameters: *item
    get:
      operationId: getKnowledgeStatus
      tags: [knowledge]
      summary: Tell whether the Mind can use an item yet
      responses:
        "200":
          description: The state of its ingestion.
          content: {application/json: {schema: {$ref: "#/components/schemas/IngestionEnvelope"}}}
        <<: *lookUpRefusals

  /api/v1/audiences:
    get:
      operationId: listAudiences
      tags: [audiences]
      summary: List one's own, shared and public Audiences, last changed first
      parameters: &listByName
        - {name: search, in: query, description: Part of the name., schema: {type: string, maxLength: 200}}
        - {name: searchQuery, in: query, description: Alias of `search`., schema: {type: string, maxLength: 200}}
        - *limit
        - *offset
      responses:
        "200":
          description: One page of Audiences, each with `readiness`.
          content: {application/json: {schema: {$ref: "#/components/schemas/AudiencePage"}}}
        <<: *refusals
    post:
      operationId: createAudience
      tags: [audiences]
      summary: Create an Audience of existing Minds
      parameters:
        - name: X-Minds-Idempotency-Key
          in: header
          description: A repeat gets the same Audience. A key that is blank or longer than 128 characters is ignored.
          schema: {type: string}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewAudience"}}}
      responses:
        "201":
          description: The new Audience.
          content: &audience {application/json: {schema: {$ref: "#/components/schemas/AudienceEnvelope"}}}
        "200": {description: The Audience that this idempotency key created., content: *audience}
        <<: *writeRefusals

  /api/v1/audiences/{audienceId}:
    parameters:
      - &audienceId
        name: audienceId
        in: path
        required: true
        schema: {$ref: "openapi.yaml#/components/schemas/Uuid", x-message: Invalid audience ID format}
    get:
      operationId: getAudience
      tags: [audiences]
      summary: Get an Audience, with its members in order of name
      responses:
        "200": {description: The Audience., content: *audience}
        <<: *lookUpRefusals
    put:
      operationId: updateAudience
      tags: [audiences]
      summary: Rename or share an Audience
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AudienceChanges"}}}
      responses:
        "200": {description: The changed Audience., content: *audience}
        <<: *writeRefusals
    delete:
      operationId: deleteAudience
      tags: [audiences]
      summary: Delete one's own Audience, and one's own Minds that are in no other
      responses: *deleted

  /api/v1/audiences/{audienceId}/members:
    parameters: [*audienceId]
    post:
      operationId: addMembers
      tags: [audiences]
      summary: Add Minds to one's own Audience, all or none
      x-max-bytes: 65536
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewMembers"}}}
      responses:
        "200":
          description: The number of distinct ids that were sent.
          content: {application/json: {schema: {$ref: "#/components/schemas/AddedEnvelope"}}}
        <<: *writeRefusals

  /api/v1/audiences/{audienceId}/members/{mindId}:
    parameters: [*audienceId, *mindId]
    delete:
      operationId: removeMember
      tags: [audiences]
      summary: Take a Mind out of one's own Audience
      responses: *deleted

  /api/v1/studies:
    get:
      operationId: listStudies
      tags: [studies]
      summary: List one's own Studies, last changed first
      parameters: *listByName
      responses:
        "200":
          description: One page of Studies, without their messages.
          content: {application/json: {schema: {$ref: "#/components/schemas/StudyPage"}}}
        <<: *refusals
    post:
      operationId: createStudy
      tags: [studies]
      summary: Create a Study
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewStudy"}}}
      responses:
        "201":
          description: The new Study.
          content: {application/json: {schema: {$ref: "#/components/schemas/StudyEnvelope"}}}
          links:
            askStudy: {operationId: askStudy, parameters: &newStudy {studyId: "$response.body#/data/id"}}
            getStudy: {operationId: getStudy, parameters: *newStudy}
            deleteStudy: {operationId: deleteStudy, parameters: *newStudy}
        <<: *writeRefusals
        "402": &unpaid {$ref: "openapi.yaml#/components/responses/PaymentRequired"}

  /api/v1/studies/{studyId}:
    parameters: &study
      - &studyId
        name: studyId
        in: path
        required: true
        description: The id of a Study chat is a Study's too.
        schema: {$ref: "openapi.yaml#/components/schemas/Uuid", x-message: Invalid study ID format}
    get:
      operationId: getStudy
      tags: [studies]
      summary: Get a Study with its messages
      responses:
        "200":
          description: The Study.
          content: {application/json: {schema: {$ref: "#/components/schemas/StudyDetailEnvelope"}}}
        <<: *lookUpRefusals
    delete:
      operationId: deleteStudy
      tags: [studies]
      summary: Delete one's own Study; its Audiences remain
      responses: *deleted

  /api/v1/studies/{studyId}/ask:
    parameters: *study
    post:
      operationId: askStudy
      tags: [studies]
      summary: Ask every member of a Study
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/StudyQuestion"}}}
      responses:
        "200":
          description: |
            An event stream: `start`, `classification`, an `answer` for each Mind, `aggregating`, `result`, `done`.
            While members train, `minds_preparing` comes first. A failure ends it with `error`.
            With `responseMode: queued` it is a receipt.
          content:
            application/json: &receipt {schema: {$ref: "#/components/schemas/StudyReceipt"}}
            text/event-stream: {schema: {$ref: "#/components/schemas/StudyEventFrame"}}
        "202":
          description: Members are still training and no `responseMode` was sent. Poll the Study's messages.
          content: {application/json: *receipt}
        <<: *writeRefusals
        "402": *unpaid
        "409": {$ref: "openapi.yaml#/components/responses/Conflict"}
        "422":
          description: An attachment could not be processed (`data.errorCode` is `ATTACHMENT_PROCESSING_FAILED`).
          content: {application/json: {schema: {$ref: "openapi.yaml#/components/schemas/Error"}}}
        "503": {$ref: "openapi.yaml#/components/responses/MeteringDown"}

  /api/v1/studies/{studyId}/messages/{messageId}/answers:
    parameters:
      - *studyId
      - {name: messageId, in: path, required: true, description: An assistant message's id., schema: {type: string}}
    get:
      operationId: getStudyAnswers
      tags: [studies]
      summary: Get each member's answer to one question
      parameters:
        - name: scope
          in: query
          description: "`preview` gives a few answers of each Audience."
          schema: {type: string, enum: [full, preview], default: full}
      responses:
        "200":
          description: The answers.
          content: {application/json: {schema: {$ref: "#/components/schemas/StudyAnswers"}}}
        <<: *lookUpRefusals

  /api/v1/uploads/import:
    post:
      operationId: importUploads
      tags: [account]
      summary: Copy files into the account's storage, all or none
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ImportRequest"}}}
      responses:
        "200":
          description: The stored files. The same content gets the same path.
          content: {application/json: {schema: {$ref: "#/components/schemas/ImportEnvelope"}}}
        <<: *refusals
        "403": *forbidden
        "413": *tooLarge

  /api/v1/auth/me:
    get:
      operationId: getAccount
      tags: [account]
      summary: Identify the key's account
      responses:
        "200":
          description: The account.
          content: {application/json: {schema: {$ref: "#/components/schemas/Account"}}}
        <<: *refusals

components:
  securitySchemes:
    apiKey: {type: http, scheme: bearer}

  schemas:
    Pagination:
      type: object
      required: [total, limit, offset]
      properties:
        total: {type: integer}
        limit: {type: integer}
        offset: {type: integer}
    MindType: {type: string, enum: [creative, expert, user]}
    SourcePolicy:
      type: string
      enum: [auto, knowledge_only]
      description: "`knowledge_only` keeps a Mind to its persona and its knowledge."
    ProgressStatus: {type: string, enum: [queued, running, completed, failed]}
    WebUrl: {type: string, pattern: "^[hH][tT][tT][pP][sS]?://\\S", x-expected: an HTTP or HTTPS URL}

    NewMind:
      type: object
      description: |
        The mode `keywords`, which is the default, needs `keywords`; `clone` needs `personaContext`; `link` needs
        `contextLink`. A system prompt can only be set afterwards.
      required: [name, discipline]
      properties:
        name: {type: string, minLength: 2, maxLength: 100}
        discipline: {$ref: "openapi.yaml#/components/schemas/Text"}
        description: {type: string, description: "`Created via API` unless sent."}
        mode: {type: string, enum: [keywords, clone, link, manual]}
        type: {$ref: "#/components/schemas/MindType"}
        keywords: &strings {type: array, items: {type: string}}
        personaContext: {type: string}
        contextLink: {$ref: "#/components/schemas/WebUrl"}
        link: {$ref: "#/components/schemas/WebUrl", deprecated: true}
        tags: {type: array, maxItems: 20, items: {type: string}}
        sourcePolicy: {$ref: "#/components/schemas/SourcePolicy"}
        profileImageUrl: {type: string}
        includeWebSearch: {type: boolean, description: True unless sent.}
        generateImage: {type: boolean, description: "True unless sent, but for a manual Mind."}
        isRealPerson: {type: boolean}
        isLinkSharingEnabled: {type: boolean}
        locale: {type: string}
      examples:
        - {name: Nora Lind, discipline: nurse, description: I work night shifts in Bergen., keywords: [sleep, coffee]}
    MindChanges:
      type: object
      description: Needs at least one field. An empty string clears `discipline` or `profileImageUrl`.
      x-skips-wrong-types: true
      properties:
        name: {type: string, minLength: 2, maxLength: 100}
        description: {type: string}
        type: {type: string, description: "`expert`, or `user`, `client` or `consumer`; all else means `creative`."}
        discipline: {type: string}
        systemPrompt: {type: string}
        sourcePolicy: {type: [string, "null"], description: "`auto` or `knowledge_only`. Empty or null means `auto`."}
        tags: {type: array, items: {type: string}, description: Replaces the tags. The first 20 are kept.}
        profileImageUrl: {type: string}
        isLinkSharingEnabled: {type: boolean}
        isSharedWithTeam: {type: boolean}
        isPublic: {type: boolean, deprecated: true, description: Always stored as false.}
      examples:
        - {systemPrompt: You distrust subscriptions.}
    Mind:
      type: object
      required: [id, name, description, type, tags, createdAt, updatedAt]
      properties: &mindFields
        id: {type: string}
        name: {type: string}
        description: {type: string}
        type: {$ref: "#/components/schemas/MindType"}
        tags: *strings
        createdAt: &time {type: string, format: date-time}
        updatedAt: *time
        discipline: &optionalText {type: [string, "null"]}
        profileImageUrl: *optionalText
        sourcePolicy: {$ref: "#/components/schemas/SourcePolicy"}
        isOwner: {type: boolean, description: In a list.}
        profileDetails: {$ref: "#/components/schemas/ProfileDetails"}
    MindPage:
      type: object
      required: [data, pagination]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Mind"}}
        pagination: {$ref: "#/components/schemas/Pagination"}
    CreatedMind:
      type: object
      required: [data, training]
      properties:
        data: {$ref: "#/components/schemas/Mind"}
        training: {$ref: "#/components/schemas/Training"}
    MindDetail:
      type: object
      required: [id, name, description, type, tags, createdAt, updatedAt, profileDetails, filterAttributes, isPublic,
                 isLinkSharingEnabled, knowledgeItemCount, readyToChat]
      properties:
        <<: *mindFields
        systemPrompt: {type: string}
        filterAttributes: &objects {type: array, items: {type: object, additionalProperties: true}}
        isPublic: {type: boolean}
        isLinkSharingEnabled: {type: boolean}
        publicShareId: *optionalText
        knowledgeItemCount: {type: integer}
        readyToChat: {type: boolean}
        trainingStatus: {$ref: "#/components/schemas/ProgressStatus"}
    MindDetailEnvelope: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/MindDetail"}}}
    UpdatedMind:
      type: object
      required: [id, name, description, type, tags, createdAt, updatedAt, discipline, profileImageUrl, sourcePolicy,
                 systemPrompt, isPublic, isLinkSharingEnabled, isSharedWithTeam, publicShareId]
      properties:
        <<: *mindFields
        systemPrompt: {type: string}
        isPublic: {type: boolean}
        isLinkSharingEnabled: {type: boolean}
        isSharedWithTeam: {type: boolean}
        publicShareId: *optionalText
    UpdatedMindEnvelope: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/UpdatedMind"}}}
    MindBrief:
      type: object
      required: [id, name]
      properties: &briefFields
        id: {type: string}
        name: {type: string}
        discipline: *optionalText
        profileImageUrl: *optionalText
    ProfileDetails:
      type: object
      required: [defaults, attributes]
      properties:
        defaults: {type: array, items: {$ref: "#/components/schemas/ProfileDimension"}}
        attributes: *objects
    ProfileDimension:
      type: object
      required: [dimension, values]
      properties:
        dimension:
          type: string
          enum: [age, gender, geography, employment_status, occupation, income, education, life_stage]
        values: *objects
    Training:
      type: object
      required: [status, readyToChat]
      properties:
        status: {$ref: "#/components/schemas/ProgressStatus"}
        readyToChat: {type: boolean}
        servingPreviousVersion: {type: boolean}
        learningInBackground: {type: boolean}
        fullyTrained: {type: boolean}
        knowledgeState: {$ref: "#/components/schemas/KnowledgeState"}
        error: {$ref: "#/components/schemas/TrainingError"}
    KnowledgeState:
      type: object
      required: [sourceCount, researchedSourceCount, embeddingCount, fallbackOnly]
      properties:
        sourceCount: {type: integer}
        researchedSourceCount: {type: integer}
        embeddingCount: {type: integer}
        fallbackOnly: {type: boolean, description: The Mind has nothing but its persona.}
    TrainingError:
      type: object
      required: [code, retryable]
      properties:
        code: {type: string, enum: [COLLECTION_FAILED, PROFILE_GEN_FAILED, TIMEOUT, INTERNAL]}
        retryable: {type: boolean}
    PromptRequest:
      type: object
      properties:
        personaContextOverride:
          type: string
          maxLength: 16000
          x-message: personaContextOverride must be a text of at most 16000 characters
      examples:
        - {personaContextOverride: She is 42 and lives in Leipzig.}
    GeneratedPrompt:
      type: object
      required: [id, name, systemPrompt, promptLength]
      properties:
        id: {type: string}
        name: {type: string}
        systemPrompt: {type: string}
        promptLength: {type: integer}
    PromptEnvelope:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: "#/components/schemas/GeneratedPrompt"}

    NewKnowledge:
      type: object
      description: "`file` with `description`, or `keywords`, or `link` with `description`, tried in that order."
      properties:
        file: {$ref: "#/components/schemas/RemoteFile"}
        keywords: &keywords
          type: array
          minItems: 1
          items: {type: string}
          description: The first 15 distinct ones are used.
          x-message: Keywords array must not be empty
        link: {$ref: "#/components/schemas/WebUrl"}
        description: {type: string}
        regeneratePrompt: {type: boolean, description: "Unless sent: true for keywords, and otherwise false."}
      examples:
        - {link: "https://example.com/wind-news", description: News on offshore wind}
    RemoteFile:
      type: object
      required: [name, url]
      x-hint: A file's content goes in a multipart form
      x-message: file.name, file.url, and description are required
      properties:
        name: {type: string, minLength: 1}
        url: {$ref: "openapi.yaml#/components/schemas/FileUrl"}
        type: {type: string}
    KnowledgeForm:
      type: object
      required: [description, file]
      properties:
        description: {type: string, pattern: "\\S", x-message: Description is required}
        file: {type: string, format: binary, description: At most 50 MiB., x-message: No file provided}
        regeneratePrompt: {type: string, description: Only `true` turns it on.}
    Enrichment:
      type: object
      required: [keywords]
      properties:
        keywords: *keywords
        regeneratePrompt: {type: boolean, description: True unless sent.}
      examples:
        - {keywords: [offshore wind]}
    KnowledgeChanges:
      type: object
      required: [description]
      x-skips-wrong-types: true
      properties:
        description: {type: string, minLength: 1}
    Processing:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [queued, running, completed, failed, unknown]}
        regeneratePrompt: {type: boolean}
        error: {type: string}
        embeddingsCreated: {type: integer}
        patternsCreated: {type: integer}
        promptRegenerated: {type: boolean}
    KnowledgeItem:
      type: object
      required: [id, description, link, filePath, isWatched, category, relevance, evidence, createdAt, updatedAt]
      properties:
        id: {type: string}
        description: {type: string}
        link: *optionalText
        filePath: *optionalText
        isWatched: {type: boolean}
        category: {type: string}
        relevance: {type: [number, "null"]}
        evidence: *optionalText
        createdAt: *time
        updatedAt: *time
        processing: {$ref: "#/components/schemas/Processing"}
        statusUrl: {type: string}
    KnowledgeItemEnvelope:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: "#/components/schemas/KnowledgeItem"}
    KnowledgePage:
      type: object
      required: [items, total, pagination]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/KnowledgeItem"}}
        total: {type: integer}
        pagination: {$ref: "#/components/schemas/KnowledgePagination"}
    KnowledgePagination:
      type: object
      required: [limit, offset, hasMore]
      properties:
        limit: {type: integer}
        offset: {type: integer}
        hasMore: {type: boolean}
    KnowledgePageEnvelope:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: "#/components/schemas/KnowledgePage"}
    AcceptedKnowledge:
      type: object
      description: A file or a link gives an item, with `id`. Keywords give a job, with `mindId`.
      # openapi-generator's Java client imports the form's class, but writes it only if it is used outside a form too.
      not: {$ref: "#/components/schemas/KnowledgeForm"}
      if: {required: [id]}
      then: {required: [description, createdAt, processing, statusUrl]}
      else: {required: [mindId, keywords, queued, regeneratePrompt, message]}
      properties:
        id: {type: string}
        description: {type: string}
        createdAt: *time
        processing: {$ref: "#/components/schemas/Processing"}
        statusUrl: {type: string, description: A path that starts with `/api/v1`.}
        link: {type: string}
        filePath: {type: string}
        searchable: {type: boolean, description: The Mind can use the file's text already.}
        mindId: {type: string}
        keywords: *strings
        queued: {type: boolean}
        regeneratePrompt: {type: boolean}
        message: {type: string}
    AcceptedKnowledgeEnvelope:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: "#/components/schemas/AcceptedKnowledge"}
    Ingestion:
      type: object
      required: [id, status, processing, embeddingCount, patternCount, readyForRetrieval]
      x-basis: inferred
      properties:
        id: {type: string}
        status: {$ref: "#/components/schemas/ProgressStatus"}
        processing: {$ref: "#/components/schemas/Processing"}
        embeddingCount: {type: integer}
        patternCount: {type: integer}
        readyForRetrieval: {type: boolean}
    IngestionEnvelope:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: "#/components/schemas/Ingestion"}

    NewAudience:
      type: object
      required: [name]
      dependentSchemas: &retiredMindFields
        sparkId: {not: {}, x-expected: "absent: this field is retired; use mindId"}
        sparkIds: {not: {}, x-expected: "absent: this field is retired; use mindIds"}
      properties:
        name: {$ref: "openapi.yaml#/components/schemas/Text", x-message: name is required}
        mindIds: *strings
        isLinkSharingEnabled: {type: boolean}
      examples:
        - {name: Founders, mindIds: [4774888e-0a03-40d7-979b-39b47c4c049c]}
    AudienceChanges:
      type: object
      required: [name]
      x-skips-wrong-types: true
      properties:
        name: {type: string, minLength: 1}
        isPublic: {type: boolean}
        isSharedWithTeam: {type: boolean, description: Lets the owner's team chat with its Minds.}
      examples:
        - {name: Founders in Berlin}
    NewMembers:
      type: object
      description: Needs `mindId` or `mindIds`. `mindId` wins.
      dependentSchemas: *retiredMindFields
      properties:
        mindId: {$ref: "openapi.yaml#/components/schemas/Uuid"}
        mindIds: {type: array, maxItems: 1000, items: {$ref: "openapi.yaml#/components/schemas/Uuid"}}
      examples:
        - {mindIds: [9bf44ab0-9d83-42ec-b941-c0ab7610e949]}
    AddedEnvelope:
      type: object
      required: [data]
      properties:
        data: {type: object, required: [added], properties: {added: {type: integer}}}
    Audience:
      type: object
      description: Only its editors get `isSharedWithTeam`, `isLinkSharingEnabled` and `publicShareId`.
      required: [id, name, mindCount, minds, currentMemberRole]
      properties:
        id: {type: string}
        name: {type: string}
        mindCount: {type: integer}
        minds: {type: array, items: {$ref: "#/components/schemas/Member"}}
        currentMemberRole: {type: string, enum: [owner, admin, member, team_member, public_viewer]}
        createdAt: *time
        updatedAt: *time
        isPublic: {type: boolean}
        isSharedWithTeam: {type: boolean}
        isLinkSharingEnabled: {type: boolean}
        publicShareId: *optionalText
        mindIds: {type: array, items: {type: string}, description: On creation.}
        readiness: {$ref: "#/components/schemas/Readiness"}
        addOnRequired:
          type: object
          description: In a list, on a marketplace Audience that is not paid for.
          properties: {priceLabel: *optionalText}
        sources: *objects
        calibration:
          type: object
          required: [active, startedAt]
          properties: {active: {type: boolean}, startedAt: *optionalText}
    Member:
      type: object
      required: [id, name]
      properties:
        <<: *briefFields
        readyToChat: {type: boolean}
        trainingStatus: {$ref: "#/components/schemas/ProgressStatus"}
        createdAt: *time
        cohortProfile: {type: [object, "null"], additionalProperties: true}
    Readiness:
      type: object
      description: In a list.
      properties:
        total: {type: integer}
        ready: {type: integer}
        training: {type: integer}
        failed: {type: integer, description: Always 0.}
        leftOut: {type: integer}
        learning: {type: integer}
        isReady: {type: boolean, description: Every member can answer.}
        startsNow: {type: boolean, description: A Study would not have to wait.}
        fullyTrained: {type: boolean}
    AudienceEnvelope: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/Audience"}}}
    AudiencePage:
      type: object
      required: [data, pagination]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Audience"}}
        pagination: {$ref: "#/components/schemas/Pagination"}

    NewStudy:
      type: object
      required: [name]
      properties:
        name: {$ref: "openapi.yaml#/components/schemas/Text", x-message: name is required}
        audienceIds: &uuids {type: array, items: {$ref: "openapi.yaml#/components/schemas/Uuid"}}
        audienceConfigs:
          type: array
          description: Audiences to create for this Study.
          items: {$ref: "#/components/schemas/AudienceConfig"}
        isLinkSharingEnabled: {type: boolean, description: Extends to one's own Audiences and Minds in it.}
      examples:
        - {name: Pricing, audienceIds: [550e8400-e29b-41d4-a716-446655440000]}
    AudienceConfig:
      type: object
      required: [name, mindIds]
      properties:
        name: {$ref: "openapi.yaml#/components/schemas/Text"}
        mindIds: *uuids
    Study:
      type: object
      required: [id, name, studyMode, createdAt, isLinkSharingEnabled, publicShareId, audiences]
      properties: &studyFields
        id: {type: string}
        name: {type: string}
        studyMode: {type: string, enum: [study]}
        createdAt: *time
        updatedAt: *time
        isLinkSharingEnabled: {type: boolean}
        publicShareId: *optionalText
        audiences: {type: array, items: {$ref: "#/components/schemas/StudyAudience"}}
        messageCount: {type: integer, description: In a list.}
    StudyAudience:
      type: object
      required: [id, name, minds]
      properties:
        id: {type: string}
        name: {type: string}
        minds: {type: array, items: {$ref: "#/components/schemas/MindBrief"}}
        mindCount: {type: integer, description: In a list.}
    StudyEnvelope: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/Study"}}}
    StudyPage:
      type: object
      required: [data, pagination]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Study"}}
        pagination: {$ref: "#/components/schemas/Pagination"}
    StudyDetail:
      type: object
      required: [id, name, studyMode, createdAt, updatedAt, isLinkSharingEnabled, publicShareId, audiences, messages]
      properties:
        <<: *studyFields
        messages: {type: array, items: {$ref: "#/components/schemas/StudyMessage"}}
    StudyDetailEnvelope: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/StudyDetail"}}}
    StudyMessage:
      type: object
      required: [id, role, content, metadata, createdAt]
      properties:
        id: {type: string}
        role: {type: string, examples: [user, assistant, system]}
        content: {type: string}
        metadata: {$ref: "#/components/schemas/StudyMessageMetadata"}
        createdAt: *time
    StudyMessageMetadata:
      type: object
      description: The single answers are left out of `outputData`.
      x-basis: inferred
      properties:
        questionBlockId: {type: string, description: "The same on a question, its receipt and its answer."}
        outputData: {$ref: "openapi.yaml#/components/schemas/StudyOutput"}
        outputType: {type: string}
        error: {type: object, additionalProperties: true, description: Why a queued question got no answers.}
    StudyAnswers:
      type: object
      required: [messageId, outputData]
      properties:
        messageId: {type: string}
        outputData: {$ref: "openapi.yaml#/components/schemas/StudyOutput"}
    StudyQuestion:
      type: object
      description: "`knowledge_only` rules out `textAttachments` and `responseMode: queued`."
      required: [question]
      dependentRequired: {model: [provider], provider: [model]}
      properties:
        question: {$ref: "openapi.yaml#/components/schemas/Text"}
        audienceIds: {type: array, items: {$ref: "openapi.yaml#/components/schemas/Uuid"}, description: All unless sent.}
        responseMode: {type: string, enum: [stream, queued]}
        clientRequestId: {$ref: "openapi.yaml#/components/schemas/Uuid", description: A repeat gets the same receipt.}
        sourcePolicy: {$ref: "#/components/schemas/SourcePolicy"}
        historyMode:
          type: string
          enum: [none, last5, followup_only]
          description: How many of its own earlier answers each Mind sees. None unless sent.
        responseForm: {type: string, enum: [concise, standard, expanded], description: For open questions.}
        disableQuestionClassifier: {type: boolean}
        model: {$ref: "openapi.yaml#/components/schemas/Model"}
        provider: {$ref: "openapi.yaml#/components/schemas/Provider"}
        attachments: {type: array, items: {$ref: "#/components/schemas/StudyAttachment"}}
        textAttachments: {type: array, items: {$ref: "#/components/schemas/TextAttachment"}}
        links: &contextLinks {type: array, items: {$ref: "#/components/schemas/ContextLink"}}
        keywords: *contextLinks
      examples:
        - {question: "On a scale of 1 to 10, how likely are you to recommend us?"}
    StudyAttachment:
      type: object
      properties:
        url: {type: string}
        path: {type: string}
        name: {type: string}
        type: {type: string}
    TextAttachment:
      type: object
      required: [text]
      additionalProperties: false
      properties:
        text: {type: string, minLength: 1}
        name: {type: string, maxLength: 200}
    ContextLink:
      type: object
      properties:
        label: {type: string, description: "A URL, or a keyword."}
        url: {type: string}
        id: {type: string}
    StudyReceipt:
      type: object
      required: [status, questionBlockId, clientRequestId, queuedMessage]
      properties:
        status: {type: string, enum: [queued, preparing]}
        questionBlockId: {type: string}
        clientRequestId: {type: string}
        queuedMessage: {type: boolean}
        waitingFor: {type: integer, minimum: 1, description: How many members are still training.}
        count: {type: integer, minimum: 1, description: With the status 200.}
        leftOutMinds: {type: array, items: {$ref: "openapi.yaml#/components/schemas/LeftOutMind"}}
    StudyEventFrame:
      type: object
      description: One event of a Study's stream. It has no `event` line.
      required: [data]
      properties:
        data:
          type: string
          contentMediaType: application/json
          contentSchema: {$ref: "#/components/schemas/StudyEvent"}
    StudyEvent:
      type: object
      required: [type]
      if: {properties: {type: {const: answer}}}
      then: {required: [mindId, mindName, audienceId, audienceName, answer]}
      else:
        if: {properties: {type: {const: result}}}
        then: {required: [outputData, outputType]}
      properties:
        type: {type: string, enum: [minds_preparing, start, classification, answer, aggregating, result, done, error]}
        waitingFor: {type: integer, description: "In `minds_preparing`, as are the next two."}
        retraining: {type: integer}
        waitedMs: {type: integer}
        total: {type: integer, description: "In `start`: how many Minds will answer."}
        classification: {$ref: "#/components/schemas/Classification"}
        mindId: {type: string, description: "In `answer`, as are the next six."}
        mindName: {type: string}
        discipline: *optionalText
        profileImageUrl: *optionalText
        audienceId: {type: string}
        audienceName: {type: string}
        answer: {type: string}
        outputData: {$ref: "openapi.yaml#/components/schemas/StudyOutput"}
        outputType: {type: string, enum: [bar]}
        statusCode: {type: integer, description: "In `error`, as are the next two."}
        statusMessage: {type: string}
        data: {$ref: "openapi.yaml#/components/schemas/ErrorData"}
    Classification:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [scale, categorical, multiselect, qualitative]}
        scaleRange: {type: array, minItems: 2, maxItems: 2, items: {type: number}}
        options: *strings

    ImportRequest:
      type: object
      required: [files]
      additionalProperties: false
      properties:
        files: {type: array, minItems: 1, maxItems: 20, items: {$ref: "#/components/schemas/FileToImport"}}
      examples:
        - files: [{url: "https://example.com/wind-news", name: wind.txt}]
    FileToImport:
      type: object
      required: [url]
      additionalProperties: false
      properties:
        url: {type: string, description: "A public URL, or the URL or path of one's own upload."}
        name: {type: string}
        type: {type: string}
        id: {type: string, description: Comes back with the file.}
    ImportedFile:
      type: object
      required: [name, path, url, mimeType]
      properties:
        name: {type: string}
        path: {type: string}
        url: {type: string, description: Works wherever a file's URL is taken.}
        mimeType: {type: string}
        id: {type: string}
    ImportEnvelope:
      type: object
      required: [data]
      properties:
        data:
          type: object
          required: [files]
          properties: {files: {type: array, items: {$ref: "#/components/schemas/ImportedFile"}}}
    Account:
      type: object
      required: [id]
      properties:
        id: {type: string}
