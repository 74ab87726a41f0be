#include "ui/sidebar/vary-menu.h"

#include <glib/gi18n.h>

#include "mechanics/spelling.h"
#include "study/vary.h"
#include "ui/sidebar/knob-words.h"
#include "ui/sidebar/roster-menu.h"
#include "ui/widgets/prompt.h"
#include "ui/widgets/util.h"

#define REQUEST_KEY "pip-vary-request"

typedef struct {
  const PipFieldPlace *place;
  PipSpread spread;
} Request;

static guint count_alike(const PipFieldPlace *place) {
  return pip_study_count_alike(pip_field_place_get_study(place), place->roll, place->slot);
}

static GMenu *add_section(GMenu *menu) {
  g_autoptr(GMenu) section = g_menu_new();

  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  return section;
}

static void add_knob_submenu(GMenu *menu, PipStudy *study, const char *label, const char *action) {
  g_autoptr(GMenu) knobs = pip_knob_menu_new(study, action);

  if (g_menu_model_get_n_items(G_MENU_MODEL(knobs)) > 0)
    g_menu_append_submenu(menu, label, G_MENU_MODEL(knobs));
}

GMenuModel *pip_vary_menu_new(const PipFieldPlace *place) {
  PipStudy *study = pip_field_place_get_study(place);
  const PipField *field = place->slot.field;
  GMenu *menu = g_menu_new();
  GMenu *section = add_section(menu);

  for (PipSpread spread = PIP_SPREAD_X; spread <= PIP_SPREAD_NONE; spread++)
    pip_menu_append_text(section, pip_spread_get_label(spread), "field.vary", spread);

  section = add_section(menu);
  add_knob_submenu(section, study, _("Use Knob"), "field.use-knob");
  add_knob_submenu(section, study, _("Different for Each…"), "field.table");
  pip_roster_menu_fill(section, place);
  if (pip_field_place_get_knob(place) != NULL || pip_field_place_get_roster(place) != NULL)
    g_menu_append(section, _("Edit as Text"), "field.type");

  section = add_section(menu);
  if (pip_roll_field_varies(place->roll, place->slot)) {
    g_menu_append(section, _("Stop Varying"), "field.stop(true)");
    if (count_alike(place) > 0)
      g_menu_append(section, _("Stop Varying in This Roll Only"), "field.stop(false)");
  } else if ((field->flags & PIP_FIELD_OPTIONAL) &&
             pip_number_get_kind(pip_field_place_get_number(place)) != PIP_NUMBER_EMPTY) {
    g_menu_append(section, _("Clear"), "field.clear");
  }
  return G_MENU_MODEL(menu);
}

static gboolean values_given_cb(gpointer data, const char *text, gboolean with_alike,
                                GError **error) {
  const Request *request = data;
  const PipFieldPlace *place = request->place;

  return !pip_field_place_exists(place) ||
         pip_study_vary_field(pip_field_place_get_study(place), pip_field_place_get_chart(place),
                              place->roll, place->slot, request->spread, text, with_alike,
                              error) != NULL;
}

static const char *get_hint(const PipFieldPlace *place) {
  switch (pip_settings_get_spelling(pip_roll_get_settings(place->roll), place->slot)) {
  case PIP_SPELLING_DICE:
    return _("A list of dice such as d4, d6, d8, or a range such as d4..d12.");
  case PIP_SPELLING_SIGNED:
    return _("A range such as -2..+3, or a list such as +0, +2, +5.");
  case PIP_SPELLING_PLAIN:
    break;
  }
  return _("A range such as 1..5, or a list such as 4, 6, 8.");
}

void pip_vary_ask_values(GtkWidget *anchor, PipFieldPlace *place, PipSpread spread) {
  guint n_alike = count_alike(place);
  g_autofree char *values =
      pip_study_suggest_values(pip_field_place_get_study(place), place->roll, place->slot, spread);
  g_autofree char *option = g_strdup_printf(
      ngettext("Also in %u other roll", "Also in %u other rolls", n_alike), n_alike);
  gboolean is_knob = pip_field_place_get_knob(place) != NULL &&
                     pip_number_get_kind(pip_field_place_get_number(place)) != PIP_NUMBER_TABLE;
  Request *request = g_new(Request, 1);

  *request = (Request){place, spread};
  g_object_set_data_full(G_OBJECT(anchor), REQUEST_KEY, request, g_free);
  pip_prompt_ask(anchor,
                 &(PipQuestion){.title = pip_spread_get_label(spread),
                                .text = values,
                                .hint = get_hint(place),
                                .option = n_alike > 0 && !is_knob ? option : NULL,
                                /* Translators: a button that makes a number take many values. */
                                .verb = _("Vary"),
                                .accept = values_given_cb,
                                .data = request});
}
