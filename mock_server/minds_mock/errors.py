"""The API's errors. Those that a test can also ask for are built here, so both look the same."""

from typing import Any


class ApiError(Exception):
    def __init__(self, status: int, summary: str, detail: str = "", **data: Any) -> None:
        super().__init__(detail or summary)
        self.status = status
        self.summary = summary
        self.data = data

    def envelope(self, path: str) -> dict[str, Any]:
        body = {
            "error": True,
            "url": path,
            "statusCode": self.status,
            "statusMessage": self.summary,
            "message": str(self),
        }
        return {**body, "data": self.data} if self.data else body


class RateLimited(ApiError):
    def __init__(self, retry_after: int) -> None:
        super().__init__(429, "Too many requests")
        self.retry_after = retry_after


def invalid(field: str, problem: str, **data: Any) -> ApiError:
    return ApiError(400, f"{field}: {problem}", **data)


def quoted(value: object) -> str:
    """A caller's value, short enough for a message."""
    text = str(value)
    return f"'{text[:80]}...'" if len(text) > 80 else f"'{text}'"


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
    return ApiError(409, "The Mind is not trained yet", code="SPARK_NOT_READY", mindId=mind_id, trainingStatus=training)


def study_not_ready() -> ApiError:
    return ApiError(409, "No member of the Study can answer", code="PANEL_MINDS_NOT_READY")


def generation_failed() -> ApiError:
    return ApiError(500, "Failed to generate a response", errorType="ai_generation_error")


def unsupported_capability() -> ApiError:
    return invalid("model", "it cannot do what the request needs", errorType="unsupported_model_capability")


def connection_failed() -> ApiError:
    return ApiError(502, "The model connection's endpoint failed")


def metering_down() -> ApiError:
    return ApiError(503, "Usage cannot be recorded right now", code="USAGE_METERING_UNAVAILABLE")
