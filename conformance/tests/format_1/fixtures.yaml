accounts:
  trial: {api_key: minds_trial_key, responses: 5}
minds:
  ada:
    shared_with: [trial]
    knowledge:
      Refund policy: A refund takes five days. Shipping is not refunded.
uploads:
  report: {url: "https://example.com/report.pdf", text: Revenue grew by a tenth.}
scripts:
  - {mind: ada, contains: ping, always: true, replies: [{content: pong}]}
