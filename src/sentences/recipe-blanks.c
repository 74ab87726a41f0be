/* Fills in a new step to suit those around it, and adds whatever it needs. */

#include <glib/gi18n.h>

#include "notation/parser.h"
#include "sentences/recipe.h"

typedef struct {
  const PipOutline *outline;
  PipRevision *revision;
  int before;
  GString *lines;
  GPtrArray *strings;  /* that go with it */
  const char *deck;    /* once one was needed */
  const char *counter; /* of a new loop */
  int reports_before;  /* the line before which that becomes a result, or -1 */
} Site;

static const struct {
  const char *key, *words;
} new_names[] = {
    {"new pool", NC_("name", "pool")},   {"new score", NC_("name", "score")},
    {"new aside", NC_("name", "aside")}, {"new number", NC_("name", "number")},
    {"new bid", NC_("name", "bid")},     {"new draws", NC_("name", "cards drawn")},
    {"new stop", NC_("name", "stop")},   {"new points", NC_("name", "points")},
    {"new throw", NC_("name", "throw")},
};

static const char *keep(Site *self, char *text) {
  g_ptr_array_add(self->strings, text);
  return text;
}

static const char *make_name(Site *self, const char *words) {
  return keep(self, pip_outline_make_name(self->outline, words));
}

static char *name_first_symbol(gboolean is_deck) {
  char *symbol = pip_name_from_words(is_deck ? C_("name", "key") : C_("name", "hit"), NULL);
  return symbol ? symbol : g_strdup("hit");
}

char *pip_revision_add_kind(PipRevision *self, gboolean is_deck, gboolean opens) {
  char *name =
      pip_outline_make_name(self->outline, is_deck ? C_("name", "cards") : C_("name", "custom"));
  g_autofree char *symbol = name_first_symbol(is_deck);
  pip_revision_insert(self, pip_outline_find_home(self->outline, PIP_STEP_DIE),
                      is_deck ? "deck %s: %s4 x %s, 36 x blank" : "die %s: %s3 x %s, 3 x blank",
                      name, opens ? PIP_OPEN_HERE : "", symbol);
  return name;
}

static const char *find_last(Site *self, PipNameSort sort) {
  g_autoptr(GPtrArray) names = pip_outline_list_names(self->outline, sort, self->before);
  return names->len ? ((const PipKnownName *)names->pdata[names->len - 1])->name : NULL;
}

static const char *need_deck(Site *self) {
  if (!self->deck)
    self->deck = find_last(self, PIP_NAMES_DECK);
  if (!self->deck)
    self->deck = keep(self, pip_revision_add_kind(self->revision, TRUE, TRUE));
  return self->deck;
}

/* Within a block, a further card is the likely wish. */
static const char *write_draw(Site *self) {
  const PipKnownName *hand = pip_default_hand(self->outline, self->before, PIP_HOLDS_CARDS, NULL);
  if (hand && pip_outline_get_depth_before(self->outline, self->before) > 0)
    return keep(self, g_strdup_printf("1 from %s into %s", need_deck(self), hand->name));
  return keep(self, g_strdup_printf("5 from %s as %s", need_deck(self),
                                    make_name(self, C_("name", "hand"))));
}

static const char *name_cards_to_fill(Site *self) {
  const PipKnownName *hand = pip_default_hand(self->outline, self->before, PIP_HOLDS_CARDS, NULL);
  return hand ? hand->name : make_name(self, C_("name", "hand"));
}

/* What the whole deck is sure to meet, if anything is. */
static const char *write_enough_drawn(Site *self) {
  const PipKnownName *deck = pip_outline_find_name(self->outline, PIP_NAMES_DECK, need_deck(self));
  const char *hand = name_cards_to_fill(self);
  if (deck && deck->has_numbers && deck->highest > 0)
    return keep(self, g_strdup_printf("%s >= %" G_GINT64_FORMAT, hand, deck->highest));
  if (deck && !deck->symbols->len)
    return keep(self, g_strdup_printf("count(%s) >= 1", hand));
  const char *symbol = deck ? ((const PipKnownName *)deck->symbols->pdata[0])->name
                            : keep(self, name_first_symbol(TRUE));
  return keep(self, g_strdup_printf("%s.%s >= 1", hand, symbol));
}

static const char *write_dice(Site *self) {
  const char *die = find_last(self, PIP_NAMES_DIE);
  return die ? keep(self, g_strconcat("3 ", die, NULL)) : "3d6";
}

static const char *add_hand(Site *self, PipHolding holding, const char *words) {
  const char *name = make_name(self, words);
  if (holding == PIP_HOLDS_CARDS)
    g_string_append_printf(self->lines, "draw 5 from %s as %s\n", need_deck(self), name);
  else
    g_string_append_printf(self->lines, "roll 3d6 as %s\n", name);
  return name;
}

static const char *need_hand(Site *self, PipHolding holding) {
  const PipKnownName *hand = pip_default_hand(self->outline, self->before, holding, NULL);
  return hand ? hand->name
              : add_hand(self, holding,
                         holding == PIP_HOLDS_CARDS ? C_("name", "hand") : C_("name", "pool"));
}

static const char *need_two_hands(Site *self) {
  const PipKnownName *last =
      pip_default_hand(self->outline, self->before, PIP_HOLDS_ANYTHING, NULL);
  const PipKnownName *other =
      last ? pip_default_hand(self->outline, self->before, PIP_HOLDS_ANYTHING, last) : NULL;
  const char *first = other ? other->name : need_hand(self, PIP_HOLDS_ANYTHING);
  const char *second = other ? last->name : add_hand(self, PIP_HOLDS_DICE, C_("name", "theirs"));
  return keep(self, g_strconcat(first, " with ", second, NULL));
}

static gboolean is_stock(const PipKnownName *number) {
  gint64 start = 0;
  return number->line && pip_outline_line_is(number->line, PIP_STEP_SET) &&
         pip_node_get_literal(number->line->step->formula, &start) && start > 0;
}

/* A loop drains only what starts as a stock. A new number starts before every block, so that a loop
 * does not set it back. */
static const char *need_number(Site *self, gboolean counts_up, gboolean drains) {
  const PipKnownName *number = pip_default_number(self->outline, self->before);
  if (number &&
      (pip_known_name_is_input(number) ||
       (drains ? is_stock(number) : pip_outline_line_get_role(number->line) != PIP_FORM_OPENS)))
    return number->name;
  const char *name = make_name(self, counts_up ? C_("name", "points") : C_("name", "health"));
  int before = self->before;
  while (pip_outline_get_depth_before(self->outline, before) > 0)
    before--;
  pip_revision_insert(self->revision, before, "%s = %d", name, counts_up ? 0 : 20);
  return name;
}

const PipOutlineLine *pip_outline_find_open_loop(const PipOutline *outline, int before) {
  for (int i = MIN(before, (int)outline->lines->len) - 1; i >= 0; i--) {
    const PipOutlineLine *line = pip_outline_get_line(outline, i);
    if (line->last >= before && pip_outline_line_is(line, PIP_STEP_REPEAT_TIMES))
      return NULL;
    if (line->last >= before && pip_outline_line_is(line, PIP_STEP_REPEAT_UNTIL))
      return line;
  }
  return NULL;
}

/* A number that ends the loop once it is 1. */
static const char *need_stop(Site *self) {
  const PipOutlineLine *loop = pip_outline_find_open_loop(self->outline, self->before);
  const PipNode *condition = loop->step->formula, *test = condition;
  if (pip_node_is_chain_of(test, PIP_BINDS_AS_OR))
    test = test->children[test->n_children - 1];
  g_autofree char *stem = pip_name_from_words(C_("name", "stop"), NULL);
  gint64 value = 0;
  if (stem && pip_node_is_joined_by(test, PIP_OP_EQUAL, PIP_OP_EQUAL) && test->children[0]->name &&
      g_str_has_prefix(test->children[0]->name, stem) &&
      pip_node_get_literal(test->children[1], &value) && value == 1)
    return test->children[0]->name;

  const char *name = make_name(self, C_("name", "stop"));
  const char *before =
      keep(self, pip_spot_quote(&(PipSpot){self->outline, loop}, condition, PIP_BINDS_AS_OR));
  pip_revision_insert(self->revision, loop->index, "%s = 0", name);
  pip_revision_splice(self->revision, pip_outline_line_find_blank(loop, PIP_BLANK_CONDITION),
                      "%s or %s == 1", before, name);
  return name;
}

/* A result that only repeats the number that was set first comes after the loop's length. */
static const char *add_counter(Site *self) {
  const char *name = make_name(self, C_("name", "rounds"));
  const PipOutlineLine *result = pip_outline_find_step(self->outline, PIP_STEP_RESULT);
  const PipKnownName *number =
      result && result->step->is_bare
          ? pip_outline_find_name_at(self->outline, PIP_NAMES_NUMBER,
                                     pip_outline_line_find_blank(result, PIP_BLANK_RESULT))
          : NULL;
  if (number && is_stock(number) && !pip_outline_find_step(self->outline, PIP_STEP_AIM) &&
      pip_outline_get_depth_before(self->outline, self->before) == 0)
    self->reports_before = result->index;
  return self->counter = name;
}

/* A first die or deck is also put to use, so that there is something to chart. */
static const char *add_kind(Site *self, gboolean is_deck) {
  const char *name = keep(self, pip_revision_add_kind(self->revision, is_deck, TRUE));
  if (!self->outline->around.is_shared &&
      !pip_default_hand(self->outline, G_MAXINT, PIP_HOLDS_ANYTHING, NULL))
    pip_revision_insert(self->revision,
                        MAX(self->before, pip_outline_find_home(self->outline, PIP_STEP_ROLL)),
                        is_deck ? "draw 5 from %s as %s" : "roll 3 %s as %s", name,
                        make_name(self, is_deck ? C_("name", "hand") : C_("name", "pool")));
  return "";
}

/* The ways in which a loop can end are the likely outcomes, one after another. */
static char *suggest_outcome(const PipOutline *outline, gsize n_given) {
  const PipOutlineLine *loop = pip_outline_find_step(outline, PIP_STEP_REPEAT_UNTIL);
  const PipNode *ends = loop && !loop->depth ? loop->step->formula : NULL;
  if (!ends || !pip_node_is_chain_of(ends, PIP_BINDS_AS_OR) || pip_node_mentions_dice(ends) ||
      n_given >= ends->n_children)
    return pip_default_condition(outline, (int)outline->lines->len);
  return pip_spot_quote(&(PipSpot){outline, loop}, ends->children[n_given], PIP_BINDS_NOT_AT_ALL);
}

static const char *write_outcome(Site *self) {
  int end = (int)self->outline->lines->len, n_outcomes = 0;
  for (int i = 0; i < end; i++)
    if (pip_outline_line_is(pip_outline_get_line(self->outline, i), PIP_STEP_OUTCOME)) {
      n_outcomes++;
      if (!pip_outline_get_line(self->outline, i)->step->formula)
        self->before = MIN(self->before, i);
    }
  const char *condition = keep(self, suggest_outcome(self->outline, MAX(n_outcomes - 1, 0)));
  if (n_outcomes) {
    /* Translators: what a further outcome is called until the user names it. */
    const char *label = keep(self, g_strdup_printf(_("Outcome %d"), n_outcomes + 1));
    return keep(self, g_strdup_printf("outcome " PIP_OPEN_HERE "\"%s\" if %s", label, condition));
  }
  return keep(self, g_strdup_printf("outcome " PIP_OPEN_HERE "\"%s\" if %s\noutcome \"%s\"",
                                    _("Success"), condition, _("Failure")));
}

static const char *fill_about_pieces(Site *self, const char *key) {
  const PipKnownName *hand = pip_default_hand(self->outline, self->before, PIP_HOLDS_DICE, NULL);
  if (g_str_equal(key, "face"))
    return hand ? keep(self, pip_default_face(self->outline, hand)) : "6";
  if (g_str_equal(key, "best") && (!hand || (hand->lowest == 1 && !hand->kinds->len)))
    return "face == sides";
  if (g_str_equal(key, "best") && hand->has_numbers)
    return keep(self, g_strdup_printf("face == %" G_GINT64_FORMAT, hand->highest));
  if (g_str_equal(key, "bad") && (!hand || hand->has_numbers))
    return keep(self, g_strdup_printf("face < %" G_GINT64_FORMAT,
                                      hand ? MIN(hand->lowest, G_MAXINT) + 1 : 2));
  return keep(self, pip_default_piece_condition(hand, g_str_equal(key, "best")));
}

static const char *fill(Site *self, const PipRecipe *recipe, const char *key) {
  const PipOutline *outline = self->outline;
  for (gsize i = 0; i < G_N_ELEMENTS(new_names); i++)
    if (g_str_equal(key, new_names[i].key))
      return make_name(self, g_dpgettext2(NULL, "name", new_names[i].words));
  if (g_str_equal(key, "new die") || g_str_equal(key, "new deck"))
    return add_kind(self, recipe->kind == PIP_STEP_DECK);
  if (g_str_equal(key, "new input") || g_str_equal(key, "new switch")) {
    gboolean is_switch = g_str_equal(key, "new switch");
    g_free(pip_revision_add_input(self->revision, is_switch ? _("Option") : _("Number"),
                                  is_switch ? "no" : "1", TRUE));
    return "";
  }
  if (g_str_has_suffix(key, "hand"))
    return need_hand(self, *key == 'd'   ? PIP_HOLDS_DICE
                           : *key == 'c' ? PIP_HOLDS_CARDS
                                         : PIP_HOLDS_ANYTHING);
  if (g_str_equal(key, "two hands"))
    return need_two_hands(self);
  if (g_str_equal(key, "cards"))
    return write_draw(self);
  if (g_str_equal(key, "cards to fill"))
    return name_cards_to_fill(self);
  if (g_str_equal(key, "enough drawn"))
    return write_enough_drawn(self);
  if (g_str_equal(key, "counter"))
    return add_counter(self);
  if (g_str_equal(key, "stop"))
    return need_stop(self);
  if (g_str_equal(key, "dice"))
    return write_dice(self);
  if (g_str_equal(key, "deck"))
    return need_deck(self);
  if (g_str_equal(key, "number"))
    return need_number(self, strchr(recipe->text, '+') != NULL,
                       recipe->kind == PIP_STEP_REPEAT_UNTIL);
  if (g_str_equal(key, "value")) {
    const PipKnownName *hand = pip_default_hand(outline, self->before, PIP_HOLDS_ANYTHING, NULL);
    return hand ? keep(self, pip_default_reading(hand)) : "10";
  }
  if (g_str_equal(key, "condition"))
    return keep(self, pip_default_condition(outline, self->before));
  if (g_str_equal(key, "formula"))
    return keep(self, pip_default_formula(outline, self->before));
  if (g_str_equal(key, "goal"))
    return keep(self, pip_default_goal(outline));
  if (g_str_equal(key, "result"))
    return keep(self, pip_default_result(outline, TRUE));
  return g_str_equal(key, "outcome") ? write_outcome(self) : fill_about_pieces(self, key);
}

void pip_recipe_follow(const PipRecipe *recipe, PipRevision *revision, int before) {
  g_autoptr(GString) lines = g_string_new(NULL);
  g_autoptr(GString) text = g_string_new(recipe->text);
  g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
  Site site = {revision->outline, revision, before, lines, strings, .reports_before = -1};
  for (const char *open = strchr(recipe->text, '{'); open; open = strchr(open + 1, '{')) {
    g_autofree char *blank = g_strndup(open, strcspn(open, "}") + 1);
    g_autofree char *key = g_strndup(open + 1, strlen(blank) - 2);
    if (strstr(text->str, blank))
      g_string_replace(text, blank, fill(&site, recipe, key), 0);
  }
  if (text->len)
    pip_revision_insert(revision, site.before, "%s%s", lines->str, text->str);
  if (site.reports_before >= 0)
    pip_revision_insert(revision, site.reports_before, "result %s", site.counter);
  revision->completes = recipe->kind != PIP_STEP_REMARK && recipe->kind != PIP_STEP_INPUT;
}
