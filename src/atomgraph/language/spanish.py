"""Spanish."""

from atomgraph.language.answer_words import AnswerWords
from atomgraph.language.cues import by_word, counting, word_set
from atomgraph.language.language import Language, notation
from atomgraph.language.notations import CONTINENTAL, DIVIDING_COLON, TANGENT

_GLOSSARY = """
the = el, la, los, las, lo
of = de
of the = del
a = un, una
this = este, esta, esto, estos, estas, ese, esa, eso
its = su, sus
it = se, le, él, ella
us = nos
and = y
or = o, o bien
but = pero, sin embargo, sino
not = no, ningún, ninguna
is = es, era, fue, será, está, vale, sale
are = son, eran
is not = no es, no son
there are = hay
has = tiene, tienen, tenía, ha
can = puede, podemos, pueden
in = en
to = a, al, hasta
for = para
with = con
by = por
that = que
which = lo que, lo cual
between = entre
per = por cada
each = cada, cada uno, cada una
all = todo, todos, toda, todas
also = también, además
only = solo, sólo, única, único
now = ahora
first = primero
finally = finalmente, por último
total = en total
left = restante*
how many = cuánto*, cuánta*
what is = cuál es, cuánto es, cuánto vale
answer = respuesta, resultado

so = por lo tanto, por tanto, así, así que, por lo que, de donde, es decir, o sea, esto significa que
then = entonces, luego, después
as = como
since = ya que, porque, pues, puesto que, dado que
we get = obtenemos, se obtiene, nos queda, queda, resulta, llegamos a
gives = da, nos da, dan
we have = tenemos, se tiene
let = sea, sean, llamemos, llamamos, definimos, denot*, hacemos
where = donde, siendo
given = dada, dado, sabiendo que
suppose = supon*, asum*, hipótesis
if = si
when = cuando
case = caso, casos
otherwise = de lo contrario, en otro caso, si no
similarly = análogamente, del mismo modo, de manera similar
instead of = en lugar de, en vez de
example = ejemplo
try = prob*, prueb*, intent*
check = comprob*, comprueb*, verifi*
would give = sería, serían, daría, tendría*, habría, debería
must be = debe, deben, debemos, tiene que
such that = tal que, tales que, de modo que
prove = demuestr*, demostr*

wait = espera, espere, un momento
oops = ups, uy
sorry = perdón, lo siento, disculp*
that is wrong = está mal, no es correcto, no está bien
wrong = incorrect*, erróne*, equivocad*
i made a mistake = me equivoqué, me he equivocado, cometí un error, he cometido un error
that is a mistake = hay un error, es un error, fue un error, error de cálculo
correction = corrección, corrij*, correg*, rectific*, mejor dicho
let me recalculate = recalcul*, volvamos a calcular, vuelvo a calcular
try again = de nuevo, otra vez
contradiction = contradic*, absurdo
impossible = imposible, no es posible, no puede ser
false = falso, falsa
is not valid = no es válid*, no vale, no sirve, no cumple, no se cumple, no satisface, descart*
no solution = no tiene solución, no hay solución, sin solución
too small = demasiado pequeñ*
too large = demasiado grande*
is correct = se cumple, es correct*, es cierto

estimate = estima, estimar, estime
below zero = bajo cero
calculate = calcul*, efectúa, opera, evalúa, realiza
find = halla*, encuentr*, encontr*, determin*, obtén
solve = resuelv*, resolv*
simplify = simplific*, reduc*, agrup*
expand = desarroll*, expand*, distribu*
factor = factoriz*, factor común
isolate = despej*
substitute = sustitu*, reemplaz*
differentiate = deriva, derivar, derivamos, derivando
integrate = integra, integrar, integramos, integrando
convert = convierte, convertir, convertimos, pasa, transforma
express = expresa, expresar
write = escrib*
add = sumamos, sumar, sumando
subtract = restamos, restar, restando
multiply = multiplic*
divide = dividimos, dividir, dividiendo
both sides = ambos lados, ambos miembros, los dos lados, los dos miembros
equation = ecuación
equations = ecuaciones
system = sistema
inequality = inecuación, desigualdad
expression = expresión
function = función
derivative = derivada
antiderivative = primitiva
limit = límite
solution = solución
solutions = soluciones
roots = raíces
value = valor
values = valores
following = siguiente*
number = número, cantidad
fraction = fracción, fracciones
power = potencia, potencias
single = sola, solo un, un solo, un único, una única
sum = suma
difference = diferencia
product = producto
mean = la media, promedio, media aritmética, la media aritmética
probability = probabilidad*
angle = ángulo*
digit = dígito*, cifra*
binary = binario
modulo = módulo #
remainder = resto, residuo
prime = primo
divisible by = divisible por, divisible entre
largest = el mayor, máximo
smallest = el menor, mínimo
step = paso
day = día
week = semana
month = mes
year = año

fully = al máximo, completamente, todo lo posible, lo máximo posible
exact = exacto, exacta
logarithm = logaritmo*
fraction in lowest terms = fracción irreducible
brackets = paréntesis
real = reales
interval = intervalo
set = conjunto
scientific notation = notación científica
mixed number = número mixto
form = forma
significant figures = cifras significativas
median = mediana
range = rango, recorrido
mode = moda
data = datos
numbers = números
using = usando, utilizando, mediante, aplicando
formula = fórmula
tends to = tiende a
definite = definida
indefinite = indefinida
quadratic = de segundo grado, cuadrática
calculation = operación, operaciones, operación combinada
chain rule = regla de la cadena
product rule = regla del producto
increase = aumenta
decrease = disminuye
millimeters = milímetro*
remove = quita, elimina
with respect to = respecto a, respecto de

plus = más #
minus = menos #
times = veces, # por #, multiplicado por
divided by = dividido por, dividido entre, # entre #
to the power of = elevado a, elevado a la
squared = al cuadrado
cubed = al cubo
root = raíz, raíz cuadrada
equals = igual a, es igual a, equivale a
more than = más que, más de, mayor que
less than = menos que, menos de, menor que
more = más
less = menos
at least = al menos, como mínimo, por lo menos
at most = como máximo, a lo sumo
about = aproximad*, aprox, alrededor de, cerca de, unos #, unas #, casi
rounded = redonde*
decimal places = decimales
whole = enter*, complet*
half = mitad, medio, media
twice = doble, dos veces
thirds = tercio*
fourths = cuartos
fifths = quintos
tenths = décimos, décimas
percent = por ciento
dozen = docena*
thousand = # mil
million = # millón, # millones
billion = # mil millones

dollars = dólar*
seconds = segundos
minutes = minuto*
hours = hora, horas
per hour = por hora, la hora
per day = por día, al día
per week = por semana, a la semana
per month = por mes, al mes
per year = por año, al año
days = días
weeks = semanas
months = meses
years = años
centimeters = centímetro*
meters = metro*
kilometers = kilómetro*
miles = milla*
feet = pies
inches = pulgada*
grams = gramo*
kilograms = kilogramo*
pounds = libra*
ounces = onza*
milliliters = mililitro*
liters = litro*
gallons = galón, galones
degrees = grado*
"""

_ANSWERS = AnswerWords(
    marks=(
        r"respuesta(?: final| correcta)?(?:\*\*)?(?: es\b| ?:)",
        r"resultado(?: final)?(?:\*\*)? ?:(?=[^\n=]{1,40}\s*\Z)",
        r"resultado final es\b",
        r"solución(?:\*\*)? ?:(?=[^\n]{1,30}\s*\Z)",
    ),
    concluding="por (?:lo )?tanto|entonces|así que|en total",
    stating="es|tiene|cuesta|quedan|es de",
    checking="comprobación|comprobemos|verificación",
    subordinate="porque|ya que|cuando|después",
    retraction="eso (?:es|está) (?:incorrecto|mal)|me (?:equivoqué|he equivocado)|corrección(?=:)",
    doubt="no estoy segur[oa]|no sé cuál",
    perhaps="quizás?|tal vez",
    negation="no (?:es|son)|y no|en (?:vez|lugar) de",
    above="más de|mayor que",
    below="menos de|menor que",
    at_least="al menos|por lo menos|como mínimo",
    at_most="como máximo|a lo sumo",
    minus="menos(?= [0-9])",
    about="aproximadamente|exactamente|unos|unas|entonces",
    # Each is also a letter in formulas, so it counts only where a value or a name follows.
    both=r"(?<= )y(?= [-$\\]?[0-9(]| \$?[a-z](?:_?[0-9])? ?=)",
    either=r"(?<= )[oó](?= [-$\\]?[0-9(]| \$?[a-z](?:_?[0-9])? ?=| quizá| tal vez)",
    yes="sí|verdadero",
    no="falso",
    no_solution="(?:no (?:tiene|hay)|sin) soluci(?:ón|ones)(?: real(?:es)?)?|conjunto vacío",
    infinity="infinito",
    asking="cuánt[oa]s?|cuál(?:es)?|qué|calcula|halla|resuelve|resolver",
    several_values="resuelve|resolver|raíces|soluciones",
    may_be_several="resuelve|resolver|raíces|soluciones",
    one_amount="cuánt[oa]s?",
    extreme="al menos|mínim[oa]|máxim[oa]|necesita|debe",
    to_solve="resuelve|resolver",
    percent="por ?ciento|porcentaje",
    roughly=r"redonde\w+|aproxima\w*",
    places="decimales",
    factored="factoriza",
    lowest_terms="irreducible(?! [a-z])",
)

SPANISH = Language(
    "Spanish",
    word_set(
        """cuánto cuánta cuántos cuántas cuál el los las la una un en por cada de del que es para con se su al
        tiene entonces tanto tenemos respuesta paso calcula resuelve simplifica efectúa opera halla encuentra
        expresa escribe factoriza desarrolla deriva convierte ecuación solución estima
        pasa integra litros metros gramos kilogramos minutos horas segundos"""
    ),
    accents="áéíóúñ",
    decimal_comma=True,
    glossary=_GLOSSARY,
    answers=_ANSWERS,
    notation=(
        *notation(
            (r"\\?\b(arc)?sen(?![a-z])", r"\1sin"),
            (r"(?i)\bm\.?c\.?d\b\.?", "gcd"),
            (r"(?i)\bm\.?c\.?m\b\.?", "lcm"),
            (r"\bentre(?= \S+ y )", "between"),
            (r"(?<=[0-9$] )e(?= \$?y ?=)", "and"),
            ("[¿¡]", " "),
        ),
        *CONTINENTAL,
        *DIVIDING_COLON,
        *TANGENT,
    ),
    numerals=counting("cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce", 0)
    | counting("quince dieciséis diecisiete dieciocho diecinueve", 15)
    | counting("veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien", 20, step=10)
    | counting("ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos", 100, 100)
    | counting("ochocientos novecientos mil", 800, step=100)
    | by_word({20: "veinti", 2: "dós", 3: "trés", 6: "séis"}),
    numeral_joiner="(?<=nta) y ",
)
