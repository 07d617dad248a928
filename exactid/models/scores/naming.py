"""What the name of a column or a row gives away."""

import re
from typing import Any

CASE = r"subj(?:ect)?|participant|respondent|person|student|case|record|row|teilnehmer"
OTHER = r"resp(?:onse)?|user|worker|patient|pupil|child|client|session|study|survey|prolific|part|sub"
IDENTIFIER = re.compile(
    rf"(?:{CASE})(?: ?(?:no|nr|num|number|code|names?))?|(?:.* |{CASE}|{OTHER}|uu|gu|[psu])?id"
    r"|prolific pid|id (?:no|nr|num|number|code)|identifier|vpn|unnamed 0"
)
SUMMARY = re.compile(
    r"(?:^| )(?:totals?|tot|sums?|summe|gesamt|means?|avg|average|composite|(?:sum|total|mean)score)(?: |$)"
)
AGE = re.compile(r"(?:.* )?(?:age|alter|edad|âge|leeftijd)(?: (?:in )?(?:years?|yrs?|months?|group|band))?")
BACKGROUND = re.compile(
    r"sex|gender|geschlecht|sexo|sexe|male|female|education|educ|race|ethnicity|country|income|group|condition|"
    r"cohort|wave|school|site|year|birth ?year|year of birth|yob|dob|zip(?: ?code)?|duration(?: in seconds)?|"
    r"(?:.* )?date|timestamp|progress|finished|consent|sampl(?:e|ing) weight"
)
SUMMARY_ROW = re.compile(
    r"(?:grand |column |item )?(?:totals?|sums?|summe|gesamt|means?|mittelwert|average|avg|median|sd|std|"
    r"std dev|stdev|standard deviation|variance|minimum|maximum|count)"
)
CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
WORD = re.compile(r"[^\W_]+")
ROLES = {"summary": SUMMARY.search, "age": AGE.fullmatch, "background": BACKGROUND.fullmatch}


def words(name: Any) -> str:
    """The words of ResponseID, response_id or Response.Id, in lower case between single spaces."""
    return " ".join(WORD.findall(CAPITAL.sub(" ", str(name)[:200]))).lower()


def roles(name: Any) -> set[str]:
    """Which of "identifier", "summary", "age" and "background" a column of this name may be."""
    if isinstance(name, int):
        return set()
    text = words(name)
    found = {"identifier"} if name in ("#", "...1") or IDENTIFIER.fullmatch(text) else set()
    # A long name is the text of a question, in which "mean" or "average" is only a word.
    return found | {role for role, fits in ROLES.items() if fits(text)} if text.count(" ") < 3 else found


def names_summary_row(name: Any) -> bool:
    return bool(SUMMARY_ROW.fullmatch(words(name)))
