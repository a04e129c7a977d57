"""The words by which a sentence takes a side. English is covered widely, and a few other languages in their basics."""

from typing import Literal, TypeAlias

from precedent_cli.core.mentions import PUNCTUATION, Word

CueKind: TypeAlias = Literal["pick", "prefer", "act", "move", "replace", "avoid", "remove", "contrast"]

_CUES: dict[CueKind, str] = {
    # What follows is chosen.
    "pick": """use, uses, using, adopt, adopts, adopted, adopting, go with, going with, went with, go for, opt for,
        opted for, decide on, decided on, decided for, settle on, settled on, standardise on, standardize on,
        standardised on, standardized on, standardizing on, standardising on, stick with, stick to, stay with, stay on,
        remain on, continue with, proceed with, forward with, utilize, utilise, utilizing, leverage, leveraging, employ,
        gone with, ahead with, settled for, voted for, make use of, making use of,
        rely on, in favor of, in favour of, usar, usaremos, utilizar, utilizaremos, adotar, adotaremos, adoptar,
        utiliser, utilisons, utiliserons, adopter, adoptons, opté pour, verwenden, nutzen""",
    # The same, and "over" then names what lost.
    "prefer": """prefer, prefers, preferring, favor, favour, favoring, favouring, choose, chose, choosing, have chosen,
        has chosen, we've chosen, select, selected, selecting, pick, picked, recommend""",
    # What follows is chosen only if it is the name of a known option.
    "act": """add, introduce, implement, implemented, keep, keeping, retain, apply, applied, follow, deploy, deployed,
        host, hosted, build, built, write, written, store, stored, run, license, licensed, release, released, manage,
        managed, encrypt, encrypted, record, standardize, standardise, publish, serve, enforce, base, based, set up,
        persist, expose, define, test, format, lint, generate, adding, introducing, implementing, setting up,
        integrate, install, embrace, be following, implementar""",
    "move": """switch, switching, switched, migrate, migrating, migrated, migration, move, moving, moved, transition,
        transitioning, port, convert, change, rewrite, migrar, migrer""",
    "replace": "replace, replaces, replacing, replaced, swap, swap out, substituir, remplacer, reemplazar",
    "avoid": """avoid, avoiding, ban, forbid, prohibit, disallow, reject, rejected, neglected, decided against,
        decide against, stop using, discontinue using, refrain from, move away from, moving away from, migrate away
        from, switch away from, move off, migrate off, evitar, éviter""",
    "remove": """remove, removing, removal of, drop, dropping, deprecate, deprecating, retire, sunset, abandon,
        discontinue, decommission, phase out, get rid of, eliminate, ditch""",
    "contrast": """instead of, rather than, in place of, as opposed to, en lugar de, en vez de, em vez de, ao invés de,
        au lieu de, plutôt que, statt, anstelle von""",
}


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATIONS = _set(
    """not never no don't doesn't won't shouldn't mustn't can't cannot didn't aren't isn't without nor neither não
    nunca ne pas nicht kein keine"""
)
HEDGES = _set(
    """may might could can would whether how consider considered considering evaluate evaluated evaluating evaluation
    investigate explore previously currently originally traditionally historically formerly future later eventually
    optionally either postpone defer option alternative alternatively example instance tried"""
)
"""Before a cue, these make it a possibility or a piece of history."""

WEIGHING = _set("consider considered considering evaluate evaluated evaluating evaluation tried")
"""These hedges end where the sentence comes to its result: "we evaluated both and chose X"."""

RESULTS = _set("decided chose selected settled opted agreed picked went")

_LEAVING_OR_WEIGHING = _set(
    """vs versus or from off away out against too stop stopping stopped leave leaving left exit end ending disable
    disabled disabling delete deleted deleting uninstall shut shutdown down removal removed dropped deprecation
    deprecated replacement retirement retired retiring abandoned abandoning sunsetting decommissioned decommissioning
    withdrawn legacy old existing current was were had compare compared comparing comparison review reviewed looked
    assess assessed spike trial support problem problems issues limits limitations alternatives options"""
)
DOUBTS = NEGATIONS | HEDGES | _LEAVING_OR_WEIGHING
"""Near one of these, a name that no verb chooses may be one that is left, weighed or only put up with."""

SERVING = _set("will shall owns handles serves runs manages holds stores powers backs hosts drives for as with on via")
"""After a name that starts a sentence, these say that it does a job here."""

LEAVING_ROOM = _set(
    """either alongside still keep keeps kept keeping remain remains stay stays continue continues retain
    retained may can allowed allow allows fine acceptable fallback except exception unless until used supported
    existing legacy local locally development tests"""
)
"""In a sentence with one of these, a rival of the choice may have a place beside it."""

PRAISE = _set("ideal winner wins won meets fits suits satisfies")
"""Said of a name in a deciding sentence, these choose it."""

TAKING_UP = _set("add adding introduce introducing implement implementing integrate install embrace")
"""These verbs bring in something new, so that a name after them counts even if the table lacks it."""

BEFORE_MAIN_VERB = _set(
    """we i you team and also always now therefore thus hereby so then please completely fully gradually strongly we'll
    we've we're let's , : |"""
)
INTENTIONS = _set(
    """decided decide decision agreed agree going need have plan chose choose is was propose want intend opted elected
    continue not"""
)
"""A verb is the main one at the start, after an auxiliary or one of the first set, and after one of these and "to"."""

BEFORE_A_RULING = _set(
    """decided decide decision agreed agree is propose proposed recommend concluded resolved determined ensure require
    mandate means"""
)
"""After one of these, "that" leads to what was decided. Elsewhere it describes: "the apps that use X"."""

RESOLVE = _set("we we'll we've we're our will shall must should uses chosen selected decided decision")
"""A clause with one of these speaks of this project's course, and not of someone else's or of an example."""

CONDITIONS = _set("if when whenever unless where should once")
REASONS = _set("because since although though while whereas which who so given due despite after until porque car weil")
"""Each of these, and each of the conditions, starts a clause that explains and does not decide."""

RESTRICTIONS = _set("directly only alone just solely without exclusively yet")
"""With one of these, "do not use X" limits a use of X and does not turn X down."""

ARTICLES = _set(
    """the a an our its their all any both only also always existing current deprecated legacy old new plain standard
    built-in o os as um uma el la los las le les un une der die das den ein eine"""
)
JOINERS = _set(", and or nor + & plus e y et und")
AUXILIARIES = _set("is are was were will shall should must has have be been being remains becomes stays does do")
PURPOSES = _set("for as to para pour como comme für als")
MEANS = _set("with in on under via as into through")
"""After "host", "write" or "use X", these lead to a further choice: "host it on AWS"."""

BOUNDARIES = (
    _set("by from at of over that than but then instead now here there going whenever everywhere across per within")
    | _set("anymore again throughout during before between inside outside around like such vs versus we it")
    | frozenset(PUNCTUATION)
    | JOINERS
    | AUXILIARIES
    | PURPOSES
    | MEANS
    | NEGATIONS
    | CONDITIONS
    | REASONS
    | RESTRICTIONS
)
"""The words that end the name of a thing."""

KINDS_OF_THING = _set(
    """library libraries framework package packages gem crate module tool tools toolkit database databases db server
    platform service engine language programming license licence specification spec format protocol type types style
    pattern architecture architectural approach dependency standard model entirely completely altogether workspaces
    cluster clusters bucket buckets instance instances containers queues backend runtime cli suite stack system
    scanner broker process"""
)
"""After a name, these say what it is and do not make it something else: "the Avro specification"."""

THINGS_MADE_WITH = _set("app application pipeline pipelines plugin sdk runner provider version")
"""To choose "a Django app" is to choose Django. To remove "the Django app" need not turn Django down."""

MAKERS = _set("aws amazon azure microsoft google gcp apache hashicorp github gitlab oracle ibm")

VARIETIES = _set("managed hosted self-hosted self-managed native serverless embedded vanilla")
"""Before a name, these say how the thing is had, and it stays that thing."""

IMITATIONS = _set("like compatible style alternative replacement clone mock fake non custom own")
"""Beside a name, these make it something else: "S3 compatible storage"."""

VAGUE_WORDS = _set(
    """it this that these those them they one ones same following option options solution solutions approach approaches
    alternative alternatives proposal decision above below combination variation mix something anything which what
    case cases first second third latter former each some many other another more most use"""
)
"""A phrase that starts with one of these names nothing by itself."""

CHOSEN_PARTICIPLES = _set("used chosen selected adopted preferred recommended required mandatory allowed permitted")
REJECTED_PARTICIPLES = _set(
    "avoided removed dropped deprecated banned forbidden prohibited rejected retired replaced phased disallowed"
)
CHOICE_WORDS = _set("our default standard primary chosen preferred selected choice")
"""In "X is the default", these make X a choice."""


BEST = _set("best good right better logical obvious natural")
PICKS = _set("option choice fit solution candidate")
"""One of each makes X a choice in "X is the best option"."""


def _phrases() -> dict[str, CueKind]:
    kinds: dict[str, CueKind] = {}
    for kind, text in _CUES.items():
        for phrase in text.split(","):
            kinds[" ".join(phrase.split())] = kind
    return kinds


_KINDS = _phrases()
_FIRST_WORDS = frozenset(phrase.split()[0] for phrase in _KINDS)
_MOST_CUE_WORDS = 3


def cue_at(words: list[Word], start: int) -> tuple[CueKind, int] | None:
    """The kind of the longest cue that starts here, and where it ends."""
    if words[start].lower not in _FIRST_WORDS or words[start].is_code:
        return None
    for end in range(min(start + _MOST_CUE_WORDS, len(words)), start, -1):
        if kind := _KINDS.get(" ".join(word.lower for word in words[start:end])):
            return kind, end
    return None
