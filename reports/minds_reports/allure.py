"""Results for the Allure command line."""

import hashlib
import html
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from allure_commons import model2
from allure_commons.logger import AllureFileLogger
from allure_commons.types import LabelType, Severity

from minds_reports.cases import Case, cases_of, start_of
from minds_reports.model import Exchange, Failure, Run
from minds_reports.text import brief, printable
from minds_reports.wire import transcript

TOOL = "minds-conformance"
_SEVERITIES = {"MUST": Severity.CRITICAL, "SHOULD": Severity.MINOR}


class _Result(model2.TestResult):
    # The prefix tells our files from those of other tools that share the folder.
    file_pattern = f"{TOOL}-{model2.TEST_CASE_PATTERN}"


def clear_allure(folder: Path) -> None:
    for pattern in (_Result.file_pattern.format(prefix="*"), _attachment_name("*")):
        for path in [*folder.glob(pattern), *folder.glob(f"{pattern}.tmp")]:
            path.unlink()
    with suppress(OSError):
        folder.rmdir()


def write_allure(run: Run, folder: Path) -> None:
    logger = AllureFileLogger(folder)
    start = start_of(run)
    clock = round(start.timestamp() * 1000) if start else 0
    for case in cases_of(run):
        result = _result(run, case)
        result.steps = [_step(logger, case, failure) for failure in case.failures]
        result.attachments = _attach_exchanges(logger, case.exchanges)
        # A run keeps only each rule's duration, so the rules are laid end to end.
        result.start = clock
        result.stop = clock = clock + round(case.seconds * 1000)
        logger.report_result(result)


def _result(run: Run, case: Case) -> _Result:
    labels = [
        (LabelType.FRAMEWORK, TOOL),
        (LabelType.PARENT_SUITE, "Minds Chat API conformance (unofficial)"),
        (LabelType.SUITE, case.area),
        (LabelType.FEATURE, case.area),
        (LabelType.SEVERITY, _SEVERITIES[case.level].value),
        (LabelType.TAG, case.level),
    ]
    # The target's URL stays out of the identity: a port that changes would cut a rule's history.
    parameters = [model2.Parameter(name="target", value=brief(run.target), excluded=True)]
    if run.name:
        parameters.append(model2.Parameter(name="implementation", value=brief(run.name)))
    return _Result(
        uuid=str(uuid4()),
        testCaseId=_digest(case.id),
        historyId=_digest(f"{case.id} {brief(run.name)}"),
        fullName=case.id,
        name=case.title,
        titlePath=[case.area],
        descriptionHtml=f"<p>{html.escape(f'{case.level} {case.id}. {case.source}')}</p>",
        status=case.status,
        statusDetails=model2.StatusDetails(message=case.message, trace=case.details),
        stage="finished",
        labels=[model2.Label(name=name, value=value) for name, value in labels],
        parameters=parameters,
    )


def _step(logger: AllureFileLogger, case: Case, failure: Failure) -> model2.TestStepResult:
    attachments = _attach_exchanges(logger, failure.exchanges)
    if failure.curl:
        attachments.append(_attach(logger, "curl", printable(failure.curl)))
    expected = f"Expected {failure.expected}"
    return model2.TestStepResult(
        name=brief(f"{failure.case}: {expected}" if failure.case else expected),
        status=case.status,
        statusDetails=model2.StatusDetails(message=brief(f"Actual: {failure.actual}")),
        stage="finished",
        attachments=attachments,
    )


def _attach_exchanges(logger: AllureFileLogger, exchanges: list[Exchange]) -> list[model2.Attachment]:
    return [_attach(logger, "Requests and responses", transcript(exchanges))] if exchanges else []


def _attach(logger: AllureFileLogger, name: str, text: str) -> model2.Attachment:
    source = _attachment_name(str(uuid4()))
    logger.report_attached_data(text, source)
    return model2.Attachment(name=name, source=source, type="text/plain")


def _attachment_name(key: str) -> str:
    return model2.ATTACHMENT_PATTERN.format(prefix=f"{TOOL}-{key}", ext="txt")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
