#include "writer.h"

/* The hands p and q hold dice, h and g cards, and m both. */
static const struct {
  const char *name;
  const char *choices;
} grammar[] = {
    {"dice program", "roll @dice@ as p\nroll @dice@ as q\n|roll @dice@ as p\nroll 0d2 as q\n|"
                     "roll @dice@, @dice@ as p\nmove @pick@p@maybe where@ to q\n"},
    {"card program", "draw @few@ from cards as h\ndraw @few@ from cards as g\n|"
                     "draw 2 from cards as h\ndraw 0 from chips as g\n|"
                     "draw 2 from cards as h\ndraw 1 from chips as g\n"},
    {"red", "hit, blank|2 x hit, eye|hit, 2 hit + eye, blank|1 + hit, 1 + eye, 2|0, hit, -1 + eye|"
            "(n) x eye, 1..2 + hit"},
    {"red face", "blank|hit|eye|1 + hit|2"},
    {"blue", "1..3|eye, 2 + hit|1, 2 x 3 + eye|eye + hit, 1"},
    {"cards", "1..4|2 x 1..2|2 x hit, eye, 3|1..2 + hit, 1..2 + eye|(n) x 1, hit, 2 + eye"},
    {"chips", "1..2|hit, 1 + eye|2 x eye, 0"},
    {"dice",
     "d2|d3|2d2|2d3|3d2|d4|2d3|red|2 red|blue|2 blue|red|(n) red|(d2) blue|(@number@)d2|"
     "pair|2 pair|d{-1,1,1,2,5}|3d2kh2|3d3dl1|3d3dh1dl1|2d3ro1|2d3ro1<=2|2d3min2|d3rr1|"
     "2d3ro1..2|2d3!o|2d2!okh2|d{1:2,3}|2d{1..2:2,4}ro4|"
     "(d2)d3|2d(d2)|{d2+4,d2+6}|{d3,d3,7}kl2|{d2,d3,d2}kl2|{d3,d2}kh1|d{1,1,2},d3|d2,d3|red,d2|d3!|d2!!"},
    {"few", "1|2|1|2|0|n|3|(@number@)|(d2)"},
    {"small", "1|2|1|2|0|3|n|a|b"},
    {"number", "min(a, 2)|min(b, 3)|n|n - 1|min(count(@hand@), 2)"},
    {"variable", "a|b"},
    {"compare", ">=|>=|<=|==|>|<|!="},
    {"where", "face @compare@ @small@|face @compare@ @small@|face == 1|hit|eye|not hit|red|"
              "blue or eye|cards|sides > 2|face == sides|copies >= 2|copies == 1|"
              "@where@ and @where@|(@where@ or @where@)|face @compare@ @reading@|"
              "count(@hand@ == face)|count(@hand@ where face > 1) > face|mod(face, 2)"},
    {"maybe where", "| where @where@"},
    {"pick", "||highest of |lowest of |highest @few@ of |lowest @few@ of |@choice pick@"},
    {"order", "|||, smaller dice first"},
    {"dice hand", "p|p|q"},
    {"card hand", "h|h|g"},
    {"dice pieces", "@pick@@dice hand@@maybe where@@order@"},
    {"card pieces", "@pick@@card hand@@maybe where@"},
    {"pieces", "@pick@@hand@@maybe where@@order@"},
    {"reading",
     "@hand@|@hand@|count(@hand@@maybe where@)|sum(@hand@ where @where@)|@hand@.hit|@hand@.eye|"
     "count(@hand@ @compare@ @small@)|count(@hand@ @compare@ @reading@)|highest(@hand@@maybe where@)|"
     "lowest(@hand@@maybe where@)|highest(@hand@, @small@)|lowest(@hand@@maybe where@, 2)|"
     "matches(@hand@@maybe where@)|sets(@hand@@maybe where@, @small@)|run(@hand@@maybe where@)|"
     "pairs(@hand@ @compare@ @hand@)"},
    {"value",
     "@reading@|@reading@|@reading@|@variable@|@variable@ + @reading@|@reading@ - @reading@|"
     "d2|@variable@ + d2|@small@|max(@reading@, @variable@)|count(@hand@ >= d3)|"
     "(if @condition@ then @value@ else @value@)|(@number@)d2cs2|(@condition@)|"
     "(let x = d2 in x * @reading@ + x)|(let x = 2d2 in highest(x) + count(x > @reading@))|"
     "@reading@ * @reading@|repeat(@number@, d2 > @reading@)|6 / (1 + abs(@reading@))"},
    {"condition", "@reading@ @compare@ @small@|@variable@ @compare@ @small@|d2 == 1|@reading@|"
                  "@reading@ @compare@ @reading@|@variable@ < 2 and @reading@ > 1"},
    {"dice step",
     "roll @dice@ as @dice hand@|roll @dice@ into @dice hand@|reroll @dice pieces@|"
     "reroll @dice pieces@|move @pick@p@maybe where@@order@ to q|move @pick@q@maybe where@ to p|"
     "cancel p with q|cancel q with p|@explosion@|@turn@"},
    {"explosion", "explode @dice hand@ where face == 3 and sides >= 3 and not blue|"
                  "explode @dice hand@ where face == 1 and copies == 1 and sides > 1|"
                  "explode @dice hand@ where red and eye|explode @dice hand@ where @where@"},
    {"turn", "turn @pick@p where sides == 3 and not (red or blue) to 3|"
             "turn @pick@p where red to @red face@|turn @dice pieces@ to 1"},
    {"card step", "draw @few@ from cards as @card hand@|draw 1 from cards into @card hand@|"
                  "draw 1 from chips into @card hand@|return @card pieces@|return @card pieces@|"
                  "shuffle cards|shuffle chips|move @pick@h@maybe where@ to g|cancel h with g"},
    {"mixed step", "@dice step@|@card step@|move @pick@p to m|move @card pieces@ to m|"
                   "cancel p with h|reroll m where not (cards or chips)|return m where cards"},
    {"step", "@own step@|@own step@|@own step@|keep @pieces@|discard @pieces@|"
             "change @pieces@ to @new face@|@variable@ = @value@|@variable@ = @value@|@block step@|"
             "@choice step@"},
    {"new face", "face + 1|0|@small@|sides|copies|3 - face|hit + eye|max(face, @reading@)"},
    {"block", "@step@|@step@|@step@\n@step@"},
    {"block step",
     "if @condition@\n@block@\nend|if @condition@\n@block@\nelse\n@block@\nend|"
     "if @condition@\n@step@\nelse if @condition@\n@step@\nend|repeat 2 times\n@block@\nend|"
     "repeat @few@ times counting @variable@\n@block@\nend|"
     "repeat until @condition@ or pass# >= 2 counting pass#\n@block@\nend|"
     "repeat until @condition@ or d4 > 1\n@step@\nend|"
     "repeat until a >= 2 counting b\na = max(a, 0) + d2 - 1\nend|"
     "if @condition@\nlate# = @value@\nend\nif 0\na = late#\nend"},
    {"player", "||opponent "},
    {"choosing pick", "any of |any @few@ of |up to @few@ of |up to 1 of "},
    {"choosing step", "@player@choose @variable@ from 0..@few without dice@|"
                      "@player@choose\n@block@\nor\n@block@\nend|"
                      "@player@choose\nor\n@step@\nor\n@step@\nend|"
                      "@player@discard @choosing pick@@hand@@maybe where@|"
                      "@player@change @choosing pick@@hand@ to @new face@"},
    {"few without dice", "1|2|n|min(count(@hand@), 2)"},
    {"steps", "@step@|@step@\n@step@|@step@\n@step@|@step@\n@step@\n@step@|"
              "@step@\n@step@\n@step@\n@step@"},
    {"given", "|||given @condition@\n"},
    {"results", "result r = @value@\n|result r = @value@\nresult s = @value@\n|"
                "result r = @reading@\n@step@\nresult s = r + @reading@\nresult a\n|"
                "result r = @value@\nresult @hand@\n@step@\n|"
                "result r = @reading@\noutcome \"A\" if @condition@\noutcome \"B\" if @condition@\n"
                "outcome \"C\"\n"},
    {"direction", "highest|highest|lowest"},
};

typedef enum {
  WITH_DICE,
  WITH_CARDS,
  WITH_BOTH,
} Pieces;

typedef struct {
  GRand *random;
  GString *text;
  Pieces pieces;
  gboolean has_choices;
  int depth, n_names;
} Writer;

/* Some rules depend on the sort of program, and the recursive ones end at a depth. */
static const char *find_choices(const Writer *self, const char *name) {
  static const char *const hands[] = {"p|p|q", "h|h|g", "p|q|h|g|m|m"};
  static const char *const steps[] = {"@dice step@", "@card step@", "@mixed step@"};
  if (g_str_equal(name, "hand"))
    return hands[self->pieces];
  if (g_str_equal(name, "own step"))
    return steps[self->pieces];
  if (g_str_equal(name, "choice pick"))
    return self->has_choices ? "@choosing pick@" : "";
  if (g_str_equal(name, "choice step"))
    return self->has_choices ? "@choosing step@" : "@block step@";
  if (self->depth > 7 && g_str_equal(name, "step"))
    return "@own step@|@variable@ = @variable@ + @reading@";
  if (self->depth > 9 && (g_str_equal(name, "where") || g_str_equal(name, "value")))
    return g_str_equal(name, "where") ? "face > 1|hit|face == 2" : "a|d2";
  for (gsize i = 0; i < G_N_ELEMENTS(grammar); i++)
    if (g_str_equal(name, grammar[i].name))
      return grammar[i].choices;
  g_error("No rule for %s", name);
}

/* Between two @ stands the name of a rule, and # for a number that is this pattern's own. */
static void write_pattern(Writer *self, const char *pattern) {
  int number = self->n_names++;
  self->depth++;
  for (; *pattern; pattern++) {
    if (*pattern == '#') {
      g_string_append_printf(self->text, "%d", number);
    } else if (*pattern != '@') {
      g_string_append_c(self->text, *pattern);
    } else {
      g_autofree char *name = g_strndup(pattern + 1, strcspn(pattern + 1, "@"));
      g_auto(GStrv) choices = g_strsplit(find_choices(self, name), "|", -1);
      if (*choices)
        write_pattern(self,
                      choices[g_rand_int_range(self->random, 0, (int)g_strv_length(choices))]);
      pattern += strlen(name) + 1;
    }
  }
  self->depth--;
}

char *write_random_steps(guint32 seed) {
  static const Pieces sorts[] = {WITH_DICE, WITH_CARDS, WITH_DICE, WITH_BOTH, WITH_DICE};
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  Writer self = {random, g_string_new(NULL), sorts[seed % G_N_ELEMENTS(sorts)], seed % 3 == 0};
  write_pattern(&self, "input n = 2\ndie red: @red@\ndie blue: @blue@\ndie pair = d2 + d(n)\n"
                       "deck cards: @cards@\ndeck chips: @chips@\ndie spare: hit, eye\n"
                       "a = 0\nb = 1\n");
  if (self.pieces == WITH_BOTH)
    write_pattern(&self, "roll @dice@ as p\nroll red as q\ndraw 1 from cards as h\n"
                         "draw 0 from cards as g\nroll 0d2 as m\ndraw 1 from chips into m\n");
  else
    write_pattern(&self, self.pieces == WITH_DICE ? "@dice program@" : "@card program@");
  if (self.has_choices)
    write_pattern(&self, "aim for @direction@ r\n@step@\n@choosing step@\n@block@\n@results@");
  else
    write_pattern(&self, "@steps@\n@given@@results@");
  return g_string_free(self.text, FALSE);
}
