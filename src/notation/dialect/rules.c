/* All that is known of other tools' and rulebooks' ways of writing dice. docs/pasted-dice.md lists
 * it for users, and tests/notation/pasted.tsv has examples of every rule. */

#include <glib/gi18n.h>

#include "notation/dialect/patterns.h"
#include "notation/dialect/rule.h"

#define CHAT PIP_DIALECT_CHAT
#define SURE PIP_DIALECT_SURE
#define WORDS PIP_DIALECT_WORDS
#define GUESS PIP_DIALECT_GUESS
#define STOP PIP_DIALECT_STOP
#define NAMED PIP_DIALECT_NAME
#define NOTE PIP_DIALECT_NOTE

static const char which_dice[] = N_("It is not clear which of the dice these words are about");
static const char respelled[] = N_("This is written differently here");
static const char in_words[] = N_("These words can be written as a formula");
static const char left_out[] =
    N_("Only the dice can be read here, so the words around them would be left out");
static const char variable[] = N_("A number from a character sheet or a question is a knob here");
static const char rerolls[] = N_(
    "This reroll means different things in different tools. “ro” rerolls once, and “rr” until the die no longer matches");
static const char explodes[] =
    N_("Exploding is written “!” here, or “!o” where the new die does not explode again");
static const char counts[] =
    N_("Successes are counted with “cs” here, and “df” takes one away for each failure");
static const char selects[] =
    N_("Say which dice: “kh” and “kl” keep the highest and lowest, “dh” and “dl” drop them");
static const char no_sides[] =
    N_("The number of sides should follow the d, as in 2d6 or 2d(sides)");
static const char lone_member[] =
    N_("This group has one member, whose total would count as one die");
static const char several[] =
    N_("This could be one roll that is made several times, or the total of those");
static const char labelled[] =
    N_("Square brackets hold a label here, so these dice are not rolled");
static const char spaced[] = N_("Dice and their modifiers are written without spaces");
static const char critical[] =
    N_("This looks like a weapon’s critical range or multiplier, which is no part of its damage");
static const char not_average[] =
    N_("The number before the brackets is not the average of the dice in them");
static const char fraction[] = N_("Only whole numbers are possible, and division rounds down");
static const char named_count[] = N_("A name for the number of dice goes in brackets, as in (n)d6");
static const char strict[] = N_("This leaves out the number itself. Roll20 would include it");
static const char signed_die[] =
    N_("Some Discord rollers read this sign as advantage or disadvantage");
static const char half_die[] = N_("This divides 1 by the dice. Half a die is a die divided by 2");
static const char per_level[] = N_("This divides. In rulebooks it means “per level”");
static const char script[] = N_("A program as simple as this can also be a formula");

/* clang-format off */
const PipDialectRule pip_dialect_rules[] = {
    /* Chat */
    {CHAT, "^\\s*+(?|(`++)([^`]++)|(\\*\\*)(.+))\\1\\s*+$", {"$2"}},
    {CHAT, "(?:^|\\n|\\[\\[)\\K\\s*+(?:[/!.$](?:roll|r|gmroll|gmr|gr|blindroll|broll|br|selfroll|sr|publicroll|pr|dice)|r!)"
           "(?:\\s++(?:(?:dice|expression):\\s*+)?|(?=[\\d(\\[{]|d\\d))(?![-+]d[\\d%])", {""}},
    {CHAT, "\\s*+&\\{(?:tracker(?::[-+])?|noerror)\\}", {""}},
    {CHAT, "^(?!\\s*+\\d++\\s*+#.*?(?<![a-z])[dw](?:[\\d%]|f\\b))[^#]*?[^#\\s]\\K\\s*+#(?:(?!\\]\\])[^\\n])*+(?=\\s*+$|\\]\\])", {""}},
    {CHAT, "\\[\\[\\s*+([^\\[\\]]*?[^\\[\\]\\s])\\s*+\\]\\](?:\\{[^{}]*+\\})?", {"$(1"}},
    {SURE, "(?<!\\w)0d0(?![\\w!])", {"0"}},
    {SURE, "(?<![\\w@?&%])\\{(?!\\{?[\\w ]++=(?!=))\\s*+((?:[^{}(),]|" BRACKETS "|" BRACES ")*?)\\s*+\\}(?![\\w!]|\\s*+[<>=]|\\s++[kdc][hls]?\\d)(?<!\\{\\})", {"$(1"}},
    {SURE, "(?<![\\w@?&%])\\{\\s*+((?:1?d\\d++|\\d++d\\d++k[hl]?+1?+(?!\\d))(?:\\s*+[-+]\\s*+\\d++)*+)\\s*+\\}(?:k[hl]?+1?+(?![\\w!(])|(?=\\s*+[<>]=\\s*+\\d++(?!\\w)))", {"$(1"}},

    /* Rulebooks */
    {SURE, "^(?=.*\\dw[\\d%]).*?(?<!\\w)\\Kw(?=\\d++(?![a-z_]{3}))", {"d"}},
    {SURE, "(?:(?<!\\w)\\d++|\\))\\Kw(?=[\\d%(])|(?<!\\w)w(?=%)", {"d"}},
    {SURE, "^\\s*+(?:roll|wirf|wurfle|lancez?|lancer|jetez)\\s++(?:an?\\s++)?(?=" DICE "(?!.*\\b(?:as|into)\\s))", {""}},
    /* The 5 of “1d8+5 (1d10)” is a bonus. So that no average comes to look like one, the last goes first. */
    {SURE, PASSING_OVER(SUM) "(?<![\\w.)])(?<!\\d-)(?<![a-z]\\s[-+])(\\d++)(\\s*+)\\(\\s*+(" SUM ")\\s*+\\)(?!\\s*+[-+]\\s*+\\d++\\s*+\\()",
     .spell = pip_spell_average},
    {SURE, "(?<=[\\w)%!~])\\s*+[.;]\\s*+$", {""}},
    {SURE, CHOOSING(HIGHEST), {"$2kh$#1"}},
    {SURE, CHOOSING(LOWEST), {"$2kl$#1"}},
    {SURE, D20_WITH(ADVANTAGE) "(?!.*d20)", {"2$1kh1$2"}},
    {SURE, D20_WITH(DISADVANTAGE) "(?!.*d20)", {"2$1kl1$2"}},

    /* Programs, of which only the plainest are formulas too */
    {NAMED, "^\\s*+output\\s*+~(~+)~(?=(?:\\s*+[-+]\\s*+\\d++)*+(?:\\s++named\\s*+\"[^\"]*+\")?\\s*+$)", .spell = pip_spell_labelled_dice, .message = script},
    {GUESS, "^\\s*+output\\s++(" SUM "(?:\\s*+[<>]=?\\s*+\\d++)?)(?:\\s++named\\s*+\"[^\"]*+\")?\\s*+$", {"$1"}, script},
    {STOP, "\\boutput\\b|\\bfunction\\s*+:|\\bloop\\s++\\w++\\s++over\\b|(?:^|\\n)\\s*+(?:result|outcome)\\s|\\bas\\s++\\w++\\s*+\\n"},
    {GUESS, "\\s++named\\s*+\"[^\"]*+\"\\s*+$", {""}, script},

    {GUESS, "(?<![-*/])(?<![-*/]\\s)(" PLAIN_SUM "),?(?=\\s++\\(?(?:" DROP "|" KEEP ")(?:" SOME(HIGHEST) "|" SOME(LOWEST) "))", .spell = pip_spell_pool_or_last, .message = which_dice},
    {GUESS, "(?:" HIGHEST "|" LOWEST ")(?:\\s++" NUMBER ")?" OF_THE_DICE "\\s++(?:of|from|von|aus|de)\\s++\\K(" PLAIN_SUM ")", .spell = pip_spell_members, .message = which_dice},
    {WORDS, SAYING(DROP THE "(?:" LOWEST " and " THE HIGHEST "|" HIGHEST " and " THE LOWEST ")" OF_THE_DICE), {"dh1dl1$1"}, which_dice},
    {WORDS, SAYING(DROP SOME(LOWEST)), {"dl$#3$1"}, which_dice},
    {WORDS, SAYING(DROP SOME(HIGHEST)), {"dh$#3$1"}, which_dice},
    {WORDS, SAYING(SOME(LOWEST) "\\s++(?:streichen|weglassen|ignorieren|dropped)\\b"), {"dl$#3$1"}, which_dice},
    {WORDS, SAYING(SOME(HIGHEST) "\\s++(?:streichen|weglassen|ignorieren|dropped)\\b"), {"dh$#3$1"}, which_dice},
    {WORDS, SAYING(KEEP SOME(HIGHEST) "(?:\\s++(?:behalten|zahlen|zahlt|kept)\\b)?(?!\\()"), {"kh$#3$1"}, which_dice},
    {WORDS, SAYING(KEEP SOME(LOWEST) "(?:\\s++(?:behalten|zahlen|zahlt|kept)\\b)?(?!\\()"), {"kl$#3$1"}, which_dice},
    {WORDS, SAYING(REROLL "(\\d++)'?s?\\s++or\\s++(?:less|lower|under|below)\\b(?:,?\\s++once\\b)?"), {"ro<=$3$1"}, which_dice},
    {WORDS, SAYING(REROLL "1'?s?,\\s*+2'?s?,?\\s++(?:and|or)\\s++3'?s?\\b(?:,?\\s++once\\b)?"), {"ro1..3$1"}, which_dice},
    {WORDS, SAYING(REROLL "(\\d++)'?s?\\s*+(?:and|or|et|&|,)\\s*+(?:les\\s++)?(\\d++)'?s?\\b(?:,?\\s++once\\b)?"), {"ro$3ro$4$1"}, which_dice},
    {WORDS, SAYING(REROLL "ones\\s++(?:and|or)\\s++twos\\b(?:,?\\s++once\\b)?"), {"ro1ro2$1"}, which_dice},
    {WORDS, SAYING(REROLL "(?|(\\d++)'?s|(one|two|three|four|five|ten)s|(six)es|(?<=les |on |any )(\\d++)(?![-.]\\d))\\b(?:,?\\s++(?:once|une fois)\\b)?(?!,?\\s*+(?:until|again|repeatedly|forever|recursively|indefinitely))"),
     {"ro$#3$1"}, which_dice},

    /* Names that are probably none */
    {NAMED, "(?<!\\w)w(?=\\d++(?![a-z_]{3}))", {"d"}, N_("In German a die is a W. Here it needs a number before it, or a d")},
    {NAMED, TERM "\\K\\s*+-\\s*+(\\d*+)(?:l|lowest)(?![\\w(])", {"dl$#1"}, selects},
    {NAMED, TERM "\\K\\s*+-\\s*+(\\d*+)(?:h|highest)(?![\\w(])", {"dh$#1"}, selects},
    {NAMED, "(?<!\\w)[li](?=d\\d++(?![a-z_]{3}))", {"1"}, N_("Scanned books often have a letter for the digit 1")},
    {NAMED, "(?<!\\w)([nxy])(?=d\\d++(?![a-z_]{3}))", {"($1)"}, named_count},

    /* Character sheets */
    {GUESS, "@damage~(?|(~++)\\]|(~+)~)", {"$(1"}, left_out},
    {GUESS, "\\?\\{[^{}|]++\\|\\s*+(" SUM ")\\s*+\\}", {"$(1"}, left_out},
    {STOP, "\\?\\{[^{}|]++\\|[^{}]*?" DICE, .message = N_("A question cannot choose between dice here. Make a roll for each answer")},
    {GUESS, "\\?\\{([^{}|]++)(?:\\|[^{}]*+)?\\}", {"$@1"}, variable},
    {GUESS, "@\\{(?:[^{}|]++\\|)?([^{}|]++)(?:\\|max)?\\}", {"$@1"}, variable},
    {GUESS, "(?<![\\d}])@(?|(?:abilities|attributes|skills)\\.(\\w++)\\.(?:mod|total|value)|(?:\\w++\\.)*(prof|level)|(" NAME "(?:\\.\\w++)*+))(?![\\w]|\\.\\w)", {"$@1"}, variable},
    {GUESS, SUM "\\K\\s++plus(?=\\s++(?:your|its|their|deine?[nr]?|votre|ton)\\s)", {" +"}, variable},
    {GUESS, "[-+*]\\s*+\\K(?:(?:your|its|their|the|deine?[nr]?|votre|ton)\\s++)?+((?:[a-z_]++\\s++){1,2}(?:modifier|mod|bonus|level|score)\\b)", {"$@1"}, variable},
    {GUESS, "[-+*]\\s*+\\K(?:your|its|their|the|deine?[nr]?|votre|ton)\\s++(?=[a-z])", {""}, variable},

    /* Comments and repeated rolls */
    {GUESS, "^\\s*+[/!]r(?:oll)?\\s++\\+(d\\d++)", {"2$1kh1", "$1"}, signed_die},
    {GUESS, "^\\s*+[/!]r(?:oll)?\\s++-(d\\d++)", {"2$1kl1", "-$1"}, signed_die},
    {GUESS, "&\\{template:[^{}]*+\\}|\\{\\{[\\w ]++=([^{}]*+)\\}\\}", {"$1; "}, left_out},
    {GUESS, "(?<=[\\w)])\\s*+\\K//(?=\\s*+(?:[\\d(]|d[\\d%]))", {"/"}, N_("One “/” divides and rounds down")},
    {GUESS, DICE ".*?\\K(?:\\s*+//|\\s*+\\\\|\\s++!\\s*+(?=[a-z]{2}|[a-z]\\s)|\\s++--\\s*+[a-z]).*+", {""}, left_out},
    {GUESS, "^\\s*+(?:[!/]rr\\s++|[!/]multiroll\\s++)?(\\d++)(?:\\s*+#\\s*+|\\s++(?=\\d++d))((?=.*?" DICE ").*+)", {"$2", "repeat($1, $2)"}, several},
    {GUESS, "^\\s*+(\\d++)\\s*+x\\s*+(\\d*+d[\\d%f].*+)", {"repeat($1, $2)", "$1 * ($2)"}, several},
    {GUESS, "^\\s*+(" SUM "),?\\s++(" NUMBER ")\\s*+(?:times|mal|fois)\\s*+$", {"$1", "repeat($#2, $1)"}, several},
    {GUESS, "\\(/(?:damage|dmg|heal|healing)\\s++(" SUM ")[^()]*+\\)|^\\s*+/(?:damage|dmg|heal|healing)\\s++", {"$1"}, left_out},

    /* Dice */
    {GUESS, "^\\s*+1/2\\s++(d\\d++)(?![\\w!])", {"ceil($1 / 2)"}, half_die},
    {GUESS, "(?<!\\w)(\\d++)\\s++(?=[dw][\\d%])", {"$1"}, spaced},
    {GUESS, "(?<!\\w)(\\d++)\\s*+[dw]\\s++(?=\\d)", {"$1d"}, spaced},
    {GUESS, "(?<!\\w)(" NUMBER ")[ -](?|(" NUMBER ")-sided\\s++(?:die|dice)|des?\\s++(?:a\\s++)?(" NUMBER ")(?:\\s++faces)?|d(\\d++)s?)\\b", {"$#1d$#2"}, in_words},
    {GUESS, "(?<!\\w)(?:(?!" KEYWORD "|an?\\b|un\\b|of\\b|to\\b|by\\b|de\\b|on\\b)(?=\\w\\w?\\s)|(?=(?:level|dice|pool|count|rank|skill|size)\\s))(" NAME ")\\s++(?=d[\\d%])", {"($1)"},
     named_count},
    {GUESS, "(?<!\\w)\\d*+d\\K000(?!\\d)", {"1000"}, respelled},
    {GUESS, "(?<!\\w)\\d++d0(?![\\w!])", {"0"}, N_("A die needs at least 1 side")},
    {GUESS, "(?<!\\w)\\d*+d\\K(?:00(?!\\d)|100%|%%)", {"100"}, respelled},
    {GUESS, "(?<!\\w)\\d++d\\Kc(?![a-z]{3})", {"{0,1}"}, N_("A coin is a die with the faces 0 and 1")},
    {GUESS, "(?<!\\w)\\d*+df\\K\\.2", {""}, respelled},
    {GUESS, "(?<!\\w)\\d*+d\\Kf\\.1", {"{-1, 0:4, 1}"}, respelled},
    {GUESS, "(?<!\\w)\\d*+d\\K~(~+)~", {"{$1}"}, respelled},
    {GUESS, "(?<!\\w)(\\d++)[dw](?![\\w%({])", {"$1d6"}, no_sides},
    {GUESS, "(?<!\\w)(\\d++)d([a-eg-z_]\\w*+)", {"$1d($2)"}, no_sides},
    {GUESS, "(?<!\\w)(\\d++)t(?=\\d)", {"$1d"}, respelled},
    {GUESS, "(?<![\\w!<>=])(\\d++)k([468]|1[02]|20|100)(?!\\d)", {"$1d10!!kh$2", "$1d$2"},
     N_("“k” keeps exploding d10 in roll-and-keep games, and stands for the die in Polish and Czech")},
    {GUESS, "(?<![\\w!<>=])(\\d++)[kg](\\d++)", {"$1d10!!kh$2"}, N_("In roll-and-keep games, these are d10 that explode onto the same die")},
    {GUESS, "(?<!\\w)(1?d\\d++)(?=d\\d)", {"($1)"}, N_("Dice for the number of dice go in brackets, as in (d4)d6")},
    {GUESS, "^\\s*+(\\d\\d?)\\s*+%(?:\\s++chance)?\\s*+$", {"d100 <= $1"}, in_words},
    {GUESS, "^\\s*+(\\d)[ -]in[ -](\\d++)(?:\\s++chance)?\\s*+$", {"d$2 <= $1"}, in_words},
    {GUESS, "^\\s*+([2-6])\\+\\s*+$", {"d6 >= $1"}, in_words},
    {GUESS, "(?<!\\w)(\\d++)(?:\\+|\\s++or\\s++(?:more|higher|better))\\s++on\\s++(?:an?\\s++)?(" SUM ")", {"$2 >= $1"}, in_words},
    {GUESS, "(?<!\\w)(\\d++)\\s++or\\s++(?:less|lower|under)\\s++on\\s++(?:an?\\s++)?(" SUM ")", {"$2 <= $1"}, in_words},
    {GUESS, "(?<!\\w)\\d++-\\d++\\s*+\\((" SUM ")\\)|(" SUM ")\\s*+\\(\\d++-\\d++\\)", {"$1$2"}, left_out},
    {GUESS, "(?:^|[-+*/(])\\s*+\\K~(~+)~(?=\\s*+(?:$|[-+*/)]))", .spell = pip_spell_labelled_dice, .message = labelled},

    /* Modifiers with spaces, as Discord rollers have them. Their numbers are thresholds. */
    {GUESS, AFTER_SPACED "ir(\\d++)", {"rr<=$1"}, rerolls},
    {GUESS, AFTER_SPACED "r([2-9]|\\d\\d++)(?!\\d)", {"ro<=$1", "rr$1"}, rerolls},
    {GUESS, AFTER_SPACED "ie(\\d++)", {"!>=$1"}, explodes},
    {GUESS, AFTER_SPACED "e(\\d++)", {"!o>=$1", "!>=$1"}, explodes},
    {GUESS, AFTER_SPACED "d([468]|1[02]|20|100)(?!\\d)", {" + d$1", "dl$1"}, selects},
    {GUESS, AFTER_SPACED "d(\\d++)", {"dl$1"}, selects},
    {GUESS, AFTER_SPACED "t(\\d++)", {"cs>=$1"}, counts},
    {GUESS, AFTER_SPACED "f([2-9]|\\d\\d++)(?!\\d)", {"df<=$1"}, counts},
    {GUESS, AFTER_SPACED "(?=(?:" MODIFIER ")++(?![\\w(]))(?!x\\s*+[\\d(]|b\\d|!=|[a-z]{3}|(?:de|et|le|se|es|er|be|we|he|ex|ma|mi)\\b)", {""}, spaced},

    /* Groups */
    {GUESS, "(?<![\\w)])\\((\\s*+" TERM "\\s*+)\\)(?=[kd][hl]|k\\d|cs)", {"$1"}, respelled},
    {GUESS, "(?<![\\w)])\\(((?:[^()]|" BRACKETS ")++)\\)(?=[kd][hl]|k\\d|cs|p[hl])", {"{$1}"}, N_("A group of dice is written in curly brackets")},
    {GUESS, "(?<!\\w)\\{\\s*+(?!1?d)(" TERM ")\\s*+\\}([<>]=?+|=)(?=\\d++(?!\\d|f))", {"$1cs$~2", "$1 $~2 "}, lone_member},
    {GUESS, "(?<!\\w)\\{\\s*+(?!1?d)(" TERM ")\\s*+\\+\\s*+(\\d++)\\s*+\\}([<>]=?+|=)(\\d++)(?!f)", {"$1cs$~3($4 - $2)"}, lone_member},
    {GUESS, "(?<!\\w)\\{\\s*+(?!1?d)(" TERM ")\\s*+-\\s*+(\\d++)\\s*+\\}([<>]=?+|=)(\\d++)(?!f)", {"$1cs$~3($4 + $2)"}, lone_member},
    {GUESS, "(?<!\\w)\\{\\s*+(" TERM ")\\s*+\\}(?=[a-z]|[<>=]++\\d++f)", {"$1"}, lone_member},
    {GUESS, "(?<!\\w)\\{(\\s*+\\d*+d\\d++\\s*+(?:\\+\\s*+\\d*+d\\d++\\s*+)++)\\}(?=[a-z]|[<>=])", .spell = pip_spell_members, .message = lone_member},
    {GUESS, "(?<!\\w)\\{([^{},]++)\\}\\s*+([<>]=?+)\\s*+", {"($1) $~2 "}, lone_member},
    {GUESS, "(?<!\\w)\\{([^{},]++)\\}(?=\\s*+=|k[hl]?1?(?![\\w]))(?:k[hl]?1?)?", {"($1)"}, lone_member},

    /* Modifiers */
    {GUESS, "(?<!\\w)(?:1?d\\d++|\\d++d20(?=k))(?:" MODIFIER ")*?\\K(?:cs(?:" CONDITION ")?+)*+cf(?:" CONDITION ")?+(?:c[sf](?:" CONDITION ")?+)*+", {""},
     N_("In Roll20, “cs” and “cf” only colour a roll. Here “cs” counts dice")},
    {GUESS, AFTER_DICE "s[ad]?(?![a-z])", {""}, N_("Sorting the dice changes no result")},
    {GUESS, AFTER_DICE "([<>]=?+|=)(" VALUE ")f(" CONDITION ")", {"cs$~1$2df$~3"}, counts},
    {GUESS, AFTER_DICE "cs" CONDITION "(?:" MODIFIER ")*?\\K(?:cf(" CONDITION ")|f(" CONDITION "))", {"df$1$~2"}, counts},
    {GUESS, AFTER_DICE "cf(" CONDITION ")", {"cs$1", ""}, N_("There is no “cf”. It counts failures in Foundry, and only colours them in Roll20")},
    {GUESS, AFTER_DICE "t(\\d++)", {"cs>=$1"}, counts},
    {GUESS, AFTER_DICE "ms(?:>=?+|=)?(\\d++)(?![\\w])", {" - $1"}, N_("A margin of success is a subtraction")},
    {GUESS, "(?<![\\w)])(\\d*+)(d\\d++)even(?!\\w)", {"repeat($#1, mod($2, 2) == 0)"}, in_words},
    {GUESS, "(?<![\\w)])(\\d*+)(d\\d++)odd(?!\\w)", {"repeat($#1, mod($2, 2))"}, in_words},
    {GUESS, AFTER_DICE "ra(" CONDITION ")", {"!o$!1"}, explodes},
    {GUESS, AFTER_DICE "r(\\d++)([<>]=?+\\d++)", {"rr$1cs$~2", "ro$1$2"}, rerolls},
    {GUESS, AFTER_DICE "r(\\d++=\\d++)", {"ro$1"}, rerolls},
    {GUESS, AFTER_DICE "r(?![oar])(" CONDITION ")", {"ro$1", "rr$~1"}, rerolls},
    {GUESS, AFTER_DICE "r(?![oar])" MODIFIER_ENDS, {"ro1", "rr1"}, rerolls},
    {GUESS, AFTER_DICE "(r[or])(?![-+]?[\\d(]|[<>=])" MODIFIER_ENDS, {"$11"}, N_("Say which face is rerolled")},
    {GUESS, "(?<![\\w)])(\\d*+)d(\\d++)!!?p(?![\\w<>=])", {"(let p = $1d$2! in p - count(p >= 1) + $#1)"},
     N_("There is no modifier for penetrating dice, but a formula can take 1 from each extra die")},
    {GUESS, AFTER_DICE "xo((?:" CONDITION ")?+)", {"!o$!1"}, explodes},
    {GUESS, AFTER_DICE "x(" VALUE ")(?![\\w!<>=])", {" * $1", "!$1"}, N_("“x” multiplies in rulebooks, and explodes in Foundry")},
    {GUESS, AFTER_DICE "(?:x|ie|e)(?:(" CONDITION ")|" MODIFIER_ENDS ")(?![<>=\\d]|\\s++[\\d(])", {"!$!1"}, explodes},
    {GUESS, AFTER_DICE "mi(?=[\\d(])", {"min"}, respelled},
    {GUESS, AFTER_DICE "ma(?=[\\d(])", {"max"}, respelled},
    {GUESS, AFTER_DICE "p([hl])(?=\\d)", {"d$1"}, selects},
    {GUESS, AFTER_DICE "d(?![hlf])(?:(" VALUE ")|(?![\\w%{<>=]))", {"dl$1", "dh$1"}, selects},
    {GUESS, AFTER_DICE "[bh^](\\d*+)(?![a-z])", {"kh$#1"}, selects},
    {GUESS, AFTER_DICE "[wlv](\\d*+)(?![a-z])", {"kl$#1"}, selects},
    {GUESS, AFTER_DICE "(!!?+)==?\\s*+(-?" VALUE ")(?=[a-z<>])", {"$1$!2"}, explodes},

    /* Arithmetic */
    {GUESS, "(?<=[\\d)%])\\s*+(?:x|times|multiplied by|mal|fois)\\s*+(?=[\\d(]|d\\d)", {" * "}, in_words},
    {GUESS, "(?<=[\\d)%])\\s++(?:divided by|geteilt durch|divise par|:(?=\\s++\\d++\\s*+$))\\s++(?=[\\d(]|d\\d)", {" / "}, in_words},
    {GUESS, "d(?:100|%)\\s*+[<>]=?+\\s*+\\d++\\K\\s*+%(?=\\s*+$)", {""}, respelled},
    {GUESS, "\\s*+\\*\\s*+1[.,]5(?!\\d)", {" * 3 / 2"}, fraction},
    {GUESS, "\\s*+\\*\\s*+0?[.,]5(?!\\d)", {" / 2"}, fraction},
    {GUESS, "\\*\\s*+\\K(\\d{1,3})(?:[, ]|\\.(?=000))(\\d{3})(?!\\d)", {"$1$2"}, respelled},
    {GUESS, "((?:" OPERAND "|" NAME ")(?:\\s*+[*/]\\s*+(?:" OPERAND "|" NAME "))*+)\\s*+%\\s*+(" OPERAND "|" NAME ")", {"mod($1, $2)"}, N_("The remainder of a division is written with “mod”")},
    {GUESS, "(?<!\\w)(?:floor|ceil|round)(?=\\((?:[^()/]|\\([^()/]*+\\))*+\\))", {""}, N_("Without a division there is nothing to round")},
    {GUESS, "(?<=[\\w)])\\s*+\\K(?:=>|>\\s++=)", {">="}, respelled},
    {GUESS, "(?<=[\\w)])\\s*+\\K(?:=<|<\\s++=)", {"<="}, respelled},
    {GUESS, "(?<=[\\w)])\\s*+<>\\s*+", {" != "}, respelled},
    {NAMED, SUM "\\K(?:/1[5-9]-20(?:/[x*]\\d)?|/[x*]\\d)(?!\\d)", {""}, critical},

    /* Prose */
    {GUESS, "(?:^|(?<=[a-z]\\s))([-+]\\d++)(?:/[-+]\\d++)*+(?:\\s++(?:melee|ranged))?\\s*+(?=\\(\\d++d\\d)", {"; d20$1; "}, left_out},
    {GUESS, "(" SUM ")\\s++\\((" SUM ")\\)", {"$(1", "$(2"}, N_("These are two rolls, as of a weapon in one hand or in two")},
    {GUESS, "(?<![\\w.)])([1-4])\\((" SUM ")\\)(?=\\s*+$)", {"$(2", "$1 * ($2)"}, N_("This could be dice with their average, or a product")},
    {GUESS, "(?<![\\w.)])(\\d++)\\s*+\\(\\s*+(" SUM ")\\s*+\\)(?=\\s*+$)", {"$(2", "$1 * ($2)"}, not_average},
    {GUESS, "(?<![\\w.)])\\d++\\s*+\\(\\s*+(" SUM "(?:\\s*+\\+\\s*+" NAME ")*+)\\s*+\\)", {"$(1"}, not_average},
    {GUESS, SUM "\\K\\s++\\(\\d++(?:,\\s*+\\d++)*+\\)([^=]*?)\\s*+=\\s*+`?\\d++`?\\s*+$", {"$1"}, left_out},
    {GUESS, SUM "\\K\\s++\\(\\d++\\)", {""}, left_out},
    {GUESS, PASSING_OVER("(?=1?d20)" SUM) "(?<![\\w)])(?<![\\w)]\\s(?=[-+]\\s))(?|([-+]\\d++)\\s++(?:to hit|zum treffen|auf treffer|pour toucher|au toucher)\\b|attack roll:\\s*+([-+]\\d++))", {"d20$1;"}, left_out},
    {GUESS, "(" SUM ")\\s*+,?\\s*+\\(?(?:minimum|min\\.?|at least|mindestens)(?:\\s++of|\\s++de)?\\s++(\\d++)\\)?", {"max($1, $2)"}, in_words},
    {GUESS, "(" SUM ")\\s*+,?\\s*+\\(?(?:maximum|max\\.?|at most|hochstens)(?:\\s++of|\\s++de)?\\s++(\\d++)\\)?", {"min($1, $2)"}, in_words},
    {GUESS, "(?<![\\w)])1?d(\\d++)(?:\\s++" IDLE_WORD ")*+\\s++(?:per|pro|par)\\s++(?:caster\\s++)?(level|stufe|niveau)\\b", {"($2)d$1"}, in_words},
    {GUESS, DICE "\\s*+[-+]\\s*+\\d++\\K\\s++(?:per|pro|par)\\s++(?:caster\\s++)?(level|stufe|niveau)\\b", {" * $1"}, in_words},
    {GUESS, "\\bhalf(?:\\s++of)?\\s++(" SUM ")|(" SUM ")\\s*+,?\\s*+(?:halved|halbiert)\\b", {"($1$2) / 2"}, in_words},
    {GUESS, "^\\s*+(" OPERAND "\\s*+/\\s*+\\d++),?\\s*+(\\()?" ROUNDED_UP "(?(2)\\))", {"ceil($1)"}, in_words},
    {GUESS, SUM "\\K\\s++(?:under|below|unter|sous)\\s++(?=\\d++\\s*+$)", {" <= ", " < "}, in_words},
    {GUESS, SUM "\\K\\s++(?:over|above|uber)\\s++(?=\\d++\\s*+$)", {" > ", " >= "}, in_words},
    {GUESS, TERM "\\K,?\\s++(\\d++)\\+\\s*+$", {"cs>=$1", " >= $1"}, counts},
    {GUESS, "\\b(?:twice|double)\\s++(" SUM ")|(" SUM ")\\s*+,?\\s*+(?:doubled|verdoppelt)\\b", {"2 * ($1$2)"}, in_words},
    {GUESS, "(?<=[\\w)])\\s++(?:vs\\.?|versus|against|gegen|contre)\\s++(?:(?:dc|ac|tn|rk|sg|ca|dd)\\s*+)?(?=\\d++(?!\\w))", {" >= "}, in_words},
    {GUESS, THE HIGHEST "\\s++of\\s++(" SUM ")\\s*+(?:,|and|or)\\s*+(" SUM "|\\d++)", {"max($1, $2)"}, in_words},
    {GUESS, THE LOWEST "\\s++of\\s++(" SUM ")\\s*+(?:,|and|or)\\s*+(" SUM "|\\d++)", {"min($1, $2)"}, in_words},
    {GUESS, "(?<!\\w)2d20\\K(?!\\w)((?:\\s*+[-+]\\s*+\\d++)*+)\\s*+\\(?" ADVANTAGE "\\)?", {"kh1$1"}, in_words},
    {GUESS, "(?<!\\w)2d20\\K(?!\\w)((?:\\s*+[-+]\\s*+\\d++)*+)\\s*+\\(?" DISADVANTAGE "\\)?", {"kl1$1"}, in_words},
    {GUESS, "(?|^\\s*+" ADVANTAGE ":?\\s++(" SUM ")|(" SUM ")\\s++" ADVANTAGE ")", {"max($1, $1)"}, in_words},
    {GUESS, "(?|^\\s*+" DISADVANTAGE ":?\\s++(" SUM ")|(" SUM ")\\s++" DISADVANTAGE ")", {"min($1, $1)"}, in_words},
    {GUESS, SAYING("(?:keep|keeping|take)\\s++(" NUMBER ")(?!['+])" OF_THE_DICE), {"kh$#3$1", "kl$#3$1"}, selects},
    {GUESS, SAYING("(?:drop|dropping|discard)\\s++(" NUMBER ")(?!['+])" OF_THE_DICE), {"dl$#3$1", "dh$#3$1"}, selects},
    {GUESS, SAYING(REROLL "(\\d++)\\s*+(?:-|to|\\.\\.)\\s*+(\\d++)s?(?:,?\\s++once\\b)?"), {"ro$3..$4$1", "rr$3..$4$1"}, rerolls},
    {GUESS, SAYING(REROLL "(?|(\\d++)'?s?|(one)s),?\\s*+(?:until|again|repeatedly|forever|recursively|indefinitely)[a-z' \\d]*+"), {"rr$#3$1"}, rerolls},
    {GUESS, SAYING(REROLL "(\\d++)(?=\\s*+$)"), {"ro$3$1", "rr$3$1"}, rerolls},
    {GUESS, "(?<!\\w)\\d++d(\\d++)\\K,?\\s++" REROLL THE LOWEST OF_THE_DICE "(?:\\s++once\\b)?", {"ro1<=$1"}, in_words},
    {GUESS, SAYING(EXPLODING "\\s++(?:on\\s++)?" OR_MORE), {"!>=$3$1"}, explodes},
    {GUESS, SAYING(EXPLODING "(?:\\s++dice\\b)?+(?:\\s++(?:on\\s++)?(?:a\\s++)?(\\d++)'?s?\\b)?+(?!\\s++(?:or|and)\\s++\\d)"), {"!$3$1"}, explodes},
    {GUESS, "\\bexploding\\s++(" DICE ")", {"$1!"}, explodes},
    {GUESS, SAYING("(?:(?:count|counting|hits?|hitting|success|successes|succeeds?)\\s++(?:on\\s++)?(?:a\\s++)?)+" OR_MORE), {"cs>=$3$1"}, counts},
    {GUESS, SAYING("(?:diff|difficulty|target|target number|tn|schwierigkeit|difficulte)\\s*+(\\d++)"), {"cs>=$3$1", "$1 >= $3"}, counts},
    {GUESS, TERM "\\K\\s*+([<>]=?+)\\s*+(\\d++)\\s++(?:successes|hits|erfolge|succes)\\b", {"cs$~1$2"}, counts},
    {GUESS, "(?<!\\w)3d\\d++\\K,?\\s++" KEEP THE "(?:middle|median)\\b" OF_THE_DICE, {"dh1dl1"}, in_words},
    {GUESS, SUM "\\K,?\\s++(?:and\\s++)?add\\s++(?=[\\d(]|d[\\d%])", {" + "}, in_words},
    {GUESS, SUM "\\K,?\\s++(?:and\\s++)?subtract\\s++(?=[\\d(]|d[\\d%])", {" - "}, in_words},
    {GUESS, SAYING("count(?:ing)?\\s++(?:the\\s++)?(\\d++)'?s\\b"), {"cs$3$1"}, counts},
    {GUESS, DICE OUR_MODIFIERS "\\K(?=[a-z]{4}|adv\\b|dis\\b)(?!even)", {" "}, left_out},
    {GUESS, "(?:" SUM "\\)?|(?<!\\w)\\d++(?=(?:\\s++" IDLE_WORD "){0,2}?\\s++\\w*(?:damage|schaden|degats)\\b))\\K"
            "(?:(?:\\s++" IDLE_WORD "){1,5}+\\s*+,?\\s*+(?:\\+|(?:plus|and|und|et)\\s)|\\s++(?:plus|und|et)\\s)\\s*+(?=[\\d(]|d[\\d%])", {" + "}, left_out},
    {GUESS, SUM "\\K\\s++(?:minus|less|moins)\\s++(?=[\\d(]|d[\\d%])", {" - "}, in_words},
    {GUESS, SUM "\\K ++(?=" DICE ")", {" + "}, N_("An operator such as + is missing here")},
    {STOP, "^\\s*+(?:let|if)\\b|\\b(?:then|else)\\b(?!.*[a-z]{4}\\s++[a-z]{4})"},
    {STOP, "\\b(?:highest|lowest|hochste\\w*+|niedrigste\\w*+|meilleure?s?|re-?roll\\w*+|relanc\\w++|explo[ds]\\w++)\\b(?!\\()|"
           "\\b(?:middle|median|count|average|difference|absolute)\\b(?=[^(.:;]{1,20}" DICE ")|"
           SUM "(?:\\W++\\w++){0,2}?\\W++\\K(?:drop|keep|count|middle|best|worst|twice|again|successes|minus|(?:dis)?adv(?:antage)?|"
           "aces?|acing|squared|\\d'?s|" ROUNDED_UP ")\\b(?!\\()|\\btwice\\b[^.:;]{1,30}?\\b(?:higher|lower|better|worse)\\b",
     .message = N_("These words change the roll in a way that is not understood. Write it with modifiers, as in 4d6ro1kh3, or as steps")},
    {GUESS, .spell = pip_spell_each_roll, .message = left_out},

    /* The order of modifiers */
    {GUESS, .spell = pip_spell_harmless_order, .message = N_("Modifiers go in the order reroll, explode, clamp, keep or drop, count")},
    {GUESS, .spell = pip_spell_order, .message = N_("A formula rerolls first, then explodes, and then keeps or drops dice. The order that is written here takes steps")},
    {GUESS, "(?:" DICE ")(?:(?:ro|rr)" CONDITION ")*+\\K(!!?+)==?\\s*+(-?" VALUE ")(?![\\w(])", {"$1$!2", " != $2"},
     N_("This could mean two things: to explode on that face, or “not equal”")},
    {GUESS, "(?<=[\\w)%}!])!==?\\s*+", {" != "}, N_("“Not equal” needs a space before it")},

    /* Formulas that run, but may not be what was meant */
    {NOTE, "^\\s*+(\\d{1,4})-(\\d{1,4})\\s*+$", .spell = pip_spell_span, .message = N_("This subtracts. In older rulebooks it is the range of a roll")},
    {NOTE, SUM "\\K/1[5-9]-20(?!\\d)", {""}, critical},
    {NOTE, "(?<![\\w)])1/2(d\\d++)(?![\\w!])", {"ceil($1 / 2)"}, half_die},
    {NOTE, "(?<![\\w)])1?d(\\d++)/(level|stufe|niveau)\\b", {"($2)d$1"}, per_level},
    {NOTE, DICE "\\s*+[-+]\\s*+\\d++\\K/(?=(?:level|stufe|niveau)\\b)", {" * "}, per_level},
    {NOTE, "^\\s*+\\d++\\s*+~(~+)~\\s*+$", .spell = pip_spell_labelled_dice, .message = labelled},
    {NOTE, "(?:^|[-+*/(])\\s*+\\K~(~+)~(?=\\s*+[-+])", .spell = pip_spell_labelled_dice, .message = labelled},
    {NOTE, "^\\s*+(?=\\d)" SUM "\\K/(?=(?:(?=\\d)" SUM "/?)++\\s*+$)", {" + "}, N_("This divides. In older stat blocks it lists the damage of several attacks")},
    {NOTE, "(?<![\\w)])(\\d++)d(\\d++)k([<>])(\\d++)", {"repeat($1, let r = d$2 in r * (r $3 $4))"},
     N_("This compares the highest die. Avrae would add up the dice that pass")},
    {NOTE, .doubts_node = pip_doubt_digit_dice, .message = N_("This is one die with that many sides. In most games it is a die for each digit")},
    {NOTE, .doubts_modifier = pip_doubt_signed_face, .message = N_("This number is read as the face to reroll, and is not added to the roll")},
    {NOTE, .doubts_modifier = pip_doubt_highlight, .message = N_("This counts the die as 1 or 0. In Roll20, “cs” only colours a critical roll")},
    {NOTE, .doubts_modifier = pip_doubt_dashed_range, .message = N_("This subtracts the second number. A range of faces is written with two dots")},
    {NOTE, .doubts_modifier = pip_doubt_missing_face, .message = N_("The die has no such face, so this never applies")},
    {NOTE, .doubts_modifier = pip_doubt_idle_clamp, .message = N_("This bounds each die and not the total, so it applies to no face or to all")},
    {NOTE, .doubts_modifier = pip_doubt_idle_selection, .message = N_("There is only one die to choose from")},
    {NOTE, .doubts_modifier = pip_doubt_limited_reroll, .message = N_("This limits how many dice are rerolled. Roll20 would reroll that face and count successes")},
    {NOTE, .doubts_modifier = pip_doubt_strict_condition, .message = strict},
    {NOTE, .doubts_node = pip_doubt_compared_total, .message = N_("This compares the total of the dice. Other tools would count the dice that pass")},
    {NOTE, .doubts_node = pip_doubt_strict_target, .message = strict},
    {NOTE, .doubts_node = pip_doubt_joined_dice, .message = N_("“and” and “or” give 1 or 0, so this is always 1")},
    {NOTE, .doubts_node = pip_doubt_never_true, .message = N_("This is never or hardly ever true")},
    {NOTE, .doubts_node = pip_doubt_always_true, .message = N_("This is always or nearly always true")},
    {NOTE, .doubts_node = pip_doubt_swapped_repeat, .message = N_("This rolls how often to add up a fixed number. The number of rolls comes first")},
};
/* clang-format on */

const int pip_n_dialect_rules = G_N_ELEMENTS(pip_dialect_rules);
