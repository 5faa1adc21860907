"""The API's errors. Those that a test can also ask for are built here, so that both look the same."""

from typing import Any


class ApiError(Exception):
    """A refusal, as the client gets it. `summary` becomes `statusMessage`, and `detail` becomes `message`."""

    def __init__(self, status: int, summary: str, detail: str = "", **data: Any) -> None:
        super().__init__(detail or summary)
        self.status = status
        self.summary = summary
        self.data = data
        self.headers: dict[str, str] = {}

    def envelope(self, path: str) -> dict[str, Any]:
        body = {
            "error": True,
            "url": path,
            "statusCode": self.status,
            "statusMessage": self.summary,
            "message": str(self),
        }
        if self.data:
            body["data"] = self.data
        return body


def invalid(field: str, problem: str, **data: Any) -> ApiError:
    return ApiError(400, f"{field}: {problem}", **data)


def quoted(value: object) -> str:
    """Quotes a caller's value, short enough for a message."""
    text = str(value)
    return f"'{text[:80]}...'" if len(text) > 80 else f"'{text}'"


def rate_limited(retry_after: int) -> ApiError:
    error = ApiError(429, "Too many requests")
    error.headers = {"retry-after": str(retry_after), "ratelimit-remaining": "0"}
    return error


def plan_limit(limit_type: str, plan: str, limit: int, current: int) -> ApiError:
    return ApiError(
        403,
        f"The plan's limit on {limit_type} is reached",
        code="PLAN_LIMIT",
        limitType=limit_type,
        currentPlan=plan,
        limit=limit,
        current=current,
    )


def mind_not_ready(mind_id: str, training: str) -> ApiError:
    summary = "This Mind is still being prepared"
    if training == "failed":
        summary = "This Mind has no system prompt yet; regenerate its prompt before it can chat"
    return ApiError(409, summary, code="SPARK_NOT_READY", mindId=mind_id, trainingStatus=training)


def generation_failed() -> ApiError:
    return ApiError(500, "Failed to generate a response", errorType="ai_generation_error")


def unsupported_capability() -> ApiError:
    return invalid("model", "it cannot do what the request needs", errorType="unsupported_model_capability")


def connection_failed() -> ApiError:
    return ApiError(502, "The model connection's endpoint failed")


def metering_down() -> ApiError:
    return ApiError(503, "Usage cannot be recorded right now", code="USAGE_METERING_UNAVAILABLE")
