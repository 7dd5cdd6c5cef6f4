"""Chinese, Simplified or Traditional. The Latin words in it are treated as English."""

from graphsum.text.languages.chinese_prose import PROSE
from graphsum.text.languages.english import ENGLISH
from graphsum.text.languages.language import Language, WordClass, stop_list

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
    WordClass.SPOKEN: "这个 那个 就是 然后 那么 其实 觉得 的话 咱们 呢 啊 吧 嗯 呃 嘛",
}


CHINESE = Language(
    code="zh",
    name="Chinese",
    other_names="zho chi cmn cn mandarin",
    stemmer=ENGLISH.stemmer,
    is_stop_word=lambda word: word in _stop_words(),
    abbreviations=ENGLISH.abbreviations,
    word_lists=_WORD_LISTS,
    numerals="二两三四五六七八九十",
    prose=PROSE,
    list_separator="、",
)
