"""Chinese, in simplified characters and the commonest traditional ones."""

from atomgraph.language.answer_words import AnswerWords
from atomgraph.language.cues import by_word, counting
from atomgraph.language.language import Language, notation
from atomgraph.language.notations import BINOMIAL, COMMON_LOGARITHM, EAST_ASIAN

_GLOSSARY = """
this = 这, 这个, 此, 该, 上述, 這
we = 我们, 我們
i = 我
and = 和, 且, 并且, 与, 及, 以及, 并, 又
or = 或, 或者
but = 但, 但是, 然而, 不过
not = 不
is = 是, 为, 就是, 為, 应为, 分别为, 分别是
is not = 不是, 不为, 不等于
there are = 有, 共有, 一共有, 总共有
of = 的
from = 由, 从, 根据
in = 在
for = 对于
for all = 对任意, 对于任意, 对所有, 对于所有, 对一切, 恒成立
each = 每, 每个
all = 所有
also = 也, 还
only = 只有, 唯一
now = 现在, 接下来
first = 首先, 先
finally = 最后, 最终
total = 一共, 总共, 共
left = 剩, 还剩, 剩下, 剩余
how many = 多少, 几
what is = 是多少, 等于多少
choose = 选, 选择
answer = 答, 答案, 结果
 = 知道, 解析, 解决, 理解, 得分, 获得, 认为, 作为, 设计, 设备, 建设, 事故, 故事, 若干, 当天
 = 不同, 时间, 时候, 时速, 试卷, 考试, 参加, 增加, 减少, 乘客, 乘坐, 其余, 宿舍, 三角, 直角
 = 相当, 规则, 法则, 同时, 半径, 记录, 取得, 不错, 使用, 没有, 几何, 错位, 约数, 公约数, 为了

so = 所以, 因此, 故, 从而, 于是, 因而, 即, 也就是, 由此, 综上, 这意味着
then = 则, 那么, 然后, 再, 則
since = 因为, 由于, 因為
we get = 得, 我们得到, 我们可以得到, 我们有, 可得, 得到, 得出, 可以得到, 可知, 知, 求得, 可以得出
solving gives = 解得, 解之得, 解出, 解方程得
simplifying gives = 化简得, 整理得, 化为, 可化为, 化简为, 简化为, 化简可得, 整理可得
equivalent to = 等价于
let = 设, 令, 记, 不妨设, 定义, 設
where = 其中
given = 已知, 由题意, 依题意, 根据题意
suppose = 假设, 假定, 假如, 反证, 假設, 猜想
if = 若, 如果, 要使
when = 当, 當
then = 时, 時
case = 情况, 情形
otherwise = 否则
similarly = 同理, 类似
instead of = 而不是, 而非
another = 另, 另一
example = 例如, 比如, 举例
try = 尝试, 试, 取, 考虑
check = 检验, 验证, 验算, 检查
whether = 是否, 能否, 判断
must be = 必须, 需要, 应该, 要求, 需, 只需
such that = 使得, 使, 满足
prove = 证明, 求证, 要证, 即证

wait = 等等, 等一下, 慢着, 且慢
oops = 哎呀, 哦不, 糟糕
sorry = 抱歉, 很抱歉, 对不起, 不好意思
that is wrong = 不对, 错了, 有误, 不正确, 不對, 錯了
wrong = 错误, 错, 錯誤
i made a mistake = 计算错误, 出错, 有错, 犯了一个错误, 犯了个错, 算错, 算错了, 写错, 写错了
i made a mistake = 弄错, 搞错, 看错, 笔误
correction = 更正, 纠正, 修正, 改正, 订正
let me recalculate = 重新计算, 重新算, 重新检查, 重新考虑, 重新审视, 重新来, 重算
try again = 再算一遍, 再算一次, 再检查
contradiction = 矛盾
impossible = 不可能
false = 不成立, 假命题
is not valid = 舍, 舍去, 不合题意, 不符合, 不满足, 不符, 排除, 增根
no solution = 无解, 无实数解, 没有解, 无实根, 没有实数根, 不存在
too small = 太小
too large = 太大
is correct = 成立, 正确, 符合题意

estimate = 估算, 估一估
calculate = 计算, 算出, 計算
find = 求, 求出, 求值, 确定
solve = 求解
solve the equation = 解方程, 解这个方程, 解下列方程
solve the system of equations = 解方程组
solve the inequality = 解不等式
simplify = 化简, 简化, 整理, 约分, 通分, 化簡
combine like terms = 合并同类项
expand = 展开, 去括号
factor = 因式分解, 分解因式, 提取公因式
by factoring = 用因式分解法
completing the square = 配方
rearranging = 移项, 变形, 去分母
substitute = 代入, 带入, 联立
differentiate = 求导
convert = 转换, 换算, 化成, 换算成, 换算为, 转换为, 转换成
add = 相加
subtract = 相减
multiply = 相乘
divide = 相除
both sides = 两边, 两边同时, 等式两边, 方程两边, 两侧
equation = 方程, 方程式, 等式, 分式方程
equations = 方程组
inequality = 不等式
the expression = 原式, 表达式, 式子, 代数式
function = 函数
derivative = 导数, 导函数
antiderivative = 原函数, 不定积分
integral = 积分, 定积分
limit = 极限, 趋于, 趋近
solution = 解
solution set = 解集
roots = 的根, 实根, 实数根, 两根, 零点
value = 值
following = 下列, 以下
sum = 之和, 总和
mean = 平均数, 平均值
probability = 概率
sequence = 数列
complex = 复数
imaginary = 虚数, 虚部, 实部, 共轭
coefficients = 系数
angle = 角, 夹角, 角度
period = 周期
shift = 平移, 伸长, 缩短
rotate = 旋转
digit = 数字, 位数
last digit = 个位, 末位, 尾数
binary = 二进制
in base = 进制
modulo = 模 #, 同余
operation = 运算, 新运算
remainder = 余, 余数
divisible = 整除
largest = 最大, 最大值
smallest = 最小, 最小值
Step = 步骤

data = 数据, 一组数据, 这组数据
median = 中位数
range = 极差
mode = 众数
real = 实数
quadratic = 一元二次
linear = 一元一次
by the formula = 用公式法, 用求根公式
by completing the square = 用配方法
exact = 精确
scientific notation = 科学记数法, 科学计数法
in scientific notation = 用科学记数法, 用科学计数法
express = 表示, 表示为, 写成, 写出
lowest terms = 最简分数
mixed number = 带分数
decimal = 小数
fraction = 分数
the = 把, 将
with respect to = 关于
interval = 区间
set = 集合
values = 取值范围
decimal places = # 位小数
significant figures = # 位有效数字, # 个有效数字

plus = 加, 加上
minus = 减, 减去
times = 乘, 乘以, 乘上, 的 #
divided by = 除以
squared = 的平方
cubed = 的立方
root = 根号, 平方根, 立方根
equals = 等于, 等於
more than = 大于, 超过, 多于
less than = 小于, 少于
at least = 至少, 不少于, 不小于
at most = 至多, 最多, 不超过, 不大于
about = 约, 大约, 约为, 约等于, 近似, 估计, 約
rounded = 四舍五入, 取整, 保留, 精确到, 进一, 去尾
integer = 整数, 正整数
half = 一半
⁇ = 半, # 倍, # 折, # 成, # 次方, 次方, # 除, 分之, 的倒数, 的相反数, 的绝对值, 的一半
hundred = # 百
thousand = # 千
tenthousand = # 万, # 萬
million = # 百万
hundredmillion = # 亿, # 億

dollars = 美元
cents = 美分
euros = 欧元
cny = # 元, # 块钱
dimes = # 角, # 毛
seconds = 秒, 秒钟
minutes = 分钟, # 分
hours = 小时, 个小时
days = # 天
weeks = # 周, # 星期, # 个星期
months = 个月, # 月
years = # 年
mm = 毫米
cm = 厘米
dm = 分米, # 分米
meters = # 米
km = 千米, 公里, # 千米
square meters = 平方米
square cm = 平方厘米
miles = 英里
feet = 英尺
inches = 英寸
grams = # 克
kg = 千克, 公斤, # 千克
pounds = 磅
ounces = 盎司
ml = 毫升
liters = # 升
gallons = 加仑
degrees = # 度
"""

_ANSWERS = AnswerWords(
    marks=(
        r"答案(?:[】\]*]*\s*(?:[:：]|应该?[是为]|就?是|为|选)|[】\]])",
        r"答\s*[:：]",
        "回答[:：]",
        "故选[:：]?",
        "应选",
        "本题选",
        "所以选",
    ),
    concluding="所以|因此|故|综上|因而|于是|总共|一共",
    stating="是|为|得|等于|有|剩",
    choosing="选项|选择|选",
    checking="检验|验证|验算",
    subordinate="因为|由于|当|如果|若|其中",
    appraisal="正确|错误|如下|唯一",
    rejected="[，（(]?(?:舍去?|不合题意|不符)",
    retraction="不对[，,。]|(?:算|写|弄|搞)错了|答案(?:是错的|有误|不对)|更正|收回",
    doubt="无法确定|不确定|都有可能",
    perhaps="可能是?|也许是?",
    negation="不是|不为|不等于|而非|并非",
    above="大于|超过|多于",
    below="小于|少于|不到",
    at_least="至少[是为有]?|不少于|不小于",
    at_most="至多[是为有]?|最多[是为有]?|不超过|不大于",
    plus_or_minus="正负",
    minus="负",
    about="大?约[是为]?|恰好|正好",
    negation_after="多(?=[。.]|$)|项?(?:不符|错误|不正确|不对)",
    or_more="以上",
    or_less="以下",
    both="和|与|及",
    either="或者?是?",
    yes="是的?|对|正确|能|可以",
    no="否|不是|不对|错误|不能|不可以",
    no_solution="(?:方程)?(?:无|没有)(?:实数?)?[解根]|空集",
    all_reals="全体实数|任意实数|所有实数",
    undefined="(?:极限)?不存在",
    infinity="无穷大?",
    asking="多少|几|求|计算|解|化简",
    in_order="从[小大]到[大小]",
    a_base="进制",
    remainder="余",
    several_values="解方程|的根|所有|全部",
    may_be_several="解|根|所有|可能",
    one_value="之和|之积|多少|几|最[大小]|个数",
    one_amount="多少|几",
    extreme="至少|至多|最|需要",
    to_solve="解(?:方程|不等式)",
    percent="百分",
    roughly="约|近似|保留|精确到",
    factored="因式分解|分解因式",
    lowest_terms="最简分数",
)

CHINESE = Language(
    "Chinese",
    script="[\u4e00-\u9fff]",
    is_spaced=False,
    glossary=_GLOSSARY,
    answers=_ANSWERS,
    notation=(
        *notation(
            (r"(?<![0-9.])([0-9]+)[元块]([0-9])[角毛](?:([0-9])分)?", r"\1.\2\3 cny"),
            (r"百分之([0-9.]+)", r"\1%"),
            (r"[0-9] ?的 ?[0-9.]+ ?(倍)", (" ",)),
            # "When" may be left out before a condition, which then is shown only by what ends it.
            (
                r"(?m)(?:^|[;,。:.])()(?=[^;,。:当若\n]{0,40}[=<>≤≥][^;,。当若\n]{0,40}(?<![小同])时(?!间))",
                ("when",),
            ),
        ),
        *EAST_ASIAN,
        *COMMON_LOGARITHM,
        *BINOMIAL,
    ),
    numerals=counting("零 一 二 三 四 五 六 七 八 九 十", 0)
    | by_word({2: "两", 100: "百", 1000: "千", 10**4: "万"}),
    counters="[个只本人名位件张辆支块条棵盒箱袋瓶天周年岁元米克倍加减乘除]|小时|分钟|美元|千[克米]|公[斤里]|等于",
)
