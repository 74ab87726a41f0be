#pragma once

/* The parts of the rules' regular expressions. They see a draft's subject, and capture nothing
 * unless it is said. */

/* clang-format off */
/* Follows every pattern. */
#define DEFINITIONS "(?(DEFINE)(?<round>\\((?:[^()]++|(?&round))*+\\))(?<curly>\\{(?:[^{}]++|(?&curly))*+\\}))"
#define BRACKETS "(?&round)"
#define BRACES "(?&curly)"
/* Comes first in a pattern, which then does not start within such a text. */
#define PASSING_OVER(text) text "(*SKIP)(*FAIL)|"
#define LABELS "(?:\\s*+~++)*+"
#define NAME "[a-z_]\\w*+"
#define VALUE "(?:\\d++|" BRACKETS ")"
#define COMPARISON "(?:[<>]=?+|==?+)"
#define CONDITION "(?:" COMPARISON "-?+" VALUE "|" VALUE ")(?:\\.\\." VALUE ")?+"

#define DICE "(?<!\\w)\\d*+d(?:\\d++|%|f(?![a-z]{3})|" BRACES "|" BRACKETS ")"
#define GROUP "(?<![\\w@?&%])" BRACES
#define OUR_LETTERS "min|max|ro|rr|kh|kl|k|dh|dl|df|cs|!!|!o|!"
#define OUR_MODIFIERS "(?:(?>" OUR_LETTERS ")(?:" CONDITION ")?+)*+"
#define MODIFIER "(?>!!p|!p|" OUR_LETTERS "|mi|ma|ra|cf|xo|ie|ir|sa|sd|ph|pl|[rxdefsbwhlt])(?:" CONDITION ")?+"
/* Dice with modifiers of the notation. */
#define TERM "(?:" DICE "|" GROUP ")" OUR_MODIFIERS
/* Where a modifier of any tool may stand. What came before is no part of the match. */
#define AFTER_DICE "(?:" DICE "|" GROUP ")(?:" MODIFIER ")*?\\K"
#define AFTER_SPACED "(?:" DICE "|" GROUP ")(?:\\s*+" MODIFIER ")*?\\K\\s++"
#define MODIFIER_ENDS "(?=" OUR_LETTERS "|[^a-z]|$)"
#define SUM DICE OUR_MODIFIERS LABELS "(?:\\s*+[-+]\\s*+(?:" DICE OUR_MODIFIERS "|\\d++(?!\\w))" LABELS ")*+"
#define PLAIN_SUM "(?<![\\w)])\\d*+d\\d++(?:\\s*+\\+\\s*+\\d*+d\\d++)++(?![\\w!])"
#define OPERAND "(?:" NAME BRACKETS "|(?:" BRACKETS ")?" TERM "|" BRACKETS "|\\d++)"
#define KEYWORD "(?:let|in|if|then|else|and|or|not)\\b"

/* One to ten in English, German and French. */
#define NUMBER_WORDS "one|two|three|four|five|six|seven|eight|nine|ten|" \
  "einen|zwei|drei|vier|funf|sechs|sieben|acht|neun|zehn|un|deux|trois|quatre|cinq|six|sept|huit|neuf|dix"
#define NUMBER "(?:\\d++|" NUMBER_WORDS ")\\b"
#define TIMES "(?:times|x|\\*|mal|fois)(?![a-z])"
#define HIGHEST "(?:highest|higher|high|best|better|top|largest|greatest|hochste[nr]?|hohere[nr]?|beste[nr]?|" \
  "meilleure?s?|plus (?:haut|eleve|grand|fort)e?s?)\\b"
#define LOWEST "(?:lowest|lower|low|worst|worse|bottom|smallest|niedrigste[nr]?|niedrigere[nr]?|kleinste[nr]?|" \
  "schlechteste[nr]?|pires?|plus (?:bas|faible|petit|mauvais)e?s?)\\b"
#define THE "(?:(?:the|die|den|der|das|les?|la)\\s++)?"
#define OF_THE_DICE "(?:\\s++(?:die|dice|rolls?|results?|ones?|values?|numbers?|wurfeln?|wurf|des|resultats?)\\b)?"
/* “the two highest dice”. Captures the number. */
#define SOME(end) THE "(?|(" NUMBER ")\\s++" end "|" end "\\s++(" NUMBER ")(?!\\s*+" TIMES ")|" end "())" OF_THE_DICE
/* The verb may be left out, but not in “but the lowest”. To add a single die is rather to add it again. */
#define KEEP "(?:(?:keep|keeping|take|taking|use|pick|sum|total|add(?=\\s++(?:\\w++\\s++){0,2}" NUMBER ")|" \
  "behalte|nimm|garder?|gardez|on garde|en gardant)\\s++|(?<!but |and |und |et ))"
#define DROP "(?:drop|dropping|discard|discarding|remove|removing|ignore|ignoring|without|minus|ohne|streiche|" \
  "sans|retirer?|retirez|enlever?|enlevez|en retirant)\\s++"
#define REROLL "(?:re-?roll(?:ing)?|relancer?|relancez|en relancant)\\s++(?:(?:all|any|les|on)\\s++)?"
#define ROUNDED_UP "(?:round(?:ed|ing)? up|aufgerundet|arrondie?s? (?:au |a l'entier )?superieur)\\b"
#define EXPLODING "(?:explod(?:e|es|ing)|explodierend|explosifs?)\\b"
/* “5+”, or the top two faces of a d6 or d10. Captures the number. */
#define OR_MORE "(?|(\\d++)(?:\\+|\\s++or\\s++(?:more|higher|better))|(5)s? (?:or|and) 6s?|(9)s? (?:or|and) 10s?)(?!\\w)"
/* Words after dice. Captures a bonus between them, and a bracket around the words. A factor after
 * them would come to stand by the bonus. */
#define SAYING(words) TERM "\\K(?!\\s*+[-+][^*/]*[a-z]\\)?\\s*+[*/]\\s*+\\d)((?:\\s*+[-+]\\s*+(?!" DICE ")\\w++(?!\\())*+)(?=[\\s,;(])\\s*+[,;:]?\\s*+(\\()?\\s*+" \
  "(?:(?:and|then|but|und|dann|et|puis)\\s++)*+(?:" words ")(?(2)\\s*+\\))"
#define CHOOSING(end) "(?<!\\w)" SOME(end) "\\s++(?:of|from|out of|von|aus|de|sur|parmi)\\s++((?!1?d)(?:" DICE "|" GROUP ")" \
  "(?:(?:ro|rr|!!|!o|!|min|max)(?:" CONDITION ")?+)*+)(?![\\w!]|" \
  "(?:\\s*+[-+]\\s*+\\w++)*?\\s*+(?:[-+,]\\s*+\\d*+d[\\d%]|(?:and|or|und|oder|et|ou)\\s++(?:\\d|d[\\d%])))"
#define ADVANTAGE "(?:(?:with|w/|at|mit|avec|avec l')\\s*+)?(?:advantage|adv|vorteil|avantage)\\b"
#define DISADVANTAGE "(?:(?:with|w/|at|mit|avec|avec le)\\s*+)?(?:disadvantage|disadv|dis|nachteil|desavantage)\\b"
/* The only d20, then a word. Captures the die, and what stands between them. */
#define D20_WITH(word) "^(?:(?!d20).)*?\\K(?<![\\w)])1?(d20(?:(?:ro|rr|min)" CONDITION ")*+)(?![\\w!])" \
  "((?:(?!d20).)*?)(?<=[\\w)~])(?:(?:\\s*+,)?\\s++" word "(?!\\s*+(?:[*/]|[-+]\\s*+d20))|\\s*+\\(\\s*+" word "\\s*+\\)(?!\\s*+[*/]))"
/* A word that says what is rolled, and not how. */
#define IDLE_WORD "(?!" KEYWORD "|(?:plus|minus|und|et|oder|ou|to|hit|per|pro|par|times|half|vs|with|mit|avec|an?)\\b)[a-z_']++(?![\\w(])"
/* clang-format on */
