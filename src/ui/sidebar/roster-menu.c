#include "ui/sidebar/roster-menu.h"

#include <glib/gi18n.h>

#include "study/roster.h"
#include "study/vary.h"
#include "ui/grids/roster-popover.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

/* In place of a knob's or a column's index. */
#define NEW (-1)

static void append(GMenu *menu, const char *text, int knob, int column, gboolean with_alike) {
  g_autoptr(GString) label = g_string_new(PIP_SHOWN_NAME(text));

  g_string_replace(label, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target(item, PIP_ROSTER_ACTION, PIP_ROSTER_PARAMETER, knob, column,
                                    with_alike);
  g_menu_append_item(menu, item);
}

static void append_offers(GMenu *section, PipStudy *study, gboolean with_alike) {
  g_autoptr(GMenu) menu = g_menu_new();

  for (guint i = 0; i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    const PipRoster *roster = pip_knob_get_roster(knob);

    if (roster == NULL)
      continue;
    g_autoptr(GMenu) columns = g_menu_new();
    for (guint column = 0; column < roster->columns->len; column++)
      append(columns, roster->columns->pdata[column], (int)i, (int)column, with_alike);
    append(columns, _("New Column…"), (int)i, NEW, with_alike);
    g_menu_append_section(menu, PIP_SHOWN_NAME(pip_knob_get_title(knob)), G_MENU_MODEL(columns));
  }
  if (g_menu_model_get_n_items(G_MENU_MODEL(menu)) == 0) {
    append(section, with_alike ? _("Put in a Roster…") : _("Put in a Roster, in This Roll Only…"),
           NEW, NEW, with_alike);
    return;
  }
  g_autoptr(GMenu) last = g_menu_new();
  append(last, _("New Roster…"), NEW, NEW, with_alike);
  g_menu_append_section(menu, NULL, G_MENU_MODEL(last));
  g_menu_append_submenu(section,
                        with_alike ? _("From the Roster") : _("From the Roster, in This Roll Only"),
                        G_MENU_MODEL(menu));
}

void pip_roster_menu_fill(GMenu *section, const PipFieldPlace *place) {
  PipStudy *study = pip_field_place_get_study(place);

  append_offers(section, study, TRUE);
  if (pip_study_count_alike(study, place->roll, place->slot) > 0)
    append_offers(section, study, FALSE);
}

void pip_roster_menu_activate(GtkWidget *anchor, const PipFieldPlace *place, GVariant *parameter) {
  PipStudy *study = pip_field_place_get_study(place);
  PipChart *chart = pip_field_place_get_chart(place);
  g_autoptr(GError) error = NULL;
  gboolean with_alike;
  int index, column;

  g_variant_get(parameter, PIP_ROSTER_PARAMETER, &index, &column, &with_alike);
  PipKnob *knob = index == NEW ? NULL : pip_study_get_knob(study, (guint)index);
  if (!pip_field_place_exists(place) ||
      (index != NEW && (knob == NULL || !pip_knob_get_roster(knob))))
    return;
  if (knob != NULL && column != NEW) {
    const char *name = pip_knob_get_given_name(knob, (guint)column + 1);

    if (name != NULL)
      pip_study_use_column(study, chart, place->roll, place->slot, name, with_alike);
    return;
  }
  knob = pip_study_make_column(study, chart, place->roll, place->slot, knob, with_alike, &error);
  if (knob != NULL)
    pip_roster_popover_open(anchor, place->workspace, knob,
                            index == NEW ? 0 : (int)pip_knob_get_roster(knob)->columns->len);
  else
    pip_workspace_tell(place->workspace, error->message);
}

static const char *get_nth_column(PipStudy *study, guint index) {
  for (guint i = 0; i < pip_study_get_n_knobs(study); i++)
    for (guint column = 1; pip_knob_get_given_name(pip_study_get_knob(study, i), column); column++)
      if (index-- == 0)
        return pip_knob_get_given_name(pip_study_get_knob(study, i), column);
  return NULL;
}

void pip_roster_menu_list_columns(GMenu *menu, PipStudy *study, const char *action) {
  g_autoptr(GMenu) columns = g_menu_new();

  for (guint i = 0; get_nth_column(study, i) != NULL; i++)
    pip_menu_append_text(columns, get_nth_column(study, i), action, i);
  if (get_nth_column(study, 0) != NULL)
    g_menu_append_submenu(menu, _("From the Roster"), G_MENU_MODEL(columns));
}

const char *pip_roster_menu_get_column(PipStudy *study, GVariant *parameter) {
  return get_nth_column(study, g_variant_get_uint32(parameter));
}

PipKnob *pip_field_place_get_roster(const PipFieldPlace *self) {
  const PipNumber *number = pip_field_place_get_number(self);

  if (pip_number_get_kind(number) != PIP_NUMBER_FORMULA)
    return NULL;
  return pip_study_find_roster_of(pip_field_place_get_study(self), pip_number_get_knob(number));
}
