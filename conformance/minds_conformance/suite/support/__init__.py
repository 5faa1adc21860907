"""What the tests share: request bodies, planted facts, chats and common replies."""
