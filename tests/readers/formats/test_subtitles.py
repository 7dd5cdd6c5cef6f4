import pytest

from tests.readers.samples import parts_of, roles_of

VTT = """WEBVTT

NOTE Checked on Monday.

intro/1
00:01.500 --> 00:04.000 align:start
<v Ana Ruiz>We buy the <i>second</i> boat,
and we</v>

intro/2
00:04.000 --> 00:06.000
<v Ana Ruiz>buy it in May. Fares &amp; fees stay.</v>

01:00:07.000 --> 01:00:09.000
<v Ben>Agreed.</v>
"""
SRT = """1
00:00:01,500 --> 00:00:04,000
Ana Ruiz: We buy the {\\an8}second boat,
and we

2
00:00:04,000 --> 00:00:06,000
buy it in May. Fares & fees stay.

3
01:00:07,000 --> 01:00:09,000
Ben: Agreed.
"""


def spoken(record):
    return [(part.time, part.speaker, sentence) for sentence, part in parts_of(record)]


def cues(*texts):
    return "WEBVTT\n\n" + "".join(
        f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{text}\n\n" for n, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vtt", VTT),
        ("a.txt", VTT),
        ("a.srt", SRT),
        ("a", SRT),
        ("a.srt", SRT.replace("\n\n", "\n")),
        ("a.srt", SRT.replace("\n", "\n\n")),
    ],
    ids=["vtt", "vtt as text", "srt", "srt without a name", "no blank lines", "double spaced"],
)
def test_cues_become_sentences_with_a_speaker_and_a_time(read, name, content):
    assert spoken(read(name, content)[0]) == [
        (1.5, "Ana Ruiz", "We buy the second boat, and we buy it in May."),
        (4, "Ana Ruiz", "Fares & fees stay."),
        (3607, "Ben", "Agreed."),
    ]


def test_chinese_cues_join_without_spaces(read):
    [record] = read("a.vtt", cues("王芳：我们决定", "五月买船。", "李明：同意。"))
    assert spoken(record) == [(0, "王芳", "我们决定五月买船。"), (2, "李明", "同意。")]


def test_rolling_captions_say_each_line_once_and_are_cut_into_sentences(read):
    lines = [f"the ferry number {n} left the quay" for n in range(20)]
    [record] = read("a.vtt", cues(*(f"{old}\n{new}" for old, new in zip([" ", *lines], lines, strict=False))))
    sentences = [sentence for sentence, _ in parts_of(record)]
    assert " ".join(sentences) == " ".join(lines)
    assert max(map(len, sentences)) < 200


def test_a_sound_is_not_speech_and_an_unnamed_speaker_is_not_the_last_one(read):
    [record] = read("a.vtt", cues("[Music]", "", "Ana: We sail.", ">> Good."))
    assert roles_of(record)[0] == ("furniture", "[Music]")
    assert spoken(record)[1:] == [(2, "Ana", "We sail."), (3, None, "Good.")]


def test_a_file_without_cues_says_so(read):
    assert "no cue with a time" in read("a.srt", "Owls hunt.")[0].reason
    assert read("a.vtt", "WEBVTT\n")[0].outcome == "skipped"
