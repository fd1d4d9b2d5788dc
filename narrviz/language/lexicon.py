"""Lists of English words, in lower case: titles, pronouns, pet names, verbs of speech."""

from narrviz.model.reading import Gender


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _by_gender(**words: str) -> dict[str, Gender]:
    return {word: Gender[name.upper()] for name, text in words.items() for word in text.split()}


PRONOUNS = _by_gender(
    male="he him his himself",
    female="she her hers herself",
    plural="they them their theirs themselves em",
    neuter="it its itself",
)
HE_OR_SHE = frozenset(w for w, gender in PRONOUNS.items() if gender in (Gender.MALE, Gender.FEMALE))
FIRST_PERSON = _words("i me my mine myself")
FIRST_PERSON_PLURAL = _words("we us our ours ourselves")
SECOND_PERSON = _words("you your yours yourself thou thee thy thine thyself ye")

TITLES = _by_gender(
    male="mr sir lord master monsieur herr signor signior senor don squire king prince duke "
    "count earl baron marquis viscount vicomte comte emperor tsar father uncle brother grandfather "
    "papa friar parson",
    female="mrs miss ms lady madame mademoiselle frau fraulein signora senora dona dame widow "
    "queen princess duchess countess baroness marquise empress mother aunt sister "
    "grandmother granny mamma",
    unknown="dr professor captain colonel major general admiral lieutenant sergeant corporal "
    "private commander inspector detective officer constable agent sheriff judge senator "
    "president governor mayor reverend bishop deacon pastor farmer nurse cousin",
)
NOUNS = TITLES | _by_gender(
    male="man boy gentleman husband son nephew lad fellow chap",
    female="woman girl wife daughter niece maid governess bride mistress madam",
    plural="men women people children",
)
TITLE_SPELLINGS = {
    spelling: title
    for title, spellings in {
        "mr": "mister",
        "mrs": "missus missis mistress",
        "dr": "doctor doc",
        "professor": "prof",
        "captain": "capt",
        "colonel": "col",
        "general": "gen",
        "lieutenant": "lt lieut",
        "sergeant": "sgt",
        "detective": "det",
        "reverend": "rev",
        "madame": "mme madam",
        "mademoiselle": "mlle",
        "aunt": "auntie aunty",
        "mamma": "mama mom mum mommy mummy",
        "papa": "dad daddy",
        "grandmother": "grandma",
        "grandfather": "grandpa",
    }.items()
    for spelling in spellings.split()
}
TITLE_WORDS = frozenset({*TITLES, *TITLE_SPELLINGS})
WIVES_TITLES = _words("mrs lady madame frau signora widow")  # with these, a surname is another's
# Titles that say whose relative someone is, and so go with any other.
FAMILY_TITLES = _words(
    "uncle aunt cousin brother sister father mother grandfather grandmother granny papa mamma"
)
# A person has one of these at most: Mrs. Lucas, Miss Lucas and Lady Lucas are three.
STATIONS = _words("mr mrs miss lady sir lord dr captain colonel major general admiral")
NOBILITY = _words("sir lady lord")
# These stand before a given name as readily as before a surname.
GIVEN_NAME_TITLES = FAMILY_TITLES | _words(
    "sir lady lord miss master madame don dona king queen prince princess countess"
)

# What anybody may be called to their face.
ADDRESSES = _words(
    "mr mrs sir sirs sirrah sire madam madame madonna ma'am ma miss mister master mistress "
    "monsieur mademoiselle signor signior lord lords lady ladies liege gentlemen dear dearest "
    "darling love honey sweetheart sahib"
)
# With "your" these mean whoever is spoken to, and with "his" or "her" anyone of rank.
HONORIFICS = _words("majesty highness excellency grace lordship ladyship honour honor worship")

# Cries, and names that are sworn by far more often than they take part.
EXCLAMATIONS = _words(
    "god gosh christ jesus jove heaven heavens providence almighty "
    "alack alas prithee hallo halloa hello hullo"
)

# Words that point at a place, or at part of one, without saying what it is.
POINTERS = _words(
    "here there place spot side end front back part area line stretch middle edge top bottom one "
    "thing somewhere rest"
)

# Nouns that say little without the word before them: a dining room is no drawing room.
BROAD_NOUNS = _words("room hall station office shop store lot yard")
# Words that stand there and do not say what kind it is.
ADJECTIVES = _words(
    "own same other next whole little small large big great long old new dark empty very first "
    "second"
)
# Scenes are set in these, so they count as places.
VEHICLES = _words(
    "ship boat yacht schooner steamer ferry raft train carriage coach cab taxi car bus van truck "
    "wagon plane elevator"
)
# "Netherfield Park" is Netherfield, but "Oxford Street" is not Oxford.
ESTATES = _words("park hall house manor abbey castle lodge grange court farm")

MOTHERS = _words("mother mamma mama grandmother widow")

PARTICLES = _words("de du la le van von der den di da del of the st saint")
EPITHETS = _words(
    "the a an my our your his her their this that some poor dear dearest old young little "
    "good friend oh o ah and but hon honourable late rev"
)
ARTICLES = _words("the a an")
DEFINITE = _words("the this that these those")
INDEFINITE = _words("a an another some one")
POSSESSIVES = _words("my your his her its our their thy")
DETERMINERS = ARTICLES | DEFINITE | POSSESSIVES | {"another"}
# A phrase that opens with one of these means nobody in particular.
QUANTIFIERS = _words(
    "no any every each either neither none such what which whose who many few most all "
    "one other others nobody anybody everybody somebody anyone everyone someone "
    "dozens hundreds thousands"
)

SPEECH_VERBS = _words(
    """
    said says say saying asked asks asking replied replies replying answered answers answering
    cried cries crying exclaimed exclaims exclaiming added adds adding continued continues
    whispered whispers whispering murmured murmurs murmuring muttered mutters muttering shouted
    shouts shouting called calls returned rejoined retorted responded remarked remarks observed
    inquired enquired demanded repeated repeats repeating began begins resumed pursued went
    interrupted interposed interjected suggested declared explained protested agreed admitted
    announced insisted urged pleaded begged implored entreated sighed laughed sobbed gasped
    groaned moaned growled grunted grumbled snapped snarled sneered roared screamed shrieked yelled
    bawled stammered faltered echoed ejaculated thought thinks mused reflected wondered concluded
    commented assented objected ventured persisted queried quoth told tells breathed hissed
    drawled chuckled mumbled panted squeaked put broke spoke offered warned ordered commanded
    confessed complained promised corrected countered remonstrated expostulated
    """
)
# What one does at or in a person.
AIMED_VERBS = _words(
    "look looks looked looking glance glanced glancing stare stared staring gazed gazing smiled "
    "smiling laugh laughed nodded winked glared believe believed interest interested"
)
PREPOSITIONS = _words("to at of with for from upon on by towards toward")
PAPERS = _words(  # which a heading may say that someone wrote
    "journal diary narrative account statement story memorandum note notes letter telegram report"
)
ABBREVIATIONS = _words("mr mrs dr st")  # the stop after these ends no sentence
SCRIPT_JARGON = _words("camera angle pov cu ecu mcu pans closeup insert shot")

_PET_NAMES = """
    abigail abby; albert bert bertie; alexander alec alex sandy sasha; alexey alyosha;
    alfred alf fred; andrew andy drew; anne annie nan nancy; ann annie nan nancy;
    anna annie anya; anthony tony; arthur art artie; barbara babs; benjamin ben benny;
    caroline carrie; catherine cathy kate katie kitty; charles charlie charley chuck;
    charlotte lottie; christopher chris kit; daniel dan danny;
    darya dolly dasha; david dave davy; dmitri mitya; dorothea dodo dolly; dorothy dolly dot;
    edward ed eddie ned ted teddy; ekaterina kitty katya; eleanor nell nelly nora; ellen nell nelly;
    elizabeth bess bessie beth betsy betty eliza liz liza lizzie lizzy; eugene gene; frances fanny;
    francis frank; frederick fred freddy freddie; harriet hatty; helen nell nelly;
    henrietta hetty etta; hester hetty; judith judy; patricia pat patty; victoria vicky;
    henry hal hank harry; isabella bella; ivan vanya; jacob jake; james jamie jem jim jimmy;
    jennifer jen jenny; john jack johnny; joseph joe joey; josephine jo josie; katerina kitty katya;
    katherina kate katherine; katharina kate katharine;
    katherine kate kathy katie kitty; katharine kate kathy katie kitty; konstantin kostya;
    laurence larry laurie; lawrence larry; margaret madge maggie meg peg peggy; martha patty;
    marya masha; mary molly polly; matthew matt; michael mick mickey mike; mikhail misha;
    natalya natasha; nathaniel nat nate; nicholas nick nicky; nikolay kolya; oliver ollie;
    patrick paddy pat; peter pete; philip phil pip; pyotr petya; rebecca becky;
    richard dick rick richie; robert bob bobby rob robbie; rodion rodya; samuel sam sammy;
    sarah sally; sofya sonya; stepan stiva; stephen steve; susan sue susie; theodore ted teddy theo;
    thomas tom tommy; timothy tim; varvara varya; walter walt; wilhelmina mina;
    william bill billy will willie willy
"""


def title(word: str) -> str:
    """A title in one spelling: "doctor" is "dr"."""
    return TITLE_SPELLINGS.get(word, word)


def _full_names() -> dict[str, list[str]]:
    """What each pet name may stand for."""
    full: dict[str, list[str]] = {}
    for name, *pet_names in map(str.split, _PET_NAMES.split(";")):
        for pet_name in pet_names:
            full.setdefault(pet_name, []).append(name)
    return full


FULL_NAMES = _full_names()
