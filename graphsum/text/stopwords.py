"""Function words, which carry no topic."""

from functools import cache

_ENGLISH = """
    a an the this that these those each every either neither some any no all both few many much more most
    less other others another such own same several
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves
    who whom whose which what whatever whoever whichever when whenever where wherever why how
    anyone anybody anything someone somebody something everyone everybody everything nobody nothing none
    am is are was were be been being have has had having do does did doing
    can cannot could may might must shall should will would ought
    about above across after against along amid among around as at before behind below beside besides between
    beyond by despite down during except for from in inside into of off on onto out over per since than
    through throughout till to toward towards under until up upon via vs with within without
    and or but nor so yet if because although though while whereas whether unless
    not also just only very too quite rather even ever never again already still then there here now
    thus hence therefore however moreover otherwise else instead perhaps almost often etc e.g. i.e.
    can't won't shan't ain't let's
"""
ENGLISH_STOP_WORDS = frozenset(_ENGLISH.split())

# In capitals these name a country, an agency and an industry.
STOP_WORD_ACRONYMS = frozenset({"US", "WHO", "IT"})

_CHINESE_CONTENT_WORDS = "一转眼 叮咚 对待 对比 对方 开始 当地 本地 替代 眨眼 结果 譬喻 遵循 遵照 全体"
_CHINESE_MISSING_WORDS = (
    "没 没有 已经 正在 将会 不会 不能 应该 这种 那种 这是 一下 一点 非常 里 太 还会 也是 都是"
)


@cache
def chinese_stop_words() -> frozenset[str]:
    """The Stopwords ISO list, less its content words, with some frequent function words that it lacks."""
    import stopwordsiso

    listed = frozenset(stopwordsiso.stopwords("zh"))
    return listed.difference(_CHINESE_CONTENT_WORDS.split()).union(_CHINESE_MISSING_WORDS.split())
