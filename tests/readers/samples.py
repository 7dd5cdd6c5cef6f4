"""Three articles of model-written fiction, and builders that save them in every format and encoding."""

import csv
import gzip
import io
import json
import re
import textwrap
import zipfile
from dataclasses import dataclass
from html import escape

from graphsum.readers.files import Unparsed, read_file
from graphsum.readers.options import ReadOptions
from graphsum.text.structure import read_structure


@dataclass(frozen=True)
class Article:
    name: str
    title: str
    paragraphs: tuple[tuple[str, ...], ...]
    legacy_encoding: str
    space: str
    width: int

    @property
    def sentences(self):
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    @property
    def lines(self):
        return [self.space.join(paragraph) for paragraph in self.paragraphs]

    @property
    def wrapped(self):
        return [textwrap.fill(line, self.width) for line in self.lines]

    @property
    def text(self):
        return "\n\n".join(self.lines)


ENGLISH = Article(
    "english",
    "Ferry returns to Quillhaven",
    (
        (
            "The Quillhaven ferry sailed again on Tuesday, six weeks after a storm tore its ramp away.",
            "About 240 passengers made the first crossing; most of them were on their way to work.",
        ),
        (
            "“We have missed the morning crowd,” said Renée Aldous, who runs the café on the quay.",
            "Her takings fell by half while the harbour was closed to boats & barges.",
        ),
        (
            "Repairs cost £1.2 million, and the council expects its insurer to pay for most of the work.",
            "A second boat will join the route in May, when the summer timetable begins.",
        ),
    ),
    "cp1252",
    " ",
    64,
)
SIMPLIFIED = Article(
    "simplified",
    "青岚镇图书馆重新开放",
    (
        (
            "青岚镇图书馆经过八个月的修缮，于本周二上午重新向读者开放。",
            "开馆当天共有一千多名居民前来借书，队伍一直排到了街角。",
        ),
        ("馆长说：“我们终于有了不漏雨的屋顶。”", "新馆增设了儿童阅览室，并把闭馆时间推迟到晚上九点。"),
        (
            "修缮费用由镇政府和当地企业共同承担，没有向读者收取任何费用。",
            "明年春天，流动书车还将开进周边的村庄。",
        ),
    ),
    "gb18030",
    "",
    25,
)
TRADITIONAL = Article(
    "traditional",
    "霧嶺茶園迎來豐收",
    (
        (
            "霧嶺的茶園今年雨水充足，春茶的產量比去年增加了將近三成。",
            "採茶工人每天清晨上山，一直要忙到太陽下山才能休息。",
        ),
        ("合作社的負責人說：「這是十年來最好的一季。」", "為了趕上訂單，製茶廠已經改為日夜兩班輪流開工。"),
        (
            "鄉公所計畫在下個月舉辦品茶會，邀請各地的遊客前來參觀。",
            "通往山頂的道路也會在活動開始之前整修完畢。",
        ),
    ),
    "big5",
    "",
    24,
)
ARTICLES = (ENGLISH, SIMPLIFIED, TRADITIONAL)
DATE = "2024-03-05"


def as_text(article):
    return article.text + "\n"


def as_wrapped_text(article):
    return "\n\n".join(article.wrapped) + "\n"


def as_markdown(article):
    return f"---\ndate: {DATE}\n---\n\n# {article.title}\n\n{as_wrapped_text(article)}"


def as_fragment(article):
    paragraphs = "".join(f"<p>{escape(paragraph)}</p>\n" for paragraph in article.wrapped)
    return f"<h1>{article.title}</h1>\n{paragraphs}"


def as_page(article):
    return f"""<!DOCTYPE html>
<html><head><title>{article.title} | The Harbour Post</title>
<meta property="article:published_time" content="{DATE}T09:00:00Z">
<link rel="canonical" href="https://example.org/{article.name}">
<script>var visits = 1;</script></head>
<body>
<div class="menu"><a href="/">Home</a> <a href="/sport">Sport</a> <a href="/login">Sign in</a></div>
<article>{as_fragment(article)}</article>
<aside><p>Most read this week: ten ways to cook a turnip.</p></aside>
<footer><p>Copyright The Harbour Post. All rights reserved.</p></footer>
</body></html>
"""


def as_sgml(article):
    paragraphs = "".join(f"<P>\n{escape(paragraph)}\n</P>\n" for paragraph in article.wrapped)
    return (
        f"<DOC>\n<DATE> March 5, 2024 </DATE>\n<HEADLINE>\n{article.title}\n</HEADLINE>\n"
        f"<TEXT>\n{paragraphs}</TEXT>\n</DOC>\n"
    )


def as_json_lines(article):
    return json.dumps({"title": article.title, "date": DATE, "text": article.text}, ensure_ascii=False) + "\n"


def as_json(article):
    return json.dumps({"articles": [json.loads(as_json_lines(article))]}, ensure_ascii=False, indent=2)


def table_of(article):
    return [["Title", "Date", "Text"], [article.title, "5 March 2024", article.text]]


def delimited(rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return file.getvalue()


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def as_word(article):
    import docx

    document = docx.Document()
    document.add_heading(article.title, 0)
    for line in article.lines:
        document.add_paragraph(line)
    return saved(document)


PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def printed(line, height, size=10, left=40):
    """The PDF commands that draw one line of text."""
    return f"BT /F {size} Tf {left} {height} Td <{line.encode('utf-16-be').hex()}> Tj ET\n"


def page_of(lines, top=760, left=40):
    return "".join(printed(line, top - 12 * number, left=left) for number, line in enumerate(lines) if line)


def pdf(pages, trailer=""):
    """A PDF with the given drawing commands on each page. Its font's codes are UTF-16."""

    def stream(content):
        return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"

    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 595 842] >>",
        "<< /Type /Font /Subtype /Type0 /BaseFont /Sample /Encoding /Identity-H /ToUnicode 4 0 R "
        "/DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Sample /DW 600 "
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >>",
        stream(
            "begincmap 256 beginbfrange "
            + " ".join(f"<{high:02x}00> <{high:02x}ff> <{high:02x}00>" for high in range(256))
            + " endbfrange endcmap"
        ),
    ]
    for commands in pages:
        resources = "/Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(stream(commands))
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(file)}\n%%EOF\n"
    return f"{file}xref\n0 {size}\n{table}{end}".encode()


def as_pdf(article):
    """Two numbered pages, the break between them inside a sentence."""
    lines = as_wrapped_text(article).splitlines()
    cut = lines.index("") + 2
    first = printed(article.title, 790, 16) + page_of(lines[:cut]) + printed("1", 30)
    return pdf([first, page_of(lines[cut:]) + printed("2", 30)])


TEXT_FORMATS = {
    "plain.txt": as_text,
    "wrapped.txt": as_wrapped_text,
    "notes.md": as_markdown,
    "page.html": as_page,
    "fragment.htm": as_fragment,
    "newswire": as_sgml,
    "lines.jsonl": as_json_lines,
    "wrapper.json": as_json,
    "commas.csv": lambda article: delimited(table_of(article)),
    "semicolons.csv": lambda article: delimited(table_of(article), ";"),
    "tabs.tsv": lambda article: delimited(table_of(article), "\t"),
}
BINARY_FORMATS = {
    "print.pdf": as_pdf,
    "word.docx": as_word,
    "sheet.xlsx": lambda article: workbook(News=table_of(article)),
}


def files_of(article):
    """The article's files by name: each format in each encoding and line end, gzipped, and in upper case."""
    files = {name: build(article) for name, build in BINARY_FORMATS.items()}
    files |= {name: build(article).encode() for name, build in TEXT_FORMATS.items()}
    files |= {f"PACKED-{name.upper()}.GZ": gzip.compress(data, mtime=0) for name, data in files.items()}
    savings = [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r"), (article.legacy_encoding, "\r\n")]
    for encoding, line_end in savings:
        for name, build in TEXT_FORMATS.items():
            files[f"{encoding}-{name}"] = build(article).replace("\n", line_end).encode(encoding)
    return files


def write_every_form(folder):
    """Writes a subfolder for each article, and returns the article that each file holds."""
    written = {}
    for article in ARTICLES:
        (folder / article.name).mkdir(parents=True)
        for name, data in files_of(article).items():
            path = folder / article.name / name
            path.write_bytes(data)
            written[path] = article
    return written


def read_all(path, **options):
    """The file's records and problems, with slow formats parsed here."""
    items = read_file(path, ReadOptions(**options))
    return [found for item in items for found in (item.parse() if isinstance(item, Unparsed) else [item])]


def parts_of(record):
    """Each sentence with its part."""
    spans, parts = read_structure(record.text, "en", record.stretches)
    return [(record.text[start:end], part) for (start, end), part in zip(spans, parts, strict=True)]


def roles_of(record):
    return [(part.role, sentence) for sentence, part in parts_of(record)]


def body_of(record):
    return [sentence for role, sentence in roles_of(record) if role == "body"]


def repacked(data, change):
    """An Office file with `change(name, content)` applied to each of its parts."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return file.getvalue()


def as_strict(_, content):
    names = rb"http://schemas.openxmlformats.org/(officeDocument|\w+ml)/2006/"
    return re.sub(names, rb"http://purl.oclc.org/ooxml/\1/", content)
