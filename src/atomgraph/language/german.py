"""German."""

from atomgraph.language.answer_words import AnswerWords
from atomgraph.language.cues import by_word, counting, word_set
from atomgraph.language.language import Language, notation
from atomgraph.language.notations import COMMON_LOGARITHM, CONTINENTAL, DIVIDING_COLON

_GLOSSARY = """
the = der, die, das, den, dem
of the = des
a = ein, eine, einen, einem, einer, eines
this = dies, diese*
its = sein, seine*, ihre*
we = wir, man
i = ich
it = es
he = er
they = sie
us = uns
and = und, sowie
or = oder, bzw
but = aber, sondern, jedoch, doch, allerdings
not = nicht, kein, keine, keinen
is = ist, beträgt, lautet, war, entspricht
are = sind, betragen, lauten, waren, entsprechen
is not = ist nicht, sind nicht, ist kein, ist keine
has = hat, haben, hatte, hatten
will = wird, werden
can = kann, können
of = von, vom
from = aus
in = im, ins
on = auf, am, an
to = zu, zum, zur, bis
for = für, nach, bei
with = mit
by = durch, um, mittels, mithilfe, mit hilfe
as = als
that = dass
which = welche*, was
between = zwischen
per = pro, je
each = jede, jeder, jedes, jeden, jeweils
all = alle, aller
also = auch, noch, ebenfalls
only = nur, einzige*
now = nun, jetzt
first = zuerst, zunächst
finally = schließlich, zuletzt
total = insgesamt, zusammen, gesamt
left = übrig
how many = wie viel, wie viele, wieviel*
what is = was ist, was ergibt, wie groß ist, wie lautet
answer = antwort, ergebnis

so = also, daher, deshalb, somit, folglich, damit, demnach, das heißt, das bedeutet
then = dann, danach, anschließend
since = da, weil, denn, wegen
we get = erhalten wir, wir erhalten, erhält man, man erhält, ergibt sich, bekommen wir, folgt, daraus folgt
gives = ergibt, ergeben, liefert, macht
we have = es gilt, gilt, wir haben, haben wir
let = sei, seien, es sei, setze, setzen wir, wir setzen, nennen wir, bezeichne*, definiere*
where = wobei
given = gegeben*
suppose = angenommen, annahme, nehmen wir an, wir nehmen an, annehmen, vermut*
if = wenn, falls, sofern
case = fall, fälle
otherwise = sonst, andernfalls, ansonsten
similarly = analog, ebenso
alternatively = alternativ
instead of = statt, anstatt, anstelle
example = beispiel*
try = versuch*, probier*, teste*
check = probe, prüf*, überprüf*, kontroll*
whether = ob
would give = wäre, wären, würde, würden, hätte, hätten, ergäbe, müsste
must be = muss, müssen, soll, sollen
such that = sodass, so dass
prove = zeige*, beweise*

wait = warte, moment, moment mal, halt, stopp, augenblick
oops = ups, hoppla
sorry = entschuldig*, verzeihung, pardon
no = nein
that is wrong = das ist falsch, das war falsch, das stimmt nicht, stimmt nicht, das ist nicht richtig
wrong = falsch*, fehlerhaft*
i made a mistake = verrechnet, vertan, geirrt, fehler gemacht
that is a mistake = ein fehler, einen fehler, mein fehler, rechenfehler, tippfehler, denkfehler, irrtum
correction = korrektur, korrigier*, berichtig*, richtig ist, richtig wäre
let me recalculate = neu berechnen, nachrechnen, rechne neu, nochmal rechnen, noch einmal rechnen
try again = nochmal, noch einmal, noch mal
contradiction = widerspr*
impossible = unmöglich, nicht möglich, kann nicht
false = falsche aussage, unwahr
is not valid = entfällt, scheidet aus, ungültig, scheinlösung, nicht erfüllt, passt nicht, geht nicht
no solution = keine lösung*, keine reelle* lösung*
too small = zu klein, zu wenig
too large = zu groß, zu viel
is correct = stimmt, ist richtig, ist korrekt, wahre aussage

estimate = schätze, schätzen sie, überschlage, überschlagen sie
below zero = unter null
calculate = berechne*, rechne, rechnen, rechne aus
find = bestimme*, ermittle, ermitteln, finde*, gib, geben sie, bilde, geben, gesucht
solve = löse, lösen, auflösen
simplify = vereinfach*, kürze*, gekürzt, fasse, zusammenfassen, zusammengefasst
expand = ausmultipli*, multipliziere aus, klammern auflösen, löse die klammer*
factor = faktorisier*, ausklammer*, klammere, zerlege*
rearrange = umform*, umstell*, umgestellt, umgeformt, stelle
substitute = einsetz*, eingesetzt
differentiate = leite ab, ableiten, leite, differenziere*
integrate = integriere*
convert = umrechn*, umwandel*, wandle
write = schreibe*, schreiben, notiere
add = addiere*
subtract = subtrahiere*, abziehen
multiply = multipliziere*
divide = dividiere*, teile, teilen
both sides = beide* seiten
equation = gleichung
equations = gleichungen
system of equations = gleichungssystem*
inequality = ungleichung*
expression = term, terms, ausdruck*
function = funktion
derivative = ableitung, erste ableitung
antiderivative = stammfunktion
limit = grenzwert*
solution = lösung
solution set = lösungsmenge*
solutions = lösungen
roots = nullstellen
quadratic formula = mitternachtsformel, pq formel, lösungsformel
value = wert
values = werte
following = folgende*
number = zahl, anzahl
fraction = bruch, brüche
logarithm = logarithmus, logarithmen
sum = summe
difference = differenz
product = produkt
mean = mittelwert, durchschnitt, arithmetische* mittel
probability = wahrscheinlichkeit
angle = winkel*
digit = ziffer*, quersumme, einerstelle
base = basis
binary = binär*, dualsystem, zweiersystem
remainder = rest
prime = prim, primzahl
divisible by = teilbar durch
largest = größte*
smallest = kleinste*
step = schritt
day = tag
week = woche
month = monat
year = jahr

over = über
simplify = fassen sie, zusammen fassen
fully = vollständig*, so weit wie möglich, soweit wie möglich
exact = exakt*, genaue*
single = einzigen
power = potenz*
brackets = klammer, klammern
real = reelle*
interval = intervall, bereich
definite integral = bestimmte integral, bestimmten integrals
indefinite = unbestimmte*
integral = integrals
quadratic = quadratische*
linear = lineare*
mixed number = gemischte* zahl
decimal = dezimalzahl, dezimalbruch
scientific notation = wissenschaftliche* schreibweise
significant figures = gültige* ziffern, signifikante* stellen
median = zentralwert
range = spannweite
mode = modalwert, modus
data = daten, datenreihe, liste
numbers = zahlen
chain rule = kettenregel
product rule = produktregel
quotient rule = quotientenregel
formula = formel, binomische* formel*
tends to = gegen #
infinity = unendlich
increase = erhöhe
decrease = verringere, vermindere, senke
milliliters = millilitern
millimeters = millimetern
please = bitte

times = mal, multipliziert mit
divided by = geteilt durch, dividiert durch, # durch #
to the power of = hoch #
squared = zum quadrat, quadriert
root = wurzel*, quadratwurzel
equals = ist gleich, gleich #
more than = mehr als, größer als
less than = weniger als, kleiner als
more = mehr
less = weniger
at least = mindestens
at most = höchstens
about = etwa, ungefähr, circa, ca, rund, näherungsweise, knapp
rounded = gerundet, aufgerundet, abgerundet, runde, runden, aufrunden, abrunden
decimal places = nachkommastelle*, dezimalstelle*
whole = ganze*, volle*
half = hälfte, halb, halbe*
twice = doppelt*, zweimal
triple = dreimal, dreifach*
thirds = drittel
fourths = viertel
fifths = fünftel
tenths = zehntel
percent = prozent
dozen = dutzend
thousand = # tausend
million = # million*, # mio
billion = # milliarde*, # mrd

seconds = sekunde*, # sek
minutes = minuten
hours = stunde*, # std
days = tage, tagen
weeks = wochen
months = monate*
years = jahre, jahren
centimeters = zentimeter*
meters = metern
kilometers = kilometern
miles = meile*
feet = fuß
inches = zoll
grams = gramm
kilograms = kilogramm
pounds = pfund
ounces = unze*
liters = litern
gallons = gallone*
degrees = # grad
"""

_ANSWERS = AnswerWords(
    marks=(
        r"antwort(?:\*\*)?(?: (?:lautet|ist)\b| ?:)",
        r"endantwort(?:\*\*)? ?:",
        r"endergebnis(?:\*\*)?(?: (?:lautet|ist)\b| ?:)",
        r"ergebnis(?:\*\*)? ?:(?=[^\n=]{1,40}\s*\Z)",
        r"lösung(?:\*\*)? ?:(?=[^\n]{1,30}\s*\Z)",
    ),
    concluding="daher|deshalb|somit|folglich|insgesamt|demnach",
    stating="ist|sind|beträgt|betragen|ergibt|kostet",
    checking="probe",
    subordinate="weil|wenn|falls|nachdem|wobei",
    retraction="das (?:ist|war) falsch|das stimmt nicht|verrechnet|korrektur(?=:)",
    doubt="nicht sicher|weiß nicht, (?:ob|welche)",
    perhaps="vielleicht",
    negation="nicht|statt|anstatt",
    above="(?:mehr|größer) als",
    below="(?:weniger|kleiner) als",
    at_least="mindestens",
    at_most="höchstens",
    about=r"etwa|ungefähr|circa|ca\.|genau|somit|daher|entweder",
    both="und",
    either="oder",
    yes="ja|wahr",
    no="nein|falsch",
    no_solution="(?:es gibt )?keine (?:reelle )?lösung(?:en)?|leere menge",
    infinity="unendlich",
    asking=r"wie|welche[rsn]?|berechnen?|bestimmen?|lösen?",
    several_values="lösen?|nullstellen|lösungen",
    may_be_several="lösen?|nullstellen|lösungen|alle",
    one_amount="wie ?viele?",
    extreme="mindestens|höchstens|muss|müssen|braucht|benötigt",
    to_solve="lösen?",
    percent="prozent",
    roughly="runden?|gerundet|näherungsweise",
    places="(?:nachkomma|dezimal)stellen?",
    factored="faktorisieren?",
    lowest_terms="kürzen?",
)

# The end of a verb that is split round a formula: "Leite 2x ab" holds no product ab.
_SPLIT_VERB = r"(?im)\b(?:leite|leiten|runde|rechne|wandle|forme|gib|setze)\b.{1,200} (ab|um|an)(?=[.!:]|$)"

GERMAN = Language(
    "German",
    word_set(
        """der das den dem und ist sind ein eine einen einer wie viel viele kostet kosten mit für von wir
        nicht auf zu sich im wird aus bei es ergibt antwort berechne berechnen löse bestimme vereinfache leite
        rechne gleichung lösung schritt kürze faktorisiere multipliziere ermittle schätze überschlage"""
    ),
    accents="äöüß",
    decimal_comma=True,
    glossary=_GLOSSARY,
    answers=_ANSWERS,
    notation=(
        *notation((r"\bggT\b", "gcd"), (r"\bkgV\b", "lcm"), (r"\(-?[0-9,]+( ?\| ?)-?[0-9,]+\)", (", ",))),
        *notation((_SPLIT_VERB, ("",))),
        *CONTINENTAL,
        *DIVIDING_COLON,
        *COMMON_LOGARITHM,
    ),
    numerals=counting("null ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn", 0)
    | counting("vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn", 14)
    | counting("zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig hundert", 20, step=10)
    | by_word({1: "eins", 1000: "tausend"}),
    numeral_joiner="und",
)
