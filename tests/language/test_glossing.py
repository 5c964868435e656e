"""Which language a text is in, and what the readers see of it."""

import random

import pytest

from atomgraph.language.languages import LANGUAGES, solution_language
from atomgraph.parse.reader import parse
from atomgraph.parse.text.glossing import glossed
from atomgraph.span import Span

GERMAN, FRENCH, SPANISH = "Berechne den Wert.", "Calculer la valeur.", "Calcula el valor."


@pytest.mark.parametrize(
    ("problem", "solution", "name"),
    [
        ("Simplify 3de + 4la.", "3de + 4la", "English"),
        ("Use de Moivre's theorem on the die in Los Angeles.", "x = 1", "English"),
        ("Evaluate 2 + 2.", r"$a \le b \ne c$", "English"),
        ("Vereinfache 2x + 3x.", "5x", "German"),
        ("Wandle 3 km in Metern um.", "3000", "German"),
        ("Factoriser x² − 9.", "(x − 3)(x + 3)", "French"),
        ("Resuelve 2x = 6.", "x = 3", "Spanish"),
        ("What is 2 + 2?", "Сложим два числа и получим 4.", "Russian"),
        ("計算せよ。", "4", "Japanese"),
        ("计算", "4", "Chinese"),
        ("Скільки яблук є у кошику?", "4", "another language"),
        ("Quanto é o dobro de um número?", "4", "another language"),
        ("Quanto é o dobro de um número?", "We double it, and then we have 4.", "English"),
    ],
)
def test_language(problem, solution, name):
    assert solution_language(solution, problem).name == name


@pytest.mark.parametrize(
    ("problem", "written", "read"),
    [
        (GERMAN, "dreihundertvierundzwanzig", "324"),
        (FRENCH, "quatre-vingt-dix-sept et soixante et onze", "97 and 71"),
        (SPANISH, "doscientos treinta y cinco, dos y tres, veintidós", "235, two and three, 22"),
        ("Сколько?", "две тысячи сто сорок пять", "2145"),
        ("多少？", "三万五千零二十个", "35020 个"),
        ("多少？", "一共十分好", "total 十分好"),
        (FRENCH, "S = ]−1,5 ; 2[ ∪ [3 ; 4[", "S = (−1.5, 2) ∪ [3, 4)"),
        (SPANISH, "x = 2 y y = 3 y 2x + y = 7", "x = 2 and y = 3 and 2x + y = 7"),
        (SPANISH, r"$y la \text{ si } de$", r"$y la \text{ if } de$"),
        ("多少？", "$S_{和} = 1 或 2$", r"$S_{和} = 1 \text{ or } 2$"),
        (GERMAN, "x = 3,5 und L = {3,5}, P(1,2)", "x = 3.5 and L = {3.5}, P(1,2)"),
        (
            GERMAN,
            "So the die is also fair.\nAlso ist die Zahl 6.",
            "So the die is also fair.\nSo is the Number 6.",
        ),
    ],
)
def test_gloss(problem, written, read):
    assert glossed(written, problem).text.strip() == read


@pytest.mark.parametrize("language", LANGUAGES[1:], ids=lambda language: language.name)
def test_a_glossary_gives_each_phrase_one_meaning(language):
    lines = [line.partition("=")[2] for line in language.glossary.splitlines() if line]
    phrases = [phrase.strip() for line in lines for phrase in line.split(",")]
    assert not {phrase for phrase in phrases if phrases.count(phrase) > 1}


@pytest.mark.parametrize("language", LANGUAGES[1:], ids=lambda language: language.name)
def test_spans_point_into_the_original(language):
    words = language.glossary.replace("*", "").replace("#", "").replace("=", ",").split(",")
    signs = [
        "2,5",
        "1 200",
        "3",
        "x",
        " = ",
        "+",
        " : ",
        "$",
        "\\text{",
        "}",
        "(",
        ")",
        "]",
        ";",
        "。",
        "\u200b",
    ]
    dice = random.Random(0)
    for _ in range(60):
        problem = " ".join(word for word in words[:90] if not word.isascii() or not language.script)
        text = "".join(dice.choice(dice.choice((words, signs))) for _ in range(25))
        seen = glossed(text, problem)
        ends = [seen.to_original(Span(0, end)).end for end in range(len(seen.text) + 1)]
        assert ends == sorted(ends)
        assert ends[-1] <= len(text)
        document = parse(problem, text)
        tokens = [token for sentence in document.sentences for token in sentence.tokens]
        assert all(0 <= token.start <= token.end <= len(text) for token in tokens)
