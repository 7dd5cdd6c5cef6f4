"""Chinese, Simplified or Traditional. The Latin words in it are treated as English."""

from graphsum.text.languages.english import ENGLISH
from graphsum.text.languages.language import Language, ProseCues, WordClass, stop_list

_CONTENT_WORDS = "一转眼 叮咚 对待 对比 对方 开始 当地 本地 替代 眨眼 结果 譬喻 遵循 遵照 全体"
_MISSING_WORDS = "没 没有 已经 正在 将会 不会 不能 应该 这种 那种 这是 一下 一点 非常 里 太 还会 也是 都是"
_stop_words = stop_list("zh", plus=_MISSING_WORDS, less=_CONTENT_WORDS)

_WORD_LISTS = {
    WordClass.REPORTING: "说 表示 称 指出 认为 据 报道 介绍 告诉 记者 发言人",
    WordClass.PERSONAL: "我 我们 咱们 你 你们 您",
    WordClass.DAY: """今天 昨天 明天 今日 昨日 周一 周二 周三 周四 周五 周六 周日
        星期一 星期二 星期三 星期四 星期五 星期六 星期日""",
    WordClass.WEAK: """表示 认为 记者 报道 目前 今天 昨天 其实 觉得 非常 可能 现在 很多 进行 包括
        东西 事情 时候 问题""",
}

_PROSE = ProseCues(
    credit_opening=r"""
        (?:本报|新华社|实习)?(?:记者|通讯员|作者|编辑|责任编辑|责编|来源|摄影|校对|审核|原标题|文|图)
            [\s:：/／|｜丨]
      | 图为|资料图|点击(?:查看|进入|阅读)|扫码关注|[图表]\ ?\d+[\s:：]
    """,
    credit_marks=("版权所有", "未经授权", "不得转载"),
    credit_endings=("供图", " 摄", "/摄", "／摄"),
    leaning_opening="""
        他|她|它|但|而且|而是|然而|不过|可是|因此|所以|于是|此外|另外|同时|与此同时|其中|对此|为此|随后|并且
      | 这(?:些|样|也|就|一|是)
    """,
    forward_pointers=("这",),
)


CHINESE = Language(
    code="zh",
    name="Chinese",
    other_names="zho chi cmn cn mandarin",
    stemmer=ENGLISH.stemmer,
    is_stop_word=lambda word: word in _stop_words(),
    abbreviations=ENGLISH.abbreviations,
    word_lists=_WORD_LISTS,
    numerals="二两三四五六七八九十",
    prose=_PROSE,
    list_separator="、",
)
