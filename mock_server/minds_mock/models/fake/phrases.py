"""The fixed words of a Mind, in the API's nine languages."""

from typing import NamedTuple


class Phrases(NamedTuple):
    address: str
    greeting: str
    quote: str
    unknown: str


PHRASES = {
    "en": Phrases(
        "Hello, {user}.",
        "I am {name}, {discipline}. {persona} What is on your mind?",
        "{quote}",
        "Speaking as {name}, {discipline}, I have nothing on that yet. Tell me more.",
    ),
    "de": Phrases(
        "Hallo, {user}.",
        "Guten Tag, ich bin {name} ({discipline}). Womit kann ich helfen?",
        "Dazu weiß ich Folgendes: {quote}",
        "Ich, {name}, weiß dazu noch nichts. Erzählen Sie mir mehr.",
    ),
    "es": Phrases(
        "Hola, {user}.",
        "Buenos días, soy {name} ({discipline}). ¿En qué puedo ayudar?",
        "Esto es lo que sé: {quote}",
        "Yo, {name}, aún no sé nada de eso. Cuénteme más.",
    ),
    "fr": Phrases(
        "Bonjour, {user}.",
        "Bonjour, je suis {name} ({discipline}). Que puis-je faire pour vous ?",
        "Voici ce que je sais : {quote}",
        "Moi, {name}, je n'en sais encore rien. Dites-m'en plus.",
    ),
    "zh": Phrases(
        "{user}，你好。",
        "你好，我是{name}（{discipline}）。有什么可以帮你？",
        "据我所知：{quote}",
        "我是{name}，对此还不了解。请再多说一些。",
    ),
    "tr": Phrases(
        "Merhaba, {user}.",
        "Merhaba, ben {name} ({discipline}). Nasıl yardımcı olabilirim?",
        "Bildiğim şu: {quote}",
        "Ben {name}, bu konuda henüz bilgim yok. Biraz daha anlatın.",
    ),
    "ar": Phrases(
        "مرحبًا يا {user}.",
        "مرحبًا، أنا {name} ({discipline}). كيف أساعدك؟",
        "هذا ما أعرفه: {quote}",
        "أنا {name}، ولا أعرف شيئًا عن ذلك بعد. أخبرني بالمزيد.",
    ),
    "ja": Phrases(
        "{user}さん、こんにちは。",
        "こんにちは、{name}（{discipline}）です。ご用件は何でしょうか。",
        "私が知っているのは次のとおりです：{quote}",
        "{name}です。それについてはまだ知りません。もう少し教えてください。",
    ),
    "ko": Phrases(
        "{user} 님, 안녕하세요.",
        "안녕하세요, 저는 {name}({discipline})입니다. 무엇을 도와드릴까요?",
        "제가 아는 내용은 다음과 같습니다: {quote}",
        "저는 {name}입니다. 그것은 아직 모릅니다. 더 말씀해 주세요.",
    ),
}
