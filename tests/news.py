"""A few weeks of made-up news: a ferry's sinking and its inquiry, an election, and a mine."""


def article(name, day, title, text):
    return {"id": name, "date": day and f"2024-{day}", "title": title, "text": text}


SINKING = [
    article(
        "sinking-1",
        "03-01",
        "Ferry Marigold sinks off Port Ansel",
        "The ferry Marigold sank off Port Ansel in a storm, and 38 passengers drowned. "
        "Lifeboats rescued 210 passengers from the sea. Captain Ivo Drennan was among the survivors.",
    ),
    article(
        "sinking-2",
        "03-01",
        "38 drown as ferry Marigold sinks in storm",
        "At least 38 passengers drowned when the ferry Marigold sank in a storm near Port Ansel. "
        "Lifeboats searched the sea all night. The harbour hospital treated 90 survivors for cold.",
    ),
    article(
        "sinking-3",
        "03-02",
        "Divers search sunken ferry Marigold",
        "Divers searched the ferry Marigold off Port Ansel, and found 14 more drowned passengers. "
        "The storm had kept lifeboats from the wreck. Families waited on the quay for news of survivors.",
    ),
]
INQUIRY = [
    article(
        "inquiry-1",
        "03-20",
        "Inquiry blames Captain Drennan for Marigold ferry sinking",
        "An inquiry blamed Captain Ivo Drennan for the sinking of the ferry Marigold off Port Ansel. "
        "The inquiry found that Drennan sailed into the storm with the bow doors open.",
    ),
    article(
        "inquiry-2",
        "03-21",
        "Marigold ferry inquiry faults Captain Drennan",
        "Captain Ivo Drennan left the bow doors of the ferry Marigold open, the Port Ansel inquiry found. "
        "Prosecutors will study the findings of the inquiry before bringing charges.",
    ),
]
ELECTION = [
    article(
        "election-1",
        "03-01",
        "Odile Varga wins Teslow mayoral election",
        "Odile Varga won the mayoral election in Teslow with 54 percent of the vote. "
        "Varga promised cheaper trams and new housing. Turnout in the election was a record.",
    ),
    article(
        "election-2",
        "03-02",
        "Teslow elects Varga as mayor",
        "Voters in Teslow elected Odile Varga as mayor, with 54 percent of the vote. "
        "Her rival conceded the election at midnight. Varga will take office in April.",
    ),
]
MINE = [
    article(
        "mine-1",
        "03-02",
        "Copper miners strike at Kolvar",
        "Miners at the Kolvar copper pit began a strike over wages. Their union rejected the owner's offer.",
    )
]
NEWS = [*SINKING, *INQUIRY, *ELECTION, *MINE]


def names(*articles):
    return frozenset(each["id"] for part in articles for each in part)


EVENTS = {names(SINKING), names(INQUIRY), names(ELECTION), names(MINE)}
STORIES = {names(SINKING, INQUIRY), names(ELECTION), names(MINE)}


def events_in(store):
    return {frozenset(event.documents) for event in store.events(limit=None)}


def stories_in(store):
    listed = store.stories(limit=None)
    return {frozenset(name for event in story.events for name in event.documents) for story in listed}


def event_of(store, name):
    return next(event for event in store.events(limit=None) if name in event.documents)
