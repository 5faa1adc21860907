# Known failures, each with its reason. An entry whose rule passes again fails the gate: remove it.
format: 1
known:
  chats.delete.foreign: 'failed: expected status 403; got status 404 (Access denied)'
  tools.choice-required: 'failed: expected status 200; got status 400 (Refused)'
  tools.over-limit: 'blocked: a set-up step failed: createCompletion was to give status 200 for a request with tools, but gave status 400 (Refused)'
