"""Masks what looks like a credential. It errs towards masking: a lost word costs less than a leaked key."""

import re

MASK = "[secret]"

_TOKEN_PREFIXES = (
    r"sk-|[srp]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|npm_|pypi-|hf_|gsk_|AIza|ya29\.|"
    r"GOCSPX-|SG\.|dop_v1_|shp(?:at|ss|ca)_|hvs\.|dckr_pat_|lin_api_|sntry[su]_|AGE-SECRET-KEY-|eyJ"
)
_SECRET_NAME = r"(?:pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd)|secret|token|credentials?|(?:api|_|-)key|api key)"
_QUOTED = r"""(?:"[^"\n]{1,500}"|'[^'\n]{1,500}'|`[^`\n]{1,500}`)"""
_VALUE = rf"(?:{_QUOTED}|\S+)"
# In prose a credential is told from a word by holding something other than letters.
_ODD_WORD = r"""["'`]?(?=[^\s]{0,40}[\d!@#$%^&*_+=])\S{6,}"""

# Each pattern keeps its group `keep`, if it has one, and masks the rest of its match.
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"(?s)-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----.*?(?:-----END [A-Z ]{0,50}-----|\Z)",
        r"(?P<keep>://[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)",
        r"(?P<keep>://)[\w-]{20,200}(?=@)",
        r"(?P<keep>(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/)\S+",
        rf"(?<![\w-])(?:{_TOKEN_PREFIXES})[\w.-]{{15,}}[\w=]",
        r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b",
        r"(?<!\d)\d{8,10}:[\w-]{34,}",
        r"(?i)(?P<keep>\bcookie: {0,3})[\w.-]{1,100}=[^\n]+",
        r"(?i)(?P<keep>\bauthorization[\"']?: {0,3}[\"']?(?:bearer|basic|token) )[^\s\"']+",
        rf"(?i)(?P<keep>\bbearer ){_ODD_WORD}",
        rf"(?P<keep>(?:SECRET|TOKEN|PASSWORD)[A-Z0-9_]{{1,40}} ?[=:] ?){_VALUE}",
        r"(?P<keep>\b(?:mysql|mariadb)[^\n]{0,200}? -p)\S+",
        rf"(?i)(?P<keep>{_SECRET_NAME}(?:[\"']? {{0,3}}(?:=>?|:=)|[\"']:) {{0,3}}){_VALUE}",
        rf"(?i)(?P<keep>(?:pass(?:word|wd|phrase)|_secret|_token|_key): {{0,3}}){_VALUE}",
        rf"(?i)(?P<keep>--(?:password|token|secret|api-key) ){_VALUE}",
        r"(?P<keep>\s(?:-u|--user) [\"']?[^\s:]{1,100}:)[^\s\"']+",
        rf"(?i)(?P<keep>{_SECRET_NAME}(?::| (?:for \S{{1,40}} )?(?:is|was|to):?)? {{1,3}})(?:{_QUOTED}|{_ODD_WORD})",
    )
]
_LONG_RUN = re.compile(r"[A-Za-z0-9+/_=-]{32,}")
_CHANGE_OF_KIND = re.compile(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])")


def mask(text: str) -> str:
    for pattern in _PATTERNS:
        text = pattern.sub(lambda found: found.groupdict().get("keep", "") + MASK, text)
    return _LONG_RUN.sub(lambda found: MASK if _looks_random(found[0]) else found[0], text)


def _looks_random(run: str) -> bool:
    """Keys switch between letters, capitals and digits far more often than paths and identifiers do."""
    sample = run[:200]
    return len(_CHANGE_OF_KIND.findall(sample)) * 5 >= len(sample)
