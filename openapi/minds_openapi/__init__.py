"""The API's description: openapi.yaml for its shapes, requirements.yaml for its promises."""
