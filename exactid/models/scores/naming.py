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


def words(name: Any) -> str:
    """The words of ResponseID, response_id or Response.Id, in lower case between single spaces."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)[:200]))).lower()


def names_identifier(name: Any) -> bool:
    return name in ("#", "...1") or bool(IDENTIFIER.fullmatch(words(name)))


def names_summary(name: Any) -> bool:
    """A long name is the text of a question, in which "mean" or "average" is only a word."""
    return words(name).count(" ") < 3 and bool(SUMMARY.search(words(name)))


def names_age(name: Any) -> bool:
    return words(name).count(" ") < 3 and bool(AGE.fullmatch(words(name)))


def names_background(name: Any) -> bool:
    return words(name).count(" ") < 3 and bool(BACKGROUND.fullmatch(words(name)))


def names_summary_row(name: Any) -> bool:
    return bool(SUMMARY_ROW.fullmatch(words(name)))
