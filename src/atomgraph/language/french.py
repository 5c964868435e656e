"""French."""

from atomgraph.language.answer_words import AnswerWords
from atomgraph.language.cues import by_word, counting, word_set
from atomgraph.language.language import Language, notation
from atomgraph.language.notations import BINOMIAL, CONTINENTAL

_GLOSSARY = """
the = le, la, les, l'
of = de, d'
of the = du, des
a = un, une
this = ce, cet, cette, ces, cela, ceci, ça
its = son, sa, ses, leur, leurs
we = nous, on
i = je, j'
it = il, elle, c', se, s'
they = ils, elles
and = et
or = ou, ou bien
but = mais, cependant, pourtant, toutefois
not = ne, n', pas, aucun*
is = est, était, vaut, sera, c'est
are = sont, valent
is not = n'est pas, ne sont pas
there are = il y a
has = ont, avait, il a, elle a
can = peut, pouvons, peuvent
in = dans, en
on = sur
to = à, au, aux
for = pour
with = avec
by = par
that = que, qu'
which = qui, ce qui
between = entre
each = chaque, chacun*
all = tout, tous, toute, toutes
also = aussi, également, encore
only = seul*, unique*
now = maintenant
first = d'abord
finally = enfin, finalement
total = au total, en tout
left = restant*, il reste, lui reste, en reste, leur reste
how many = combien, combien de, combien d'
what is = quel* est, que vaut, combien font, combien vaut
answer = réponse, résultat

so = donc, ainsi, d'où, par conséquent, c'est à dire, soit #, cela signifie que
then = alors, puis, ensuite
since = car, comme, puisque, puisqu', parce que, parce qu', or
we get = on obtient, nous obtenons, on trouve, nous trouvons, il vient, on en déduit
gives = donne, donnent, nous donne, fait, font
we have = on a, nous avons
equivalent to = équivaut à, équivalent* à
let = soit, soient, posons, on pose, notons, on note, appelons
where = où
given = sachant que, étant donné, on considère, on donne
defined by = défini* par
suppose = suppos*, admettons, hypothèse, par l'absurde
if = si, s'il
when = quand, lorsque, lorsqu'
case = cas
otherwise = sinon
similarly = de même
instead of = au lieu de, au lieu d', plutôt que
example = exemple
try = essay*, essai*, test*
check = vérifi*
would give = serait, seraient, aurait, aurions, donnerait, faudrait, ferait
must be = doit, doivent, il faut, devons
such that = tel* que
prove = montr*, démontr*

wait = attends, attendez, un instant
oops = oups
sorry = pardon, désolé*, excus*
no = non
that is wrong = c'est faux, ce n'est pas correct, ce n'est pas ça, ce n'est pas juste
wrong = erroné*, incorrect*
i made a mistake = me suis trompé*, j'ai fait une erreur
that is a mistake = une erreur, erreur de calcul, une faute
correction = corrige*, rectifi*
let me recalculate = recalcul*, reprenons, je reprends, recommen*, refais*
contradiction = contredit, contradictoire, absurde
false = faux, fausse
is not valid = ne convient pas, ne conviennent pas, rejet*, exclu*, ne vérifie pas, ne marche pas
no solution = pas de solution*, aucune solution
too small = trop petit*
too large = trop grand*
is correct = convient, est vrai*, est correct*

estimate = estime, estimer, estimez
below zero = sous zéro, en dessous de zéro, au dessous de zéro
calculate = calcul*, effectue*, évalue*
find = détermin*, trouve*, donner, donnez
solve = résou*, résolv*, résolution
simplify = simplifi*, rédui*, ordonne*
expand = développ*
factor = factoris*
rearrange = réarrang*, regroup*, isol*
substitute = remplac*, remplaç*, substitu*
differentiate = dériver, dérivez, dérivons, en dérivant
integrate = intégrer
convert = converti*
express = exprime*
write = écri*
add = ajout*, additionn*
subtract = soustra*, retranch*
multiply = multipli*
divide = diviser, divisons, divise, divisant, divisez
both sides = les deux membres, les deux côtés, des deux côtés, chaque membre, chaque côté
equation = équation
equations = équations
system = système
inequality = inéquation*, inégalité*
function = fonction
derivative = dérivée
antiderivative = primitive
integral = intégrale
limit = limite
roots = racines
value = valeur
values = valeurs
following = suivant*
number = nombre
sum = somme
difference = différence
product = produit
mean = moyenne
probability = probabilité
digit = chiffre*
binary = binaire
remainder = reste #, reste de, reste est
prime = nombre* premier*
divisible by = divisible par
largest = plus grand*
smallest = plus petit*
step = étape
day = jour
week = semaine
month = mois
year = année

fully = au maximum, complètement, le plus possible
exact = exacte
single = une seule, un seul
power = puissance, puissances
logarithm = logarithme*
as = sous forme de, sous forme d', sous la forme de, sous la forme d', sous la forme, sous forme
fraction in lowest terms = fraction irréductible
brackets = parenthèses
real = réel, réels, réelle*
interval = intervalle
set = ensemble
scientific notation = notation scientifique, écriture scientifique
decimal = nombre décimal, écriture décimale
significant figures = chiffres significatifs
median = médiane
range = étendue
data = série statistique, données, notes
numbers = nombres
using = à l'aide de, à l'aide d', à l'aide du, en utilisant
formula = formule
tends to = tend vers
increase = augmenter
decrease = diminuer
defined = défini, définie
liters = litres
milliliters = millilitre*
millimeters = millimètre*
solutions = solutions réelles

times = fois, multiplié* par
divided by = divisé* par
minus = moins #
to the power of = puissance #, exposant #
squared = au carré
cubed = au cube
root = racine, racine carrée
equals = égale, égal* à, est égal* à
more than = plus que, plus de, de plus que, supérieur* à
less than = moins que, moins de, de moins que, inférieur* à
more = de plus
less = de moins, moins
at least = au moins
at most = au plus
about = environ, approximativement, à peu près, près de, près
rounded = arrondi*, valeur approchée
decimal places = décimales
whole = entier*, entière*, complet*, complète*
half = moitié, demi, demie
twice = deux fois
thirds = tiers
fourths = quart, quarts
fifths = cinquièmes
tenths = dixièmes
percent = pour cent, pourcent*
dozen = douzaine*
hundred = # cent
cents = cents, centime*
thousand = # mille
billion = # milliard*

seconds = seconde*
hours = heure*
per hour = par heure, de l'heure
per day = par jour
per week = par semaine
per month = par mois
per year = par an
days = jours
weeks = semaines
years = # an, ans, années
centimeters = centimètre*
meters = mètre*
kilometers = kilomètre*
feet = pieds
inches = pouces
grams = gramme*
kilograms = kilogramme*
ounces = onces
degrees = degré*
"""

_ANSWERS = AnswerWords(
    marks=(
        r"réponse(?: finale| correcte)?(?:\*\*)?(?: est\b|\s?:)",
        r"résultat(?: final)?(?:\*\*)?\s?:(?=[^\n=]{1,40}\s*\Z)",
        r"résultat final est\b",
    ),
    concluding="donc|ainsi|par conséquent|finalement|au total",
    stating="est|sont|vaut|coûte|font|obtient|est de",
    checking="vérification|vérifions",
    subordinate="parce que|puisque|lorsque|quand|après",
    retraction="pardon|c'est faux|je me suis trompée?|erreur de ma part",
    doubt="ne sais pas|pas sûre?",
    perhaps="peut-être|bien",
    negation="(?:n'est |non )?pas|et non|au lieu de",
    above="plus (?:de|que)|supérieure? à",
    below="moins (?:de|que)|inférieure? à",
    at_least="au moins",
    at_most="au plus",
    about="environ|exactement|donc|ainsi",
    both="et",
    either="ou",
    yes="oui|vrai",
    no="non|faux",
    no_solution="(?:il n'y a )?(?:pas de|aucune) solutions?(?: réelles?)?|ensemble vide",
    infinity="l'infini",
    asking="combien|quel(?:le)?s?|calcule[rz]?|résou(?:dre|s)|résolvez|détermine[rz]?",
    several_values="résou(?:dre|s)|résolvez|racines",
    may_be_several="résou(?:dre|s)|résolvez|racines",
    one_amount="combien",
    extreme="au moins|au plus|faut|doit",
    to_solve="résou(?:dre|s)|résolvez",
    percent="pour ?cent(?:age)?",
    roughly="arrondi[rse]?|approchée",
    places="décimales?",
    factored="factorise[rz]",
    lowest_terms="irréductible",
)

FRENCH = Language(
    "French",
    word_set(
        """combien quel quelle est sont les des du une un et le la il elle de en dans pour nous donc que qui
        au par sur avec pas soit réponse calculer résoudre développer réduire factoriser déterminer dériver
        convertir exprimer simplifiez calculez équation inéquation étape résous résolvez effectuer écrire
        simplifier estimer estimez"""
    ),
    accents="àèêîùûçœé",
    decimal_comma=True,
    glossary=_GLOSSARY,
    answers=_ANSWERS,
    notation=(
        *notation(
            (r"\b(?:PGCD|pgcd)\b", "gcd"),
            (r"\b(?:PPCM|ppcm)\b", "lcm"),
            # A space precedes every colon, so one divides only in a line of bare arithmetic.
            (
                r"(?m)(?:^[A-Z]? ?=?|[a-z]{2} :|Calcule[rz]?)[-−+×*/()0-9,²³ ]{0,60}?"
                r"[0-9)²³] (:)(?= [-−(0-9])",
                ("÷",),
            ),
        ),
        *CONTINENTAL,
        *BINOMIAL,
    ),
    numerals=counting("zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze", 0)
    | counting("vingt trente quarante cinquante soixante", 20, step=10)
    | counting("quinze seize dix-sept dix-huit dix-neuf", 15)
    | by_word({80: "quatre-vingt quatre-vingts", 100: "cent", 1000: "mille"}),
    numeral_joiner="[ -]et[ -](?=un|onze)",
)
