"""The English sentences that opinions are made of, and the order in which they come for each intent."""

# The lines of an answer. The last ones are dropped first when the answer must be short.
PLANS = {
    "view": ("verdict", "reason", "self", "but"),
    "yes_no": ("yes_no", "reason", "but"),
    "rating": ("rating", "reason", "but"),
    "choice": ("choice", "reason", "runner_up"),
    "ranking": ("ranking", "first_place", "runner_up"),
    "price": ("price", "reason", "but"),
    "open_choice": ("open_choice", "because", "ask_for_options"),
    "importance": ("importance", "factors_instead"),
    "persuasion": ("persuasion", "another_demand", "reason"),
    "audience": ("audience", "count_me", "reason"),
    "story": ("story", "habit_reason", "wish"),
    "place": ("place", "habit_reason"),
    "frequency": ("frequency", "habit_reason"),
    "experience": ("experience", "habit_reason", "wish"),
    "concerns": ("concerns", "another_con", "fix"),
    "likes": ("likes", "another_pro", "reservation"),
    "balance": ("verdict", "pros", "cons"),
    "advice": ("advice", "another_fix", "self"),
    "factors": ("factors", "because", "dealbreaker"),
    "reasons": ("reasons", "more", "self"),
    "questions": ("questions", "wish"),
    "discussion": ("discussion", "because", "outlook"),
}
# What is added for a second question in the same message.
FOLLOW_UPS = {"likes": "another_pro", "concerns": "another_con", "advice": "fix", "price": "price"}
TAKE_FOLLOW_UPS = ("view", "yes_no", "rating", "price", "likes", "concerns")
FILLERS = ("more", "fix", "another_pro", "another_con", "another_fix")

# For each intent that can be answered with a list: its introduction, and the slot that gives an item.
LISTS = {
    "advice": ("Here is what I would do about {topic}:", "fix"),
    "persuasion": ("Here is what would change my mind about {topic}:", "fix"),
    "concerns": ("Here is what bothers me about {topic}:", "con"),
    "likes": ("Here is what I like about {topic}:", "pro"),
    "factors": ("With {topic}, this is what counts for me:", "factor"),
    "questions": ("This is what I would ask about {topic}:", "question"),
    "names": ("For {topic}, I would try:", "name"),
    "slogans": ("For {topic}, I would try:", "slogan"),
    "reasons": ("Here is where I stand on {topic}:", "argument"),
}

# The wordings of each line. A key that ends in 0 to 3 is for that level of stance, from against to in favour;
# one that ends in + or - is for either side.
LINES = {
    "verdict0": (
        "Frankly, I am not sold on {topic}.",
        "I cannot get excited about {topic}.",
        "I would pass on {topic}.",
    ),
    "verdict1": (
        "I have my doubts about {topic}.",
        "I am lukewarm about {topic}.",
        "I can see the thinking behind {topic}, but I am not convinced yet.",
    ),
    "verdict2": (
        "I am cautiously positive about {topic}.",
        "On balance, I like {topic}.",
        "I can see the appeal of {topic}.",
    ),
    "verdict3": (
        "I really like {topic}.",
        "I am all for {topic}.",
        "I am genuinely keen on {topic}.",
    ),
    "reason+": ("What wins me over is that {pro}.", "The main thing for me is that {pro}.", "Above all, {pro}."),
    "reason-": ("My main worry is that {con}.", "What puts me off is that {con}.", "The trouble is that {con}."),
    "but0": ("For me to look again, you would have to {fix}.", "On top of that, {con}."),
    "but1": ("I might come round if you were to {fix}.", "To be fair, {pro}."),
    "but2": ("My one reservation is that {con}.", "I would be surer if you were to {fix}."),
    "but3": ("It also helps that {pro}.", "If I had one request, it would be to {fix}."),
    "more+": ("Besides, {pro}.", "It also helps that {pro}."),
    "more-": ("Besides, {con}.", "On top of that, {con}."),
    "because_role": ("{role}, I cannot help looking at it that way.", "{role}, I have learned that the hard way."),
    "because_background": ("{background}, which shapes how I see it.",),
    "self_role": ("{role}, I look at {first_factor} first.", "{role}, I tend to judge things by {first_factor}."),
    "self_background": ("{background}, so {first_factor} counts for a lot with me.",),
    "yes_no": ("{yes_no}.",),
    "rating": ("I would give {topic} {rating}.", "For {topic}, my answer is {rating}."),
    "choice": ("I would go with {choice}.", "My pick is {choice}.", "For me, it is {choice}."),
    "runner_up": ("As for {last_choice}, {con}.", "I am less keen on {last_choice}, because {con}."),
    "first_place": ("The first one leads because {pro}.",),
    "open_choice": ("I would go for whichever does best on {factor}, and after that on {factor}.",),
    "ask_for_options": ("Put the options side by side, and I will pick one.",),
    "ranking": ("From first to last, my order is: {ranking}.",),
    "price": ("For {topic}, I would pay about {amount}.", "About {amount} feels right to me for {topic}."),
    "frequency0": ("{habit} hardly ever, perhaps once a year.",),
    "frequency1": ("{habit} about once a month.", "{habit} every few weeks."),
    "frequency2": ("{habit} about once a week.", "{habit} a few times a month."),
    "frequency3": ("{habit} several times a week.", "{habit} most days."),
    "habit_reason+": ("What decides it for me is {factor}.", "For me, it is mostly a matter of {factor}."),
    "habit_reason-": ("My usual frustration is that {con}.", "The sticking point for me is that {con}."),
    "experience+": (
        "When it comes to {topic}, I have found what works for me, and I rarely change it.",
        "My experience with {topic} has mostly been good, and I tend to stick with what I know.",
    ),
    "experience-": (
        "When it comes to {topic}, I have not found anything that really suits me, so I keep switching.",
        "My experience with {topic} has been mixed, and it usually takes more effort than it should.",
    ),
    "story+": (
        "The last time I dealt with {topic}, I did it from my phone and had it settled within the hour.",
        "With {topic}, it all went smoothly: I knew what I wanted, and it was done in minutes.",
    ),
    "story-": (
        "The last time I dealt with {topic}, I put it off for days and then settled for the first thing that would do.",
        "With {topic}, it took me three attempts and far longer than it should have.",
    ),
    "place+": ("{habit} online, mostly on my phone in the evening.", "{habit} wherever friends have pointed me."),
    "place-": ("{habit} close to home, wherever I happen to be passing.", "{habit} in the same few places as ever."),
    "importance0": ("I hardly think about {topic} at all.",),
    "importance1": ("I give {topic} some thought, but not much.",),
    "importance2": ("I care quite a bit about {topic}, enough to tip the balance.",),
    "importance3": ("I care a great deal about {topic}, more than about most things.",),
    "factors_instead": ("The other things that I weigh are {factor} and {factor}.",),
    "persuasion": ("To change my mind about {topic}, you would have to {fix}.",),
    "another_demand": ("It would also help if you were to {fix}.",),
    "audience": ("I see {topic} as meant for people who care more about {factor} than about {factor}.",),
    "count_me+": ("That includes me.",),
    "count_me-": ("I am not sure that I am one of them.",),
    "wish": ("I wish that someone would {fix}.",),
    "concerns": ("My biggest concern with {topic} is that {con}.", "What bothers me most about {topic} is that {con}."),
    "another_con": ("I also worry that {con}.", "Another drawback is that {con}."),
    "fix": ("It would help to {fix}.", "My advice is to {fix}."),
    "likes": ("What I like most about {topic} is that {pro}.", "The best thing about {topic} is that {pro}."),
    "another_pro": ("I also like that {pro}.", "Another plus is that {pro}."),
    "reservation+": ("That is enough to keep me interested.",),
    "reservation-": ("Even so, I am not won over, because {con}.",),
    "pros": ("On the plus side, {pro}, and {pro}.",),
    "cons": ("On the minus side, {con}, and {con}.",),
    "advice": ("For {topic}, the first thing I would do is {fix}.", "With {topic}, my advice is to {fix}."),
    "another_fix": ("After that, I would {fix}.", "I would also {fix}."),
    "factors": (
        "As for {topic}, {factor} matters most to me, followed by {factor} and {factor}.",
        "When it comes to {topic}, I weigh {factor} first, then {factor} and {factor}.",
    ),
    "dealbreaker": ("What usually puts me off is that {con}.",),
    "reasons+": ("I lean towards {topic} mainly because {pro}.",),
    "reasons-": ("I hold back on {topic} mainly because {con}.",),
    "questions": ("I have two questions about {topic}. {question} {question}",),
    "discussion": (
        "When it comes to {topic}, I think that {factor} counts for more than people expect.",
        "My view on {topic} is that most of it comes down to {factor} and {factor}.",
    ),
    "outlook+": ("On the whole I am optimistic, as long as {factor} is not neglected.",),
    "outlook-": ("On the whole I am wary, because {factor} is so often neglected.",),
}

# For each level of stance.
YES_OR_NO = ("No", "Probably not", "Probably yes", "Yes")
ADJECTIVES = (
    ("unconvincing", "unnecessary", "fussy", "forgettable", "overhyped", "impractical", "bland"),
    ("uncertain", "ordinary", "unproven", "vague", "familiar", "safe", "niche"),
    ("promising", "practical", "sensible", "approachable", "tidy", "modern", "handy"),
    ("exciting", "useful", "fresh", "smart", "dependable", "inviting", "bold"),
)
NAMES = (
    "{} Club",
    "Simply {}",
    "{} & Co",
    "Daily {}",
    "True {}",
    "{} Works",
    "Bright {}",
    "{} Lab",
    "Hello {}",
    "{} One",
)
SLOGANS = (
    *(
        "{}, made simple",
        "{} without the fuss",
        "Your {}, your way",
        "The {} to come back to",
        "The {} you can count on",
    ),
    *(
        "Not just another {}",
        "Meet your new favourite {}",
        "The {} for real life",
        "Less hassle, more {}",
        "{}, done right",
    ),
)
