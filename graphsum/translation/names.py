"""Foreign names by their sound, which is all that Chinese keeps: 卡斯蒂略 and Castillo are `~kstl`."""

import re
import unicodedata
from collections.abc import Sequence

# The characters that Chinese spells foreign names with.
SPELLING_CHARACTERS = frozenset(
    "阿埃艾爱安昂奥澳巴芭拔白拜班邦保堡鲍贝本比彼毕宾波玻伯勃博卜布查察柴彻茨慈次聪达大戴黛丹当道得德登邓迪狄"
    "底蒂帝丁东杜都敦顿多朵俄厄鄂恩尔耳法凡范菲费芬丰冯佛夫弗芙福孚伏富盖甘冈高戈哥格葛根贡古瓜圭果哈海罕汉翰"
    "豪赫黑亨洪侯胡华怀惠霍基吉季济加嘉佳贾简杰捷金津京久居喀卡咖凯开坎康考柯科可克肯孔寇库夸奎昆拉腊莱赖来兰"
    "朗劳勒乐雷蕾黎里理李利莉丽立历连廉良列烈林琳隆龙卢鲁路露伦仑罗萝洛吕略马玛麦迈曼芒茅梅美门蒙孟米密蜜敏明"
    "摩莫默墨姆穆慕木拿那纳娜奈乃南瑙内嫩尼妮涅聂宁纽努诺农欧帕派潘庞培佩彭蓬皮匹平珀泼普浦齐奇契恰钱强乔切钦"
    "琴琼丘邱让热日荣茹瑞若撒萨塞赛桑瑟森沙莎珊尚绍舍申圣施什史士舒朔斯思丝司松苏索塔他泰坦汤唐陶特腾滕提廷汀"
    "通图土托妥脱瓦娃万旺威韦维薇魏卫温文翁沃乌伍武西希锡悉席夏肖晓歇谢辛欣兴休修逊雅亚延扬杨耶叶伊依易因茵英"
    "尤犹约泽曾扎札詹哲珍芝治朱兹孜卓祖佐"
)
# Shorter keys are shared by too many names.
SHORTEST_KEY = 3

# Spellings in the order of their replacement. Capitals are sounds: voiced and unvoiced ones count as one.
_ENGLISH_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("ph", "F"),
        ("chr", "Kr"),
        ("kh", "H"),
        ("x", "KS"),
        ("t?s?ch|[sz]h|t[sz]|ds$|d?j|c(?=[eiy])|[sz]|ti(?=on)|th$|dge", "S"),
        ("gh(?![aeiou])|(?<=n)g(?![aeioulr])|[lr](?![aeiouy])|(?<=[aeiou])[hw](?![aeiou])", ""),
        ("[ckqg]h?", "K"),
        ("[td]h?", "T"),
        ("[bp]", "P"),
        ("f|v(?![aeiouy])", "F"),
        ("[vw]h?", "W"),
        ("[lr]", "L"),
        ("m(?![P])", "M"),
        ("[mn]", "N"),
        ("h", "H"),
    ]
]
_INITIALS = dict(zip("bpmfdtnlrgkhjqxzcsw", "PPMFTTNLLKKHSSSSSSW", strict=True))
# Mandarin has no syllable ki or ka with a glide, so these stand for a k.
_HARD = "基吉加嘉佳贾金京"
_NOT_A_NEW_SOUND = re.compile(r"[^A-Z]|([A-Z])(?=[^A-Z]*\1)")


def sound_of_english(word: str) -> str | None:
    letters = (
        unicodedata.normalize("NFKD", word.lower().removesuffix("'s")).encode("ascii", "ignore").decode()
    )
    for spelling, sound in _ENGLISH_SOUNDS:
        letters = spelling.sub(sound, letters)
    return _key(letters)


def sound_of_chinese(characters: str, syllables: Sequence[str]) -> str | None:
    """`syllables` are the characters' pinyin, without tones."""
    return _key(
        "".join(
            ("K" if character in _HARD else _INITIALS.get(syllable[:1], ""))
            + ("N" if syllable.endswith(("n", "ng")) else "")
            for character, syllable in zip(characters, syllables, strict=True)
        )
    )


def _key(sounds: str) -> str | None:
    consonants = _NOT_A_NEW_SOUND.sub("", sounds)
    return f"~{consonants.lower()}" if len(consonants) >= SHORTEST_KEY else None
