"""Japanese."""

from atomgraph.language.answer_words import AnswerWords
from atomgraph.language.cues import by_word, counting
from atomgraph.language.language import Language, notation
from atomgraph.language.notations import EAST_ASIAN

_GLOSSARY = """
this = これ, この, それ, その
and = と, かつ, および, そして, また
or = または, あるいは, もしくは
but = しかし, だが, ですが, ところが, でも
not = ない, ません
is = は, が
is not = ではない, ではありません, ではなく, でない
indeed = です, である, だ, でした, となる, となります, になる, になります, ます
it = を
please = しなさい, してください, せよ
of = の
from = から, より
to = に, まで
by = で
for all = すべての, 任意の
each = それぞれ, 各, ずつ, 毎
per = あたり, 当たり, につき
next = 次に
first = まず, 最初に
finally = 最後に, 最終的に
total = 合計, 全部で, 合わせて
left = 残り
how many = 何, いくつ, いくら
answer = 答え, 答, 回答, 解答, 正解
 = こと, もの, とても, ひとつ, 半径, 三角, 約数, 必ず

so = したがって, 従って, よって, ゆえに, 故に, だから, つまり, すなわち, なので, ので, そのため, 以上より
then = すると, とき, のとき, の時, の場合, 場合, ならば, なら, とすると, とする, とおく, とおくと, とします
since = なぜなら
we get = 得る, 得られる, 得られます
solving gives = 解くと, これを解くと, これを解いて, 解いて
simplifying gives = 整理すると, 整理して, 簡単にすると, 計算すると, 変形すると, まとめると
where = ただし, ここで
suppose = 仮に, 仮定
if = もし
similarly = 同様に
instead of = の代わりに
example = 例えば, たとえば
try = 試す, 試し, 試して
check = 確認, 検算, 確かめ
whether = かどうか
must be = 必要, なければ
such that = 満たす
prove = 示せ, 証明

wait = 待って, ちょっと待って, あれ
oops = おっと, しまった
sorry = すみません, 失礼, 申し訳, ごめん
no = いや, いいえ
that is wrong = 違う, 違います, 正しくない, 正しくありません
i made a mistake = 間違, まちが, 誤り, 計算ミス, ミス
correction = 訂正, 修正, 正しくは
let me recalculate = 計算し直, やり直, もう一度計算, 再計算
contradiction = 矛盾
impossible = 不可能, ありえない, あり得ない
false = 成り立たない, 成り立ちません
is not valid = 不適, 満たさない, 適さない, 満たしません
no solution = 解なし, 解はない, 解を持たない, 解をもたない
too small = 小さすぎ
too large = 大きすぎ
is correct = 成り立つ, 正しい

estimate = 概算, 見積も
calculate = 計算, 計算せよ, 計算しなさい, 計算してください, 計算します
find = 求め, 求めよ, 求めなさい, 求めてください, 求めます
solve = 解け, 解きなさい, 解いてください, 解く, 解きます
simplify = 簡単にせよ, 簡単にしなさい, 約分, 通分
expand = 展開, 展開せよ, 展開しなさい
expanding gives = 展開すると, 展開して
factor = 因数分解, 因数分解せよ, 因数分解しなさい
factoring gives = 因数分解すると, 因数分解して
rearranging gives = 移項すると, 移項して
substitute = 代入
differentiate = 微分, 微分せよ, 微分しなさい
integral = 積分
both sides = 両辺
equation = 方程式, 二次方程式, 一次方程式
the system of equations = 連立方程式
inequality = 不等式
the expression = 与式, 式
function = 関数
derivative = 導関数
limit = 極限
solution = 解
value = 値
following = 次の, 以下の
mean = 平均
probability = 確率
sequence = 数列
complex = 複素数, 虚数
angle = 角, 角度
digit = 桁
last digit = 一の位
in base = 進法, 進数
modulo = を法として
remainder = あまり, 余り
divisible = 割り切れ
largest = 最大
smallest = 最小
Step = ステップ, 手順

plus = たす, 足す #, プラス
minus = ひく, 引く #, マイナス
times = かける #, 掛ける #, の #
divided by = わる #, 割る #
root = ルート, 平方根
at least = 少なくとも, 以上
at most = 以下
about = 約, およそ, ほぼ
rounded = 四捨五入, 切り上げ, 切り捨て
integer = 整数
half = 半分
⁇ = 半, # 倍, # 割, # 乗, の半分, の逆数, 引き, 増し
hundred = # 百
thousand = # 千
tenthousand = # 万
million = # 百万
hundredmillion = # 億
percent = パーセント
dozen = ダース

dollars = ドル
cents = セント
euros = ユーロ
jpy = # 円
seconds = 秒, 秒間
minutes = # 分, # 分間
hours = # 時間
days = # 日, # 日間
weeks = # 週, 週間
months = か月, ヶ月, カ月, ヵ月, # 月
years = # 年, # 年間
cm = センチ, センチメートル
meters = メートル
km = キロメートル
miles = マイル
feet = フィート
inches = インチ
grams = グラム
kg = キログラム
pounds = ポンド
ounces = オンス
ml = ミリリットル
liters = リットル
gallons = ガロン
degrees = # 度
"""
# The verb comes last, so the English for it is put at the start of its clause.
_CLAUSE = r"(?m)(?:^|[;。])()(?=[^;。\n]{{0,60}}(?:{}))"

_ANSWERS = AnswerWords(
    marks=(r"答え?(?:は[、,]?|\s*[:：])", r"解答\s*[:：]", r"正解(?:は|\s*[:：])", r"答え?(?= ?[0-9-])"),
    concluding="したがって|よって|ゆえに|従って|つまり|合計",
    stating="は",
    checking="検算|確認",
    retraction="間違(?:い|え)(?:でした|ました)|訂正|撤回",
    doubt="わかりません|分かりません|どちらか",
    about="約|およそ|ちょうど",
    negation_after="より(?:も)?(?:大き|小さ|多|少な)(?:い(?:です)?|く)|(?:で|じゃ)は?(?:なく|ない|ありません)",
    or_more="以上(?:です)?",
    or_less="(?:以下|未満)(?:です)?",
    both="と|および",
    either="または|か|あるいは|もしくは",
    minus="マイナス",
    yes="はい",
    no="いいえ",
    no_solution="(?:実数)?解(?:は|が)?(?:なし|ない|ありません)",
    asking="何|いくつ|いくら|求め|解[きけ]",
    several_values="を解[きけ]|すべて",
    may_be_several="解|すべて",
    one_amount="何|いくつ|いくら",
    extreme="少なくとも|最|必要",
    percent="パーセント|割合",
    factored="因数分解",
)

JAPANESE = Language(
    "Japanese",
    script="[\u3041-\u30fa]",
    is_spaced=False,
    glossary=_GLOSSARY,
    answers=_ANSWERS,
    notation=(
        *notation(
            (_CLAUSE.format("かどうか|か確|かを確|か調"), ("check whether",)),
            (_CLAUSE.format("と仮定|とすると|だとする"), ("suppose",)),
            (_CLAUSE.format("と(?:おく|置く|おき|する|します)"), ("let",)),
            (_CLAUSE.format("のとき|の時(?!間)|の場合|なら(?!な)"), ("if",)),
            (r"[=<>≤≥][^。\n]{0,30}?[0-9a-z)$] ?(より)(?![大小多少も])", ("so",)),
            # The verb comes last, and in English first.
            (
                r"(?m)(?:^|(?<=。))()(次の|)[^。\n]{1,120}?(を解(?:きなさい|け|いてください))(。)?",
                ("solve", "", "", "\n"),
            ),
            (r"[0-9] ?の ?[0-9.]+ ?(倍)", (" ",)),
            (r"(?<=[0-9])(?=[日回番年週]目)", "th"),
        ),
        *EAST_ASIAN,
    ),
    numerals=counting("零 一 二 三 四 五 六 七 八 九 十", 0) | by_word({100: "百", 1000: "千", 10**4: "万"}),
    counters="[つ個人本枚匹冊台回円日週年歳倍]|時間|ドル",
)
