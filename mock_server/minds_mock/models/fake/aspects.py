"""The things that a Mind weighs. A Mind knows nothing of a topic, so each phrase must suit any topic."""

from typing import NamedTuple


class Aspect(NamedTuple):
    name: str
    cues: str  # words, in a persona or a topic, that put this aspect first
    for_it: str  # the Mind's reason when it is in favour
    against_it: str
    pros: tuple[str, str]
    cons: tuple[str, str]
    fixes: tuple[str, str]
    lure: str  # what would win the Mind over
    question: str


OF_AN_OFFER = (
    Aspect(
        "price",
        "price pricing budget cost cheap frugal student money savings fee discount income thrifty accountant",
        "I watch what I spend, and this seems worth the money",
        "I watch what I spend, and I am not convinced that it is worth the money",
        ("it can be good value for the money", "it can save money in the long run"),
        ("the cost can add up quickly", "it is hard to tell whether I am getting a fair price"),
        ("be clear and upfront about the price", "offer a cheaper option for people on a budget"),
        "a clearly better price",
        "What will it cost me in total?",
    ),
    Aspect(
        "convenience",
        "busy parent mother father commute quick fast convenient shift manager nurse",
        "I have little time to spare, and this fits easily into my life",
        "I have little time to spare, and I do not see it fitting into my routine",
        ("it is convenient", "it fits easily into my routine"),
        ("it can be more hassle than it is worth", "it does not always fit my routine"),
        ("make it as quick and simple as possible", "cut out any step that people do not need"),
        "a promise of no hassle",
        "How much effort will it take on my side?",
    ),
    Aspect(
        "quality",
        "quality craft baker chef engineer luxury durable reliable perfectionist",
        "I care about quality, and this seems to meet my standards",
        "I am fussy about quality, and this does not quite convince me",
        ("the quality can be really good", "it can be a real step up from the alternatives"),
        ("the quality can be hit and miss", "it does not always live up to the promise"),
        ("get the quality consistently right", "put things right quickly when they go wrong"),
        "a noticeable step up in quality",
        "How does it compare with the alternatives?",
    ),
    Aspect(
        "trust",
        "trust sceptical skeptical evidence numbers research researcher scientist analyst lawyer",
        "I am not easily won over, but this feels like something I could rely on",
        "I am cautious by nature, and I have not seen enough to trust it",
        ("I know what I am getting", "it gives me some peace of mind"),
        ("it is hard to know whom to trust", "I am never quite sure what I am getting"),
        ("show honest reviews from real customers", "make it easy for people to change their minds"),
        "a recommendation from someone I trust",
        "What do people say who have tried it?",
    ),
    Aspect(
        "flexibility",
        "flexible contract freelance freelancer independent curious adopter",
        "I like having options, and this gives me one more",
        "I am happy with what I have, and I see no strong reason to change",
        ("it gives me more choice", "I can do things my own way"),
        ("it can be hard to change my mind later", "there is not always an option that suits me"),
        ("give people more choice", "ask customers what they want, and act on it"),
        "the chance to try it with no commitment",
        "What happens if I change my mind?",
    ),
)

OF_WORDING = (
    Aspect(
        "clarity",
        "simple busy engineer",
        "it is clear, and I get it straight away",
        "it does not tell me enough about what is on offer",
        ("I understand it at first glance", "it says one thing and says it plainly"),
        ("it does not tell me what is on offer", "I had to read it twice"),
        ("name the benefit in plain words", "cut it to a single idea"),
        "a plainer statement of the benefit",
        "What exactly is on offer?",
    ),
    Aspect(
        "credibility",
        "trust sceptical skeptical numbers lawyer scientist",
        "it sounds confident without overselling",
        "it sounds a bit too much like marketing talk to me",
        ("it does not oversell", "it sounds like something a real person would say"),
        ("it promises more than I can believe", "it sounds like marketing talk"),
        ("add one concrete fact to back it up", "tone down the promise"),
        "one concrete fact to back it up",
        "Can you back that up?",
    ),
    Aspect(
        "memorability",
        "marketing brand creative poet",
        "it is catchy, and it sticks in my mind",
        "it is not distinctive enough for me to remember",
        ("it sticks in the mind", "it is easy to say and to pass on"),
        ("I would have forgotten it by tomorrow", "it could belong to any competitor"),
        ("find a phrase that only you could use", "make it shorter and sharper"),
        "something more distinctive",
        "What should I remember about it?",
    ),
    Aspect(
        "tone",
        "care parent teacher artist",
        "the tone feels right, friendly without trying too hard",
        "the tone feels a little forced to me",
        ("the tone is warm without trying too hard", "it has some confidence to it"),
        ("the tone feels a little forced", "it leaves me cold"),
        ("use the words that customers use", "give it a little more warmth"),
        "a warmer tone",
        "Who is it meant for?",
    ),
)
