"""The things that a Mind weighs, each with what speaks for it, what against, and what would mend that."""

from typing import NamedTuple


class Aspect(NamedTuple):
    name: str
    cues: str  # words, in a persona or a topic, that put this aspect first
    pros: tuple[str, str]
    cons: tuple[str, str]
    fixes: tuple[str, str]
    question: str


OF_AN_OFFER = (
    Aspect(
        "price",
        "price pricing budget cost cheap frugal student money savings fee subscription premium discount income thrifty",
        ("it looks like good value for the money", "it could pay for itself fairly quickly"),
        ("the cost would add up faster than the benefit", "I can get most of it for less elsewhere"),
        ("offer a cheaper way to start", "show the full price up front, with no extras later"),
        "What does it cost in total over a year?",
    ),
    Aspect(
        "convenience",
        "busy time parent mother father commute delivery quick fast convenient shift manager",
        ("it would save me time every week", "it fits into the routine that I already have"),
        ("it would be one more thing to keep track of", "it asks me to change habits that work well enough"),
        ("cut it down to a couple of steps", "make it work with what people already use"),
        "How much time would it really save me?",
    ),
    Aspect(
        "ease of use",
        "simple easy usability user retired senior app onboarding checkout website design",
        ("it seems simple enough to pick up without help", "I can see at once what it is for"),
        ("it sounds more complicated than it needs to be", "getting started looks like hard work"),
        ("make the first five minutes effortless", "drop the extras and do one thing well"),
        "How long does it take to get started?",
    ),
    Aspect(
        "trust",
        "trust sceptical skeptical evidence numbers research researcher scientist analyst bank insurance health brand",
        ("it does not promise more than it can deliver", "it comes across as honest and straightforward"),
        ("I have seen no proof that it delivers", "I have been let down by similar promises before"),
        ("show real results from real customers", "back it with a plain money-back guarantee"),
        "Who uses it today, and what do they say?",
    ),
    Aspect(
        "quality",
        "quality craft baker chef engineer luxury durable reliable perfectionist food coffee",
        ("it seems well thought out", "it could be a real step up from what I have now"),
        ("the quality may not hold up over time", "it may not be any better than what I have now"),
        ("let people try it before they decide", "get the basics right before adding more"),
        "How well does it hold up after a year?",
    ),
)

# These come after the usual ones, unless the topic or the persona has one of their cues.
SECONDARY = (
    Aspect(
        "flexibility",
        "flexible contract lawyer freelance freelancer travel remote membership plan independent",
        ("it leaves me free to do things my own way", "I could start small and see how it goes"),
        ("I do not want to be tied in", "it seems built for someone else's situation"),
        ("make it easy to pause or back out", "let people tailor it to their own needs"),
        "How easily can I back out?",
    ),
    Aspect(
        "originality",
        "innovative innovation adopter curious creative imagination poet artist trend tech technology founder",
        ("it tackles a problem that others have ignored", "it feels fresh without being a gimmick"),
        ("I cannot see what sets it apart", "the novelty would wear off within a month"),
        ("say clearly what it does that nothing else does", "focus on the people who need it most"),
        "What does it do that the alternatives do not?",
    ),
    Aspect(
        "service",
        "support helpline hotline staff community",
        ("it has ordinary people in mind", "I would not be left to work it out alone"),
        ("I would be on my own when something goes wrong", "it feels rather impersonal"),
        ("put a real person within easy reach", "ask early customers what went wrong, and act on it"),
        "Who helps me when something goes wrong?",
    ),
)

# These come up only when the topic has one of their cues.
OF_A_TOPIC = (
    Aspect(
        "taste",
        "food meal snack drink coffee tea bread bakery restaurant flavour flavor recipe lunch vegetables milk grocery"
        " burger pizza chocolate caramel fruit juice beer wine cereal yogurt sauce",
        ("it sounds fresh and tasty", "it would bring some variety to what I eat and drink"),
        ("it may not taste as good as it sounds", "I would tire of it after a few weeks"),
        ("hand out free samples", "change the range with the seasons"),
        "Can I taste it first?",
    ),
    Aspect(
        "health",
        "health healthy fitness gym sleep diet wellness exercise workout meditation sugar protein vitamin skincare",
        ("it could help me stick to healthier habits", "I would probably feel the difference within weeks"),
        ("health claims like these rarely come true", "my motivation would fade after a month"),
        ("have an independent expert check the claims", "show people their progress early on"),
        "What is the evidence that it works?",
    ),
    Aspect(
        "comfort",
        "shoe shoes sneakers clothes clothing jacket pillow mattress chair furniture hotel headphones fashion",
        ("it looks comfortable enough for every day", "it would suit my style"),
        ("I cannot judge the comfort without trying it", "it seems to put looks before comfort"),
        ("make returns free and easy", "offer more sizes and styles"),
        "Can I return it if it does not suit me?",
    ),
    Aspect(
        "security",
        "bank banking payment payments invest investing crypto wallet loan budgeting finance",
        ("it would give me a clearer picture of my money", "I would feel more in control of my finances"),
        ("my money might not be safe", "there may be fees hidden in the small print"),
        ("spell out how people's money is protected", "list every fee on one page"),
        "Who covers me if money goes missing?",
    ),
    Aspect(
        "reliability",
        "car cars vehicle scooter scooters bike transport airline flight train delivery battery charging internet",
        ("it looks dependable enough for daily use", "it would make getting things done less stressful"),
        ("it could let me down just when I need it", "the infrastructure is not there yet"),
        ("publish how often it fails", "guarantee a quick replacement"),
        "What happens when it breaks down?",
    ),
    Aspect(
        "work-life balance",
        "remote office job work workplace meetings hybrid career employees",
        ("it leaves more room for the rest of life", "people do better work when they are trusted"),
        ("the line between work and home gets blurred", "it suits some jobs far better than others"),
        ("agree on clear hours and stick to them", "try it with one team first"),
        "How would it change my working day?",
    ),
    Aspect(
        "word of mouth",
        "promote promoting promotion advertising launch awareness attract grow growth referral influencer loyalty",
        ("it gives people something to tell their friends", "it would reach people where they already are"),
        ("it would get lost among everything else that I see", "it gives me no reason to come back"),
        ("reward customers who bring a friend", "team up with someone whom the audience already trusts"),
        "Why would I tell a friend about it?",
    ),
)

# These come up only when the topic or the persona has one of their cues.
OF_PRINCIPLE = (
    Aspect(
        "privacy",
        "privacy private data password camera tracking tracks ai smart personalised personalized",
        ("it could be useful without being intrusive", "I would stay in control of what I share"),
        ("I do not know where my data would end up", "it would know more about me than I like"),
        ("explain in plain words what happens to the data", "collect only what is really needed"),
        "What happens to my data?",
    ),
    Aspect(
        "sustainability",
        "sustainable sustainability eco green climate environment packaging organic vegan electric solar reusable",
        ("it could cut down on waste", "it makes the responsible choice the easy one"),
        ("the green claims are hard to check", "it may only move the waste somewhere else"),
        ("publish the environmental figures", "make the greener option cost no more"),
        "What is its real footprint?",
    ),
)

OF_WORDING = (
    Aspect(
        "clarity",
        "simple busy user engineer",
        ("I understand it at first glance", "it says one thing and says it plainly"),
        ("it does not tell me what is on offer", "I had to read it twice"),
        ("name the benefit in plain words", "cut it to a single idea"),
        "What exactly is on offer?",
    ),
    Aspect(
        "credibility",
        "trust sceptical skeptical numbers lawyer scientist",
        ("it does not oversell", "it sounds like something a real person would say"),
        ("it promises more than I can believe", "it sounds like marketing talk"),
        ("add one concrete fact to back it up", "tone down the promise"),
        "Can you back that up?",
    ),
    Aspect(
        "memorability",
        "marketing brand creative poet",
        ("it sticks in the mind", "it is easy to say and to pass on"),
        ("I would have forgotten it by tomorrow", "it could belong to any competitor"),
        ("find a phrase that only you could use", "make it shorter and sharper"),
        "What should I remember about it?",
    ),
    Aspect(
        "tone",
        "care parent teacher artist",
        ("the tone is warm without trying too hard", "it has some confidence to it"),
        ("the tone feels a little forced", "it leaves me cold"),
        ("use the words that customers use", "give it a little more warmth"),
        "Why this tone?",
    ),
    Aspect(
        "relevance",
        "student retired practical",
        ("it speaks to something I care about", "I can picture who it is for"),
        ("it does not seem meant for someone like me", "it is about the company and not about me"),
        ("lead with the customer's problem", "show who it is for"),
        "Who is it meant for?",
    ),
)

OF_A_PROPOSAL = (
    Aspect(
        "cost",
        "budget frugal price prices tax money income",
        ("the gains look larger than the costs", "doing nothing would cost more in the long run"),
        ("someone has to pay for it in the end", "the costs are certain while the gains are not"),
        ("set out who pays and who gains", "put an honest figure on it first"),
        "Who pays for it?",
    ),
    Aspect(
        "fairness",
        "lawyer nurse teacher parent community student",
        ("most people would be better off", "it treats people alike"),
        ("the burden would fall on those with the least choice", "it helps some at the expense of others"),
        ("protect those who would lose out", "ask the people affected before deciding"),
        "Who loses out?",
    ),
    Aspect(
        "practicality",
        "practical engineer manager baker busy",
        ("it could be done without much upheaval", "people adapt faster than we expect"),
        ("it would be hard to make work in practice", "people would find ways around it"),
        ("bring it in step by step", "keep the rules simple"),
        "How would it work day to day?",
    ),
    Aspect(
        "evidence",
        "numbers scientist researcher analyst sceptical skeptical",
        ("the case for it seems sound", "its results would be easy to measure"),
        ("the evidence for it looks thin", "the side effects are hard to foresee"),
        ("run a trial and publish the results", "agree beforehand what would count as success"),
        "Where has it worked before?",
    ),
)

# By the kind of thing that a question is about.
USUAL = {"offer": OF_AN_OFFER, "wording": OF_WORDING, "proposal": OF_A_PROPOSAL}
