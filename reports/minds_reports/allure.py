"""Results for the Allure command line."""

import hashlib
import html
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from allure_commons import model2
from allure_commons.logger import AllureFileLogger
from allure_commons.types import LabelType, Severity

from minds_reports.breaches import RuleFailure
from minds_reports.exchanges import transcript
from minds_reports.model import Exchange, Run
from minds_reports.testcases import TestCase, as_test_cases, reproduction, run_facts
from minds_reports.text import brief

TOOL = "minds-conformance"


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
    clock = round(run.start.timestamp() * 1000) if run.start else 0
    for case in as_test_cases(run):
        result = _result(run, case)
        result.steps = [_step(logger, run, case, breach) for breach in case.breaches]
        result.attachments = _attach_exchanges(logger, case.exchanges)
        # A run keeps only each rule's duration, so the rules are laid end to end.
        result.start = clock
        clock += round(case.seconds * 1000)
        result.stop = clock
        logger.report_result(result)


def _result(run: Run, case: TestCase) -> _Result:
    labels = [
        (LabelType.FRAMEWORK, TOOL),
        (LabelType.PARENT_SUITE, "Minds Chat API conformance (unofficial)"),
        (LabelType.SUITE, case.area),
        (LabelType.FEATURE, case.area),
        (LabelType.SEVERITY, _severity(case).value),
        (LabelType.TAG, case.level),
    ]
    # These stay out of a result's identity: a port or a seed that changes would cut a rule's history.
    parameters = [model2.Parameter(name=name, value=value, excluded=True) for name, value in run_facts(run).items()]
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


def _severity(case: TestCase) -> Severity:
    if case.level == "SHOULD":
        return Severity.MINOR
    return Severity.BLOCKER if case.harm in ("access", "loss") else Severity.CRITICAL


def _step(logger: AllureFileLogger, run: Run, case: TestCase, breach: RuleFailure) -> model2.TestStepResult:
    failure = breach.failure
    attachments = _attach_exchanges(logger, failure.exchanges)
    if failure.curl:
        attachments.append(_attach(logger, "curl", reproduction(run, failure.curl)))
    return model2.TestStepResult(
        name=brief(f"{breach.place}: expected {failure.expected}"),
        status="skipped" if breach.is_known else case.status,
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
