"""Solutions in other languages, from text to verdict. With «wrong|right» in it, a text stands for two."""

import re

import pytest

from atomgraph import Verdict, Verifier
from atomgraph.rewards import reward

verify = Verifier().verify

# Each needs 7 × 8.
STORIES = {
    "zh": "一箱有8瓶水，7箱一共有多少瓶？",
    "ja": "1箱に8本のジュースが入っています。7箱では何本ですか。",
    "ru": "В коробке 8 карандашей. Сколько карандашей в 7 коробках?",
    "de": "In einer Kiste sind 8 Flaschen. Wie viele Flaschen sind in 7 Kisten?",
    "fr": "Une boîte contient 8 œufs. Combien y a-t-il d'œufs dans 7 boîtes ?",
    "es": "Una caja tiene 8 lápices. ¿Cuántos lápices hay en 7 cajas?",
    "pt": "Uma caixa tem 8 lápis. Quantos lápis há em 7 caixas?",
    "ko": "한 상자에 사과가 8개 있습니다. 7상자에는 몇 개가 있습니까?",
}


def version(text, is_right):
    return re.sub("«(.*?)[|](.*?)»", r"\2" if is_right else r"\1", text)


WORK = [
    (STORIES["zh"], "7×8=«54|56»（瓶）\n答：一共有«54|56»瓶。"),
    (STORIES["zh"], "每箱8瓶，所以8瓶×7箱=«54|56»瓶。答案是«54|56»。"),
    (STORIES["zh"], "7乘以8等于«54|56»，所以一共有«54|56»瓶。"),
    (STORIES["ja"], "8本×7箱＝«54|56»本です。\n答え：«54|56»本"),
    (STORIES["ru"], "8 · 7 = «54|56» (кар.)\nОтвет: «54|56» карандашей."),
    (STORIES["ru"], "Всего 8 х 7 = «54|56» карандашей.\nОтвет: «54|56»."),
    (STORIES["de"], "Sieben mal acht ergibt «54|56».\nAntwort: «54|56» Flaschen"),
    (STORIES["fr"], "Il y a 7 × 8 = «54|56» pièces.\nRéponse : «54|56»"),
    (STORIES["es"], "Hay 7 por 8 = «54|56» lápices.\nRespuesta: «54|56»"),
    (STORIES["pt"], "São 7 × 8 = «54|56» lápis.\nResposta: «54|56»"),
    (STORIES["ko"], "7 × 8 = «54|56»\n답: «54|56»"),
    # Notation.
    ("23个苹果，每4个装一袋，能装几袋，还剩几个？", "23÷4=5（袋）……«2|3»（个）\n答：能装5袋。"),
    ("计算 38÷7。", r"$38\div 7=5\cdots\cdots «4|3»$，所以商是5。"),
    ("某市有3.5万人，又迁入8000人，现在有多少人？", "3.5万+8000=«11500|43000»（人）\n答：«11500|43000»人。"),
    ("甲厂产值2亿元，乙厂5000万元，一共多少万元？", "2亿+5000万=«7000|25000»万\n答：«7000|25000»万元。"),
    ("一本书240页，读了25%，读了多少页？", "240的25%等于«50|60»。\n答：«50|60»页。"),
    ("9個で720円のパンは1個いくらですか。", "720円÷9個＝«90|80»円\n答え：«90|80»円"),
    ("Löse die Gleichung 0,5x + 1,5 = 4.", r"$0{,}5x = 2{,}5$, also $x = «1{,}25|5»$."),
    (
        "Ein Rad kostet 1.250,50 €. Was kosten 2 Räder?",
        "2 · 1.250,50 € = «2.401|2.501» €\nAntwort: «2.401|2.501» €",
    ),
    (
        "Un livre coûte 12 $ et un stylo 3 $. Quel est le total ?",
        "12 $ + 3 $ = «16|15» $\nRéponse : «16|15» $",
    ),
    (
        "Une ville a 12 500 habitants et en gagne 1 500. Combien en a-t-elle ?",
        "12 500 + 1 500 = «13 000|14 000»",
    ),
    ("Calcula el seno de 30° más 1,5.", r"Tenemos $\operatorname{sen} 30^\circ + 1,5 = «2,5|2»$."),
    ("Найдите НОД чисел 18 и 24.", "НОД(18; 24) = «3|6».\nОтвет: «3|6»"),
    ("Вычислите tg 45° + lg 100.", "tg 45° + lg 100 = «1 + 10|1 + 2» = «11|3»\nОтвет: «11|3»"),
    ("从6人中选2人，有多少种选法？", "共有 $C_6^2=«30|15»$ 种。\n答案：«30|15»"),
    ("Résoudre l'inéquation 3x − 6 > 0.", "3x > 6\nx > «3|2»\nS = ]«3|2» ; +∞["),
    ("17÷5=？", "17÷5=3……«3|2»"),
    ("Löse 4(x − 2) = 12.", "4x − «2|8» = 12  | +«2|8»\n4x = «14|20»  | :4\nx = «3,5|5»"),
    ("Find $x$, if $2.5x + 30 = 4x$.", r"$2,5 x + 30 = 4x \Rightarrow 1,5 x = 30 \Rightarrow x = «45|20»$"),
    # Units.
    ("一支笔3元5角，买4支多少钱？", "3元5角×4=«12|14»元"),
    ("计算2小时30分+45分。", "2小时30分+45分=«2|3»小时15分"),
    (
        "Ein Film dauert 2 Stunden und die Pause 15 Minuten. Wie lange ist das?",
        "2 Stunden + 15 Minuten = «145|135» Minuten",
    ),
    ("一根绳长3米，剪去40厘米，还剩多少厘米？", "3米-40厘米=«250|260»厘米\n答：«250|260»厘米。"),
    (
        "Было 2 кг муки, истратили 300 г. Сколько осталось?",
        "2 кг − 300 г = «1600|1700» г\nОтвет: «1600|1700» г",
    ),
    # Tasks.
    ("Leite die Funktion f(x) = x³ + 5x ab.", "f'(x) = «3x²|3x² + 5»"),
    ("18/24 を約分しなさい。", "18/24＝«2/3|3/4»"),
    ("二次方程式 x²−5x+6＝0 を解け。", "(x−2)(x−3)＝0 より x＝2, «4|3»"),
    # Steps that are said to follow.
    ("已知 $3x+4=19$，求 $x$。", "由 $3x+4=19$，解得 $x=«6|5»$。"),
    ("方程式 3x + 4 = 19 を解きなさい。", "3x + 4 = 19\nこれを解くと、x = «6|5»"),
    ("Решите уравнение 3х + 4 = 19.", "3х + 4 = 19, откуда х = «6|5».\nОтвет: «6|5»"),
    ("Löse die Gleichung 3x + 4 = 19.", "Es gilt 3x + 4 = 19. Daraus folgt x = «6|5»."),
    ("Résoudre l'équation 3x + 4 = 19.", "On a 3x + 4 = 19, d'où x = «6|5»."),
    ("Resuelve la ecuación 3y + 4 = 19.", "Tenemos 3y + 4 = 19, por lo tanto y = «6|5»."),
]


@pytest.mark.parametrize(("problem", "work"), WORK)
def test_right_work_is_consistent_and_a_slip_is_refuted(problem, work):
    right, wrong = (verify(problem, version(work, is_right)) for is_right in (True, False))
    assert (right.verdict, wrong.verdict) == (Verdict.CONSISTENT, Verdict.REFUTED)
    assert reward(right) > reward(wrong)


@pytest.mark.parametrize(
    ("language", "retraction", "remark"),
    [
        ("zh", "。等等，算错了。", "。我们再看一下。"),
        ("zh", "，不对，", "，然后"),
        ("ja", "。いや、間違えました。", "。次に、"),
        ("ja", "。すみません、計算し直します。", "。そして、"),
        ("ru", ". Стоп, я ошибся. ", ". Идём дальше. "),
        ("ru", ". Нет, это неверно: ", ". Затем "),
        ("de", ". Moment, das stimmt nicht. ", ". Weiter geht es. "),
        ("de", ". Da habe ich mich verrechnet: ", ". Außerdem ist "),
        ("fr", ". Pardon, je me suis trompé : ", ". Ensuite, "),
        ("fr", ". Non, c'est faux. ", ". Continuons. "),
        ("es", ". Espera, me equivoqué. ", ". Seguimos. "),
        ("es", ". Eso no es correcto: ", ". Además, "),
    ],
)
def test_a_slip_that_is_taken_back_is_not_refuted(language, retraction, remark):
    taken_back, left = (
        verify(STORIES[language], f"7 × 8 = 54{words}8 × 7 = 56\n#### 56") for words in (retraction, remark)
    )
    assert (taken_back.verdict, left.verdict) == (Verdict.CONSISTENT, Verdict.REFUTED)


@pytest.mark.parametrize(
    ("problem", "work"),
    [
        ("已知 $2x=6$，求 $x$。", "$2x=6$。«所以|假设» $x=4$«|，则 $8=6$，矛盾»。$\\boxed{3}$"),
        ("已知 $2x=6$，求 $x$。", "$2x=6$。«所以$x=4$|$x=4$时，左边太大»。$\\boxed{3}$"),
        ("方程式 $2x=6$ を解け。", "$2x=6$。よって $x=4$«| と仮定すると、左辺が大きい»。$\\boxed{3}$"),
        ("Решите уравнение $2x=6$.", "$2x=6$. «Значит|Предположим», что $x=4$. $\\boxed{3}$"),
        ("Löse die Gleichung $2x=6$.", "$2x=6$. «Also|Angenommen», $x=4$. $\\boxed{3}$"),
        ("Résoudre l'équation $2x=6$.", "$2x=6$. «Donc|Supposons que» $x=4$. $\\boxed{3}$"),
        ("Resuelve la ecuación $2x=6$.", "$2x=6$. «Entonces|Supongamos que» $x=4$. $\\boxed{3}$"),
    ],
)
def test_what_is_supposed_is_not_claimed(problem, work):
    assert verify(problem, version(work, is_right=False)).verdict is Verdict.REFUTED
    assert not verify(problem, version(work, is_right=True)).findings


@pytest.mark.parametrize(
    ("problem", "work"),
    [
        ("一件衣服200元，打八折后是多少元？", "200×8折=160（元）"),
        ("甲数是5，乙数比甲数的2倍多3，乙数是多少？", "甲数的2倍+3=13"),
        ("每箱10瓶，两份3箱5瓶是多少箱？", "3箱5瓶×2=7箱"),
        ("一根绳长1米2，两根多长？", "1米2×2=2米4"),
        ("20辆车中有4辆是半自动挡，占多少？", "半自动挡数量 / 总数量 x 100% = 4 / 20 x 100% = 20%"),
        ("Solve the system.", "$x + y = 1,2x + y = 3$, so $x = 2$."),
        ("3的平方加4是多少？", "3的平方+4=13"),
        ("某厂产值300万元，增长10%，增长了多少？", "300×10%=30万元"),
        ("已知a+b=3，求2a+2b的值。", "a+b=3\n原式=2(a+b)=6"),
        ("定価500円の品物の2割はいくらですか。", "500円×2割=100円"),
        ("Teile 30 im Verhältnis 1 : 2 : 3.", "Es gilt 1 : 2 : 3 = 5 : 10 : 15."),
        ("Der Zug fährt um 8:15 und braucht 30 Minuten. Wann ist er da?", "8:15 + 0:30 = 8:45"),
        ("Ein Sack wiegt 1,250 kg. Was wiegen 4 Säcke?", "4 · 1,250 = 5"),
        ("Ein Rad kostet 1,250 Dollar. Was kosten 4 Räder?", "4 · 1,250 = 5,000"),
        ("Calculer le double de 3, plus 1.", "Pour x = 3 : 2 × 3 + 1 = 7"),
        ("Jean a 12 billes et en gagne 5. Combien en a-t-il ?", "Jour 2 : 12 + 5 = 17"),
        ("Найдите середину отрезка с концами (1,2) и (3,4).", "(1,2) + (3,4) = (4,6)"),
    ],
)
def test_other_notation_is_not_mistaken_for_an_error(problem, work):
    assert not [finding for finding in verify(problem, work).findings if finding.rule]


def test_in_an_unknown_language_a_rule_that_needs_roles_only_doubts():
    work = "$2x = 6$\n$x = 4$"
    assert verify("Resolva a equação $2x = 6$, em que $x$ é um número.", work).verdict is Verdict.SUSPECT
    assert verify("Resuelve la ecuación $2x = 6$.", work).verdict is Verdict.REFUTED


def test_in_an_unknown_language_a_slip_that_the_answer_does_not_use_may_have_been_taken_back():
    report = verify(STORIES["pt"], "7 × 8 = 54. Opa, errei. 8 × 7 = 56.\nResposta: 56")
    assert report.verdict is Verdict.SUSPECT


@pytest.mark.parametrize("interval", ["]2 ; 3[", "[2 ; 3[", "]−∞ ; 2[ ∪ ]3 ; +∞["])
def test_an_interval_with_its_brackets_turned_out_is_one_answer(interval):
    assert verify("Résoudre l'inéquation.", f"On factorise.\nS = {interval}").answer_text.endswith(interval)


@pytest.mark.parametrize(
    "task", ["Решите систему уравнений", "Löse das Gleichungssystem", "解方程组", "次の連立方程式を解け。"]
)
def test_an_answer_is_put_into_the_system_that_was_set(task):
    assert verify(f"{task} x + y = 7, x − y = 1.", "x = 5, y = 2").verdict is Verdict.REFUTED


def test_an_answer_with_nothing_checked_is_not_consistent():
    assert verify(STORIES["de"], "Das sind sicher 56 Flaschen.\nAntwort: 56").verdict is Verdict.UNCHECKED


def test_a_finding_quotes_and_points_at_what_was_written():
    work = "Zunächst überlegen wir.\nDafür gilt: 1,5 · 4 = 6,5 Äpfel."
    (finding,) = [f for f in verify("Wie viel ist das Vierfache von 1,5?", work).findings if f.proved]
    assert work[slice(*finding.span)].startswith("1,5 · 4 = 6,5")
    assert "1,5 · 4" in finding.message


@pytest.mark.parametrize(
    "step", ["Schritt {}:", "Étape {} :", "Paso {}.", "Шаг {}:", "步骤{}：", "ステップ{}："]
)
def test_the_writers_own_steps_are_kept(step):
    language = {"S": "de", "É": "fr", "P": "es", "Ш": "ru", "步": "zh", "ス": "ja"}[step[0]]
    work = f"{step.format(1)} 7 × 8 = 56. 56 + 0 = 56.\n{step.format(2)} 56 × 1 = 57"
    report = verify(STORIES[language], work)
    assert (len(report.steps), report.first_error) == (2, 1)
