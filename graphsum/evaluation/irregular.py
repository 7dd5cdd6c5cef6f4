"""Common irregular English forms, which no suffix rule leads back to their base."""

# Each group is a base, then its forms. Forms of three letters or fewer are never stemmed, so are left out.
_GROUPS = """
arise arose arisen, be been were, bear bore borne born, beat beaten, become became, begin began begun,
bend bent, bind bound, bite bitten, bleed bled, blow blew blown, break broke broken, breed bred,
bring brought, build built, burn burnt, buy bought, catch caught, choose chose chosen, cling clung,
come came, creep crept, deal dealt, do done, draw drew drawn, drink drank drunk, drive drove driven,
eat eaten, fall fallen, feel felt, fight fought, find found, flee fled, fly flew flown,
forbid forbade forbidden, foresee foresaw foreseen, forget forgot forgotten, forgive forgave forgiven,
freeze froze frozen, get gotten, give gave given, go went gone, grow grew grown, hang hung, hear heard,
hide hidden, hold held, keep kept, know knew known, lay laid, learn learnt, leave left, lend lent,
lie lain lying, lose lost, make made, mean meant, mislead misled, mistake mistook mistaken,
overcome overcame, oversee oversaw overseen, overtake overtook overtaken, overthrow overthrew overthrown,
pay paid, prove proven, rebuild rebuilt, repay repaid, ride rode ridden, ring rang rung, rise rose risen,
say said, see seen, seek sought, sell sold, send sent, shake shook shaken, shine shone, shoot shot,
show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, slay slew slain, sleep slept, slide slid,
speak spoke spoken, speed sped, spend spent, spin spun, spring sprang sprung, stand stood,
steal stole stolen, stick stuck, sting stung, strike struck, swear swore sworn, sweep swept,
swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told, think thought,
throw threw thrown, undergo underwent undergone, understand understood, undertake undertook undertaken,
uphold upheld, wake woke woken, wear wore worn, weep wept, withdraw withdrew withdrawn,
withhold withheld, write wrote written, die died dying, tie tied tying, try tried,

analysis analyses, calf calves, child children, crisis crises, criterion criteria, foot feet, goose geese,
half halves, knife knives, life lives, mouse mice, phenomenon phenomena, shelf shelves, thief thieves,
tooth teeth, wife wives, wolf wolves,

bad worse worst, big bigger biggest, good better best
"""

BASE_FORMS = {form: base for base, *forms in map(str.split, _GROUPS.split(",")) for form in forms}
