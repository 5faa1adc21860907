"""The English sentences that opinions are made of, and the order in which they come for each intent.

A line says what the Mind feels or does. It claims as little as it can about the topic, of which the Mind knows nothing.
"""

PLANS = {
    "view": ("verdict", "reason", "outlook"),
    "yes_no": ("yes_no", "reason"),
    "degree": ("degree",),
    "rating": ("rating", "reason"),
    "choice": ("choice", "preference"),
    "open_choice": ("open_choice",),
    "ranking": ("ranking", "first_place"),
    "price": ("price", "limit"),
    "spending": ("spending",),
    "frequency": ("frequency", "habit"),
    "experience": ("ways", "habit"),
    "routine": ("routine",),
    "story": ("story",),
    "place": ("place", "habit"),
    "when": ("when",),
    "time_of_day": ("time_of_day", "habit"),
    "duration": ("duration",),
    "count": ("count",),
    "decider": ("decider",),
    "process": ("process",),
    "closing": ("closing",),
    "completion": ("completion",),
    "comparison": ("comparison",),
    "change": ("change",),
    "reaction": ("reaction",),
    "concerns": ("concerns", "another_con"),
    "likes": ("likes", "another_pro"),
    "balance": ("pros", "cons", "on_balance"),
    "advice": ("advice", "another_fix"),
    "persuasion": ("persuasion",),
    "factors": ("factors",),
    "audience": ("audience", "count_me"),
    "reasons": ("reasons",),
    "questions": ("questions",),
    "discussion": ("discussion",),
}
# What is added for a second question in the same message.
FOLLOW_UPS = {"likes": "another_pro", "concerns": "another_con", "advice": "fix"}
TAKE_FOLLOW_UPS = ("view", "yes_no", "rating", "price", "likes", "concerns")
WITH_VOICE = ("view", "yes_no", "advice", "discussion")  # the Mind's own opening phrases suit only these
FILLERS = ("another_fix", "more", "another_pro", "another_con", "fix")

# For each intent that can be answered with a list: its introduction, and the slot that gives an item.
LISTS = {
    "advice": ("{on_topic}here is what I would do:", "fix"),
    "persuasion": ("{on_topic}here is what would win me over:", "lure"),
    "concerns": ("{on_topic}here is what bothers me:", "con"),
    "likes": ("{on_topic}here is what I like:", "pro"),
    "factors": ("{on_topic}here is what counts for me:", "factor"),
    "questions": ("{on_topic}here is what I would ask:", "question"),
    "names": ("For {topic}, I would try:", "name"),
    "slogans": ("For {topic}, I would try:", "slogan"),
    "reasons": ("{on_topic}here are my reasons:", "argument"),
}

# The wordings of each line. A key that ends in 0 to 3 is for that level of stance, from against to in favour;
# one that ends in + or - is for either side.
LINES = {
    "verdict0": ("Frankly, I am not sold on {topic}.", "I cannot get excited about {topic}."),
    "verdict1": ("I have my doubts about {topic}.", "I am lukewarm about {topic}."),
    "verdict2": ("I am cautiously positive about {topic}.", "I can see the appeal of {topic}."),
    "verdict3": ("I really like {topic}.", "I am very positive about {topic}."),
    "reason": ("{reason}.",),
    "outlook0": ("It would take a lot to change my mind.", "It is just not for me."),
    "outlook1": ("I could be persuaded, but I am not there yet.", "I would need to know more before I warmed to it."),
    "outlook2": ("I would still like to know a little more.", "I would give it a fair chance."),
    "outlook3": ("I would happily tell a friend about it.", "It gets a clear yes from me."),
    "experience+": ("That fits with what I have seen myself.", "I have seen enough to feel fairly sure of that."),
    "experience-": ("That is going by what I have seen myself.", "It would take quite a lot to change my mind."),
    "track_record+": ("It has worked out well enough for me.", "I have no complaints so far."),
    "track_record-": ("It has just never really appealed to me.", "I have never felt the need."),
    "more+": ("Besides, {pro}.", "It also helps that {pro}."),
    "more-": ("Besides, {con}.", "On top of that, {con}."),
    "yes_no": ("{yes_no}.",),
    "degree0": ("Not {quality} at all.",),
    "degree1": ("Not very {quality}, I would say.",),
    "degree2": ("Fairly {quality}, I would say.",),
    "degree3": ("Very {quality}, I would say.",),
    "rating": ("I would give {topic} {rating}.", "I would put {topic} at {rating}."),
    "choice": ("I would go with {choice}.", "I would say {choice}.", "For me, it is {choice}."),
    "preference": ("I did not have to think long about that.", "It is close, but that is where I land."),
    "open_choice": ("I would go for whichever does best on {factor}. Show me the options, and I will pick one.",),
    "ranking": ("From first to last, my order is: {ranking}.",),
    "first_place": ("The first one is well ahead for me, and I could live without the last.",),
    "price": ("{on_topic}I would pay about {amount}.", "{on_topic}about {amount} feels right to me."),
    "unpriced+": ("{on_topic}I would pay a little above the going rate.",),
    "unpriced-": ("{on_topic}I would look at the cheaper end of the market.",),
    "limit+": ("Much more than that, and I would start to hesitate.",),
    "limit-": ("Anything more, and I would rather do without.",),
    "spending": ("Roughly {spending}, though it varies quite a bit.", "I would guess about {spending}, give or take."),
    "frequency0": ("Hardly ever, perhaps a couple of times a year.",),
    "frequency1": ("{habit} about once a month.", "{habit} every few weeks."),
    "frequency2": ("{habit} about once a week.", "{habit} a few times a month."),
    "frequency3": ("{habit} two or three times a week.",),
    "habit+": ("It has become a bit of a habit.", "That works well enough for me."),
    "habit-": ("It is not something that I think about much.", "It depends on what else is going on."),
    "ways+": (
        "{on_topic}I keep it simple and stick with what I know.",
        "{on_topic}I have a few favourites and stay with them.",
    ),
    "ways-": ("{on_topic}I am fairly easy-going, and mostly go with whatever suits me at the time.",),
    "routine+": (
        "I am up early, have a quick coffee and plan what needs doing. After that, the day runs to a pattern.",
    ),
    "routine-": (
        "It is usually a bit of a rush. I check my phone, grab something to eat and deal with what is urgent.",
    ),
    "story+": (
        "It was a couple of months ago. I compared a few options, read some reviews and made up "
        "my mind the same day. It went smoothly, and I would do it the same way again.",
    ),
    "story-": (
        "The last time was a few months ago, and it took far longer than it should have. I had to go back and forth "
        "several times before it was sorted out, and it left me rather frustrated.",
    ),
    "place+": ("{habit} online, mostly on my phone.", "{habit} online, or wherever friends point me."),
    "place-": ("{habit} online, or wherever I happen to be at the time.",),
    "decider": (
        "Mostly me, though I talk bigger decisions over at home first.",
        "We decide together, but I do the research.",
    ),
    "comparison": ("There is not much between them for me. I go with whichever does better on {factor} at the time.",),
    "when+": ("Just last week, as it happens.", "Only a few days ago."),
    "when-": ("It must be a few months ago now.", "Quite a while ago, probably last year."),
    "time_of_day": ("Mostly in the evening, once the day has calmed down.", "Usually at the weekend."),
    "duration+": ("It must be five or six years now.", "About three years, and I have no plans to change."),
    "duration-": ("Only about a year.", "A couple of years, more or less."),
    "count+": ("Three or four, I think.", "Around five, if I count them all."),
    "count-": ("Just one or two.", "Two, at the moment."),
    "process": (
        "I start with a budget, look at a few options online and read some reviews. Then I sleep on it and decide.",
    ),
    "closing": (
        "Only that {factor} matters more to me than people tend to assume. Otherwise, I think we have covered it.",
    ),
    "completion": ("I would finish it with something about {factor}, because that matters most to me.",),
    "hindsight+": ("On the whole, things have gone as they should.",),
    "hindsight-": ("Too many small things have let me down.",),
    "change+": ("Not a great deal. I have made a few small adjustments, but my habits are much the same.",),
    "change-": ("It has made me more careful. I compare more than I used to, and think twice before I commit.",),
    "reaction+": ("I would probably go along with it, as long as I still felt that I was getting a fair deal.",),
    "reaction-": (
        "I would not be happy about it. I would put up with it for a while, but start looking at alternatives.",
    ),
    "concerns": ("{on_topic}my main issue is that {con}.", "{on_topic}what bothers me most is that {con}."),
    "another_con": ("Another drawback is that {con}.", "It also bothers me that {con}."),
    "likes": ("{on_topic}what I like most is that {pro}.", "{on_topic}the best thing is that {pro}."),
    "another_pro": ("I also like that {pro}.", "Another plus is that {pro}."),
    "pros": ("{on_topic}I like that {pro}, and that {pro}.",),
    "cons": ("On the other hand, {con}, and {con}.",),
    "on_balance+": ("On balance, I am in favour.",),
    "on_balance-": ("On balance, I am not convinced.",),
    "advice": ("{on_topic}the first thing I would do is {fix}.", "{on_topic}my advice is to {fix}."),
    "fix": ("It would help to {fix}.", "My advice is to {fix}."),
    "another_fix": ("After that, I would {fix}.", "I would also {fix}."),
    "persuasion": ("{on_topic}it would take {lure}. Failing that, {lure} might do it.",),
    "factors": (
        "{on_topic}{factor} matters most to me, followed by {factor} and {factor}.",
        "{on_topic}I look at {factor} first, then at {factor} and {factor}.",
    ),
    "audience": (
        "I see {topic} as meant for people who care more about quality and convenience than about the price.",
    ),
    "count_me+": ("That could well include me.",),
    "count_me-": ("I am not sure that I am one of them.",),
    "reasons": ("{on_topic}it is mostly a matter of {factor}. {reason}.",),
    "questions": ("{on_topic}I would ask three things. {question} {question} {question}",),
    "discussion": (
        "{on_topic}I am no expert, but I think that most of it comes down to {factor} and {factor}.",
        "{on_topic}my feeling is that {factor} counts for more than people expect.",
    ),
}

# For each level of stance.
YES_OR_NO = ("No, I would not say so", "Probably not", "Yes, I think so", "Yes, definitely")
ADJECTIVES = (
    ("ordinary", "impersonal", "overrated", "forgettable", "predictable", "bland", "dated"),
    ("familiar", "ordinary", "mainstream", "functional", "safe", "plain", "predictable"),
    ("practical", "approachable", "modern", "sensible", "friendly", "simple", "handy"),
    ("fresh", "smart", "dependable", "inviting", "bold", "modern", "lively"),
)
NAMES = ("{} Club", "Simply {}", "{} & Co", "Daily {}", "True {}", "{} Works", "Bright {}", "{} Lab", "Hello {}")
SLOGANS = (
    "{}, made simple",
    "{} without the fuss",
    "Your {}, your way",
    "The {} you can count on",
    "Not just another {}",
    "Meet your new favourite {}",
    "The {} for real life",
    "{}, done right",
)
