"""Finds a section label, template name or headline that a page's text has run into its first sentence."""

from graphsum.text.characters import has_han, lazy_pattern

_SHORTEST_SENTENCE, _SHORTEST_CHINESE_SENTENCE, _SHORTEST_TITLE = 40, 15, 8
_PLACE = """Afghanistan|Africa|Argentina|Asia|Australia|Bangladesh|Brazil|Britain|Burma|Canada|Chile|China
    |Cuba|Egypt|Europe|France|Germany|Greece|India|Indonesia|Iran|Iraq|Ireland|Israel|Italy|Japan|Lebanon
    |Libya|Mexico|Middle[ ]East|Nepal|New[ ]Zealand|Nigeria|(?:North|South)[ ]Korea|Pakistan|Palestine
    |Poland|Russia|Scotland|Somalia|South[ ]Africa|Spain|Sri[ ]Lanka|Sudan|Syria|Taiwan|Thailand|Turkey
    |UK|USA|Ukraine|United[ ](?:Kingdom|States)|Venezuela|Wales|Zimbabwe"""
# A label is a few bare nouns. With an article, a preposition or a verb it would be the sentence's own start.
_WORD = r"""(?!(?i:the|an?|in|on|at|to|by|for|from|with|as|of|is|was|are|has|have|had|when|if|but|that
    |this|i|we|he|she|it|they|you|his|her|its|their|my|our|said|says|after|before|than|about|like)[ ])
    [^\W_][\w/-]*+[ ]"""
_OPENER = """(?:The|An|In|On|At|After|According|As|During|Following|With|There|Earlier|Yesterday|Over|More
    |Several|Hundreds|Thousands|Despite|Less|(?:One|Two|Three|Four|Five)(?=[ ]of[ ]))"""
_ENGLISH = lazy_pattern(
    rf"""(?x)
    # Before a word that has a capital only because it opens a sentence. "Vitamin A" opens none.
      (?!.{{0,60}}\b(?i:vitamin|hepatitis|influenza|class|series?|group|type|plan|grade|category)[ ]A[ ])
      (?:{_WORD}){{1,7}}?(?<![a-z]{{2}}ed[ ])(?<!and[ ])
      (?=The[ ]|(?:{_OPENER}|A),?[ ](?:[a-z\d]|\w+day\b)|(?<=[a-z]{{3}}[ ])(?:An?|In|On)[ ][A-Z]\S*[ ][a-z])
    # The name of a template or of a section.
    | (?:{_WORD}){{0,5}}(?:infobox|\w{{1,40}}_[\w-]++|[A-Za-z]{{6,40}}20\d\d[\w-]*+|(?<=[a-z][ ])news)[ ]
      (?=[A-Z][a-z.]|[A-Z]+[ ])
    | (?:(?:left|right|center|thumb|publish)[ ])++(?=[A-Z])
    # A country, before a number or before its own name.
    | (?=(?P<stem>\w{{4}})|UK|USA)(?:{_PLACE})[ ]
      (?=(?P=stem)|United[ ]|(?:Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten)[ ][a-z])
    """
)
_DAY = r"(?:(?:当地|北京)时间)?(?:\d{4}年)?\d{1,2}月\d{1,2}日"
_AGENCY = rf"(?:新华社|中新[社网]|财联社|[人环海]民?球?外?网)\w{{0,8}}?{_DAY}[电讯]"
_CHINESE_OPENER = rf"(?:{_DAY}|据|近日|日前|当地时间|【|\w{{2,6}}{_DAY}(?:[电讯]|消息))"
_OPENS_CHINESE = lazy_pattern(rf"\s*{_CHINESE_OPENER}|{_AGENCY}")
# A dateline stays with its sentence.
_CHINESE = lazy_pattern(
    rf"""(?x)"{{3}}
    | [^。]{{8,70}}?(?<![\s，、：:,电讯）)】])(?<!消息|报道|时间|\d[年月日])
      (?:\s{{4,}}+(?=\w)|(?<![\x00-\x7f])\s(?={_CHINESE_OPENER})|(?<![据，])(?={_AGENCY}))"""
)


def kicker_length(sentence: str, title: str | None) -> int:
    """How many characters stand before the first sentence proper, with the gap; 0 if none do."""
    if not has_han(sentence):
        found = _ENGLISH.match(sentence)
        # In a headline every word may have a capital.
        is_prose = (
            found
            and len(sentence) - found.end() >= _SHORTEST_SENTENCE
            and sum(map(str.islower, words := sentence.split())) > len(words) / 4
        )
        return found.end() if found and is_prose else 0
    start = len(sentence) - len(sentence.lstrip('"'))
    end = start + len(title or "")
    if not (
        title
        and len(title) >= _SHORTEST_TITLE
        and sentence.startswith(title, start)
        and _OPENS_CHINESE.match(sentence, end)
    ):
        end = found.end() if (found := _CHINESE.match(sentence)) else 0
    rest = sentence[end:].lstrip()
    return len(sentence) - len(rest) if len(rest) >= _SHORTEST_CHINESE_SENTENCE else 0
