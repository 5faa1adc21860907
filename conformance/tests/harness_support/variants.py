"""Correct servers that differ from the mock. Each combines many fair readings, since a run takes seconds."""

from collections.abc import Callable
from typing import NamedTuple

from harness_support import readings
from harness_support.models import answering_one_question
from harness_support.tampering import chain


class Variant(NamedTuple):
    readings: list[Callable]  # the first is nearest to the client
    keeps_shoulds: bool = False
    around: Callable = lambda app: app  # an ASGI wrapper, for what a tamperer cannot do
    prefix: str = ""  # of its base URL
    model: object = None
    unsupported: tuple[str, ...] = ()  # what its target file declares

    def make(self):
        return chain(*(reading() for reading in self.readings))


VARIANTS = {
    "another presentation": Variant(
        [
            readings.path_prefix,
            readings.gzipped_and_chunked,
            readings.other_header_spelling,
            readings.a_limit_with_its_policy,
            readings.occasional_429,
            readings.extra_fields,
            readings.other_wording,
            readings.guides_403_for_a_private_mind,
            readings.connections_that_need_a_team_plan,
            readings.stream_errors_as_plain_http,
            readings.a_late_refund,
        ],
        keeps_shoulds=True,
        around=readings.refuse_unread,
        prefix="/gw/minds",
        model=answering_one_question(),
    ),
    "the vendor's document": Variant(
        [
            readings.vendors_other_base,
            readings.no_cache_on_404,
            readings.vendors_side_of_each_conflict,
            readings.vendors_optional_fields,
            readings.a_rare_miss_of_the_format,
            readings.an_array_as_json_object,
            readings.a_default_model_that_cannot_be_forced,
            readings.moderator_that_stops_at_once,
        ],
        prefix="/v1",
    ),
    "another framework": Variant(
        [
            readings.a_gateways_own_errors,
            readings.another_way_to_forbid_caching,
            readings.two_instances,
            readings.the_frameworks_422,
            readings.other_readings_of_the_gaps,
            readings.other_id_shapes,
            readings.no_optional_fields,
            readings.lenient_about_what_no_source_forbids,
            readings.notes_for_a_restricted_mind,
            readings.draws_unasked,
            readings.prose_under_auto,
        ]
    ),
    "the guide alone": Variant(
        [
            readings.nothing_beyond_the_guide,
            readings.strict_about_what_no_source_allows,
            readings.results_in_the_order_of_their_calls,
            readings.downloads_before_it_reads_a_transcription,
            readings.a_model_that_never_says_the_name,
        ],
        unsupported=("streaming", "images", "models.retired", "models.without_tools"),
    ),
}
